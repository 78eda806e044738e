"""Voice notes by MMS and WhatsApp. They are fetched and heard outside any transaction."""

import threading
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress

from host.phone import media
from host.phone.outgoing import number_of
from host.phone.texts import Note, Texts
from host.rules.media import TEXT
from host.service import Service, recordings
from host.service.phone_session import seat_of
from host.settings import TwilioAccount
from host.store import answers, phones
from host.store.database import Tx
from host.store.errors import StoreError
from host.talk.telling.renderer import notice
from voice.errors import VoiceError
from voice.hints import Hint
from voice.listening import Listener

SECONDS_IN_A_WEBHOOK = 10  # Twilio gives up after 15.


def audio_in(form: Mapping[str, str]) -> str | None:
    """The address of a message's voice note, where it has one and no words."""
    for number in range(10):
        kind = form.get(f"MediaContentType{number}", "")
        if kind.startswith(("audio/", "video/", "application/o")) and not form.get("Body", "").strip():
            return form.get(f"MediaUrl{number}")
    return None


class VoiceNotes:
    def __init__(self, service: Service, account: TwilioAccount, texts: Texts, listener: Listener) -> None:
        self._service, self._account, self._texts, self._listener = service, account, texts, listener

    def receive(self, url: str, form: Mapping[str, str], asked_at: str) -> list[str]:
        """The texts to answer with. An answer that takes long goes by the outbox."""
        listening = self._service.store.write(lambda tx: self._listen_for(tx, form))
        if listening is None:
            return self._texts.receive(form, asked_at, Note())
        note: Future[Note] = Future()
        threading.Thread(target=lambda: note.set_result(self._hear(url, *listening)), daemon=True).start()
        with suppress(TimeoutError):
            return self._texts.receive(form, asked_at, note.result(SECONDS_IN_A_WEBHOOK))

        def answer_later(note: Future[Note]) -> None:
            with suppress(StoreError):
                self._texts.receive(form, asked_at, note.result(), late=True)

        note.add_done_callback(answer_later)
        return []

    def _listen_for(self, tx: Tx, form: Mapping[str, str]) -> tuple[Hint, int | None, int | None] | None:
        """What to expect, in which turn and room. None where the note is not worth fetching."""
        service, number = self._service, number_of(form["From"])
        if answers.find(tx, form.get("MessageSid", "")) or phones.has_opted_out(tx, form["From"]):
            return None
        if found := seat_of(service, tx, number):
            saved, player_id = found
            return recordings.hint_for(saved, saved.room.find(player_id)), saved.room.waits, saved.row.id
        return (
            (Hint(), None, None)
            if service.limits.may_listen_to_stranger(tx, number, service.clock())
            else None
        )

    def _hear(self, url: str, hint: Hint, turn: int | None, room_id: int | None) -> Note:
        data = media.fetch(url, self._account)
        if data is None:
            return Note(trouble=notice("note_lost", TEXT))
        try:
            heard = self._listener.hear(data, hint, room_id)
        except VoiceError as error:
            return Note(trouble=error.message)
        return Note(heard.text, turn, "" if heard.text else notice("heard_nothing", TEXT))
