"""Says one line into a file, as a process of its own: pyttsx3 hangs or falls silent when it is reused.

Arguments: the file, the speed and the voice. It gets ready, then reads the text from standard input.
"""

import ctypes
import os
import sys
import threading
import time
from pathlib import Path
from typing import Any

WORDS_A_MINUTE = 185
IDLE_SECONDS = 600
NO_SUCH_VOICE = 3


def _load_espeak() -> None:
    import espeakng_loader

    # A long path to its data kills eSpeak, so it gets a relative one.
    data = Path(espeakng_loader.get_data_path())
    os.chdir(data.parent)
    os.environ["ESPEAK_DATA_PATH"] = data.name
    ctypes.CDLL(espeakng_loader.get_library_path())


def _choose_voice(engine: Any, wanted: str) -> None:
    wanted = wanted.casefold()
    voices = engine.getProperty("voices")
    exact = [
        voice for voice in voices if wanted in (voice.id.casefold().rpartition("/")[2], voice.name.casefold())
    ]
    near = [voice for voice in voices if wanted in f"{voice.id} {voice.name}".casefold()]
    if not (exact or near):
        sys.exit(NO_SUCH_VOICE)
    chosen = (exact or near)[0].id
    engine.setProperty("voice", chosen.rpartition("/")[2] if sys.platform == "linux" else chosen)


def main(path: str, speed: str, voice: str) -> None:
    if sys.platform != "win32":
        os.nice(10)  # Moves come first.
    if sys.platform == "linux":
        _load_espeak()
    import pyttsx3

    engine = pyttsx3.init()
    if voice:
        _choose_voice(engine, voice)
    engine.setProperty("rate", round(WORDS_A_MINUTE * float(speed)))
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    if sys.platform == "linux":
        # eSpeak takes settings on a thread of its own, and would now and then start speaking before it has.
        engine.proxy.setBusy(False)
        engine.proxy.setBusy(True)
        time.sleep(0.05)
    idle = threading.Timer(IDLE_SECONDS, os._exit, [0])
    idle.start()
    text = sys.stdin.buffer.read().decode()
    idle.cancel()
    if text:
        engine.save_to_file(text, path)
        engine.runAndWait()
        if sys.platform != "win32":  # Windows has finished by now, and sends no such event for a file.
            finished.wait(1 if sys.platform == "darwin" else None)


if __name__ == "__main__":
    main(*sys.argv[1:])
