"""Voice notes and long texts. They are fetched, heard and read on threads of their own, outside any transaction."""

from functools import partial

import msgspec

from host.service import Service, sending
from host.service.phone_session import read_ahead
from host.service.voice_notes import listen_for, note_of
from host.store import outbox
from host.store.database import Tx
from host.store.outbox import Addresses, Letter
from host.telegram import inbox
from host.telegram.addresses import PRIVATE, SLOW, address_of, chat_of
from host.telegram.bot import Bot
from host.telegram.inbox import STALE_SECONDS, Inbox
from host.telegram.person import Prepared
from host.telegram.updates import Message, Update, User
from host.telegram.words import say
from voice.listening import Listener

LEASE_SECONDS = 45
_LANE = Addresses((SLOW,))


class SlowLane:
    def __init__(self, service: Service, bot: Bot, inbox: Inbox, listener: Listener) -> None:
        self._service, self._bot, self._inbox, self._listener = service, bot, inbox, listener

    def hear_next(self) -> bool:
        """False where nothing is due."""
        store = self._service.store
        address = store.read(lambda tx: outbox.next_address(tx, self._service.clock(), _LANE))
        if address is None:
            return False
        me = self._bot.me()
        if letter := store.write(lambda tx: self._lease(tx, address)):
            self._hear(letter, me)
            store.write(lambda tx: outbox.remove(tx, [letter]))
        return True

    def _lease(self, tx: Tx, address: str) -> Letter | None:
        now = self._service.clock()
        if not (letters := sending.due_letters(tx, address, now)):
            return None
        sending.lease(tx, letters[0], now, LEASE_SECONDS)
        return letters[0]

    def _hear(self, letter: Letter, me: User) -> None:
        update = msgspec.json.decode(letter.news, type=Update)
        key = f"telegram/{me.id}/{update.update_id}/heard"
        if (message := update.message) is None:
            return
        if self._service.clock() > letter.queued_at + STALE_SECONDS:
            self._inbox.once(key, update, lambda post: post.send(message.chat.id, say("backlog")))
        else:
            prepared = self._prepare(letter, message, me)
            self._inbox.once(key, update, lambda post: inbox.hear(post, me, message, prepared))

    def _prepare(self, letter: Letter, message: Message, me: User) -> Prepared:
        service, number = self._service, address_of(chat_of(letter.address))
        if not message.recording:
            return Prepared(reading=read_ahead(service, number, message.words(me)))
        if (expecting := service.store.write(lambda tx: listen_for(service, tx, number))) is None:
            return Prepared()
        if expecting.turn is not None:
            expecting = expecting._replace(turn=letter.wait)  # The one in which it arrived.
        fetch = partial(self._bot.fetch, message.recording.file_id)
        return Prepared(note_of(self._listener, fetch, expecting, PRIVATE))
