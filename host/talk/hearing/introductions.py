"""Hearing somebody who has no seat yet: a room's code, their name, or a wish for a new room."""

import hmac
import re
from dataclasses import dataclass

from host.talk.hearing import english
from host.talk.hearing.message import Message, Token, parse
from host.talk.hearing.names import game_at_start
from host.talk.hearing.numbers import NAMED

SHORTEST_CODE = 4
_OPENING = 200  # Characters.
_GREETINGS = frozenset(
    {"hi", "hello", "hey", "hiya", "howdy", "yo", "sup", "heya", "morning", "evening", "there"}
)
_ABOUT_JOINING = frozenset(
    {"join", "joining", "room", "code", "game", "party", "play", "the", "to", "is", "a"}
)
_ABOUT_JOINING |= {"want", "wanna", "like", "can", "let", "in", "with", "as", "and", "number", "for", "add"}
_ABOUT_ONESELF = frozenset({"i", "im", "am", "id", "its", "it", "this", "my", "name", "names", "me", "call"})
_ABOUT_ONESELF |= {"here", "speaking", "from"}
_NO_NAME = _GREETINGS | _ABOUT_JOINING | _ABOUT_ONESELF | english.NOISES | {"please", "thanks", "ok", "so"}
_NO_NAME |= {"oops", "whoops", "sorry", "meant", "dear", "late"}
_NO_NAME |= {"think", "guess", "believe", "reckon", "maybe", "probably", "apparently", "right"}
_AFTER_A_NAME = frozenset({"sorry", "i", "im", "ive", "ill", "here", "can", "what", "whats", "how", "where"})
_BEFORE_A_PASSWORD = re.compile(
    r"\A\W*(?:with )?(?:the )?(?:password|pass|pw|code)\b(?: is\b)?", re.IGNORECASE
)
_OPENS = frozenset({"new", "start", "host", "open", "create", "play"})


@dataclass(frozen=True, slots=True)
class Introduction:
    code: str = ""
    name: str = ""
    joins: bool = False  # It says JOIN.
    opens: bool = False  # It asks for a new room, of `game` if it names one.
    game: str | None = None
    rest: str = ""  # What follows the game's name: a password, or a name.


def opening_of(text: str) -> Message:
    """Joining needs no more, and the rest would take time."""
    return parse(text[:_OPENING])


def introduction(message: Message) -> Introduction:
    words = message.words
    lead = next(
        (i for i, token in enumerate(words) if token.word not in _NO_NAME - {"play"} | {"lets"}), len(words)
    )
    opening = [token.word for token in words[lead : lead + 3]]
    verbs = next((i for i, word in enumerate(opening) if word not in _OPENS | {"a"}), len(opening))
    game, after = game_at_start(words[lead + verbs :])
    if game or (verbs and opening[0] == "new" and len(words) - lead <= 2):
        named = words[: len(words) - len(after)]
        rest = message.text[named[-1].end :].strip() if game else ""
        return Introduction(opens=True, game=game, rest=rest)
    digits = _code(words)
    if digits:
        asked = [token for token in words if token.asks and token.start < digits[0].start]
        before = message.text[
            asked[-1].end if len(asked) > 2 else 0 : digits[0].start
        ]  # A question names nobody.
        name = _before_a_remark(_name(message.text[digits[-1].end :])) or _name(before)
    else:
        name = name_in(message)
    return Introduction("".join(_digits(digits)), name, joins=any(token.word == "join" for token in words))


def after_password(text: str, password: str, *, spoken: bool = False) -> str | None:
    """What follows the password. Keyboards add capitals and stops, so case counts only where it has capitals."""
    any_case = spoken or password == password.lower()

    def plain(text: str) -> bytes:
        return (re.sub(r"[\s.,!?:;'’\"“”]", "", text.casefold() if any_case else text) or text).encode(
            errors="replace"
        )

    for words in (text.split(), _BEFORE_A_PASSWORD.sub("", text, count=1).split()):
        for size in range(1, min(len(words), len(password)) + 1):
            if hmac.compare_digest(plain(" ".join(words[:size])), plain(password)):
                return " ".join(words[size:])
    return None


def _digits(tokens: list[Token]) -> list[str]:
    digits: list[str] = []
    for token in tokens:
        value = NAMED.get(token.word, 0)
        if token.word.isdecimal():
            digits += [str(int(char)) for char in token.word]
        elif len(digits) > 1 and digits[-1] == "" and 0 < value < 10:  # "Forty eight".
            digits[-2:] = [digits[-2][0] + str(value)]
        else:
            digits += [str(value), ""] if value >= 20 else [str(value)]
    return digits


def _code(words: list[Token]) -> list[Token]:
    """The first run of digits that is long enough, typed together or spoken one by one."""
    run: list[Token] = []
    for token in words:
        if token.word.isdecimal() or token.word in NAMED or (run and token.word == "oh"):
            if len(token.word) >= SHORTEST_CODE and token.word.isdecimal():
                return [token]
            run.append(token)
        elif len("".join(_digits(run))) >= SHORTEST_CODE:
            break
        else:
            run = []
    return run if len("".join(_digits(run))) >= SHORTEST_CODE else []


def name_in(message: Message) -> str:
    """The name in "Ana", "it's Ana" or "hi, my name is Ana", or nothing for other talk."""
    words = message.words
    if any(token.asks for token in words) and len(words) > 1:
        return ""
    name = _name(message.text)
    talk = [piece for piece in name.lower().split() if piece in english.SMALL_TALK]
    return "" if len(name.split()) > 3 or len(talk) * 2 > len(name.split()) else name


def _before_a_remark(name: str) -> str:
    """ "Di im on my way" is Di, though no comma says so."""
    words = parse(name).words
    remark = next((token for token in words[1:-1] if token.word in _AFTER_A_NAME), None)
    return _name(name[: remark.start]) if remark else name


def _name(text: str) -> str:
    pieces = text.split()

    def plain(piece: str) -> str:
        return english.usual_form(re.sub(r"\W", "", piece.casefold()))

    while pieces and (plain(pieces[0]) in _NO_NAME or not plain(pieces[0])):
        del pieces[0]
    while pieces and (plain(pieces[-1]) in _NO_NAME - {"a"} or not plain(pieces[-1])):
        del pieces[-1]
    # "Walter, Ray's grandfather" is Walter.
    name = " ".join(pieces).partition(", ")[0].strip(' .,!?:;"“”')
    return " ".join(piece.capitalize() for piece in name.split()) if name.islower() else name
