import threading

import pytest

from host.phone import media, voice_notes
from host.settings import TwilioAccount
from tests.support.clips import THREE_AND_FOUR, encoded, said
from tests.support.fake_twilio import LocalServer
from tests.support.party import eventually
from voice.hints import Candidate, Heard


def note(words=THREE_AND_FOUR):
    return encoded(said(words), "ogg", "libopus")


@pytest.fixture
def bo(party, monkeypatch):
    """His webhook waits for the answer, however long the model takes to load."""
    monkeypatch.setattr(voice_notes, "SECONDS_IN_A_WEBHOOK", 120)
    party.open(dice="real").moves("add Ana")
    guest = party.sms("Bo", "whatsapp:")
    party.table.moves("go Ana")
    return guest


def sends(guest, url, **more):
    return guest.says("", NumMedia="1", MediaUrl0=url, MediaContentType0="audio/ogg", **more)


def test_a_note_that_is_missing_at_first_is_fetched_heard_and_counted_once(ears, party, bo):
    url = party.twilio.add_media(note())
    party.twilio.missing_media[url.rpartition("/")[2]] = 1
    first, again = (sends(bo, url, MessageSid="MM1") for _ in range(2))
    assert first == again and first.startswith('I heard "')
    assert (party.table.view["dice"], party.table.view["throws"]) == ([3, 4], 1)
    [redirected] = party.twilio.cdn_requests
    assert "Authorization" not in redirected


def test_a_note_that_takes_long_is_answered_by_a_text(ears, party, bo, monkeypatch):
    monkeypatch.setattr(voice_notes, "SECONDS_IN_A_WEBHOOK", 0)
    answered, hear = threading.Event(), party.host.listener.hear
    monkeypatch.setattr(party.host.listener, "hear", lambda *clip: answered.wait(60) and hear(*clip))
    assert bo.sends_voice_note(note()) == ""
    answered.set()
    eventually(lambda: party.settle() or "I heard" in bo.inbox[-1], 60)


def test_a_note_that_never_comes_or_is_junk_is_asked_for_in_type(party, bo):
    url = party.twilio.add_media(b"")
    party.twilio.missing_media[url.rpartition("/")[2]] = 1000
    assert "type it" in sends(bo, url)
    assert "type it" in bo.sends_voice_note(b"junk" * 50)
    assert "10 MB" in bo.sends_voice_note(bytes(11 << 20))
    assert party.table.view["throws"] == 0


def test_media_is_fetched_from_nowhere_else(party, bo):
    asked = []
    elsewhere = LocalServer(lambda request, *_: asked.append(request) or (200, b""))
    try:
        assert "type it" in sends(bo, f"{elsewhere.url}/note")
    finally:
        elsewhere.stop()
    assert asked == []


def test_redirects_run_out():
    asked = []
    loop = LocalServer(lambda request, *_: asked.append(request) or (302, b"", {"Location": "/again"}))
    try:
        assert media.fetch(loop.url, TwilioAccount("AC", "token", "+1", loop.url)) is None
    finally:
        loop.stop()
    assert len(asked) == 4


def test_a_picture_gets_no_text(bo):
    assert bo.sends_voice_note(b"GIF89a", "image/gif") == ""


def test_an_unclear_note_is_asked_about_and_not_quoted(party, bo, monkeypatch):
    heard = Heard.among((Candidate("Stop.", 0.3), Candidate("Three, four.", 0.25)))
    monkeypatch.setattr(party.host.listener, "hear", lambda *_: heard)
    assert bo.sends_voice_note(note()) == "Was that 3 and 4? Text OK."
    bo.says("ok")
    assert party.table.view["dice"] == [3, 4]


def test_a_note_whose_hearing_fails_is_asked_for_in_type(party, bo, monkeypatch, caplog):
    monkeypatch.setattr(party.host.listener, "hear", lambda *_: 1 / 0)
    assert "type it" in bo.sends_voice_note(b"note") and "ZeroDivisionError" in caplog.text
