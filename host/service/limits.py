"""Budgets that keep strangers out and the bill down. They live in the store, so all servers share them."""

from dataclasses import dataclass

from host.rules.moves import Refused
from host.store import counters
from host.store.database import Tx
from host.store.tokens import digest

MINUTE, HOUR, DAY = 60, 3600, 86400


@dataclass(frozen=True, slots=True)
class Budget:
    name: str
    limit: int
    seconds: int
    span: str = ""

    def _counter(self, who: str) -> str:
        return f"{self.name}/{self.seconds}/{digest(who)}"

    def is_spent(self, tx: Tx, who: str, now: float) -> bool:
        return counters.get(tx, self._counter(who), now) >= self.limit

    def spend(self, tx: Tx, who: str, now: float) -> bool:
        """Whether the budget still covered it."""
        return counters.add(tx, self._counter(who), 1, now, expires_at=now + self.seconds) <= self.limit


WRONG_CODES = (Budget("codes", 50, DAY, "day"), Budget("codes", 10, MINUTE, "minute"))
NEW_ROOMS = Budget("rooms", 60, HOUR)
UPLOADS = Budget("uploads", 20, MINUTE)
KNOCKS = Budget("knocks", 20, 10 * MINUTE)
# What a phone with no seat is told before it gets silence.
STRANGER_REPLIES = (Budget("stranger", 70, DAY), Budget("stranger", 16, 10 * MINUTE))
STRANGER_NOTES = Budget("notes", 6, 10 * MINUTE)
STRANGER_CALLS = Budget("calls", 20, DAY)
CAPPED_CALLS = Budget("capped", 1, DAY)  # Those that are picked up, to say that the day's cap is reached.
LIMIT_NOTICES = Budget("notice", 1, 10 * MINUTE)


def count_for_the_day(tx: Tx, name: str, amount: float, now: float) -> float:
    """The UTC day's total so far, for a daily cap."""
    day = int(now // DAY)
    return counters.add(tx, f"{name}/{day}", amount, now, expires_at=(day + 1) * DAY)


def total_for_the_day(tx: Tx, name: str, now: float) -> float:
    """Without taking the counter's lock."""
    return counters.get(tx, f"{name}/{int(now // DAY)}", now)


class Limits:
    def __init__(self, *, on: bool) -> None:
        self.on = on

    def check_guesses(self, tx: Tx, who: str, now: float) -> None:
        """Once the budget is spent the right code is refused too, or guessing would go on."""
        for budget in WRONG_CODES if self.on else ():
            if budget.is_spent(tx, who, now):
                raise Refused("too_many_codes", limit=budget.limit, span=budget.span)

    def guessed_wrong(self, tx: Tx, who: str, now: float) -> None:
        for budget in WRONG_CODES if self.on else ():
            budget.spend(tx, who, now)

    def spend_room(self, tx: Tx, who: str, now: float) -> None:
        if self.on and not NEW_ROOMS.spend(tx, who, now):
            raise Refused("too_many_rooms", limit=NEW_ROOMS.limit)

    def spend_upload(self, tx: Tx, who: str, now: float) -> None:
        if self.on and not UPLOADS.spend(tx, who, now):
            raise Refused("too_many_uploads", limit=UPLOADS.limit)

    def spend_knock(self, tx: Tx, who: str, now: float) -> None:
        if self.on and not KNOCKS.spend(tx, who, now):
            raise Refused("too_many_knocks", limit=KNOCKS.limit)

    def may_answer_stranger(self, tx: Tx, who: str, now: float, *, of_a_limit: bool) -> bool:
        budgets = (LIMIT_NOTICES,) if of_a_limit else STRANGER_REPLIES
        covered = [budget.spend(tx, who, now) for budget in budgets if self.on]
        return all(covered)

    def may_listen_to_stranger(self, tx: Tx, who: str, now: float) -> bool:
        return not self.on or STRANGER_NOTES.spend(tx, who, now)

    def may_pick_up(self, tx: Tx, who: str, now: float, *, seated: bool, capped: bool) -> bool:
        budget = CAPPED_CALLS if capped else None if seated else STRANGER_CALLS
        return not (self.on and budget) or budget.spend(tx, who, now)
