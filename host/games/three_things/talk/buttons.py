"""What can be pressed in 3 Things."""

from host.games.three_things.rules import forms
from host.games.three_things.rules.pitching import Plan, acting_judge
from host.games.three_things.rules.scoring import Count, Verdict
from host.games.three_things.rules.state import HAND, Survival
from host.games.three_things.talk.made_up import grab_of
from host.rules.moves import Move, Refused
from host.rules.room import Room
from host.talk.pressing import Button, Press, plain


def _scenario(move: Move, press: Press, room: Room[Survival]) -> Move:
    if not move.text:
        raise Refused("empty")
    return move


def _grab(move: Move, press: Press, room: Room[Survival]) -> Move:
    if not (any(move.words) if room.state.free else move.numbers):
        raise Refused("empty")
    return (
        grab_of(tuple(" ".join(thing.split()) for thing in move.words if thing)) if room.state.free else move
    )


def _plan(move: Move, press: Press, room: Room[Survival]) -> Move:
    return Plan("plan", form=tuple(press.fields.items()))


def _count(move: Move, press: Press, room: Room[Survival]) -> Move:
    """The count in `numbers`, or else the Things that pass in `words`. A remark may be in their form."""
    (who,), hand = move.players, room.state.hands.get(move.players[0])
    passed = tuple(thing for thing in hand.names if thing in move.words) if hand else ()
    verdict = Verdict(who, move.numbers[0]) if move.numbers else Verdict(who, len(passed), passed)
    is_typed = room.phase == "score" and who == room.state.pitcher and not move.text
    remark = forms.verdict(room, acting_judge(room))[1] if is_typed else move.text
    return Count("count", (who,), text=remark, verdicts=(verdict,))


def _one_of_them(move: Move, press: Press, room: Room[Survival]) -> Move:
    """A player, or else a plan's number in a ballot."""
    if len(move.players) + len(move.numbers) != 1:
        raise Refused("bad_press")
    return move


BUTTONS = {
    **plain("solo me redraw whistle any heckle done aloud pass fair unfair"),
    **dict.fromkeys(("drop", "appeal"), Button(words=(1, 1))),
    **dict.fromkeys(("cheer", "vote"), Button(players=(0, 1), numbers=(0, 1), build=_one_of_them)),
    "card": Button(),
    "scenario": Button(build=_scenario),
    "grab": Button(numbers=(0, HAND), words=(0, HAND), build=_grab),
    "plan": Button(build=_plan),
    "count": Button(players=(1, 1), numbers=(0, 1), words=(0, HAND), build=_count),
}
