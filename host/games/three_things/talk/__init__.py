"""The words of 3 Things."""

from typing import Any

from host.games.three_things.rules import pitching, solo, twists
from host.games.three_things.rules.appeals import may_appeal
from host.games.three_things.rules.state import Survival
from host.games.three_things.talk import (
    alone,
    answers,
    cards,
    expecting,
    guessing,
    made_up,
    moments,
    prompts,
    questions,
    reading,
    remembering,
    secrecy,
    secret_prompts,
)
from host.games.three_things.talk.buttons import BUTTONS
from host.games.three_things.talk.remarks import remarks_on
from host.rules.moves import Event, Move
from host.rules.room import OVER, Player, Room
from host.talk.evenings import Evening
from host.talk.hearing.hunches import Guess, load_weights
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Phrases, Situation
from host.talk.meaning.catalogue import Meanings
from host.talk.night import Chapter, Plan
from host.talk.option_words import OptionWords
from host.talk.script import Expected, Script
from host.talk.telling.show import Facts, Results, Show
from host.talk.telling.wording import Wording
from scenarios.rude import mask


def _twist(room: Room[Survival]) -> list[Event]:
    words = twists.in_words(room.state)
    return [Event("status_twist", {"twist": words})] if words else []


class ThreeThingsScript(Script[Survival]):
    game = "3things"
    title = "3 Things"
    called = "(3|three|tree|free) (things|thing|thangs)|threethings"
    phrases = Phrases.load(__package__)
    builders = reading.BUILDERS
    in_passing = frozenset({"more", "any", "done", "aloud", "redraw"})
    personal = frozenset({"cheer", "me", "vote", "appeal", "pass"})
    tables_own = frozenset({"heckle", "whistle", "redraw"})
    after_host = frozenset({"whistle", "redraw", "theme", "use_deck", "drop_deck"})
    said_together = frozenset({"empty_handed", "planless"})
    correctable = frozenset({"count", "vote"})
    first_role = "judge|judging|judges"
    buttons = BUTTONS
    show = Show.load(__package__)
    meanings = Meanings.load(__package__)
    option_words = OptionWords.load(__package__)
    evenings = Evening.load(__package__)
    hunches = load_weights(__package__)
    wording = Wording.load(__package__)

    def read(self, message: Message, situation: Situation) -> Move | None:
        return questions.read(message, situation) or reading.read(message, situation)

    def read_between_games(self, message: Message, situation: Situation) -> Move | None:
        if situation.room.phase == OVER and (asked := questions.read(message, situation)):
            if asked.text == "writers":  # The last reveal runs straight into the finale.
                return asked
        return cards.read_card(message, situation) or alone.read_solo(message, situation)

    def offer(self, room: Room[Survival]) -> Event | None:
        return alone.offer(room)

    def guesses(self, message: Message, situation: Situation, strict: Move | None) -> list[Guess]:
        return guessing.guesses(message, situation, strict)

    def moment(self, situation: Situation) -> str:
        return moments.moment(secrecy.as_they_see_it(situation).room, situation.player)

    def things(self, room: Room[Survival], player: Player | None) -> list[str]:
        return moments.things(room, player)

    def speaker_of(self, message: Message, room: Room[Survival]) -> Player | None:
        return reading.planner_of(message, room)

    def is_exact(self, move: Move, message: Message) -> bool:
        return reading.is_exact(move, message)

    def completed(self, move: Move, message: Message, situation: Situation) -> Move | None:
        return moments.completed(move, message, situation)

    def with_the_asked(self, asked: Move, move: Move, room: Room[Survival], player_id: int | None) -> Move:
        return moments.with_the_asked(asked, move, room, player_id)

    def drafted(self, fields: dict[str, str], form: str) -> dict[str, str]:
        return made_up.drafted(fields) if form.startswith("thing ") else fields

    def facts_of(self, move: Move, room: Room[Survival]) -> dict[str, Any]:
        return moments.facts_of(move, room)

    def for_another(
        self, name: str, before: Room[Survival], room: Room[Survival], players: tuple[int, ...]
    ) -> Move | None:
        return moments.for_another(name, before, room, players)

    def answer(self, topic: str, room: Room[Survival], player: Player | None) -> list[Event] | None:
        if topic == "missed" and room.running:
            return answers.latest_scores(room) + self.status(room)
        return answers.answer(topic, room, player)

    def is_dictated(self, move: Move) -> bool:
        return isinstance(move, pitching.Plan) and bool(move.covers)

    def writes_about(self, room: Room[Survival], player: Player) -> list[str]:
        hand = room.state.hands.get(player.id)
        return hand.names if hand and hand.score is None else []

    def is_writing(self, situation: Situation) -> bool:
        return reading.is_writing(situation)

    def prompt(self, room: Room[Survival], player: Player) -> Event | None:
        return prompts.prompt(room, player)

    def announce(self, room: Room[Survival]) -> Event | None:
        return prompts.announce(room)

    def expects(self, room: Room[Survival], player: Player | None) -> Expected:
        return expecting.expects(room, player)

    def everyday_words(self, room: Room[Survival]) -> list[str]:
        return [f"appeal {thing}" for player in room.present for thing in may_appeal(room, player)]

    def rules(self, room: Room[Survival]) -> list[Event]:
        kind = {
            "grab": "grab",
            "pitch": "pitch",
            "score": "score",
            "tiebreak": "tiebreak",
            "vote": "tiebreak",
            "appeal": "appeal",
        }
        if solo.is_for_lives(room):
            return [Event("rules_solo"), *(_twist(room) if room.running else ())]
        if room.phase == "score" and room.state.auto:
            return [Event("rules_auto")]
        if not room.running:
            return [Event("rules_game" + "_by_room" * (room.options.judge == "room")), Event("rules_card")]
        if room.phase == "ballot" or (room.state.secret and not room.state.auto):
            return [Event(f"rules_{room.phase}_by_room"), *_twist(room)]
        return [Event(f"rules_{kind.get(room.phase, 'game')}"), *_twist(room)]

    def score(self, room: Room[Survival], player: Player | None) -> Event:
        rations = room.state.rations
        if room.state.run:
            return alone.standing(room, room.state.run)
        if not room.running:
            return Event("score", {"tally": [(p.name, rations.get(p.id, 0)) for p in room.seated]})
        return Event("own_score", {"total": rations.get(player.id, 0)}) if player else Event("secret_score")

    def status(self, room: Room[Survival]) -> list[Event]:
        state = room.state
        if not state.scenario:
            return []
        if state.survivors:
            return [Event("status_tiebreak", {"scenario": state.scenario})]
        judge = room.name_of(state.judge)
        return [
            Event(
                "status" if judge else "status_auto",
                {"round": state.round, "judge": judge, "scenario": state.scenario},
            ),
            *_twist(room),
            *([alone.standing(room, state.run)] if state.run else ()),
        ]

    def noticed(self, event: Event, room: Room[Survival], night: list[Chapter]) -> Facts:
        return remembering.noticed(event, room, night)

    def plans(self, room: Room[Survival], known: list[Plan]) -> list[Plan]:
        return remembering.plans(room, known)

    def results(self, room: Room[Survival], chapter: Chapter) -> Results:
        return remembering.results(room, chapter)

    def retell(self, events: list[Event], room: Room[Survival]) -> list[Event]:
        events = alone.retold(events, room) + secret_prompts.for_latecomers(events, room)
        events = prompts.after_the_whistle(events, room)
        return [prompts.dressed(event, room) for event in events if room.running or event.kind != "own_total"]

    def view(self, room: Room[Survival]) -> dict[str, Any]:
        return {
            "rulings": [
                {"name": name, "round": award.round, "thing": ruling.thing, "passed": ruling.passed}
                | {"remark": mask(words) if room.options.family else words}
                for award in room.state.awards
                if (name := room.name_of(award.player))
                for ruling, words in zip(award.rulings, remarks_on(award.rulings, room.seed), strict=True)
            ]
        }
