"""How well and how soon the host hears: python -m benchmarks.listening DIGITS MODELS

DIGITS is a folder of real voices saying one digit, named DIGIT_SPEAKER_TAKE.wav. MODELS holds Whisper and Piper.
"""

import itertools
import json
import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks import sounds
from tests.support.party import ROOT, Server
from voice import audio, whisper_ears
from voice.choosing import ChosenVoice
from voice.hints import A_NUMBER, NUMBERS, RATE

CUT_OFFS = list(itertools.product((0.02, 0.04, 0.08, 0.16), (0.45, 0.55, 0.65, 0.75)))
SHORT_CHATTER = (
    "Fine.|One more beer.|For real?|Too bad.|Free pizza!|No way.|Sure.|Pass the chips.|Wow.|What?|Nine.|Cheers!|"
    "You too.|Why?|Sorry.|Who won?|Nice one.|Oh no.|Come on.|Five more minutes.|Seven.|Thanks.|Hello.|Good luck."
).split("|")


def rows(name):
    return map(json.loads, (ROOT / "tests" / "data" / name).read_text(encoding="utf-8").splitlines())


def tally(clips, cut_offs=()):
    heard = [(digit, number.value) for _, digit, number in clips if number and number.stands(*cut_offs)]
    right = sum(digit == value for digit, value in heard)
    return right, len(heard) - right


def digits(folder, models, babble):
    ears, found = whisper_ears.load(models / "whisper"), {"clean": [], "babble": []}
    for file in sorted(folder.glob("*.wav")):
        digit, speaker, _ = file.stem.split("_")
        speech = sounds.samples(file.read_bytes())
        for condition, clip in (("clean", sounds.padded(speech)), ("babble", babble.around(speech))):
            signal = whisper_ears.signal_of(audio.decode(sounds.wav(clip), RATE).samples)
            encoded = ears.encode(signal, whisper_ears.SHORT_WINDOW)
            number = whisper_ears.candidate(ears, signal, *ears.write_down(encoded, len(signal) / RATE))
            found[condition].append((speaker, int(digit), number if ears.has_speech(signal) else None))
    both = found["clean"] + found["babble"]

    def best_without(speaker):
        others = [clip for clip in both if clip[0] != speaker]
        return max(CUT_OFFS, key=lambda cut_offs: np.dot(tally(others, cut_offs), (1, -5)))

    for condition, clips in found.items():
        speakers = {clip[0] for clip in clips}
        held_out = np.sum([tally([c for c in clips if c[0] == s], best_without(s)) for s in speakers], axis=0)
        for name, (right, wrong) in (("tuned on the other speakers", held_out), ("as shipped", tally(clips))):
            print(f"Digits, {condition}, {name}: {right} right and {wrong} wrong of {len(clips)}")


def chatter(server, voices, babble, models):
    """Talk while real dice are awaited: one die by push-to-talk, and two on the open microphone."""
    texts = [row["text"] for row in rows("phrases_fresh.jsonl") if row["means"] is None]
    texts = [text for text in texts if re.fullmatch(r"[a-zA-Z0-9 ,.'?!]+", text)][:66] + SHORT_CHATTER
    spoken = [sounds.samples(voice.say(text).wav()) for text, voice in zip(texts, itertools.cycle(voices))]
    clips = [babble.around(clip) if n % 4 > 1 else sounds.padded(clip) for n, clip in enumerate(spoken)]
    clips += [babble.stretch(RATE + 1000 * n, 2000) for n in range(20)]
    for path, opening in (("/say", ("2 2", "Ana and Cy", "Ana 1")), ("/say?open=1", ())):
        moves = []
        for clip in clips:
            table = server.open(dice="real")
            table.moves("add Ana Bo Cy", "go Ana", *opening)
            before, answer = table.view, table.ask("POST", path, data=sounds.wav(clip)).json
            if answer["understood"] and table.view["turn"] != before["turn"]:
                moves.append(answer["heard"])
        print(f"Chatter to {path}: {len(moves)} of {len(clips)} clips made a move {moves}")
    heard = [
        whisper_ears.hear(models / "whisper", audio.decode(sounds.wav(c), RATE).samples, A_NUMBER)
        for c in clips[-44:]
    ]
    print(
        f"Of the 44 short or babble clips, {sum(each.text in NUMBERS[1:7] for each in heard)} were taken for a die"
    )


def plans(server, voices, babble):
    def words(text):
        return re.findall("[a-z]+", text.lower().replace("'", ""))

    texts = [" ".join(part["text"] for part in row["parts"]) for row in rows("plans_fresh.jsonl")]
    texts = [text for text in texts if re.fullmatch(r"[a-zA-Z ,.'!]+", text) and "," in text][:10]
    table = server.open("3things")
    for voice, (condition, mix) in itertools.product(
        voices, (("clean", sounds.padded), ("babble", babble.around))
    ):
        errors = 0
        for text in texts:
            clip = sounds.wav(mix(sounds.samples(voice.say(text).wav())))
            errors += Levenshtein.distance(
                words(text), words(table.ask("POST", "/say?open=1", data=clip).json["heard"])
            )
        total = sum(len(words(text)) for text in texts)
        print(f"Plans by {voice.name}, {condition}: {errors / total:.1%} word error in {total} words")


def timed(action):
    start = time.perf_counter()
    return action(), time.perf_counter() - start


def delays(server, voice):
    right, times = 0, []
    for first, second in itertools.combinations_with_replacement(range(1, 7), 2):
        table = server.open(dice="real")
        table.moves("add Ana Bo Cy", "go Ana")
        clip = voice.say(f"{NUMBERS[second]}, {NUMBERS[first]}.").wav()
        times.append(timed(lambda: table.ask("POST", "/say?open=1", data=clip))[1])  # noqa: B023
        right += sorted(table.view["dice"]) == [first, second]
    print(f"Spoken dice: {right} of 21 right, answered in {median(times):.2f} s, at most {max(times):.2f}")


def first_sound(server, name):
    table, times = server.open(dice="real"), []
    table.moves("add Ana Bo Cy", "go Ana")

    def roll(dice):
        table.moves(dice)
        view = table.view
        table.ask("GET", f"/lines/{view['lines'][-view['fresh_lines']]['id']}.wav")

    table.listens()
    for dice in ("5 6", "2 4", "4 6", "2 5", "4 5") * 5:
        time.sleep(0.7)
        times.append(timed(lambda: roll(dice))[1] * 1000)  # noqa: B023
        table.listens()
    print(
        f"A roll to its first sound, {name}: {median(times):.0f} ms, nine in ten under {quantiles(times, n=10)[-1]:.0f}"
    )


def main(folder, models):
    babble, voices = sounds.Babble(), [ChosenVoice(models), ChosenVoice(models, "system")]
    digits(folder, models, babble)
    with tempfile.TemporaryDirectory() as home:
        for voice in voices:
            server = Server(
                home, PARTYHOST_MODELS=str(models), PARTYHOST_VOICE="" if voice.name == "piper" else "system"
            )
            try:
                first_sound(server, voice.name)
                if voice is voices[0]:
                    chatter(server, voices, babble, models)
                    delays(server, voice)
                    plans(server, voices, babble)
            finally:
                server.stop()


if __name__ == "__main__":
    main(*(Path(argument).absolute() for argument in sys.argv[1:]))
