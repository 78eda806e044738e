"""A whole party in one terminal: the real joining, rules and store, with a clock that moves only when told."""

import dataclasses
import math
import random
import re
from collections.abc import Callable
from contextlib import suppress

from host import plugins
from host.cli.bests_file import BestsFile
from host.phone.outgoing import Claim, Outgoing
from host.rules.game import waiting_on
from host.rules.media import MEDIA, TABLE, TERMINAL, TEXT
from host.rules.moves import Sender
from host.rules.room import Channel
from host.service import Service, Visit
from host.service.phone_session import Phone, PhoneSession
from host.service.slow_work import Errands
from host.service.timers import Timers
from host.settings import Settings
from host.store import decks, outbox, rooms
from host.store.database import FILE_NAME, IN_MEMORY, Store, Tx
from host.store.errors import StoreError
from host.talk.hearing.message import clean
from host.talk.telling.memory import Line

HELP = """Ana: WORDS     what Ana sends; JOIN alone joins the latest room
WORDS          needs no name while one player is alone in the room
Table: WORDS   what the big screen sends
@wait SECONDS  moves the clock
@phones        shows from now on the texts that phones would get
@speaker off   plays without the speaker; @speaker on brings it back
# a comment"""
_JOINS = re.compile(r"(?i)join\W*$|(join )?\d{4}\b")
LONGEST_WAIT = 7 * 86400


class BadLine(Exception):
    """Says what to type instead."""


class _SeededService(Service):
    def __init__(self, settings: Settings, clock: Callable[[], float], seed: int) -> None:
        super().__init__(settings, Store(IN_MEMORY, settings.home), clock)
        self._seed, self.followers.everywhere = seed, True
        self._codes = random.Random(seed).sample(range(1000, 10000), 9000)

    def choose_seed_and_code(self) -> tuple[str, str]:
        code = str(self._codes.pop()) if self._codes else ""
        return f"{self._seed}/{code}", code


class Terminal:
    def __init__(
        self, settings: Settings, seed: int, now: float = 0.0, bests: BestsFile | None = None
    ) -> None:
        self.now, self._bests = now, bests
        self.takes_bare_lines = False  # From somebody who is alone in the room.
        plain = dataclasses.replace(settings, password="", rate_limits=False, public_url="http://localhost")
        self.service = _SeededService(plain, lambda: self.now, seed)
        self._timers, self._outgoing = Timers(self.service), Outgoing(self.service, billed=False)
        owners = Store(settings.database_url, settings.home) if settings.llm else None
        self._errands = Errands(self.service, plugins.helpers(settings), counted_in=owners)
        self._channel: Channel = TERMINAL
        self._speaker = True
        self.room_id: int | None = None
        self._said: dict[int, int] = {}  # Each room's last line that has been printed.
        self._names: dict[str, str] = {}
        self._borrow_decks(settings)

    def _borrow_decks(self, settings: Settings) -> None:
        if settings.database_url or (settings.home / FILE_NAME).exists():
            with suppress(StoreError):
                installed = Store(settings.database_url, settings.home)
                found = installed.read(lambda tx: [decks.find(tx, name) for name in decks.installed(tx)[1:]])
                installed.close()
                self.service.store.write(
                    lambda tx: [
                        decks.add(tx, d.name, [c.text for c in d.cards], d.things) for d in found if d
                    ]
                )

    def take(self, line: str) -> list[str]:
        """What to print for a line, beginning with the line itself."""
        printed = self._take(line)
        if self._bests:
            self._bests.save(self.service, self._names.values())
        return printed

    def _who_says_what(self, line: str) -> tuple[str, str]:
        name, colon, text = (part.strip() for part in line.partition(":"))
        saved = (
            self.service.store.read(lambda tx: self.service.look(tx, self.room_id))
            if self.takes_bare_lines
            else None
        )
        typists = [each for key, each in self._names.items() if key != "table"]
        if (
            saved
            and len(typists) == len(saved.room.seated) == 1
            and name.casefold() not in (*self._names, "table")
        ):
            # In mid-game a colon is more likely a plan's, as in "fez: wear it", than a newcomer's.
            if not colon or (saved.room.running and not _JOINS.match(text)):
                return typists[0], line
        if not colon or not name:
            raise BadLine("Start with who speaks, like Ana: roll")
        return name, text

    def _take(self, line: str) -> list[str]:
        if line.startswith(("  Host: ", "  To ")):  # So that a transcript is its own script.
            return []
        line = clean(line)
        if not line or line.startswith("#"):
            return [line] * bool(line)
        if line.startswith("@"):
            return [line, *self._direct(*line[1:].lower().split() or [""])]
        name, text = self._who_says_what(line)
        if self._bests and name.casefold() not in self._names:
            self._bests.bring(self.service, name)
        name = self._names.setdefault(name.casefold(), name)
        if name.casefold() == "table":
            replies = self.service.hear(lambda tx: self._from_the_table(tx, text))
        else:
            replies = self.service.hear(lambda tx: self._from_a_player(tx, name, text))
        return [
            line,
            *self._spoken(),
            *(f"  To {name}: {reply}" for reply in replies if reply),
            *self._texts(),
            *self._hosts_turn(),
        ]

    def _hosts_turn(self) -> list[str]:
        """While the game waits on nobody but the host, the clock runs by itself."""
        printed = []
        while (saved := self.service.store.read(lambda tx: self.service.look(tx, self.room_id))) and (
            saved.room.running and not saved.room.paused and not waiting_on(saved.room)
        ):
            if not self._errands.do_next():
                self.now = max(self.now, saved.row.due_at)
                self._timers.fire_due()
            printed += self._spoken() + self._texts()
        while saved and not saved.room.running and self._errands.do_next():  # An epilogue, or a deck.
            printed += self._spoken() + self._texts()
        return printed

    def _direct(self, directive: str, *rest: str) -> list[str]:
        if directive == "wait":
            return self._wait(rest[0] if len(rest) == 1 else "")
        if directive == "phones":
            self._channel, self._outgoing = TEXT, Outgoing(self.service)
        elif directive == "speaker" and rest in (("on",), ("off",)):
            self._speaker = rest == ("on",)
            self.service.store.write(lambda tx: self._mind_speaker(self.service.visit(tx, self.room_id)))
        elif directive == "help":
            return HELP.split("\n")
        else:
            raise BadLine("I know @wait 30, @phones, @speaker off and @help.")
        return []

    def _wait(self, seconds: str) -> list[str]:
        try:
            until = self.now + float(seconds.removesuffix("s"))
        except ValueError:
            until = math.nan
        if not self.now <= until <= self.now + LONGEST_WAIT:
            raise BadLine("Give the seconds to wait, like @wait 30")
        printed = []
        while (due := self.service.store.read(rooms.next_due_at)) is not None and due <= until:
            self.now = max(self.now, due)
            self._timers.fire_due()
            printed += self._spoken() + self._texts() + self._hosts_turn()
        self.now = max(self.now, until)
        return printed

    def _mind_speaker(self, visit: Visit | None) -> None:
        """The terminal's speaker reads in no time, so it counts as one only for who is texted."""
        if visit:
            visit.saved.row.speaker = self._speaker and MEDIA[self._channel].is_texted
            visit.saved.row.unheard_since = None
            visit.save()

    def _from_the_table(self, tx: Tx, text: str) -> list[str]:
        visit = self.service.visit(tx, self.room_id)
        if visit is None:
            return ["Open a room first, like Ana: new 3 man"]
        visit.secret = "terminal"
        turn, reply = visit.answer(Sender(table=True), TABLE, text)
        return [] if self._speaker and turn.events and not turn.refusal else [reply]

    def _from_a_player(self, tx: Tx, name: str, text: str) -> list[str]:
        session = PhoneSession(
            self.service, tx, Phone(name, self._channel, name, name=name, secret="terminal")
        )
        if text.lower().split()[:1] == ["join"] and not any(map(str.isdigit, text)):
            latest = self.service.look(tx, self.room_id)
            text = f"join {latest.row.code}{text[4:]}" if latest else text
        session.contact.notes.told_keywords |= not MEDIA[self._channel].is_texted
        reply = session.hear(text)
        self.room_id = session.contact.room_id or self.room_id
        if not MEDIA[self._channel].is_texted or not reply:
            return [reply]
        return self._outgoing.reply(
            tx, session.contact, outbox.Letter(session.contact.room_id, None, name, "", reply)
        )

    def _spoken(self) -> list[str]:
        def new_lines(tx: Tx) -> list[Line]:
            visit = self.service.visit(tx, self.room_id)
            if visit is None or not visit.saved.memory.lines:
                return []
            self._mind_speaker(visit)
            said, self._said[visit.id] = self._said.get(visit.id, 0), visit.saved.memory.lines[-1].id
            return [line for line in visit.saved.memory.lines if line.id > said]

        return [f"  Host: {line.text}" for line in self.service.store.write(new_lines) if self._speaker]

    def _texts(self) -> list[str]:
        def send_all(tx: Tx) -> list[str]:
            printed = []
            while (claim := self._outgoing.claim(tx)) != 1:
                if isinstance(claim, Claim):
                    outbox.remove(tx, [claim.letter])
                    printed.append(f"  To {claim.letter.address}: {claim.body}")
            return printed

        return self.service.store.write(send_all)
