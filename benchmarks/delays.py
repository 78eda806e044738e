"""How soon the host answers and speaks, through the API: python -m benchmarks.delays MODELS

MODELS holds Whisper, and any of Piper's voices.
"""

import itertools
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from benchmarks import scenes, sounds
from tests.support.party import Server
from voice.choosing import ChosenVoice
from voice.hints import NUMBERS, RATE
from voice.utterances import FRAME, PAUSE

NAMES = ("Ana", "Bo", "Cy", "Dmitri", "Zoë")
ROLLS, BETWEEN_ROLLS = 20, 4  # Seconds: about what the host takes to call one.


def spread(times):
    return f"{1000 * median(times):.0f} ms, nine in ten under {1000 * quantiles(times, n=10)[-1]:.0f}"


def replies(server, models):
    """An open microphone first waits out a pause, which counts."""
    times, babble = [], sounds.Noise(sounds.babble())
    with closing(ChosenVoice(models)) as voice:
        throws = itertools.combinations_with_replacement(NUMBERS[1:7], 2)
        said = [sounds.samples(voice.say(f"Oh no, {second} and {first}.").wav()) for first, second in throws]
    for speech in said:
        table, clip = scenes.room_at(server, "throw", NAMES), sounds.wav(babble.around(speech))
        start = time.perf_counter()
        table.speaks(clip, "?open=1")
        times.append(time.perf_counter() - start + PAUSE * FRAME / RATE)
    print(f"From the end of speech to the reply: {spread(times[1:])}", flush=True)


def first_sound(server, voice, dice):
    table, times = server.open(dice=dice), []
    table.ask("POST", f"/voices/{voice}")
    table.moves("add Ana Bo Cy", "go Ana")
    throws = itertools.cycle(("5 6", "2 4", "4 6", "2 5", "4 5", "3 6", "6 2"))
    while len(times) < ROLLS:
        table.listens()
        if table.view["phase"] != "roll":
            table.moves(
                "skip" if table.view["phase"] != "race" else "Bo", *(f"{name}: back" for name in _away(table))
            )
            continue
        time.sleep(BETWEEN_ROLLS)
        start = time.perf_counter()
        table.moves("roll" if dice == "host" else next(throws))
        view = table.view
        assert table.ask("GET", f"/lines/{view['lines'][-view['fresh_lines']]['id']}.wav").status == 200
        times.append(time.perf_counter() - start)
    print(f"From a roll to its first sound, {voice}, {dice} dice: {spread(times)}", flush=True)


def _away(table):
    return [name for name, away in table.column("away").items() if away]


def main(models):
    with tempfile.TemporaryDirectory() as home:
        server = Server(home, PARTYHOST_MODELS=str(models))
        try:
            replies(server, models)
            voices = server.open().ask("GET", "/voices").json["voices"]
            for voice, dice in itertools.product(voices, ("host", "real")):
                if voice["ready"]:
                    first_sound(server, voice["name"], dice)
        finally:
            server.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
