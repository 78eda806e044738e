"""Fitting a package's weights to its examples. Its moments share all but their none, so each learns from the rest.

It is a few lines of gradient descent, since a library that could do it would be larger than the whole host.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from host.talk.meaning.catalogue import NONE, Meanings
from host.talk.meaning.heads import BUCKETS, buckets, mean_of

DETECTORS, EPOCHS, BATCH = 256, 7, 64
DENSE_RATE, SPARSE_RATE, DECAY, DROPOUT = 0.003, 30, 0.3, 0.2
OUT_OF_PLACE = 0.04  # What an example weighs as chatter, at a moment where its meaning makes no sense.
USUAL_COUNT = 300  # A meaning with more examples than this weighs less for each.


class _Example(NamedTuple):
    meaning: str
    tokens: Any
    buckets: list[int]


def fit(meanings: Meanings, tokens_of: Callable[[str], Any]) -> None:
    """Writes its weights file."""
    texts = meanings.examples()
    if untaught := [name for name in meanings.all if not texts.get(name)]:
        raise ValueError(f"Write examples/{untaught[0]}.txt, with one example a line.")
    examples = [_Example(name, tokens_of(text), buckets(text)) for name in texts for text in texts[name]]
    chance = np.random.default_rng(0)
    lessons = _Lessons(meanings, Counter(example.meaning for example in examples))
    network = _Network(examples[0].tokens.shape[1], len(lessons.names), chance)
    batches = [batch for _ in range(EPOCHS) for batch in _batches(examples, chance)]
    for done, batch in enumerate(batches):
        network.learn(batch, lessons, pace=1 - done / len(batches))
    step = np.abs(network.sparse).max() / 127
    np.savez_compressed(
        meanings.weights_file,
        **{name: weights.astype(np.float16) for name, weights in network.weights.items()},
        sparse=np.rint(network.sparse / step).astype(np.int8),
        step=step,
        meanings=lessons.names,
        moments=meanings.moments,
        active=lessons.active,
        fingerprint=meanings.fingerprint(),
    )


def _batches(examples: list[_Example], chance: Any) -> Iterator[list[_Example]]:
    """Of about one length, so that little is padding."""
    order = sorted(examples, key=lambda example: len(example.tokens) + 6 * chance.random())
    for start in chance.permutation(range(0, len(order), BATCH)):
        yield order[start : start + BATCH]


class _Lessons:
    """What each meaning's examples teach at each moment."""

    def __init__(self, meanings: Meanings, counts: Counter[str]) -> None:
        nones = {moment: f"{NONE} at {moment}" for moment in meanings.moments}
        self.names = [*meanings.all, *nones.values()]
        self.active = np.array([np.isin(self.names, [*meanings.at(at), none]) for at, none in nones.items()])
        self._truth, self._weight = {}, {}
        for name, count in counts.items():
            weight = 1 if name == NONE else min(1, USUAL_COUNT / count) ** 0.5
            fits = {moment: name in meanings.at(moment) for moment in nones}
            self._truth[name] = [self.names.index(name if fits[at] else none) for at, none in nones.items()]
            self._weight[name] = [weight * (1 if fits[at] or name == NONE else OUT_OF_PLACE) for at in nones]

    def slope(self, scores: Any, batch: list[_Example]) -> Any:
        """Of the cross-entropy, summed over the moments."""
        truth = np.array([self._truth[example.meaning] for example in batch])
        weight = np.array([self._weight[example.meaning] for example in batch], np.float32)
        scores = np.where(self.active, scores[:, None, :], -np.inf)
        shares = np.exp(scores - scores.max(axis=2, keepdims=True))
        errors = shares / shares.sum(axis=2, keepdims=True) - (truth[..., None] == range(len(self.names)))
        return (errors * weight[..., None]).sum(axis=1).astype(np.float32) / weight.sum()


class _Network:
    """As `Heads` reads it. The words' weights learn by plain descent, and the rest by AdamW."""

    def __init__(self, width: int, meanings: int, chance: Any) -> None:
        shapes = {"detectors": (width, DETECTORS), "thresholds": DETECTORS}
        shapes |= {"dense": (width + DETECTORS, meanings), "bias": meanings}
        self.weights = {
            name: chance.uniform(-0.05, 0.05, size).astype(np.float32) for name, size in shapes.items()
        }
        self.sparse = np.zeros((BUCKETS, meanings), np.float32)
        self._averages = {
            name: np.zeros((2, *weights.shape), np.float32) for name, weights in self.weights.items()
        }
        self._chance, self._steps = chance, 0

    def learn(self, batch: list[_Example], lessons: _Lessons, pace: float) -> None:
        weights, longest = self.weights, max(len(example.tokens) for example in batch)
        # Repeating tokens pads a sentence without changing any detector's best match.
        tokens = np.array(
            [np.resize(each.tokens, (longest, each.tokens.shape[1])) for each in batch], np.float32
        )
        flat = tokens.reshape(-1, tokens.shape[2])
        matches = (flat @ weights["detectors"]).reshape(len(batch), longest, -1)
        detected = np.maximum(matches.max(axis=1) + weights["thresholds"], 0)
        inputs = np.hstack([[mean_of(example.tokens) for example in batch], detected])
        kept = (self._chance.random(inputs.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
        of_words = np.array(
            [self.sparse[each.buckets].sum(axis=0) / len(each.buckets) ** 0.5 for each in batch]
        )
        slope = lessons.slope((inputs * kept) @ weights["dense"] + weights["bias"] + of_words, batch)

        of_detected = (slope @ weights["dense"].T * kept)[:, -DETECTORS:] * (detected > 0)
        of_matches = np.zeros_like(matches)
        np.put_along_axis(of_matches, matches.argmax(axis=1)[:, None], of_detected[:, None], axis=1)
        gradients = {
            "detectors": flat.T @ of_matches.reshape(len(flat), -1),
            "thresholds": of_detected.sum(axis=0),
        }
        self._descend(
            gradients | {"dense": (inputs * kept).T @ slope, "bias": slope.sum(axis=0)}, DENSE_RATE * pace
        )
        for example, row in zip(batch, slope, strict=True):
            self.sparse[example.buckets] -= SPARSE_RATE * pace * row / len(example.buckets) ** 0.5

    def _descend(self, gradients: dict[str, Any], rate: float) -> None:
        self._steps += 1
        for name, gradient in gradients.items():
            mean, square = self._averages[name]
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            size = np.sqrt(square / (1 - 0.999**self._steps)) + 1e-8
            self.weights[name] -= rate * (mean / (1 - 0.9**self._steps) / size + DECAY * self.weights[name])
