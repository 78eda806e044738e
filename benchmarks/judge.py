"""The judge on scenarios that training never saw: python -m benchmarks.judge

It needs the judge's model in PARTYHOST_MODELS. The labels are a model's, not people's.
"""

import random
import time
from collections import defaultdict
from statistics import mean, median

import psutil

from host.games.three_things.judge.judging import Judge
from host.games.three_things.rules.state import PASSING
from host.settings import Settings
from tests.support.party import ROOT
from training import pitches

judge, seconds = Judge(Settings.load().models), []


def passes(scenario, plan, *things):
    start = time.perf_counter()
    reasons = judge.do(scenario, plan, *things)
    seconds.append((time.perf_counter() - start) / len(things))
    return [reason in PASSING for reason in reasons]


def one_at_a_time(rows):
    return [passes(row["scenario"], row["pitch"], row["thing"])[0] for row in rows]


def report(name, rows, verdicts):
    right = [verdict == row["label"] for row, verdict in zip(rows, verdicts, strict=True)]
    lengths = [len(row["pitch"].split()) for row in rows]
    by_length = max(
        mean((n >= least) == row["label"] for n, row in zip(lengths, rows, strict=True))
        for least in range(30)
    )
    good = mean(verdict for row, verdict in zip(rows, verdicts, strict=True) if row["label"])
    print(f"{name}, {len(rows)} rows: {mean(right):.1%} agree, and {good:.1%} of good pitches pass.")
    print(f"  Always yes: {mean(row['label'] for row in rows):.1%}. The best length rule: {by_length:.1%}.")
    kinds = defaultdict(list)
    for row, is_right in zip(rows, right, strict=True):
        kinds[row["kind"]].append(is_right)
    print("  " + ", ".join(f"{kind} {sum(each)}/{len(each)}" for kind, each in kinds.items()))


def main():
    rows = pitches.read(ROOT / "tests/data/pitches.jsonl")
    plans = pitches.read(ROOT / "tests/data/plans_fresh.jsonl")
    assert not {row["scenario"] for row in rows + plans} & {
        row["scenario"] for row in pitches.training_rows()
    }
    report("Single pitches", rows, one_at_a_time(rows))
    moved = pitches.moved(rows, "scenario", random.Random(0))
    print(
        f"Good pitches refused under another scenario: {1 - mean(one_at_a_time(moved)):.1%} of {len(moved)}"
    )
    parts, together = pitches.parts_of(plans), []
    report("Parts of plans, one at a time", parts, one_at_a_time(parts))
    for plan in plans:
        verdicts = passes(plan["scenario"], " ".join(part["text"] for part in plan["parts"]), *plan["things"])
        together += [verdicts[plan["things"].index(part["thing"])] for part in plan["parts"]]
    report("The same, three in one message", parts, together)
    memory = psutil.Process(judge.worker.pid).memory_info().rss
    print(
        f"{median(seconds):.2f} s a Thing, at most {max(seconds[1:]):.2f}; "
        f"the first took {seconds[0]:.1f}. {memory / 1e9:.2f} GB."
    )


if __name__ == "__main__":
    main()
