"""The judge's rows: the model-labelled ones, and good pitches moved to where they do not belong."""

import json
import random
from pathlib import Path

DATA = Path(__file__).parent / "data"
MOVED_SCENARIOS, MOVED_THINGS = 1200, 400


def read(file):
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def parts_of(plans):
    return [
        {
            "scenario": plan["scenario"],
            "pitch": part["text"],
            **{k: part[k] for k in ("thing", "label", "kind")},
        }
        for plan in plans
        for part in plan["parts"]
    ]


def moved(rows, field, chance):
    """Each good row with another's scenario or Thing. `source` keeps a copy in its original's fold."""
    values = sorted({row[field] for row in rows})
    return [
        {
            **row,
            field: chance.choice([value for value in values if value != row[field]]),
            "label": 0,
            "kind": f"moved_{field}",
            "source": row["scenario"],
        }
        for row in rows
        if row["label"]
    ]


def single_rows():
    return [row for file in sorted(DATA.glob("pitches_*.jsonl")) for row in read(file)]


def training_rows():
    chance = random.Random(0)
    rows = single_rows() + parts_of(read(DATA / "plans.jsonl"))
    copies = chance.sample(moved(rows, "scenario", chance), MOVED_SCENARIOS)
    return rows + copies + chance.sample(moved(rows, "thing", chance), MOVED_THINGS)
