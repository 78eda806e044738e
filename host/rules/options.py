"""A room's options, and what each may be set to."""

from collections.abc import Mapping

import msgspec

from host.rules.moves import Refused
from scenarios.deck import BUILT_IN


class Options(msgspec.Struct, frozen=True):
    dice: str = "host"
    drinks: str = "sips"
    sip_cap: int = 40
    sloppy: bool = False
    spill: bool = False
    race: str = "table"
    things: str = "chips"
    judge: str = "players"
    laps: int = 2
    rounds: int = 6
    deck: str = BUILT_IN
    family: bool = False
    turn_seconds: int = 45
    grab_seconds: int = 30
    pitch_seconds: int = 120


JUDGE = "judge"  # The helper that `judge: auto` needs.
NAMES = Options.__struct_fields__
SWITCHES = ("sloppy", "spill", "family")
CHOICES = {
    "dice": ("host", "real"),
    "drinks": ("sips", "points"),
    "race": ("table", "buttons"),
    "things": ("chips", "free"),
    "judge": ("players", "auto"),
}
RANGES = {
    "sip_cap": (0, 100_000),
    "laps": (1, 5),
    "rounds": (1, 40),
    "turn_seconds": (1, 600),
    "grab_seconds": (1, 600),
    "pitch_seconds": (1, 600),
}


def changed(options: Options, changes: Mapping[str, object], helpers: tuple[str, ...] = ()) -> Options:
    for name, value in changes.items():
        _check(name, value)
    result = msgspec.structs.replace(options, **changes)
    if changes.get("judge") == "auto" and JUDGE not in helpers:
        raise Refused("no_auto_judge")
    return msgspec.structs.replace(result, drinks="points") if result.family else result


def _check(name: str, value: object) -> None:
    if name not in NAMES:
        raise Refused("unknown_option", options=list(NAMES))
    if name in CHOICES and value not in CHOICES[name]:
        raise Refused("bad_choice", option=name, values=list(CHOICES[name]))
    if name in SWITCHES and not isinstance(value, bool):
        raise Refused("bad_choice", option=name, values=["true", "false"])
    if name in RANGES:
        low, high = RANGES[name]
        if type(value) is not int or not low <= value <= high:
            raise Refused("bad_amount", option=name, low=low, high=high)
    if name == "deck" and not (isinstance(value, str) and value):
        raise Refused("unknown_deck")
