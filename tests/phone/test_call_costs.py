"""A call costs by the minute and by the Gather that takes speech. Both are counted, capped and kept few."""

import re

import pytest

from tests.support import twiml
from tests.support.guests import Caller


def in_a_game(party, **options):
    """Ana rolls, and Bo is on the line."""
    table = party.open(dice="real", **options)
    ana, bo, _ = party.web("Ana"), party.call("Bo"), party.web("Cy")
    ana.moves("go Cy")
    bo.waits()
    return table, ana, bo


def test_a_caller_who_is_asked_nothing_waits_by_keypad_and_a_key_opens_speech(party):
    table, ana, bo = in_a_game(party, turn_seconds=600)
    assert bo.stays_silent(120) == (120, 0) and "press 0" in " ".join(bo.heard)
    ana.moves("1 4")
    assert "press 0" in bo.waits() and not bo.is_heard
    assert bo.presses("0") == "Go ahead." and bo.is_heard
    bo.says("Cy was last.")
    assert table.column("sips")["Cy"] == 1 and not bo.is_heard
    assert "Waiting on Ana" in bo.says("Nice weather.")
    ana.moves("2 6")
    assert "roll" in bo.waits() and bo.is_heard


@pytest.mark.parametrize("noise", ["", "So then I told her about the boat."])
def test_a_forgotten_call_listens_little_and_ends_after_a_warning(party, noise):
    table, ana, bo = in_a_game(party, turn_seconds=600)
    ana.moves("2 6")
    lasted, listens = bo.stays_silent(3600, noise)
    assert 600 < lasted < 700 and listens <= 24
    assert "still there" in bo.heard[-2] and "hang up" in bo.heard[-1] and table.column("away")["Bo"]
    bo.dials()
    assert not table.column("away")["Bo"]


def test_any_key_answers_the_warning_and_is_no_move(party):
    table, bo = party.open(), party.call("Bo")
    party.web("Ana")
    bo.stays_silent(610)
    assert "still there" in bo.heard[-1] and "stay on" in bo.presses("1")
    assert bo.stays_silent(500) == (500, 0) and table.view["phase"] == "lobby"


def test_a_caller_who_is_asked_for_a_plan_is_heard_while_others_still_grab(party):
    table = party.open("3things")
    table.moves("add Ana Cy")
    bo = party.call("Bo")
    table.moves("go Ana")
    while table.view["phase"] == "scenario":
        table.moves("redraw")
    bo.waits()
    assert "your plan" in bo.says("Any.") and bo.is_heard and table.view["phase"] == "grab"


def test_a_score_of_0_is_a_score(party):
    table = party.open("3things", things="free")
    ana = party.call("Ana")
    table.moves("add Bo Cy", "go Ana")
    while table.view["phase"] == "scenario":
        table.moves("redraw")
    table.moves("Bo: rope", "Cy: wig", "whistle", "Bo: aloud", "Cy: aloud")
    ana.waits(), ana.presses("0")
    assert [(award["name"], award["count"]) for award in table.view["awards"]] == [("Bo", 0)]


@pytest.mark.parametrize("noise", ["", "La la la la la la."])
def test_a_stranger_who_gives_no_code_costs_a_few_listens(party, noise):
    caller = Caller(party, "+12025550150")
    caller.dials()
    lasted, listens = caller.stays_silent(3600, noise)
    assert lasted < 120 and listens == 5 and "hang up" in caller.heard[-1]


def test_the_bill_has_the_calls(party):
    table, ana, bo = in_a_game(party)
    bo.says("Score.")
    bo.hangs_up(seconds=601)
    # Eleven minutes, and speech for the code, the name and the question.
    assert "Tonight's calls: 11 minutes, about $0.15." in ana.says("finish")["reply"]
    assert "$" not in str(table.view["lines"])


def test_the_days_cap_warns_hangs_up_and_then_picks_up_no_more(make_party):
    party = make_party(PARTYHOST_RATE_LIMITS="on", PARTYHOST_CALL_DOLLARS_PER_DAY="0.1")
    table, _, bo = in_a_game(party, turn_seconds=600)
    lasted, _ = bo.stays_silent(3600)
    assert 420 <= lasted <= 430 and "nearly used up" in bo.heard[-2] and "Text this number" in bo.heard[-1]
    assert table.column("away")["Bo"] and "used up" in bo.dials() and table.column("away")["Bo"]
    bo.dials()
    assert [verb.tag for verb in twiml.document(party.webhook(*bo.last_request))] == ["Reject"]
    assert "Di is in" in party.sms("Di").inbox[0]
    party.wait(86400, step=3600)
    assert "code" in bo.dials()


def test_of_two_calls_from_one_number_the_first_is_ended(party):
    table, _, first = in_a_game(party)
    second = Caller(party, first.number)
    second.dials()
    assert "called again" in first.waits() and first.gather is None
    first.hangs_up(), second.waits()
    assert second.gather is not None and not table.column("away")["Bo"]


def test_one_stranger_cannot_spend_the_cap(limited):
    caller = Caller(limited, "+12025550150")
    assert [bool(caller.dials()) for _ in range(21)] == [True] * 20 + [False]


def test_a_call_outlives_a_failed_webhook_and_a_restart_with_no_move_doubled(party):
    table, ana, bo = in_a_game(party)
    ana.moves("2 6"), bo.waits()
    action, heard = bo.gather.get("action"), bo.presses("34")
    fields = bo.last_request[1] | {"ErrorCode": "11200", "ErrorUrl": action}
    party.restart()
    again = twiml.document(party.webhook("/voice?fallback=1", fields))
    assert again.find("Gather/Say").text == heard and table.view["throws"] == 2
    assert [verb.tag for verb in again] == ["Gather", "Redirect"]
    del fields["Digits"]
    assert re.match(
        "Sorry.*Cy takes 2",
        twiml.document(party.webhook("/voice?fallback=1", fields)).find("Gather/Say").text,
    )


def test_a_call_is_held_while_the_store_is_away_but_not_for_ever(party):
    _, _, bo = in_a_game(party)
    party.store.close(for_good=True)
    url, fields = bo.last_request
    for _ in range(20):
        url = twiml.document(party.webhook(url, fields)).find("Redirect").text
    assert twiml.document(party.webhook(url, fields)).find("Hangup") is not None
