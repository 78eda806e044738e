"""What a caller may answer with, and the Gather that waits for it. Twilio bills for speech, and not for keys."""

import dataclasses
import re
import secrets
import textwrap

from twilio.twiml.voice_response import Gather, VoiceResponse

from host.rules.game import waiting_on
from host.rules.pronouncing import sounds_of
from host.service.phone_session import PhoneSession
from host.talk.script import SCRIPTS, Expected
from voice.speakable import speakable, with_names_as_said

LONGEST_SAY = 4000


def expected_of(session: PhoneSession) -> tuple[Expected, bool]:
    """What they may say, and whether the host waits for it."""
    visit, player = session.visit, session.player
    if not (visit and player and player.seated):
        games = tuple(f"new {script.title}" for script in SCRIPTS.values())
        return Expected(games, keys=1 if session.contact.notes.code else 0), not session.is_knocking
    room, expected = visit.room, visit.saved.renderer.expects(player)
    waited = (player in waiting_on(room) and not room.paused) or visit.saved.renderer.has_asked(player)
    if not waited and not expected.menu:  # Their turn may come before the next Gather, so any keys will do.
        expected = dataclasses.replace(expected, keys=0)
    asks_for_words = expected.dictation and (
        visit.saved.renderer.prompt(player) if room.running else player.unnamed
    )
    return expected, waited or bool(asks_for_words)


def words_for_keys(session: PhoneSession, keys: str) -> str:
    menu, (expected, waited) = session.contact.notes.menu, expected_of(session)
    # The game may have moved on since the menu was read out, to where keys are numbers.
    if not menu or (waited and not expected.menu) or (expected.or_numbers and len(keys) > 1):
        return " ".join(keys)
    picks = [menu[int(key) - 1] for key in dict.fromkeys(keys) if 0 < int(key) <= len(menu)]
    return " and ".join(picks) or "repeat"


def digits_in(text: str) -> str:
    return "".join(re.findall("[0-9]", text))[:20]


def gather(session: PhoneSession, said: str, expected: Expected, public_url: str) -> str:
    call, address = session.contact.notes.on_call, f"{public_url}/voice?turn={secrets.token_hex(6)}"
    verb = Gather(
        input="dtmf",
        action=address,
        action_on_empty_result=True,
        timeout=call.timeout,
        num_digits=expected.keys or None,
    )
    if call.listening:
        hints = [" ".join(speakable(phrase).replace(",", " ").split())[:100] for phrase in expected.phrases]
        verb.attrs |= {
            "input": "dtmf speech",
            "speechTimeout": 3 if expected.dictation and session.is_seated else "auto",
            "hints": ",".join(hints[:500]),
            "profanityFilter": False,
            "bargeIn": False,  # The noise of a party would cut every line short.
        }
    _say(verb, as_said(session, said))
    response = VoiceResponse()
    response.append(verb)
    response.redirect(address)  # A call ends when its verbs run out.
    return str(response)


def as_said(session: PhoneSession, said: str) -> str:
    return with_names_as_said(said, sounds_of(session.visit.room)) if session.visit else said


def goodbye(said: str) -> str:
    response = VoiceResponse()
    _say(response, said)
    response.hangup()
    return str(response)


def refusal() -> str:
    """A call that is never picked up costs nothing."""
    response = VoiceResponse()
    response.reject(reason="busy")
    return str(response)


def _say(verb: Gather | VoiceResponse, said: str) -> None:
    for part in textwrap.wrap(speakable(said), LONGEST_SAY):
        verb.say(part)
