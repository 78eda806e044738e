"""A voice note on any transport: what to listen for, hearing it outside any transaction, and its answer."""

import logging
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from host.rules.room import Channel
from host.service.core import Service
from host.service.phone_session import PhoneSession, seat_of
from host.service.recordings import hint_for
from host.store.database import Tx
from host.talk.conversation import Speech
from host.talk.telling.renderer import notice
from scenarios.rude import mask
from voice.errors import VoiceError
from voice.hints import Candidate, Hint
from voice.listening import Listener

UNCLEAR = "..."  # A transport looks at a message's text before its room does, so candidates alone need one.
QUOTED = 60  # Characters that are read back.

log = logging.getLogger("partyhost")


@dataclass(frozen=True, slots=True)
class Note:
    """What came of a voice note. With neither words nor trouble, it gets no answer."""

    text: str = ""
    turn: int | None = None
    trouble: str = ""
    candidates: tuple[Candidate, ...] = ()


class Expecting(NamedTuple):
    hint: Hint
    turn: int | None = None  # A stranger has neither of these.
    room_id: int | None = None


def listen_for(service: Service, tx: Tx, number: str) -> Expecting | None:
    """None where a stranger's budget is spent."""
    if found := seat_of(service, tx, number):
        saved, player_id = found
        return Expecting(hint_for(saved, saved.room.find(player_id)), saved.room.waits, saved.row.id)
    return Expecting(Hint()) if service.limits.may_listen_to_stranger(tx, number, service.clock()) else None


def note_of(
    listener: Listener, fetch: Callable[[], bytes | None], expecting: Expecting, channel: Channel
) -> Note:
    """It never raises, so that the sender is always answered."""
    lost = Note(trouble=notice("note_lost", channel))
    try:
        if (data := fetch()) is None:
            return lost
        heard = listener.hear(data, expecting.hint, expecting.room_id)
    except VoiceError as error:
        return Note(trouble=error.message)
    except Exception as error:  # Its words may hold an address with a token.
        log.error("A voice note could not be heard (%s), and its sender was told.", type(error).__name__)
        return lost
    words = heard.text or (UNCLEAR if heard.candidates and expecting.turn is not None else "")
    return Note(words, expecting.turn, "" if words else notice("heard_nothing", channel), heard.candidates)


def answer_note(
    session: PhoneSession, hear: Callable[[str, Speech | None], str], note: Note, channel: Channel
) -> str:
    """Unlike typed chatter, a note is always answered and read back: its sender cannot see how it came out."""
    if not note.text:
        return note.trouble
    reply = hear(note.text, None if note.turn is None else Speech(note.turn, candidates=note.candidates))
    if note.text == UNCLEAR:
        return reply
    quoted = textwrap.shorten(note.text, QUOTED, placeholder="...")
    if session.visit and session.visit.room.options.family:
        quoted = mask(quoted)
    return f"{notice('heard', channel, text=quoted)} {reply}".strip()
