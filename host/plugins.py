"""Finding the installed games and transports. They are loaded on first use, so nothing imports them by name."""

import logging
import pkgutil
from collections import UserDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    from host.llm.model import Model
    from host.rules.game import Game
    from host.service import Service
    from host.service.transport import Transport
    from host.settings import Settings
    from host.talk.script import Script

T = TypeVar("T")

_PROJECT = "partyhost"
_LEFT_OUT = "The plug-in %s is left out (%r). Mend or uninstall it."
# The project's own entry points again, since a copied tree has none and an install's may be stale.
BUILT_IN = {
    "partyhost.games": ("host.games.three_man.plugin:PLUGIN", "host.games.three_things.plugin:PLUGIN"),
    "partyhost.transports": ("host.phone.transport:Twilio", "host.telegram.transport:Telegram"),
}

log = logging.getLogger("partyhost")


class Helper(Protocol):
    """Does a game's errands. If it has a `worker`, the host rests and closes that with its own."""

    def is_ready(self) -> bool: ...

    def do(self, *facts: str) -> tuple[str, ...]: ...


# Does an errand with the owner's language model, given the errand's facts, or raises an LlmError.
Asker = Callable[["Model", tuple[str, ...]], tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Plugin:
    """A whole game, as the entry-point group `partyhost.games` names it."""

    game: "Game[Any]"
    script: "Script[Any]"
    static: Path | None = None  # The folder of its pages.
    helpers: Mapping[str, Callable[["Settings"], Helper]] = field(default_factory=dict)
    askers: Mapping[str, Asker] = field(default_factory=dict)  # A helper of the same name stands behind each.


@cache
def built_in(group: str) -> tuple[Any, ...]:
    """This project's own. No other package is loaded for them."""
    return tuple(map(pkgutil.resolve_name, BUILT_IN[group]))


@cache
def games() -> tuple[Plugin, ...]:
    found: dict[str, Plugin] = {}
    for plugin in _loaded("partyhost.games", _check_game):
        if found.setdefault(plugin.game.name, plugin) is not plugin:
            log.error("Two games are called %s. Rename or uninstall the later one.", plugin.game.name)
    return tuple(found.values())


@cache
def transports() -> tuple[type["Transport"], ...]:
    return tuple(_loaded("partyhost.transports", _check_transport))


def helpers(settings: "Settings") -> dict[str, Helper]:
    found: dict[str, Helper] = {}
    for plugin in games():
        for name, make in plugin.helpers.items():
            if name in found:
                log.error("Two helpers are called %s. Rename that of %s.", name, plugin.game.name)
                continue
            with left_out_if_faulty(plugin, f"{plugin.game.name}'s helper {name}"):
                helper = make(settings)
                helper.is_ready()  # The host asks as it starts, where a fault would stop it.
                found[name] = helper
    return found


def askers() -> dict[str, Asker]:
    return {name: asker for plugin in reversed(games()) for name, asker in plugin.askers.items()}


def made_transports(service: "Service") -> list["Transport"]:
    made = []
    for kind in transports():
        with left_out_if_faulty(kind, kind.__name__):
            made.append(kind(service))
    return made


@contextmanager
def left_out_if_faulty(plugin: object, name: str) -> Iterator[None]:
    """Another package's fault stops no party. This project's own is raised."""
    try:
        yield
    except Exception as error:
        if any(plugin is own for group in BUILT_IN for own in built_in(group)):
            raise
        log.error(_LEFT_OUT, name, error)


class Registry(UserDict[str, T]):
    """One part of each game, by the game's name. A program may add to it."""

    def __init__(self, part: Callable[[Plugin], T]) -> None:
        self._part = part
        self.on_add: list[Callable[[T], None]] = []  # Each is given what a program adds.

    @cached_property
    def data(self) -> dict[str, T]:  # type: ignore[override]
        return {plugin.game.name: self._part(plugin) for plugin in games()}

    def __getitem__(self, name: str) -> T:
        return self.data[name]

    def __setitem__(self, name: str, part: T) -> None:
        for listener in self.on_add:
            listener(part)
        self.data[name] = part

    def copy(self) -> dict[str, T]:  # type: ignore[override]
        return dict(self.data)

    def __or__(self, other: Mapping[str, T]) -> dict[str, T]:  # type: ignore[override]
        return {**self.data, **other}


def _check_game(plugin: Any) -> None:
    if not isinstance(plugin, Plugin) or plugin.game.name != plugin.script.game:
        raise TypeError("it must be a Plugin whose script's `game` is its game's `name`")


def _check_transport(kind: Any) -> None:
    if not (isinstance(kind, type) and isinstance(getattr(kind, "prefixes", None), tuple)):
        raise TypeError("it must be a Transport class with a tuple of `prefixes`")


def _loaded(group: str, check: Callable[[Any], None]) -> Iterator[Any]:
    """This project's own come first. Another package's fault stops no party."""
    yield from built_in(group)
    for target in _others(group):
        try:
            check(found := pkgutil.resolve_name(target))
        except Exception as error:
            log.error(_LEFT_OUT, target, error)
        else:
            yield found


def _others(group: str) -> list[str]:
    from importlib.metadata import entry_points  # Slow to load, and most commands never need it.

    entries = sorted(entry_points(group=group), key=lambda entry: entry.name)
    return [entry.value for entry in entries if not (entry.dist and entry.dist.name == _PROJECT)]
