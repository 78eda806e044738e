"""Which of a move's texts are unfit for a family room. The rules see to what follows from that."""

from collections.abc import Iterable, Mapping
from typing import Any

from host.rules import holding
from host.rules.game import GAMES
from host.rules.moves import Move, Sender
from host.rules.room import Room
from host.talk.decency import by_words
from host.talk.decency.pieces import as_weighed, pieces_of
from host.talk.meaning.catalogue import Query, Sense

MOMENT = "family"
# The least chance at which a piece is held back. It is low, since a writer can always send another.
BAR = 0.2


def unfit_in(room: Room[Any], sender: Sender, move: Move, sense: Sense | None) -> set[str]:
    texts = holding.texts_of(room, move) if room.options.family else []
    if not texts:
        return set()
    tail = holding.tail_of(room, sender.player) if move.name in GAMES[room.game].writing else ""
    return unfit_among(texts, [player.name for player in room.players], sense, tail)


def unfit_among(texts: Iterable[str], names: list[str], sense: Sense | None, tail: str = "") -> set[str]:
    """`tail` is how the writer's message before ended, which one of these may finish."""
    pieces = {text: _pieces(text, names, tail) for text in texts}
    every = list(dict.fromkeys(piece for own in pieces.values() for piece in own))
    chances: Mapping[str, float] = {}
    if sense and every:
        chances = sense(Query(__package__, MOMENT, "\n".join(every), by_line=True)) or {}
    barred = {piece for piece in every if chances.get(piece, 0) >= BAR or by_words.is_plainly_unfit(piece)}
    return {text for text, own in pieces.items() if barred.intersection(own)}


def _pieces(text: str, names: list[str], tail: str) -> list[str]:
    pieces = pieces_of(as_weighed(text, names))
    if tail[-1:].isalnum() and pieces:
        opening = " ".join(pieces[0].split()[: holding.TAIL_WORDS])
        pieces.append(f"{pieces_of(as_weighed(tail, names))[-1]} {opening}")
    return pieces
