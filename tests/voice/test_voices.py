"""A room's own voice, and what is made ahead for it."""

import threading

import pytest

from tests.support.party import eventually
from voice import ahead, audio, offered, sentences
from voice.audio import Sound
from voice.choosing import ChosenVoice, voices_by_name
from voice.fetching import Fetcher
from voice.models import Model
from voice.piper_voice import VOICES
from voice.speaking import Manner, Speaker


class Recorder:
    name, is_slow, is_missing = "recorder", True, False

    def __init__(self):
        self.said, self.ahead, self.gate = [], [], threading.Event()
        self.gate.set()

    def say(self, text):
        self.said.append(text)
        return Sound(bytes(1000), 8000)

    def say_ahead(self, text, worker):
        self.ahead.append(text)
        self.gate.wait(60)
        return Sound(bytes(1000), 8000)

    prepare = close = rest_if_idle = list


@pytest.fixture
def voices():
    return {"": Recorder(), "system": Recorder()}


@pytest.fixture
def party(make_party, voices):
    return make_party(speaker=Speaker(voices[""], voices=voices))


def made_ahead(party, table, voice, move):
    """Make the move, and wait for the guesses at the next."""
    table.listens()
    voice.ahead.clear()
    table.moves(move)
    eventually(lambda: voice.ahead and party.host.speaker.ahead.is_idle)


def said_anew(table, voice, move):
    voice.said.clear()
    table.moves(move)
    view = table.view
    for line in view["lines"][-view["fresh_lines"] :]:
        assert table.ask("GET", f"/lines/{line['id']}.wav").status == 200
    return voice.said


@pytest.mark.parametrize(("dice", "roll"), [("host", "roll"), ("real", "4 6")])
def test_a_rolls_lines_are_made_before_it(party, voices, monkeypatch, dice, roll):
    monkeypatch.setattr(ahead, "MOST_AHEAD", 200)  # A first roll may need any rule explained.
    table = party.open(dice=dice)
    table.moves("add Ana Bo Cy")
    made_ahead(party, table, voices[""], "go Ana")
    view = table.view
    assert said_anew(table, voices[""], roll) == [] and table.view["version"] == view["version"] + 1


def test_the_next_card_is_made_ahead_and_shown_to_nobody(party, voices):
    table = party.open("3things")
    table.moves("add Ana Bo Cy")
    made_ahead(party, table, voices[""], "go")
    before, ready = str(table.view), " ".join(voices[""].ahead)
    table.moves("skip")
    card = table.view["scenario"]
    assert Manner().words(card)[-12:-2] in ready and card not in before


def test_a_real_line_never_waits_for_a_guess_and_what_is_kept_is_bounded(monkeypatch):
    speaker = Speaker(voice := Recorder())
    monkeypatch.setattr(ahead, "KEPT_BYTES", 5000)
    voice.gate.clear()
    speaker.expect("room", Manner(), lambda: [f"Line {number}. Bo, roll." for number in range(500)])
    eventually(lambda: voice.ahead)
    assert voice.ahead == ["Bo, roll."] and speaker.start("Bo, roll.", "room").result(20)
    voice.gate.set()
    eventually(lambda: speaker.ahead.is_idle)
    assert len(voice.ahead) == ahead.MOST_AHEAD and speaker.ahead.kept_bytes == 5000
    assert speaker.wav(voice.ahead[-1], "another") and voice.said[-1] == voice.ahead[-1]
    speaker.forget("room"), speaker.forget("another")
    assert speaker.ahead.kept_bytes == 0


def test_a_title_ends_no_sentence():
    assert sentences.each_of("5 and 6: Dr. J. Bo drinks 1. Roll!") == [
        "5 and 6:",
        "Dr. J. Bo drinks 1.",
        "Roll!",
    ]


def test_a_pick_holds_for_its_room_through_undo_and_a_restart(party, voices):
    other, table = party.open(), party.open(dice="real")
    table.moves("add Ana Bo", "go Ana", "4 6")
    assert table.ask("POST", "/voices/system").json["picked"] == "system"
    table.moves("undo")
    table.listens(), other.listens()
    assert "is open" in " ".join(voices[""].said) and "is open" not in " ".join(voices["system"].said)
    assert voices["system"].said
    party.restart()
    assert [each.ask("GET", "/voices").json["picked"] for each in (table, other)] == ["system", None]


def test_the_speaker_says_a_name_as_asked(party, voices):
    table = party.open()
    party.web("Siobhan").presses("pronounce", text="shiv-AWN")
    assert table.listens().status == table.ask("GET", "/names/0.wav").status == 200
    assert voices[""].said[0] == "shiv-awn." and table.view["lines"][-1]["text"].startswith("Siobhan.")
    assert table.ask("GET", "/names/1.wav").error == (404, "unknown_seat")


def test_who_may_pick_and_who_may_fetch(party, monkeypatch):
    started = []
    monkeypatch.setattr(Fetcher, "start", lambda self, model, then: started.append(model.name))
    monkeypatch.setattr(Model, "has_engine", True)
    table, ana, bo = party.open(), party.web("Ana"), party.web("Bo")
    assert bo.ask("POST", "/voices/system").error == (403, "leader_only")
    assert party.watcher().ask("GET", "/voices").status == 403
    assert ana.ask("POST", "/voices/system").status == 200
    assert ana.ask("POST", "/voices/piper-john").error == (403, "owner_only")
    afar = {"X-Forwarded-For": "203.0.113.9"}
    assert table.ask("POST", "/voices/piper-john", headers=afar).error == (403, "owner_only")
    assert table.ask("POST", "/voices/nobody").error == (404, "unknown_voice")
    listed = table.ask("POST", "/voices/piper-john").json
    assert (listed["picked"], listed["speaking"], started) == ("piper-john", "system", ["piper-john"])


def test_without_piper_the_samples_play_and_the_list_says_how_to_get_it(party, monkeypatch):
    table = party.open()
    monkeypatch.setattr(Model, "has_engine", False)
    assert "[piper]" in table.ask("GET", "/voices").json["advice"]
    assert table.ask("POST", "/voices/piper").error == (409, "no_engine")
    for model in VOICES:
        assert audio.decode(table.ask("GET", f"/voices/{model.name}/sample").body, 8000).seconds > 3
    assert table.ask("GET", "/voices/system/sample").status == 200 and not table.view["has_speaker"]


def test_the_servers_voice_speaks_until_the_picked_one_has_arrived(tmp_path):
    speaker = Speaker(usual := Recorder(), voices={"piper-john": ChosenVoice(tmp_path, "piper-john")})
    assert speaker.start("Hello.", "room", Manner("piper-john")).result() and usual.said == ["Hello."]


def test_the_owners_voice_is_offered_too_and_none_is_loaded_twice(tmp_path):
    assert offered.OWN in offered.offered("Samantha") and offered.OWN not in offered.offered("piper-john")
    voices = voices_by_name(tmp_path, "piper-john")
    assert voices[""] is voices["piper-john"]
