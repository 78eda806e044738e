"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import subprocess

import click
import pytest

from host.cli import main
from host.cli.terminal import Terminal
from host.settings import Settings
from scenarios.reader import read_deck
from tests.support.parts import program
from tests.support.party import ROOT

PAGES = {
    path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))
}


def blocks(kind):
    found = [
        block for text in PAGES.values() for block in re.findall(rf"```{kind}\n(.*?)```", text, re.DOTALL)
    ]
    assert found
    return found


@pytest.mark.parametrize("transcript", blocks("transcript"))
def test_an_exchange_of_texts_is_what_the_host_really_says(tmp_path, transcript):
    terminal = Terminal(Settings(home=tmp_path, models=tmp_path), seed=1)
    for setting in ("@phones", "@speaker off"):
        terminal.take(setting)
    lines = transcript.splitlines()
    assert [printed for line in lines for printed in terminal.take(line)] == lines


def test_the_api_example_plays_a_roll(server):
    program("curl", advice="Install curl.")
    [script] = [block for block in blocks("sh") if "curl" in block]
    script = script.replace("http://localhost:8000", server.url)
    printed = subprocess.run(["bash", "-ec", script], capture_output=True, text=True, check=True).stdout
    assert '"understood":"roll"' in printed and '"throws":1' in printed


def test_the_example_deck_is_a_deck():
    assert read_deck(blocks("csv")[0].encode(), lambda _: False).things == [
        "rubber duck",
        "fez",
        "tin whistle",
    ]


def test_every_command_in_the_manual_exists():
    commands = {words for text in PAGES.values() for words in re.findall(r"`partyhost ([a-z][^`]*)`", text)}
    assert len(commands) > 10
    for words in commands:
        command = main
        for word in shlex.split(words):
            if isinstance(command, click.Group):
                command = command.commands[word]
            elif word.startswith("-"):
                assert any(word in parameter.opts for parameter in command.params), words


def test_every_link_leads_to_a_file():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (path.parent / target).exists(), (path.name, target)
