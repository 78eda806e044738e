"""Hearing a rule in plain words: a standing rule, a row in a sentence, or the answer to a roll that earned one."""

import re
from collections.abc import Sequence

from host.games.three_man.rules.table import SetRule
from host.games.three_man.talk import told_rows
from host.games.three_man.talk.dice import WORDS, reported_dice, wants_roll
from host.games.three_man.talk.told_rows import ToldRow
from host.rules.moves import Move, Refused
from host.rules.names import same_key
from host.talk.hearing import corrections, english
from host.talk.hearing.by_meaning import Likely, marked
from host.talk.hearing.clauses import has
from host.talk.hearing.message import Message, Token, parse
from host.talk.hearing.numbers import value_of
from host.talk.hearing.phrases import Match, Phrases, Situation

_WHILE_MAKING = Phrases.load(__package__, "while_making")
_PREAMBLES = Phrases.load(__package__, "preambles")
_LONGEST_PREAMBLE = 14  # Words.
_OPENING_MARKS, _PUNCTUATION = "\"“'‘([{<#@*", " .,;:!?-–—"
_QUOTED = re.compile('["“\'‘]([^"“”]*)["”\'’]')


def is_making(situation: Situation) -> bool:
    room, player = situation.room, situation.player
    return room.phase == "make" and player is not None and player.id == room.state.tasks[0].player


def declared(match: Match, situation: Situation) -> Move | None:
    """What follows a word such as RULE. None where that is only talk about rules."""
    message, tokens = (
        match.message,
        [token for token in match.message.words if token.start >= match.filled[0].start],
    )
    if not tokens or _is_a_question(tokens):
        return None
    told = told_rows.row_in(message, tokens)
    if told and (told.row.effect != "say" or told.framed or told.addressed or len(told.row.trigger) == 2):
        return _row(told, situation)
    tokens = _without_numbering(tokens)
    if _is_about_rules(tokens) or _is_small_talk(tokens):
        return None
    if match.exact and all(
        token.word in WORDS["roll_frame"] | english.FILLERS for token in tokens
    ):  # As a recogniser hears "roll the dice".
        return None
    return _standing(message, tokens)


def announced(message: Message, situation: Situation) -> Move | None:
    """As in "Bo is too loud, new rule: no shouting"."""
    rest = after_new_rule(message)
    return declared(Match("rule", message, "text", rest), situation) if rest else None


def after_new_rule(message: Message) -> list[Token]:
    """What follows those two words, where they begin a later clause."""
    words = message.words
    for at in range(1, len(words) - 2):
        if (words[at].word, words[at + 1].word) == ("new", "rule") and (
            words[at].gap or words[at - 1].word == "so"
        ):
            return words[at + 2 :]
    return []


def from_now_on(match: Match, situation: Situation) -> Move | None:
    """Only where it binds everybody, and is no resolution of the sender's."""
    tokens = match.filled
    if told := told_rows.row_in(match.message, tokens):
        return _row(told, situation) if told.framed or told.row.effect != "say" else None
    binds = tokens[0].word in WORDS["binding"] and not _is_small_talk(tokens) and not _is_a_question(tokens)
    return _standing(match.message, tokens) if binds else None


def plain_row(message: Message, situation: Situation) -> Move | None:
    """A sentence that can be nothing but a row."""
    told = None if any(token.asks for token in message.tokens) else told_rows.row_in(message, message.tokens)
    if told is None:
        return None
    if told.row.effect == "say":
        if told.framed and _has_a_player_drink(told.row.text, situation):
            raise Likely(_row(told, situation), situation.player)
        return None
    # "Double sixes, everyone drinks" may be a throw, and what comes of it.
    row = told.row
    is_new_race = row.effect == "race" and not told_rows.is_a_race_already(row, situation.room.house_rules)
    return _row(told, situation) if told.framed or is_new_race else None


def _has_a_player_drink(text: str, situation: Situation) -> bool:
    """No row can hit a player by name, but the host can say the words."""
    words = marked(parse(text), situation)
    return len(words) > 1 and words[0].kind == "player" and has(words[1:4], WORDS["drinking"])


def earned(message: Message, situation: Situation) -> Move | None:
    """From somebody whom the host has asked for a rule."""
    offers, words = situation.room.state.tasks[0].offers, message.words
    for number, offer in enumerate(offers, 1):
        if same_key(offer) == same_key(message.text):
            return Move("ready_rule", numbers=(number,))
    for match in _WHILE_MAKING.matches(message, message.tokens):
        if match.command == "later":
            return Move("pass")
        if picked := _offer_meant(match, offers):
            return Move("ready_rule", numbers=(picked,))
    if not words or _is_a_question(words) or _is_small_talk(words):
        return None
    if move := plain_row(message, situation):
        return move
    if _is_a_throw(message, situation):
        raise Refused("not_now")
    # With its players, the table's "Bo has to sing" is about Bo, and not from him.
    named = tuple(who for word in marked(message, situation) if word.kind == "player" for who in word.value)
    return Move("rule", named, text=_standing(message, _without_preamble(message)).text)


def _is_a_throw(message: Message, situation: Situation) -> bool:
    try:
        return wants_roll(message) or bool(reported_dice(message, situation, 2))
    except Refused:
        return False


def _offer_meant(match: Match, offers: list[str]) -> int | None:
    if match.command == "any":
        return 1
    word = match.filled[0].word if len(match.filled) == 1 else ""
    places = {"first": 1, "second": 2, "middle": 2, "third": 3, "last": len(offers), "final": len(offers)}
    return places.get(word) or (value_of(word) if word else None)


def by_meaning(message: Message, situation: Situation) -> Move | None:
    """The model has found a rule here. Only a row with a known effect is made unasked."""
    if is_making(situation) and (not message.words or _is_small_talk(message.words)):
        return None
    told = told_rows.row_in(message, message.tokens, anywhere=True)
    if told and told.row.effect != "say":
        if told_rows.is_so_already(told.row, situation.room.house_rules):
            return None
        if told.framed:
            return _row(told, situation)
    if told and (told.row.effect != "say" or told.framed or told.addressed):
        raise Likely(_row(told, situation), situation.player)
    tokens = _without_preamble(message)
    if not tokens or _is_small_talk(tokens) or len(message.words) == 1:  # Such as a late ALLOW.
        return None
    if _is_about_rules(tokens):
        return Move("question", text="how_to_rule")
    raise Likely(_standing(message, tokens), situation.player)


def _row(told: ToldRow, situation: Situation) -> Move:
    if told_rows.is_so_already(told.row, situation.room.house_rules):
        raise Refused("so_already")
    return SetRule("rule", text=told.row.text, row=told.row, may_be_proposed=True)


def _standing(message: Message, tokens: Sequence[Token]) -> Move:
    """These words as they were typed, without the pleasantries at their end."""
    end = len(tokens)
    while (
        end > 2
        and tokens[end - 1].word in WORDS["afterthoughts"]
        and tokens[end - 2].word not in WORDS["quoting"]
    ):
        end -= 1
    stop = next((word.start for word in message.words if word.start >= tokens[end - 1].end), None)
    start = len(message.text[: tokens[0].start].rstrip(_OPENING_MARKS))
    text = " ".join(message.text[start:stop].split()).rstrip(_PUNCTUATION)
    quoted = _QUOTED.fullmatch(text)
    return Move("rule", text=quoted[1].rstrip(_PUNCTUATION) if quoted else text)


def _without_preamble(message: Message) -> list[Token]:
    """What follows words such as "how about" or "so my rule is", or else all of it."""
    rest, _ = corrections.after_the_apology(message)
    words = message.words
    if rest and len(rest.words) > 1 and [token.word for token in words[: -len(rest.words)]] != ["no"]:
        words = words[-len(rest.words) :]  # "No wait" is no part of a rule, though "no" may be.
    for end in range(min(len(words) - 1, _LONGEST_PREAMBLE), 0, -1):
        if (
            next(_PREAMBLES.matches(message, words[:end]), None)
            and words[end - 1].word not in english.FILLERS
        ):
            return words[end:]
    start = next((at for at, word in enumerate(words) if word.word not in english.NOISES | {"ok", "so"}), 0)
    return words[start:]


def _without_numbering(tokens: list[Token]) -> list[Token]:
    """As in "rule number one: no swearing"."""
    at = int(tokens[0].word == "number")
    is_label = len(tokens) > at + 1 and (at or tokens[1].gap or tokens[1].word in WORDS["binding"])
    return tokens[at + 1 :] if is_label and value_of(tokens[at].word) is not None else tokens


def _is_about_rules(tokens: Sequence[Token]) -> bool:
    """As "of thumb" is after RULE, and "2 is hard"."""
    is_numbered = len(tokens) > 1 and value_of(tokens[0].word) is not None
    return tokens[is_numbered].word in WORDS["about_rules"]


def _is_a_question(tokens: Sequence[Token]) -> bool:
    asked = [token for token in tokens if token.asks]
    return bool(asked) and asked[0].word in english.QUESTION_OPENERS and asked[0].word != "can"


def _is_small_talk(tokens: Sequence[Token]) -> bool:
    """Though "no typing" is a rule."""
    words = [token.word for token in tokens]
    forbids = (
        len(words) > 1 and words[0] in ("no", "nobody") and words[1].endswith("ing") and words[1] != "kidding"
    )
    return not forbids and all(word in english.SMALL_TALK or word in ("rule", "rules") for word in words)
