import json
import subprocess
from types import SimpleNamespace

import pytest

from host.cli.room_speaker import RoomSpeaker
from tests.support.clips import THREE_AND_FOUR, said, silence
from tests.support.party import PARTYHOST, eventually, run
from tests.support.pulse import Pulse


@pytest.fixture
def pulse(tmp_path):
    running = Pulse()
    with (tmp_path / "played").open("wb") as file, running.record(file) as recorder:
        try:
            eventually(lambda: (tmp_path / "played").stat().st_size)  # Silence, once it is recording.
            yield running
        finally:
            recorder.kill()
    running.stop()


def test_the_speaker_plays_the_lines_and_hears_the_table(ears, pulse, server, tmp_path):
    table = server.open(dice="real")
    table.moves("add Ana Bo", "go Ana", "2 5", "2 5")
    link, printed = f"{server.url}/screen/{table.code}#{table.token}", tmp_path / "printed"
    environment = {**server.environment, **pulse.settings}
    with (
        printed.open("w") as out,
        subprocess.Popen([*PARTYHOST, "speaker", link], env=environment, stdout=out) as speaker,
    ):
        try:
            eventually(lambda: any((tmp_path / "played").read_bytes()), 60)
            # It is deaf while it speaks, so a player may have to say it again.
            eventually(
                lambda: (
                    pulse.say(said(THREE_AND_FOUR)) or pulse.say(silence(2)) or table.view["dice"] == [3, 4]
                ),
                90,
            )
            eventually(
                lambda: (
                    table.view["lines"][-1]["text"] in printed.read_text() and "Heard" in printed.read_text()
                ),
                60,
            )
        finally:
            speaker.kill()


def test_the_speaker_refuses_a_wrong_link(server, tmp_path):
    table = server.open()
    assert "screen link" in run(tmp_path, "speaker", server.url).stderr
    assert "not for this room" in run(tmp_path, "speaker", f"{server.url}/screen/{table.code}#wrong").stderr


def test_say_plays_on_the_sound_device(pulse, tmp_path):
    assert run(tmp_path, "say", "Ana, roll.", **pulse.settings).returncode == 0
    eventually(lambda: any((tmp_path / "played").read_bytes()))


def test_transcribe_prints_a_line_for_each_file_in_order(ears, tmp_path):
    for name, data in (("a.wav", said("six")), ("junk.wav", b"junk"), ("b.wav", said("two"))):
        (tmp_path / name).write_bytes(data)
    done = run(tmp_path, "transcribe", "a.wav", "junk.wav", "b.wav", "--expect", "number")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["file"], line["text"]) for line in lines] == [
        ("a.wav", "six"),
        ("junk.wav", ""),
        ("b.wav", "two"),
    ]
    assert done.returncode == 1 and "junk.wav" in done.stderr


def test_the_doctor_speaks_a_line_and_listens_to_it(ears, pulse, tmp_path):
    done = run(tmp_path, "doctor", **pulse.settings)
    assert done.returncode == 0 and "whisper heard" in done.stdout, done.stdout


def test_a_speaker_in_the_background_asks_nothing(monkeypatch, capsys):
    status = {"ready": False, "megabytes": 9, "trouble": None, "engine": "whisper"}
    monkeypatch.setattr(RoomSpeaker, "_ask", lambda *_: SimpleNamespace(json=lambda: status))
    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True, fileno=lambda: 0))
    monkeypatch.setattr("os.tcgetpgrp", lambda _: -1)
    monkeypatch.setattr("click.confirm", lambda *_, **__: pytest.fail("It asked."))
    assert not RoomSpeaker("http://localhost/screen/1234#token")._host_can_listen()
    assert "models get whisper" in capsys.readouterr().err
