import re

import jellyfish

from host.talk.hearing.names import is_reserved
from scenarios.deck import built_in
from scenarios.rude import is_rude, mask
from tests.support.table import three_things
from tests.support.twiml import GSM


def test_it_has_78_scenarios_2_blanks_and_110_things():
    texts = [card.text for card in built_in().cards]
    assert (len(set(texts) - {""}), texts.count(""), len(set(built_in().things))) == (78, 2, 110)


def test_cards_are_short_cheap_to_text_and_mostly_for_a_family():
    cards = [card for card in built_in().cards if card.text]
    assert all(set(card.text) <= GSM and len(re.findall(r"[.!?](?: |$)", card.text)) <= 2 for card in cards)
    assert sum(card.family and not is_rude(card.text) for card in cards) >= 60


def test_things_sound_unlike_each_other_and_are_no_commands():
    things = built_in().things
    sounds = {(jellyfish.metaphone(thing), re.sub("[^aeiou]", "", thing)) for thing in things}
    assert len(sounds) == 110 and not any(map(is_reserved, things))


def test_each_thing_can_be_grabbed_and_pitched_by_name():
    for side in (0, 1):
        table = three_things()
        table.room.state.chips = [(thing, "") for thing in built_in().things[side::2]]
        for thing, _ in table.room.state.chips:
            assert table.consider("Bo", thing).room.state.hands[2].names == [thing]
            assert table.consider("Bo", f"{thing}: it scares them off").room.state.hands[2].covered == [thing]


def test_masking_takes_whole_words_only():
    assert mask("Shit, the assassin from Scunthorpe") == "bleep, the assassin from Scunthorpe"
