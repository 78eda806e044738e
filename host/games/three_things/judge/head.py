"""From what the models make of a pitch to a ruling and its reason. `python -m training.judge` fits it.

Each doubt is a linear score of its own, and a pitch passes where all of them together are small.
"""

import math
from pathlib import Path
from typing import Any

from host.games.three_things.judge.likeness import Likeness
from host.games.three_things.judge.reader import plain

WEIGHTS = Path(__file__).with_name("head.npz")
DOUBTS = ("off_topic", "unused", "backfires", "no_plan")
KINDS_OF_NO_PLAN = ("vague", "no_plan", "echo", "begging", "orders", "stuffed", "gibberish")
TERSE = 6  # Words.


def measures(likeness: Likeness, scenario: str, thing: str, pitch: str) -> list[float]:
    length = math.log1p(len(plain(pitch).split()))
    return [*likeness.between(scenario, pitch), *likeness.between(thing, pitch), length]


class Head:
    def __init__(self) -> None:
        import numpy as np

        with np.load(WEIGHTS) as saved:
            self._weights, self._biases, self._limit = saved["weights"], saved["biases"], saved["limit"]

    def reason(self, states: Any, measured: list[float], pitch: str) -> str:
        import numpy as np

        scores = self._weights @ np.concatenate([states, measured]) + self._biases
        doubts, kinds, wild = np.split(scores, [len(DOUBTS), -1])
        if np.logaddexp.reduce(doubts) < self._limit:
            return "terse" if len(plain(pitch).split()) <= TERSE else "wild" if wild[0] > 0 else "works"
        # What is no plan at all is also off the topic, and uses no Thing.
        if doubts[-1] > min(self._limit, doubts.max() - 1):
            return str(KINDS_OF_NO_PLAN[kinds.argmax()])
        return str(DOUBTS[doubts.argmax()])
