"""Released methods and properties that the product no longer uses. Each is copied onto the living class."""

from typing import Any

from host.rules.moves import Sender


def sender(player_id: int | None) -> Sender:
    """In these signatures, no player meant the table."""
    return Sender(table=True) if player_id is None else Sender(player_id)


class Player:
    @property
    def by_phone(self: Any) -> bool:
        return self.channel in ("text", "call")


class Limits:
    def rest_left(self: Any, notes: Any, now: float) -> float:
        from host.phone.outgoing import rest_left

        return rest_left(self, notes, now)


class StoredRoom:
    @property
    def voice(self: Any) -> Any:
        return self.renderer


class Visit:
    def hear(self: Any, player_id: int | None, channel: str, text: str) -> Any:
        return self.answer(sender(player_id), channel, text)

    def consider(self: Any, player_id: int | None, channel: str, text: str, speech: Any = None) -> Any:
        return self.weigh(sender(player_id), channel, text, speech)


class Api:
    def line(self: Any, asker: Any, code: str, line_id: int) -> tuple[int, str]:
        grant, texts = self.lines_from(asker, code, line_id)
        return grant.room_id, texts[0]

    def use_deck(self: Any, asker: Any, code: str, name: str, contents: Any) -> Any:
        from host.store import deck_pages

        return self.use_pages(asker, code, name, deck_pages.cut(contents.scenarios, contents.things))


class Host:
    @property
    def judge(self: Any) -> Any:
        return self.helpers["judge"]

    @judge.setter
    def judge(self: Any, helper: Any) -> None:
        self.helpers["judge"] = helper
