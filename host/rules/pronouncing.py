"""How a player wants their name said. It changes speech, and nothing that is read."""

from typing import Any

from host.rules.moves import Move, Refused
from host.rules.names import same_key
from host.rules.room import Room
from host.rules.step import Step
from scenarios.rude import is_rude


def pronounce(step: Step[Any], move: Move) -> None:
    """`text` is how the name sounds, or empty for the usual way. Only the table may name a player."""
    player = step.room.player(move.players[0]) if move.players else step.actor
    if player.id != step.sender.player and not step.sender.table:
        raise Refused("own_sound_only", who=player.name)
    for other in step.room.seated if move.text else ():
        if other is not player and same_key(move.text) in (same_key(other.name), same_key(other.said_as)):
            raise Refused("sound_taken", name=other.name)
    player.said_as = move.text
    step.tell("pronounced" if move.text else "pronounced_as_spelt", player)


def sounds_rude(sound: str) -> bool:
    """Its syllables are run together when it is said."""
    return is_rude(sound) or is_rude(same_key(sound))


def sounds_of(room: Room[Any]) -> dict[str, str]:
    """Every name, with how it is said or else nothing. Of namesakes, the one who has a seat counts."""
    return {
        player.name: "" if room.options.family and sounds_rude(player.said_as) else player.said_as
        for player in sorted(room.players, key=lambda player: player.seated)
    }
