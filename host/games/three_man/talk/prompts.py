"""What the host asks for in each phase of 3 Man, and the rules that matter in it."""

from host.games.three_man.rules import races, rulebook, table
from host.games.three_man.rules.moves import dice_wanted
from host.games.three_man.rules.state import Dice
from host.games.three_man.talk import commentary
from host.rules.game import waiting_on
from host.rules.moves import Event
from host.rules.room import Player, Room
from host.talk.telling.wording import Wording


def prompt(room: Room[Dice], player: Player, wording: Wording) -> Event | None:
    if player not in waiting_on(room):
        return Event("ask_race_other") if room.phase == "race" and not races.is_by_button(room) else None
    return _ask(room, [player], wording)


def announce(room: Room[Dice], wording: Wording) -> Event | None:
    return _ask(room, waiting_on(room), wording)


def _ask(room: Room[Dice], players: list[Player], wording: Wording) -> Event:
    kind = room.phase
    if kind == "make":
        offers = "; ".join(f"{at}, {text}" for at, text in enumerate(room.state.tasks[0].offers, 1))
        return Event("ask_make", {"who": [p.name for p in players], "offers": offers})
    if races.is_by_button(room):
        kind = "tap"
    elif kind == "roll" and room.state.streak:
        kind = "roll_back" if room.state.interrupted else "roll_on"
    elif kind == "challenge" and dice_wanted(room.state) == 1:
        kind = "one_die"
    others = [other.name for other in room.others_from(room.state.roller)]
    if kind == "give" and len(others) == 1:
        kind = "give_to_one"
    how = wording.fragment(f"how_{room.options.dice}_{dice_wanted(room.state)}")
    choices = wording.fragment("choices" if len(others) <= 5 else "many_choices", names=others)
    return Event(f"ask_{kind}", {"who": [p.name for p in players], "how": how, "choices": choices})


def rules(room: Room[Dice], wording: Wording) -> list[Event]:
    if room.phase in ("give", "challenge", "crown", "race", "make"):
        events = [Event(f"rules_{'give' if room.phase == 'challenge' else room.phase}")]
    else:
        events = []
    rows = sorted(table.rows(room.house_rules), key=lambda row: (len(row.trigger), row.trigger))
    if not events or room.house_rules:
        events.append(Event("rules", {"rows": "; ".join(commentary.describe(r, wording) for r in rows)}))
    if standing := rulebook.texts_of(room):
        numbered = "\n".join(f"{at}. {text}" for at, text in enumerate(standing, 1))
        events.insert(0, Event("rules_standing", {"rules": numbered}))
    return events
