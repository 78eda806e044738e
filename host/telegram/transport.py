"""Telegram, as the host finds it. The rest is loaded only by a host that has a token."""

from dataclasses import replace
from typing import TYPE_CHECKING

from host.rules.media import Medium
from host.service.stored_room import StoredRoom
from host.service.transport import Invitation, Transport, WayIn
from host.store import troubles
from host.store.database import Tx
from host.store.outbox import Letter
from host.talk.telling.memory import Line
from host.telegram import relay
from host.telegram.addresses import (
    CHAT,
    MEDIA,
    MEMBER,
    PRIVATE,
    SLOW,
    TOAST,
    VOICE,
    address_of,
    chat_of,
    is_group,
    link,
    payload_of,
)
from host.telegram.post import Post
from host.telegram.words import say

if TYPE_CHECKING:
    from flask import Flask

    from host.telegram.running import Running
    from host.wiring import Host

LONGEST_PART = 2000  # Characters, each of which may count twice towards Telegram's 4,096.
_IN_PRIVATE = Medium("push", patience=2, lags=True, in_a_chat=True)


class Telegram(Transport):
    prefixes = (CHAT, TOAST, MEDIA, SLOW)
    media = {PRIVATE: _IN_PRIVATE, MEMBER: replace(_IN_PRIVATE, reads_lines=True)}  # noqa: RUF012
    running: "Running | None" = None

    def attach(self, app: "Flask", host: "Host") -> None:
        if self.service.settings.telegram_token:
            from host.telegram.running import Running

            self.running = Running(self.service, host.listener, host.speaker)
            self.running.poller.take_first_look()
            host.jobs += self.running.jobs
        else:
            troubles.forget(self.service.store, PRIVATE)

    def invitation(self, code: str, invite: str) -> Invitation | None:
        me = self.running.bot.known if self.running else None
        if me is None:
            return None
        return Invitation(say("invitation"), link(me.username, payload_of(code, invite)), f"@{me.username}")

    def way_in(self) -> WayIn:
        if self.running is None:
            return WayIn(step=say("way_off"))
        if self.running.poller.is_refused:
            return WayIn(step=say("way_refused"))
        me = self.running.bot.known
        return WayIn(say("way_on_at", name=me.username) if me else say("way_on"))

    def parts(self, letter: Letter) -> list[Letter]:
        if len(letter.body) <= LONGEST_PART or not letter.address.startswith(CHAT):
            return [letter]
        news = [replace(letter, news=piece, prompt="") for piece in _pieces(letter.news)]
        return news + [replace(letter, news="", prompt=piece) for piece in _pieces(letter.prompt)]

    def relay(self, tx: Tx, saved: StoredRoom, address: str, lines: list[Line]) -> list[Letter]:
        post, chat = Post(self.service, tx), chat_of(address)
        if is_group(chat):
            written, spoken = relay.for_group(post, saved, lines), relay.to_speak(post, saved, lines)
        else:
            written, spoken = relay.for_private(post, saved, chat, lines), ""
        letters = [
            Letter(saved.row.id, None, address, "", "\n".join(written)),
            Letter(saved.row.id, None, address_of(chat, MEDIA), VOICE, spoken),
        ]
        return [letter for letter in letters if letter.news]


def _pieces(text: str) -> list[str]:
    pieces = []
    while len(text) > LONGEST_PART:
        cut = max(text.rfind("\n", 1, LONGEST_PART), 0) or max(text.rfind(" ", 1, LONGEST_PART), 0)
        pieces.append(text[: cut or LONGEST_PART])
        text = text[cut or LONGEST_PART :].lstrip()
    return [*pieces, text] if text else pieces
