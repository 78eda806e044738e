"""Answers to players' questions. Each is built from what its asker may know."""

from typing import Any

from host.rules.moves import Event
from host.rules.room import Player, Room
from host.talk import lobby
from host.talk.script import SCRIPTS


def status(room: Room[Any]) -> list[Event]:
    if room.running:
        return SCRIPTS[room.game].status(room)
    names = [player.name for player in room.seated]
    return [Event("lobby" if names else "empty_lobby", {"names": names}), *lobby.how_long(room)]


def to(topic: str, room: Room[Any], confidant: Player | None, now: float) -> list[Event]:
    """A topic that needs no facts is answered by its wording alone."""
    if (own := SCRIPTS[room.game].answer(topic, room, confidant)) is not None:
        return own
    match topic:
        case "how_long" if room.running and room.options.minutes and room.ends_at:
            left = max(1, round((room.ends_at - room.clock(now)) / 60))
            return [Event("answer_minutes_left", {"minutes": left})]
        case "how_long" if room.options.minutes:
            return lobby.how_long(room)
        case "missed":
            return status(room)
        case "time_left" if room.timer and not room.paused:
            return [
                Event("answer_time_left", {"seconds": max(1, round(room.timer.ends_at - room.clock(now)))})
            ]
        case "time_left":
            return [Event("answer_no_timer")]
        case "games":
            return [Event("answer_games", {"games": [script.title for script in SCRIPTS.values()]})]
        case "players" if room.seated:
            return [Event("answer_players", {"names": [player.name for player in room.seated]})]
        case "players":
            return status(room)
    return _of_the_ending(topic, room, confidant) or [Event(f"answer_{topic}")]


def _of_the_ending(topic: str, room: Room[Any], confidant: Player | None) -> list[Event]:
    if topic == "who_won":
        names = [player.name for player in room.players if player.id in room.winners]
        winners = Event("answer_winners" if names else "answer_no_winner", {"names": names})
        return [winners, SCRIPTS[room.game].score(room, confidant)]
    if topic == "my_award":  # The narrator remembers the awards, and puts theirs in its place.
        return [Event("answer_no_award", {"who": confidant and confidant.name})]
    return []
