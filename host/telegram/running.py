"""The parts of a host that has a token, and their threads."""

import logging
import threading
from collections.abc import Callable
from functools import partial

from host.service import Service
from host.store.errors import StoreError
from host.telegram.bot import Bot, Failure
from host.telegram.inbox import Inbox
from host.telegram.media import Media
from host.telegram.poller import Poller
from host.telegram.sender import MAKING, WRITING, Sender
from host.telegram.slow_lane import SlowLane
from voice.listening import Listener
from voice.speaking import Speaker

WRITERS, HEARERS = 3, 2
LOOK_SECONDS = 0.5

log = logging.getLogger("partyhost")


class Running:
    def __init__(self, service: Service, listener: Listener, speaker: Speaker) -> None:
        self._service, self.bot, inbox = service, Bot(service.settings), Inbox(service)
        self.poller = Poller(service, self.bot, inbox)
        sender = Sender(service, self.bot, Media(service, self.bot, speaker))
        self.hear_next = SlowLane(service, self.bot, inbox, listener).hear_next
        self.write_next, self.make_next = (partial(sender.send_next, lane) for lane in (WRITING, MAKING))

    @property
    def jobs(self) -> list[Callable[[threading.Event], None]]:
        steps: list[Callable[[], bool]] = [
            *[self.write_next] * WRITERS,
            *[self.hear_next] * HEARERS,
            self.make_next,
        ]
        return [self.poller.run, *(partial(self._repeat, step) for step in steps)]

    def _repeat(self, step: Callable[[], bool], stop: threading.Event) -> None:
        news = threading.Event()
        self._service.on_texts.append(news.set)
        while not stop.is_set():
            news.clear()
            try:
                if self.bot.known and step():  # The poller finds out who it is.
                    continue
            except (StoreError, Failure):
                pass  # The lease runs out, and the letter is taken again.
            except Exception as error:  # Its words may quote a player.
                log.error("Telegram's outbox failed (%s), and goes on.", type(error).__name__)
            news.wait(LOOK_SECONDS)
