"""A recording's way into a room: what to listen for, and what to make of the words."""

from dataclasses import dataclass

from host.rules.room import Player
from host.saved import Saved
from host.service import Visit
from host.talk import overhearing
from host.talk.conversation import Speech
from host.talk.hearing.message import MAX_MESSAGE
from host.talk.telling.voice import notice
from voice.hints import Heard, Hint

ECHO_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Recording:
    heard: Heard
    turn: int
    overheard: bool = False


def hint_for(saved: Saved, player: Player | None) -> Hint:
    expected = saved.voice.expects(player)
    names = tuple(other.name for other in saved.room.seated)
    return Hint(expected.phrases, names, expected.dictation, expected.number, expected.example)


def take(visit: Visit, player_id: int | None, recording: Recording) -> tuple[str | None, str]:
    """What was understood, and the reply. What an open microphone should ignore gets neither."""
    saved, text = visit.saved, recording.heard.text[:MAX_MESSAGE]
    if recording.overheard:
        lines = [line.text for line in saved.memory.lines[-saved.memory.latest - 2 :]]
        if not text or overhearing.is_echo(
            text, lines, just_said=visit.now < saved.row.active_at + ECHO_SECONDS
        ):
            return None, ""
    if not text:
        return None, notice("heard_nothing", "web")
    addressed = overhearing.after_wake_word(text)
    stray = recording.overheard and addressed is None
    expected = saved.voice.expects(saved.room.find(player_id))
    speech = Speech(recording.turn, expected.phrases if stray else None, expected.number)
    turn = visit.consider(player_id, "web", addressed or text, speech)
    if not turn.answered:
        return None, ""
    # The speaker gives away no link and no secret, and does not answer every stray word.
    private = visit.gave_link or (turn.understood == "score" and turn.actor is not None)
    asks = turn.refusal is not None and turn.refusal.code in ("who", "which_one")
    turn.aloud = player_id is None and not private and (not stray or asks or bool(turn.answers))
    reply = visit.record(turn)
    if turn.understood is None and (names := recording.heard.unknown_names):
        reply += " " + notice("cannot_hear", "web", names=list(names))
    return turn.understood, reply
