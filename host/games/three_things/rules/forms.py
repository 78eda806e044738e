"""What is typed into the pages' forms counts as it stands when time is up. The pages name the forms alike."""

from host.games.three_things.rules import twists
from host.games.three_things.rules.state import MAX_PLAN, Hand, Survival
from host.rules.drafts import typed_in
from host.rules.room import Room

WHOLE = ""  # The field of a plan that is not split by Thing.


def plan_form(state: Survival) -> str:
    return "tiebreak" if state.survivors else f"plan {state.round}"


def card(room: Room[Survival]) -> str:
    return typed_in(room, room.state.judge, f"card {room.state.round}").get("card", "")


def thing(room: Room[Survival], player_id: int) -> str:
    return typed_in(room, player_id, f"thing {room.state.round}").get("thing", "")


def verdict(room: Room[Survival], judge_id: int | None) -> tuple[tuple[str, ...], str]:
    """The pitcher's Things that the judge has ticked, and the remark."""
    state = room.state
    things = state.hands[state.pitcher or 0].names
    fields = typed_in(room, judge_id, f"verdict {state.round} {things[0]}")
    return tuple(name for place, name in enumerate(things) if str(place) in fields), fields.get("remark", "")


def has_writing(room: Room[Survival], player_id: int, hand: Hand) -> bool:
    return bool(hand.plan or typed_in(room, player_id, plan_form(room.state)))


def take_plan(
    room: Room[Survival], player_id: int, *, only_adds: bool = False, as_typed: bool = False
) -> str:
    """Bring the plan up to date with its form. What came by other ways stays. Returns what is new."""
    hand, fields = room.state.hands[player_id], typed_in(room, player_id, plan_form(room.state))
    typed = {name: fields[name] for name in (WHOLE, *hand.names) if name in fields}
    if typed == hand.typed:
        return ""
    lines = hand.plan.split("\n") if hand.plan else []
    if only_adds:
        rests = {name: _changed_end(hand.typed.get(name, ""), text) for name, text in typed.items()}
        new = _lines({name: rest for name, rest in rests.items() if rest})
    else:
        lines, new = [line for line in lines if line not in _lines(hand.typed)], _lines(typed)
        hand.covered = [name for name in hand.covered if name not in hand.typed]
    hand.plan, hand.typed = "\n".join(lines + new)[:MAX_PLAN], typed
    if not as_typed:
        hand.plan = twists.made_to_fit(room.state, hand, hand.plan)
    hand.covered += [name for name in hand.uncovered if name in typed]
    return "\n".join(new)


def _changed_end(old: str, new: str) -> str:
    """From the first word that differs."""
    words, was = new.split(), old.casefold().split()
    same = next((at for at, word in enumerate(words) if [word.casefold()] != was[at : at + 1]), len(words))
    return " ".join(words[same:])


def _lines(typed: dict[str, str]) -> list[str]:
    return [text if name == WHOLE else f"{name}: {text}" for name, text in typed.items()]
