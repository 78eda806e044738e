"""A recording's way into a room: what to listen for, and what to make of the words."""

import textwrap
from dataclasses import dataclass

from host.rules.media import WEB
from host.rules.moves import Sender
from host.rules.room import Channel, Player
from host.service.stored_room import StoredRoom
from host.service.visit import Visit
from host.talk import overhearing
from host.talk.conversation import Speech, Turn
from host.talk.hearing.message import MAX_MESSAGE
from host.talk.telling.renderer import notice
from scenarios.rude import mask
from voice.hints import Heard, Hint

ECHO_SECONDS = 5
QUOTED = 60  # Characters of a voice note that are read back.


@dataclass(frozen=True, slots=True)
class Recording:
    heard: Heard
    turn: int
    overheard: bool = False


def hint_for(saved: StoredRoom, player: Player | None) -> Hint:
    expected = saved.renderer.expects(player)
    names = tuple(other.name for other in saved.room.seated)
    return Hint(expected.phrases, names, expected.dictation, expected.number, expected.example)


def read_back(text: str, visit: Visit | None, channel: Channel) -> str:
    """For the sender of a voice note, who cannot see how it came out."""
    quoted = textwrap.shorten(text, QUOTED, placeholder="...")
    return notice("heard", channel, text=mask(quoted) if visit and visit.room.options.family else quoted)


def answer(visit: Visit, sender: Sender, recording: Recording) -> tuple[Turn | None, str]:
    """What came of it, and the reply. What an open microphone should ignore gets neither."""
    saved, text = visit.saved, recording.heard.text[:MAX_MESSAGE]
    if recording.overheard:
        lines = [line.text for line in saved.memory.lines[-saved.memory.latest - 2 :]]
        if not text or overhearing.is_echo(
            text, lines, just_said=visit.now < saved.row.active_at + ECHO_SECONDS
        ):
            return None, ""
    if not text:
        return None, notice("heard_nothing", WEB)
    addressed = overhearing.after_wake_word(text)
    stray = recording.overheard and addressed is None
    expected = saved.renderer.expects(saved.room.find(sender.player))
    speech = Speech(recording.turn, expected.phrases if stray else None, expected.number)
    turn = visit.weigh(sender, WEB, addressed or text, speech)
    if not turn.answered:
        return None, ""
    # The speaker gives away no link and no secret, and does not answer every stray word.
    private = visit.gave_link or (turn.understood == "score" and turn.actor is not None)
    asks = turn.refusal is not None and turn.refusal.code in ("who", "which_one")
    turn.aloud = sender.table and not private and (not stray or asks or bool(turn.answers))
    reply = visit.record(turn)
    if turn.understood is None and (names := recording.heard.unknown_names):
        reply += " " + notice("cannot_hear", WEB, names=list(names))
    return turn, reply
