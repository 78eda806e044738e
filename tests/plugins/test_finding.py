"""Plug-ins are found by entry point, and a broken one stops no party."""

import shutil
import subprocess
import sys

import pytest

from tests.support.party import ROOT, run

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


@pytest.mark.parametrize("with_its_project_file", [True, False])
def test_a_checkout_needs_no_install_and_an_install_no_checkout(tmp_path, with_its_project_file):
    shutil.copytree(ROOT / "host", tmp_path / "host", ignore=shutil.ignore_patterns("static"))
    # This stands before the real install's own entry points.
    declare(tmp_path, "partyhost", games="3things = host.games.three_things.plugin:PLUGIN")
    if with_its_project_file:
        shutil.copy(ROOT / "pyproject.toml", tmp_path)
    script = "from host.rules.game import GAMES; print(*GAMES)"
    found = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split()
    assert found == (["3man", "3things"] if with_its_project_file else ["3things"])
