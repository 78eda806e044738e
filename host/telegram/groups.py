"""A group and its room. The group is a contact whose room is that one, and the room relays its lines to it."""

from dataclasses import replace

from host.rules.room import Player
from host.service.stored_room import StoredRoom
from host.service.visit import Visit
from host.store import counters, outbox, phones
from host.store.database import Tx
from host.store.phones import Seat
from host.telegram.addresses import CHAT, MEDIA, MEMBER, PRIVATE, address_of, chat_of, is_group
from host.telegram.post import Post
from host.telegram.words import say


def group_of(saved: StoredRoom) -> int | None:
    chats = (chat_of(address) for address in saved.memory.relayed_to if address.startswith(CHAT))
    return next(filter(is_group, chats), None)


def members(post: Post, saved: StoredRoom) -> list[Player]:
    """And whoever plays in private, since they may be in the group too."""
    seats = phones.seats(post.tx, saved.row.id)
    own = ((player, seats.get((player.id, player.key))) for player in saved.room.seated)
    return [player for player, seat in own if seat and seat.address.startswith(CHAT)]


def bind(post: Post, chat: int, visit: Visit) -> None:
    unbind(post, chat)
    _point(post, chat, visit.id)
    visit.saved.memory.relayed_to.append(address_of(chat))
    visit.save()


def unbind(post: Post, chat: int, *, lost: bool = False) -> None:
    """Its members play on in private."""
    saved = post.room_of(chat)
    if visit := post.service.visit(post.tx, saved.row.id) if saved else None:
        _point(post, chat, None)
        visit.saved.memory.relayed_to.remove(address_of(chat))
        for seat in phones.seats(post.tx, visit.id).values():
            if seat.channel == MEMBER:
                player = set_channel(post, visit, seat, PRIVATE)
                if lost and player and player.seated:
                    post.send(
                        chat_of(seat.address), f"{say('group_lost')} {visit.saved.renderer.hint(player)}"
                    )
        visit.save()
    for lane in (CHAT, MEDIA) if lost else ():
        outbox.remove(post.tx, outbox.pending(post.tx, address_of(chat, lane)))


def move(post: Post, old: int, new: int) -> None:
    """It has become a supergroup. Telegram says so up to three times."""
    saved = post.room_of(old)
    if visit := post.service.visit(post.tx, saved.row.id) if saved else None:
        _point(post, old, None)
        visit.saved.memory.relayed_to.remove(address_of(old))
        bind(post, new, visit)
    for lane in (CHAT, MEDIA):
        for letter in outbox.pending(post.tx, address_of(old, lane)):
            outbox.save(post.tx, replace(letter, address=address_of(new, lane)))


def set_channel(post: Post, visit: Visit, seat: Seat, channel: str) -> Player | None:
    """Their player, if the seat is still theirs. The visit is then to be saved."""
    phones.sit(post.tx, replace(seat, channel=channel))
    if player := visit.saved.player_in(seat):
        player.channel = channel
    return player


def speaks(tx: Tx, room_id: int, now: float) -> bool:
    return counters.get(tx, f"telegram/voice/{room_id}", now) > 0


def set_voice(tx: Tx, room_id: int, now: float, *, on: bool) -> None:
    counters.add(tx, f"telegram/voice/{room_id}", on - speaks(tx, room_id, now), now, room_id=room_id)


def _point(post: Post, chat: int, room_id: int | None) -> None:
    contact = phones.touch(post.tx, address_of(chat), post.service.clock())
    contact.room_id = room_id
    phones.save(post.tx, contact)
