"""The judge on scenarios that training never saw: python -m benchmarks.judge

It needs the judge's model in PARTYHOST_MODELS. With PARTYHOST_LLM_URL it scores that server instead, and a bad answer
counts as no pass. The labels are a model's, not people's.
"""

import random
import time
from collections import defaultdict
from statistics import mean, median

import psutil

from host.games.three_things.judge.judging import Judge
from host.games.three_things.llm.rulings import ServerJudge
from host.games.three_things.rules.state import PASSING
from host.llm.errors import LlmError
from host.settings import Settings
from tests.support.party import ROOT
from training import pitches

DATA = ROOT / "tests" / "data"
settings, seconds, errors = Settings.load(), defaultdict(list), []
judge = ServerJudge(settings) if settings.llm else Judge(settings.models)


def passes(scenario, plan, *things):
    start = time.perf_counter()
    try:
        reasons = judge.do(scenario, plan, *things)
    except LlmError as error:
        errors.append(error)
        reasons = [""] * len(things)
    seconds[len(things)].append(time.perf_counter() - start)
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
    print("  Right: " + ", ".join(f"{kind} {sum(each)}/{len(each)}" for kind, each in kinds.items()))


def singles(name, rows):
    report(name, rows, one_at_a_time(rows))
    moved = pitches.moved(rows, "scenario", random.Random(0))
    print(f"  Good pitches refused under another card: {1 - mean(one_at_a_time(moved)):.1%} of {len(moved)}")


def in_one_message(plans):
    together = []
    for plan in plans:
        verdicts = passes(plan["scenario"], " ".join(part["text"] for part in plan["parts"]), *plan["things"])
        together += [verdicts[plan["things"].index(part["thing"])] for part in plan["parts"]]
    report("Parts of plans, three in one message", pitches.parts_of(plans), together)


def main():
    fresh, earlier, plans = (
        pitches.read(DATA / f"{name}.jsonl") for name in ("pitches_fresh", "pitches", "plans_fresh")
    )
    trained_on = {row["scenario"] for row in pitches.training_rows()}
    assert not trained_on & {row["scenario"] for row in fresh + earlier + plans}
    singles("Fresh pitches", fresh)
    singles("Development pitches", earlier)
    in_one_message(plans)
    three = seconds[3]
    print(
        f"Three Things take {median(three):.2f} s, at most {max(three):.2f}. The first ruling took {seconds[1][0]:.1f}."
    )
    if settings.llm:
        print(f"{len(errors)} answers were late or wrong in form.")
    else:
        print(f"{psutil.Process(judge.worker.pid).memory_info().rss / 1e9:.2f} GB.")


if __name__ == "__main__":
    main()
