"""Understanding a long message takes tens of milliseconds, so a worker does it before the transaction."""

from functools import partial

from host.rules import snapshot
from host.rules.moves import Sender
from host.service.senses import Known, Senses, Unweighed, recall
from host.service.stored_room import StoredRoom
from host.talk import conversation
from host.talk.conversation import Reading
from host.talk.hearing.message import MAX_MESSAGE
from host.talk.meaning.catalogue import Query
from voice.errors import VoiceError
from voice.turns import Turns
from voice.workers import Worker

LONGEST_QUICK = 200  # Characters.
MOST_WAITING = 16  # For one room.


def is_long(text: str) -> bool:
    return LONGEST_QUICK < len(text) <= MAX_MESSAGE


def _read(room: bytes, sender: Sender, text: str, known: Known | None) -> Reading | Query:
    try:
        return conversation.read(
            snapshot.load(room), sender, text, None if known is None else partial(recall, known, 0)
        )
    except Unweighed as needed:
        return needed.query


class ReadingAhead:
    def __init__(self, senses: Senses) -> None:
        self._senses = senses
        self.worker, self._turns = Worker(seconds=10, urgent=True), Turns(1, "reading", MOST_WAITING)

    def read(self, saved: StoredRoom, sender: Sender, text: str) -> Reading | None:
        """None leaves it to the transaction, as for a game that only this process knows."""
        room, owner = snapshot.dump(saved.room), saved.row.id
        # The second that a worker takes to start could cost a plan its time.
        if self.worker.pid is None and not self.worker.busy:
            self._turns.submit(None, lambda: self.worker.call(_read, room, sender, "Hello there.", None))
            return None

        def attempt(known: Known) -> Reading | None:
            given = known if self._senses.is_ready else None
            job = self._turns.submit(owner, lambda: self.worker.call(_read, room, sender, text, given))
            found = None if isinstance(job.exception(), VoiceError) else job.result()
            if isinstance(found, Query):
                raise Unweighed(owner, found)
            return found

        return self._senses.with_answers(attempt)
