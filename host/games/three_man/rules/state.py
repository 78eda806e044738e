"""What a game of 3 Man remembers."""

import msgspec


class Task(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Something that a roll left to do. `phase` is race, hard_way, crown, make, give or challenge."""

    phase: str
    player: int = 0  # Who owes it.
    gesture: str = ""
    sips: int = 1
    targets: list[int] = []  # Who was given the dice, or who races by button.
    throwers: list[int] = []  # Who must still throw.
    thrown: dict[int, int] = {}  # One die each, or one reaction time each.
    split: bool = False  # Two players hold one die each.
    began: tuple[float, int] | None = None  # Of a race by button: the room's clock, and its count of waits.
    offers: list[str] = []  # Ready-made rules, for whoever has earned one.


class Blow(msgspec.Struct, forbid_unknown_fields=True):
    """Sips dealt to one player, and why."""

    player: int
    sips: int
    why: str
    told: int  # How many of them they were told to drink.
    water: int = 0  # And how many were past the cap.


class LastLap(msgspec.Struct, forbid_unknown_fields=True):
    """Times are on the room's clock."""

    ends_at: float  # The end of the minutes for which it was called.
    cut_at: float  # The game ends then, whoever has yet to roll.
    share: float  # The seconds that are kept for each turn to come.
    done: list[int] = []  # Who has had their last turn.


class Dice(msgspec.Struct, forbid_unknown_fields=True):
    three_man: int | None = None
    roller: int | None = None
    dice: list[int] = []
    throws: int = 0
    tasks: list[Task] = []
    sips: dict[int, int] = {}
    spills: dict[int, int] = {}
    dealt: list[Blow] = []  # Since the last throw.
    title_moves_at: float | None = None
    rolls: int = 0
    streak: int = 0  # Rolls in this turn.
    best_streak: tuple[int, int] = (0, 0)  # Rolls, and whose.
    suffered: int = 0  # Sips that this 3 Man has taken for the title.
    says: list[str] = []  # The house rules that the last throw called up.
    times: dict[int, int] = {}  # Of its race by button, in milliseconds.
    feats: dict[str, dict[int, int]] = {}  # By name and player.
    reign: int = 0  # Rolls under this 3 Man.
    last_reign: int = 0
    interrupted: bool = False  # The last roll left something else to do.
    earned: list[int] = []  # Who may still make a rule, once for each that they have earned.
    called: list[int] = []  # Who has called a breach since the last throw.
    quiet_turns: int = 0  # Since a standing rule was last made or broken.
    turns_began: list[float] = []  # The latest few, on the room's clock.
    last_lap: LastLap | None = None
    minutes_left: int | None = None  # Rounded up.
    time_check_at: float | None = None
