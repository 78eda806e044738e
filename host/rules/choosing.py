"""Reading and changing a room's options, wherever each is kept."""

from collections.abc import Mapping
from typing import Any

import msgspec

from host import plugins
from host.rules.game import GAMES
from host.rules.moves import Refused
from host.rules.options import ROOM_OPTIONS, Option, Options, Value
from host.rules.room import Room


def shared_options() -> dict[str, Option]:
    """As the built-in games declare them, whichever games are on offer."""
    games = [plugin.game for plugin in plugins.built_in("partyhost.games")]
    found = {name: each for game in games for name, each in game.options.items() if each.is_shared}
    found |= ROOM_OPTIONS
    return {name: found[name] for name in Options.__struct_fields__ if name in found}


def allowed(room: Room[Any]) -> dict[str, Option]:
    """What may be set here. A game's own option hides a shared one of the same name."""
    return shared_options() | dict(GAMES[room.game].options)


def chosen(room: Room[Any]) -> dict[str, Value]:
    """Every option's value, by its name."""
    game = GAMES[room.game]
    own = {name: game.option(room, name) for name, option in game.options.items() if not option.is_shared}
    return msgspec.structs.asdict(room.options) | own


def checked(
    changes: Mapping[str, object], options: Mapping[str, Option], helpers: tuple[str, ...]
) -> dict[str, Value]:
    values = {}
    for name, value in changes.items():
        if name not in options:
            raise Refused("unknown_option", options=list(options))
        values[name] = options[name].checked(name, value)
    for name, value in values.items():
        if (need := options[name].need) and need.value == value and need.helper not in helpers:
            raise Refused(need.refusal)
    return values


def change(room: Room[Any], changes: Mapping[str, object]) -> None:
    options, shared = allowed(room), dict[str, Value]()
    for name, value in checked(changes, options, room.helpers).items():
        (shared if options[name].is_shared else room.game_options.setdefault(room.game, {}))[name] = value
    # `family` only covers `drinks`, which is as it was chosen once that ends.
    drinks = str(shared.get("drinks", room.drinks_chosen or room.options.drinks))
    family = shared.get("family", room.options.family)
    room.options = msgspec.structs.replace(
        room.options, **shared | {"drinks": "points" if family else drinks}
    )
    room.drinks_chosen = drinks if family else ""
