import itertools

import pytest

from host.service import Service
from tests.support.fake_telegram import party_with_telegram


@pytest.fixture
def make_chatty(make_party, monkeypatch):
    made, seeds = [], itertools.count()
    monkeypatch.setattr(Service, "choose_seed_and_code", lambda self: (f"seed {next(seeds)}", ""))
    monkeypatch.setattr("host.telegram.poller.FIRST_LOOK_SECONDS", 60)

    def make(**settings):
        made.append(party_with_telegram(make_party, **{"meaning": False} | settings))
        return made[-1]

    yield make
    for party in made:
        party.telegram.stop()


@pytest.fixture
def party(make_chatty):
    return make_chatty()


@pytest.fixture
def telegram(party):
    return party.telegram


@pytest.fixture
def ana(party):
    """In private, and about to throw real dice. A 2 and a 4 only pass them on, and SLOPPY costs a point."""
    party.open(dice="real", sloppy=True).moves("add Bo")
    person = party.telegram.person("Ana")
    person.says(f"/start {party.code}")
    party.table.moves("go Bo")
    assert party.table.view["waiting_on"] == ["Ana"]
    return person
