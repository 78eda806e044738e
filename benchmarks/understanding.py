"""How well, and how fast, the host understands messages: python -m benchmarks.understanding [FILE...]"""

import statistics
import sys
import time
from collections import Counter
from contextlib import suppress

from host.rules.moves import Refused
from host.talk.hearing.message import parse
from host.talk.hearing.understand import situation_of, understand
from tests.support import phrases


def report(name, show):
    rows = phrases.rows(name)
    outcomes = [phrases.judged(row) for row in rows]
    moves = Counter(outcome for row, outcome in zip(rows, outcomes, strict=True) if row["means"] is not None)
    wrong = outcomes.count("wrong")
    print(
        f"{name}: {moves['right']} of {moves.total()} moves understood ({moves['right'] / moves.total():.1%}), "
        f"{moves['asked']} more after one OK ({moves['asked'] / moves.total():.1%}), "
        f"{wrong} of {len(rows)} messages made a wrong move ({wrong / len(rows):.1%})"
    )
    for row, outcome in zip(rows, outcomes, strict=True):
        if show and outcome != "right":
            found = phrases.meaning_after_ok(row["at"], row["text"])
            print(f"  {outcome} {row['at']} {row['text']!r}: {found}, not {row['means']}")


def seconds(at, text):
    table = phrases.situation(at)
    situation = situation_of(table.room, table.player(phrases.sender(at)))
    start = time.perf_counter()
    with suppress(Refused):
        understand(parse(text), situation)
    return time.perf_counter() - start


def report_speed(rows):
    """Run before anything else, so that no message finds its own words in a cache."""
    for at in {row["at"] for row in rows}:
        seconds(at, "warming up")
    times = sorted(seconds(row["at"], row["text"]) for row in rows)
    print(
        f"A message takes {statistics.median(times) * 1e3:.2f} ms (p99 {times[len(times) * 99 // 100] * 1e3:.2f} ms)"
    )
    worst = 0
    for at in {row["at"] for row in rows}:
        text = " ".join(row["text"].replace("\n", " ") for row in rows if row["at"] == at) * 20
        short, long = (min(seconds(at, text[:size]) for _ in range(5)) for size in (200, 1600))
        worst = max(worst, long / short)
    print(f"8 times the length takes at most {worst:.1f} times as long")


if __name__ == "__main__":
    names = [name for name in sys.argv[1:] if name != "--show"]
    report_speed(phrases.rows("phrases_tuning.jsonl"))
    for name in names or sorted(path.name for path in phrases.DATA.glob("phrases_*.jsonl")):
        report(name, "--show" in sys.argv)
