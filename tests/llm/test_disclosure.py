"""Everybody is told once when plans leave the machine."""

import pytest

from tests.support.fake_telegram import party_with_telegram
from tests.telegram.gathering import gather

NOTICE = "leave the host's machine"


@pytest.fixture
def party(make_party, llm, far_away):
    party = party_with_telegram(make_party, meaning=False, **llm.settings)
    yield party
    party.telegram.stop()


def times(messages):
    return " ".join(getattr(each, "text", each) for each in messages).count(NOTICE)


@pytest.mark.parametrize("first", ["3 things", "3 man", "3 man, begun"])
def test_on_every_channel_and_after_a_change_of_game(party, first):
    table = party.open("3things" if first == "3 things" else "3man")
    ana, bo, cy = party.sms("Ana"), party.call("Bo"), party.telegram.person("Cy")
    cy.says(f"/start {party.code}")
    assert table.view.get("plans_leave", False) == (first == "3 things")
    if first != "3 things":
        table.moves(*["go"] * first.endswith("begun"), "play 3 things")
    ana.says("status"), bo.waits(), party.wait(5)
    assert [times(ana.inbox), times(bo.heard), times(cy.messages)] == [1, 1, 1]
    assert table.view["plans_leave"] and times(line["text"] for line in table.view["lines"]) == 1
    assert NOTICE in party.phone().says(f"{party.code} Di")


def test_whoever_opens_a_room_by_text_or_in_a_group_is_told(party):
    assert NOTICE in party.phone().says("new 3 things")
    assert times(gather(party, "3 Things")[0].messages) == 1


def test_nothing_is_said_of_a_model_on_this_machine(make_party, llm):
    party = make_party(meaning=False, **llm.settings)
    table = party.open("3things")
    assert times(party.sms("Ana").inbox) == 0 and "plans_leave" not in table.view
