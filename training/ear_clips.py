"""The clips that the ears are fitted on, and what Whisper makes of each. No real voice is among them."""

import pickle
from dataclasses import replace
from functools import cache
from itertools import cycle, product
from pathlib import Path

import numpy as np

from benchmarks import scenes, sounds
from benchmarks.kokoro import Kokoro
from benchmarks.scenes import Scene
from voice import audio, whisper_ears
from voice.choosing import ChosenVoice
from voice.hints import NUMBERS, RATE
from voice.pyttsx3_voice import Pyttsx3Voice

DATA = Path(__file__).with_name("data")
CASTS = (
    "Ana Bo Cy Dmitri Zoë",
    "Max Priya Tom Lucy Omar",
    "Jen Kai Noor Hugh Elena",
    "Will Mia Raj Sue Carlos",
)
MOMENTS = ("throw", "die", "race", "give", "throw", "count", "die", "roll", "race", "throw")
SHORT = 4  # Words. Longer talk is easily told from a call, so the quicker voices say it.


def _scenes(voices):
    """Each with one of Kokoro's voices, or None for a quicker one."""
    calls = list(scenes.calls(DATA / "spoken_calls.jsonl", CASTS))
    yield from zip(calls, cycle(voices))
    for number, (voice, face, _) in enumerate(product([*voices, None, None], range(1, 7), range(4))):
        names = tuple(CASTS[number % 3].split())
        yield Scene("die", names, f"{NUMBERS[face].title()}.", str(face)), voice
    for scene, voice in zip(scenes.talk(DATA / "spoken_talk.txt", CASTS, MOMENTS), cycle(voices)):
        is_short = len(scene.text.split()) <= SHORT
        yield scene, voice if is_short else None
        if is_short:
            yield replace(scene, at="throw" if scene.at == "die" else "die"), voice
    yield from ((scene, None) for scene in calls)
    yield from ((Scene(at, calls[0].names, ""), None) for at in MOMENTS * 8)  # The room alone.
    for voice, word, _ in product(voices, (NUMBERS[0], *NUMBERS[7:]), range(2)):
        yield Scene("die", calls[0].names, f"{word.title()}."), voice


def _as_heard(speech, noises, chance, *, is_hard):
    """Synthetic voices are clearer than people's, so a lone word gets more noise."""
    pace = chance.uniform(0.88, 1.15)
    speech = np.interp(np.arange(0, len(speech) - 1, pace), np.arange(len(speech)), speech)
    if chance.random() < 0.55:
        speech = sounds.echoing(speech, chance)
    decibels = chance.uniform(2, 14) if is_hard else chance.uniform(8, 20)
    clip = noises[chance.integers(len(noises))].around(speech, decibels if chance.random() < 0.75 else 45)
    return sounds.narrow(clip) if chance.random() < (0.6 if is_hard else 0.2) else clip


def gather(kokoro_folder: Path, models: Path):
    """Each scene, with its voice, hint and evidence. The evidence is kept: delete it if the ears change."""
    kokoro, piper, ears = Kokoro(kokoro_folder), ChosenVoice(models), whisper_ears.load(models / "whisper")
    quick = [piper, *(Pyttsx3Voice(name, 0.9) for name in ("en-us", "en")), piper]
    noises = [
        sounds.Noise(sound)
        for sound in (
            sounds.babble("wild"),
            sounds.babble("work"),
            sounds.babble("holidays", lambda n, text: piper.say(text)),
            sounds.music(seed=3),
        )
    ]
    table_at, kept = cache(scenes.table_at), kokoro_folder / "evidence"
    kept.mkdir(exist_ok=True)
    for number, (scene, voice) in enumerate(_scenes(kokoro.for_fitting)):
        file, hint = kept / f"{number}.pickle", scenes.hint_at(table_at(scene.at, scene.names))
        if not file.exists():
            chance = np.random.default_rng(number)
            if not scene.text:
                clip = noises[number % 4].stretch(int(RATE * chance.uniform(0.8, 2.5)), 2000)
            else:
                said = quick[number % 4].say(scene.text).wav() if voice is None else None
                speech = sounds.trimmed(sounds.samples(said)) if said else kokoro.say(scene.text, voice)
                clip = _as_heard(speech, noises, chance, is_hard=len(scene.text.split()) == 1)
            signal = whisper_ears.signal_of(audio.decode(sounds.wav(clip), RATE).samples)
            is_call = ears.has_speech(signal) and len(signal) < 7 * RATE
            file.write_bytes(pickle.dumps(whisper_ears.evidence_of(ears, signal, hint) if is_call else None))
        if evidence := pickle.loads(file.read_bytes()):
            yield scene, voice, hint, evidence
    piper.close()
