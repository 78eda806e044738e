"""Listening with Whisper. A number is scored among the ten digits, which beats writing it down."""

import os
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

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


@dataclass(frozen=True, slots=True)
class Number:
    value: int
    score: float  # The chance that it is the first word.
    share: float  # Its part of all ten digits' scores.

    def stands(self, least_score: float = 0.04, least_share: float = 0.55) -> bool:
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
        before = self._ids("<|startofprev|>") + self._ids(f" {earlier.replace('<', ' ')}")[:200]
        return before * bool(earlier) + self._ids("<|startoftranscript|><|en|><|transcribe|><|notimestamps|>")

    def has_speech(self, signal: Any) -> bool:
        """Whisper would make sentences out of plain noise."""
        import numpy as np

        return bool(self._detector(np.pad(signal, (0, -len(signal) % 512))).max() >= LEAST_SPEECH)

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
        most = min(448, 2 * (len(start) + 10 + int(7 * seconds)))
        [result] = self._model.generate(encoded, [start], beam_size=1, max_length=most, return_scores=True)
        text = self._tokenizer.decode(result.sequences_ids[0])
        return re.sub(r"\[.*?\]|\(.*?\)|\*.*?\*|[♪♫]", "", text).strip(), result.scores[
            0
        ]  # [Music] is no speech.

    def number(self, signal: Any) -> Number:
        import numpy as np

        # In noise, a number scores better with real silence after it than with empty features.
        encoded = self.encode(np.pad(signal, (0, SHORT_WINDOW * RATE // 100 - len(signal))), SHORT_WINDOW)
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
    return np.pad(signal * 0.7 / np.abs(signal).max(), MARGIN)


def _pieces(signal: Any) -> Iterator[Any]:
    """Stretches that fit Whisper's window, cut where it is quietest."""
    import numpy as np

    while len(signal) > 28 * RATE:
        loudness = np.abs(signal[18 * RATE : 28 * RATE]).reshape(50, -1).mean(axis=1)
        cut = 18 * RATE + int((loudness.argmin() + 0.5) * RATE / 5)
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
    frames = min(FULL_WINDOW, max(SHORT_WINDOW, int(100 * seconds) + 700))
    text, sure = ears.write_down(ears.encode(signal, frames), seconds, earlier)
    if _repeats_itself(text) or sure < PLAUSIBLE:
        text, sure = ears.write_down(ears.encode(signal, FULL_WINDOW), seconds)
    return text if sure >= PLAUSIBLE - 0.5 * (seconds < 2) else ""


def _loud_seconds(signal: Any) -> float:
    """From the first to the last moment that stands out from the room's noise."""
    import numpy as np

    power = (signal[MARGIN : len(signal) - MARGIN - len(signal) % 160].reshape(-1, 160) ** 2).mean(axis=1)
    levels = np.sqrt(np.convolve(power, np.ones(8) / 8, "same"))
    floor = np.quantile(levels, 0.25)
    return float(np.ptp(np.flatnonzero(levels >= floor + 0.4 * (levels.max() - floor)))) / 100


def candidate(ears: Ears, signal: Any, text: str, sure: float) -> Number | None:
    """The likeliest number, unless more than a word was said, as in "one more beer" or "for real"."""
    words = _words(text)
    phrase = (
        len(words) > 1 and sure > (SURE - 0.35 if len(words) == 2 else SURE) and not _repeats_itself(text)
    )
    return None if phrase or _loud_seconds(signal) > LONGEST_NUMBER else ears.number(signal)


def _sound_alike(first: str, second: str) -> bool:
    spelt = (
        re.sub("[0-9]", lambda digit: NUMBERS[int(digit[0])], "".join(_words(text)))
        for text in (first, second)
    )
    one, other = (text.replace("and", "") for text in spelt)
    return fuzz.ratio(one, other) >= 50 or max(len(one), len(other)) <= 5


def throw_in(text: str) -> list[int]:
    """The two numbers, where nothing else was said."""
    words = [word for word in re.findall("[a-z]+|[0-9]", text.lower()) if word != "and"]
    numbers = [int(w) if w.isdecimal() else NUMBERS.index(w) for w in words if w.isdecimal() or w in NUMBERS]
    return numbers if len(numbers) == len(words) == 2 else []


def _short_move(ears: Ears, signal: Any, hint: Hint, earlier: str) -> str:
    seconds, encoded = len(signal) / RATE, ears.encode(signal, SHORT_WINDOW)
    plain, plain_sure = ears.write_down(encoded, seconds)
    number = candidate(ears, signal, plain, plain_sure) if hint.number else None
    if number and number.stands():
        return NUMBERS[number.value]
    text, sure = ears.write_down(encoded, seconds, earlier)
    if not hint.number and (throw := throw_in(text)):
        agreed = throw == throw_in(plain)
        # Too long for one word, so "two, two" is a double and not Whisper's stutter.
        if (agreed or (sure > CLEAR_THROW and plain_sure < SURE)) and _loud_seconds(signal) > LONGEST_NUMBER:
            return text
        if not agreed and sure < GUESSED_THROW:
            text, sure = plain, plain_sure
    # Told what to expect, Whisper spells names right, but may recite the list or leave other words out.
    strays = abs(len(_words(text)) - len(_words(plain))) > 1 or not _sound_alike(text, plain)
    if strays or (plain_sure > SURE and plain_sure > sure + 0.1):
        text, sure = plain, plain_sure
    if _repeats_itself(text) and not number:
        text, sure = ears.write_down(ears.encode(signal, 2 * SHORT_WINDOW), seconds, earlier)
        text = text if _sound_alike(text, " ".join(_words(plain)[: len(_words(text))])) else ""
    # Where one number is awaited, only its score can vouch for it.
    doubted = (
        hint.number
        and len(set(_words(text))) == 1
        and (text[0].isdecimal() or _words(text)[0] in _LIKE_NUMBERS)
    )
    doubted = doubted and (number is not None or sure < SURE)
    return "" if doubted or sure < PLAUSIBLE - 0.2 else text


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
    if hint.dictation or len(signal) > 5 * RATE:
        return Heard(" ".join(_dictate(ears, piece, earlier) for piece in _pieces(signal)).strip(), unknown)
    return Heard(_short_move(ears, signal, hint, earlier), unknown)
