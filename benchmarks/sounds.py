"""Made-up sound for fitting and measuring the ears: a room's echo, its babble and its music."""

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


def trimmed(signal):
    """With no silence at either end."""
    audible = np.flatnonzero(np.abs(signal) > 0.01 * np.abs(signal).max())
    return signal[audible[0] : audible[-1]]


def narrow(signal):
    """As recorded at 8 kHz."""
    spectrum = np.fft.rfft(signal)
    spectrum[len(spectrum) // 2 :] = 0
    return np.fft.irfft(spectrum, len(signal)).astype(np.float32)


def echoing(signal, chance):
    """In a room that rings for 0.3 to 0.6 s, where the direct sound is 3 to 9 dB above the echo."""
    ringing, direct = chance.uniform(0.3, 0.6), chance.uniform(3, 9)
    seconds = np.arange(int(ringing / 2 * RATE)) / RATE
    room = chance.normal(size=len(seconds)) * 10 ** (-3 * seconds / ringing) * (seconds > 0.004)
    room *= 10 ** (-direct / 20) / np.linalg.norm(room)
    room[0] = 1
    length = len(signal) + len(room)
    return np.fft.irfft(np.fft.rfft(signal, length) * np.fft.rfft(room, length), length).astype(np.float32)


class Noise:
    def __init__(self, sound):
        self.sound, self._chance = sound.astype(np.float32), np.random.default_rng(0)

    def stretch(self, length, level):
        piece = self.sound.take(np.arange(length) + self._chance.integers(len(self.sound)), mode="wrap")
        return piece * level / loudness(piece)

    def around(self, speech, decibels=10):
        clip = padded(speech)
        return clip + self.stretch(len(clip), loudness(speech) / 10 ** (decibels / 20))


def babble(deck="classic", say=lambda n, text: Pyttsx3Voice(TALKERS[n], 0.85 + 0.05 * n).say(text)):
    """Six talkers, who read out a deck's cards."""
    cards = [card.text for card in pack(deck).cards if card.text]
    talks = [samples(say(n, " ".join(cards[n::6])).wav()) for n in range(6)]
    length = min(map(len, talks))
    return sum(talk[:length] / loudness(talk) for talk in talks)


def music(seed=0):
    """A minute of drums, bass, chords and a tune. Nobody sings."""
    chance = np.random.default_rng(seed)
    seconds = np.arange(int(RATE * 30 / chance.uniform(105, 130))) / RATE  # Half a beat.

    def note(pitch, fading):
        hertz = 55 * 2 ** (pitch / 12)
        return sum(np.sin(2 * np.pi * hertz * n * seconds) / n for n in range(1, 7)) * np.exp(
            -fading * seconds
        )

    def step(at):
        root = (0, 5, 7, 3)[at // 8 % 4] + seed
        drum = np.sin(2 * np.pi * 9 * (1 - np.exp(-14 * seconds))) * np.exp(-12 * seconds) * (at % 2 == 0)
        rattle = chance.normal(size=len(seconds)) * np.exp(-(20 if at % 4 == 2 else 90) * seconds)
        chord = sum(note(root + 24 + above, 3) for above in (0, 3, 7))
        tune = note(root + 36 + chance.choice((0, 3, 5, 7, 10)), 5)
        return 1.5 * drum + 0.7 * rattle + 0.8 * note(root, 4) + 0.3 * chord + 0.5 * tune

    return np.concatenate([step(at) for at in range(256)])
