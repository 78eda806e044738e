"""What a game of 3 Things remembers."""

from typing import Literal

import msgspec

from scenarios.kinds import MAX_LENGTH

HAND = 3
MIN_PLAYERS = 3
MAX_PLAN = 1600
MAX_SCENARIO, MAX_THING = MAX_LENGTH["scenario"], MAX_LENGTH["thing"]
PASSING = frozenset({"works", "wild", "terse", "appealed", "unread"})


class Thing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    chip: int = 0  # 0 for one that a player made up.


class Hand(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One player's part in a round."""

    things: list[Thing] = []
    offer: list[int] = []  # Chips suggested to somebody who cannot see the pool.
    plan: str = ""
    covered: list[str] = []  # The Things that the plan says something about.
    done: bool = False
    aloud: bool = False
    score: int | None = None
    typed: dict[str, str] = {}  # By Thing: the part of the plan that came from its form.
    spread: list[int] = []  # The only chips that they may take, where Things are secret.
    fixed: list[str] = []  # Handed out by a twist, and not to be dropped.
    filled: list[Thing] = []  # Picked for them at the whistle. A late grab still replaces these.
    unheard: str | None = None  # The plan as it stood before another of this round was read out.

    @property
    def names(self) -> list[str]:
        return [thing.text for thing in self.things]

    @property
    def uncovered(self) -> list[str]:
        return [name for name in self.names if name not in self.covered]

    @property
    def complete(self) -> bool:
        return self.done or self.aloud or not self.uncovered


class Pitch(msgspec.Struct, forbid_unknown_fields=True):
    """A plan that has been read out. Its writer is public, unless it is still in a heat."""

    player: int
    round: int
    scenario: str
    things: list[str]
    plan: str
    cheers: list[int] = []
    poll: str = ""  # In which watchers cheer it.
    crowd: int = 0  # Their cheers, as last copied from there.
    twist: str = ""

    @property
    def all_cheers(self) -> int:
        return len(self.cheers) + self.crowd


class Twist(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    text: str
    in_secret: str = ""
    shared: int = 0  # Things that the host hands out, the same to everybody.
    dealt: int = 0  # Or different ones to each.
    passes: tuple[Literal[1, 2, 3], ...] = ()  # The picks that go to another player when grabbing ends.
    to: Literal["neighbour", "rival"] = "neighbour"
    replaced: int = 0  # Things that the host then swaps at random.
    most_words: int = 0
    banned: tuple[str, ...] = ()  # In lower case, with no apostrophes.
    time: float = 1  # Multiplies `pitch_seconds`.


class Earlier(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something from earlier in the night that bears on a ruling."""

    kind: str
    name: str = ""  # Whose it was, unless the player's own.
    card: str = ""
    word: str = ""
    count: int = 0


class Ruling(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The host's own word on one Thing."""

    thing: str
    reason: str
    nth: int  # How often this game had heard that reason before, so that the remarks can differ.
    remark: str = ""  # The judge's own, said in place of the host's.
    words: str = ""  # This Thing's part of the plan.
    card: str = ""
    earlier: Earlier | None = None

    @property
    def passed(self) -> bool:
        return self.reason in PASSING


class Appeal(msgspec.Struct, forbid_unknown_fields=True):
    player: int
    thing: str
    phase: str  # To go back to, with `seconds` on the timer.
    seconds: float
    unfair: dict[int, bool] = {}


class Tally(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """How a plan did in its heat."""

    number: int
    voters: list[int] = []
    watchers: int = 0
    bonus: int = 0  # As the audience's favourite.
    forfeit: bool = False  # Its writer did not vote.


class Award(msgspec.Struct, forbid_unknown_fields=True):
    player: int
    round: int
    count: int
    passed: list[str] | None = None  # Where the judge named them.
    remark: str = ""
    rulings: list[Ruling] = []
    judge: int | None = None  # The player who gave it, and may mend it.
    held: int = 0
    worth: int = 1
    tally: Tally | None = None

    @property
    def rations(self) -> int:
        return self.count * self.worth


class Run(msgspec.Struct, forbid_unknown_fields=True):
    """One player's game for lives."""

    player: int
    lives: int
    left: int
    to_beat: int  # Their best as it began.
    cards: int = 0  # Survived.
    daily: str = ""  # The key of the card of the day, if it began with that.
    redrawn: bool = False


class Survival(msgspec.Struct, forbid_unknown_fields=True):
    chips: list[tuple[str, str]] = []  # Face up, face down. A chip's number is its place, from 1.
    round: int = 0
    between_rounds: bool = False
    free: bool = False  # This round's Things are made up.
    card: str = ""
    scenario: str = ""
    hands: dict[int, Hand] = {}
    heckled: bool = False
    whistle_at: float | None = None
    judge: int | None = None
    first_judge: int | None = None  # Each lap starts at this seat.
    due_judge: int | None = None  # Whose turn this round was, even if somebody took over.
    lap: int = 0
    judges_to_come: list[int] = []  # In this lap.
    pitcher: int | None = None
    rations: dict[int, int] = {}  # Has a key for everybody who took part in a round.
    awards: list[Award] = []  # This round's and the last one's.
    pitches: list[Pitch] = []  # The latest round's, which may still be cheered.
    best: Pitch | None = None  # The most cheered before those.
    survivors: list[int] = []
    votes: dict[int, int] = {}
    auto: bool = False  # The host judges this round.
    reasons: list[str] | None = None  # The judge's result for the pitcher's Things; empty where it failed.
    overdue: bool = False  # Only those reasons are waited for.
    reasons_given: dict[str, int] = {}
    appeal: Appeal | None = None
    appellants: list[int] = []
    last_call: bool = False  # The last plan is scored, and may still be appealed.
    put_aside: dict[int, Hand] = {}  # Of those who left with something written, until the round ends.
    before_tiebreak: list[Pitch] = []  # The last round's plans.
    by_room: bool = False  # This round was dealt for the room's vote.
    passed: list[int] = []  # Those who sit this round out.
    heats: list[list[Pitch]] = []  # Not yet revealed. The first is being voted on.
    heat_count: int = 0
    ballots: dict[int, int] = {}  # In that heat: by voter, a plan's number.
    revealed: list[int] = []  # The writers of the last heat, by number.
    missed: dict[int, float] = {}  # Who had not voted in it, and when it closed.
    poll: str = ""  # In which watchers vote on that heat, or on the tie-break.
    crowd_votes: dict[str, int] = {}  # In the tie-break, by name.
    put_away: list[Pitch] = []  # Those that watchers cheered, of the plans before `pitches`.
    twist: Twist | None = None
    twist_text: str = ""
    twists_seen: list[str] = []
    worth: int = 1  # Of each ration in this round.
    last: bool = False  # This round was called the last.
    timed_for: float | None = None  # The room's `ends_at`, as this round was paced.
    began_at: float | None = None
    took: list[float] = []  # Seconds, for each of the latest rounds.
    played: dict[int, int] = {}  # Rounds, by player.
    rounds_played: int = 0  # By anybody.
    run: Run | None = None

    @property
    def secret(self) -> bool:
        """Whether who holds what is hidden."""
        return self.by_room and not self.survivors

    @property
    def is_daily(self) -> bool:
        """Whether the card on the table is the card of the day."""
        return bool(self.run and self.run.daily and self.run.daily == self.card)

    @property
    def judgeless(self) -> bool:
        return self.auto or self.by_room

    @property
    def heat(self) -> list[Pitch]:
        return self.heats[0] if self.heats else []

    @property
    def heat_number(self) -> int:
        return self.heat_count - len(self.heats) + 1

    def give_the_floor(self, pitcher: int | None) -> None:
        """The host's reasons were for the pitcher before."""
        self.pitcher, self.reasons, self.overdue = pitcher, None, False

    def holder_of(self, chip: int) -> int | None:
        return next((who for who, hand in self.hands.items() for t in hand.things if t.chip == chip), None)

    @property
    def free_chips(self) -> list[int]:
        held = {thing.chip for hand in self.hands.values() for thing in hand.things}
        return [number for number in range(1, len(self.chips) + 1) if number not in held]

    @property
    def nothing_held(self) -> bool:
        return not any(hand.things for hand in self.hands.values())

    def thing_on(self, chip: int) -> Thing:
        return Thing(self.chips[chip - 1][0], chip)

    @property
    def most_cheered(self) -> Pitch | None:
        cheered = [pitch for pitch in (self.best, *self.pitches) if pitch and pitch.all_cheers]
        return max(cheered, key=lambda pitch: pitch.all_cheers, default=None)
