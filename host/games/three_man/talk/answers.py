"""Answers to questions about 3 Man."""

from host.games.three_man.rules.state import Dice
from host.rules.moves import Event
from host.rules.room import Player, Room
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Phrases
from host.talk.telling.wording import Wording

_WHILE_TIMED = Phrases.load(__package__, "while_timed")


def answer(topic: str, room: Room[Dice], player: Player | None, wording: Wording) -> list[Event] | None:
    if topic == "how_long" and not room.running and room.options.minutes:
        return [Event("answer_game_length", {"minutes": room.options.minutes})]
    if topic in ("how_long", "time_left") and (left := time_left(room)):
        return left
    if topic == "how_long":
        return [Event("answer_how_long")]
    if not room.running:
        return None
    three_man = Event("status", {"three_man": room.player(room.state.three_man).name})
    match topic:
        case "three_man":
            return [three_man]
        case "last_roll" | "why_drink":
            return _last_throw(room, player if topic == "why_drink" else None, wording)
        case "denial" if room.undo:
            names = dict.fromkeys(filter(None, map(room.name_of, (room.undo.by, room.leader))))
            return [Event("answer_denial", {"names": list(names)})]
        case "missed":
            return [three_man, *_last_throw(room, None, wording)]
    return None


def asks_how_long(message: Message, room: Room[Dice]) -> bool:
    return room.ends_at is not None and any(_WHILE_TIMED.matches(message, message.tokens))


def time_left(room: Room[Dice]) -> list[Event]:
    """Of a running game that has `minutes`."""
    state = room.state
    if not room.running or state.minutes_left is None:
        return []
    minutes = [Event("answer_game_left", {"minutes": state.minutes_left})] if state.minutes_left else []
    return [Event("answer_last_lap"), *minutes] if state.last_lap else minutes


def _last_throw(room: Room[Dice], asker: Player | None, wording: Wording) -> list[Event]:
    state = room.state
    if not state.dice:
        return [Event("answer_no_throw")]
    own = [blow for blow in state.dealt if asker and blow.player == asker.id]
    groups: dict[tuple[str, int], list[str]] = {}
    for blow in own or state.dealt:
        groups.setdefault((blow.why, blow.sips), []).append(room.player(blow.player).name)
    events = [Event("answer_throw", {"dice": state.dice})]
    for (why, sips), names in groups.items():
        events.append(
            Event("answer_blow", {"who": names, "sips": sips, "why": wording.fragment(f"because_{why}")})
        )
    if asker and not own:
        events.append(Event("answer_spared"))
    elif any(blow.told < blow.sips for blow in own):
        events.append(Event("answer_only_points"))
    return events
