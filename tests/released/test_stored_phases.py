"""What a released version stored opens whole, and plays on."""

import gzip
import json
import random
from pathlib import Path

import pytest

from host.service.upgrades import FORMAT
from host.store.schema import REVISION
from tests.support import random_party
from tests.support.guests import Browser, Texter

RELEASED = Path(__file__).parent


def holds(new, old):
    """Whether a view has all that it had. It may have gained keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def test_the_current_format_has_a_saved_database():
    assert (RELEASED / f"schema-{REVISION}-format-{FORMAT}.db.gz").exists()


@pytest.mark.parametrize("file", sorted(RELEASED.glob("schema-*.json")), ids=lambda file: file.stem)
def test_a_game_in_every_phase_plays_on(file, tmp_path, make_party):
    (tmp_path / "partyhost.db").write_bytes(gzip.decompress(file.with_suffix(".db.gz").read_bytes()))
    party, chance = make_party(), random.Random(0)
    party.settle()
    assert party.twilio.texts
    for room in json.loads(file.read_text()):
        table = Browser(party, room["code"], room["table"])
        view = table.view
        assert holds(view, room["view"]), view["phase"]
        assert Browser(party, room["code"], room["ana"]).view["you"]["name"] == "Ana"
        assert "code" not in Texter(party, room["bo"]).says("score")
        assert "watcher" not in room or Browser(party, room["code"], room["watcher"]).view["audience"] == 1
        assert "recap" not in room or b"Zo\xc3\xab" in party.ask("GET", room["recap"]).body
        name = (view["waiting_on"] or ["Ana"])[0]
        table.moves(f"{name}: {random_party.sensible(chance, view, name)}")
    assert table.view["scenario"] in (None, "The tide is coming in.")
