"""Calls. A caller is always inside a Gather, and each result, even silence, brings them the news."""

import dataclasses
import re
import secrets
import textwrap
from collections.abc import Mapping

from twilio.twiml.voice_response import Gather, VoiceResponse

from host.door import Door, Phone
from host.rules.game import waiting_on
from host.rules.seats import seat_named
from host.service import Service
from host.settings import TwilioAccount
from host.store import answers, phones, rooms
from host.store.database import Tx
from host.talk.script import SCRIPTS, Expected
from host.talk.telling.voice import notice
from voice.speakable import speakable

ENDED = ("completed", "busy", "failed", "no-answer", "canceled")
# "Anonymous", "restricted" and the like, spelt on a keypad.
_WITHHELD = ("+266696687", "+7378742833", "+86282452253", "+2562533", "+8656696")
LONGEST_SAY = 4000
MENU_KEYS = 9
SECONDS_TO_ANSWER, SECONDS_BETWEEN_NEWS = 5, 2
SILENCES_FROM_A_STRANGER = 10


class Calls:
    def __init__(self, service: Service, account: TwilioAccount) -> None:
        self._service, self._account = service, account

    def answer(self, form: Mapping[str, str], turn: str, asked_at: str = "") -> str:
        """The TwiML for one request of a call. `turn` is the same only in a repeat of that request."""
        if form.get("CallStatus") in ENDED:
            self.hang_up(form)
            return str(VoiceResponse())
        return self._service.store.write(lambda tx: self._answer(tx, form, turn, asked_at))

    def hang_up(self, form: Mapping[str, str]) -> None:
        self._service.store.write(lambda tx: self._hang_up(tx, form))

    def _phone(self, form: Mapping[str, str], asked_at: str = "") -> Phone:
        number = form.get("From", "")
        if number in _WITHHELD or not re.fullmatch(r"\+[0-9]{7,15}", number):
            number = f"call:{form.get('CallSid', '')}"
        via, secret = form.get("To") or self._account.number, f"{self._account.token}/{number}"
        return Phone(number, "call", number, via, secret=secret, asked_at=asked_at)

    def _hang_up(self, tx: Tx, form: Mapping[str, str]) -> None:
        call = form.get("CallSid", "")
        phone = self._phone(form)
        door = Door(self._service, tx, phone)
        # The report of an earlier call may come after they have rung again.
        if door.contact.notes.call != call:
            return
        door.contact.notes.call = door.contact.notes.said = ""
        phones.save(tx, door.contact)
        if door.visit and door.player and door.player.channel == "call":
            door.visit.saved.memory.gathered.pop(door.player.id, None)
            door.act("hang_up")

    def _answer(self, tx: Tx, form: Mapping[str, str], turn: str, asked_at: str) -> str:
        door = Door(self._service, tx, self._phone(form, asked_at))
        call, keys, speech = (form.get(name, "").strip() for name in ("CallSid", "Digits", "SpeechResult"))
        key = f"{call}/{turn}/{keys}/{speech}"
        if turn and (answer := answers.find(tx, key)):
            return answer.decode()
        notes, said = door.contact.notes, []
        if notes.call != call:
            notes.call, notes.silences, notes.menu, notes.code = call, 0, [], ""
            if door.is_seated and door.player:
                said.append(door.hear("status" if door.player.present else "back"))
        if "*" in keys:
            said.append(notes.said)
        elif words := self._words(tx, door, keys, speech):
            notes.silences = 0
            said.append(door.hear(words))
        elif not door.is_seated:
            notes.silences += 1
            said.append(door.hear(""))
        if news := _news(door):
            said.append(news)
        twiml = self._twiml(door, " ".join(filter(None, said)), repeats="*" in keys and not news)
        phones.save(tx, door.contact)
        if turn and any(said):
            answers.add(tx, key, twiml.encode(), self._service.clock())
        return twiml

    def _words(self, tx: Tx, door: Door, keys: str, speech: str) -> str:
        notes = door.contact.notes
        if notes.menu and re.fullmatch(r"[1-9]\.?", speech):  # They read the key aloud.
            keys = speech
        keys = "".join(re.findall("[0-9]", keys))[:20]
        if not keys:
            return speech
        if not door.is_seated:
            return self._stand_in_name(tx, notes.code) if notes.code and len(keys) == 1 else keys
        expected, waited = _expected(door)
        # The game may have moved on since the menu was read out, to where keys are numbers.
        if not notes.menu or (waited and not expected.menu) or (expected.or_numbers and len(keys) > 1):
            return " ".join(keys)
        picks = [notes.menu[int(key) - 1] for key in dict.fromkeys(keys) if 0 < int(key) <= len(notes.menu)]
        return " and ".join(picks) or "repeat"

    def _stand_in_name(self, tx: Tx, code: str) -> str:
        saved = self._service.look(tx, rooms.id_of(tx, code))
        names = (notice("nameless_caller", "call", number=number) for number in range(1, 100))
        return next(name for name in names if not (saved and seat_named(saved.room, name)))

    def _twiml(self, door: Door, said: str, *, repeats: bool) -> str:
        response, notes = VoiceResponse(), door.contact.notes
        if not door.is_seated and notes.silences > SILENCES_FROM_A_STRANGER:
            response.say(notice("goodbye", "call"))
            response.hangup()
            return str(response)
        expected, waited = _expected(door)
        if said and not repeats:
            notes.menu = list(expected.menu[:MENU_KEYS])
            choices = [f"{key} for {words}" for key, words in enumerate(notes.menu, 1)]
            notes.said = said = f"{said} {notice('keypad', 'call', choices=choices)}" if choices else said
        hints = [" ".join(speakable(phrase).replace(",", " ").split())[:100] for phrase in expected.phrases]
        gather = Gather(
            input="dtmf speech",
            action=f"{self._service.settings.public_url}/voice?turn={secrets.token_hex(6)}",
            action_on_empty_result=True,
            timeout=SECONDS_TO_ANSWER if waited else SECONDS_BETWEEN_NEWS,
            speech_timeout=3 if expected.dictation and door.is_seated else "auto",
            num_digits=expected.keys or None,
            hints=",".join(hints[:500]),
            profanity_filter=False,
            barge_in=False,  # The noise of a party would cut every line short.
        )
        for part in textwrap.wrap(speakable(said), LONGEST_SAY):
            gather.say(part)
        response.append(gather)
        return str(response)


def _news(door: Door) -> str:
    """The lines that the caller has yet to hear."""
    visit, player = door.visit, door.player
    if not (visit and player and (gathered := visit.saved.memory.gathered.pop(player.id, None))):
        return ""
    visit.save()
    return " ".join(reversed(dict.fromkeys(words for _, words in reversed(gathered))))


def _expected(door: Door) -> tuple[Expected, bool]:
    """What they may say, and whether the host waits for it."""
    visit, player = door.visit, door.player
    if not (visit and player and player.seated):
        games = tuple(f"new {script.title}" for script in SCRIPTS.values())
        return Expected(games, keys=1 if door.contact.notes.code else 0), True
    expected = visit.saved.voice.expects(player)
    waited = player in waiting_on(visit.room)
    if not waited and not expected.menu:  # Their turn may come before the next Gather, so any keys will do.
        expected = dataclasses.replace(expected, keys=0)
    return expected, waited or (expected.dictation and visit.room.running)
