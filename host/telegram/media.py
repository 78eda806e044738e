"""Voice notes and the recap's picture. A letter says what to make, and it is made as it leaves."""

import logging
from contextlib import closing

from host.service import Service
from host.service.recaps import picture_of
from host.store.outbox import Letter
from host.telegram import opus
from host.telegram.addresses import VOICE, chat_of
from host.telegram.bot import Bot
from host.telegram.words import say
from voice.errors import VoiceError
from voice.speaking import Speaker
from voice.workers import Worker

log = logging.getLogger("partyhost")


class Media:
    def __init__(self, service: Service, bot: Bot, speaker: Speaker) -> None:
        self._service, self._bot, self._speaker = service, bot, speaker

    def send(self, letter: Letter) -> None:
        (self._speak if letter.via == VOICE else self._show_recap)(letter)

    def _speak(self, letter: Letter) -> None:
        try:
            with closing(Worker(seconds=30)) as worker:
                note = worker.call(opus.encoded, self._speaker.wav(letter.news, letter.room_id))
        except VoiceError as error:
            log.error("A voice note is left out, and its words were sent in writing. %s", error)
        else:
            self._bot.call("sendVoice", {"voice": ("host.ogg", note)}, chat_id=chat_of(letter.address))

    def _show_recap(self, letter: Letter) -> None:
        token, now = letter.news.rpartition("/")[2], self._service.clock()
        if picture := picture_of(self._service.store, token, now):  # It may be deleted.
            fields = {"chat_id": chat_of(letter.address), "caption": say("recap", link=letter.news)}
            self._bot.call("sendPhoto", {"photo": ("recap.png", picture)}, **fields)
