"""The words of 3 Man."""

from typing import Any

from host.games.three_man.rules import rulebook
from host.games.three_man.rules.state import Dice
from host.games.three_man.rules.table import SetRule
from host.games.three_man.talk import (
    answers,
    commentary,
    expecting,
    guessing,
    new_rules,
    prompts,
    reading,
    remembering,
)
from host.games.three_man.talk.buttons import BUTTONS
from host.rules.game import waiting_on
from host.rules.moves import Event, Move
from host.rules.room import Player, Room, Row
from host.talk import data
from host.talk.evenings import Evening
from host.talk.hearing.hunches import Guess, load_weights
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Phrases, Situation
from host.talk.meaning.catalogue import Meanings
from host.talk.night import Chapter
from host.talk.option_words import OptionWords
from host.talk.script import Expected, Script
from host.talk.telling.show import Facts, Results, Show
from host.talk.telling.wording import ROOM_TABLE, Wording


class ThreeManScript(Script[Dice]):
    game = "3man"
    title = "3 Man"
    called = "(3|three|tree|free) (man|men|mann)|threeman"
    phrases = Phrases.load(__package__)
    builders = reading.BUILDERS
    in_passing = going = frozenset({"restroom"})
    personal = frozenset({"restroom", "sloppy", "spill"})
    tables_own = after_host = frozenset({"rule", "drop", "allow_rule", "veto_rule"})
    correctable = frozenset({"dice", "give", "crown", "loser"})
    first_role = "(3|three) man|3man|threeman"
    buttons = BUTTONS
    show = Show.load(__package__)
    meanings = Meanings.load(__package__)
    option_words = OptionWords.load(__package__)
    evenings = Evening.load(__package__)
    hunches = load_weights(__package__)
    wording = Wording(
        ROOM_TABLE, *(data.read(__package__, f"{name}.toml") for name in ("wording", "house_wording"))
    )

    def read_between_games(self, message: Message, situation: Situation) -> Move | None:
        return reading.read_between_games(message, situation)

    def read(self, message: Message, situation: Situation) -> Move | None:
        return reading.read(message, situation, self.phrases)

    def is_exact(self, move: Move, message: Message) -> bool:
        return reading.is_exact(move, message)

    def is_writing(self, situation: Situation) -> bool:
        return new_rules.is_making(situation)

    def completed(self, move: Move, message: Message, situation: Situation) -> Move | None:
        return reading.completed(move, message, situation)

    def facts_of(self, move: Move, room: Room[Dice]) -> dict[str, Any]:
        if isinstance(move, SetRule):
            return {"rule": commentary.describe(move.row, self.wording)}
        if move.name == "restroom":
            return {"whom": room.player(move.players[0]).name if move.players else "you"}
        if move.name == "drop" and (meant := rulebook.meant_by(room, move)):
            if isinstance(meant, Row):
                return {"rule": commentary.describe(meant, self.wording)}
            return {"rule": "\n".join(rule.text for rule in meant)}
        return {"rule": move.text}

    def guesses(self, message: Message, situation: Situation, strict: Move | None) -> list[Guess]:
        return guessing.guesses(message, situation, strict)

    def moment(self, situation: Situation) -> str:
        room = situation.room
        if new_rules.is_making(situation):
            return "make"
        if room.phase != "race" and situation.player not in waiting_on(room) and rulebook.rules_of(room):
            return "throw"  # They have nothing to pick, but may see a breach.
        return {"give": "pick", "crown": "pick", "race": "race"}.get(room.phase, "throw")

    def for_another(
        self, name: str, before: Room[Dice], room: Room[Dice], players: tuple[int, ...]
    ) -> Move | None:
        return Move(name, players) if name in ("give", "crown", "loser") else None

    def answer(self, topic: str, room: Room[Dice], player: Player | None) -> list[Event] | None:
        return answers.answer(topic, room, player, self.wording)

    def prompt(self, room: Room[Dice], player: Player) -> Event | None:
        return prompts.prompt(room, player, self.wording)

    def announce(self, room: Room[Dice]) -> Event | None:
        return prompts.announce(room, self.wording)

    def expects(self, room: Room[Dice], player: Player | None) -> Expected:
        return expecting.expects(room, player)

    def likely_moves(self, room: Room[Dice]) -> list[tuple[int | None, Move]]:
        return expecting.likely_moves(room)

    def everyday_words(self, room: Room[Dice]) -> list[str]:
        return expecting.everyday_words(room)

    def rules(self, room: Room[Dice]) -> list[Event]:
        return prompts.rules(room, self.wording)

    def score(self, room: Room[Dice], player: Player | None) -> Event:
        return Event("score", {"tally": [(p.name, room.state.sips.get(p.id, 0)) for p in room.seated]})

    def status(self, room: Room[Dice]) -> list[Event]:
        state = room.state
        return [Event("status", {"three_man": room.player(state.three_man).name}), *answers.time_left(room)]

    def view(self, room: Room[Dice]) -> dict[str, Any]:
        return {
            "house_rules": [commentary.describe(row, self.wording) for row in room.house_rules],
            "proposals": [
                {
                    "name": room.name_of(each.by),
                    "rule": commentary.describe(each.row, self.wording) if each.row else each.text,
                }
                for each in rulebook.proposals_of(room)
            ],
        }

    def noticed(self, event: Event, room: Room[Dice], night: list[Chapter]) -> Facts:
        return remembering.noticed(event, room, night)

    def results(self, room: Room[Dice], chapter: Chapter) -> Results:
        return remembering.results(room)

    def retell(self, events: list[Event], room: Room[Dice]) -> list[Event]:
        return commentary.retell(events, room, self.wording)
