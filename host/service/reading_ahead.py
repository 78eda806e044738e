"""Understanding a long message takes tens of milliseconds, so a worker does it before the transaction."""

from host.rules import snapshot
from host.rules.moves import Sender
from host.service.stored_room import StoredRoom
from host.talk import conversation
from host.talk.conversation import Reading
from host.talk.hearing.message import MAX_MESSAGE
from voice.errors import VoiceError
from voice.turns import Turns
from voice.workers import Worker

LONGEST_QUICK = 200  # Characters.
MOST_WAITING = 16  # For one room.


def is_long(text: str) -> bool:
    return LONGEST_QUICK < len(text) <= MAX_MESSAGE


def _read(room: bytes, sender: Sender, text: str) -> Reading:
    return conversation.read(snapshot.load(room), sender, text)


class ReadingAhead:
    def __init__(self) -> None:
        self.worker, self._turns = Worker(seconds=10, urgent=True), Turns(1, "reading", MOST_WAITING)

    def read(self, saved: StoredRoom, sender: Sender, text: str) -> Reading | None:
        """None leaves it to the transaction, as for a game that only this process knows."""
        room = saved.row.room
        # The second that a worker takes to start could cost a plan its time.
        if self.worker.pid is None and not self.worker.busy:
            self._turns.submit(None, lambda: self.worker.call(_read, room, sender, "Hello there."))
            return None
        job = self._turns.submit(saved.row.id, lambda: self.worker.call(_read, room, sender, text))
        return None if isinstance(job.exception(), VoiceError) else job.result()
