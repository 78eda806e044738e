"""What the host remembers of the night: a chapter for each game. The finale and the recap are made from it."""

import msgspec


class Plan(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One that was read out, and so is no secret."""

    player: int
    name: str
    round: int  # 0 in a tie-break.
    scenario: str
    things: list[str]
    plan: str  # Empty where it was told in person.
    cheers: int = 0
    count: int | None = None  # Until it is scored.
    judge: str = ""  # Empty where the host ruled.
    remark: str = ""
    twist: str = ""
    voted: bool = False  # Its count is rations from a vote, and not Things that passed.


class Standing(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    place: int  # From 1. Equals share one.
    score: str  # In words, such as "5 rations".
    won: bool
    title: str  # Of their award.
    why: str


class Chapter(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    number: int  # The room's count of games.
    title: str
    plans: list[Plan] = []
    standings: list[Standing] = []  # First to last, once the game has had its finale.
    epilogue: str = ""
