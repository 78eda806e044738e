"""Whether a text asks for texts to stop. Any plain request does, but a plan that stops a bear does not.

The usual wordings are matched exactly, and the `meaning` model hears the rest. Without that, `guessing` lets a
much smaller one try.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from host.talk import data
from host.talk.hearing import english
from host.talk.hearing.message import COMMA, STOP, Message, Token, split, tokenize
from host.talk.hearing.names import ROOM_PHRASES
from host.talk.hearing.phrases import compile_template
from host.talk.hearing.stop_chance import SURE, WORTH_ASKING, stop_chance

_TABLE = data.read(__package__, "consent.toml")
_PARTS = data.read(__package__, "phrases.toml")["parts"] | _TABLE["parts"]
_KEYWORD, _REQUEST, _OWN, _START = (
    re.compile(r"\b(?:" + "|".join(compile_template(each, _PARTS) for each in _TABLE["commands"][name]) + ")")
    for name in ("keyword", "request", "own", "start")
)
_WORDS = data.word_sets(__package__, "consent.toml")
_COURTESIES = _WORDS["courtesies"] | english.NOISES
_OFTEN_MISTYPED = frozenset({"unsubscribe", "texting", "messaging", "messages", "sending"})
_ASKS_YOU = re.compile(
    r"\b(?:you|i|id|we) (?:\w+ )?to $|\b(?:want|need|like|wish|told|asked|possible) (?:you )?to $"
)
# "I don't get the texts."
_A_COMPLAINT = re.compile(r"(?:dont|do not|never) (?!.*\b(?:want|wanna|wish|need|like|consent) ).*")
# "Don't text me the rules", and "I opt out of the stampede".
_ABOUT_SOMETHING_ELSE = re.compile(
    "(?:me|us) (?:the|a|an|when|until|if|about) |(?:from|of) (?:the|a) (?!list|text|messag|service)"
)
# Holding a stop sign or a phone must not make a request a plan.
_OWN_WORDS = english.SMALL_TALK | frozenset(re.findall("[a-z]+", _KEYWORD.pattern + _REQUEST.pattern))
_LAUGHTER = ("haha", "omg", "rofl", "😂", "🤣", "💀")
LONGEST_KEYWORD = 10  # Words, with its courtesies.


def _plain(tokens: Iterable[Token]) -> list[str]:
    return [
        "stop"
        if re.fullmatch("s+t+o+p+|stpo|sotp", token.word)
        else english.mended(token.word, _OFTEN_MISTYPED)
        for token in tokens
        if token.word not in _WORDS["emphasis"]
    ]


def _sentence(words: Iterable[str]) -> str:
    return "".join(f"{word} " for word in words)


def _is_only(pattern: re.Pattern[str], tokens: Sequence[Token]) -> bool:
    """Whether the words fit, with any courtesies around them."""
    words = [word for word in _plain(tokens) if word != "please"] if len(tokens) <= LONGEST_KEYWORD else []
    own = [index for index, word in enumerate(words) if word not in _COURTESIES]
    firsts, lasts = (range(own[0] + 1), range(own[-1], len(words))) if own else ((), ())
    return any(pattern.fullmatch(_sentence(words[first : last + 1])) for first in firsts for last in lasts)


def _is_signature(message: Message, keyword: Token, rest: Sequence[Token], others: set[str]) -> bool:
    """Lines of their own, a name after a dash, or a last sentence after a full stop."""
    rest = [token for token in rest if token.word not in _COURTESIES]
    if not rest:
        return True
    between, words = message.text[keyword.end : rest[0].start], {token.word for token in rest}
    if all(word.isdecimal() and len(word) < 3 for word in words):
        return False
    if re.search(r"[\n~*|]", between):
        return True
    if words & others:
        return False
    closing = (
        keyword.word != "cancel" and between.startswith(". ") and not any(t.gap == STOP for t in rest[1:])
    )
    return closing or _is_signed_name(message, keyword, between, rest)


def _is_signed_name(message: Message, keyword: Token, between: str, rest: Sequence[Token]) -> bool:
    words = {token.word for token in rest}
    named = len(rest) <= 6 and not words & english.SMALL_TALK and not words <= english.COMMON
    capitals = all(message.text[token.start : token.end].istitle() for token in rest)
    set_off = re.search(" -|[–—]", between) or (
        capitals and (between.strip(" -") or _is_shouted(message, keyword))
    )
    return bool(named and set_off)


def _is_shouted(message: Message, token: Token) -> bool:
    return message.text[token.start : token.end].isupper() and not message.text.isupper()


def _has_keyword(message: Message, others: set[str], *, may_write: bool) -> bool:
    words = message.words
    if not words or any(token.word in _LAUGHTER for token in message.tokens):
        return False
    for end in range(1, min(len(words), LONGEST_KEYWORD) + 1):
        if _is_only(_KEYWORD, words[:end]) and _is_signature(message, words[end - 1], words[end:], others):
            return True
    if any(token.word in others for token in words):
        return False
    # After other words, it must be the last of them, and begged or shouted.
    last = split(words, lambda _, token: token.gap >= (STOP if may_write else COMMA))[-1]
    begged = {"please", "stop"} <= set(_plain(last)) and _is_only(_KEYWORD, last)
    reported = len(words) > 1 and words[-2].word in _WORDS["not_asking"]
    return begged or (words[-1].word == "stop" and _is_shouted(message, words[-1]) and not reported)


def _is_requested(before: str, request: str, after: str, others: set[str]) -> bool:
    """Whether the sender asks it of the host, and for themselves."""
    lead = [word for word in before.split() if word not in _COURTESIES - {"you"}]
    if {"why", "when", "did", "if"} & set(lead[-3:]) or others & set(lead[-1:]):
        return False
    if lead and lead[-1] in _WORDS["not_asking"] and not _ASKS_YOU.search(before):
        return False
    if lead[-1:] in (["i"], ["we"]) and _A_COMPLAINT.fullmatch(request):
        return False
    if _ABOUT_SOMETHING_ELSE.match(after):
        return False
    return all(word in _COURTESIES for word in after.split()) or bool(_OWN.match(after))


def _has_request(clause: Sequence[Token], others: set[str]) -> bool:
    text = _sentence(_plain(clause))
    return any(
        _is_requested(text[: found.start()], found[0], text[found.end() :], others)
        for found in _REQUEST.finditer(text)
    )


def asks_to_stop(
    message: Message, *, things: Iterable[str] = (), others: Iterable[str] = (), guessing: bool = True
) -> bool:
    """`things` are what the sender may be writing a plan about, and `others` are the other players."""
    held, names = ({word for each in some for word in _words_of(each)} for some in (things, others))
    sentences = split(message.words, lambda _, token: token.gap == STOP)
    own = [sentence for sentence in sentences if not any(token.word in held for token in sentence)]
    if len(own) == len(sentences) and _has_keyword(message, names, may_write=bool(held)):
        return True
    if any(token.word == "rule" for token in message.words[:4]):  # "New rule: no more texting."
        return False
    if any(_has_request(clause, names) for sentence in own for clause in _clauses(sentence, names)):
        return True
    return (
        guessing
        and not any(token.word in held | names for token in message.words)
        and _is_surely_meant(message)
    )


@lru_cache(4096)
def _words_of(name: str) -> frozenset[str]:
    return frozenset(token.word for token in tokenize(name)) - _OWN_WORDS


def _clauses(sentence: list[Token], names: set[str]) -> list[list[Token]]:
    """A name stays with what is said to them."""
    return split(sentence, lambda a, b: (b.gap > 0 and a.word not in names) or b.word in ("but", "so"))


def _is_surely_meant(message: Message) -> bool:
    refuses = not (english.NEGATIONS | _WORDS["refusals"]).isdisjoint(_plain(message.words))
    return refuses and stop_chance(message) >= SURE and not ROOM_PHRASES.is_whole_command(message.text)


def names_texts_to_stop(message: Message) -> bool:
    """For a call, where a bare "stop" is about the call or the game."""
    return len(message.words) <= LONGEST_KEYWORD and _has_request(message.words, set())


def may_ask_to_stop(message: Message, *, was_a_move: bool = False, guessing: bool = True) -> bool:
    """Too unclear to act on, but worth an answer that says how."""
    words = _plain(message.words)
    if guessing and stop_chance(message) >= WORTH_ASKING:
        return True
    return (not was_a_move and len(words) <= 12 and "stop" in words[:3] + words[-1:]) or bool(
        _REQUEST.search(_sentence(words))
    )


def asks_to_start(message: Message) -> bool:
    return _is_only(_START, message.words)
