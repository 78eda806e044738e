"""The parts of a host that has a token, and their threads."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from host.service import Service, sending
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
        repeat = partial(sending.repeat, self._service, "Telegram")
        return [self.poller.run, *(partial(repeat, partial(self._pause_after, step)) for step in steps)]

    def _pause_after(self, step: Callable[[], bool]) -> float:
        with suppress(Failure):  # The lease runs out, and the letter is taken again.
            if self.bot.known and step():  # The poller finds out who it is.
                return 0
        return LOOK_SECONDS
