"""What can be pressed in 3 Man."""

from host.games.three_man.rules.breaches import Breach
from host.games.three_man.rules.state import Dice
from host.games.three_man.rules.table import SetRule
from host.games.three_man.talk.house_rules import EFFECTS
from host.rules.moves import Move, Refused
from host.rules.room import Room, Row
from host.talk.pressing import Button, Press, plain


def _rule(move: Move, press: Press, room: Room[Dice]) -> Move:
    """`numbers` are the trigger, `words` the effect, and `value` the sips. A standing rule has only `text`."""
    if not (press.numbers or press.words):
        return move
    if not (press.numbers and press.words):
        raise Refused("bad_press")
    effect, sips = press.words[0], 1 if press.value is None else press.value
    worded = effect in ("race", "say")
    if effect not in EFFECTS.values() or type(sips) is not int or (worded and not press.text):
        raise Refused("bad_rule")
    text = press.text * worded
    return SetRule("rule", text=text, row=Row(tuple(sorted(press.numbers)), effect, sips, text))


def _sip(move: Move, press: Press, room: Room[Dice]) -> Move:
    """The big screen presses it in the name of the culprit, who can then take it back."""
    return Breach("sip", move.players, move.numbers, by_table=press.speaker == press.players[0])


BUTTONS = {
    **plain("roll restroom pass"),
    **dict.fromkeys(("loser", "sloppy", "spill"), Button(players=(0, 1))),
    "dice": Button(numbers=(1, 2)),
    "tap": Button(numbers=(0, 1)),
    "crown": Button(players=(1, 1)),
    "give": Button(players=(1, 2)),
    "rule": Button(numbers=(0, 2), words=(0, 1), build=_rule),
    "ready_rule": Button(numbers=(1, 1)),
    **dict.fromkeys(("allow_rule", "veto_rule"), Button(players=(0, 1))),
    "drop": Button(numbers=(0, 2), words=(0, 1)),
    "sip": Button(players=(1, 1), numbers=(0, 1), build=_sip),
}
