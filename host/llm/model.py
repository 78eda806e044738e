"""The model as a game has it, for one errand of one room."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from host.llm import lines
from host.llm.questions import Question
from host.rules.room import Room
from host.talk import overhearing
from host.talk.hearing import message as messages
from scenarios.rude import is_rude

if TYPE_CHECKING:
    from host.llm.client import Client

_FOR_A_FAMILY = "Children are playing: no swearing, sex, drink, drugs, gore or insults."


@dataclass(frozen=True, slots=True)
class Model:
    client: "Client"
    patient: bool = False
    room: Callable[[], Room[Any] | None] = lambda: None  # As it stands when that is called.
    unfit_among: Callable[[list[str], list[str]], set[str]] = lambda texts, names: set(texts)  # For `family`.

    def ask(self, question: Question, data: object) -> dict[str, Any]:
        if (room := self.room()) and room.options.family:
            question = replace(question, instructions=f"{question.instructions}\n{_FOR_A_FAMILY}")
        return self.client.ask(question, data, patient=self.patient)

    def lines(self, texts: Sequence[str], longest: int) -> list[str]:
        """As `offers`, for what the host says with no OK. With `approve`, that is nothing."""
        room = self.room()
        return [""] * len(texts) if room and room.options.approve else self.offers(texts, longest)

    def offers(self, texts: Sequence[str], longest: int) -> list[str]:
        """Each text, tidied, or empty where it may not be said."""
        found = [lines.tidied(text) if len(text) <= longest else "" for text in texts]
        found = [line if len(line) <= longest and lines.is_only_a_line(line) else "" for line in found]
        if (room := self.room()) is None:
            return found
        barred = {line for line in found if _has_a_bare_name(line, room)}
        if room.options.family:
            barred |= set(filter(is_rude, found))
            barred |= self.unfit_among(list(filter(None, found)), [player.name for player in room.players])
        return ["" if line in barred else line for line in found]


def _has_a_bare_name(line: str, room: Room[Any]) -> bool:
    """To an open microphone, "Bo" or "Bo, three" is a vote or a score."""
    return any(
        overhearing.is_in_vocabulary(messages.parse(each), (), room) for each in lines.sentences_of(line)
    )
