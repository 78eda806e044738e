"""Packs, the order of dealing, guests' names in cards, and guests' own cards."""

import re
from collections import Counter

import pytest

from host.store import dealt, decks
from scenarios.deck import custom, pack
from tests.support.table import NAMES, Table

LAVA = "The floor is lava, and {so} is the ceiling."


def cards_of(table, count):
    """The big screen's card, and those that follow it."""
    return [(table.view["scenario"], table.moves("redraw"))[0] for _ in range(count)]


def started(party, **options):
    table = party.open("3things", **options)
    table.moves("add Ana Bo Cy", "go Ana")
    return table


def test_a_mix_deals_its_own_cards_and_tops_up_its_things(party):
    table = party.open("3things")
    table.moves("set deck holidays and work", "add Ana Bo Cy", "go Ana")
    view, own = table.view, pack("work").things + pack("holidays").things
    assert view["options"]["deck"] == "work+holidays"
    assert len(view["pool"]) == 55 and {chip["thing"] for chip in view["pool"]} < set(own)
    texts = {card.text for card in pack("work").cards + pack("holidays").cards}
    for card in cards_of(table, 10):
        assert re.sub(r"\b(Ana|Bo|Cy)\b", "{player}", card) in texts
    small = {chip["thing"] for chip in started(party, deck="wild").view["pool"]}
    assert len(small) == 55 and small > set(pack("wild").things)


def test_classic_keeps_its_chips():
    chips = Table("3things", deck=pack("classic")).play("Ana: go Ana").room.state.chips
    things = pack("classic").things
    assert set(map(frozenset, chips)) == set(map(frozenset, zip(things[::2], things[1::2], strict=True)))


def test_an_installed_deck_hides_the_pack_of_its_name(party):
    party.store.write(lambda tx: decks.add(tx, "Work", ["Ours."], []))
    assert started(party, deck="work").view["scenario"] == "Ours."
    offer = party.ask("GET", "/api/decks").json
    assert offer["decks"] == ["built-in", "Work"]
    assert [each["name"] for each in offer["packs"]] == ["classic", "family", "holidays", "wild"]


def test_the_least_lately_dealt_comes_next_across_rooms_and_restarts(make_party, database_url):
    party = make_party(DATABASE_URL=database_url)
    party.store.write(lambda tx: decks.add(tx, "ours", [f"Card {n}." for n in range(8)], []))
    first = started(party, deck="ours")
    night = [*cards_of(first, 3), first.view["scenario"]]
    party.restart()
    next_night = cards_of(started(party, deck="ours"), 8)
    assert len({*night, *next_night[:4]}) == 8 and next_night[4:] == night


def test_what_was_dealt_is_bounded(party):
    keys = [f"{n:010}" for n in range(1200)]
    party.store.write(lambda tx: [dealt.add(tx, part) for part in (keys[:600], keys[600:])])
    assert party.store.read(dealt.lately).split(",")[:-1] == keys[:199:-1]


def test_undo_brings_the_same_card_whatever_other_rooms_deal(party):
    table = started(party, deck="work")
    table.moves("redraw")
    card = table.view["scenario"]
    table.moves("undo")
    assert card not in cards_of(started(party, deck="work"), 5)
    table.moves("redraw")
    assert table.view["scenario"] == card


def test_names_go_round_the_present_guests_and_survive_undo():
    deck = custom("own", [f"{{player}} and {{Player}} {{0}} {n}" for n in range(9)], [])
    table, named = Table("3things", deck=deck).play("Di: away", "Ana: go Ana"), Counter()
    for _ in range(6):
        card = table.play("Ana: redraw").view()["scenario"]
        assert table.play("Ana: undo", "Ana: redraw").view()["scenario"] == card
        name, _, again, braces, _ = card.split()
        assert (again, braces) == (name, "{0}")
        named[name] += 1
    assert named == {"Ana": 2, "Bo": 2, "Cy": 2}


def test_somebody_alone_is_named_last():
    deck = custom("own", ["{player} is lost.", "One.", "Two."], [])
    table = Table("3things", ["Ana"], deck=deck, helpers=("judge",), judge="auto").play("Ana: go")
    assert table.play("Ana: redraw", "Ana: redraw").view()["scenario"] == "Ana is lost."


def test_guests_cards_come_by_any_channel_and_are_secret_and_first(party):
    table = party.open("3things")
    ana, bo, cy = party.web("Ana"), party.sms("Bo"), party.call("Cy")
    assert ana.presses("card", text="Zebra by press.")["understood"] == "card"
    assert table.says("card: Zebra by table.")["understood"] == "card"
    assert "secret" in bo.says("CARD Zebra by text won't stop.")
    cy.says("Card. Zebra by call.")
    assert table.view["guest_cards"] == 4 and "Zebra" not in f"{table.view} {ana.view} {bo.inbox}"
    party.restart()
    table.moves("go Ana")
    assert all(card.startswith("Zebra by") for card in cards_of(table, 4))
    assert party.store.read(dealt.lately).count(",") == 1  # Only the deck's own card that followed.


def test_a_card_counts_between_games_only_and_is_dealt_once():
    table = Table("3things").play(f"Table: Bo: card {LAVA}", "Ana: go Ana")
    assert table.view()["scenario"] == LAVA
    assert table.says("Bo", "card A bear is here.") != "card"
    table.play("Ana: finish", "Cy: card {player} is a bear.", "Ana: go Ana")
    assert table.view()["scenario"] in [f"{name} is a bear." for name in NAMES]
    assert table.view()["guest_cards"] == 0
    assert Table("3man").says("Bo", f"card {LAVA}") is None


def test_card_stays_a_name():
    table = Table("3things", ["Ana", "Card"]).play("Table: Card away")
    assert table.column("away") == {"Ana": False, "Card": True}
    assert table.says(None, f"card {LAVA}") == "card"
    table.join("", "text")
    assert table.says(table.room.players[-1].name, "Card Smith") == "name"


def test_a_card_is_masked_undone_or_removed_with_its_writer():
    table = Table("3things").play("Bo: card Oh shit, bees.", "Cy: card Wasps.", "Cy: undo", "Di: card Ants.")
    table.play("Ana: kick Di", "Ana: set family on", "Ana: go Ana")
    assert (table.view()["scenario"], table.view()["guest_cards"]) == ("Oh bleep, bees.", 0)


@pytest.mark.parametrize(
    ("text", "code"),
    [("card", "card_what"), ("card " + "bee " * 126, "too_long"), ("card Bees 0.", "card_twice")],
)
def test_a_card_that_will_not_do(text, code):
    assert Table("3things").play("Bo: card Bees 0.").refuses("Bo", text) == code


def test_cards_are_limited_for_a_guest_and_a_room():
    table = Table("3things").play(*(f"Bo: card Bees {n}." for n in range(10)))
    assert table.refuses("Bo", "card More bees.") == "you_have_cards"
    table.play(*(f"Table: card Wasps {n}." for n in range(40)))
    assert table.refuses("Cy", "card More bees.") == "room_has_cards"
