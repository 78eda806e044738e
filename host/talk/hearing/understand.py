"""What a message means, from a player or from the table."""

import dataclasses
from collections.abc import Sequence
from itertools import dropwhile
from typing import Any

from host.rules.game import waiting_on
from host.rules.moves import Move, Refused
from host.rules.names import MAX_NAME
from host.rules.room import OVER, Player, Room
from host.talk.hearing import by_meaning, commands, corrections, english, hunches, pronouncing, themes
from host.talk.hearing.clauses import JOINTS, Word
from host.talk.hearing.hunches import Guess
from host.talk.hearing.mentions import players_index
from host.talk.hearing.message import Message, Token, split
from host.talk.hearing.names import ROOM_PHRASES, option_phrases
from host.talk.hearing.phrases import Match, Phrases, Situation
from host.talk.meaning.catalogue import Sense
from host.talk.script import SCRIPTS

# These are heard even beside other words, as in "can we pause, the pizza's here".
_IN_PASSING = frozenset({"pause", "resume", "undo", "repeat", "rules", "status", "score", "sober", "away"})
_IN_PASSING |= {"leave", "skip", "finish", "web", "back"}
_SHORT = 4  # Words. After more of them, "ignore that" may be about an earlier message.
_PLAIN_ENOUGH = 3  # Words. A move this short needs no second opinion.
# LEAVE and FINISH cost too much to be guessed.
_GUESSED = ("rules", "score", "status", "repeat", "away", "undo", "sober", "wait", "pause", "web", "skip")
_STARTS_A_CLAUSE = JOINTS | {"just", "hes", "shes", "theyre"}
_LONGEST_IN_PASSING = 24
_OPENERS = frozenset({"ok", "alright", "so", "um", "uh"})  # As in "Okay, Di needs a break".
# The table never takes these as the word of the player who is waited on.
_PERSONAL = frozenset({"away", "back", "leave", "name", "pronounce", "sober", "web"})
_TABLES_OWN = ROOM_PHRASES.keywords | {"decline", "recap"}
_WHILE_KNOCKED = Phrases.load(__package__, "while_knocked")
_LENGTH = Phrases.load(__package__, "length")
_GAMES = Phrases.load(__package__, "games")
_WHILE_RUNNING = Phrases.load(__package__, "while_running")
_WHILE_OVER = Phrases.load(__package__, "while_over")


def understand(message: Message, situation: Situation) -> Move | None:
    """The move that a message makes. None is chatter, and Refused is a question back."""
    if not message.tokens:
        return None
    move = _between_games(message, situation) or _command(message, message.tokens, situation)
    if move is None and situation.writing:
        move = _command_amid_small_talk(message, situation)
    return move or corrections.read(message, situation) or _loosely(message, situation)


def _between_games(message: Message, situation: Situation) -> Move | None:
    room = situation.room
    if room.running:
        return None
    move = SCRIPTS[room.game].read_between_games(message, situation) or themes.read(message, situation)
    return move or commands.go_with_a_role(message, situation)


def _loosely(message: Message, situation: Situation) -> Move | None:
    """Clean values are taken at once, and the rest is read for its meaning."""
    sense, script = situation.sense, SCRIPTS[situation.room.game]
    if sense and len(message.words) > by_meaning.LONGEST_CLEAN:
        # If this has to wait, the slow reading is done only once.
        sense(by_meaning.query_for(message, situation))
    move, question = strict_reading(message, situation)
    if isinstance(question, by_meaning.Likely):  # The game knows what to ask.
        raise question
    if (
        not situation.writing
        and corrections.is_taken_back(message)
        and (move or len(message.words) <= _SHORT)
    ):
        return None
    if move and script.is_exact(move, message):
        return move
    if move is None and (declined := _bare_no(message, situation)):
        return declined
    if sense is None or not message.words:
        return _by_word_lists(message, situation, move, question)
    if by_meaning.is_clean(message, situation) and (
        clean := _by_word_lists(message, situation, move, question)
    ):
        return clean
    chances = sense(by_meaning.query_for(message, situation))
    if chances is None:
        return _by_word_lists(message, situation, move, question)
    return by_meaning.Decision(message, situation, chances).make(move, question)


def _by_word_lists(
    message: Message, situation: Situation, strict: Move | None, question: Refused | None
) -> Move | None:
    move = hunches.second_opinion(guesses(message, situation, strict), strict, asked=question is not None)
    if move is None and question:
        raise question
    if move and move.name in ("leave", "finish"):  # Beside other words, it may be about something else.
        raise by_meaning.Likely(move, situation.player, sure=True)
    return move


def _is_knocked(situation: Situation) -> bool:
    return any(player.knocking for player in situation.room.players)


def _bare_no(message: Message, situation: Situation) -> Move | None:
    """Where the game has no use for it, it answers a request for a seat."""
    words = {token.word for token in message.words} - english.NOISES - {"what", "way", "thanks"}
    if words and words <= {"no", "nope", "nah"} and _is_knocked(situation):
        return commands.decline(Match("decline", message), situation)
    return None


def strict_reading(message: Message, situation: Situation) -> tuple[Move | None, Refused | None]:
    """What the word lists make of a message that is not, as a whole, a command."""
    try:
        move = SCRIPTS[situation.room.game].read(message, situation) if situation.room.running else None
    except Refused as question:
        return None, question
    return move or (None if situation.writing else _command_in_passing(message, situation)), None


def guesses(message: Message, situation: Situation, strict: Move | None) -> list[Guess]:
    room, plain = situation.room, strict is not None and len(message.words) <= _PLAIN_ENOUGH
    if plain or not room.running or len(message.tokens) > hunches.LONGEST:
        return []
    found = SCRIPTS[room.game].guesses(message, situation, strict)
    if strict is None and not situation.writing and len(message.words) > 1:
        words = players_index(room.seated).mark(list(map(Word.of, message.tokens)))
        found += [
            Guess(name, Move(name), words) for name in _GUESSED if not by_meaning.forbids(message, name)
        ]
    return found


def situation_of(
    room: Room[Any],
    player: Player | None,
    *,
    table: bool = False,
    named: bool = False,
    sense: Sense | None = None,
) -> Situation:
    situation = Situation(room, player, table, named, sense=sense)
    if room.running and SCRIPTS[room.game].is_writing(situation):
        return dataclasses.replace(situation, writing=True)
    return situation


def _command(message: Message, tokens: Sequence[Token], situation: Situation) -> Move | None:
    if tokens is message.tokens and (move := pronouncing.read(message, situation)):
        return move
    script = SCRIPTS[situation.room.game]
    tables = [(script.phrases, script.builders), (ROOM_PHRASES, commands.BUILDERS), option_phrases()]
    tables.append((_LENGTH, {"minutes": commands.set_length, "last_round": commands.wind_up}))
    if _is_knocked(situation):
        tables.append((_WHILE_KNOCKED, {"decline": commands.decline}))
    tables.append((_GAMES, {"other_game": commands.other_game}))
    if situation.room.running:
        tables.append((_WHILE_RUNNING, {"finish": commands.after_an_ok}))
    if situation.room.phase == OVER:
        tables.append((_WHILE_OVER, dict.fromkeys(("who_won", "my_award"), commands.question)))
    for phrases, builders in tables:
        for match in phrases.matches(message, tokens):
            if move := builders.get(match.command, commands.plain)(match, situation):
                return move
    return None


def _commands_by_clause(message: Message, situation: Situation) -> list[tuple[list[Token], Move | None]]:
    parts = split(message.words, lambda _, token: token.gap > 0 or token.word in _STARTS_A_CLAUSE)
    found: list[tuple[list[Token], Move | None]] = []
    for part in parts if len(parts) > 1 and len(message.tokens) <= _LONGEST_IN_PASSING else ():
        try:
            move = _command(message, part, situation)
        except Refused:
            move = None
        drastic_word = move and move.name in ("leave", "finish", "back", "away") and len(part) == 1
        found.append((part, None if drastic_word else move))
    return found


def _command_in_passing(message: Message, situation: Situation) -> Move | None:
    heard = _IN_PASSING | SCRIPTS[situation.room.game].in_passing
    moves = [move for _, move in _commands_by_clause(message, situation) if move and move.name in heard]
    return moves[0] if len({move.name for move in moves}) == 1 else None


def _command_amid_small_talk(message: Message, situation: Situation) -> Move | None:
    """From somebody who is writing, a command counts only where nothing else is said."""
    for part, move in _commands_by_clause(message, situation):
        if not move and not all(token.word in english.SMALL_TALK for token in part):
            return None
    return _command_in_passing(message, situation)


def understand_table(
    message: Message, room: Room[Any], sense: Sense | None = None
) -> tuple[Player | None, Move | None]:
    """Whom the table speaks for, if anybody, and the move."""
    named, rest = _addressed(message, room)
    waited, alone = waiting_on(room), situation_of(room, None, table=True, sense=sense)
    if move := _between_games(message, alone):
        return None, move
    if room.undo and (correction := corrections.read(message, alone)):
        return room.find(room.undo.by), correction
    as_waited = situation_of(room, waited[0], table=True, sense=sense) if len(waited) == 1 else None
    script = SCRIPTS[room.game]
    named = named or (script.speaker_of(message, room) if room.running else None)
    if named and rest.tokens:
        return _for_a_named_player(message, rest, named, as_waited, alone)
    move = _command(message, message.tokens, alone if as_waited is None else _as_table(as_waited))
    personal = _PERSONAL | script.personal
    if move and move.name in _TABLES_OWN | script.tables_own | personal:
        return None, move
    if as_waited is None:
        return None, move or understand(message, alone)
    try:
        move = understand(message, as_waited)
    except by_meaning.Likely as likely:
        likely.player = None if likely.move.name in personal else likely.player
        raise
    return (None if move and move.name in personal else as_waited.player), move


def _for_a_named_player(
    message: Message, rest: Message, named: Player, as_waited: Situation | None, alone: Situation
) -> tuple[Player | None, Move | None]:
    room = alone.room
    as_named = situation_of(room, named, table=True, named=True, sense=alone.sense)
    explicit = ":" in message.text[: len(message.text) - len(rest.text)]
    move = _command(rest, rest.tokens, as_named)
    if move is None and (named in waiting_on(room) or explicit):
        move = _attempt(rest, as_named)
    if move is None and as_waited:
        # "Ana 2" is the judge's word about Ana, while "Ana 3 4" is Ana rolling out of turn.
        about = _attempt(message, as_waited)
        if about and named.id in about.players:
            return as_waited.player, about
    return named, move or understand(rest, as_named)


def _as_table(situation: Situation) -> Situation:
    return situation if situation.writing else dataclasses.replace(situation, player=None)


def _attempt(message: Message, situation: Situation) -> Move | None:
    try:
        return understand(message, situation)
    except Refused:
        return None


def _addressed(message: Message, room: Room[Any]) -> tuple[Player | None, Message]:
    """The player whose name begins a message, and the rest of it."""
    words = players_index(room.seated).mark([Word.of(token) for token in message.tokens[:MAX_NAME]])
    words = list(dropwhile(lambda word: not word.kind and word.text in _OPENERS, words))
    if words and words[0].kind == "player" and len(words[0].value) == 1:
        return room.player(words[0].value[0]), message.after(words[0].last)
    return None, message
