"""Telegram takes no WAV as a voice note. This runs in a worker process."""

import io

from voice import audio

RATE, LONGEST_SECONDS = 48000, 600


def encoded(wav: bytes) -> bytes:
    import av

    file, sound = io.BytesIO(), audio.decode(wav, RATE, LONGEST_SECONDS)
    with av.open(file, "w", "ogg") as out:
        stream = out.add_stream("libopus", RATE, layout="mono")
        stream.bit_rate = 32000
        frame = av.AudioFrame("s16", "mono", len(sound.samples) // 2)
        frame.planes[0].update(sound.samples)
        frame.sample_rate = RATE
        out.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()
