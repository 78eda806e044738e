"""The judge's rows: the model-labelled ones, and good pitches moved to where they do not belong."""

import json
import random
from pathlib import Path

DATA = Path(__file__).parent / "data"
MOVED_SCENARIOS, MOVED_THINGS = 800, 400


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
            "was": row[field],
        }
        for row in rows
        if row["label"]
    ]


def _batches(name):
    return [row for file in sorted(DATA.glob(f"{name}_*.jsonl")) for row in read(file)]


def single_rows():
    return _batches("pitches")


def cheat_rows():
    return _batches("cheats")


def training_rows():
    """Every batch has moved copies, or its writer's style would pass for relevance."""
    chance = random.Random(0)
    cheats = cheat_rows()
    others = single_rows() + parts_of(read(DATA / "plans.jsonl"))
    copies = moved(cheats, "scenario", chance)
    swapped = chance.sample(moved(cheats + others, "thing", chance), MOVED_THINGS)
    # One that never named its Thing may suit the next as well.
    copies += [row for row in swapped if row["was"].lower().split()[-1] in row["pitch"].lower()]
    copies += chance.sample(moved(others, "scenario", chance), MOVED_SCENARIOS)
    rounds = _batches("round")
    return cheats + others + copies + rounds
