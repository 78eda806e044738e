"""What all requests of one server share, and the way to a room."""

import hmac
import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from host import plugins
from host.rules import engine
from host.rules.moves import Errand, Refused
from host.service.clock import SteadyClock
from host.service.followers import Followers
from host.service.limits import Limits
from host.service.reading_ahead import ReadingAhead
from host.service.senses import Known, Senses
from host.service.stored_room import JustSaved, StoredRoom
from host.service.visit import Visit
from host.settings import Settings
from host.store import decks, rooms
from host.store.database import Store, Tx
from host.store.errors import RoomDamaged, StoreDamaged
from host.store.wakeups import CLOSED, Wakeups
from host.talk.telling.memory import Line, Memory

if TYPE_CHECKING:
    from host.service.transport import Transport

T = TypeVar("T")


class Service:
    def __init__(self, settings: Settings, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.settings, self.store = settings, store
        self.clock: Callable[[], float] = SteadyClock(clock, _stored_time(store))
        self.limits = Limits(on=settings.rate_limits)
        self.wakeups, self.senses = Wakeups(store), Senses(settings.models)
        self.followers = Followers(self.wakeups, self.clock)
        self.ahead, self.just_saved = ReadingAhead(self.senses), JustSaved()
        # Each is called after a commit, and must not block.
        self.on_texts: list[Callable[[], object]] = []
        self.on_lines: list[Callable[[int, list[Line]], object]] = []
        self.on_close: list[Callable[[int], object]] = [self.just_saved.take]
        self.on_errands: list[Callable[[int, list[Errand]], object]] = []
        self.helpers: tuple[str, ...] = ()  # Those that are ready for errands.
        self.sending_away: frozenset[str] = frozenset()  # The games whose plans leave this machine.
        if settings.llm and not settings.llm.is_local:
            self.sending_away = frozenset(plugin.game.name for plugin in plugins.games() if plugin.askers)
        self.transports = plugins.made_transports(self)
        by_prefix = {prefix: each for each in reversed(self.transports) for prefix in each.prefixes}
        self._longest_first = sorted(by_prefix.items(), key=lambda entry: -len(entry[0]))

    def hear(self, work: Callable[[Tx], T]) -> T:
        """A write in which messages are read for meaning. It may be tried several times."""

        def attempt(known: Known) -> T:
            with self.senses.knowing(known):
                return self.store.write(work)

        return self.senses.with_answers(attempt)

    def transport_for(self, address: str) -> "Transport":
        return next(transport for prefix, transport in self._longest_first if address.startswith(prefix))

    def choose_seed_and_code(self) -> tuple[str, str]:
        """For a new room. An empty code leaves the choice to the store."""
        return secrets.token_hex(16), ""

    def is_password(self, given: str) -> bool:
        wanted = self.settings.password
        return not wanted or hmac.compare_digest(given.encode(errors="replace"), wanted.encode())

    def open_room(self, tx: Tx, game: str, options: Mapping[str, object]) -> Visit:
        """A room that is saved with its first `record`."""
        seed, code = self.choose_seed_and_code()
        room = engine.open_room(game, options, seed, self.helpers)
        if decks.part_for(tx, room.options.deck, room) is None:
            raise Refused("unknown_deck")
        return Visit(self, tx, StoredRoom(rooms.create(tx, self.clock(), code), room, Memory()))

    def visit(self, tx: Tx, room_id: int | None) -> Visit | None:
        """The room, locked until the transaction ends."""
        row = rooms.load(tx, room_id, lock=True) if room_id else None
        return Visit(self, tx, StoredRoom.unpack(row)) if row else None

    def look(self, tx: Tx, room_id: int | None) -> StoredRoom | None:
        row = rooms.load(tx, room_id) if room_id else None
        return StoredRoom.unpack(row) if row else None

    def glance(self, tx: Tx, room_id: int | None) -> StoredRoom | None:
        """For work that serves many rooms, to which a damaged one is as good as closed."""
        with suppress(RoomDamaged):
            return self.look(tx, room_id)
        return None

    def close_room(self, tx: Tx, room_id: int) -> None:
        rooms.close(tx, room_id)
        self.wakeups.announce(tx, room_id, CLOSED)
        tx.afterwards.append(lambda: [listener(room_id) for listener in self.on_close])


def _stored_time(store: Store) -> float | None:
    """The clock may have been set back while the host was off."""
    with suppress(StoreDamaged):
        return store.read(rooms.last_active_at)
    return None
