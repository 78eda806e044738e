"""Saying that a game's plans leave the machine: once to each player, and once aloud."""

from host.rules.moves import Event
from host.talk.telling.renderer import Renderer


def events(voice: Renderer, *, plans_leave: bool) -> list[Event]:
    """At every turn, so that it covers a newcomer, a change of game and a change of settings alike."""
    memory = voice.memory
    if not plans_leave:
        memory.told_plans_leave = None
        return []
    told = memory.told_plans_leave or []
    untold = tuple(player.id for player in voice.room.present if player.id not in told)
    memory.told_plans_leave = [*told, *untold]
    aloud = [] if told else [Event("plans_leave_aloud")]
    return [Event("plans_leave", about=untold), *aloud] if untold else []
