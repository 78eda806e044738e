"""Plug-ins are found by entry point, and a broken one stops no party."""

import shutil
import subprocess
import sys
import tomllib

import pytest

from host import plugins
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
    assert done.stdout.split() == [str(tmp_path / "host/plugins.py"), "3man", "3things", "Twilio"]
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
