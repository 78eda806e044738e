"""A room's audience: its head count, and each watcher's answer to each poll. Write with the room locked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from host.store.database import Plain, Tx
from host.store.tokens import digest


@dataclass(slots=True)
class AudienceRow:
    room_id: int
    size: int = 0
    applause: int = 0  # Every cheer of the night.
    remarks: int = 0  # How often the host has spoken of it.
    shown_at: float = 0  # When the screens were last told of it.
    show_at: float | None = None  # When they are told next, if it has changed since.


_FIELDS = AudienceRow.__slots__
_LOAD = Plain(f"SELECT {', '.join(_FIELDS)} FROM audiences WHERE room_id = :room_id")
_SAVE = Plain(
    f"INSERT INTO audiences ({', '.join(_FIELDS)}) VALUES (:{', :'.join(_FIELDS)}) ON CONFLICT (room_id)"
    f" DO UPDATE SET {', '.join(f'{name} = :{name}' for name in _FIELDS[1:])}"
)
_ANSWER = Plain(
    "INSERT INTO poll_answers (room_id, poll, watcher, choice) VALUES (:room_id, :poll, :watcher, :choice)"
    " ON CONFLICT (room_id, poll, watcher) DO UPDATE SET choice = :choice"
)
_TALLIES = (
    "SELECT poll, choice, count(*) FROM poll_answers WHERE room_id = :room_id AND poll IN ({})"
    " GROUP BY poll, choice"
)
_WITHDRAW = Plain("DELETE FROM poll_answers WHERE room_id = :room_id AND watcher = :watcher")


def load(tx: Tx, room_id: int) -> AudienceRow:
    return next((AudienceRow(*row) for row in tx.plain(_LOAD, {"room_id": room_id})), AudienceRow(room_id))


def save(tx: Tx, row: AudienceRow) -> None:
    tx.plain(_SAVE, {name: getattr(row, name) for name in _FIELDS})


def add_answers(tx: Tx, room_id: int, answers: Iterable[tuple[str, str, str]]) -> None:
    """Each is a token, a poll and a choice, which takes the place of that watcher's last."""
    rows = [
        {"room_id": room_id, "watcher": digest(token), "poll": poll, "choice": choice}
        for token, poll, choice in answers
    ]
    tx.many(_ANSWER, rows)


def withdraw_answers(tx: Tx, room_id: int, token: str) -> None:
    tx.plain(_WITHDRAW, {"room_id": room_id, "watcher": digest(token)})


def tallies(tx: Tx, room_id: int, polls: Sequence[str]) -> dict[str, dict[str, int]]:
    """Counted afresh from the answers, so that none can be lost or doubled."""
    found: dict[str, dict[str, int]] = {poll: {} for poll in polls}
    for poll, choice, count in tx.among(_TALLIES, polls, room_id=room_id):
        found[poll][choice] = count
    return found
