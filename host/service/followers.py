"""Who is following a room. Where no player has a device, its timers run only while somebody is."""

from collections.abc import Callable

from host.service.stored_room import StoredRoom
from host.store.wakeups import Wakeups

LOOK_SECONDS = 2  # One request for the view counts for this long.


class Followers:
    """Each server knows only its own. A timer that falls asleep changes the view, so another's will wake it."""

    def __init__(self, wakeups: Wakeups, clock: Callable[[], float]) -> None:
        self._wakeups, self._clock = wakeups, clock
        self._looked_at: dict[int, float] = {}
        self.to_wake: set[int] = set()
        self.everywhere = False  # The terminal shows every room.

    def note_look(self, saved: StoredRoom) -> None:
        if saved.room.timer and saved.room.has_no_devices:
            self._looked_at[saved.row.id] = self._clock()
            if saved.room.timer.asleep:
                self.to_wake.add(saved.row.id)

    def follow(self, room_id: int) -> bool:
        lately = room_id in self._looked_at and self._clock() <= self._looked_at[room_id] + LOOK_SECONDS
        return self.everywhere or lately or self._wakeups.is_watched(room_id)

    def tidy(self) -> None:
        for room_id in [room_id for room_id in list(self._looked_at) if not self.follow(room_id)]:
            self._looked_at.pop(room_id, None)
