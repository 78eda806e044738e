"""Recordings, synthesised on the spot."""

import io
import random
from functools import cache

import av

from voice import audio
from voice.audio import Sound
from voice.pyttsx3_voice import Pyttsx3Voice

# Whisper is sure of this one in any codec. Shorter throws in eSpeak's voice lie near the bar for asking.
THREE_AND_FOUR = "I got a three and a four."


@cache
def said(text, voice="en-us"):
    """By eSpeak, which says a line the same way every time."""
    return Pyttsx3Voice(voice, 0.85).say(text).wav()


def silence(seconds=1):
    return Sound(bytes(int(seconds * 16000) * 2), 16000).wav()


def noise(seconds=1):
    return Sound(random.Random(0).randbytes(int(seconds * 16000) * 2), 16000).wav()


def encoded(wav, container, codec, rate=48000):
    """As a phone or a browser would save it."""
    file, sound = io.BytesIO(), audio.decode(wav, rate)
    with av.open(file, "w", container) as out:
        stream = out.add_stream(codec, rate, layout="mono")
        frame = av.AudioFrame("s16", "mono", len(sound.samples) // 2)
        frame.planes[0].update(sound.samples)
        frame.sample_rate = rate
        out.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def with_a_bad_tag(wav):
    """With a title in Latin-1, as old recorders write it."""
    tag = b"LIST\x10\0\0\0INFOINAM\4\0\0\0Zo\xeb\0"
    return b"RIFF" + (len(wav) - 8 + len(tag)).to_bytes(4, "little") + wav[8:36] + tag + wav[36:]
