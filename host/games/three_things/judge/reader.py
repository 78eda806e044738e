"""What the language model makes of one pitch. The trained head fits this prompt alone."""

import os
import re
from pathlib import Path
from typing import Any

from anyascii import anyascii

LONGEST_PITCH, LONGEST_SCENARIO, LONGEST_THING = 90, 70, 12  # Tokens. Time grows with length.


def plain(pitch: str) -> str:
    """Without case, punctuation or emoji, which tell typing from speech and nothing else."""
    letters = anyascii("".join(char if char.isalnum() or char in "'’" else " " for char in pitch))
    return " ".join(re.sub(r"[^a-z0-9 ]", "", letters.lower()).split())


class Reader:
    def __init__(self, folder: Path) -> None:
        import ctranslate2
        import tokenizers

        self._tokenizer = tokenizers.Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
        threads = min(os.cpu_count() or 1, 4)
        self._model = ctranslate2.Generator(str(folder), compute_type="int8", intra_threads=threads)

    def _tokens(self, text: str, most: int | None = None) -> list[int]:
        ids: list[int] = self._tokenizer.encode(text).ids
        return ids[:most]

    def _quoted(self, text: str, most: int) -> list[int]:
        """Players' text, which must hold none of the model's own markers."""
        return self._tokens(" " + " ".join(text.replace("<", " ").split()), most)

    def states(self, scenario: str, thing: str, pitch: str) -> Any:
        """Of the pitch's hidden states: the mean, the peak and the later half's mean. Then a question's mean."""
        import numpy as np

        ours, item = self._tokens, self._quoted(thing.lower(), LONGEST_THING)
        opening = ours("<|im_start|>user\nScenario:") + self._quoted(scenario, LONGEST_SCENARIO)
        opening += ours("\nHow I use the") + item + ours(" to survive:")
        words = self._quoted(plain(pitch) or "nothing", LONGEST_PITCH)
        # Asking too whether it is relevant, or makes things worse, tells no more than the pitch's own states.
        question = ours("\nDoes this plan use the") + item + ours("?")
        hidden = np.array(self._model.forward_batch([opening + words + question]))[0]
        read, asked = np.split(hidden[len(opening) :], [len(words)])
        return np.concatenate([read.mean(0), read.max(0), read[len(read) // 2 :].mean(0), asked.mean(0)])
