"""The few sets of options that the front page offers for a game."""

import msgspec

from host.rules.options import Value
from host.talk import data


class Evening(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    blurb: str
    options: dict[str, Value] = {}
    alone: bool = False  # The device that opens the room takes its seat, and is no big screen.

    @classmethod
    def load(cls, package: str) -> list["Evening"]:
        """The first is the one that is chosen to begin with."""
        return msgspec.convert(data.read(package, "evenings.toml")["evenings"], list[Evening])
