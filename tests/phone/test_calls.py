import re

import pytest

from tests.support import twiml
from tests.support.guests import Caller


def key_for(said, words):
    return re.search(rf"(\d) for {words}", said)[1]


def test_three_man_with_a_caller(party):
    table = party.open(dice="real")
    ana, bo, _ = party.web("Ana"), party.call("Bo"), party.web("Cy")
    ana.moves("go Ana")
    assert "Ana" in bo.waits() and "three" in bo.gather.get("hints")
    heard = bo.presses("34")
    assert "Ana and Cy take 1" in heard and "drink" not in heard
    assert bo.presses("*") == heard
    menu = bo.says("Double twos.")
    bo.presses(key_for(menu, "Cy") + "#")
    assert table.view["waiting_on"] == ["Cy"]
    table.moves("2 4")
    assert "Cy" in bo.waits()
    table.moves("finish")
    assert "Ana 1" in bo.waits()
    assert table.column("sips") == {"Ana": 1, "Bo": 0, "Cy": 7}


def test_three_things_with_a_caller_who_grabs_dictates_and_judges(party):
    table = party.open("3things", laps=1)
    di, others = party.call("Di"), {name: party.web(name) for name in ("Ana", "Bo")}
    di.waits()
    di.presses("1")  # GO
    di.says("Me.")
    for _ in range(60):
        view = table.view
        di.waits()
        if view["phase"] == "over":
            break
        name = view["waiting_on"][0]
        plan = " and ".join(f"I wave the {thing} about" for thing in table.column("things")[name])
        if name != "Di":
            moves = {"scenario": "The moon is loose.", "grab": "any", "pitch": plan, "score": "1"}
            others[name].moves(moves[view["phase"]] if view["pitcher"] != "Di" else "3")
        elif view["phase"] in ("grab", "score"):
            assert ("press 1 for" if view["phase"] == "grab" else "wave the") in di.heard[-1]
            di.presses("123" if view["phase"] == "grab" else "2")
        else:
            assert di.gather.get("speechTimeout") == "3"
            di.says(plan or "The moon is loose.")
    assert table.column("rations") == {"Di": 6, "Ana": 3, "Bo": 3}


def test_a_caller_joins_by_voice_or_by_keys_alone(party):
    table = party.open()
    by_voice, by_keys = Caller(party, "+12025550150"), Caller(party, "+12025550151")
    assert "code" in by_voice.dials()
    assert "name" in by_voice.says(" ".join(party.code) + ".")
    by_voice.says("My name is Flo.")
    by_keys.dials()
    by_keys.presses(f"{party.code}#")
    by_keys.presses("1")
    assert list(table.column("away")) == ["Flo", "Caller 1"]


def test_silence_keeps_the_call_up_and_a_repeated_result_is_one_throw(party):
    table = party.open()
    party.web("Ana")
    bo = party.call("Bo")
    table.moves("go Ana")
    for _ in range(20):
        bo.waits()
    bo.says("Roll.")
    assert twiml.document(party.webhook(*bo.last_request)).find("Gather") is not None
    assert table.view["throws"] == 1


def test_hanging_up_is_away_and_calling_again_is_back(party):
    table = party.open(dice="real")
    party.web("Ana")
    di, _ = party.call("Di"), party.web("Cy")
    table.moves("go Ana")
    di.presses("46")
    di.hangs_up()
    assert table.view["waiting_on"] == ["Cy"] and table.column("away")["Di"]
    di.dials()
    assert not table.column("away")["Di"] and table.column("sips")["Di"] == 1


def test_hidden_numbers_never_share_a_seat(party):
    table = party.open()
    for name, number in (
        ("Ana", "anonymous"),
        ("Bo", "anonymous"),
        ("Cy", "+266696687"),
        ("Di", "+266696687"),
    ):
        party.call(name, number)
    assert list(table.column("away")) == ["Ana", "Bo", "Cy", "Di"]


def test_a_name_cannot_act_as_markup_in_a_call(party):
    party.open()
    bo = party.call("Bo")
    party.web("</Say><Hangup/>")
    assert "Hangup" in bo.waits() and bo.gather is not None


def test_keys_are_dice_once_the_game_has_moved_on_and_when_rolling_on_from_a_race(party):
    table = party.open(dice="real")
    ana, bo, _, _ = party.web("Ana"), party.call("Bo"), party.web("Cy"), party.web("Di")
    ana.moves("go Ana")
    bo.presses("14")
    bo.presses("46")
    assert set(table.column("sips").values()) == {1}
    bo.presses("15")
    ana.moves("me")
    bo.presses("36")
    assert table.view["dice"] == [3, 6]
    assert "text web" in bo.says("Web.").lower()


@pytest.mark.parametrize("keys", ["", "34"])
def test_a_caller_hears_all_the_news_and_no_prompt_that_has_passed(party, keys):
    table = party.open(dice="real")
    ana, bo, cy = party.web("Ana"), party.call("Bo"), party.web("Cy")
    table.moves("go Ana")
    party.time_out()
    cy.moves("3 6", "3 6", "2 4")
    heard = bo.presses(keys) if keys else bo.waits()
    assert "Bo missed the turn" in heard and heard.count("Ana takes 1") == 2
    assert heard.lower().count("waiting on") == 1 and "Your roll" not in heard and "seconds" not in heard
    ana.moves("2 4")
    party.wait(table.view["seconds_left"] - 1, step=1000)
    assert re.search(r"seconds left! Your roll[^.]*\.$", bo.waits())


def test_the_star_key_repeats_no_prompt_that_the_game_has_passed(party):
    table = party.open(dice="real")
    ana, bo, _ = party.web("Ana"), party.call("Bo"), party.web("Cy")
    ana.moves("go Ana")
    heard = bo.presses("*")
    assert "when we start" not in heard and heard.count("Ana is the 3 Man") == heard.count("Your roll") == 1
    assert bo.presses("*") == heard
    table.moves("2 4")
    heard = bo.presses("*")
    assert "Your roll" not in heard and heard.endswith("Waiting on Cy.")
