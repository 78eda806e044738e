"""Which kind of move a message can be in 3 Man."""

from host.games.three_man.rules.moves import dice_wanted
from host.games.three_man.rules.table import SetRule
from host.games.three_man.talk import (
    answers,
    breaches,
    denials,
    dice,
    house_rules,
    new_rules,
    proposals,
    repeals,
    restroom,
)
from host.rules.game import waiting_on
from host.rules.moves import Move, Refused
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Builder, Match, Phrases, Situation
from host.talk.hearing.picking import Purpose, only_names_those_who, pick

PURPOSES = {phase: Purpose(dice.WORDS, phase) for phase in ("race", "give", "crown")}
_ONLY_IN_THEIR_FORM = frozenset({"sip", "ready_rule", "pass", "allow_rule", "veto_rule", "question"})


def read_between_games(message: Message, situation: Situation) -> Move | None:
    return proposals.on_a_proposal(message, situation) or _new_rule(message, situation)


def read(message: Message, situation: Situation, phrases: Phrases) -> Move | None:
    if move := proposals.on_a_proposal(message, situation):
        return move
    if answers.asks_how_long(message, situation.room):
        return Move("question", text="how_long")
    if new_rules.is_making(situation):
        return new_rules.earned(message, situation)
    move = _new_rule(message, situation) or breaches.deed(message, situation, phrases)
    return move or denials.read(message, situation) or _of_the_dice(message, situation)


def is_exact(move: Move, message: Message) -> bool:
    if move.name == "rule":
        return isinstance(move, SetRule) or bool(new_rules.after_new_rule(message))
    return move.name in _ONLY_IN_THEIR_FORM


def completed(move: Move, message: Message, situation: Situation) -> Move | None:
    match move.name:
        case "rule":
            return new_rules.by_meaning(message, situation)
        case "sip":
            return breaches.breach_by_meaning(message, situation)
        case "drop":
            return repeals.drop_by_meaning(message, situation)
        case "restroom":
            return restroom.by_meaning(message, situation)
    return move


def _of_the_dice(message: Message, situation: Situation) -> Move | None:
    room = situation.room
    if dice_wanted(room.state) == 1 and (both := dice.one_each(message, situation)):
        return both
    if room.phase in ("give", "crown") and situation.player in waiting_on(room):
        if players := pick(message, situation, PURPOSES[room.phase]):
            return Move(room.phase, tuple(players))
    elif room.phase == "race" and (losers := _race(message, situation)):
        return Move("loser", tuple(losers))
    if room.options.dice == "host" and dice.wants_roll(message):
        return Move("roll")
    if numbers := _reported_dice(message, situation):
        return Move("dice", numbers=numbers)
    if dice.wants_roll(message) and sum(token.word.isdecimal() for token in message.tokens) < 2:
        return Move("roll")
    return _name_out_of_place(message, situation)


def _reported_dice(message: Message, situation: Situation) -> tuple[int, ...] | None:
    """Nobody is asked to mend a throw that would be refused anyway."""
    room, waited = situation.room, waiting_on(situation.room)
    try:
        return dice.reported_dice(message, situation, dice_wanted(room.state))
    except Refused:
        if situation.player and situation.player not in waited:
            raise Refused("not_your_turn", waiting_on=[player.name for player in waited]) from None
        if room.phase in ("give", "crown"):
            raise Refused("not_now") from None
        if room.options.dice == "host":
            raise Refused("host_throws") from None
        raise


def _race(message: Message, situation: Situation) -> list[int]:
    try:
        losers = pick(message, situation, PURPOSES["race"], self_counts=True)
    except Refused as refusal:
        if refusal.code == "no_such_player" and _throws(message, situation):
            return []
        raise
    if len(losers) > 1:
        raise Refused("which_one", names=[situation.room.player(who).name for who in losers])
    if not losers and names_the_winner(message, situation) and not _throws(message, situation):
        raise Refused("last_not_first")
    return losers


def names_the_winner(message: Message, situation: Situation) -> bool:
    return only_names_those_who(message, situation, PURPOSES["race"], dice.WORDS["race_won"])


def _throws(message: Message, situation: Situation) -> bool:
    return dice.wants_roll(message) or bool(dice.reported_dice(message, situation, 2))


def _name_out_of_place(message: Message, situation: Situation) -> Move | None:
    """A name that comes late or out of turn is told so, rather than taken for chatter."""
    room = situation.room
    if room.phase == "race" or len(message.tokens) > 4 or any(t.word.isdecimal() for t in message.tokens):
        return None
    phase = room.phase if room.phase in ("give", "crown") else "race"
    try:
        players = pick(message, situation, PURPOSES[phase], self_counts=phase == "race")
    except Refused:
        return None
    return Move("loser" if phase == "race" else phase, tuple(players)) if players else None


def _roll(match: Match, situation: Situation) -> Move | None:
    """GO and AGAIN, from somebody who holds the dice, are a roll."""
    room = situation.room
    holds_dice = situation.player in waiting_on(room) and room.phase == "roll"
    return Move("roll") if holds_dice and not room.paused and room.options.dice == "host" else None


def _tap(match: Match, situation: Situation) -> Move | None:
    return Move("tap", numbers=(int(match.text[:6]),)) if match.text.isdecimal() else None


def _new_rule(message: Message, situation: Situation) -> Move | None:
    return new_rules.plain_row(message, situation) or new_rules.announced(message, situation)


BUILDERS: dict[str, Builder] = {
    "rule": house_rules.build,
    "rule_in_words": house_rules.build,
    "rule_from_now_on": new_rules.from_now_on,
    "rule_to_drop": repeals.dropped,
    "breach_by_name": breaches.called,
    "breach_in_words": breaches.accused,
    "breach_as_an_order": breaches.ordered,
    "breach_by_several": breaches.called_on_several,
    "restroom_for": restroom.for_a_player,
    "roll": _roll,
    "tap": _tap,
}
