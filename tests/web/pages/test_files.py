import gzip
import re

import pytest

from tests.support.party import ROOT


@pytest.mark.parametrize("path", ["/static/base.css", "/static/games/3man/player.js"])
def test_a_file_is_compressed_for_those_who_ask_and_sent_only_once(party, path):
    plain, packed = party.ask("GET", path), party.ask("GET", path, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.body) == plain.body and "content-encoding" not in plain.headers
    again = {"Accept-Encoding": "gzip", "If-None-Match": packed.headers["etag"]}
    assert party.ask("GET", path, headers=again).status == 304


@pytest.mark.parametrize("path", ["3man/../plugin.py", "3man/lost.js", "chess/player.js", "player.js", ".."])
def test_nothing_but_a_games_own_files_is_served(party, path):
    assert party.ask("GET", f"/static/games/{path}").status == 404


def test_the_hosts_pages_name_no_game():
    files = [*(ROOT / "host/web/static").rglob("*.[jc]s*"), ROOT / "host/web/pages.py"]
    naming = re.compile(r"\b(3|three)[ _-]?(man|things)", re.IGNORECASE)
    assert (
        files[1:] and [file.name for file in files if naming.search(file.read_text(encoding="utf-8"))] == []
    )


def test_no_script_uses_the_array_methods_that_many_televisions_lack():
    scripts = [file for file in (ROOT / "host").rglob("*.js") if file.parent.name != "vendor"]
    newer = re.compile(r"\.(toReversed|toSorted|toSpliced|with)\(")
    assert scripts and [file.name for file in scripts if newer.search(file.read_text("utf-8"))] == []
