"""Trains the second opinion on messages: python -m training.hunches [--check]

--check prints cross-validated figures instead, and writes nothing.
"""

import inspect
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from host.talk.hearing import hunches, understand
from host.talk.hearing.message import parse
from host.talk.script import SCRIPTS
from tests.support import phrases

DATA = Path(__file__).parent / "data"
FOLDS = 5
SMALLEST_WEIGHT = 0.05


def examples_in(row):
    """The kind, features and truth of each guess."""
    table, name = phrases.situation(row["at"]), phrases.sender(row["at"])
    table.sense = None  # These weights are also all that a host with no `meaning` model has.
    situation, message = understand.situation_of(table.room, table.player(name)), parse(row["text"], name)
    if not message.tokens:
        return []
    strict, question = understand.strict_reading(message, situation)
    return [
        (
            guess.kind,
            hunches.features(guess, hunches.stance(guess, strict, asked=question is not None)),
            row["means"] is not None and phrases.meaning_of_move(row["at"], guess.move) == row["means"],
        )
        for guess in understand.guesses(message, situation, strict)
    ]


def train(examples):
    by_kind, weights = defaultdict(list), {}
    for kind, features, truth in examples:
        by_kind[kind].append((features, truth))
    for kind, rows in sorted(by_kind.items()):
        truths = [truth for _, truth in rows]
        if len(set(truths)) < 2:
            continue
        # A feature seen once would only learn its own row.
        seen = Counter(name for features, _ in rows for name in features)
        columns = DictVectorizer()
        table = columns.fit_transform(
            {name: 1 for name in features if seen[name] > 1} for features, _ in rows
        )
        rare = max(1, min(8, truths.count(False) / truths.count(True) / 10))
        model = LogisticRegression(
            C=2, fit_intercept=False, max_iter=2000, class_weight={True: rare, False: 1}
        )
        fitted = zip(columns.feature_names_, model.fit(table, truths).coef_[0], strict=True)
        weights[kind] = {name: round(float(w), 2) for name, w in fitted if abs(w) >= SMALLEST_WEIGHT}
    return weights


def check(rows, examples):
    tallies = defaultdict(Counter)
    for fold in range(FOLDS):
        weights = train(e for index, each in enumerate(examples) if index % FOLDS != fold for e in each)
        hunches.shipped_weights = lambda weights=weights: weights
        for row in rows[fold::FOLDS]:
            for group in (row["at"], row["file"], "all"):
                tallies[group].update([phrases.judged(row), "rows"])
                if row["means"] is not None:
                    tallies[group].update(moves=1, understood=phrases.judged(row) == "right")
    for group, tally in sorted(tallies.items()):
        understood, wrong = tally["understood"] / tally["moves"], tally["wrong"] / tally["rows"]
        print(f"{group}: {understood:.1%} understood, {wrong:.1%} wrong")


def homes(kinds):
    """A kind's weights stay in the file that has them. A new kind starts in that of every room."""
    found = defaultdict(list)
    for kind in kinds:
        owners = (inspect.getfile(type(script)) for script in SCRIPTS.values() if kind in script.hunches)
        found[Path(next(owners, hunches.__file__)).parent].append(kind)
    return found


def main():
    files = [*sorted(DATA.glob("phrases_*.jsonl")), *sorted(phrases.DATA.glob("phrases_tuning*.jsonl"))]
    rows = [{**row, "file": file.name} for file in files for row in phrases.rows(file)]
    # The training files are harder than a party is, so the everyday rows count three times.
    examples = [examples_in(row) * (3 if row["file"] == "phrases_tuning.jsonl" else 1) for row in rows]
    if "--check" in sys.argv:
        check(rows, examples)
        return
    weights = train(example for each in examples for example in each)
    for folder, kinds in homes(weights).items():
        lines = ",\n".join(f"{json.dumps(k)}:{json.dumps(weights[k], separators=(',', ':'))}" for k in kinds)
        (folder / hunches.WEIGHTS_FILE).write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main()
