"""Installing as a user does, outside the checkout. EVERY_INSTALL=1 tries all eight ways, which takes minutes."""

import itertools
import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from packaging.requirements import Requirement

from run import TESTED_VERSIONS, WHATEVER_FITS
from tests.scenarios.files import workbook
from tests.support.clips import THREE_AND_FOUR, encoded, said, with_a_bad_tag
from tests.support.models import korean_vosk, with_models
from tests.support.parts import program
from tests.support.party import ROOT, Server
from voice.audio import read_plain_wav

UV = (sys.executable, "-m", "uv")
WAYS = list(itertools.product(("uv tool", "pip"), ("wheel", "git"), ("", "[all]")))
# Whether the voice and the judge install there. Linux is installed for real, below.
SYSTEMS = [
    ("aarch64-apple-darwin", "3.14", True),
    ("x86_64-apple-darwin", "3.14", False),
    ("windows", "3.12", True),
    ("windows", "3.15", False),
    ("aarch64-pc-windows-msvc", "3.13", False),
]
GAMES = (
    """Ana: new 3 man\nBo: join\nCy: join\nAna: go Ana\nBo: roll\nAna: play 3 things\nAna: me\n@wait 600"""
)


def run(*command, **how):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **how)
    assert done.returncode == 0, done.stderr
    return done.stdout


def install(folder, installer, source, extra):
    url = f"git+{ROOT.as_uri()}".replace("://", "://localhost")  # An older pip wants a host.
    if source == "wheel":
        run(*UV, "build", "--wheel", "--out-dir", folder, cwd=ROOT)
        url = next(folder.glob("*.whl")).as_uri()
    wanted = f"partyhost{extra} @ {url}"
    if installer == "pip":
        run(sys.executable, "-m", "venv", folder)
        run(folder / "bin" / "pip", "install", wanted)
    else:
        places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
        run(*UV, "tool", "install", "--python", sys.executable, wanted, env={**os.environ, **places})
    return folder / "bin" / "partyhost"


@pytest.mark.parametrize(
    ("installer", "source", "extra"), WAYS if os.environ.get("EVERY_INSTALL") else WAYS[:1]
)
def test_an_installed_host_plays_both_games_serves_its_pages_and_speaks(tmp_path, installer, source, extra):
    partyhost = install(tmp_path / "installed", installer, source, extra)
    server = Server(tmp_path / "home", command=(partyhost, "serve", "--host", "127.0.0.1"), PYTHONPATH="")
    try:
        printed = run(partyhost, "play", "--seed", "1", input=GAMES, env=server.environment, cwd=server.home)
        assert "is the 3 Man" in printed and "round 2" in printed.lower()
        for path in ("/", "/static/player.js", "/static/vendor/lilita-one.woff2"):
            assert server.ask("GET", path).status == 200
        assert any(read_plain_wav(server.open().listens().body).samples)
        assert "Bo is in" in server.phone().says(f"{server.code} Bo")
    finally:
        server.stop()


def resolved(python, *how, of="pyproject.toml"):
    """The versions that an install would get, or nothing where there are no wheels."""
    # `srt`, which Vosk needs, is plain Python with no wheel.
    command = (
        *UV,
        "pip",
        "compile",
        of,
        "--python-version",
        python,
        "--only-binary=:all:",
        "--no-binary=srt",
    )
    return subprocess.run(
        [*command, *how], cwd=ROOT, capture_output=True, encoding="utf-8", check=False
    ).stdout


def test_the_dependencies_resolve_to_wheels(monkeypatch):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "14.0")
    with ThreadPoolExecutor(len(SYSTEMS)) as pool:  # Each mostly waits for the index.
        results = pool.map(lambda row: resolved(row[1], "--extra=all", "--python-platform", row[0]), SYSTEMS)
    for (system, python, extras), found in zip(SYSTEMS, results, strict=True):
        assert "flask==" in found and "torch" not in found, (system, python)
        assert ("vosk==" in found) == (system != "aarch64-pc-windows-msvc"), (system, python)
        assert ("piper-tts==" in found) == extras, (system, python)


def test_an_older_mac_is_not_made_to_compile_the_tested_versions(monkeypatch, tmp_path):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "13.0")
    mac = ("--python-platform", "aarch64-apple-darwin")
    (wanted := tmp_path / "wanted.in").write_text("av")
    assert not resolved("3.13", *mac, "-c", "constraints.txt", of=wanted)
    assert "av==" in resolved("3.13", *mac, of=wanted)
    assert "--only-binary=:all:" in TESTED_VERSIONS and "--prefer-binary" in WHATEVER_FITS


def newest_python(folder, extras):
    """The newest at conda-forge for which these extras have wheels."""
    micromamba = program("micromamba", advice="Install micromamba, which fetches other Pythons.")
    wanted = "python"
    for attempt in range(3):
        run(micromamba, "create", "-q", "-y", "-p", folder / str(attempt), "-c", "conda-forge", wanted)
        python = folder / str(attempt) / "bin" / "python"
        version = run(python, "-V").split()[1].rpartition(".")[0]
        if resolved(version, *(f"--extra={extra}" for extra in extras)):
            return python
        wanted = f"python<{version}"
    pytest.fail(f"Nothing resolves on the three newest Pythons, down to {version}.")


@pytest.mark.parametrize("extras", [(), ("whisper", "piper")], ids=["plain", "whisper and piper"])
def test_with_no_pins_on_the_newest_python_it_plays_speaks_and_listens(tmp_path, extras):
    python, home = newest_python(tmp_path / "pythons", extras), tmp_path / "home"
    if extras:
        run(*UV, "pip", "install", "--python", python, f"{ROOT}[{','.join(extras)}]")
        with_models(home / "models", *extras)
    else:  # Vosk itself, on the one model that tests can have.
        run(python, "-m", "pip", "install", "--no-compile", ROOT)
        shutil.copytree(korean_vosk(), home / "models" / "vosk")
    partyhost = python.with_name("partyhost")
    server = Server(home, command=(partyhost, "serve", "--host", "127.0.0.1"), PYTHONPATH="")
    try:
        printed = run(partyhost, "play", "--seed", "1", input=GAMES, env=server.environment, cwd=home)
        assert "round 2" in printed.lower()
        table = server.open(dice="real")
        table.moves("add Ana Bo", "go Ana")
        assert any(read_plain_wav(table.listens().body).samples)
        words = said(THREE_AND_FOUR) if extras else said("파이브", "ko")
        for clip in (
            with_a_bad_tag(words),
            encoded(words, "aiff", "pcm_s16be"),
            encoded(words, "webm", "libopus"),
        ):
            assert table.speaks(clip).json["heard"]
        assert table.view["dice"] == ([3, 4] if extras else []) and table.listens().status == 200
        deck = table.ask("PUT", "/deck", data=workbook(Deck=[["scenario"], ["A bear wants your tent."]]))
        assert deck.status == 200 and server.phone().says(f"{server.code} Cy")
    finally:
        server.stop()
    assert "Traceback" not in server.log


def test_the_faster_whisper_whose_detector_wants_two_dimensions_is_not_allowed():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    [allowed] = [
        each.specifier for each in map(Requirement, extras["whisper"]) if each.name == "faster-whisper"
    ]
    assert "1.2.0" not in allowed and "1.2.1" in allowed
