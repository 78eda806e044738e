"""Made-up sound for the listening benchmark: talkers, and the babble of six of them."""

import numpy as np

from scenarios.deck import pack
from voice import audio
from voice.audio import Sound
from voice.hints import RATE
from voice.pyttsx3_voice import Pyttsx3Voice

TALKERS = ("en-us", "en", "en-gb-scotland", "en-029", "en-gb-x-rp", "en-us-nyc")


def samples(wav):
    return np.frombuffer(audio.decode(wav, RATE, max_seconds=600).samples, np.int16).astype(np.float32)


def wav(signal):
    signal = signal * min(1, 30000 / max(np.abs(signal).max(), 1))
    return Sound(signal.astype(np.int16).tobytes(), RATE).wav()


def loudness(signal):
    return float(np.sqrt(np.mean(signal**2)))


def padded(signal):
    return np.pad(signal, int(0.3 * RATE))


class Babble:
    def __init__(self):
        cards = [card.text for card in pack("classic").cards if card.text]
        talks = [
            samples(Pyttsx3Voice(voice, 0.85 + 0.05 * n).say(" ".join(cards[n::6])).wav())
            for n, voice in enumerate(TALKERS)
        ]
        length = min(map(len, talks))
        self._sound = sum(talk[:length] / loudness(talk) for talk in talks)
        # The recordings end at 4 kHz, and the room is heard through the same microphone.
        spectrum = np.fft.rfft(self._sound)
        spectrum[len(spectrum) // 2 :] = 0
        self._sound = np.fft.irfft(spectrum).astype(np.float32)
        self._chance = np.random.default_rng(0)

    def stretch(self, length, level):
        start = self._chance.integers(len(self._sound) - length)
        piece = self._sound[start : start + length]
        return piece * level / loudness(piece)

    def around(self, speech, decibels=10):
        clip = padded(speech)
        return clip + self.stretch(len(clip), loudness(speech) / 10 ** (decibels / 20))
