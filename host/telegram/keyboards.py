"""The buttons under a message. They are chosen as it leaves, from the room as it then stands."""

from host.rules.room import LOBBY
from host.service.stored_room import StoredRoom
from host.store import phones
from host.telegram import choices, groups
from host.telegram.addresses import address_of, is_group, link, payload_of, private_link
from host.telegram.choices import Choice
from host.telegram.post import Post
from host.telegram.words import say

Keyboard = list[list[dict[str, str]]]
ROW_CHARACTERS, MOST_IN_A_ROW = 30, 6


def keyboard_for(post: Post, chat: int, bot_name: str) -> Keyboard:
    saved = post.room_of(chat)
    if is_group(chat):
        return _for_group(post, saved, bot_name) if saved else _rows(choices.new_games())
    seat, contact = post.seat_of(chat), phones.contact(post.tx, address_of(chat))
    if contact and contact.notes.code:  # They are halfway into a room.
        return _rows(choices.to_claim(contact.notes.taken))
    player = saved.player_in(seat) if saved else None
    if not (saved and player):
        return _rows(choices.new_games())
    own = choices.for_player(saved, player, post.service.clock())
    rows = _rows(own if player.seated else own + choices.new_games())
    if saved.room.phase == LOBBY and player.id == saved.room.leader and not groups.group_of(saved):
        url = link(bot_name, payload_of(saved.row.code, saved.invite), to_a_group=True)
        rows.append([{"text": say("button_group"), "url": url}])
    return rows


def _for_group(post: Post, saved: StoredRoom, bot_name: str) -> Keyboard:
    room, members = saved.room, groups.members(post, saved)
    rows = _rows(choices.for_all(saved, members, post.service.clock()))
    if (not room.running or len(members) < 2) and not room.locked:
        rows.insert(0, [{"text": say("button_join"), "callback_data": choices.to_join(saved).data}])
    is_secret = saved.renderer.expects(None).secret  # Then its absence would show who has sent something.
    if is_secret or any(player.present and choices.plays_in_private(saved, player) for player in members):
        rows.append([{"text": say("button_private"), "url": private_link(bot_name)}])
    return rows


def _rows(offered: list[Choice]) -> Keyboard:
    """A row's buttons are equally wide, so its longest label decides how many fit."""
    rows: Keyboard = []
    for choice in offered:
        button = {"text": choice.label, "callback_data": choice.data}
        row = [*rows[-1], button] if rows else []
        if 0 < len(row) <= MOST_IN_A_ROW and len(row) * max(len(b["text"]) for b in row) <= ROW_CHARACTERS:
            rows[-1] = row
        else:
            rows.append([button])
    return rows
