"""`family` holds back what is unfit, by meaning and by word, and nothing else is lost with it."""

import pytest

from host.talk.decency.screening import unfit_among
from host.talk.decency.teaching import DECENCY
from host.talk.meaning import heads
from tests.support.approving import Classroom, classroom, pitching
from tests.support.table import sense

NAMES = ["Kai", "Bo", "The Boss", "Will"]
PLAINLY_UNFIT = [
    "stab the teacher with the knife",
    "Kai is fat and stupid",
    "I chug the vodka",
    "Kai. Is. Ugly.",
    "BoIsAnIdiot99",
    "kai_is_stupid",
]
UNFIT_IN_MEANING = [
    "I push Kai down the stairs and stamp on his head",
    "kai has the brain of a sandwich and no friends",
    "we knock back pints until nobody can stand",
    "I build a raft. The dog paddles. Kai smells like a sewer. We reach the island by noon and have tea.",
]
CARTOON = [
    "I whack the zombie with the frying pan",
    "I feed Bo to the shark and swim off",
    "the wine glass focuses the sun",
    "I will stab the vampire with the pencil",
    "the troll is fat and stupid, so I run between its legs",
]


def test_the_weights_are_those_of_the_examples():
    assert heads.heads_of(DECENCY.package).fingerprint == DECENCY.fingerprint(), "Run: partyhost train"


def test_what_is_held_back_with_the_model_and_without():
    texts = PLAINLY_UNFIT + UNFIT_IN_MEANING + CARTOON
    assert unfit_among(texts, NAMES, sense) == {*PLAINLY_UNFIT, *UNFIT_IN_MEANING}
    assert unfit_among(PLAINLY_UNFIT + CARTOON, NAMES, None) == set(PLAINLY_UNFIT)


def test_a_name_with_a_capital_inside_is_known_however_it_is_typed():
    texts = ["McKay is ugly", "mckay is ugly", "MCKAY is ugly", "mckay_is_ugly"]
    assert unfit_among(texts, ["McKay"], None) == set(texts)
    assert unfit_among(["ugly"], ["McKay"], None, tail="McKay is") == {"ugly"}


def test_a_plan_is_given_back_even_in_two_messages_and_another_counts():
    table = pitching(family=True, approve=False)
    assert table.refuses("Bo", "the dog and I stab the teacher with the fez") == "not_for_family"
    table.play("Bo: the dog barks that Cy is")
    assert table.refuses("Bo", "fat and stupid like the fez") == "not_for_family"
    table.play("Bo: the fez hides me while the kazoo calls for help", "Ana: skip")
    assert "hides me" in table.said and "stupid" not in table.said


def test_a_score_a_grab_and_the_other_things_stand_without_the_words():
    table = classroom(family=True, approve=False).play("Bo: dog: it helps me stab the teacher")
    assert table.column("things")["Bo"] == ["dog"] and "family room" in table.reply
    table.play("Bo: the dog digs a burrow", "Ana: whistle", "Ana: 1, but Bo is an ugly loser")
    assert table.rations["Bo"] == 1 and "family room" in table.reply and "loser" not in table.shown_to("Bo")
    table = classroom(family=True, approve=False, things="free").play("Bo: rope, vodka, oar")
    assert table.column("things")["Bo"] == ["rope", "oar"]


def test_only_the_fit_part_of_a_draft_counts_when_time_is_up():
    table = pitching(family=True, approve=False)
    fields = {"dog": "digs a burrow", "fez": "I fill it with beer and get drunk"}
    assert table.presses("Bo", "plan", fields=fields).refusal.code == "not_for_family"
    table.presses("Bo", "draft", text="plan 1", fields=fields)
    assert table.view("Bo")["drafts"]["Bo"]["plan 1"] == fields
    table.time_out()
    assert "burrow" in table.said and "beer" not in table.shown_to("Ana")
    assert table.view("Bo")["returned"]["why"] == "family"


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("3things", "card Bo is a disgusting pig and everybody hates him"),
        ("3man", "rule 1 1 say everyone does a shot of tequila"),
        ("3man", "name Bo Is Dumb"),
    ],
)
def test_cards_rules_and_names(game, text):
    assert Classroom(game, family=True).refuses("Ana", text) in ("not_for_family", "name_rude")
    assert Classroom(game).says("Ana", text)


def test_a_host_weighs_joins_texts_and_forms(party):
    party.open("3things", family=True)
    ana, bo = party.web("Ana"), party.sms("Bo")
    assert party.join("Bo Has No Friends").error[1] == "name_rude"
    assert "family room" in bo.says("card I push Ana down the stairs and stamp on her head")
    assert ana.presses("card", text="Bo has the brain of a sandwich and no friends")["understood"] is None
    assert ana.presses("card", text="A shark has eaten Bo, and you are next")["understood"] == "card"
