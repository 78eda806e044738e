"""Voice notes and long texts. They are fetched, heard and read on threads of their own, outside any transaction."""

from contextlib import suppress

import msgspec

from host.rules.moves import Sender
from host.service import Service, recordings
from host.service.phone_session import seat_of
from host.service.reading_ahead import is_long
from host.store import outbox
from host.store.database import Tx
from host.store.outbox import Addresses, Letter
from host.talk.telling.renderer import notice
from host.telegram import inbox
from host.telegram.addresses import PRIVATE, SLOW, address_of, chat_of
from host.telegram.bot import Bot
from host.telegram.inbox import STALE_SECONDS, Inbox
from host.telegram.person import Heard
from host.telegram.updates import Message, Update, User
from host.telegram.words import say
from voice.errors import VoiceError
from voice.hints import Hint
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
        now, letters = self._service.clock(), outbox.pending(tx, address)
        if not letters or letters[0].not_before > now:  # Another thread came first.
            return None
        letters[0].leased, letters[0].not_before = True, now + LEASE_SECONDS
        outbox.save(tx, letters[0])
        return letters[0]

    def _hear(self, letter: Letter, me: User) -> None:
        update = msgspec.json.decode(letter.news, type=Update)
        key = f"telegram/{me.id}/{update.update_id}/heard"
        if (message := update.message) is None:
            return
        if self._service.clock() > letter.queued_at + STALE_SECONDS:
            self._inbox.once(key, update, lambda post: post.send(message.chat.id, say("backlog")))
        else:
            heard = self._prepare(letter, message, me)
            self._inbox.once(key, update, lambda post: inbox.hear(post, me, message, heard))

    def _prepare(self, letter: Letter, message: Message, me: User) -> Heard:
        service = self._service
        found = service.store.read(lambda tx: seat_of(service, tx, address_of(chat_of(letter.address))))
        if message.recording and found:
            saved, player_id = found
            hint = recordings.hint_for(saved, saved.room.find(player_id))
            return self._listen(message.recording.file_id, hint, saved.row.id, letter.wait)
        if message.recording:
            limits, now = service.limits, service.clock()
            if service.store.write(lambda tx: limits.may_listen_to_stranger(tx, letter.address, now)):
                return self._listen(message.recording.file_id, Hint(), None, None)
        elif found and is_long(words := message.words(me)):
            with suppress(VoiceError):  # Then the transaction reads it.
                return Heard(reading=service.ahead.read(found[0], Sender(found[1]), words))
        return Heard()

    def _listen(self, file_id: str, hint: Hint, room_id: int | None, turn: int | None) -> Heard:
        data = self._bot.fetch(file_id)
        if data is None:
            return Heard(trouble=notice("note_lost", PRIVATE))
        try:
            text = self._listener.hear(data, hint, room_id).text
        except VoiceError as error:
            return Heard(trouble=error.message)
        return Heard(text, "" if text else notice("heard_nothing", PRIVATE), turn)
