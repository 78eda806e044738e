"""What options are called, on the pages and in messages."""

import msgspec

from host.talk import data


class OptionWords(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    label: str = ""  # Without one, the pages leave the option out.
    choices: dict[str, str] = {}  # A label for each choice, and for any amount that needs one.
    amounts: list[int] = []  # Those that the pages offer.
    also: list[str] = []  # Other names for it, after SET.
    # For each choice, templates of whole messages that choose it. In those of `amount`, {text} is the number.
    phrases: dict[str, list[str]] = {}

    @classmethod
    def load(cls, package: str) -> dict[str, "OptionWords"]:
        return msgspec.convert(data.read(package, "options.toml"), dict[str, OptionWords])


ROOM_OPTION_WORDS = OptionWords.load(__package__)
