"""Sends Telegram's share of the outbox, outside any transaction. What waited for one chat goes as one message."""

import logging
from contextlib import suppress

from host.service import Service, mail
from host.service.limits import HOUR
from host.store import outbox
from host.store.database import Tx
from host.store.outbox import Addresses, Letter
from host.telegram import choices, groups
from host.telegram.addresses import CHAT, MEDIA, MEMBER, TOAST, chat_of, is_group
from host.telegram.bot import Bot, Failure
from host.telegram.keyboards import Keyboard, keyboard_for
from host.telegram.media import Media
from host.telegram.post import HELD_SECONDS, Post
from host.telegram.private_chat import PrivateChat
from host.telegram.updates import User

WRITING, MAKING = Addresses((CHAT, TOAST)), Addresses((MEDIA,))
LONGEST_MESSAGE = 4096  # In UTF-16.
MAKING_SECONDS = 120
LONGEST_BACK_OFF, GIVE_UP_SECONDS = 10, HOUR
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
        letters = outbox.pending(tx, address)
        if not letters or letters[0].not_before > now:  # Another sender came first.
            return None
        first = letters[0]
        if now > first.queued_at + HELD_SECONDS:
            outbox.remove(tx, [first])
            return None
        if not address.startswith(TOAST) and (wait := post.take_slot(chat_of(address))):
            first.leased, first.not_before = False, now + wait
            outbox.save(tx, first)
            return None
        if address.startswith(CHAT):
            mail.drop_stale_prompts(self._service, tx, letters)
            _drop_the_groups_prompts(post, letters)
            _gather(tx, letters)
        mail.lease(tx, first, now + MAKING_SECONDS * address.startswith(MEDIA))
        return first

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


def _gather(tx: Tx, letters: list[Letter]) -> None:
    """Move as many as fit into the first."""
    first = letters[0]
    for letter in letters[1:]:
        size = len(f"{first.body}\n{letter.body}".encode("utf-16-le")) // 2
        if size > LONGEST_MESSAGE or letter.room_id != first.room_id:
            break
        earlier = first.news if first.prompt in letter.body else first.body
        first.news, first.prompt = f"{earlier}\n{letter.news}".strip(), letter.prompt
        first.player, first.wait, first.waited = letter.player, letter.wait, letter.waited
        outbox.remove(tx, [letter])


def _settle(post: Post, me: User, letter: Letter, failure: Failure) -> None:
    now, chat = post.service.clock(), chat_of(letter.address)
    is_shut = failure.status == 403 or any(sign in failure.description.lower() for sign in _SHUT)
    passing = failure.status in (0, 408, 429) or failure.status >= 500 or failure.is_bad_token
    if failure.unanswered:  # Each such try may have arrived, so there is only one more.
        passing = post.is_first(f"unanswered/{letter.id}", GIVE_UP_SECONDS)
    if failure.moved_to:
        _put_back(post, letter, now)
        groups.move(post, chat, failure.moved_to)
    elif is_shut and letter.address.startswith(CHAT):
        if is_group(chat):
            groups.unbind(post, chat, lost=True)
        elif PrivateChat(post, me, User(chat)).shut():
            _put_back(post, letter, now + HELD_SECONDS)
    elif passing and now < letter.queued_at + GIVE_UP_SECONDS:
        back_off = min(2.0 ** min(letter.attempts - 1, 8), LONGEST_BACK_OFF)
        _put_back(post, letter, now + (failure.retry_after or back_off))
    else:
        outbox.remove(post.tx, [letter])
        log.warning("A Telegram message could not be delivered: %s %s", failure.status, failure.description)


def _put_back(post: Post, letter: Letter, until: float) -> None:
    letter.leased, letter.not_before = False, until
    outbox.save(post.tx, letter)
