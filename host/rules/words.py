"""Which moves carry a player's own words to the others. `family` and `approve` look at nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from host.rules.moves import Move


@dataclass(frozen=True, slots=True)
class Words:
    sort: str  # What players call them, as in "your heckle".
    at: tuple[str, ...] = (
        "text",
    )  # Fields of the move, such as "row.text": a text, texts or a form's pairs.
    aside: bool = False  # The move counts without its `text`, which is only said along with it.
    rest: str = ""  # The move that its `numbers` or `words` make by themselves.
    box: str = ""  # The one field of their form that holds them. Default: all.

    def in_move(self, move: Move) -> list[str]:
        texts: list[str] = []
        for path in self.at:
            value: Any = move
            for name in path.split("."):
                value = getattr(value, name, None)
            for each in [value] if isinstance(value, str) else value or ():
                texts += [each] if isinstance(each, str) else self.in_form(dict([each])).values()
        return [text for text in dict.fromkeys(texts) if text.strip()]

    def in_form(self, fields: Mapping[str, str]) -> dict[str, str]:
        """By field, as they would be read out."""
        return {
            name: text if self.box or not name else f"{name}: {text}"
            for name, text in fields.items()
            if text.strip() and self.box in ("", name)
        }


NAME = Words("name")
PRONUNCIATION = Words("pronunciation")
ROOM_WORDS = {"join": NAME, "name": NAME, "add": Words("name", at=("words",)), "pronounce": PRONUNCIATION}
THEME = Words("theme")
UNDECLARED_FORM = Words("writing")
