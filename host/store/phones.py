"""Phones: who has been in touch, which seat each holds, and who has opted out."""

from dataclasses import asdict, dataclass

import msgspec
from sqlalchemy import delete, func, select, text

from host.store.database import Plain, Tx
from host.store.schema import contacts, opt_outs, phone_seats
from host.store.tokens import digest


class OnCall(msgspec.Struct, omit_defaults=True):
    """How a call stands between two of its requests."""

    answered_at: float = 0  # The last request.
    timeout: int = 0  # Of its Gather.
    listening: bool = False  # That Gather takes speech.
    invited: bool = False  # And does so because they pressed the key for it.
    listens_in_vain: int = 0
    quiet_seconds: float = 0  # Since a key, or words that meant something.
    told: list[str] = []  # Notices that are not said again.
    seconds: float = 0
    minutes: int = 0  # Counted so far.
    unbilled: tuple[int, int] = (0, 0)  # Minutes and listens that are on no room's bill yet.


class Notes(msgspec.Struct, omit_defaults=True):
    """What the host remembers of a phone between messages."""

    greeted: bool = False
    told_keywords: bool = False  # STOP and HELP are named once.
    code: str = ""  # Half of a join, while the host asks for the other half.
    name: str = ""
    taken: str = ""  # The name that they asked for, and may claim with ME.
    call: str = ""  # The call that they are on.
    said: str = ""  # The last thing said on it, for the star key.
    menu: list[str] = []  # What the keys stood for then.
    silences: int = 0
    capped_on: int = 0  # The day on which they were told of the daily cap.
    chain: int = 0  # Replies that have followed each other closely.
    replied_at: float = 0
    whatsapp_at: float = 0  # Their last message there.
    on_call: OnCall = msgspec.field(default_factory=OnCall)
    replaced_calls: list[str] = []  # Were still up when they rang again.
    may_watch: str = ""  # The code of the room that they were told to text WATCH for.


@dataclass(slots=True)
class Contact:
    number: str
    room_id: int | None
    notes: Notes


@dataclass(frozen=True, slots=True)
class Seat:
    room_id: int
    number: str
    player: int
    key: int
    channel: str
    address: str  # The number as Twilio writes it, which for WhatsApp has a prefix.
    via: str  # The host's number that they wrote to.


_NOTES = msgspec.json.Decoder(Notes)
_TOUCH = Plain(
    "INSERT INTO contacts (number, notes, seen_at) VALUES (:number, :notes, :now)"
    " ON CONFLICT (number) DO UPDATE SET seen_at = :now"
)
_CONTACT = Plain("SELECT room_id, notes FROM contacts WHERE number = :number")
_LOCKED_CONTACT = Plain(_CONTACT.sql, locks=True)
_SAVE = Plain("UPDATE contacts SET room_id = :room_id, notes = :notes WHERE number = :number")
_SEATS = Plain(f"SELECT {', '.join(Seat.__slots__)} FROM phone_seats WHERE room_id = :room_id")
_SEAT = Plain(f"{_SEATS.sql} AND number = :number")
_SIT = text(
    "INSERT INTO phone_seats (room_id, number, player, key, channel, address, via)"
    " VALUES (:room_id, :number, :player, :key, :channel, :address, :via) ON CONFLICT (room_id, number)"
    " DO UPDATE SET player = :player, key = :key, channel = :channel, address = :address, via = :via"
)
_OPTED_OUT = Plain("SELECT 1 FROM opt_outs WHERE digest = :digest")


def touch(tx: Tx, number: str, now: float) -> Contact:
    """The contact, made if it is new. Its row stays locked, so one phone's messages take turns."""
    tx.plain(_TOUCH, {"number": number, "notes": b"{}", "now": now})
    [(room_id, notes)] = tx.plain(_CONTACT, {"number": number})
    return Contact(number, room_id, _NOTES.decode(notes))


def contact(tx: Tx, number: str, *, lock: bool = False) -> Contact | None:
    found = tx.plain(_LOCKED_CONTACT if lock else _CONTACT, {"number": number})
    return next((Contact(number, room_id, _NOTES.decode(notes)) for room_id, notes in found), None)


def save(tx: Tx, contact: Contact) -> None:
    notes = msgspec.json.encode(contact.notes)
    tx.plain(_SAVE, {"number": contact.number, "room_id": contact.room_id, "notes": notes})


def count_seated(tx: Tx, channels: tuple[str, ...] = ()) -> int:
    """Those who sit by one of these channels, or else everybody."""
    seated, seat = select(func.count(contacts.c.room_id)), phone_seats.c
    own = (seat.room_id == contacts.c.room_id, seat.number == contacts.c.number, seat.channel.in_(channels))
    return int(tx.value(seated.where(*own) if channels else seated))


def forget_strangers(tx: Tx, before: float) -> None:
    tx.run(delete(contacts).where(contacts.c.room_id.is_(None), contacts.c.seen_at < before))


def seat(tx: Tx, room_id: int, number: str) -> Seat | None:
    return next((Seat(*row) for row in tx.plain(_SEAT, {"room_id": room_id, "number": number})), None)


def seats(tx: Tx, room_id: int) -> dict[tuple[int, int], Seat]:
    """A room's phones, by player and key."""
    found = (Seat(*row) for row in tx.plain(_SEATS, {"room_id": room_id}))
    return {(each.player, each.key): each for each in found}


def sit(tx: Tx, seat: Seat) -> None:
    tx.run(_SIT, asdict(seat))


def has_opted_out(tx: Tx, address: str) -> bool:
    return bool(tx.plain(_OPTED_OUT, {"digest": digest(address)}))


def opt_out(tx: Tx, address: str) -> None:
    """Kept as a hash, since it must outlive the room that held the number."""
    tx.run(text("INSERT INTO opt_outs VALUES (:digest) ON CONFLICT DO NOTHING"), {"digest": digest(address)})


def opt_in(tx: Tx, address: str) -> bool:
    """Whether they had opted out."""
    return tx.run(delete(opt_outs).where(opt_outs.c.digest == digest(address))) > 0
