"""What a host makes of a throw: one sentence for the sips, and an eye for streaks and suffering."""

from itertools import groupby

from host.games.three_man.rules.state import Dice
from host.rules.moves import Event
from host.rules.room import Room, Row
from host.talk.telling.wording import Wording

STREAK_EVERY = 6
SUFFERING_EVERY = 15


def retell(events: list[Event], room: Room[Dice], wording: Wording) -> list[Event]:
    told: list[Event] = []
    # Several who are added at once are told the rules once.
    repeats = [event for event in events if event.kind == "rules_stand"][:-1]
    events = [event for event in events if event not in repeats]
    for is_sips, group in groupby(events, key=lambda event: event.kind == "sips"):
        run = list(group)
        told += _sips(run, room) if is_sips else [_dressed(event, wording) for event in run]
    state = room.state
    on_title = sum(
        e.facts["sips"] for e in events if e.facts.get("why") in ("three", "hard_way", "three_man")
    )
    if on_title and state.suffered // SUFFERING_EVERY > max(0, state.suffered - on_title) // SUFFERING_EVERY:
        told.append(Event("suffering", {"who": room.player(state.three_man).name, "sips": state.suffered}))
    elif room.phase == "roll" and state.streak and state.streak % STREAK_EVERY == 0:
        if any(event.kind == "rolled" for event in events):
            told.append(Event("streak", {"who": room.player(state.roller).name, "streak": state.streak}))
    return told


def _dressed(event: Event, wording: Wording) -> Event:
    facts, kind = event.facts, event.kind
    if kind in ("rolled", "threw"):
        dice = facts["dice"]
        if kind == "rolled" and dice[0] == dice[1]:
            return Event(
                "rolled_doubles", {**facts, "face": wording.fragment(f"face_{dice[0]}")}, event.about
            )
    elif kind == "race":
        gesture = facts["gesture"]
        own = gesture not in ("thumb", "ear", "nose")
        return Event("race_own" if own else f"race_{gesture}", facts, event.about)
    elif kind == "nothing" and facts["streak"] == 1:
        return Event("nothing_at_once", facts, event.about)
    elif facts.get("row"):
        return Event(kind, {**facts, "rule": describe(facts["row"], wording)}, event.about)
    elif kind == "rules_stand":
        return Event(kind, {"rules": "; ".join(facts["rules"])}, event.about)
    return event


def _sips(events: list[Event], room: Room[Dice]) -> list[Event]:
    """Each rule's reason, then one sentence for each group of players who are told the same."""
    reasons = dict.fromkeys(event.facts["why"] for event in events)
    told = [
        Event(f"why_{why}", {}, tuple(e.about[0] for e in events if e.facts["why"] == why)) for why in reasons
    ]
    social = [event for event in events if event.facts["why"] == "everyone"]
    personal = [event for event in events if event.facts["why"] != "everyone"]
    return told + _social_sips(social) + _personal_sips(personal, room)


def _social_sips(events: list[Event]) -> list[Event]:
    if not events:
        return []
    all_drink = all(event.facts["told"] == event.facts["sips"] for event in events)
    about = tuple(event.about[0] for event in events)
    told = [Event("social" if all_drink else "social_mixed", {"sips": events[0].facts["sips"]}, about)]
    if capped := [event for event in events if event.facts["water"]]:
        names = [event.facts["who"] for event in capped]
        told.append(Event("water_for", {"who": names}, tuple(event.about[0] for event in capped)))
    return told


def _personal_sips(events: list[Event], room: Room[Dice]) -> list[Event]:
    totals: dict[int, tuple[int, int, int]] = {}
    for event in events:
        sips, drunk, water = totals.get(event.about[0], (0, 0, 0))
        facts = event.facts
        totals[event.about[0]] = (sips + facts["sips"], drunk + facts["told"], water + facts["water"])
    groups: dict[tuple[str, int, int], list[int]] = {}
    for who, (sips, drunk, water) in totals.items():
        kind = "drinks_some" if drunk and water else "drinks" if drunk else "water" if water else "points"
        groups.setdefault((kind if room.player(who).present else "tallied", sips, drunk), []).append(who)
    return [
        Event(kind, {"who": [room.player(who).name for who in ids], "sips": sips, "told": drunk}, tuple(ids))
        for (kind, sips, drunk), ids in groups.items()
    ]


def describe(row: Row, wording: Wording) -> str:
    gesture = wording.fragment(f"short_{row.text}") if row.text in ("thumb", "ear", "nose") else row.text
    kind = "costly_race" if row.effect == "race" and row.sips > 1 else row.effect
    effect = wording.fragment(f"effect_{kind}", sips=row.sips, text=gesture)
    return f"{'-'.join(map(str, row.trigger))}: {effect}"
