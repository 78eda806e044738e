"""What import-linter cannot see: that the core names no game, and that nothing compares a channel's name."""

import ast
import re

from host.rules.game import GAMES
from tests.support.party import ROOT

HOST = ROOT / "host"
CORE = [file for part in ("rules", "talk", "service", "store", "web") for file in (HOST / part).rglob("*.py")]


def nodes(files):
    return [(file.name, node) for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]


def test_no_core_module_names_a_game_or_its_moves():
    theirs = {*GAMES, *(move for game in GAMES.values() for move in game.moves)}
    english = {"me", "any", "more", "done", "give", "count", "rule", "vote"}  # In word lists.
    english |= {"cheer"}  # The audience's, in any game.
    named = {
        (name, node.value) for name, node in nodes(CORE) if getattr(node, "value", 0) in theirs - english
    }
    assert named == set()


def test_only_a_transport_compares_a_channel():
    files = [file for file in HOST.rglob("*.py") if file.parent.name not in ("phone", "released")]
    tests = [ast.unparse(node) for _, node in nodes(files) if isinstance(node, ast.Compare)]
    names = r"(['\"](web|text|call|terminal|table)['\"]|\b(WEB|TEXT|CALL|TERMINAL|TABLE)\b)"
    assert len(tests) > 500 and [test for test in tests if re.search(rf"channel\b.*{names}", test)] == []
