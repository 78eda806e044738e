"""One request of a call: what the caller did, and what they hear next."""

import logging
import re

from host.phone import failures, gathers
from host.phone.call_meter import NEARLY_SPENT, CallMeter
from host.rules.media import CALL
from host.rules.moves import Refused
from host.rules.seats import seat_named
from host.service import Service
from host.service.phone_session import PhoneSession
from host.store import rooms
from host.store.database import Tx
from host.store.phones import OnCall
from host.talk.hearing import consent
from host.talk.hearing.message import MAX_MESSAGE, parse
from host.talk.script import Expected
from host.talk.telling.renderer import notice, refusal_words

MENU_KEYS = 9
KEY_TO_SPEAK = "0"  # No menu has it, and no code starts with it.
SECONDS_TO_ANSWER, SECONDS_TO_THINK, SECONDS_BETWEEN_NEWS = 5, 10, 2
# Speech stays on for this many Gathers that bring nothing: the four minutes that a plan may take.
LISTENS_IN_VAIN, LISTENS_TO_A_STRANGER = 24, 5
SILENCES_FROM_A_STRANGER = 10
FORGOTTEN_SECONDS, WARNING_SECONDS = 600, 60

log = logging.getLogger("partyhost")


class Exchange:
    def __init__(self, service: Service, tx: Tx, session: PhoneSession) -> None:
        self._service, self._tx, self._session, self._now = service, tx, session, service.clock()
        self._notes, self._meter = session.contact.notes, CallMeter(service, tx, session.contact)
        self.said: list[str] = []
        self._invited = self._asks_again = self._repeats = False

    @property
    def _call(self) -> OnCall:
        return self._notes.on_call

    def pick_up(self, call: str, caller: str) -> bool:
        session, notes, capped = self._session, self._notes, self._meter.share_spent() >= 1
        if not self._service.limits.may_pick_up(
            self._tx, caller, self._now, seated=session.is_seated, capped=capped
        ):
            return False
        notes.replaced_calls = (
            [*notes.replaced_calls[-7:], notes.call] if notes.call else notes.replaced_calls
        )
        notes.call, notes.silences, notes.menu, notes.code = call, 0, [], ""
        notes.on_call = OnCall(answered_at=self._now)
        if session.is_seated and session.player and not capped:
            self.said.append(session.hear("status" if session.player.present else "back"))
        return True

    def answer(self, keys: str, speech: str) -> str:
        call, capped = self._call, self._meter.share_spent() >= 1
        seconds = max(self._now - call.answered_at, 0 if keys or speech else call.timeout)
        call.answered_at, call.quiet_seconds = self._now, call.quiet_seconds + seconds
        self._meter.count(seconds=seconds)
        if keys or speech:
            self._take(keys, speech)
        elif not (self._session.is_seated or self._session.is_knocking or capped):
            self._ask_a_stranger()
        if news := _news(self._session):
            self.said.append(news)
            self._repeats = False
        if capped:
            log.warning("A call was ended at the day's cap. PARTYHOST_CALL_DOLLARS_PER_DAY raises it.")
            return self._end("calls_capped")
        if self._session.player and self._session.player.status == "kicked":
            return gathers.goodbye(refusal_words(Refused("was_kicked"), CALL))
        forgotten = "still_there" in call.told and call.quiet_seconds >= FORGOTTEN_SECONDS + WARNING_SECONDS
        if forgotten or (not self._session.is_seated and self._notes.silences > SILENCES_FROM_A_STRANGER):
            return self._end("goodbye")
        return self._wait()

    def _ask_a_stranger(self) -> None:
        session = self._session
        self._notes.silences += 1
        self.said.append(_notice("ask_back") if session.player and not self._notes.code else session.hear(""))

    def _take(self, keys: str, speech: str) -> None:
        session, notes, call = self._session, self._notes, self._call
        waited = session.is_seated and gathers.expected_of(session)[1]
        before = (session.is_seated, notes.code, notes.taken)
        if notes.menu and re.fullmatch(r"[1-9]\.?", speech):  # They read the key aloud.
            keys = speech
        if "*" in keys and _has_moved_on(session):
            self._hear("repeat")
        elif "*" in keys:
            self.said.append(notes.said)
            self._repeats = True
        elif keys == KEY_TO_SPEAK and not (waited and call.listening):
            self.said.append(_notice("go_ahead"))
            self._invited = self._repeats = True
        elif keys and "still_there" in call.told and not waited:
            self.said.append(_notice("staying_on"))
        elif words := self._words(keys) or speech:
            self._hear(words)
        # The noise of a party comes as speech too, and shows nobody to be there.
        if keys or session.understood or before != (session.is_seated, notes.code, notes.taken):
            call.quiet_seconds = call.listens_in_vain = notes.silences = 0
            call.told = [kind for kind in call.told if kind != "still_there"]
        else:
            notes.silences += not session.is_seated

    def _hear(self, words: str) -> None:
        session = self._session
        was_seated, in_so_many_words = (
            session.is_seated,
            consent.names_texts_to_stop(parse(words[:MAX_MESSAGE])),
        )
        reply = "" if in_so_many_words else session.hear(words)
        if in_so_many_words or session.wants_silence:
            failures.stop_texting(self._tx, session.contact.number)
            self.said.append(_notice("opted_out_on_a_call"))
            return
        if not reply and self._call.invited and session.visit:
            reply = session.visit.saved.renderer.hint(session.player)
            self._call.told = [kind for kind in self._call.told if kind != "key_to_speak"]
        else:
            self._asks_again = was_seated and not session.understood and reply.endswith("?")
        self.said.append(reply)

    def _words(self, keys: str) -> str:
        if (keys := gathers.digits_in(keys)) and self._session.is_seated:
            return gathers.words_for_keys(self._session, keys)
        return self._stand_in_name() if self._notes.code and len(keys) == 1 else keys

    def _stand_in_name(self) -> str:
        saved = self._service.glance(self._tx, rooms.id_of(self._tx, self._notes.code))
        names = (notice("nameless_caller", CALL, number=number) for number in range(1, 100))
        return next(name for name in names if not (saved and seat_named(saved.room, name)))

    def _end(self, why: str) -> str:
        step_away(self._session)
        self.said.append(_notice(why))
        return gathers.goodbye(gathers.as_said(self._session, " ".join(self.said)))

    def _wait(self) -> str:
        call, said = self._call, " ".join(filter(None, self.said))
        expected, waited = gathers.expected_of(self._session)
        if said and not self._repeats:
            said = self._with_menu(said, expected)
        was_listening = call.listening
        self._choose_to_listen(asked=waited or self._asks_again)
        # Whoever is asked something and cannot just answer is told how, and everybody is told once.
        prompted = (said and (waited or expected.menu)) or (waited and was_listening)
        if not call.listening and (prompted or "key_to_speak" not in call.told):
            call.told = [*{*call.told, "key_to_speak"}]
            said = f"{said} {_notice('key_to_speak' if prompted else 'key_while_waiting')}"
        if call.listening and not said:
            call.timeout = SECONDS_TO_THINK
        else:
            call.timeout = SECONDS_TO_ANSWER if call.listening or waited else SECONDS_BETWEEN_NEWS
        said = " ".join([said, *self._warnings()])
        return gathers.gather(self._session, said, expected, self._service.settings.public_url)

    def _with_menu(self, said: str, expected: Expected) -> str:
        notes = self._notes
        notes.menu = list(expected.menu[:MENU_KEYS])
        choices = [f"{key} for {words}" for key, words in enumerate(notes.menu, 1)]
        notes.said = f"{said} {notice('keypad', 'call', choices=choices)}" if choices else said
        return notes.said

    def _choose_to_listen(self, *, asked: bool) -> None:
        call, patience = self._call, LISTENS_IN_VAIN if self._session.is_seated else LISTENS_TO_A_STRANGER
        call.invited = self._invited
        call.listening = self._invited or (asked and call.listens_in_vain < patience)
        call.listens_in_vain += call.listening
        self._meter.count(listens=call.listening)

    def _warnings(self) -> list[str]:
        call = self._call
        due = {
            "calls_running_out": self._meter.share_spent() >= NEARLY_SPENT,
            "still_there": call.quiet_seconds >= FORGOTTEN_SECONDS,
        }
        fresh = [kind for kind, is_due in due.items() if is_due and kind not in call.told]
        call.told += fresh
        if "still_there" in fresh:
            call.quiet_seconds = FORGOTTEN_SECONDS  # The minute counts from the warning.
        return [_notice(kind) for kind in fresh]


def _notice(kind: str) -> str:
    return notice(kind, CALL)


def step_away(session: PhoneSession) -> None:
    if session.visit and session.player and session.player.medium.told_by == "poll":
        session.visit.saved.memory.gathered.pop(session.player.id, None)
        session.act("hang_up")


def _has_moved_on(session: PhoneSession) -> bool:
    """What they last heard may then end in a prompt that no longer stands. A question to them still does."""
    visit, player = session.visit, session.player
    if not (visit and player and player.present) or visit.saved.renderer.has_asked(player):
        return False
    return player.id in visit.saved.memory.gathered or player.id in visit.saved.memory.prompts_due


def _news(session: PhoneSession) -> str:
    """The lines that the caller has yet to hear, and then the prompt as it stands now."""
    visit, player = session.visit, session.player
    if not (visit and player):
        return ""
    news = [words for _, words in visit.saved.memory.gathered.pop(player.id, [])]
    if prompt := visit.saved.renderer.take_due_prompt(player):
        news.append(prompt)
    if news:
        visit.save()
    return " ".join(news)
