"""From a sentence to the chance of each meaning.

Beside the mean of the model's token vectors, a layer of detectors keeps its best match anywhere in the sentence, so a
short wish is heard after a long reason. The words themselves count too, since vectors blur who, not and typos.
"""

import re
import zlib
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from typing import Any

from host.talk.hearing import english
from host.talk.hearing.message import fold
from host.talk.meaning.catalogue import NONE, WEIGHTS_FILE, Chances, Query
from host.talk.meaning.model import encoder

BUCKETS = 1 << 14
LONGEST = 48  # Words.
MEAN_LENGTH = 8  # About that of the detectors' output.
_PIECE = re.compile(r"\{\w+\}|\d+|[^\W\d_]+(?:['’][^\W\d_]+)*|\.\.+|\S")


def buckets(text: str) -> list[int]:
    """Its words without drawl or shorthand, pairs of them, and runs of letters."""
    words = [english.usual_form(fold(piece)) or piece for piece in _PIECE.findall(text)[:LONGEST]]
    words = [f"#{min(len(word), 3)}{word <= '6'}" if word.isdecimal() else word for word in words]
    spoken = [word for word in words if word[0].isalnum() or word[0] in "{#"]
    runs = (
        f"~{f'_{word}_'[at : at + 4]}" for word in spoken if word.isalpha() for at in range(len(word) - 1)
    )
    found = {
        *words,
        *map(" ".join, pairwise(["^", *spoken, "$"])),
        *runs,
        f"length {len(spoken).bit_length()}",
    }
    return sorted({zlib.crc32(feature.encode(errors="replace")) % BUCKETS for feature in found})


def mean_of(tokens: Any) -> Any:
    mean = tokens.mean(axis=0, dtype="float32")
    return mean * MEAN_LENGTH / (mean @ mean) ** 0.5


class Heads:
    def __init__(self, file: Path) -> None:
        import numpy as np

        with np.load(file) as saved:
            self._detectors, self._thresholds, self._dense, self._bias = (
                saved[name].astype(np.float32) for name in ("detectors", "thresholds", "dense", "bias")
            )
            self._sparse, self._step = saved["sparse"], float(saved["step"])
            self._names, self.fingerprint = saved["meanings"].tolist(), str(saved["fingerprint"])
            self._columns = dict(
                zip(saved["moments"].tolist(), map(np.flatnonzero, saved["active"]), strict=True)
            )

    def chances(self, tokens: Any, text: str, moment: str) -> Chances | None:
        import numpy as np

        if (columns := self._columns.get(moment)) is None:
            return None
        detected = np.maximum((tokens @ self._detectors).max(axis=0) + self._thresholds, 0)
        found = buckets(text)
        scores = np.concatenate([mean_of(tokens), detected]) @ self._dense + self._bias
        scores = (scores + self._sparse[found].sum(axis=0) * self._step / len(found) ** 0.5)[columns]
        shares = np.exp(scores - scores.max())
        names = [*(self._names[column] for column in columns[:-1]), NONE]  # Each moment has its own none.
        return dict(zip(names, (shares / shares.sum()).tolist(), strict=True))


@cache
def heads_of(package: str) -> Heads | None:
    file = Path(str(files(package))) / WEIGHTS_FILE
    return Heads(file) if file.exists() else None


def weigh(folder: Path, query: Query) -> Chances | None:
    """None for a game whose meanings have not been fitted."""
    if (heads := heads_of(query.package)) is None:
        return None
    if query.by_line:
        return {line: _any_meaning(folder, heads, query.moment, line) for line in query.text.split("\n")}
    return heads.chances(encoder(folder).tokens(query.text), query.text, query.moment)


@lru_cache(256)  # A draft is weighed again as each word is typed.
def _any_meaning(folder: Path, heads: Heads, moment: str, line: str) -> float:
    chances = heads.chances(encoder(folder).tokens(line), line, moment)
    return 1 - chances[NONE] if chances else 0
