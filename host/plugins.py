"""Finding the installed games and transports. They are loaded on first use, so nothing imports them by name."""

import logging
import pkgutil
import tomllib
from collections import UserDict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    from host.rules.game import Game
    from host.service.transport import Transport
    from host.settings import Settings
    from host.talk.script import Script

T = TypeVar("T")

_PROJECT = "partyhost"
_CHECKOUT = Path(__file__).parents[1] / "pyproject.toml"

log = logging.getLogger("partyhost")


class Helper(Protocol):
    """Does a game's errands. If it has a `worker`, the host rests and closes that with its own."""

    def is_ready(self) -> bool: ...

    def do(self, *facts: str) -> tuple[str, ...]: ...


@dataclass(frozen=True, slots=True)
class Plugin:
    """A whole game, as the entry-point group `partyhost.games` names it."""

    game: "Game[Any]"
    script: "Script[Any]"
    static: Path | None = None  # The folder of its pages.
    helpers: Mapping[str, Callable[["Settings"], Helper]] = field(default_factory=dict)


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
    return {name: make(settings) for plugin in games() for name, make in plugin.helpers.items()}


class Registry(UserDict[str, T]):
    """One part of each game, by the game's name. A program may add to it."""

    def __init__(self, part: Callable[[Plugin], T]) -> None:
        self._part = part

    @cached_property
    def data(self) -> dict[str, T]:  # type: ignore[override]
        return {plugin.game.name: self._part(plugin) for plugin in games()}

    def __getitem__(self, name: str) -> T:
        return self.data[name]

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
    own, others = _targets(group)
    yield from map(pkgutil.resolve_name, own)
    for target in others:
        try:
            check(found := pkgutil.resolve_name(target))
        except Exception as error:
            log.error("The plug-in %s is left out (%r). Mend or uninstall it.", target, error)
        else:
            yield found


def _targets(group: str) -> tuple[list[str], list[str]]:
    from importlib.metadata import entry_points  # Slow to load, and most commands never need it.

    own, others = list[str](), list[str]()
    for entry in sorted(entry_points(group=group), key=lambda entry: entry.name):
        (own if entry.dist and entry.dist.name == _PROJECT else others).append(entry.value)
    # A checkout may not be installed, or may have changed since.
    project = tomllib.loads(_CHECKOUT.read_text("utf-8")).get("project", {}) if _CHECKOUT.exists() else {}
    return list(project["entry-points"][group].values()) if project.get("name") == _PROJECT else own, others
