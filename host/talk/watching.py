"""What a watcher's words or button mean: a vote, a cheer, goodbye, or nothing. None of it ever reaches the rules."""

import hashlib
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from host.rules.crowd import CHEER, VOTE, Poll
from host.rules.media import WEB
from host.rules.moves import Refused
from host.rules.room import LOBBY, Room
from host.talk.hearing import english
from host.talk.hearing.message import Message, parse, tokenize
from host.talk.hearing.numbers import NAMED, ORDINALS
from host.talk.hearing.phrases import Phrases
from host.talk.pressing import Press
from host.talk.telling.renderer import notice

LEAVE = "leave"
LONGEST_ANSWER = 120  # Characters.
_GOODBYES = Phrases.load("host.talk.hearing", "while_watching")
_PLACES = ORDINALS[:8]
_SUFFIXES = ("st", "nd", "rd", "th")
_NUMBERS = NAMED | {word: place for place, word in enumerate(_PLACES, 1)}
_BEFORE_A_PRONOUN = frozenset({"this", "that", "the", *_PLACES, *_SUFFIXES})
_CHEERS = frozenset("cheer cheers clap applause applaud bravo hooray woo woohoo yay 👏 🎉 🙌".split())
# Beside any other word a name or a number is no vote: "kick Ana", "not 2".
_PADDING = (
    english.NOISES
    | english.FILLERS
    | {*_SUFFIXES, *"i im ill id my is its it a the that this for to with on actually".split()}
    | set("vote votes voting pick choose go going love want say number plan option wins best".split())
)
_BESIDE_WATCH = frozenset("only can could let me we wanna join room code game".split())


@dataclass(frozen=True, slots=True)
class Response:
    move: str
    poll: Poll | None = None  # A cheer with none is only applause.
    choice: str = ""

    @property
    def reply(self) -> str:
        if self.move == LEAVE:
            return notice("watcher_left", WEB)
        if self.move == VOTE:
            kind = "watcher_voted_by_number" if self.choice.isdecimal() else "watcher_voted"
            return notice(kind, WEB, choice=self.choice)
        about = self.poll and self.poll.about
        return notice("watcher_cheered" if about else "watcher_applauded", WEB, about=about)


def id_of(poll: Poll, room: Room[Any]) -> str:
    """What a page knows a poll by. Without the room's seed it tells nothing of the key."""
    return hashlib.blake2s(f"{room.seed}/{poll.key}".encode(), digest_size=6, person=b"poll").hexdigest()


def read(said: str | Press, room: Room[Any], polls: list[Poll]) -> Response:
    """Or Refused, with what they can do instead."""
    if isinstance(said, Press):
        return _pressed(said, room, polls)
    if response := _vote_named(said.strip(), polls):
        return response
    words = _words(said) if len(said) <= LONGEST_ANSWER and "?" not in said else []
    if response := _vote_in(words, polls) or _cheer_in(words, polls):
        return response
    if words and any(_GOODBYES.matches(message := parse(said), message.tokens)):
        return Response(LEAVE)
    once_possible = [*filter(str.isdecimal, words), *(player.name for player in room.seated)]
    raise _refusal(room, polls, is_a_vote=any(_is_all_about(words, each) for each in once_possible))


def _pressed(press: Press, room: Room[Any], polls: list[Poll]) -> Response:
    if press.move == LEAVE:
        return Response(LEAVE)
    if press.move not in (VOTE, CHEER):
        raise _refusal(room, polls, is_a_vote=False)
    if (meant := press.fields.get("poll")) is not None:  # An empty one means none, as for applause.
        polls = [poll for poll in polls if id_of(poll, room) == meant]
    is_late = (not polls) if meant else (press.move == VOTE and press.turn not in (None, room.waits))
    if is_late:
        raise Refused("watcher_too_late", move=press.move)
    choice = " ".join((*press.words, *press.players, *map(str, press.numbers))) or press.text
    response = (
        _cheer_for(_words(choice.removeprefix(CHEER)), polls)
        if press.move == CHEER
        else _vote_named(choice, polls)
    )
    if response is None:
        raise _refusal(room, polls, is_a_vote=True)
    return response


def _refusal(room: Room[Any], polls: list[Poll], *, is_a_vote: bool) -> Refused:
    if choices := [choice for _, choice in _choices(polls)]:
        return Refused("watcher_may_vote", choices=choices)
    if is_a_vote and room.phase != LOBBY:
        return Refused("watcher_too_late", move=VOTE)
    return Refused("watcher_may_cheer")


def _choices(polls: list[Poll]) -> list[tuple[Poll, str]]:
    return [(poll, choice) for poll in polls if poll.move == VOTE for choice in poll.choices]


def _vote_named(text: str, polls: list[Poll]) -> Response | None:
    return next((Response(VOTE, poll, choice) for poll, choice in _choices(polls) if choice == text), None)


def _vote_in(words: list[str], polls: list[Poll]) -> Response | None:
    meant = [(poll, choice) for poll, choice in _choices(polls) if _is_all_about(words, choice)]
    return Response(VOTE, *meant[0]) if len(meant) == 1 else None


def _cheer_in(words: list[str], polls: list[Poll]) -> Response | None:
    rest = [word for word in words if word not in _CHEERS]
    is_one = len(rest) < len(words) and len(_unpadded(rest)) <= 2 and english.NEGATIONS.isdisjoint(rest)
    return _cheer_for(rest, polls) if is_one else None


def _cheer_for(words: list[str], polls: list[Poll]) -> Response:
    """For the latest that these words could name. With none, it is applause."""
    named = set(_unpadded(words))
    for poll in reversed(polls):
        if poll.move == CHEER and named <= {*_words(poll.about), *_words(poll.about.replace("'s", ""))}:
            return Response(CHEER, poll, next(iter(poll.choices)))
    return Response(CHEER)


def _is_all_about(words: list[str], choice: str) -> bool:
    wanted = _words(choice)
    return bool(wanted) and any(
        words[at : at + len(wanted)] == wanted and not _unpadded(words[:at] + words[at + len(wanted) :])
        for at in range(len(words))
    )


def _words(text: str) -> list[str]:
    """With numbers as digits. "That one" has none."""
    raw = ["", *(token.raw for token in tokenize(text[:LONGEST_ANSWER]))]
    kept = (word for before, word in pairwise(raw) if word != "one" or before not in _BEFORE_A_PRONOUN)
    return [str(_NUMBERS.get(word, word)) for word in kept]


def _unpadded(words: list[str]) -> list[str]:
    return [
        word for word in words if word.isalnum() and _PADDING.isdisjoint((word, english.usual_form(word)))
    ]


def asks_to_watch(message: Message) -> bool:
    """Whether a stranger's message is WATCH, with or without a code. "I'm Watch" gives a name."""
    words = [word for word in _words(message.text) if word.isalpha()]
    gives_a_name = words[-2:] in (["im", "watch"], ["its", "watch"], ["is", "watch"])
    return not gives_a_name and set(_unpadded(words)) - _BESIDE_WATCH in ({"watch"}, {"watching"})
