"""Hearing that somebody has broken a standing rule."""

from collections.abc import Sequence

from host.games.three_man.rules import rulebook
from host.games.three_man.rules.breaches import Breach
from host.games.three_man.rules.state import Dice
from host.games.three_man.talk.dice import WORDS
from host.games.three_man.talk.stems import stem, stems
from host.rules.game import waiting_on
from host.rules.moves import Move, Refused
from host.rules.room import Room
from host.talk.hearing import english
from host.talk.hearing.by_meaning import Likely, marked
from host.talk.hearing.clauses import Word, has
from host.talk.hearing.message import Message, parse, tokenize
from host.talk.hearing.numbers import value_of
from host.talk.hearing.phrases import Match, Phrases, Situation, named_players

_PICKING = ("race", "give", "crown")


def _is_picking(situation: Situation) -> bool:
    room = situation.room
    return room.phase == "race" or (room.phase in _PICKING and situation.player in waiting_on(room))


def called(match: Match, situation: Situation) -> Move | None:
    """SIP BO and FOUL BO. Without a rule, or from a player called Sip, they may only be naming Bo."""
    room, words = situation.room, marked(match.message, situation)
    if _is_picking(situation) and (
        not rulebook.rules_of(room) or sum(word.kind == "player" for word in words) > 1
    ):
        return None
    return _breach(match, situation)


def accused(match: Match, situation: Situation) -> Move | None:
    """ "Bo swore" is chatter until a rule stands."""
    is_news = situation.room.running and not any(token.asks for token in match.message.tokens)
    return _breach(match, situation) if is_news and rulebook.rules_of(situation.room) else None


def ordered(match: Match, situation: Situation) -> Move | None:
    """ "Drink, Bo" also names a race's loser, and repeats what the dice have just dealt."""
    room = situation.room
    if _is_picking(situation):
        return None
    move = accused(match, situation)
    if move and any(blow.player in move.players for blow in room.state.dealt):
        raise Likely(move, situation.player)
    return move


def cited(match: Match, situation: Situation) -> Move | None:
    """ "Rule 1, Bo!" calls a breach of a rule that stands, and makes no new one."""
    room, tokens = situation.room, match.filled
    number = value_of(tokens[0].word) if match.exact and len(tokens) > 1 else None
    if not (room.running and number and number <= len(rulebook.rules_of(room))):
        return None
    words = [word for word in marked(match.message, situation) if word.first.start > tokens[0].start]
    if not words:
        return None
    name, *rest = words
    stands_alone = not rest or rest[0].gap or rest[0].kind == "emoji"
    is_named = name.kind == "player" and len(name.value) == 1
    return _call(name.value[0], (), situation) if is_named and stands_alone else None


def called_on_several(match: Match, situation: Situation) -> None:
    """SIP EVERYONE and FOUL BO AND CY are told how a foul is called."""
    room, words = situation.room, marked(match.message, situation)
    if not (room.running and rulebook.rules_of(room)) or _is_picking(situation) or words[0].kind:
        return
    if all(word.kind == "player" or word.text in WORDS["beside_culprits"] for word in words[1:]):
        raise Refused("one_culprit")


def _breach(match: Match, situation: Situation) -> Move | None:
    players: tuple[int, ...] | None
    if [token.word for token in match.filled] == ["i"]:
        players = (situation.player.id,) if situation.player else None
    else:
        players = named_players(match, situation, situation.room.seated)
    others = [token.word for token in match.message.words if all(token is not name for name in match.filled)]
    if others[-1] in ("to", "too"):  # In these short forms alone, it is a misheard 2.
        others[-1] = "2"
    return _call(players[0], others, situation) if players else None


def _call(culprit: int, words: Sequence[str], situation: Situation) -> Move:
    own = situation.player is not None and situation.player.id == culprit
    by_table = situation.table and (own or not situation.named)
    return Breach("sip", (culprit,), _sips_in(words), by_table=by_table)


def _sips_in(words: Sequence[str]) -> tuple[int, ...]:
    for before, word in zip(["", *words], words, strict=False):
        number = 2 if word == "twice" else value_of(word)
        if number is not None and before not in ("rule", "number"):
            return (number,)
    return ()


def deed(message: Message, situation: Situation, phrases: Phrases) -> Move | None:
    """ "Bo pointed", where a rule speaks of pointing. The table's first name has been taken off already."""
    if not rulebook.rules_of(situation.room) or any(token.asks for token in message.tokens):
        return None
    if situation.named and situation.player:
        message = parse(f"{situation.player.name} {message.text}")
        for match in phrases.matches(message, message.tokens):
            if match.command == "breach_in_words" and (move := accused(match, situation)):
                return move
    words = [
        w for w in marked(message, situation) if w.kind != "emoji" and w.text not in WORDS["beside_a_deed"]
    ]
    if len(words) != 2 or words[0].kind != "player" or len(words[0].value) != 1:
        return None
    is_a_deed = words[1].text.endswith(("ed", "ing")) and _is_forbidden(words[1].text, situation.room)
    return _call(words[0].value[0], (), situation) if is_a_deed else None


def _is_forbidden(word: str, room: Room[Dice]) -> bool:
    rules = [[token.word for token in tokenize(text)] for text in rulebook.texts_of(room)]
    return any(stem(word) in stems(rule) and WORDS["forbidding"].intersection(rule) for rule in rules)


def breach_by_meaning(message: Message, situation: Situation) -> Move | None:
    """The model has found a breach. It is asked about unless its words bear on a rule."""
    if not (rules := rulebook.texts_of(situation.room)):
        return None
    words = marked(message, situation)
    if (culprit := _culprit(words, situation)) is None:
        return None
    plain = [word.first for word in words if not word.kind]
    move = _call(culprit, [token.word for token in plain], situation)
    move = move if move.numbers in ((), (1,), (2,)) else _call(culprit, (), situation)
    said = stems(token.word for token in plain)
    bears = said & (
        stems(token.word for text in rules for token in tokenize(text)) | stems(WORDS["of_a_breach"])
    )
    denies = has(words, english.NEGATIONS - {"no"})
    if all(token.asks for token in plain) or (
        denies and any(_is_forbidden(t.word, situation.room) for t in plain)
    ):
        return None
    if not bears or denies:  # "Bo didn't salute" may be a call.
        raise Likely(move, situation.player)
    return move


def _culprit(words: list[Word], situation: Situation) -> int | None:
    """The first who is named, or else the sender who owns up."""
    if named := next((word.value for word in words if word.kind == "player"), None):
        return int(named[0]) if len(named) == 1 else None
    owns_up = situation.named or (has(words, {"i", "im", "me"}) and not situation.table)
    return situation.player.id if situation.player and owns_up else None
