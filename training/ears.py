"""Fits the chances of what the ears hear: python -m training.ears KOKORO MODELS

KOKORO is as for benchmarks/kokoro.py, and MODELS holds Whisper and Piper. Making the clips and listening to them takes
about an hour on two cores, once. What it prints is cross-validated, by voice and by sentence.
"""

import json
import sys
import zlib
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks import scenes
from host.rules.moves import Sender
from host.rules.view import view
from host.talk import conversation, doing
from host.talk.conversation import Speech, Turn
from host.talk.overhearing import after_wake_word
from host.talk.telling.renderer import Renderer
from training import ear_clips
from voice import chances
from voice.sounding import words_of

FOLDS, SHRINKING = 4, 2.0
table_at = cache(scenes.table_at)


def effect_of(table, turn):
    """What it did, or would do after an OK."""
    if question := turn.question:
        turn = Turn(table.room, table.room, actor_id=question.actor, sender=turn.sender)
        turn.understood = doing.make(turn, question.the_move(), table.around)
    told = "3 Man" * any(
        "three_man" in (*event.facts, event.kind.removeprefix("answer_")) for event in turn.answers
    )
    return scenes.effect(turn.understood, view(turn.room, None, table.now), told)


@cache
def typed(at, names, text):
    table = table_at(at, names)
    return effect_of(table, table.consider(None, after_wake_word(text) or text))


def rights(scene, texts):
    """Which proposals are right, and whether "none of them" is. A call is right in any words that make its move."""
    same = [words_of(text) == words_of(scene.text) for text in texts]
    if any(same) and not scene.typed:
        return same, False
    effects = [typed(scene.at, scene.names, text) for text in texts]
    wanted = scene.typed and typed(scene.at, scene.names, scene.typed)
    right = [is_same or effect == wanted for is_same, effect in zip(same, effects, strict=True)]
    return (right, False) if any(right) else ([effect is None for effect in effects], True)


def example(scene, hint, evidence):
    found = chances.proposals(evidence, hint)
    return [chances.features(each, evidence, hint) for each in found], *rights(scene, [p.text for p in found])


def fit(examples):
    """Makes the right proposals of each clip, together, as likely as it can."""
    examples = [each for each in examples if each[0]]
    names = sorted({name for found, *_ in examples for row in found for name in row})
    values = np.array(
        [[row.get(name, 0) for name in names] for found, *_ in examples for row in found], float
    )
    clip = np.repeat(np.arange(len(examples)), [len(found) for found, *_ in examples])
    right = np.array([flag for _, flags, _ in examples for flag in flags], float)
    none_is_right = np.array([flag for *_, flag in examples], float)
    spread = np.maximum(values.std(axis=0), 0.3)
    inputs, shrinking = values / spread, SHRINKING * (np.array(names) != "bias")

    def loss(weights):
        odds = np.exp(np.clip(inputs @ weights, -50, 50))
        total, wanted = 1 + np.bincount(clip, odds), none_is_right + np.bincount(clip, odds * right)
        slope = inputs.T @ (odds / total[clip] - odds * right / wanted[clip])
        return np.log(total / wanted).sum() + shrinking @ weights**2 / 2, slope + shrinking * weights

    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"maxiter": 1000})
    return dict(zip(names, (found.x / spread).round(3).tolist(), strict=True))


def outcome(scene, candidates, *, overheard):
    table = table_at(scene.at, scene.names)
    expected = Renderer(table.room, "4821", table.memory).expects(None)
    vocabulary = expected.phrases if overheard else None
    speech = Speech(
        table.room.waits,
        vocabulary,
        expected.number,
        candidates=candidates,
        expected=expected.phrases,
        calls=expected.calls,
    )
    turn = conversation.answer(table.room, Sender(table=True), "table", "", table.around, speech)
    if not (effect := effect_of(table, turn)):
        return "passed"
    is_right = scene.typed and effect == typed(scene.at, scene.names, scene.typed)
    return f"{'asked' if turn.question else 'taken'} {'rightly' if is_right else 'wrongly'}"


def held_out(clips, examples):
    """Each clip's scene, with its candidates by a fit that saw neither its sentence nor, for a die, its voice."""
    keys = [
        voice or "" if len(scene.text.split()) == 1 and scene.typed else scene.text
        for scene, voice, *_ in clips
    ]
    folds = [zlib.crc32(key.encode()) % FOLDS for key in keys]
    for fold in range(FOLDS):
        weights = fit([each for each, at in zip(examples, folds, strict=True) if at != fold])
        for (scene, _, hint, evidence), at in zip(clips, folds, strict=True):
            if at == fold:
                yield scene, chances.weigh(evidence, hint, weights)


def report(heard):
    for overheard in (False, True):
        tallies = {}
        for scene, candidates in heard:
            kind = "talk" if not scene.typed else "one die" if scene.at == "die" else "calls"
            tallies.setdefault(kind, Counter())[outcome(scene, candidates, overheard=overheard)] += 1
        for kind, tally in tallies.items():
            shares = ", ".join(f"{name} {n / tally.total():.1%}" for name, n in sorted(tally.items()))
            print(f"{'Open' if overheard else 'Pushed'}, {tally.total()} {kind}: {shares}")


def main(kokoro, models):
    clips = list(ear_clips.gather(kokoro, models))
    examples = [example(scene, hint, evidence) for scene, _, hint, evidence in clips]
    report(list(held_out(clips, examples)))
    chances.WEIGHTS.write_text(json.dumps(fit(examples), indent=0) + "\n")


if __name__ == "__main__":
    main(*(Path(argument).absolute() for argument in sys.argv[1:]))
