"""What can be pressed in 3 Man."""

from host.games.three_man.rules.state import Dice
from host.games.three_man.rules.table import SetRule
from host.games.three_man.talk.house_rules import EFFECTS
from host.rules.moves import Move, Refused
from host.rules.room import Room, Row
from host.talk.pressing import Button, Press, plain


def _rule(move: Move, press: Press, room: Room[Dice]) -> Move:
    """`numbers` are the trigger, `words` the effect, and `value` the sips."""
    effect, sips = press.words[0], 1 if press.value is None else press.value
    worded = effect in ("race", "say")
    if effect not in EFFECTS.values() or type(sips) is not int or (worded and not press.text):
        raise Refused("bad_rule")
    return SetRule("rule", row=Row(tuple(sorted(press.numbers)), effect, sips, press.text * worded))


BUTTONS = {
    **plain("roll restroom"),
    **dict.fromkeys(("loser", "sloppy", "spill"), Button(players=(0, 1))),
    "dice": Button(numbers=(1, 2)),
    "tap": Button(numbers=(0, 1)),
    "crown": Button(players=(1, 1)),
    "give": Button(players=(1, 2)),
    "rule": Button(numbers=(1, 2), words=(1, 1), build=_rule),
}
