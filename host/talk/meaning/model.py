"""The `meaning` model: MiniLM in 8 bits, which turns a sentence into vectors."""

import ctypes
from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from voice.models import Model, copy_files, from_hub

LONGEST = 48  # Tokens. Time grows with length, and a message shows early what it is.
_NETWORK, _VOCABULARY = "model_quantized.onnx", "tokenizer.json"
_STAND_INS = {"{name}": "sam", "{thing}": "gadget"}
_mini = partial(from_hub, "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")


MEANING = Model(
    "meaning",
    "understanding loose sentences",
    (
        _mini(
            f"onnx/{_NETWORK}", 22972370, "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
        ),
        _mini(_VOCABULARY, 711661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
    ),
    partial(copy_files, (_NETWORK, _VOCABULARY)),
    files=(_NETWORK, _VOCABULARY),
    modules=("onnxruntime", "tokenizers"),
)


class Encoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        import tokenizers

        # First, so that the network reuses the memory that reading the vocabulary takes.
        self._tokenizer = tokenizers.Tokenizer.from_buffer((folder / _VOCABULARY).read_bytes())
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(LONGEST)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # They would keep their memory.
        self._network = onnxruntime.InferenceSession(str(folder / _NETWORK), options)
        self.tokens = lru_cache(16)(self._tokens)  # The table's message may be weighed for several moments.

    def _tokens(self, text: str) -> Any:
        """A vector for each."""
        import numpy as np

        for mask, word in _STAND_INS.items():
            text = text.replace(mask, word)
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._network.run(None, inputs)[0][0].astype(np.float16)


@cache
def encoder(folder: Path) -> Encoder:
    loaded = Encoder(folder)
    with suppress(OSError, AttributeError, TypeError):  # glibc would keep the 10 MB that loading took.
        ctypes.CDLL(None).malloc_trim(0)
    return loaded
