"""A deck on a theme, from the wish to the first card."""

import json

import pytest

from host.rules.moves import Sender
from host.talk.reading import read
from tests.support.fake_llm import SCENARIOS, THINGS
from tests.support.fake_telegram import party_with_telegram
from tests.support.table import Table

WISH = "make a deck about pirates"


def deck(table):
    return table.view["options"]["deck"]


@pytest.fixture(scope="module")
def lobby():
    return Table("3things").room


@pytest.mark.parametrize(
    ("text", "theme"),
    [
        ("Can you make us a deck about the French Revolution please?", "the French Revolution"),
        ("write some cards on office life", "office life"),
        ("deck about cats", "cats"),
        ("I want a pirate-themed deck", "pirate"),
        ("make a Star Trek deck", "Star Trek"),
        ("theme: Bo's wedding", "Bo's wedding"),
        ("make a new deck", ""),
        ("I have a deck of cards at home", None),
        ("deck of cards", None),
        ("set deck work", None),
        ("card a deck of pirates attacks", None),
    ],
)
def test_it_is_asked_for_in_plain_words(lobby, text, theme):
    move = read(lobby, Sender(1), text).move
    assert (move.text if move and move.name == "theme" else None) == theme


def test_the_leader_reads_every_card_by_text_and_says_ok(party, llm):
    table = party.open("3things", judge="auto")
    ana, bo = party.sms("Ana"), party.sms("Bo")
    assert "Only Ana" in bo.says(WISH) and "I'm writing a deck about pirates" in ana.says(WISH)
    assert all(each in ana.inbox[-1] for each in SCENARIOS + THINGS) and ana.inbox[-1].endswith("or NO.")
    assert "parrot" not in json.dumps([table.view, bo.inbox])
    bo.says("ok"), ana.says("ha, the parrot"), party.restart()
    assert deck(table) == "built-in" and "about pirates" in ana.says("yes")
    ana.says("go")
    assert table.view["scenario"] in SCENARIOS and set(THINGS) <= {
        chip["thing"] for chip in table.view["pool"]
    }


@pytest.mark.parametrize("words", [["no"], ["go", "finish"], ["ok", "undo"]])
def test_without_an_ok_no_card_is_used(party, words):
    table = party.open("3things", judge="auto")
    ana = party.web("Ana")
    ana.moves(WISH, *words)
    assert "themed_deck" not in ana.view and not ana.says("ok")["understood"] and deck(table) == "built-in"


def test_one_that_comes_in_mid_game_waits_for_the_end_and_for_whoever_leads_then(party):
    party.open("3things", judge="auto")
    ana, bo = party.web("Ana"), party.sms("Bo")
    settle, party.settle = party.settle, lambda: None
    ana.moves(WISH)
    assert "still writing" in ana.says("ok")["reply"]
    ana.moves("go", "leave")
    party.settle = settle
    assert "parrot" not in bo.says("ok") + " ".join(bo.inbox)
    assert SCENARIOS[0] in bo.says("finish") and "about pirates" in bo.says("ok")


def test_a_caller_and_a_table_that_asks_in_words_hear_it(party):
    table = party.open("3things")
    ana = party.call("Ana")
    assert SCENARIOS[-1] in ana.says(WISH) + ana.waits()
    ana.presses("1")
    assert deck(table) == "about pirates"
    table.moves("make a deck about boats")
    assert SCENARIOS[0] in " ".join(line["text"] for line in table.view["lines"])
    table.moves("ok")
    assert deck(table) == "about boats"


def test_telegram_has_buttons_for_it(make_party, llm):
    party = party_with_telegram(make_party, meaning=False, **llm.settings)
    table, ana = party.open("3things"), party.telegram.person("Ana")
    ana.says(f"/start {party.code}"), ana.says(WISH), party.wait(5)
    ana.taps("OK")
    party.telegram.stop()
    assert deck(table) == "about pirates"


def test_a_button_passes_only_the_deck_that_it_was_under(party, llm):
    table = party.open("3things")
    table.presses("theme", text="pirates"), table.presses("theme", text="pirates")
    assert len(llm.requests) == 2 and "parrot" not in json.dumps(table.view["lines"])
    assert not table.presses("use_deck", numbers=[1])["understood"]
    assert table.presses("use_deck", numbers=[table.view["themed_deck"]["number"]])["understood"]


def test_its_cards_and_its_theme_are_checked(party, llm):
    bad = ["See www.party.example for a wolf.", "A shit wolf is here.", SCENARIOS[0].upper(), "wolf " * 40]
    things = ["whistle", "7", "plank", "Plank", "salt, pepper"]
    llm.writes = lambda data: {"scenarios": bad + SCENARIOS, "things": things}
    party.open("3things", family=True)
    ana = party.web("Ana")
    assert "family" in ana.says("make a deck about getting drunk on vodka")["reply"]
    ana.moves(WISH)
    assert (ana.view["themed_deck"]["scenarios"], ana.view["themed_deck"]["things"]) == (SCENARIOS, ["Plank"])


def test_the_leader_is_told_when_none_comes(party, llm):
    llm.writes = lambda data: {"scenarios": SCENARIOS[:2], "things": []}
    party.open("3things")
    ana = party.sms("Ana")
    ana.says(WISH)
    assert "no usable deck" in ana.inbox[-1] and len(llm.requests) == 1


def test_without_a_server_the_leader_is_told_how_to_get_one(make_party):
    table = make_party(meaning=False).open("3things")
    assert "PARTYHOST_LLM_URL" in table.says(WISH)["reply"]
    table.moves("play 3 man")
    assert "PLAY 3 THINGS" in table.says(WISH)["reply"]
