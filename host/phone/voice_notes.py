"""Voice notes by MMS and WhatsApp. They are fetched and heard outside any transaction."""

from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from host.phone import media
from host.phone.outgoing import number_of
from host.phone.texts import Texts
from host.rules.media import TEXT
from host.service import Service
from host.service.voice_notes import Expecting, Note, listen_for, note_of
from host.settings import TwilioAccount
from host.store import answers, phones
from host.store.database import Tx
from host.store.errors import StoreError
from voice.listening import Listener
from voice.turns import in_background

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
        expecting = self._service.store.write(lambda tx: self._listen_for(tx, form))
        if expecting is None:
            return self._texts.receive(form, asked_at, Note())
        fetch = partial(media.fetch, url, self._account)
        note = in_background("voice note", lambda: note_of(self._listener, fetch, expecting, TEXT))
        with suppress(TimeoutError):
            return self._texts.receive(form, asked_at, note.result(SECONDS_IN_A_WEBHOOK))

        def answer_later(note: Future[Note]) -> None:
            with suppress(StoreError):
                self._texts.receive(form, asked_at, note.result(), late=True)

        note.add_done_callback(answer_later)
        return []

    def _listen_for(self, tx: Tx, form: Mapping[str, str]) -> Expecting | None:
        """None where the note is not worth fetching."""
        if answers.find(tx, form.get("MessageSid", "")) or phones.has_opted_out(tx, form["From"]):
            return None
        return listen_for(self._service, tx, number_of(form["From"]))
