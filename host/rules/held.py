"""What `approve` and `family` keep from the room, as it is stored. UNDO never rewinds any of it."""

from typing import Literal

import msgspec

from host.rules.moves import Move, Sender, class_of

Why = Literal["no", "lapsed", "late", "family"]


class Held(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A move that is not made yet. With no `text`, it only keeps its place behind its writer's others."""

    id: int
    writer: int | None  # None for the table's own.
    sort: str
    text: str  # As the approver reads it.
    sent_at: float  # On the room's clock.
    kind: str = ""  # The move's class. An aside has none: its move has counted, and it is only to be said.
    packed: msgspec.Raw = msgspec.Raw(b"null")
    by_table: bool = False
    passed: bool = False
    timed: bool = False  # The game needs it, so the timer waits.
    late: bool = False  # It came while the timer was waiting already.
    is_latest: bool = True  # Its writer has made no move since that UNDO could take back.

    @property
    def sender(self) -> Sender:
        return Sender(self.writer, self.by_table)

    @property
    def move(self) -> Move | None:
        kind = class_of(self.kind) if self.kind else None
        return msgspec.json.decode(self.packed, type=kind) if kind else None


class Typed(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A draft as it was typed. `Room.drafts` has as much of it as may count."""

    fields: dict[str, str]
    unfit: list[str] = []  # The names of the fields that `family` bars.

    @property
    def fit(self) -> dict[str, str]:
        return {name: text for name, text in self.fields.items() if name not in self.unfit}


class Returned(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    sort: str
    text: str
    why: Why


class Holding(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    queue: list[Held] = []  # Oldest first.
    count: int = 0
    typed: dict[int, dict[str, Typed]] = {}  # By player and form.
    returned: dict[int, Returned] = {}  # To each player, until they send more.
    tails: dict[int, tuple[int, str]] = {}  # The wait in which each player last wrote, and how that ended.
    game: int = 0  # The room's count of games, when those three were filled.
    page_until: float | None = None  # An approver's page is in charge, unless it stays silent until then.
    asked: tuple[int, int] | None = None  # What was last put to a leader, and to whom.
    swapped_at: float | None = None  # When that went unanswered, so that a bare OK may be meant for it still.
    answered_at: float = 0  # On the room's clock.
    overtime: float | None = None  # The end of a timer that has run out. Any change to the timer ends it.
    reprieved: int = 0  # The wait that was lengthened after a NO.
    page_key: int = 0  # Counts the links to an approver's page. Only the latest is good.
    page_from: int | None = None  # Whose big screen gave it, unless the room's own did.
    page_opened: bool = False

    @property
    def unanswered(self) -> list[Held]:
        return [held for held in self.queue if not held.passed]

    def of(self, writer: int | None) -> list[Held]:
        return [held for held in self.queue if held.writer == writer]
