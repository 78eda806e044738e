"""How often an honest plan is taken for one that was used before: python -m benchmarks.reruns"""

import random

from host.games.three_things.rules.reruns import Written, sources
from tests.support.party import ROOT
from training import pitches

NIGHTS, PLANS_A_NIGHT = 40, 60


def report(name, plans):
    chance, found = random.Random(0), []
    for _ in range(NIGHTS):
        night = chance.sample(plans, PLANS_A_NIGHT)
        for at, plan in enumerate(night):
            found += sources(plan, [earlier for earlier in night[:at] if earlier.card != plan.card])
    print(f"{name}: {sum(source is not None for source in found)} false alarms in {len(found)} Things")


def main():
    rows = [row for row in pitches.read(ROOT / "tests/data/pitches.jsonl") if row["label"]]
    report("Good pitches", [Written(row["pitch"], (row["thing"],), row["scenario"]) for row in rows])
    plans = [
        Written(" ".join(part["text"] for part in plan["parts"]), tuple(plan["things"]), plan["scenario"])
        for plan in pitches.read(ROOT / "tests/data/plans_fresh.jsonl")
    ]
    report("Whole plans, good and bad", plans)


if __name__ == "__main__":
    main()
