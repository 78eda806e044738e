"""Listening with Whisper. A number is scored among the ten digits, which beats writing it down."""

import os
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from rapidfuzz import fuzz

from voice.errors import VoiceError
from voice.hints import NUMBERS, RATE, Heard, Hint
from voice.whisper_model import WHISPER

FULL_WINDOW, SHORT_WINDOW = 3000, 1000  # Frames of 10 ms. The short one takes a third of the time.
LEAST_SPEECH = 0.1
SURE, PLAUSIBLE = -0.85, -1.5  # Mean log chances of a transcript's tokens.
CLEAR_THROW, GUESSED_THROW = -0.35, -0.55  # The same for two numbers, which the prompt makes likelier.
LONGEST_NUMBER = 0.55  # Seconds.
NUMBER_PROMPT = "I rolled the die and the number is"
LONGEST_PROMPT = 560  # Characters, which the 55 chips just fill.
MARGIN = 1600  # Samples of silence at either end.
_LIKE_NUMBERS = frozenset({*NUMBERS, "won", "to", "too", "tree", "free", "for", "fore", "sick", "sex"})

# Mean log chances again.
_SURE_OF_TWO_WORDS = SURE - 0.35
_PLAUSIBLE_MOVE, _PLAUSIBLE_IF_BRIEF = PLAUSIBLE - 0.2, PLAUSIBLE - 0.5
_CLEAR_LEAD = 0.1  # Of one transcript over another.

_BRIEF, _LONGEST_MOVE = 2, 5  # Seconds.
_SHORTEST_PIECE, _LONGEST_PIECE = 18, 28  # Seconds of a long dictation.
_CUTS_A_SECOND = 5  # The places where it may be cut.
_SPARE_FRAMES = 700  # In the window, after a dictation.
_FRAME = RATE // 100  # Samples.
_DETECTOR_FRAME = 512
_PEAK = 0.7  # Of full scale.
_SMOOTHED_FRAMES = 8
_NOISE_QUANTILE, _LOUD_ABOVE_NOISE = 0.25, 0.4  # The latter as a part of the way up to the peak.
_MOST_TOKENS, _MOST_PROMPT_TOKENS, _SPARE_TOKENS, _TOKENS_A_SECOND = 448, 200, 10, 7
_LEAST_SCORE, _LEAST_SHARE = 0.04, 0.55  # For a number to stand.
_LEAST_LIKENESS = 50  # Per cent, between two spellings of the same sounds.
_TOO_SHORT_TO_COMPARE = 5  # Letters.
_MOST_WORDS_APART = 1  # Between the lengths of two transcripts of the same speech.


class _Transcript(NamedTuple):
    text: str
    sure: float  # The mean log chance of its tokens.


@dataclass(frozen=True, slots=True)
class Number:
    value: int
    score: float  # The chance that it is the first word.
    share: float  # Its part of all ten digits' scores.

    def stands(self, least_score: float = _LEAST_SCORE, least_share: float = _LEAST_SHARE) -> bool:
        return self.score >= least_score and self.share >= least_share


class Ears:
    def __init__(self, folder: Path) -> None:
        import ctranslate2
        import tokenizers
        from faster_whisper.feature_extractor import FeatureExtractor
        from faster_whisper.vad import get_vad_model

        threads = min(os.cpu_count() or 1, 4)
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
        self._tokenizer = tokenizers.Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
        self._features, self._detector = FeatureExtractor(), get_vad_model()
        self._digits = [
            [ids[0] for form in (word, word.title(), value) if len(ids := self._ids(f" {form}")) == 1]
            for value, word in enumerate(NUMBERS)
        ]

    def _ids(self, text: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return ids

    def _start(self, earlier: str) -> list[int]:
        """The decoder's opening tokens, with `earlier` as what was said before."""
        said = self._ids(f" {earlier.replace('<', ' ')}")[:_MOST_PROMPT_TOKENS]
        before = self._ids("<|startofprev|>") + said
        return before * bool(earlier) + self._ids("<|startoftranscript|><|en|><|transcribe|><|notimestamps|>")

    def has_speech(self, signal: Any) -> bool:
        """Whisper would make sentences out of plain noise."""
        import numpy as np

        padded = np.pad(signal, (0, -len(signal) % _DETECTOR_FRAME))
        return bool(self._detector(padded).max() >= LEAST_SPEECH)

    def encode(self, signal: Any, frames: int) -> Any:
        import ctranslate2
        import numpy as np

        features = self._features(signal)[:, :frames]
        features = np.pad(features, ((0, 0), (0, frames - features.shape[1])))[None]
        return self._model.encode(
            ctranslate2.StorageView.from_array(np.ascontiguousarray(features, np.float32))
        )

    def write_down(self, encoded: Any, seconds: float, earlier: str = "") -> tuple[str, float]:
        """The words, and the mean log chance of their tokens."""
        start = self._start(earlier)
        most = min(_MOST_TOKENS, 2 * (len(start) + _SPARE_TOKENS + int(_TOKENS_A_SECOND * seconds)))
        [result] = self._model.generate(encoded, [start], beam_size=1, max_length=most, return_scores=True)
        text = self._tokenizer.decode(result.sequences_ids[0])
        speech = re.sub(r"\[.*?\]|\(.*?\)|\*.*?\*|[♪♫]", "", text)  # [Music] is no speech.
        return speech.strip(), result.scores[0]

    def number(self, signal: Any) -> Number:
        import numpy as np

        # In noise, a number scores better with real silence after it than with empty features.
        encoded = self.encode(np.pad(signal, (0, SHORT_WINDOW * _FRAME - len(signal))), SHORT_WINDOW)
        start = self._start(NUMBER_PROMPT)
        options = {"beam_size": 1, "return_logits_vocab": True, "suppress_tokens": []}
        [result] = self._model.generate(encoded, [start], max_length=2 * len(start) + 2, **options)
        logits = np.array(result.logits[0][0]).ravel()
        chances = np.exp(logits - logits.max())
        scores = [float(chances[ids].sum() / chances.sum()) for ids in self._digits]
        return Number(scores.index(max(scores)), max(scores), max(scores) / max(sum(scores), 1e-9))


@cache
def load(folder: Path) -> Ears:
    try:
        return Ears(folder)
    except Exception:  # The libraries raise nothing narrower.
        raise VoiceError(
            "no_model", f"The listening model is damaged, so delete it and {WHISPER.remedy}."
        ) from None


def signal_of(samples: bytes) -> Any:
    import numpy as np

    signal = np.frombuffer(samples, np.int16).astype(np.float32)
    return np.pad(signal * _PEAK / np.abs(signal).max(), MARGIN)


def _pieces(signal: Any) -> Iterator[Any]:
    """Stretches that fit Whisper's window, cut where it is quietest."""
    import numpy as np

    earliest, latest = _SHORTEST_PIECE * RATE, _LONGEST_PIECE * RATE
    while len(signal) > latest:
        loudness = np.abs(signal[earliest:latest]).reshape(-1, RATE // _CUTS_A_SECOND).mean(axis=1)
        cut = earliest + int((loudness.argmin() + 0.5) * RATE / _CUTS_A_SECOND)
        yield signal[:cut]
        signal = signal[cut:]
    yield signal


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower())


def _repeats_itself(text: str) -> bool:
    """In a window shorter than it was trained on, Whisper sometimes hears everything twice."""
    return re.search(r"^(.+ )\1|((?:\S+ ){3,})\2$|(.+ )\3{3}$", " ".join([*_words(text), ""])) is not None


def _dictate(ears: Ears, signal: Any, earlier: str) -> str:
    seconds = len(signal) / RATE
    frames = min(FULL_WINDOW, max(SHORT_WINDOW, int(100 * seconds) + _SPARE_FRAMES))
    text, sure = ears.write_down(ears.encode(signal, frames), seconds, earlier)
    if _repeats_itself(text) or sure < PLAUSIBLE:
        text, sure = ears.write_down(ears.encode(signal, FULL_WINDOW), seconds)
    return text if sure >= (_PLAUSIBLE_IF_BRIEF if seconds < _BRIEF else PLAUSIBLE) else ""


def _loud_seconds(signal: Any) -> float:
    """From the first to the last moment that stands out from the room's noise."""
    import numpy as np

    frames = signal[MARGIN : len(signal) - MARGIN - len(signal) % _FRAME].reshape(-1, _FRAME)
    smoothing = np.ones(_SMOOTHED_FRAMES) / _SMOOTHED_FRAMES
    levels = np.sqrt(np.convolve((frames**2).mean(axis=1), smoothing, "same"))
    floor = np.quantile(levels, _NOISE_QUANTILE)
    return float(np.ptp(np.flatnonzero(levels >= floor + _LOUD_ABOVE_NOISE * (levels.max() - floor)))) / 100


def candidate(ears: Ears, signal: Any, text: str, sure: float) -> Number | None:
    """The likeliest number, unless more than a word was said, as in "one more beer" or "for real"."""
    if _is_phrase(_Transcript(text, sure)) or _loud_seconds(signal) > LONGEST_NUMBER:
        return None
    return ears.number(signal)


def _is_phrase(heard: _Transcript) -> bool:
    length = len(_words(heard.text))
    is_sure = heard.sure > (_SURE_OF_TWO_WORDS if length == 2 else SURE)
    return length > 1 and is_sure and not _repeats_itself(heard.text)


def _sound_alike(first: str, second: str) -> bool:
    spelt = (
        re.sub("[0-9]", lambda digit: NUMBERS[int(digit[0])], "".join(_words(text)))
        for text in (first, second)
    )
    one, other = (text.replace("and", "") for text in spelt)
    return fuzz.ratio(one, other) >= _LEAST_LIKENESS or max(len(one), len(other)) <= _TOO_SHORT_TO_COMPARE


def throw_in(text: str) -> list[int]:
    """The two numbers, where nothing else was said."""
    words = [word for word in re.findall("[a-z]+|[0-9]", text.lower()) if word != "and"]
    numbers = [int(w) if w.isdecimal() else NUMBERS.index(w) for w in words if w.isdecimal() or w in NUMBERS]
    return numbers if len(numbers) == len(words) == 2 else []


def _is_clear_throw(prompted: _Transcript, plain: _Transcript) -> bool:
    throw = throw_in(prompted.text)
    outweighs = prompted.sure > CLEAR_THROW and plain.sure < SURE
    return bool(throw) and (throw == throw_in(plain.text) or outweighs)


def _is_guessed_throw(prompted: _Transcript, plain: _Transcript) -> bool:
    throw = throw_in(prompted.text)
    return bool(throw) and throw != throw_in(plain.text) and prompted.sure < GUESSED_THROW


def _more_trusted(prompted: _Transcript, plain: _Transcript, hint: Hint) -> _Transcript:
    """Told what to expect, Whisper spells names right, but may recite the list or leave other words out."""
    if not hint.number and _is_guessed_throw(prompted, plain):
        return plain
    words_apart = abs(len(_words(prompted.text)) - len(_words(plain.text)))
    strays = words_apart > _MOST_WORDS_APART or not _sound_alike(prompted.text, plain.text)
    plain_is_surer = plain.sure > SURE and plain.sure > prompted.sure + _CLEAR_LEAD
    return plain if strays or plain_is_surer else prompted


def _sounds_like_start_of(text: str, longer: str) -> bool:
    return _sound_alike(text, " ".join(_words(longer)[: len(_words(text))]))


def _is_believed(heard: _Transcript, hint: Hint, failed_number: Number | None) -> bool:
    """Where one number is awaited, only its score can vouch for it."""
    words = _words(heard.text)
    like_a_number = len(set(words)) == 1 and (heard.text[0].isdecimal() or words[0] in _LIKE_NUMBERS)
    doubted = hint.number and like_a_number and (failed_number is not None or heard.sure < SURE)
    return not (doubted or heard.sure < _PLAUSIBLE_MOVE)


def _short_move(ears: Ears, signal: Any, hint: Hint, earlier: str) -> str:
    seconds, encoded = len(signal) / RATE, ears.encode(signal, SHORT_WINDOW)
    plain = _Transcript(*ears.write_down(encoded, seconds))
    number = candidate(ears, signal, plain.text, plain.sure) if hint.number else None
    if number and number.stands():
        return NUMBERS[number.value]
    prompted = _Transcript(*ears.write_down(encoded, seconds, earlier))
    # Too long for one word, so "two, two" is a double and not Whisper's stutter.
    if not hint.number and _is_clear_throw(prompted, plain) and _loud_seconds(signal) > LONGEST_NUMBER:
        return prompted.text
    heard = _more_trusted(prompted, plain, hint)
    if _repeats_itself(heard.text) and not number:
        heard = _Transcript(*ears.write_down(ears.encode(signal, 2 * SHORT_WINDOW), seconds, earlier))
        if not _sounds_like_start_of(heard.text, plain.text):
            return ""
    return heard.text if _is_believed(heard, hint, number) else ""


def hear(folder: Path, samples: bytes, hint: Hint) -> Heard:
    ears, signal = load(folder), signal_of(samples)
    unknown = tuple(name for name in hint.names if not re.search("[A-Za-z]", name))
    # A list that ends in a full stop, or what follows would be taken for more of it.
    listed = hint.names if hint.example else (*hint.names, *hint.phrases)
    earlier = ", ".join(dict.fromkeys(phrase for phrase in listed if phrase not in unknown))
    earlier = textwrap.shorten(earlier, LONGEST_PROMPT, placeholder="").rstrip(",") + "." * bool(earlier)
    earlier = f"{earlier} {hint.example}".strip()
    if not ears.has_speech(signal):
        return Heard("", unknown)
    if hint.dictation or len(signal) > _LONGEST_MOVE * RATE:
        return Heard(" ".join(_dictate(ears, piece, earlier) for piece in _pieces(signal)).strip(), unknown)
    return Heard(_short_move(ears, signal, hint, earlier), unknown)
