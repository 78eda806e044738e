"""What a game of 3 Things remembers."""

import msgspec

HAND = 3
MAX_PLAN = 1600
MAX_SCENARIO = 500
PASSING = frozenset({"works", "wild", "terse", "appealed"})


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
    """A plan that has been read out, and is public."""

    player: int
    round: int
    scenario: str
    things: list[str]
    plan: str
    cheers: list[int] = []


class Ruling(msgspec.Struct, forbid_unknown_fields=True):
    """The host's own word on one Thing."""

    thing: str
    reason: str
    nth: int  # How often this game had heard that reason before, so that the remarks can differ.

    @property
    def passed(self) -> bool:
        return self.reason in PASSING


class Appeal(msgspec.Struct, forbid_unknown_fields=True):
    player: int
    thing: str
    phase: str  # To go back to, with `seconds` on the timer.
    seconds: float
    unfair: dict[int, bool] = {}


class Award(msgspec.Struct, forbid_unknown_fields=True):
    player: int
    round: int
    count: int
    passed: list[str] | None = None  # Where the judge named them.
    remark: str = ""
    rulings: list[Ruling] = []
    judge: int | None = None  # The player who gave it, and may mend it.
    held: int = 0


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
    reasons: list[str] | None = None  # The host's, for the pitcher's Things; empty where it failed.
    overdue: bool = False  # Only those reasons are waited for.
    reasons_given: dict[str, int] = {}
    appeal: Appeal | None = None
    appellants: list[int] = []
    last_call: bool = False  # The last plan is scored, and may still be appealed.
    put_aside: dict[int, Hand] = {}  # Of those who left with something written, until the round ends.
    before_tiebreak: list[Pitch] = []  # The last round's plans.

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
        cheered = [pitch for pitch in (self.best, *self.pitches) if pitch and pitch.cheers]
        return max(cheered, key=lambda pitch: len(pitch.cheers), default=None)
