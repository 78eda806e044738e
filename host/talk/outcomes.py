"""What each of a recording's candidates would do. Those that would do the same are added up."""

from dataclasses import dataclass, replace
from typing import Any

from host.rules.game import GAMES
from host.rules.moves import Refused, Sender
from host.rules.room import Room
from host.talk import asking, doing, overhearing
from host.talk.hearing.corrections import Correction, after_the_apology
from host.talk.hearing.message import parse
from host.talk.hearing.respelling import respellings
from host.talk.reading import reading_of
from host.talk.script import SCRIPTS
from host.talk.turn import Reading, Speech, Surroundings, Turn

RESPELT = 3  # Of the likeliest candidates.
BY_SOUND = 0.7  # The most that a respelt one keeps of its chance.


@dataclass(slots=True)
class Outcome:
    reading: Reading
    heard: str  # The likeliest words for it.
    stray: bool  # Overheard, and with no "Host".
    chance: float
    is_a_move: bool  # And the rules would take it.


@dataclass(frozen=True, slots=True)
class Outcomes:
    room: Room[Any]
    sender: Sender
    speech: Speech
    around: Surroundings

    def by_name(self) -> dict[str, Outcome]:
        found: dict[str, Outcome] = {}
        for at, (text, chance) in enumerate(self.speech.candidates):
            outcome = self._of(text, chance)
            if at < RESPELT and not outcome.is_a_move:
                outcome = self._by_sound(text, chance) or outcome
            if outcome.chance:
                kept = found.setdefault(_name_of(outcome.reading), replace(outcome, chance=0))
                kept.chance += outcome.chance
        return found

    def _of(self, text: str, chance: float) -> Outcome:
        room, stray = self.room, overhearing.is_stray(text, self.speech)
        reading = reading_of(room, self.sender, overhearing.after_wake_word(text) or text, self.around)
        if stray and isinstance(reading.move, Correction):
            reading = self._as_a_new_move(reading)
        if self._came_late(reading):
            reading = replace(reading, move=None, refusal=Refused("too_late"))
        if stray:
            chance *= overhearing.chance_of_being_meant(room, reading, self.speech, self.around.sense)
        turn = Turn(room, room, self.sender.player, actor_id=reading.actor_id, sender=self.sender)
        is_a_move = bool(chance and reading.move and not doing.refusal_of(turn, reading.move, self.around))
        return Outcome(reading, text, stray, chance, is_a_move)

    def _by_sound(self, text: str, chance: float) -> Outcome | None:
        """Where mending one word leaves only expected ones, or a call to the host, and makes a move."""
        room, expected = self.room, self.speech.expected
        things = SCRIPTS[room.game].things(room, None) if room.running else []
        names = ("Host", *(player.name for player in room.seated), *things)
        message = parse(text)
        stray = overhearing.is_stray(text, self.speech)  # A guessed "Host" earns no lower bar.
        hails = stray and any(token.gap for token in message.words[1:3])  # As "Post, ..." does, by its pause.
        for trust, mended in respellings(message, names, expected):
            is_a_call = hails and not overhearing.is_stray(mended, self.speech)
            if is_a_call or overhearing.is_in_vocabulary(parse(mended), (*expected, *things), room):
                outcome = self._of(mended, chance * BY_SOUND * trust)
                return replace(outcome, stray=stray) if outcome.is_a_move else None
        return None

    def _as_a_new_move(self, reading: Reading) -> Reading:
        """Without "Host", "sorry, three five" takes nothing back, and may be the next player's call."""
        rest, _ = after_the_apology(parse(reading.text))
        anew = reading_of(self.room, self.sender, rest.text if rest else "", self.around)
        return replace(anew, doubt="likely", move=None if isinstance(anew.move, Correction) else anew.move)

    def _came_late(self, reading: Reading) -> bool:
        """Sound takes time to hear."""
        is_bound = reading.move is not None and reading.move.name in GAMES[self.room.game].turn_bound
        return is_bound and not reading.replies and self.speech.turn != self.room.waits


def _name_of(reading: Reading) -> str:
    if reading.move:
        return asking.name_of(reading.move, reading.actor_id)
    return reading.refusal.code if reading.refusal else ""
