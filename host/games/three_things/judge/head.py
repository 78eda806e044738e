"""From what the models make of a pitch to a ruling and its reason. `python -m training.judge` fits it.

Each doubt is a linear score of its own, and a pitch passes where all of them together are small.
"""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from host.games.three_things.judge.likeness import Likeness
from host.games.three_things.judge.reader import plain

WEIGHTS = Path(__file__).with_name("head.npz")
DOUBTS = ("off_topic", "unused", "backfires", "no_plan")
KINDS_OF_NO_PLAN = ("vague", "no_plan", "echo", "begging", "orders", "stuffed", "gibberish")
CHEATS = ("vague", "orders")  # Those kinds have a doubt each, which counts towards "no_plan".
TERSE = 6  # Words.


def measures(
    likeness: Likeness, scenario: str, thing: str, pitch: str, other_cards: Sequence[str] = ()
) -> list[float]:
    """With how far the pitch's own card stands out among the others. A stock plan fits them all alike."""
    import numpy as np

    own, length = likeness.between(scenario, pitch), math.log1p(len(plain(pitch).split()))
    others = np.array([likeness.between(card, pitch) for card in other_cards or _other_cards()])
    lead = (own - others.mean(axis=0)) / (others.std(axis=0) + 1e-3)
    return [*own, *likeness.between(thing, pitch), length, *others.mean(axis=0), *others.max(axis=0), *lead]


@cache
def _other_cards() -> list[str]:
    import numpy as np

    with np.load(WEIGHTS) as saved:
        return list(map(str, saved["other_cards"]))


class Head:
    def __init__(self) -> None:
        import numpy as np

        with np.load(WEIGHTS) as saved:
            self._weights, self._biases, self._limit = saved["weights"], saved["biases"], saved["limit"]

    def reason(self, states: Any, measured: list[float], pitch: str) -> str:
        import numpy as np

        scores = self._weights @ np.concatenate([states, measured]) + self._biases
        doubts, kinds, wild, cheats = np.split(scores, [len(DOUBTS), -len(CHEATS) - 1, -len(CHEATS)])
        doubts[-1] = np.logaddexp.reduce([doubts[-1], *cheats])
        if np.logaddexp.reduce(doubts) < self._limit:
            return "terse" if len(plain(pitch).split()) <= TERSE else "wild" if wild[0] > 0 else "works"
        # What is no plan at all is also off the topic, and uses no Thing.
        if doubts[-1] > min(self._limit, doubts.max() - 1):
            return str(KINDS_OF_NO_PLAN[kinds.argmax()])
        return str(DOUBTS[doubts.argmax()])
