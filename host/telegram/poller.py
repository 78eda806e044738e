"""Fetches updates. One is confirmed to Telegram only after its move is committed."""

import logging
import threading
from concurrent.futures import wait
from contextlib import suppress

from host.service import Service
from host.store import leases
from host.store.errors import StoreError
from host.telegram import menu, troubles
from host.telegram.bot import Bot, Failure
from host.telegram.inbox import Inbox
from voice.turns import in_background

POLL_SECONDS, LEASE_SECONDS, RENEW_SECONDS = 10, 20, 5
PAUSE_SECONDS, BAD_TOKEN_SECONDS = 3, 60
CALM_SECONDS = 30  # Two pollers win by turns, so one good poll proves nothing.
FAILURES_WORTH_TELLING = 3
FIRST_LOOK_SECONDS = 2

log = logging.getLogger("partyhost")


class Poller:
    def __init__(self, service: Service, bot: Bot, inbox: Inbox) -> None:
        self._service, self._bot, self._inbox = service, bot, inbox
        self._holder, self._renew_at = leases.Holder(), 0.0
        self._offset: int | None = None
        self._failures, self._calm_at = 0, 0.0
        self._has_menu = False
        self.is_refused = False  # Its token, at the last try.

    def take_first_look(self) -> None:
        """So that the terminal names the bot, and does not call a wrong token on. It holds up a start only briefly."""

        def look() -> None:
            try:
                self._bot.me()
            except Failure as failure:
                self.is_refused = failure.is_bad_token

        wait([in_background("telegram", look)], FIRST_LOOK_SECONDS)

    def run(self, stop: threading.Event) -> None:
        pause = 0.0
        while not stop.wait(pause):
            pause = PAUSE_SECONDS
            try:
                pause = self.poll()
            except StoreError:
                pass  # What was not confirmed comes again.
            except Exception as error:  # Its words may quote a player.
                log.error("Telegram's poller failed (%s), and goes on.", type(error).__name__)

    def poll(self) -> float:
        """Take one batch. Returns the seconds until it is worth asking again."""
        try:
            me = self._bot.me()  # Every server needs its name, for the invitation.
            if not self._is_elected():
                return 1
            updates, telegrams_time = self._bot.updates(self._offset, POLL_SECONDS)
        except Failure as failure:
            return self._note(failure)
        # An offset is sent only once, since after a quiet week the next id may be lower.
        self._offset, self._failures, self.is_refused = None, 0, False
        for update in updates:
            self._inbox.take(update, me, telegrams_time or self._service.clock())
            with suppress(LookupError, TypeError):  # One with no id is confirmed with the next.
                self._offset = update["update_id"] + 1
        if not self._has_menu:
            self._has_menu = True
            menu.publish(self._bot)
        store = self._service.store
        if self._service.clock() >= self._calm_at and store.read(troubles.standing):
            store.write(lambda tx: troubles.tell_owner(tx, ""))
        return 0

    def _is_elected(self) -> bool:
        store, name, now = self._service.store, self._bot.lease, self._service.clock()
        if now < self._renew_at:
            return True
        free = store.read(lambda tx: leases.holder(tx, name, now)) in (None, self._holder)
        if free and store.write(lambda tx: leases.take(tx, name, self._holder, now, LEASE_SECONDS)):
            self._renew_at = now + RENEW_SECONDS
            return True
        self._offset = None
        return False

    def _note(self, failure: Failure) -> float:
        trouble = troubles.trouble_of(failure)
        self._failures, self.is_refused = self._failures + 1, failure.is_bad_token
        if trouble == troubles.SECOND_POLLER:
            self._calm_at = self._service.clock() + CALM_SECONDS
        if trouble != troubles.UNREACHABLE or self._failures >= FAILURES_WORTH_TELLING:
            self._service.store.write(lambda tx: troubles.tell_owner(tx, trouble))
        return BAD_TOKEN_SECONDS if failure.is_bad_token else failure.retry_after or PAUSE_SECONDS
