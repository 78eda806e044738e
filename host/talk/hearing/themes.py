"""Hearing a wish for a deck on a theme, and the OK or NO to one. None of it reserves a word."""

from host.rules import theming
from host.rules.moves import Move
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Phrases, Situation

_WISHES, _REPLIES = Phrases.load(__package__, "themes"), Phrases.load(__package__, "while_asked")
_VERDICTS = Phrases.load(__package__, "while_a_deck_waits")
_MOVES = {"ok": "use_deck", "no": "drop_deck"}
_NO_THEMES = frozenset(
    {"new", "custom", "themed", "different", "the", "a", "my", "your", "this", "that", "cards"}
)


def read(message: Message, situation: Situation) -> Move | None:
    room, player = situation.room, None if situation.table else situation.player
    if room.running:
        return None
    if theming.is_for(room, player.id if player else None):
        for table in (_REPLIES, _VERDICTS):
            for match in table.matches(message, message.tokens):
                return Move(_MOVES[match.command])
    # The shortest reading leaves out the "please".
    found = min(_WISHES.matches(message, message.tokens), key=lambda match: len(match.filled), default=None)
    if found is None:
        return None
    is_a_theme = not {token.word for token in found.filled} <= _NO_THEMES
    return Move("theme", text=message.span(found.filled) if is_a_theme else "")
