"""The host's remark on a Thing that it has judged."""

import random

from host.games.three_things.rules.state import Ruling
from host.talk import data
from host.talk.telling.wording import fill

REMARKS: dict[str, list[str]] = data.read(__package__, "remarks.toml")


def remark(ruling: Ruling, seed: str = "") -> str:
    """A reason's remarks all come once before any comes again."""
    choices = REMARKS[ruling.reason]
    order = random.Random(f"{seed}/{ruling.reason}").sample(choices, len(choices))
    return fill(order[ruling.nth % len(order)], {"thing": ruling.thing})
