"""Old paths and names do what they did, and stay apart from the living code."""

import json
import pkgutil
import re
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

import host
from host.released.tables import MEMBERS, MODULES, NAMES
from host.store import rooms
from tests.support.party import ROOT
from tests.support.table import three_man

RELEASED = [json.loads(file.read_text())["names"] for file in Path(__file__).parent.glob("surface-*.json")]


def test_each_old_path_loads_first_in_its_process_and_is_the_living_module():
    script = """if True:
        import importlib, sys
        for old, new in %r:
            for name in [name for name in sys.modules if name.partition(".")[0] == "host"]:
                del sys.modules[name]
            sys.meta_path[:] = [each for each in sys.meta_path if type(each).__module__ != "host.released"]
            assert importlib.import_module(old) is sys.modules[new] and sys.modules[new].__spec__.name == new
    """
    below = ("host.rules.three_man.turn", "host.games.three_man.rules.turn")
    subprocess.run([sys.executable, "-c", script % [*MODULES.items(), below]], check=True, cwd=ROOT)


def test_old_names_come_by_attribute_and_by_star_and_unknown_ones_do_not():
    found = {}
    exec("import host.rules; from host.door import *; from host.rules.options import *", found)
    assert found["Door"] is found["PhoneSession"] and found["RANGES"]["laps"] == (1, 5)
    assert host.rules.three_man.ThreeMan is host.rules.ThreeMan
    assert not hasattr(host.rules, "four_man")
    with pytest.raises(ModuleNotFoundError, match=r"host\.judge\.jury"):
        exec("import host.judge.jury")


@pytest.mark.parametrize(
    ("old", "home"),
    [
        ("host.service.IDLE_SECONDS", "host.service.visit"),
        ("host.service.SPEAKER_GRACE", "host.service.visit"),
        ("host.service.LONGEST_LEAD", "host.service.lead_time"),
        ("host.limits.LONGEST_CHAIN", "host.phone.outgoing"),
        ("host.phone.post.LEASE_SECONDS", "host.service.sending"),
    ],
)
def test_a_patched_constant_changes_where_it_lives_and_changes_back(old, home):
    living, name, before = pkgutil.resolve_name(home), old.rpartition(".")[2], pkgutil.resolve_name(old)
    with mock.patch(old, 7):
        assert getattr(living, name) == pkgutil.resolve_name(old) == 7
    assert getattr(living, name) == pkgutil.resolve_name(old) == before


def test_an_assigned_constant_takes_effect(party, monkeypatch):
    monkeypatch.setattr("host.service.IDLE_SECONDS", 60)
    party.open()
    party.wait(59, step=59)
    assert party.store.read(rooms.ids) == [1]
    party.wait(2)
    assert party.store.read(rooms.ids) == []


def test_what_a_bare_import_brought_along_still_comes():
    script = """if True:
        import pkgutil, host.rules
        assert "3man" in host.rules.game.GAMES and host.rules.three_things.scoring.Count
        import host.talk
        assert "3man" in host.talk.script.SCRIPTS and host.talk.telling.wording.Wording
        assert b"[events" in pkgutil.get_data("host.talk.three_things", "wording.toml")
        from host.service import *
        assert Service and IDLE_SECONDS and bill_of and DOLLARS_A_SEGMENT
    """
    subprocess.run([sys.executable, "-c", script], check=True, cwd=ROOT)


def test_the_app_keeps_its_name_and_its_folders(party):
    app = party.app
    assert (app.name, app.logger.name) == ("app", "app")
    assert (Path(app.root_path), Path(app.instance_path)) == (ROOT, ROOT / "instance")


def test_the_shims_do_what_the_release_did(party):
    from host.rules import options
    from host.talk import conversation, overhearing

    table = three_man()
    assert conversation.respond(table.room, None, "web", "skip", table.around).understood == "skip"
    assert conversation.respond(table.room, 3, "web", "skip", table.around).refusal.code == "leader_only"
    assert options.changed(options.Options(), {"family": True, "laps": 3}) == options.Options(
        family=True, laps=3, drinks="points"
    )
    assert {"rule", "whistle", "kick"} < overhearing.ONLY_AFTER_HOST
    assert options.SWITCHES == ("sloppy", "spill", "family") and options.CHOICES["dice"] == ("host", "real")

    party.open()
    party.sms("Bo")

    def as_a_program_did(tx):
        visit = party.host.service.visit(tx, 1)
        assert visit.room.players[0].by_phone and visit.saved.voice.hint(None)
        return visit.consider(1, "text", "lock").understood, visit.hear(None, "web", "add Cy")[1]

    assert party.store.write(as_a_program_did) == ("lock", "Cy is in. Say GO when everybody is in.")
    assert party.host.judge.is_ready() is False


def test_no_shim_is_for_a_name_that_was_never_released():
    names = {path.rpartition(":")[2] for release in RELEASED for path in release}
    members = {
        name for release in RELEASED for old in release.values() for name in (old or {}).get("members", ())
    }
    assert set(MODULES) <= names and {name for old in NAMES.values() for name in old} <= names
    assert {member.partition(".")[2] for old in MEMBERS.values() for member in old} <= members


def test_every_declared_name_loads_and_is_in_the_manual():
    manual = set(re.findall(r"\w+", (ROOT / "docs" / "python.md").read_text(encoding="utf-8")))
    assert [name for name in host.__all__ if getattr(host, name).__name__ != name or name not in manual] == []
