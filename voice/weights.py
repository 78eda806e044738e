"""Reading safetensors with NumPy alone, also where only stretches of the file were fetched."""

import json
from pathlib import Path
from typing import Any

import numpy as np


class Weights:
    def __init__(self, file: Path) -> None:
        """Later stretches lie beside `file`, with their offset added to its name."""
        with file.open("rb") as opened:
            self._header = json.loads(opened.read(int.from_bytes(opened.read(8), "little")))
            self._data_at = opened.tell()
        self._stretches = {0: file} | {
            int(path.suffix[1:]): path for path in file.parent.glob(f"{file.name}.*")
        }

    def get(self, name: str, default: Any) -> Any:
        return self[name] if name in self._header else default

    def __getitem__(self, name: str) -> Any:
        entry = self._header[name]
        first, end = (self._data_at + offset for offset in entry["data_offsets"])
        start = max(start for start in self._stretches if start <= first)
        raw: Any = np.fromfile(self._stretches[start], np.uint8, end - first, offset=first - start)
        if entry["dtype"] == "BF16":  # The upper half of a float32.
            raw = raw.view("<u2").astype(np.uint32) << 16
        return raw.view(np.float32).reshape(entry["shape"])


def tokens_in_order(tokenizer_file: Path) -> list[str]:
    tokenizer = json.loads(tokenizer_file.read_bytes())
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    return sorted(ids, key=ids.get)
