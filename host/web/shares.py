"""How much one room may have open at once on a server, so that it cannot crowd out the others."""

import sys
import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from host.rules.crowd import MAX_WATCHERS
from host.store.tokens import Grant, Role
from host.web.errors import ApiError


@dataclass(frozen=True, slots=True, eq=False)
class Share:
    what: str
    for_a_room: int
    for_a_token: int


STREAMS = Share("streams", 64, 16)
WAITS = Share("waiting views", 128, 64)
SOUNDS = Share("spoken lines", 32, 32)
# Whatever watchers have open counts here instead, so that it takes nothing from the players.
AUDIENCE = Share("watchers' views", 2 * MAX_WATCHERS, 4)
KEPT_FOR_PLAYERS = 200  # Open files.


def _open_files() -> int:
    if sys.platform == "win32":
        return 450  # As `partyhost serve` allows there.
    import resource

    most, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return most if most > 0 else sys.maxsize


class Shares:
    def __init__(self) -> None:
        self._open, self._lock = dict[Hashable, int](), threading.Lock()
        self._for_all_watchers = (_open_files() - KEPT_FOR_PLAYERS) // 2  # Each votes by a second connection.

    @contextmanager
    def taken(self, share: Share, grant: Grant, token: str) -> Iterator[None]:
        share = AUDIENCE if grant.role is Role.WATCHER else share
        limits: dict[tuple[Share, str, object], int] = {
            (share, "token", token): share.for_a_token,
            (share, "room", grant.room_id): share.for_a_room,
        }
        if share is AUDIENCE:
            limits[share, "host", None] = self._for_all_watchers
        self._change(limits, 1)
        try:
            yield
        finally:
            self._change(limits, -1)

    def _change(self, limits: dict[tuple[Share, str, object], int], by: int) -> None:
        with self._lock:
            for key, most in limits.items():
                if self._open.get(key, 0) + by > most:
                    share, whose, _ = key
                    raise ApiError(
                        429, "too_many_open", f"That {whose} has {most} {share.what} open, so close one."
                    )
            for key in limits:
                if count := self._open.get(key, 0) + by:
                    self._open[key] = count
                else:
                    del self._open[key]
