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
        """The mean hidden state over the pitch, over each of two questions, and where the answer begins."""
        import numpy as np

        ours, item = self._tokens, self._quoted(thing.lower(), LONGEST_THING)
        opening = ours("<|im_start|>user\nScenario:") + self._quoted(scenario, LONGEST_SCENARIO)
        opening += ours("\nHow I use the") + item + ours(" to survive:")
        parts = [
            opening,
            self._quoted(plain(pitch) or "nothing", LONGEST_PITCH),
            ours("\nDoes this plan use the") + item + ours("?"),
            ours(" Is it relevant to the scenario?"),
            ours("<|im_end|>\n<|im_start|>assistant\n"),
        ]
        hidden = np.array(self._model.forward_batch([[token for part in parts for token in part]]))[0]
        spans = np.split(hidden, np.cumsum([len(part) for part in parts])[:-1])
        return np.concatenate([span.mean(axis=0) for span in spans[1:]])
