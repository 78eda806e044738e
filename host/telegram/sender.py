"""Sends Telegram's share of the outbox, outside any transaction. What waited for one chat goes as one message."""

import logging
from contextlib import suppress

from host.service import Service, sending
from host.service.limits import DAY
from host.store import counters, outbox
from host.store.database import Tx
from host.store.outbox import Addresses, Letter
from host.store.tokens import digest
from host.telegram import choices, groups
from host.telegram.addresses import CHAT, MEDIA, MEMBER, TOAST, chat_of, is_group
from host.telegram.bot import Bot, Failure
from host.telegram.keyboards import Keyboard, keyboard_for
from host.telegram.media import Media
from host.telegram.post import Post, held_until
from host.telegram.private_chat import PrivateChat
from host.telegram.updates import User

WRITING, MAKING = Addresses((CHAT, TOAST)), Addresses((MEDIA,))
LONGEST_MESSAGE = 4096  # In UTF-16.
MAKING_SECONDS = 135
# So that a minute holds at most 19 of a group's 20, which leaves one for a voice note that leaves late.
BURST, GROUP_GAP, PRIVATE_GAP = 3, 3.6, 1.0
_SHUT = ("chat not found", "rights", "chat_write_forbidden", "chat_restricted", "peer_id_invalid")

log = logging.getLogger("partyhost")


class Sender:
    def __init__(self, service: Service, bot: Bot, media: Media) -> None:
        self._service, self._bot, self._media = service, bot, media

    def send_next(self, lane: Addresses) -> bool:
        """False where nothing is due."""
        store = self._service.store
        address = store.read(lambda tx: outbox.next_address(tx, self._service.clock(), lane))
        if address is None:
            return False
        me = self._bot.me()
        if (letter := store.write(lambda tx: self._claim(Post(self._service, tx), address))) is None:
            return True
        try:
            self._send(letter, me)
        except Failure as error:
            failure = error
            store.write(lambda tx: _settle(Post(self._service, tx), me, letter, failure))
        else:
            store.write(lambda tx: outbox.remove(tx, [letter]))
        return True

    def _claim(self, post: Post, address: str) -> Letter | None:
        tx, now = post.tx, self._service.clock()
        if not (letters := sending.due_letters(tx, address, now)):
            return None
        first = letters[0]
        if now >= held_until(first):
            outbox.remove(tx, [first])
            return None
        if not address.startswith(TOAST) and (wait := self._take_slot(tx, chat_of(address), now)):
            sending.put_back(tx, first, now + wait)
            return None
        if address.startswith(CHAT):
            sending.drop_stale_prompts(self._service, tx, letters)
            _drop_the_groups_prompts(post, letters)
            sending.gather(
                tx, letters, "\n", lambda body: len(body.encode("utf-16-le")) <= 2 * LONGEST_MESSAGE
            )
        sending.lease(tx, first, now, MAKING_SECONDS if address.startswith(MEDIA) else sending.LEASE_SECONDS)
        return first

    def _take_slot(self, tx: Tx, chat: int, now: float) -> float:
        """0 where a message may leave now, which is then counted. Otherwise the seconds to wait."""
        if not self._service.limits.on:
            return 0
        name = f"telegram/pace/{digest(str(chat))}"
        gap = GROUP_GAP if is_group(chat) else PRIVATE_GAP
        rested_at = counters.add(tx, name, 0, now, expires_at=now + DAY)
        if (wait := rested_at - (BURST - 1) * gap - now) > 0.001:
            return wait
        counters.add(tx, name, max(now - rested_at, 0) + gap, now)
        return 0

    def _send(self, letter: Letter, me: User) -> None:
        if letter.address.startswith(MEDIA):
            self._media.send(letter)
        elif letter.address.startswith(TOAST):
            with suppress(Failure):  # By a second try it would be too old.
                press_id = letter.address.removeprefix(TOAST)
                self._bot.call("answerCallbackQuery", callback_query_id=press_id, text=letter.news)
        elif letter.body:
            chat = chat_of(letter.address)
            keyboard = self._keyboard(chat, me)
            self._bot.call(
                "sendMessage",
                chat_id=chat,
                text=letter.body,
                link_preview_options={"is_disabled": True},
                **({"reply_markup": {"inline_keyboard": keyboard}} if keyboard else {}),
            )

    def _keyboard(self, chat: int, me: User) -> Keyboard:
        service = self._service
        try:
            return service.store.read(lambda tx: keyboard_for(Post(service, tx), chat, me.username))
        except Exception as error:  # The words are worth sending even so.
            log.error("A Telegram message goes without its buttons (%s).", type(error).__name__)
            return []


def _drop_the_groups_prompts(post: Post, letters: list[Letter]) -> None:
    """A member who can answer with the group's buttons has been asked there.

    Beside news it stays, or the buttons would seem to be about that.
    """
    chat = chat_of(letters[0].address)
    asking = [letter for letter in letters if letter.prompt and not letter.news]
    seat = post.seat_of(chat) if asking else None
    saved = post.room_of(chat) if seat and seat.channel == MEMBER else None
    player = saved.room.find(seat.player) if saved and seat else None
    if saved and player and not choices.is_asked_in_private(saved, player):
        for letter in asking:
            letter.prompt = ""


def _settle(post: Post, me: User, letter: Letter, failure: Failure) -> None:
    now, chat = post.service.clock(), chat_of(letter.address)
    is_shut = failure.status == 403 or any(sign in failure.description.lower() for sign in _SHUT)
    passing = sending.is_passing(failure.status) or failure.is_bad_token
    if failure.unanswered:
        passing = sending.may_try_again_unanswered(post.tx, letter, now)
    if failure.moved_to:
        sending.put_back(post.tx, letter, now)
        groups.move(post, chat, failure.moved_to)
    elif is_shut and letter.address.startswith(CHAT):
        if is_group(chat):
            groups.unbind(post, chat, lost=True)
        elif PrivateChat(post, me, User(chat)).shut():
            sending.put_back(post.tx, letter, held_until(letter))
    elif passing and now < letter.queued_at + sending.GIVE_UP_SECONDS:
        sending.put_back(post.tx, letter, now + (failure.retry_after or sending.back_off(letter)))
    else:
        outbox.remove(post.tx, [letter])
        log.warning("A Telegram message could not be delivered: %s %s", failure.status, failure.description)
