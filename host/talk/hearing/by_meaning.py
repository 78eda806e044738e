"""A loose message: act on it, ask about it, or let it pass.

The model says what kind of message it is. The game's readers only pull out its numbers, names and Things.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from host.rules.game import waiting_on
from host.rules.moves import Move, Refused
from host.rules.options import ROOM_OPTIONS
from host.rules.room import Player
from host.talk.hearing import amounts, english, hunches
from host.talk.hearing.clauses import CORRECTIONS, Word
from host.talk.hearing.mentions import players_index, things_index
from host.talk.hearing.message import Message
from host.talk.hearing.names import game_at_start
from host.talk.hearing.numbers import NAMED, SOUND_ALIKES
from host.talk.hearing.phrases import Situation
from host.talk.meaning.catalogue import PLAYING, ROOM_MEANINGS, Bar, Chances, Meaning, Meanings, Query
from host.talk.script import SCRIPTS

ANSWERS = frozenset({"question", "rules", "score", "status", "repeat"})  # These change nothing.
LONGEST_CLEAN, _SHORT = 12, 5  # Words.
SURE = 0.8


_BY_MEANING_ALONE = Bar(SURE, 0.35)
# For a move that the game's readers found, by how well they vouch for it.
_VOUCHED, _POSSIBLE, _GUESSED = Bar(0.12, 0.04), Bar(0.6, 0.1), Bar(2, 0.3)
_LENIENT, _LENIENT_ALONE = Bar(0, 0), Bar(0.15, 0.03)  # For words that the host has asked for.
_FOR_AN_ANSWER = 0.35  # All questions together. It is low, since an answer changes nothing.
_RATHER_THAN_CHATTER = 0.5

_CONDITIONS: dict[str, Callable[[Situation], bool]] = {
    "": lambda situation: True,
    "paused": lambda situation: situation.room.held,
    "away": lambda situation: not (situation.player and situation.player.present),
    "sober": lambda situation: situation.player is None or situation.player.sober,
}


class Likely(Refused):
    """A move that is worth one question."""

    def __init__(self, move: Move, player: Player | None, sure: bool = False) -> None:
        super().__init__("likely")
        self.move, self.player, self.sure = move, player, sure


def marked(message: Message, situation: Situation) -> list[Word]:
    """Its words, with the players and the Things that it names."""
    room, words = situation.room, [Word.of(token) for token in message.tokens[: hunches.LONGEST * 2]]
    things = SCRIPTS[room.game].things(room, situation.player) if room.running else []
    words = players_index(room.seated).mark(words)
    for word in words:
        word.kind = "" if word.doubtful and word.text in english.COMMON else word.kind
    return things_index(things).mark(words, english.COMMON) if things else words


def is_clean(message: Message, situation: Situation) -> bool:
    """Whether it holds nothing but values, so that the model has nothing to add."""
    if len(message.words) <= 1 or len(message.words) > LONGEST_CLEAN:
        return len(message.words) <= 1
    plain = _moment(situation)[0].plain | english.NOISES | NAMED.keys() | SOUND_ALIKES.keys()
    words = marked(message, situation)
    return all(word.kind or word.text in plain or word.text.isdecimal() for word in words)


def forbids(message: Message, command: str) -> bool:
    return any(a.word in english.NEGATIONS and b.word == command for a, b in pairwise(message.tokens))


def query_for(message: Message, situation: Situation) -> Query:
    meanings, moment = _moment(situation)
    text, end = "", 0
    for word in marked(message, situation):
        if word.kind in ("player", "thing"):
            text += message.text[end : word.first.start] + ("{name}" if word.kind == "player" else "{thing}")
            end = word.last.end
    return Query(meanings.package, moment, (text + message.text[end:])[:400])


def _moment(situation: Situation) -> tuple[Meanings, str]:
    room, script = situation.room, SCRIPTS[situation.room.game]
    moment = script.moment(situation) if room.running else room.phase
    if script.meanings and moment in script.meanings.moments:
        return script.meanings, moment
    return ROOM_MEANINGS, PLAYING if room.running else moment


def chance_of(move: Move, message: Message, situation: Situation) -> float | None:
    """That the message is a move of this kind, going by its meaning alone. None without the model."""
    chances = situation.sense(query_for(message, situation)) if situation.sense else None
    return None if chances is None else Decision(message, situation, chances).by_move[move.name]


class Decision:
    def __init__(self, message: Message, situation: Situation, chances: Chances) -> None:
        meanings, self._moment = _moment(situation)
        self._message, self._situation, self._script = message, situation, SCRIPTS[situation.room.game]
        self._meanings = {
            name: meaning
            for name, meaning in meanings.at(self._moment).items()
            if name in chances and _CONDITIONS[meaning.when](situation)
        }
        self._chances = {name: chances[name] for name in self._meanings}
        self.by_move = Counter[str]()
        for name, meaning in self._meanings.items():
            self.by_move.update(dict.fromkeys(meaning.move.split(), chances[name]))
        self._known = {move for meaning in meanings.all.values() for move in meaning.move.split()}

    def make(self, strict: Move | None, question: Refused | None) -> Move | None:
        """`strict` and `question` are what the game's reader made of it."""
        name = max(self._chances, key=self._chances.__getitem__)
        meaning = self._meanings[name]
        if strict and name == "stop_texts" and self._shows_itself(strict):
            return strict  # A request in a sentence of its own has been heard before this.
        if (
            strict
            and strict.name not in meaning.move.split()
            and self._others(strict) >= self._to_beat(strict)
        ):
            strict = None
        found, bar = self._from_the_readers(strict, question)
        if found and not self._has_its_own_value(meaning, bar):
            support = self.by_move[found.name]
            if support >= bar.sure or found.name not in self._known:
                return self._act(found)
            if support >= max(bar.likely, self._others(found)):
                return found if found.name in ANSWERS else self._ask(found)
        if meaning.move in ANSWERS:
            asked = sum(self.by_move[move] for move in ANSWERS) >= _FOR_AN_ANSWER
            return self._move_for(name, meaning) if asked else self._ask_for_values(question)
        move = None if meaning.values else self._by_meaning_alone(name, meaning)
        return move or self._ask_for_values(question)

    def _others(self, move: Move) -> float:
        """The chance that it means something else, and is not merely chatter."""
        alike = ANSWERS if move.name in ANSWERS else {move.name}
        return sum(
            self._chances[name]
            for name, each in self._meanings.items()
            if alike.isdisjoint(each.move.split())
        )

    def _to_beat(self, move: Move) -> float:
        if move.name not in self._known or self._shows_itself(move):
            return SURE
        return max(_RATHER_THAN_CHATTER, self.by_move[move.name])

    def _shows_itself(self, move: Move) -> bool:
        """As a plan does that names its writer's Thing, and no mere sound-alike."""
        words = marked(self._message, self._situation) if self._script.is_dictated(move) else []
        return any(word.kind == "thing" and not word.doubtful for word in words)

    def _from_the_readers(self, strict: Move | None, question: Refused | None) -> tuple[Move | None, Bar]:
        if strict and self._shows_itself(strict):
            return strict, _LENIENT
        with_values = {move for each in self._meanings.values() if each.values for move in each.move.split()}
        guesses = [guess for guess in self._guesses(strict) if guess.move.name in with_values]
        weighed = hunches.chances_of(guesses, strict, asked=question is not None)
        best = max(weighed, key=weighed.__getitem__, default=None)
        is_plain = len(weighed) == 1 and not question and not self._hedges()  # It reads only one way.
        if (
            is_plain
            and best
            and strict
            and strict.name == best.name
            and len(strict.numbers) < len(best.numbers)
        ):
            return best, _POSSIBLE  # The strict reader took some of them for a remark.
        if found := hunches.second_opinion(guesses, strict, asked=question is not None):
            return found, self._bar_for(found)
        if strict or best is None:
            return strict, _POSSIBLE
        return best, _POSSIBLE if is_plain else _GUESSED

    def _hedges(self) -> bool:
        return any(
            token.asks or token.word in english.NEGATIONS | CORRECTIONS for token in self._message.words
        )

    def _guesses(self, strict: Move | None) -> Sequence[hunches.Guess]:
        if not self._situation.room.running or len(self._message.tokens) > hunches.LONGEST:
            return []
        return self._script.guesses(self._message, self._situation, strict)

    def _bar_for(self, found: Move) -> Bar:
        own = next((each for each in self._meanings.values() if each.move == found.name), Meaning())
        return _LENIENT if self._moment in own.lenient_at else own.bar or _VOUCHED

    def _has_its_own_value(self, meaning: Meaning, bar: Bar) -> bool:
        """ "Nothing wrong with that" is full marks, whatever number the readers see in it."""
        return bool(meaning.text) and max(self._chances.values()) >= (SURE if bar is _VOUCHED else bar.likely)

    def _ask_for_values(self, question: Refused | None) -> Move | None:
        """Where it looks like a move, but its numbers, names or Things cannot be made out."""
        chance = sum(self._chances[name] for name, meaning in self._meanings.items() if meaning.values)
        is_short = len(self._message.words) <= _SHORT and self._situation.player in waiting_on(
            self._situation.room
        )
        if question and (is_short or chance >= _POSSIBLE.likely):
            raise question
        if chance >= _RATHER_THAN_CHATTER:
            raise Refused("unclear")
        return None

    def _by_meaning_alone(self, name: str, meaning: Meaning) -> Move | None:
        chance, bar = self._chances[name], meaning.bar or _BY_MEANING_ALONE
        bar = _LENIENT_ALONE if self._moment in meaning.lenient_at else bar
        # Where it is surely meant for the host, the likeliest meaning is worth a question.
        is_likely = max(chance, sum(self._chances.values()) - _BY_MEANING_ALONE.likely) >= bar.likely
        if (
            not is_likely
            or forbids(self._message, meaning.move)
            or (move := self._move_for(name, meaning)) is None
        ):
            return None
        return self._act(move) if chance >= bar.sure or move.name in ANSWERS else self._ask(move)

    def _act(self, move: Move) -> Move:
        room, player = self._situation.room, self._situation.player
        costly = any(
            each.asks for each in self._meanings.values() if (each.move, each.text) == (move.name, move.text)
        )
        not_their_own = move.name == "undo" and room.undo and player and room.undo.by != player.id
        if costly or not_their_own or (move.name == "play" and room.running):
            raise Likely(move, player, sure=True)
        return move

    def _ask(self, move: Move) -> Move | None:
        if move.name == "automatic":
            return None
        raise Likely(move, self._situation.player)

    def _move_for(self, name: str, meaning: Meaning) -> Move | None:
        if meaning.move == "question":
            return Move("question", text=name)
        if meaning.move == "play":
            return self._other_game()
        if meaning.move == "minutes":
            return self._length()
        move = Move(meaning.move, self._named() if meaning.player else (), text=meaning.text)
        if meaning.player and len(move.players) != 1:
            return None
        return self._script.completed(move, self._message, self._situation)

    def _length(self) -> Move | None:
        minutes, (low, high) = amounts.minutes_amid(self._message) or 0, ROOM_OPTIONS["minutes"].limits
        return Move("minutes", numbers=(minutes,)) if low <= minutes <= high else None

    def _named(self) -> tuple[int, ...]:
        sender = self._situation.player.id if self._situation.player else 0
        words = marked(self._message, self._situation)
        return tuple({who for word in words if word.kind == "player" for who in word.value} - {sender})

    def _other_game(self) -> Move:
        words, playing = self._message.words, self._situation.room.game
        named = {game_at_start(words[start:])[0] for start in range(min(len(words), hunches.LONGEST))}
        others = [game for game in SCRIPTS if game != playing]
        wanted = [game for game in others if game in named] or others
        if len(wanted) != 1 or named == {None, playing}:
            return Move("question", text="games")
        return Move("play", text=wanted[0])
