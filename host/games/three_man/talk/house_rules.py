"""Hearing a house rule."""

from host.games.three_man.rules.table import SetRule
from host.games.three_man.talk import breaches, new_rules
from host.rules.moves import Move, Refused
from host.rules.room import Row
from host.talk.hearing.message import Token
from host.talk.hearing.numbers import value_of
from host.talk.hearing.phrases import Match, Situation

EFFECTS = {effect: effect for effect in ("roller", "ahead", "behind", "across", "everyone", "race", "say")}
EFFECTS |= {"nothing": "nothing", "everybody": "everyone", "social": "everyone", "all": "everyone"}
EFFECTS |= {"left": "ahead", "next": "ahead", "right": "behind", "previous": "behind", "opposite": "across"}
EFFECTS |= {"threeman": "three_man", "man": "three_man", "none": "nothing", "make": "make"}
_GLUE = {"and", "a", "the", "on", "for", "is", "means", "equals", "total", "of", "player", "person", "to"}
_GLUE |= {"drinks", "drink", "takes", "take", "sips", "sip", "points", "point", "gets", "each"}


def build(match: Match, situation: Situation) -> Move | None:
    """RULE 9 EVERYONE, or else a rule in plain words."""
    if move := _short_form(match) or breaches.cited(match, situation):
        return move
    tokens = [token for token in match.filled if token.word not in _GLUE]
    is_garbled = all(token.word in EFFECTS or value_of(token.word) is not None for token in tokens)
    is_garbled = is_garbled or (len(match.filled) <= 2 and value_of(tokens[0].word) is not None)
    move = new_rules.declared(match, situation) if match.filled else None
    if is_garbled and not (isinstance(move, SetRule) and move.row.effect != "say"):
        raise Refused("bad_rule")
    return move or _about_rules(match)


def _about_rules(match: Match) -> Move | None:
    """ "New rule time" wants to know how."""
    return Move("question", text="how_to_rule") if len(match.filled) == 1 and not match.exact else None


def _short_form(match: Match) -> Move | None:
    tokens = list(match.filled)
    at = next((index for index, token in enumerate(tokens) if token.word in EFFECTS), len(tokens))
    effect = EFFECTS[tokens[at].word] if at < len(tokens) else ""
    trigger = _numbers(tokens[:at])
    if effect == "three_man" and tokens[at].word == "man" and trigger:
        trigger = trigger[:-1] if trigger[-1] == 3 else None
    if not (trigger and effect and len(trigger) <= 2):
        return None
    key = tuple(sorted(trigger))
    if effect in ("race", "say"):
        text = match.message.text[tokens[at].end :].strip(" :,-\n")
        return SetRule("rule", text=text, row=Row(key, effect, text=text)) if text else None
    sips = _numbers(tokens[at + 1 :])
    if sips is None or len(sips) > 1:
        return None
    return SetRule("rule", row=Row(key, effect, sips[0] if sips else 1))


def _numbers(tokens: list[Token]) -> list[int] | None:
    values = [value_of(token.word) for token in tokens if token.word not in _GLUE]
    return None if None in values else [value for value in values if value is not None]
