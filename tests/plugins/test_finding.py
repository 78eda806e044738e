"""Plug-ins are found by entry point, and a broken one stops no party."""

import shutil
import subprocess
import sys
import tomllib
from dataclasses import replace

import pytest

from host import Transport, plugins
from host.games.three_things.judge.judging import Judge
from host.phone.transport import Twilio
from tests.support.party import ROOT, environment, run

BROKEN = {
    "raise RuntimeError('no luck')": "no luck",
    "PLUGIN = 3": "must be a Plugin",
    "from host.games.three_man.plugin import PLUGIN as P; import copy; PLUGIN = copy.copy(P)": "Two games",
}


def declare(folder, name, **groups):
    (info := folder / f"{name}-1.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("".join(f"[partyhost.{g}]\n{to}\n" for g, to in groups.items()))


def test_a_broken_plug_in_is_named_and_left_out(tmp_path):
    for number, source in enumerate(BROKEN):
        (tmp_path / f"broken{number}.py").write_text(source)
        declare(tmp_path, f"broken{number}", games=f"a{number} = broken{number}:PLUGIN")
    declare(tmp_path, "pipe", transports="pipe = broken1:PLUGIN")
    played = run(tmp_path, "play", input="Ana: new 3 man\nBo: join\nAna: go", PYTHONPATH=f"{ROOT}:{tmp_path}")
    assert played.returncode == 0 and "is the 3 Man" in played.stdout
    assert all(cause in played.stderr for cause in (*BROKEN.values(), "must be a Transport"))


@pytest.mark.parametrize("stale", [{}, {"games": "old = host.games.gone:PLUGIN"}])
def test_a_copied_tree_has_its_own_whatever_is_installed(tmp_path, stale):
    shutil.copytree(ROOT / "host", tmp_path / "host", ignore=shutil.ignore_patterns("static"))
    declare(tmp_path, "partyhost", **stale)  # This stands before the real install's own entry points.
    script = """if True:
        from host import plugins
        print(plugins.__file__, *(p.game.name for p in plugins.games()), *(t.__name__ for t in plugins.transports()))
    """
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, text=True, capture_output=True)
    assert done.stdout.split() == [str(tmp_path / "host/plugins.py"), "3man", "3things", "Twilio", "Telegram"]
    assert done.stderr == ""


def test_the_built_in_ones_are_the_projects_entry_points():
    groups = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["entry-points"]
    assert {group: tuple(entries.values()) for group, entries in groups.items()} == plugins.BUILT_IN


@pytest.mark.parametrize("first", ["import high_five", "plugins.games()", "len(GAMES)"])
def test_a_game_may_import_released_names(tmp_path, first):
    package = shutil.copytree(ROOT / "tests/plugins/high_five/high_five", tmp_path / "high_five")
    old = "from host.rules.options import RANGES; from host.talk.overhearing import ONLY_AFTER_HOST\n"
    (package / "__init__.py").write_text(old + (package / "__init__.py").read_text())
    declare(tmp_path, "high_five", games="five = high_five:PLUGIN")
    script = f"""if True:
        from host import plugins
        from host.rules.game import GAMES
        from host.talk.script import SCRIPTS
        {first}
        print(*GAMES, *SCRIPTS)
    """
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment(tmp_path),
        text=True,
        capture_output=True,
    )
    assert (done.stdout.split(), done.stderr) == (["3man", "3things", "five"] * 2, "")


def fail(*arguments):
    raise RuntimeError("no luck")


def with_helpers(monkeypatch, **helpers):
    games = plugins.games()
    monkeypatch.setattr(plugins, "games", lambda: (*games, replace(games[0], helpers=helpers)))


def test_the_first_helper_of_a_name_keeps_it(make_party, monkeypatch, caplog):
    with_helpers(monkeypatch, judge=lambda settings: object())
    assert isinstance(make_party().host.helpers["judge"], Judge)
    assert "Two helpers are called judge" in caplog.text


@pytest.mark.parametrize("make", [fail, lambda settings: None])
def test_a_helper_that_cannot_be_made_is_left_out(make_party, monkeypatch, caplog, make):
    with_helpers(monkeypatch, oracle=make)
    assert list(make_party().host.helpers) == ["judge"] and "helper oracle is left out" in caplog.text


class Unmade(Transport):
    prefixes, __init__ = ("unmade:",), fail


class Unattached(Transport):
    prefixes = ("unattached:",)

    def attach(self, app, host):
        app.add_url_rule("/half/<way>", "half", lambda way: "Open.")
        host.jobs.append(fail)
        fail()


@pytest.mark.parametrize("kind", [Unmade, Unattached])
def test_a_transport_that_cannot_start_is_left_out(make_party, monkeypatch, caplog, kind):
    monkeypatch.setattr(plugins, "transports", lambda: (kind, Twilio))
    party = make_party()
    assert f"{kind.__name__} is left out (RuntimeError('no luck'))" in caplog.text
    assert [type(each) for each in party.host.service.transports] == [Twilio]
    assert fail not in party.host.jobs and party.ask("GET", "/half/way").status == 404
    party.open(), party.sms("Bo")
    assert party.table.column("channel") == {"Bo": "text"}


def test_a_fault_of_the_projects_own_is_raised(make_party, monkeypatch):
    party = make_party()
    monkeypatch.setattr(Twilio, "attach", fail)
    with pytest.raises(RuntimeError, match="no luck"):
        party.restart()
