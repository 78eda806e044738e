"""Listening with Whisper. A plan is written down; for a short call it gathers evidence, which `chances` weighs."""

import os
import re
import textwrap
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from voice import chances
from voice.chances import Evidence, Readings
from voice.errors import VoiceError
from voice.hints import NUMBERS, RATE, Candidate, Heard, Hint
from voice.released import *  # noqa: F403
from voice.released import OldEars
from voice.sounding import words_of
from voice.whisper_model import WHISPER

FULL_WINDOW, SHORT_WINDOW = 3000, 1000  # Frames of 10 ms. The short one takes a third of the time.
LEAST_SPEECH = 0.1
PLAUSIBLE = -1.5  # The mean log chance of a dictation's tokens.
NUMBER_PROMPT = "I rolled the die and the number is"
LONGEST_PROMPT = 560  # Characters.
MARGIN = 1600  # Samples of silence at either end.

_PLAIN_READINGS, _PROMPTED_READINGS = 3, 8
_LONGEST_CALL = 5  # Seconds.
_LONE_WORD = 0.25  # Its chance, as all that was made of a longer clip. It may be the prompt, recited.
_SHORTEST_PIECE, _LONGEST_PIECE = 18, 28  # Seconds of a long dictation.
_CUTS_A_SECOND = 5  # The places where it may be cut.
_SPARE_FRAMES = 700  # In the window, after a dictation.
_FRAME = RATE // 100  # Samples.
_DETECTOR_FRAME = 512
_PEAK = 0.7  # Of full scale.
_SMOOTHED_FRAMES = 8
_NOISE_QUANTILE, _LOUD_ABOVE_NOISE = 0.25, 0.4  # The latter as a part of the way up to the peak.
_MOST_TOKENS, _MOST_PROMPT_TOKENS, _SPARE_TOKENS, _TOKENS_A_SECOND = 448, 200, 10, 7


class Ears(OldEars):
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

    def encode_call(self, signal: Any) -> Any:
        """In noise, a few words are heard better with real silence after them than with empty features."""
        import numpy as np

        return self.encode(np.pad(signal, (0, SHORT_WINDOW * _FRAME - len(signal))), SHORT_WINDOW)

    def write_down(self, encoded: Any, seconds: float, earlier: str = "") -> tuple[str, float]:
        """The words, and the mean log chance of their tokens."""
        return self._search(encoded, seconds, earlier, beam_size=1)[0]

    def readings(self, encoded: Any, seconds: float, count: int, earlier: str = "") -> Readings:
        """The likeliest few, each with its whole log chance."""
        return self._search(
            encoded, seconds, earlier, beam_size=count, num_hypotheses=count, length_penalty=0
        )

    def _search(self, encoded: Any, seconds: float, earlier: str, **how: int) -> Readings:
        start = self._start(earlier)
        most = min(_MOST_TOKENS, 2 * (_SPARE_TOKENS + int(_TOKENS_A_SECOND * seconds)) + 2 * len(start))
        [result] = self._model.generate(encoded, [start], max_length=most, return_scores=True, **how)
        texts = map(self._tokenizer.decode, result.sequences_ids)
        speech = (re.sub(r"\[.*?\]|\(.*?\)|\*.*?\*|[♪♫]", "", text) for text in texts)  # [Music] is none.
        return [(text.strip(), score) for text, score in zip(speech, result.scores, strict=True)]

    def digits(self, encoded: Any) -> list[float]:
        """Each one's chance of being the first word. For one number, that beats writing it down."""
        import numpy as np

        start = self._start(NUMBER_PROMPT)
        options = {"beam_size": 1, "return_logits_vocab": True, "suppress_tokens": []}
        [result] = self._model.generate(encoded, [start], max_length=2 * len(start) + 2, **options)
        logits = np.array(result.logits[0][0]).ravel()
        odds = np.exp(logits - logits.max())
        return [float(odds[ids].sum() / odds.sum()) for ids in self._digits]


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


def repeats_itself(text: str) -> bool:
    """In a window shorter than it was trained on, Whisper sometimes hears everything twice."""
    words = " ".join([*words_of(text), ""])
    return re.search(r"^(.+ )\1|((?:\S+ ){3,})\2$|(.+ )\3{3}$", words) is not None


def _dictate(ears: Ears, signal: Any, earlier: str) -> str:
    seconds = len(signal) / RATE
    frames = min(FULL_WINDOW, max(SHORT_WINDOW, int(100 * seconds) + _SPARE_FRAMES))
    text, sure = ears.write_down(ears.encode(signal, frames), seconds, earlier)
    if repeats_itself(text) or sure < PLAUSIBLE:
        text, sure = ears.write_down(ears.encode(signal, FULL_WINDOW), seconds)
    return text if sure >= PLAUSIBLE - 0.5 * (seconds < 2) else ""  # A word or two always score less.


def loud_part(signal: Any) -> tuple[float, float]:
    """The seconds from the first to the last moment that stands out, and the room's noise as a part of the peak."""
    import numpy as np

    frames = signal[MARGIN : len(signal) - MARGIN - len(signal) % _FRAME].reshape(-1, _FRAME)
    smoothing = np.ones(_SMOOTHED_FRAMES) / _SMOOTHED_FRAMES
    levels = np.sqrt(np.convolve((frames**2).mean(axis=1), smoothing, "same"))
    floor, peak = np.quantile(levels, _NOISE_QUANTILE), levels.max()
    loud = np.flatnonzero(levels >= floor + _LOUD_ABOVE_NOISE * (peak - floor))
    return float(np.ptp(loud)) / 100, float(floor / peak)


def _prompt(hint: Hint) -> str:
    """A list that ends in a full stop, or what follows would be taken for more of it."""
    listed = hint.names if hint.example else (*hint.names, *hint.phrases)
    earlier = ", ".join(dict.fromkeys(phrase for phrase in listed if re.search("[A-Za-z0-9]", phrase)))
    earlier = textwrap.shorten(earlier, LONGEST_PROMPT, placeholder="").rstrip(",") + "." * bool(earlier)
    return f"{earlier} {hint.example}".strip()


def evidence_of(ears: Ears, signal: Any, hint: Hint) -> Evidence:
    seconds, encoded = len(signal) / RATE, ears.encode_call(signal)
    return Evidence(
        ears.readings(encoded, seconds, _PLAIN_READINGS),
        ears.readings(encoded, seconds, _PROMPTED_READINGS, _prompt(hint)),
        ears.digits(encoded) if hint.number or set(hint.phrases) & set(NUMBERS) else [],
        *loud_part(signal),
    )


def hear(folder: Path, samples: bytes, hint: Hint) -> Heard:
    ears, signal = load(folder), signal_of(samples)
    unknown = tuple(name for name in hint.names if not re.search("[A-Za-z]", name))
    if not ears.has_speech(signal):
        return Heard("", unknown)
    if hint.dictation or len(signal) > _LONGEST_CALL * RATE:
        pieces = (_dictate(ears, piece, _prompt(hint)) for piece in _pieces(signal))
        text = " ".join(pieces).strip()
        if not hint.dictation and len(words_of(text)) == 1:
            return Heard.among((Candidate(text, _LONE_WORD),), unknown)
        return Heard(text, unknown)
    return Heard.among(chances.weigh(evidence_of(ears, signal, hint), hint), unknown)
