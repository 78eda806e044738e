"""What an option is, and those that every room has."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from host.rules.moves import Refused
from scenarios.deck import BUILT_IN

Value = bool | int | str

SECONDS = (1, 600)
LONGEST_TEXT = 1600


class Options(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The shared options, which every game accepts. A new one is added only for every room alike."""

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
    minutes: int = 0
    approve: bool = False


class Condition(NamedTuple):
    """An option counts only while another has this value. It may have a twin that counts otherwise."""

    option: str
    value: Value
    otherwise: str = ""
    also: tuple[Value, ...] = ()  # Other values with which it counts.

    @property
    def values(self) -> tuple[Value, ...]:
        return self.value, *self.also


class Need(NamedTuple):
    """This value can be chosen only while this helper is ready."""

    value: Value
    helper: str
    refusal: str


@dataclass(frozen=True, slots=True)
class Option:
    """A switch, a whole number or a text, as its default is."""

    default: Value
    choices: tuple[str, ...] = ()  # Of a text. Without them, it may be any.
    limits: tuple[int, int] = (0, 1000)  # Of a number.
    only_with: Condition | None = None
    need: Need | None = None
    is_shared: bool = False
    or_off: bool = False  # A number may be 0 as well.

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def is_amount(self) -> bool:
        return type(self.default) is int

    @property
    def is_free_text(self) -> bool:
        return isinstance(self.default, str) and not self.choices

    def checked(self, name: str, value: Any) -> Value:
        low, high = self.limits
        if self.choices and value not in self.choices:
            raise Refused("bad_choice", option=name, values=list(self.choices))
        if self.is_switch and not isinstance(value, bool):
            raise Refused("bad_choice", option=name, values=["true", "false"])
        if self.is_amount and not (
            type(value) is int and (low <= value <= high or (self.or_off and not value))
        ):
            raise Refused(
                "bad_amount_or_off" if self.or_off else "bad_amount", option=name, low=low, high=high
            )
        if self.is_free_text and not (isinstance(value, str) and 0 < len(value) <= LONGEST_TEXT):
            raise Refused("unknown_deck" if name == "deck" else "bad_text", option=name, limit=LONGEST_TEXT)
        valid: Value = value
        return valid


def shared(name: str, **checks: Any) -> Option:
    """The option that is kept in this field of `Options`."""
    return Option(getattr(Options(), name), is_shared=True, **checks)


ROOM_OPTIONS = {
    "family": shared("family"),
    "turn_seconds": shared("turn_seconds", limits=SECONDS),
    "minutes": shared("minutes", limits=(5, 240), or_off=True),
    "approve": shared("approve"),
}
