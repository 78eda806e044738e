"""What is made of Whisper's transcripts and scores, with no model."""

import pytest

from voice import whisper_ears
from voice.hints import A_NUMBER, Hint
from voice.whisper_ears import Number, _is_believed, _is_clear_throw, _is_phrase, _more_trusted, _Transcript

A_MOVE = Hint(("roll",), ("Zoë",), dictation=False)
WEAK_TWO = Number(2, score=0.01, share=0.9)


@pytest.mark.parametrize(
    ("text", "sure", "is_phrase"),
    [
        ("Four.", -0.1, False),
        ("For real.", -1.1, True),
        ("One more beer.", -0.5, True),
        ("One more beer.", -1.1, False),
        ("Four. Four.", -0.1, False),
    ],
)
def test_only_several_sure_words_rule_out_a_number(text, sure, is_phrase):
    assert _is_phrase(_Transcript(text, sure)) == is_phrase


@pytest.mark.parametrize(
    ("prompted", "plain", "is_clear"),
    [
        (("Two and five.", -1.0), ("2, 5", -1.0), True),
        (("Two and five.", -0.2), ("To a fight.", -1.0), True),
        (("Two and five.", -0.4), ("To a fight.", -1.0), False),
        (("Two and five.", -0.2), ("To a fight.", -0.5), False),
        (("Roll.", -0.1), ("Roll.", -0.1), False),
    ],
)
def test_a_throw_is_clear_if_heard_twice_or_far_better_than_anything_else(prompted, plain, is_clear):
    assert _is_clear_throw(_Transcript(*prompted), _Transcript(*plain)) == is_clear


@pytest.mark.parametrize(
    ("prompted", "plain", "trusted"),
    [
        (("Zoë", -0.5), ("Zoey", -0.45), "Zoë"),
        (("Zoë", -0.5), ("Zoey", -0.3), "Zoey"),
        (("Zoë", -0.1), ("Zoey pass the salsa", -1.0), "Zoey pass the salsa"),
        (("Dmitri", -0.1), ("Popcorn", -1.0), "Popcorn"),
        (("Two, five", -0.5), ("Too fine", -1.0), "Two, five"),
        (("Two, five", -0.6), ("Too fine", -1.0), "Too fine"),
    ],
)
def test_the_prompt_may_mend_a_spelling_but_not_put_words_in_a_mouth(prompted, plain, trusted):
    assert _more_trusted(_Transcript(*prompted), _Transcript(*plain), A_MOVE).text == trusted


@pytest.mark.parametrize(
    ("heard", "hint", "failed_number", "is_believed"),
    [
        (("Too.", -0.1), A_NUMBER, WEAK_TWO, False),
        (("2", -0.5), A_NUMBER, None, True),
        (("2", -1.0), A_NUMBER, None, False),
        (("2", -1.0), A_MOVE, None, True),
        (("None.", -1.0), A_NUMBER, WEAK_TWO, True),
        (("Roll.", -1.6), A_MOVE, None, True),
        (("Roll.", -1.8), A_MOVE, None, False),
    ],
)
def test_a_doubtful_number_or_an_implausible_move_is_not_believed(heard, hint, failed_number, is_believed):
    assert _is_believed(_Transcript(*heard), hint, failed_number) == is_believed


class ScriptedEars:
    def __init__(self, *transcripts):
        self.left, self.windows = list(transcripts), []

    def encode(self, signal, frames):
        self.windows.append(frames)

    def write_down(self, encoded, seconds, earlier=""):
        return self.left.pop(0)


@pytest.mark.parametrize(("again", "heard"), [("Whistle.", "Whistle."), ("Thank you.", "")])
def test_a_stutter_is_heard_again_in_a_longer_window(again, heard):
    stutter = ("Whistle. Whistle.", -0.3)
    ears = ScriptedEars(stutter, stutter, (again, -0.3))
    assert whisper_ears._short_move(ears, [0.0] * 16000, A_MOVE, "whistle.") == heard
    assert ears.windows == [whisper_ears.SHORT_WINDOW, 2 * whisper_ears.SHORT_WINDOW]
