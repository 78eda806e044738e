"""The words of 3 Man."""

from typing import Any

from host.games.three_man.rules import races, rulebook, table
from host.games.three_man.rules.moves import dice_wanted
from host.games.three_man.rules.state import Dice
from host.games.three_man.rules.table import SetRule
from host.games.three_man.talk import (
    answers,
    commentary,
    dice,
    house_rules,
    new_rules,
    remembering,
    standing_rules,
)
from host.games.three_man.talk.buttons import BUTTONS
from host.rules.game import waiting_on
from host.rules.moves import Event, Move, Refused
from host.rules.room import Player, Room
from host.talk import data
from host.talk.evenings import Evening
from host.talk.hearing.clauses import Word, mend
from host.talk.hearing.hunches import Guess, load_weights
from host.talk.hearing.mentions import players_index
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Match, Phrases, Situation
from host.talk.hearing.picking import Purpose, pick, possible_picks
from host.talk.meaning.catalogue import Meanings
from host.talk.night import Chapter
from host.talk.option_words import OptionWords
from host.talk.script import Expected, Script
from host.talk.telling.show import Facts, Results, Show
from host.talk.telling.wording import ROOM_TABLE, Wording

_PURPOSES = {phase: Purpose(dice.WORDS, phase) for phase in ("race", "give", "crown")}
_SPOKEN_DICE: tuple[str, ...] = ("one", "two", "three", "four", "five", "six", "and", "double", "snake eyes")
_SPOKEN_DICE += ("ones", "twos", "threes", "fours", "fives", "sixes")
_THROWS = "Host, roll. Two and six. Four, one. Double fives. Three, five."
_OF_A_BREACH = ("sip", "foul", "swore", "broke the rule", "drop rule")
_ONLY_IN_THEIR_FORM = frozenset({"sip", "ready_rule", "pass", "allow_rule", "veto_rule", "question"})


def _roll(match: Match, situation: Situation) -> Move | None:
    """GO and AGAIN, from somebody who holds the dice, are a roll."""
    room = situation.room
    holds_dice = situation.player in waiting_on(room) and room.phase == "roll"
    return Move("roll") if holds_dice and not room.paused and room.options.dice == "host" else None


def _tap(match: Match, situation: Situation) -> Move | None:
    return Move("tap", numbers=(int(match.text[:6]),)) if match.text.isdecimal() else None


def _new_rule(message: Message, situation: Situation) -> Move | None:
    return new_rules.plain_row(message, situation) or new_rules.announced(message, situation)


class ThreeManScript(Script[Dice]):
    game = "3man"
    title = "3 Man"
    called = "(3|three|tree|free) (man|men|mann)|threeman"
    phrases = Phrases.load(__package__)
    builders = {  # noqa: RUF012
        "rule": house_rules.build,
        "rule_in_words": house_rules.build,
        "rule_from_now_on": new_rules.from_now_on,
        "rule_to_drop": standing_rules.dropped,
        "breach_by_name": standing_rules.called,
        "breach_in_words": standing_rules.accused,
        "breach_as_an_order": standing_rules.ordered,
        "breach_by_several": standing_rules.called_on_several,
        "roll": _roll,
        "tap": _tap,
    }
    in_passing = going = frozenset({"restroom"})
    personal = frozenset({"restroom", "sloppy", "spill"})
    tables_own = after_host = frozenset({"rule", "drop", "allow_rule", "veto_rule"})
    correctable = frozenset({"dice", "give", "crown", "loser"})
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
        return standing_rules.on_a_proposal(message, situation) or _new_rule(message, situation)

    def read(self, message: Message, situation: Situation) -> Move | None:
        if move := standing_rules.on_a_proposal(message, situation):
            return move
        if answers.asks_how_long(message, situation.room):
            return Move("question", text="how_long")
        if new_rules.is_making(situation):
            return new_rules.earned(message, situation)
        move = _new_rule(message, situation) or standing_rules.deed(message, situation, self.phrases)
        if move := move or self._of_the_dice(message, situation):
            return move
        standing_rules.check_denial(message, situation)
        return None

    def is_exact(self, move: Move, message: Message) -> bool:
        if move.name == "rule":
            return isinstance(move, SetRule) or bool(new_rules.after_new_rule(message))
        return move.name in _ONLY_IN_THEIR_FORM

    def is_writing(self, situation: Situation) -> bool:
        return new_rules.is_making(situation)

    def completed(self, move: Move, message: Message, situation: Situation) -> Move | None:
        match move.name:
            case "rule":
                return new_rules.by_meaning(message, situation)
            case "sip":
                return standing_rules.breach_by_meaning(message, situation)
            case "drop":
                return standing_rules.drop_by_meaning(message, situation)
        return move

    def facts_of(self, move: Move, room: Room[Dice]) -> dict[str, Any]:
        if isinstance(move, SetRule):
            return {"rule": house_rules.describe(move.row, self.wording)}
        if move.name == "drop":
            rules = enumerate(rulebook.texts_of(room), 1)
            texts = [text for at, text in rules if text in move.words or (at,) == move.numbers]
            rows = [
                house_rules.describe(r, self.wording) for r in room.house_rules if r.trigger == move.numbers
            ]
            return {"rule": "\n".join(texts or rows)}
        return {"rule": move.text}

    def _of_the_dice(self, message: Message, situation: Situation) -> Move | None:
        room = situation.room
        if dice_wanted(room.state) == 1 and (both := dice.one_each(message, situation)):
            return both
        if room.phase in ("give", "crown") and situation.player in waiting_on(room):
            if players := pick(message, situation, _PURPOSES[room.phase]):
                return Move(room.phase, tuple(players))
        elif room.phase == "race" and (losers := self._race(message, situation)):
            return Move("loser", tuple(losers))
        if room.options.dice == "host" and dice.wants_roll(message):
            return Move("roll")
        if numbers := dice.reported_dice(message, situation, dice_wanted(room.state)):
            return Move("dice", numbers=numbers)
        if dice.wants_roll(message) and sum(token.word.isdecimal() for token in message.tokens) < 2:
            return Move("roll")
        return self._name_out_of_place(message, situation)

    def guesses(self, message: Message, situation: Situation, strict: Move | None) -> list[Guess]:
        room, phase = situation.room, situation.room.phase
        words = players_index(room.seated).mark(list(map(Word.of, message.tokens)))
        found = [Guess("restroom", Move("restroom"), words)] if strict is None else []
        if phase == "race":
            return found + possible_picks(message, situation, _PURPOSES[phase], "race", "loser")
        if situation.player not in waiting_on(room) or phase == "make":
            return found
        if phase in ("give", "crown"):
            most = 2 if phase == "give" else 1
            return found + possible_picks(message, situation, _PURPOSES[phase], "give", phase, most=most)
        if room.options.dice == "real":
            return found + dice.possible_throws(message, situation, dice_wanted(room.state))
        mend(words, dice.WORDS["roll"])
        rolls = [word for word in words if word.text in dice.WORDS["roll"]]
        return [*found, Guess("roll", Move("roll"), words, rolls[-1:], tuple(word.text for word in rolls))]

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

    def _race(self, message: Message, situation: Situation) -> list[int]:
        try:
            losers = pick(message, situation, _PURPOSES["race"], self_counts=True)
        except Refused as refusal:
            if refusal.code == "no_such_player" and self._throws(message, situation):
                return []
            raise
        if len(losers) > 1:
            raise Refused("which_one", names=[situation.room.player(who).name for who in losers])
        return losers

    def _throws(self, message: Message, situation: Situation) -> bool:
        return dice.wants_roll(message) or bool(dice.reported_dice(message, situation, 2))

    def _name_out_of_place(self, message: Message, situation: Situation) -> Move | None:
        """A name that comes late or out of turn is told so, rather than taken for chatter."""
        room = situation.room
        if room.phase == "race" or len(message.tokens) > 4 or any(t.word.isdecimal() for t in message.tokens):
            return None
        phase = room.phase if room.phase in ("give", "crown") else "race"
        try:
            players = pick(message, situation, _PURPOSES[phase], self_counts=phase == "race")
        except Refused:
            return None
        return Move("loser" if phase == "race" else phase, tuple(players)) if players else None

    def prompt(self, room: Room[Dice], player: Player) -> Event | None:
        if player not in waiting_on(room):
            return Event("ask_race_other") if room.phase == "race" and not races.is_by_button(room) else None
        return self._ask(room, [player])

    def announce(self, room: Room[Dice]) -> Event | None:
        return self._ask(room, waiting_on(room))

    def _ask(self, room: Room[Dice], players: list[Player]) -> Event:
        kind = room.phase
        if kind == "make":
            offers = "; ".join(f"{at}, {text}" for at, text in enumerate(room.state.tasks[0].offers, 1))
            return Event("ask_make", {"who": [p.name for p in players], "offers": offers})
        if races.is_by_button(room):
            kind = "tap"
        elif kind == "roll" and room.state.streak:
            kind = "roll_back" if room.state.interrupted else "roll_on"
        elif kind == "challenge" and dice_wanted(room.state) == 1:
            kind = "one_die"
        others = [other.name for other in room.others_from(room.state.roller)]
        how = self.wording.fragment(f"how_{room.options.dice}_{dice_wanted(room.state)}")
        choices = self.wording.fragment("choices" if len(others) <= 5 else "many_choices", names=others)
        return Event(f"ask_{kind}", {"who": [p.name for p in players], "how": how, "choices": choices})

    def expects(self, room: Room[Dice], player: Player | None) -> Expected:
        names = tuple(other.name for other in room.others_from(room.state.roller))
        asides = ("restroom", "sloppy", "spill")
        if room.phase == "race":
            names = tuple(other.name for other in room.present)
            phrases, example = (
                (*names, "was last", "me", "roll", *_SPOKEN_DICE, *asides),
                f"{names[0]} was last. {_THROWS}",
            )
            rolls_on = player in waiting_on(room) and room.options.dice == "real"
            return Expected(phrases, example, menu=names, keys=1 + rolls_on, or_numbers=rolls_on)
        if player and player not in waiting_on(room):
            proposed = player.id == room.leader and standing_rules.is_freshly_proposed(room)
            return Expected(asides, menu=("allow", "veto") if proposed else ())
        if room.phase == "make":
            offers = tuple(room.state.tasks[0].offers)
            return Expected((*offers, "one", "two", "three", "pass"), dictation=True, menu=(*offers, "pass"))
        if room.phase in ("give", "crown"):
            example = f"Host, skip. {names[-1]}. {' and '.join(names[:2])}."
            return Expected(
                (*names, "and", *asides), example, menu=names, keys=2 if room.phase == "give" else 1
            )
        if room.options.dice == "host":
            return Expected(("roll", "roll the dice", *asides), "Host, pause. Score. Roll.", menu=("roll",))
        wanted = dice_wanted(room.state)
        return Expected(("roll", *_SPOKEN_DICE, *asides), _THROWS, number=wanted == 1, keys=wanted)

    def everyday_words(self, room: Room[Dice]) -> list[str]:
        answers = ("allow", "veto") if rulebook.proposals_of(room) else ()
        return [*(_OF_A_BREACH if rulebook.rules_of(room) else ()), *answers]

    def rules(self, room: Room[Dice]) -> list[Event]:
        if room.phase in ("give", "challenge", "crown", "race", "make"):
            events = [Event(f"rules_{'give' if room.phase == 'challenge' else room.phase}")]
        else:
            events = []
        rows = sorted(table.rows(room.house_rules), key=lambda row: (len(row.trigger), row.trigger))
        if not events or room.house_rules:
            events.append(
                Event("rules", {"rows": "; ".join(house_rules.describe(r, self.wording) for r in rows)})
            )
        if standing := rulebook.texts_of(room):
            numbered = "\n".join(f"{at}. {text}" for at, text in enumerate(standing, 1))
            events.insert(0, Event("rules_standing", {"rules": numbered}))
        return events

    def score(self, room: Room[Dice], player: Player | None) -> Event:
        return Event("score", {"tally": [(p.name, room.state.sips.get(p.id, 0)) for p in room.seated]})

    def status(self, room: Room[Dice]) -> list[Event]:
        state = room.state
        return [Event("status", {"three_man": room.player(state.three_man).name}), *answers.time_left(room)]

    def view(self, room: Room[Dice]) -> dict[str, Any]:
        return {
            "house_rules": [house_rules.describe(row, self.wording) for row in room.house_rules],
            "proposals": [
                {
                    "name": room.name_of(each.by),
                    "rule": house_rules.describe(each.row, self.wording) if each.row else each.text,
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
