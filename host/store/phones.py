"""Phones: who has been in touch, which seat each holds, and who has opted out."""

from dataclasses import asdict, dataclass

import msgspec
from sqlalchemy import bindparam, delete, func, select, text, update

from host.store.database import Tx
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
_TOUCH = text(
    "INSERT INTO contacts (number, notes, seen_at) VALUES (:number, :notes, :now)"
    " ON CONFLICT (number) DO UPDATE SET seen_at = :now"
)
_CONTACT = select(contacts.c.room_id, contacts.c.notes).where(contacts.c.number == bindparam("number"))
_SAVE = update(contacts).where(contacts.c.number == bindparam("row"))
_SEATS = select(phone_seats).where(phone_seats.c.room_id == bindparam("room_id"))
_SEAT = _SEATS.where(phone_seats.c.number == bindparam("number"))
_SIT = text(
    "INSERT INTO phone_seats (room_id, number, player, key, channel, address, via)"
    " VALUES (:room_id, :number, :player, :key, :channel, :address, :via) ON CONFLICT (room_id, number)"
    " DO UPDATE SET player = :player, key = :key, channel = :channel, address = :address, via = :via"
)
_OPTED_OUT = select(opt_outs.c.digest).where(opt_outs.c.digest == bindparam("digest"))


def touch(tx: Tx, number: str, now: float) -> Contact:
    """The contact, made if it is new. Its row stays locked, so one phone's messages take turns."""
    tx.run(_TOUCH, {"number": number, "notes": b"{}", "now": now})
    room_id, notes = tx.row(_CONTACT, {"number": number})
    return Contact(number, room_id, _NOTES.decode(notes))


def contact(tx: Tx, number: str, *, lock: bool = False) -> Contact | None:
    row = tx.row(_CONTACT.with_for_update() if lock else _CONTACT, {"number": number})
    return Contact(number, row.room_id, _NOTES.decode(row.notes)) if row else None


def save(tx: Tx, contact: Contact) -> None:
    notes = msgspec.json.encode(contact.notes)
    tx.run(_SAVE, {"row": contact.number, "room_id": contact.room_id, "notes": notes})


def count_seated(tx: Tx) -> int:
    return int(tx.value(select(func.count(contacts.c.room_id))))


def forget_strangers(tx: Tx, before: float) -> None:
    tx.run(delete(contacts).where(contacts.c.room_id.is_(None), contacts.c.seen_at < before))


def seat(tx: Tx, room_id: int, number: str) -> Seat | None:
    row = tx.row(_SEAT, {"room_id": room_id, "number": number})
    return Seat(*row) if row else None


def seats(tx: Tx, room_id: int) -> dict[tuple[int, int], Seat]:
    """A room's phones, by player and key."""
    return {(row.player, row.key): Seat(*row) for row in tx.rows(_SEATS, {"room_id": room_id})}


def sit(tx: Tx, seat: Seat) -> None:
    tx.run(_SIT, asdict(seat))


def has_opted_out(tx: Tx, address: str) -> bool:
    return tx.value(_OPTED_OUT, {"digest": digest(address)}) is not None


def opt_out(tx: Tx, address: str) -> None:
    """Kept as a hash, since it must outlive the room that held the number."""
    tx.run(text("INSERT INTO opt_outs VALUES (:digest) ON CONFLICT DO NOTHING"), {"digest": digest(address)})


def opt_in(tx: Tx, address: str) -> bool:
    """Whether they had opted out."""
    return tx.run(delete(opt_outs).where(opt_outs.c.digest == digest(address))) > 0
