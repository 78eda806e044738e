import json
import socket

import pytest

from host.cli import main
from host.cli.terminal import Terminal
from host.settings import Settings
from tests.support.party import run
from voice.audio import read_plain_wav

SCRIPT = "Ana: new 3 man\nBo: join\nZoë: join\nAna: go Ana\nBo: roll\n@wait 100\nAna: finish\n"


def test_the_same_seed_and_script_print_the_same_bytes(tmp_path):
    (tmp_path / "game.txt").write_text(SCRIPT, encoding="utf-16")
    first = run(tmp_path, "play", "game.txt", "--seed", 3)
    assert first.returncode == 0 and "for a rematch" in first.stdout
    assert run(tmp_path, "play", "--seed", 3, input=SCRIPT, PYTHONHASHSEED="7").stdout == first.stdout
    assert run(tmp_path, "play", "game.txt", "--seed", 4).stdout != first.stdout
    assert [file.name for file in tmp_path.iterdir()] == ["game.txt"]


def test_a_bad_line_of_a_script_is_named(tmp_path):
    (tmp_path / "game.txt").write_text("roll\n@wait soon\nAna: new 3 man\n")
    result = run(tmp_path, "play", "game.txt")
    assert result.returncode == 1 and "Line 1" in result.stderr and "Line 2" in result.stderr
    assert "is open" in result.stdout


def test_say_writes_a_wav(tmp_path):
    assert run(tmp_path, "say", "Ana, roll.", "-o", "line.wav").returncode == 0
    assert read_plain_wav((tmp_path / "line.wav").read_bytes()).seconds > 0.5


def test_deck_check_prints_json(tmp_path):
    (tmp_path / "boats.csv").write_text("Things;Scenarios\ncafé;The boat leaks.\ncafé;\n", encoding="cp1252")
    assert json.loads(run(tmp_path, "deck", "check", "boats.csv").stdout) == {
        "scenarios": ["The boat leaks."],
        "things": ["café"],
    }


def test_a_good_deck_is_offered_and_a_broken_one_refused_by_name_row_and_cause(tmp_path, party):
    (tmp_path / "good.txt").write_text("The boat leaks.\nThe boat leaks.\n")
    (tmp_path / "broken.csv").write_text("scenario,thing\nBees.,net\nWasps.,42\n")
    result = run(tmp_path, "deck", "add", "broken.csv", "good.txt")
    assert result.returncode == 1 and all(part in result.stderr for part in ("broken.csv", "Row 3", "number"))
    assert run(tmp_path, "deck", "list").stdout.splitlines() == [
        "built-in: 304 scenarios, 220 Things",
        "good: 1 scenario, 0 Things",
    ]
    table = party.open("3things", deck="good")
    table.moves("add Ana Bo Cy", "go Ana")
    assert (table.view["scenario"], len(table.view["pool"])) == ("The boat leaks.", 55)


def test_serve_prints_an_address_and_a_qr_code(server):
    assert server.url in server.log and "█" in server.log


def test_a_taken_port_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(tmp_path, "serve", "--host", "127.0.0.1", PORT=str(taken.getsockname()[1]))
    assert result.returncode == 1 and "--port" in result.stderr and len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    ("name", "value"), [("PORT", "eighty"), ("PUBLIC_URL", "party.example"), ("DATABASE_URL", "mysql://db")]
)
def test_a_bad_setting_in_the_env_file_gets_one_sentence(tmp_path, name, value):
    (tmp_path / ".env").write_text(f"{name}={value}\n", encoding="utf-8-sig")
    result = run(tmp_path, "serve", "--host", "127.0.0.1", "--port", 0)
    assert result.returncode == 1 and name in result.stderr and len(result.stderr.splitlines()) == 1


def test_every_command_has_an_example():
    commands = [main]
    for command in commands:
        commands += getattr(command, "commands", {}).values()
        assert command.help and command.epilog.startswith("Example: partyhost ")


@pytest.mark.parametrize("opening", ["", "@phones"])
def test_the_terminal_bills_only_for_phones(tmp_path, opening):
    terminal = Terminal(Settings.load({"PARTYHOST_HOME": str(tmp_path)}), 1)
    script = [opening, "Ana: new 3 things", "Bo: join", "Cy: join", "Ana: go", "Ana: me", "Ana: finish"]
    printed = " ".join(text for line in script for text in terminal.take(line))
    assert "rematch" in printed and ("Tonight's texts" in printed) == bool(opening)
