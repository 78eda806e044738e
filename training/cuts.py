"""Learns where one Thing's part of a plan ends and the next begins."""

import json
import random
import re
from collections import Counter, defaultdict

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from host.games.three_things.judge import splitting
from training import pitches

JOINED = 1500
JOINTS = (
    "",
    "",
    "",
    "and ",
    "then ",
    "and then ",
    "also ",
    "next ",
    "finally ",
    "meanwhile ",
    "plus ",
    "after that ",
)


def joined_plans(chance):
    """Three single pitches of one scenario, strung together as people type and speak."""
    by_scenario = defaultdict(list)
    for row in pitches.single_rows():
        if row["kind"] not in ("gibberish", "stuffed", "orders"):
            by_scenario[row["scenario"]].append(row)
    for _ in range(JOINED):
        rows = chance.sample(chance.choice(list(by_scenario.values())), 3)
        end, labelled = chance.choice(("", "", ",", ".", ".", "\n")), chance.random() < 0.15
        parts = []
        for row in rows:
            text = row["pitch"] if end else re.sub(r"[^\w' ]", "", row["pitch"].lower())
            opening = f"{row['thing']}: " if labelled else chance.choice(JOINTS) * bool(parts)
            parts.append({"text": opening + text.rstrip(".") + end})
        yield {"things": [row["thing"] for row in rows], "parts": parts}


def examples(plan):
    words, cuts = [], set()
    for part in plan["parts"]:
        cuts.add(len(words))
        words += splitting.words_of(part["text"] + " ")
    named = [at for places in splitting.mentions(words, plan["things"]) for at in places]
    return [(splitting.features(words, at, named), at in cuts) for at in range(1, len(words))]


def train():
    plans = pitches.read(pitches.DATA / "plans.jsonl") * 4 + list(joined_plans(random.Random(0)))
    found = [example for plan in plans for example in examples(plan)]
    seen = Counter(name for names, _ in found for name in names)
    table = DictVectorizer()
    rows = table.fit_transform({name: 1 for name in names if seen[name] >= 8} for names, _ in found)
    rows.indices, rows.indptr = rows.indices.astype("int32"), rows.indptr.astype("int32")
    model = LogisticRegression(C=0.5, max_iter=500).fit(rows, [cut for _, cut in found])
    weights = {"": model.intercept_[0], **dict(zip(table.feature_names_, model.coef_[0], strict=True))}
    kept = {name: round(weight, 2) for name, weight in weights.items() if abs(weight) >= 0.12}
    splitting.WEIGHTS.write_text(json.dumps(kept, separators=(",", ":")) + "\n")
