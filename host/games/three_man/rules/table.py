"""The table of rolls, with a room's own rows laid over it."""

from collections.abc import Sequence

from host.games.three_man.rules.state import Dice
from host.rules.moves import Move, Refused
from host.rules.room import Row
from host.rules.step import Step

MAX_SIPS_IN_A_ROW = 20
MAX_ROW_TEXT = 100

# Threes and doubles are no rows: they hold whatever the table says.
USUAL_ROWS = (
    Row((1, 2), "hard_way"),
    Row((1, 4), "race", text="thumb"),
    Row((1, 5), "race", text="ear"),
    Row((1, 6), "race", text="nose"),
    Row((7,), "ahead"),
    Row((10,), "everyone"),
    Row((11,), "behind"),
)


class SetRule(Move, frozen=True, kw_only=True):
    """`text` repeats the row's free words."""

    row: Row
    may_be_proposed: bool = False  # It was told in a sentence, which is not the leader's alone.


def rows(house_rules: Sequence[Row]) -> list[Row]:
    return list({row.trigger: row for row in (*USUAL_ROWS, *house_rules)}.values())


def matching(house_rules: Sequence[Row], dice: Sequence[int]) -> list[Row]:
    triggers = (tuple(sorted(dice)), (sum(dice),))
    return [row for row in rows(house_rules) if row.trigger in triggers and row.effect != "nothing"]


def check(row: Row) -> None:
    low, high = (2, 12) if len(row.trigger) == 1 else (1, 6)
    if not all(low <= number <= high for number in row.trigger):
        raise Refused("bad_trigger")
    if not 1 <= row.sips <= MAX_SIPS_IN_A_ROW:
        raise Refused("bad_row_sips", limit=MAX_SIPS_IN_A_ROW)
    if len(row.text) > MAX_ROW_TEXT:
        raise Refused("too_long", limit=MAX_ROW_TEXT)


def lay(step: Step[Dice], row: Row) -> None:
    check(row)
    step.room.house_rules = [old for old in step.room.house_rules if old.trigger != row.trigger] + [row]
    step.tell("rule_set", row=row)
