"""How long the host takes to say a roll: python -m benchmarks.speaking_time"""

import random
import statistics

from tests.support import random_party
from tests.support.table import Table
from voice.audio import read_plain_wav
from voice.pyttsx3_voice import Pyttsx3Voice
from voice.speaking import Speaker

if __name__ == "__main__":
    speaker, chance, seconds = Speaker(Pyttsx3Voice()), random.Random(1), []
    table = Table("3man", ("Ana", "Bo", "Cy", "Dmitri", "Zoë")).play("Ana: go")
    while len(seconds) < 200:
        view = table.view()
        table.now += 15
        table.says(view["waiting_on"][0], random_party.sensible(chance, view, view["waiting_on"][0]))
        if view["phase"] == "roll":
            seconds.append(read_plain_wav(speaker.wav(table.said, "room")).seconds)
    speaker.close()
    under = sum(length < 4 for length in seconds) / len(seconds)
    print(
        f"A roll with its next prompt takes {statistics.median(seconds):.1f} s to say; {under:.0%} are under 4 s"
    )
