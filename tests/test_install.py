"""Installing as a user does, outside the checkout. EVERY_INSTALL=1 tries all eight ways, which takes minutes."""

import itertools
import os
import subprocess
import sys

import pytest

from tests.support.party import ROOT, Server
from voice.audio import read_plain_wav

UV = (sys.executable, "-m", "uv")
WAYS = list(itertools.product(("uv tool", "pip"), ("wheel", "git"), ("", "[all]")))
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
        assert "is the 3 Man" in printed and "Round 2" in printed
        for path in ("/", "/static/player.js", "/static/vendor/lilita-one.woff2"):
            assert server.ask("GET", path).status == 200
        assert any(read_plain_wav(server.open().listens().body).samples)
        assert "Bo is in" in server.phone().says(f"{server.code} Bo")
    finally:
        server.stop()


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
@pytest.mark.parametrize("system", ["x86_64-manylinux_2_28", "aarch64-apple-darwin", "windows"])
def test_the_dependencies_resolve_to_wheels(system, python):
    # `srt`, which Vosk needs, is plain Python with no wheel.
    how = ("--python-platform", system, "--python-version", python, "--only-binary=:all:", "--no-binary=srt")
    resolved = run(*UV, "pip", "compile", "pyproject.toml", "--extra=all", *how, cwd=ROOT)
    assert "vosk==" in resolved and "torch" not in resolved
