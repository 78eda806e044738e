"""How letters leave the outbox, on any transport: the loop, the lease, merging, and when to try again."""

import logging
import threading
from collections.abc import Callable

from host.rules.game import waiting_on
from host.service.core import Service
from host.service.stored_room import StoredRoom
from host.store import counters, outbox
from host.store.database import Tx
from host.store.errors import StoreError
from host.store.outbox import Letter

LEASE_SECONDS = 15
LONGEST_BACK_OFF = 10
GIVE_UP_SECONDS = 3600
MOST_UNANSWERED = 2  # Each may have arrived.

log = logging.getLogger("partyhost")


def repeat(service: Service, name: str, step: Callable[[], float], stop: threading.Event) -> None:
    """`step` returns the seconds to pause. A new letter cuts a pause short."""
    news = threading.Event()
    service.on_texts.append(news.set)
    while not stop.is_set():
        pause = 1.0
        news.clear()
        try:
            pause = step()
        except StoreError:
            pass  # The lease runs out, and the letter is taken again.
        except Exception as error:  # Its words may hold a number, a key or a player's message.
            log.warning(
                "%s could not pass a message on (%s), and will try again.", name, type(error).__name__
            )
        news.wait(pause)


def due_letters(tx: Tx, address: str, now: float) -> list[Letter]:
    """All of an address's, locked. None where another sender came first."""
    letters = outbox.pending(tx, address)
    return letters if letters and letters[0].not_before <= now else []


def drop_stale_prompts(
    service: Service, tx: Tx, letters: list[Letter], at_hand: StoredRoom | None = None
) -> None:
    """The game may have moved on while they waited."""
    for room_id in {letter.room_id for letter in letters if letter.prompt}:
        saved = at_hand if at_hand and at_hand.row.id == room_id else service.glance(tx, room_id)
        waited = [player.id for player in waiting_on(saved.room)] if saved else []
        for letter in (letter for letter in letters if letter.room_id == room_id):
            stands = saved and letter.wait == saved.room.waits
            if not (stands and (letter.player in waited or not letter.waited)):
                letter.prompt = ""


def gather(tx: Tx, letters: list[Letter], separator: str, fits: Callable[[str], bool]) -> None:
    """Move as many as fit into the first, unless that has been tried: it may be on its last try."""
    first = letters[0]
    for letter in letters[1:]:
        if (
            first.attempts
            or letter.room_id != first.room_id
            or not fits(first.body + separator + letter.body)
        ):
            break
        earlier = first.news if first.prompt in letter.body else first.body
        first.news, first.prompt = f"{earlier}{separator}{letter.news}".strip(), letter.prompt
        first.player, first.wait, first.waited = letter.player, letter.wait, letter.waited
        first.queued_at = max(
            first.queued_at, letter.queued_at
        )  # Fresh words are not given up with old ones.
        outbox.remove(tx, [letter])


def lease(tx: Tx, letter: Letter, now: float, seconds: float = LEASE_SECONDS) -> None:
    """One sender has it for now. Unless that removes it, it goes again."""
    letter.leased, letter.not_before, letter.attempts = True, now + seconds, letter.attempts + 1
    outbox.save(tx, letter)


def put_back(tx: Tx, letter: Letter, until: float) -> None:
    letter.leased, letter.not_before = False, until
    outbox.save(tx, letter)


def back_off(letter: Letter) -> float:
    return min(2.0 ** min(letter.attempts - 1, 8), LONGEST_BACK_OFF)


def is_passing(status: int) -> bool:
    """Of HTTP, with 0 for no answer."""
    return status in (0, 408, 429) or status >= 500


def may_try_again_unanswered(tx: Tx, letter: Letter, now: float) -> bool:
    """Counts a send that got no answer."""
    return (
        counters.add(tx, f"unanswered/{letter.id}", 1, now, expires_at=now + GIVE_UP_SECONDS)
        < MOST_UNANSWERED
    )
