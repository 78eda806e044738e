"""Work that only one server may do at a time. Whoever holds the lease renews it, and it lapses if they do not."""

import os
import secrets
import socket

import msgspec

from host.store import counters, notes
from host.store.database import Tx


class Holder(msgspec.Struct, frozen=True):
    machine: str = msgspec.field(default_factory=socket.gethostname)
    process: int = msgspec.field(default_factory=os.getpid)
    mark: str = msgspec.field(default_factory=lambda: secrets.token_hex(4))

    @property
    def is_dead(self) -> bool:
        """Known only on the same machine, where a restart then need not wait."""
        if os.name != "posix" or self.machine != socket.gethostname():
            return False
        try:
            os.kill(self.process, 0)  # No signal is sent.
        except OSError as error:
            return isinstance(error, ProcessLookupError)
        return False


_LEASE = msgspec.json.Decoder(tuple[Holder, float])


def holder(tx: Tx, name: str, now: float) -> Holder | None:
    if not (note := notes.get(tx, f"lease/{name}")):
        return None
    found, until = _LEASE.decode(note)
    return found if now < until and not found.is_dead else None


def take(tx: Tx, name: str, taker: Holder, now: float, seconds: float) -> bool:
    """Or renew it. False where another has it."""
    counters.add(tx, f"lease/{name}", 0, now)  # Its lock has all servers take turns.
    if holder(tx, name, now) not in (None, taker):
        return False
    notes.put(tx, f"lease/{name}", msgspec.json.encode((taker, now + seconds)).decode())
    return True
