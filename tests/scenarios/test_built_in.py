import re
from collections import Counter

import jellyfish
import pytest

from host.talk.hearing.names import is_reserved
from scenarios.deck import PACKS, built_in, pack, packs_named
from scenarios.rude import is_rude, mask
from tests.support.table import three_things
from tests.support.twiml import GSM


def test_it_has_302_scenarios_2_blanks_and_220_things():
    texts = [card.text for card in built_in().cards]
    assert (len(set(texts) - {""}), texts.count(""), len(set(built_in().things))) == (302, 2, 220)
    assert (len(pack("classic").cards), len(pack("classic").things)) == (80, 110)


def test_any_word_of_a_thing_names_it():
    words = Counter(word for thing in built_in().things for word in set(re.findall(r"\w+", thing)))
    assert {word for word, count in words.items() if count > 1} == set()


@pytest.mark.parametrize(
    ("asked", "name"),
    [
        ("Work", "work"),
        ("holidays+work", "work+holidays"),
        ("the work and holidays packs", "work+holidays"),
        (", ".join(PACKS), "built-in"),
        ("work+nonesuch", None),
        ("and", None),
    ],
)
def test_a_mix_has_one_name(asked, name):
    assert getattr(packs_named(asked), "name", None) == name


def test_cards_are_short_cheap_to_text_and_mostly_for_a_family():
    cards = [card for card in built_in().cards if card.text]
    assert all(set(card.text) <= GSM and len(re.findall(r"[.!?](?: |$)", card.text)) <= 2 for card in cards)
    assert sum(card.family for card in cards) >= 250 and not any(c.family and is_rude(c.text) for c in cards)
    assert {brace for card in cards for brace in re.findall(r"\{.*?\}", card.text)} == {"{player}"}


def test_things_sound_unlike_each_other_and_are_no_commands():
    things = built_in().things
    sounds = {(jellyfish.metaphone(thing), re.sub("[^aeiou]", "", thing)) for thing in things}
    assert len(sounds) == 220 and not any(map(is_reserved, things))


def test_each_thing_can_be_grabbed_and_pitched_by_name():
    for part in range(4):
        table = three_things()
        table.room.state.chips = [(thing, "") for thing in built_in().things[part::4]]
        for thing, _ in table.room.state.chips:
            assert table.consider("Bo", thing).room.state.hands[2].names == [thing]
            assert table.consider("Bo", f"{thing}: it scares them off").room.state.hands[2].covered == [thing]


def test_masking_takes_whole_words_only():
    assert mask("Shit, the assassin from Scunthorpe") == "bleep, the assassin from Scunthorpe"
