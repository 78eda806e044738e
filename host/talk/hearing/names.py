"""What may be a player's name, and what the games are called."""

import re
from collections.abc import Sequence
from functools import cache

from host.rules.controls import SetOption
from host.rules.moves import Move, Refused
from host.rules.names import MAX_NAME
from host.rules.options import Options
from host.talk.hearing.amounts import count_in
from host.talk.hearing.message import MAX_MESSAGE, Token, clean, tokenize
from host.talk.hearing.numbers import NAMED
from host.talk.hearing.phrases import Builder, Match, Phrases, Situation, compile_template
from host.talk.script import SCRIPTS
from scenarios.rude import is_rude

ROOM_PHRASES = Phrases.load(__package__)
OPT_OUT = frozenset({"stop", "stopall", "unsubscribe", "cancel", "end", "quit", "revoke", "optout"})
OPT_IN = frozenset({"start", "yes", "unstop"})
CARRIER_HELP = frozenset({"help", "info"})
_OTHER_KEYWORDS = frozenset({"new", "join", "host", "no", "everyone", "all", "none", "and", "i", "myself"})


@cache
def option_phrases() -> tuple[Phrases, dict[str, Builder]]:
    """The games' own ways of choosing an option. Like SET, they are heard in any room."""
    templates, builders = {}, dict[str, Builder]()
    for script in SCRIPTS.values():
        for option, words in script.option_words.items():
            for value, phrases in words.phrases.items():
                templates[f"{option}_{value}"] = phrases
                builders[f"{option}_{value}"] = _choosing(option, value)
    return Phrases(templates), builders


def _choosing(option: str, value: str) -> Builder:
    def build(match: Match, situation: Situation) -> Move | None:
        if not match.slot:
            return SetOption("set", option=option, value=value)
        amount = count_in(match.message.span(match.filled))
        return (
            None
            if amount is None or situation.room.running
            else SetOption("set", option=option, value=amount)
        )

    return build


def _games_phrases() -> list[Phrases]:
    return [option_phrases()[0], *(script.phrases for script in SCRIPTS.values())]


def is_reserved(text: str) -> bool:
    """Whether this, as a whole message, is a command, a carrier's keyword or a number."""
    words = [token.raw for token in tokenize(text) if not token.emoji]
    keywords = OPT_OUT | OPT_IN | CARRIER_HELP | _OTHER_KEYWORDS | ROOM_PHRASES.keywords - {"carrier"}
    if all(word.isdecimal() or word in NAMED for word in words):
        return True
    phrase = "_".join(words)
    return phrase in keywords or any(phrase in phrases.keywords for phrases in _games_phrases())


def checked_name(text: str, options: Options) -> str:
    name = " ".join(clean(text[:MAX_MESSAGE]).split()).strip(" ,")
    if len(name) > MAX_NAME or len(text) > MAX_MESSAGE:
        raise Refused("name_too_long", limit=MAX_NAME)
    if not name:
        raise Refused("name_empty")
    if is_reserved(name) or _is_command(name):
        raise Refused("name_reserved")
    if options.family and is_rude(name):
        raise Refused("name_rude")
    return name


def _is_command(name: str) -> bool:
    return any(phrases.is_whole_command(name) for phrases in (ROOM_PHRASES, *_games_phrases()))


@cache
def _naming(called: str) -> re.Pattern[str]:
    return re.compile(compile_template(f"[a game of|game of|game] ({called}) [game]"))


def game_at_start(tokens: Sequence[Token]) -> tuple[str | None, Sequence[Token]]:
    """The game that these words begin by naming, and the words that follow."""
    sentence = "".join(f"{token.word} " for token in tokens[:8])
    for script in SCRIPTS.values():
        if found := _naming(script.called).match(sentence):
            return script.game, tokens[found.group().count(" ") :]
    return None, tokens
