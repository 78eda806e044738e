"""A recording's way into a room: what to listen for, and what to make of the words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from host.rules.media import WEB
from host.rules.moves import Sender
from host.rules.pronouncing import sounds_of
from host.rules.room import Player
from host.service.stored_room import StoredRoom
from host.service.visit import Visit
from host.talk import asking, overhearing
from host.talk.conversation import Speech, Turn
from host.talk.hearing.message import MAX_MESSAGE
from host.talk.telling.renderer import notice
from voice.hints import Candidate, Heard, Hint
from voice.speakable import with_names_as_said

ECHO_SECONDS, REPLY_SECONDS = 5, 12
LIKELY_ECHO = 0.25  # Of all the candidates' chances.


@dataclass(frozen=True, slots=True)
class Recording:
    heard: Heard
    turn: int
    overheard: bool = False
    over_the_host: bool = False


def hint_for(saved: StoredRoom, player: Player | None) -> Hint:
    expected = saved.renderer.expects(player)
    names = tuple(other.name for other in saved.room.seated)
    return Hint(expected.phrases, names, expected.dictation, expected.number, expected.example)


def _is_likely(test: Callable[[str, list[str]], bool], visit: Visit, recording: Recording) -> bool:
    """Whether enough of its candidates pass, against the host's latest lines."""
    memory, sounds = visit.saved.memory, sounds_of(visit.room)
    lines = [line.text for line in memory.lines[-memory.latest - 2 :]]
    lines += [with_names_as_said(line, sounds) for line in lines if any(sounds.values())]
    heard = recording.heard.candidates or (Candidate(recording.heard.text, 1),)
    passing = sum(chance for text, chance in heard if test(text, lines))
    return passing >= LIKELY_ECHO * sum(chance for _, chance in heard)


def _is_an_echo(visit: Visit, recording: Recording) -> bool:
    names, over = sounds_of(visit.room), recording.over_the_host
    just_said = over or visit.now < visit.saved.row.active_at + ECHO_SECONDS

    def is_echo(text: str, lines: list[str]) -> bool:
        is_a_part = over and overhearing.is_part_of(text, lines)
        return is_a_part or overhearing.is_echo(text, lines, just_said=just_said, names=names)

    return _is_likely(is_echo, visit, recording)


def _speech(visit: Visit, sender: Sender, recording: Recording) -> Speech:
    saved = visit.saved
    expected = saved.renderer.expects(saved.room.find(sender.player))
    may_be_cut = partial(overhearing.may_be_cut_from, names=sounds_of(saved.room))
    return Speech(
        recording.turn,
        expected.phrases if recording.overheard else None,
        expected.number,
        candidates=recording.heard.candidates,
        expected=expected.phrases,
        calls=expected.calls,
        over_the_host=recording.over_the_host,
        just_asked=visit.now < saved.row.active_at + REPLY_SECONDS,
        may_be_the_host=recording.over_the_host and _is_likely(may_be_cut, visit, recording),
    )


def answer(visit: Visit, sender: Sender, recording: Recording) -> tuple[Turn | None, str]:
    """What came of it, and the reply. What an open microphone should ignore gets neither."""
    heard = recording.heard
    if not (heard.text or heard.candidates):
        return None, "" if recording.overheard else notice("heard_nothing", WEB)
    if recording.overheard and _is_an_echo(visit, recording):
        return None, ""
    turn = visit.weigh(sender, WEB, heard.text[:MAX_MESSAGE], _speech(visit, sender, recording))
    if not turn.answered:
        if turn.attempt:
            visit.saved.memory.attempts[asking.key_of(sender)] = turn.attempt
            visit.save()
        return None, ""
    # The speaker gives away no link and no secret, and does not answer every stray word.
    private = visit.gave_link or (turn.understood == "score" and turn.actor is not None)
    asks = turn.refusal is not None and turn.refusal.code in ("who", "which_one", "dropped")
    turn.aloud = sender.table and not private and (not turn.stray or asks or bool(turn.answers))
    reply = visit.record(turn)
    if turn.understood is None and not turn.question and (names := heard.unknown_names):
        reply += " " + notice("cannot_hear", WEB, names=list(names))
    return turn, reply
