"""Trains the judge's head and its splitter again: python -m training.judge

Reading the rows takes half an hour on two cores. What was read is kept beside the models, so delete
states.db there after a change to the prompt or the model.
"""

import json
import sqlite3
import zlib
from functools import cache

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge

from host.games.three_things.judge import head
from host.games.three_things.judge.likeness import Likeness
from host.games.three_things.judge.reader import Reader, plain
from host.settings import Settings
from training import cuts, pitches

FOLDS, GOOD_THAT_PASS = 5, 0.9
KINDS = {
    "off_topic": ("wrong_scenario", "moved_scenario"),
    "unused": ("wrong_thing", "moved_thing"),
    "backfires": ("self_defeating",),
    "no_plan": ("generic", "no_plan", "echo", "begging", "orders", "stuffed", "gibberish"),
}
# How much each doubt leans on the states of the pitch, the two questions and the answer's start.
SPANS = {"off_topic": (1, 0.4, 0.2, 0.2), "unused": (1, 1, 0.5, 0.3)}
USUAL_SPANS = (1, 0.6, 0.4, 0.4)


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
    def __init__(self, models):
        rows, likeness = pitches.training_rows(), Likeness(models / "judge")
        states = np.array(list(states_of(rows, models)), np.float32)
        measured = [head.measures(likeness, row["scenario"], row["thing"], row["pitch"]) for row in rows]
        values = np.hstack([states, np.array(measured, np.float32)])
        self.mean, self.spread = values.mean(axis=0), values.std(axis=0) + 1e-6
        self.states, self.measured = np.split((values - self.mean) / self.spread, [states.shape[1]], axis=1)
        self.kind, self.good = (
            np.array([row["kind"] for row in rows]),
            np.array([row["label"] == 1 for row in rows]),
        )
        self.fold = np.array(
            [zlib.crc32(row.get("source", row["scenario"]).encode()) % FOLDS for row in rows]
        )

    def fit(self, among, truth, spans=USUAL_SPANS):
        """Weights, a bias, and every row's log odds from a fit that never saw its scenario."""
        scale = np.repeat(np.float32(spans), self.states.shape[1] // len(spans))
        states, unseen = self.states * scale, np.zeros(len(truth))
        ridge = Ridge(alpha=float((scale**2).sum()), solver="cholesky")
        for fold in range(FOLDS):
            seen = among & (self.fold != fold)
            unseen[self.fold == fold] = ridge.fit(states[seen], truth[seen]).predict(
                states[self.fold == fold]
            )
        ridge.fit(states[among], truth[among])
        inputs = np.column_stack([unseen, self.measured])
        stack = LogisticRegression(C=10, max_iter=1000).fit(inputs[among], truth[among])
        trust, rest = stack.coef_[0][0], stack.coef_[0][1:]
        weights = np.concatenate([trust * ridge.coef_ * scale, rest]) / self.spread
        bias = stack.intercept_[0] + trust * ridge.intercept_ - weights @ self.mean
        return weights, bias, stack.decision_function(inputs)


def main():
    cuts.train()
    rows = Rows(Settings.load().models)
    bad = {doubt: np.isin(rows.kind, KINDS[doubt]) for doubt in head.DOUBTS}
    fits = [
        rows.fit(bad[doubt] | rows.good, bad[doubt], SPANS.get(doubt, USUAL_SPANS)) for doubt in head.DOUBTS
    ]
    doubt = np.logaddexp.reduce([odds for *_, odds in fits])
    limit = np.quantile(doubt[rows.good], GOOD_THAT_PASS)
    fits += [rows.fit(bad["no_plan"], rows.kind == kind) for kind in KINDS["no_plan"]]
    fits.append(rows.fit(rows.good, rows.kind == "outlandish"))
    weights, biases, _ = zip(*fits, strict=True)
    np.savez_compressed(head.WEIGHTS, weights=np.float32(weights), biases=biases, limit=limit)
    print("Right, on scenarios that each fit had not seen:")
    for kind in np.unique(rows.kind):
        print(f"  {kind:16}{((doubt < limit) == rows.good)[rows.kind == kind].mean():.0%}")


if __name__ == "__main__":
    main()
