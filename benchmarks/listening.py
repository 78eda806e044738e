"""How well the host hears, through the API: python -m benchmarks.listening DIGITS KOKORO MODELS [PART...]

DIGITS is a folder of real voices saying one digit, named DIGIT_SPEAKER_TAKE.wav. KOKORO is as for kokoro.py, and only
its held-back voices speak. MODELS holds Whisper, Piper and `meaning`. The parts: digits calls talk itself plans.
"""

import itertools
import json
import re
import sys
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks import scenes, sounds
from benchmarks.kokoro import Kokoro
from host.talk.overhearing import after_wake_word
from tests.support.party import ROOT, Server
from tests.support.phrases import QUESTIONS
from voice.audio import Sound
from voice.choosing import ChosenVoice
from voice.hints import RATE
from voice.utterances import Utterances

DATA = ROOT / "tests" / "data"
CASTS = ("Sam Jo Eli Tariq Nadia", "Ben Maya Lee Ingrid Kwame", "Kate Finn Aisha Abe Mei")
NAMES = tuple(CASTS[0].split())
MOMENTS = ("throw", "race", "throw", "give", "roll", "throw", "die", "count")  # In an hour, in turn.
LEVEL, QUIET = 2000, 45  # A talker's loudness, and the decibels below it of a quiet room.
OPEN = "?open=1"
ANSWERED = (*QUESTIONS, None)


def shares(tally):
    return ", ".join(f"{name} {n} ({n / tally.total():.1%})" for name, n in sorted(tally.items()))


class Ear:
    def __init__(self, server, digits, kokoro, models):
        self._server, self._digits, self._kokoro, self._models = server, digits, Kokoro(kokoro), models
        self._babble, self._music = sounds.Noise(sounds.babble()), sounds.Noise(sounds.music())
        self._chance, self._wanted = np.random.default_rng(0), cache(self._typed)

    def _typed(self, at, names, text):
        table = scenes.room_at(self._server, at, names)
        answer = table.says(text)
        return scenes.effect(answer["understood"], table.view, answer["reply"])

    def _tried(self, table, clips, query, scene):
        """What came of it. A question is answered as its speaker would."""
        for clip in clips:
            answer = table.speaks(clip, query).json
            if answer["understood"] or answer.get("asks"):
                break
        else:
            return "passed"
        wanted = self._wanted(scene.at, scene.names, scene.typed)
        if answer["understood"]:
            is_right = scenes.effect(answer["understood"], table.view, answer["reply"]) == wanted
            return "taken rightly" if is_right else "taken wrongly"
        heard = after_wake_word(answer["heard"]) or answer["heard"]
        twin = scenes.room_at(self._server, scene.at, scene.names)
        if (again := twin.says(heard)).get("asks"):
            again = twin.says("ok")
        is_right = scenes.effect(again["understood"], twin.view, again["reply"]) == wanted
        table.says("ok" if is_right else "no")
        return "asked rightly" if is_right else "asked wrongly"

    def digits(self):
        """A second try is the same speaker's next take, in other babble."""
        babble = sounds.Noise(sounds.narrow(self._babble.sound))  # The same microphone hears the room.
        files = sorted(self._digits.glob("*.wav"))
        ways = (("clean", sounds.padded, ""), ("babble", babble.around, ""), ("babble", babble.around, OPEN))
        for condition, mix, query in ways:
            first, both = Counter(), Counter()
            for file in files * (1 if condition == "clean" else 2):
                takes = [each for each in files if each.stem.split("_")[:2] == file.stem.split("_")[:2]]
                scene, table = (
                    scenes.Scene("die", NAMES, "", file.stem[0]),
                    scenes.room_at(self._server, "die", NAMES),
                )
                outcomes = []
                for take in (file, takes[(takes.index(file) + 1) % len(takes)]):
                    clip = sounds.wav(mix(sounds.samples(take.read_bytes())))
                    outcomes.append(self._tried(table, [clip], query, scene))
                    if outcomes[-1] not in ("passed", "asked wrongly"):
                        break
                first[outcomes[0]] += 1
                both[outcomes[-1]] += 1
            name = f"A real voice's die, {condition}, {'open' if query else 'pushed'}"
            print(f"{name}: {shares(first)}\n  within two tries: {shares(both)}", flush=True)

    def _voiced(self, found):
        for scene, voice in zip(found, itertools.cycle(self._kokoro.held_back)):
            speech = sounds.echoing(self._kokoro.say(scene.text, voice), self._chance)
            yield scene, voice, speech * LEVEL / sounds.loudness(speech)

    def _cut(self, cutter, speech, noise, decibels, before, after):
        """The clips that an open microphone makes of it, with these seconds of the room on either side."""
        sound = np.pad(speech, (int(before * RATE), int(after * RATE)))
        sound += noise.stretch(len(sound), LEVEL / 10 ** (decibels / 20))
        samples = sound.clip(-32767, 32767).astype(np.int16).tobytes()
        return [Sound(clip, RATE).wav() for clip in cutter.feed(samples)]

    def calls(self):
        voiced = list(self._voiced(scenes.calls(DATA / "spoken_calls_fresh.jsonl", CASTS)))
        rooms = (("clean", self._babble, QUIET), ("babble", self._babble, 10), ("music", self._music, 10))
        for condition, noise, decibels in rooms:
            tally, native = Counter(), Counter()
            for scene, voice, speech in voiced:
                cutter, table = Utterances(), scenes.room_at(self._server, scene.at, scene.names)
                self._cut(cutter, np.zeros(0), noise, decibels, 5, 0)
                outcome = self._tried(table, self._cut(cutter, speech, noise, decibels, 0.5, 2), OPEN, scene)
                tally[outcome] += 1
                native[outcome] += voice[0] in "ab"
            print(f"Calls, {condition}: {shares(tally)}\n  English voices: {shares(+native)}", flush=True)

    def talk(self):
        """An hour: a third each in babble, in music and in a quiet room. Nobody answers a question on purpose."""
        voiced = list(self._voiced(scenes.talk(DATA / "spoken_talk_fresh.txt", CASTS[:1], ["throw"])))
        pause = (3600 - sum(len(speech) for *_, speech in voiced) / RATE) / len(voiced)
        rooms = itertools.cycle(((self._babble, 10), (self._music, 10), (self._babble, QUIET)))
        moves, questions, clips = [], [], 0
        for start, at, room in zip(range(0, len(voiced), 20), itertools.cycle(MOMENTS), rooms, strict=False):
            cutter, table = Utterances(), scenes.room_at(self._server, at, NAMES)
            self._cut(cutter, np.zeros(0), *room, 5, 0)
            for scene, _, speech in voiced[start : start + 20]:
                for clip in self._cut(cutter, speech, *room, 0.3, pause - 0.3):
                    answer, clips = table.speaks(clip, OPEN).json, clips + 1
                    if answer["understood"] not in ANSWERED:
                        moves.append((at, scene.text, answer["heard"]))
                        table = scenes.room_at(self._server, at, NAMES)
                    elif answer.get("asks") or answer["understood"]:
                        questions.append((at, scene.text, answer["heard"]))
        print(f"An hour of talk, {len(voiced)} remarks in {clips} clips: {len(moves)} moves {moves}")
        print(f"  {len(questions)} questions or needless answers {questions}", flush=True)
        short = [speech for scene, _, speech in voiced if len(scene.text.split()) <= 3]
        tally = Counter()
        for speech, mix in zip(short, itertools.cycle((sounds.padded, self._babble.around))):
            answer = scenes.room_at(self._server, "die", NAMES).speaks(sounds.wav(mix(speech))).json
            tally[
                "asked" if answer.get("asks") else "passed" if answer["understood"] in ANSWERED else "taken"
            ] += 1
        print(f"Short talk, pushed, where a die is awaited: {shares(tally)}", flush=True)

    def itself(self):
        """Its latest line comes back through the room: whole, and in pieces that got past echo cancellation."""
        tally = Counter()
        for at, names in itertools.product(
            MOMENTS, (NAMES, tuple(CASTS[1].split()), tuple(CASTS[2].split()))
        ):
            table = scenes.room_at(self._server, at, names)
            said = table.view["lines"][-1]["text"]
            line = sounds.echoing(sounds.samples(table.listens().body), self._chance)
            starts = self._chance.integers(max(1, len(line) - RATE), size=3)
            pieces = [(line[start : start + RATE], f"{OPEN}&over=1") for start in starts]
            for sound, query in ((line, OPEN), *pieces):
                answer = table.speaks(sounds.wav(self._babble.around(sound, 20)), query).json
                tally["taken" if answer["understood"] else "asked" if answer.get("asks") else "passed"] += 1
                if answer["understood"] or answer.get("asks"):
                    print(f"  At {at}, {said!r} was heard as {answer['heard']!r}: {answer['reply']}")
        print(f"The host's own lines: {shares(tally)}", flush=True)

    def plans(self):
        def words(text):
            return re.findall("[a-z]+", text.lower().replace("'", ""))

        rows = map(json.loads, (DATA / "plans_fresh.jsonl").read_text(encoding="utf-8").splitlines())
        texts = [" ".join(part["text"] for part in row["parts"]) for row in rows]
        texts = [text for text in texts if re.fullmatch(r"[a-zA-Z ,.'!]+", text) and "," in text][:10]
        table, voice = self._server.open("3things"), ChosenVoice(self._models)
        spoken = [sounds.samples(voice.say(text).wav()) for text in texts]
        voice.close()
        for condition, mix in (("clean", sounds.padded), ("babble", self._babble.around)):
            heard = [table.speaks(sounds.wav(mix(speech)), OPEN).json["heard"] for speech in spoken]
            errors = sum(map(Levenshtein.distance, map(words, texts), map(words, heard)))
            total = sum(len(words(text)) for text in texts)
            print(
                f"Plans by Piper, {condition}: {errors / total:.1%} word error in {total} words", flush=True
            )


def main(digits, kokoro, models, *parts):
    with tempfile.TemporaryDirectory() as home:
        server = Server(home, PARTYHOST_MODELS=str(Path(models).absolute()))
        try:
            ear = Ear(server, Path(digits), Path(kokoro), Path(models).absolute())
            for part in parts or ("digits", "calls", "talk", "itself", "plans"):
                getattr(ear, part)()
        finally:
            server.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
