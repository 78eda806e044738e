"""How alike two texts are in meaning, by MiniLM."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from host.games.three_things.judge.reader import plain


class Likeness:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        import tokenizers

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._model = onnxruntime.InferenceSession((folder / "likeness.onnx").read_bytes(), options)
        self._tokenizer = tokenizers.Tokenizer.from_buffer((folder / "likeness.json").read_bytes())
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(128)
        self._vectors = lru_cache(256)(self._read)

    def _read(self, text: str) -> tuple[Any, Any]:
        """One vector for the text, and one for each of its tokens."""
        import numpy as np

        ids = np.array([self._tokenizer.encode(plain(text) or "nothing").ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._model.run(None, inputs)[0][0]
        whole = tokens.mean(axis=0)
        return whole / np.linalg.norm(whole), tokens[1:-1] / np.linalg.norm(
            tokens[1:-1], axis=1, keepdims=True
        )

    def vector(self, text: str) -> Any:
        return self._vectors(text)[0]

    def of_wholes(self, first: str, second: str) -> float:
        return float(self.vector(first) @ self.vector(second))

    def between(self, first: str, second: str) -> list[float]:
        """Of the wholes, then of the closest token, of the closest three, and of all of the second's."""
        (whole, tokens), (other_whole, other_tokens) = self._vectors(first), self._vectors(second)
        closest = sorted((other_tokens @ tokens.T).max(axis=1).tolist(), reverse=True)
        best = closest[:3]
        return [float(whole @ other_whole), closest[0], sum(best) / len(best), sum(closest) / len(closest)]
