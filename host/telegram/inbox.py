"""An update's way in: once for each id, in the transaction of its move."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from host.service import Service
from host.service.limits import DAY, MINUTE
from host.service.reading_ahead import is_long
from host.store import answers, outbox
from host.store.database import Tx
from host.store.errors import StoreError, StoreFull, StoreLocked
from host.store.outbox import Letter
from host.telegram import groups
from host.telegram.addresses import MEMBER, SLOW, address_of, is_group
from host.telegram.group_chat import GroupChat
from host.telegram.person import Prepared
from host.telegram.post import Post
from host.telegram.private_chat import PrivateChat
from host.telegram.updates import Membership, Message, Press, Update, User
from host.telegram.words import say

STALE_SECONDS = 5 * MINUTE  # By then the table has moved on.
MOST_NOTES_WAITING = 4  # From one person.

log = logging.getLogger("partyhost")


class Inbox:
    def __init__(self, service: Service) -> None:
        self._service = service

    def take(self, raw: Any, bot: User, telegrams_time: float) -> None:
        """Raises only where the store is down, so that the update is left to come again."""
        try:
            update = msgspec.convert(raw, Update)
        except (msgspec.ValidationError, UnicodeError):
            log.warning("Telegram sent an update that cannot be read, and it is passed over.")
            return
        key = f"telegram/{bot.id}/{update.update_id}"
        self.once(key, update, lambda post: _route(post, bot, update, telegrams_time))

    def once(self, key: str, update: Update, work: Callable[[Post], None]) -> None:
        guarded = partial(self._unless_done, key, work)
        try:
            with suppress(StoreError):  # It may pass, so it gets a second try.
                return self._service.hear(guarded)
            self._service.hear(guarded)
        except (
            StoreLocked,
            StoreFull,
        ):  # Any other may be this update's own doing, and would block the rest.
            raise
        except Exception as error:  # Its words may quote a player.
            self._service.store.write(partial(self._unless_done, key, lambda post: _apologise(post, update)))
            log.error("A Telegram update failed (%s), and its sender was told.", type(error).__name__)

    def _unless_done(self, key: str, work: Callable[[Post], None], tx: Tx) -> None:
        if answers.find(tx, key) is None:
            # Dated ahead, since Telegram may bring it again for a day.
            answers.add(tx, key, b"", self._service.clock() + DAY)
            work(Post(self._service, tx))


def hear(post: Post, bot: User, message: Message, prepared: Prepared) -> None:
    if message.sender and is_group(message.chat.id):
        GroupChat(post, bot, message.chat.id, message.sender).message(message, prepared)
    elif message.sender:
        PrivateChat(post, bot, message.sender).message(message, prepared)


def _route(post: Post, bot: User, update: Update, telegrams_time: float) -> None:
    if update.callback_query:
        _press(post, bot, update.callback_query)
    elif update.my_chat_member:
        _membership(post, bot, update.my_chat_member)
    elif (message := update.message) is None:
        return
    elif message.migrate_to_chat_id or message.migrate_from_chat_id:
        chat = message.chat.id
        groups.move(post, message.migrate_from_chat_id or chat, message.migrate_to_chat_id or chat)
    elif message.sender and (message.is_for(bot) or not is_group(message.chat.id)):
        if telegrams_time <= message.date + STALE_SECONDS:
            _hear_or_queue(post, bot, update, message, message.sender)
        elif post.is_first(f"backlog/{message.chat.id}", MINUTE):
            post.send(message.chat.id, say("backlog"))


def _hear_or_queue(post: Post, bot: User, update: Update, message: Message, sender: User) -> None:
    """The slow lane is stored, so a note that was confirmed outlives a kill. Its sender's order is kept."""
    address = address_of(sender.id, SLOW)
    ahead = len(outbox.pending(post.tx, address))
    if message.recording and ahead >= MOST_NOTES_WAITING:
        post.send(sender.id, say("notes_behind"))
    elif message.recording or ahead or is_long(message.text):
        saved = post.room_of(sender.id)
        letter = Letter(None, None, address, "", msgspec.json.encode(update).decode())
        letter.wait = saved.room.waits if saved else 0
        post.add(letter)
    else:
        hear(post, bot, message, Prepared())


def _press(post: Post, bot: User, press: Press) -> None:
    if press.message and is_group(press.message.chat.id):
        GroupChat(post, bot, press.message.chat.id, press.sender).press(press)
    else:
        PrivateChat(post, bot, press.sender).press(press)


def _membership(post: Post, bot: User, change: Membership) -> None:
    chat, is_in = change.chat, change.new_chat_member.is_in
    if chat.type == "private":
        seat = post.seat_of(chat.id)
        if not is_in and seat and seat.channel != MEMBER:  # A member plays on in the group.
            PrivateChat(post, bot, change.sender).shut()
    elif not is_in:
        groups.unbind(post, chat.id, lost=True)
    elif chat.type != "channel" and not change.old_chat_member.is_in:
        GroupChat(post, bot, chat.id, change.sender).greet()


def _apologise(post: Post, update: Update) -> None:
    if update.callback_query:
        post.toast(update.callback_query.id, say("fault"))
    elif update.message:
        post.add(Letter(None, None, address_of(update.message.chat.id), "", say("fault")))
