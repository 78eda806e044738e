"""From a recogniser's evidence to candidates and their chances, with no model."""

import pytest

from voice.chances import Evidence, weigh
from voice.hints import A_NUMBER, NUMBERS, Heard, Hint
from voice.vosk_ears import candidates_of

A_THROW = Hint((*NUMBERS[1:7], "and"), dictation=False, example="Two and six. Four, one.")


def digits(**chances):
    return [chances.get(number, 1e-4) for number in NUMBERS]


def chance(text, evidence, hint):
    return dict(weigh(evidence, hint)).get(text, 0)


def test_a_clear_number_is_sure_and_a_blurred_one_is_shared():
    clear = Evidence([("4.", -0.9), ("Four.", -1.2)], [("Four.", -0.1)], digits(four=0.8), 0.3, 0.01)
    blurred = Evidence(
        [("Fire.", -5)], [("Four.", -2), ("Five.", -2.1)], digits(four=0.004, five=0.03), 0.3, 0.4
    )
    assert Heard.among(weigh(clear, A_NUMBER)).text == "four" and chance("four", clear, A_NUMBER) > 0.9
    found = dict(weigh(blurred, A_NUMBER))
    assert 0.05 < found["four"] < 0.7 and 0.05 < found["five"] < 0.7 and sum(found.values()) <= 1


def test_a_phrase_that_begins_with_a_number_is_not_that_number():
    said = [("One more beer.", -0.6)]
    evidence = Evidence(said, said, digits(one=0.6), 0.8, 0.01)
    assert weigh(evidence, A_NUMBER)[0].text == "One more beer." and chance("one", evidence, A_NUMBER) < 0.1


def test_what_only_the_prompt_suggests_is_doubted():
    prompted = [("Two and six.", -1.5)]
    recited = Evidence([("Do the dishes.", -1)], prompted, digits(), 0.7, 0.3)
    heard = Evidence([("2 and 6", -1)], prompted, digits(two=0.4), 0.7, 0.3)
    assert chance("Two and six.", recited, A_THROW) < 0.5 < chance("Two and six.", heard, A_THROW)


def test_nothing_heard_is_no_candidate():
    assert weigh(Evidence([("", -1)], [("...", -1)], [], 0.1, 0.9), A_THROW) == ()


@pytest.mark.parametrize(
    ("free", "listed", "text", "least", "most"),
    [
        ("three four", ["three", "four"], "three four", 1, 1),
        ("free for", ["three", "four"], "three four", 0.8, 1),
        ("pass it", ["five", "six"], "five six", 0.5, 0.8),
        ("ball was last", ["[unk]", "was", "last"], "ball was last", 1, 1),
        ("we went out for a while", ["one", "four"], "one four", 0, 0),
    ],
)
def test_vosks_grammar_is_trusted_as_far_as_it_sounds_like_the_free_reading(free, listed, text, least, most):
    assert least <= dict(candidates_of(free, listed)).get(text, 0) <= most
