"""Trains the judge's head and its splitter again: python -m training.judge

Reading the rows takes about an hour on two cores. What was read is kept beside the models, so delete
states.db there after a change to the prompt or the model.
"""

import json
import sqlite3
import zlib
from functools import cache

import numpy as np
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression

from host.games.three_things.judge import head
from host.games.three_things.judge.likeness import Likeness
from host.games.three_things.judge.reader import Reader, plain
from host.settings import Settings
from training import cuts, pitches

FOLDS, GOOD_THAT_PASS, SHRINKING, OTHER_CARDS = 5, 0.89, 1.5, 24
KINDS = {
    "off_topic": ("wrong_scenario", "moved_scenario"),
    "unused": ("wrong_thing", "moved_thing"),
    "backfires": ("self_defeating",),
    "no_plan": ("no_plan", "echo", "stuffed", "gibberish"),
    "vague": ("vague",),
    "orders": ("orders", "begging"),
}
SAME_KIND = {"stock": "vague", "generic": "vague"}
# Log odds added. They share out the good pitches that may be refused, and were chosen in cross-validation.
STERNNESS = {"backfires": 1.5, "orders": 0.7, "unused": -0.7}
# How much each doubt leans on the four parts of the reader's states.
SPANS = {"unused": (1, 0.5, 0.6, 1)}
USUAL_SPANS = (1, 0.5, 0.6, 0.4)


def states_of(rows, models):
    reader = cache(lambda: Reader(models / "judge"))
    kept = sqlite3.connect(models / "states.db", isolation_level=None)
    kept.execute("CREATE TABLE IF NOT EXISTS states (key TEXT PRIMARY KEY, value BLOB)")
    for row in rows:
        key = json.dumps([row["scenario"], row["thing"], plain(row["pitch"])])
        found = kept.execute("SELECT value FROM states WHERE key = ?", [key]).fetchone()
        if found is None:
            found = [
                reader().states(row["scenario"], row["thing"], row["pitch"]).astype(np.float16).tobytes()
            ]
            kept.execute("INSERT INTO states VALUES (?, ?)", [key, *found])
        yield np.frombuffer(found[0], np.float16)


class Rows:
    def __init__(self, rows, states, likeness):
        cards = sorted({row["scenario"] for row in pitches.single_rows()})
        self.other_cards = cards[:: len(cards) // OTHER_CARDS][:OTHER_CARDS]
        measured = [
            head.measures(likeness, row["scenario"], row["thing"], row["pitch"], self.other_cards)
            for row in rows
        ]
        states = np.array(list(states), np.float32)
        values = np.hstack([states, np.array(measured, np.float32)])
        self.mean, self.spread = values.mean(axis=0), values.std(axis=0) + 1e-6
        self.states, self.measured = np.split((values - self.mean) / self.spread, [states.shape[1]], axis=1)
        self.written_as = np.array([row["kind"] for row in rows])
        self.kind = np.array([SAME_KIND.get(kind, kind) for kind in self.written_as])
        self.good = np.array([row["label"] == 1 for row in rows])
        self.fold = np.array(
            [zlib.crc32(row.get("source", row["scenario"]).encode()) % FOLDS for row in rows]
        )
        self._kernel = cache(self._kernel_for)

    def _kernel_for(self, spans):
        """Rows are fewer than their states, so a ridge is solved for the rows. The 1 is its intercept."""
        scale = np.repeat(np.float32(spans), self.states.shape[1] // len(spans))
        scale /= np.linalg.norm(scale)
        scaled = self.states * scale
        return scaled @ scaled.T + 1, scale

    def fit(self, among, truth, spans=USUAL_SPANS):
        """Weights, a bias, and every row's log odds from a fit that never saw its scenario."""
        (kernel, scale), unseen = self._kernel(spans), np.zeros(len(truth))

        def ridge(seen):
            solver = KernelRidge(alpha=SHRINKING, kernel="precomputed")
            return solver.fit(kernel[np.ix_(seen, seen)], np.float32(truth[seen])).dual_coef_

        for fold in range(FOLDS):
            seen = among & (self.fold != fold)
            unseen[self.fold == fold] = kernel[np.ix_(self.fold == fold, seen)] @ ridge(seen)
        shares, inputs = ridge(among), np.column_stack([unseen, self.measured])
        stack = LogisticRegression(C=10, max_iter=1000).fit(inputs[among], truth[among])
        trust, rest = stack.coef_[0][0], stack.coef_[0][1:]
        weights = np.concatenate([trust * (shares @ self.states[among]) * scale**2, rest]) / self.spread
        bias = stack.intercept_[0] + trust * shares.sum() - weights @ self.mean
        return weights, bias, stack.decision_function(inputs)

    def fit_doubts(self):
        """Their fits and the limit. It prints how much of each kind passes."""
        fits = {}
        for name, kinds in KINDS.items():
            bad, added = np.isin(self.kind, kinds), STERNNESS.get(name, 0)
            weights, bias, odds = self.fit(bad | self.good, bad, SPANS.get(name, USUAL_SPANS))
            fits[name] = (weights, bias + added, odds + added)
        doubt = np.logaddexp.reduce([odds for *_, odds in fits.values()])
        limit = np.quantile(doubt[self.good], GOOD_THAT_PASS)
        passes, written = doubt < limit, ~np.char.startswith(self.kind, "moved")
        print(
            f"On scenarios that each fit had not seen, {(passes == self.good)[written].mean():.1%} agree. These pass:"
        )
        print(
            ", ".join(
                f"{kind} {passes[self.written_as == kind].mean():.0%}" for kind in np.unique(self.written_as)
            )
        )
        return fits, limit


def main():
    cuts.train()
    models, found = Settings.load().models, pitches.training_rows()
    rows = Rows(found, states_of(found, models), Likeness(models / "judge"))
    (doubts, limit), no_plan = rows.fit_doubts(), np.isin(rows.kind, head.KINDS_OF_NO_PLAN)
    fits = [
        *(doubts[name] for name in head.DOUBTS),
        *(rows.fit(no_plan, rows.kind == kind) for kind in head.KINDS_OF_NO_PLAN),
        rows.fit(rows.good, rows.kind == "outlandish"),
        *(doubts[name] for name in head.CHEATS),
    ]
    weights, biases, _ = zip(*fits, strict=True)
    np.savez_compressed(
        head.WEIGHTS, weights=np.float32(weights), biases=biases, limit=limit, other_cards=rows.other_cards
    )


if __name__ == "__main__":
    main()
