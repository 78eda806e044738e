"""What a watcher's words or button mean: a vote, a cheer, or nothing. None of it ever reaches the rules."""

import hashlib
from dataclasses import dataclass
from typing import Any

from host.rules.crowd import CHEER, VOTE, Poll
from host.rules.media import WEB
from host.rules.moves import Refused
from host.rules.room import LOBBY, Room
from host.talk.hearing import english
from host.talk.hearing.message import Message, Token, parse, tokenize
from host.talk.hearing.numbers import NAMED
from host.talk.pressing import Press
from host.talk.telling.renderer import notice

LONGEST_ANSWER = 120  # Characters.
_PLACES = "first second third fourth fifth sixth seventh eighth".split()
_NUMBERS = NAMED | {word: place for place, word in enumerate(_PLACES, 1)}
_CHEERS = frozenset("cheer cheers clap applause applaud bravo hooray woo woohoo yay 👏 🎉 🙌".split())
# Beside any other word a name or a number is no vote: "kick Ana", "not 2".
_BESIDE_A_CHOICE = (
    english.NOISES
    | english.FILLERS
    | set("i im ill id my is its it a the that this for to with on one st nd rd th please actually".split())
    | set("vote votes voting pick choose go going like love want say number plan option wins best".split())
)
_WATCH = frozenset({"watch", "watching"})
_BESIDE_WATCH = _BESIDE_A_CHOICE | set("just only can let me we join room code game ok okay then".split())


@dataclass(frozen=True, slots=True)
class Response:
    move: str
    poll: Poll | None = None  # A cheer with none is only applause.
    choice: str = ""

    @property
    def reply(self) -> str:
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
    message = parse(said if len(said) <= LONGEST_ANSWER else "")
    if not any(token.asks for token in message.tokens):
        if response := _vote_in(message.tokens, polls) or _cheer_in(message.tokens, polls):
            return response
    is_a_vote = any(_is_all_about(message.tokens, each) for each in _candidates(message.tokens, room))
    raise _refusal(room, polls, is_a_vote=is_a_vote)


def _pressed(press: Press, room: Room[Any], polls: list[Poll]) -> Response:
    if press.move not in (VOTE, CHEER):
        raise _refusal(room, polls, is_a_vote=False)
    if meant := press.fields.get("poll"):
        polls = [poll for poll in polls if id_of(poll, room) == meant]
    if not polls if meant else press.move == VOTE and press.turn not in (None, room.waits):
        raise Refused("watcher_too_late", move=press.move)
    choice = " ".join((*press.words, *press.players, *map(str, press.numbers))) or press.text
    if press.move == CHEER:
        response = _cheer_for(tokenize(choice[:LONGEST_ANSWER]), polls)
    else:
        response = _vote_named(choice, polls)
    if response is None:
        raise _refusal(room, polls, is_a_vote=press.move == VOTE)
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


def _vote_in(tokens: list[Token], polls: list[Poll]) -> Response | None:
    meant = [(poll, choice) for poll, choice in _choices(polls) if _is_all_about(tokens, choice)]
    return Response(VOTE, *meant[0]) if len(meant) == 1 else None


def _cheer_in(tokens: list[Token], polls: list[Poll]) -> Response | None:
    rest = [token for token in tokens if token.word not in _CHEERS and token.raw not in _CHEERS]
    return _cheer_for(rest, polls) if len(rest) < len(tokens) else None


def _cheer_for(tokens: list[Token], polls: list[Poll]) -> Response | None:
    """For what these words name, or else for the latest."""
    cheerable = [poll for poll in reversed(polls) if poll.move == CHEER]
    if not all(map(_is_padding, tokens)):
        named = [_plain(token) for token in tokens if not _is_padding(token)]
        cheerable = [poll for poll in cheerable if set(named) <= set(map(_plain, tokenize(poll.about)))]
        if not cheerable:
            return Response(CHEER) if len(named) <= 2 and english.NEGATIONS.isdisjoint(named) else None
    return Response(CHEER, cheerable[0], next(iter(cheerable[0].choices))) if cheerable else Response(CHEER)


def _candidates(tokens: list[Token], room: Room[Any]) -> list[str]:
    """What a vote could have been for."""
    return [*filter(str.isdecimal, map(_plain, tokens)), *(player.name for player in room.seated)]


def _is_all_about(tokens: list[Token], choice: str) -> bool:
    wanted, words = [_plain(token) for token in tokenize(choice)], [_plain(token) for token in tokens]
    return bool(wanted) and any(
        words[at : at + len(wanted)] == wanted
        and all(map(_is_padding, tokens[:at] + tokens[at + len(wanted) :]))
        for at in range(len(words))
    )


def _plain(token: Token) -> str:
    return str(_NUMBERS.get(token.raw, token.raw))


def _is_padding(token: Token) -> bool:
    return token.emoji or token.raw in _BESIDE_A_CHOICE or token.word in _BESIDE_A_CHOICE


def asks_to_watch(message: Message) -> bool:
    """Whether a stranger's message is WATCH, with or without a code. "I'm Watch" gives a name."""
    words = [token.raw for token in message.words if not _plain(token).isdecimal() and token.raw != "oh"]
    gives_a_name = words[-2:] in (["im", "watch"], ["its", "watch"], ["is", "watch"])
    return not gives_a_name and bool(_WATCH & set(words)) and set(words) <= _WATCH | _BESIDE_WATCH
