"""The `meaning` model runs between two tries of a transaction, so that no room is locked while it does."""

import logging
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from host.talk.meaning import heads
from host.talk.meaning.catalogue import ROOM_MEANINGS, Chances, Query
from host.talk.meaning.model import MEANING
from voice.errors import VoiceError
from voice.turns import Turns

T = TypeVar("T")

MOST_WAITING = 16  # For one room.
MOST_QUERIES = 16  # For one message. It may have several candidates, and the table's several senders.
LOOK_AGAIN_SECONDS = 2

log = logging.getLogger("partyhost")


class Unweighed(Exception):
    """Undoes the transaction, which is then tried again with the model's answer."""

    def __init__(self, owner: Hashable, query: Query) -> None:
        super().__init__(owner, query)
        self.owner, self.query = owner, query


Known = dict[Query, Chances | None]


def recall(known: Known, owner: Hashable, query: Query) -> Chances | None:
    # Those for `family` have their own count, so that a message that is hard to read is still screened.
    if query not in known and sum(each.by_line == query.by_line for each in known) < MOST_QUERIES:
        raise Unweighed(owner, query)
    return known.get(query)


class Senses:
    def __init__(self, models: Path) -> None:
        self._models, self._turns = models.absolute(), Turns(1, "meaning", MOST_WAITING)
        self._here = threading.local()
        self._ready, self._looked_at = False, -float("inf")

    @property
    def is_ready(self) -> bool:
        """The model may be fetched while the server runs."""
        if not self._ready and time.monotonic() > self._looked_at + LOOK_AGAIN_SECONDS:
            self._ready, self._looked_at = MEANING.is_ready(self._models), time.monotonic()
        return self._ready

    def warm_up(self, stop: threading.Event) -> None:
        if not stop.wait(1) and self.is_ready:
            self._weigh(None, Query(ROOM_MEANINGS.package, ROOM_MEANINGS.moments[0], "Hello there."))

    def with_answers(self, attempt: Callable[[Known], T]) -> T:
        """Try, and try again with each answer that it turned out to need."""
        known: Known = {}
        while True:
            try:
                return attempt(known)
            except Unweighed as needed:
                known[needed.query] = self._weigh(needed.owner, needed.query)

    @contextmanager
    def knowing(self, known: Known) -> Iterator[None]:
        """Meanwhile this thread's messages are read for meaning. Whoever enters it must catch Unweighed."""
        self._here.known = known
        try:
            yield
        finally:
            self._here.known = None

    def sense(self, owner: Hashable, query: Query) -> Chances | None:
        known = getattr(self._here, "known", None)
        return None if known is None or not self.is_ready else recall(known, owner, query)

    def _weigh(self, owner: Hashable, query: Query) -> Chances | None:
        """None leaves the message to the word lists."""
        try:
            return self._turns.submit(
                owner, partial(heads.weigh, self._models / MEANING.name, query)
            ).result()
        except VoiceError:  # This room has too many waiting.
            return None
        except Exception as error:  # The library raises nothing narrower, and its words may quote a player.
            self._ready, self._looked_at = False, time.monotonic() + 60
            log.error("The meaning model failed (%s). Run 'partyhost doctor'.", type(error).__name__)
            return None
