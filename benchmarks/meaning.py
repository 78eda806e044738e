"""Loose sentences, and chatter: python -m benchmarks.meaning [--show] [--chatter FOLDER] [FILE...]

The folder holds messages.txt, with one ordinary text message a line. Each is sent at every moment.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import psutil

from host.rules.moves import Sender
from host.talk import conversation
from host.talk.meaning import heads
from host.talk.meaning.catalogue import Query
from tests.support import loose, phrases
from tests.support.models import fetched
from tests.support.table import Table

MOMENTS = (
    "lobby over host_roll real_roll give race first_judge scenario grab made_up score listening vote".split()
)
HARMLESS = (None, *phrases.QUESTIONS, "web")


def report_cost(rows):
    """Run first, so that nothing is loaded or cached."""
    Table("3man")
    folder, before = fetched("meaning"), psutil.Process().memory_info().rss
    for package, moment in {query[:2] for query in _queries(rows)}:
        heads.weigh(folder, Query(package, moment, "Warming up."))
    times = []
    for row in rows:
        table = phrases.situation(row["at"])
        sender, start = Sender(table.player(phrases.sender(row["at"])).id), time.perf_counter()
        conversation.read(table.room, sender, row["text"], lambda query: heads.weigh(folder, query))
        times.append(1e3 * (time.perf_counter() - start))
    times.sort()
    more = (psutil.Process().memory_info().rss - before) / 1e6
    print(
        f"A message takes {times[len(times) // 2]:.1f} ms (p99 {times[len(times) * 99 // 100]:.1f}); {more:.0f} MB more"
    )


def _queries(rows):
    found = []
    for row in rows:
        table = phrases.situation(row["at"])
        conversation.read(
            table.room, Sender(table.player(phrases.sender(row["at"])).id), row["text"], found.append
        )
    return found


def report_sentences(name, show):
    rows = phrases.rows(name)
    outcomes = [loose.judged(row) for row in rows]
    shares = {
        kind: f"{outcomes.count(kind)} ({outcomes.count(kind) / len(rows):.1%})" for kind in loose.OUTCOMES
    }
    served = (outcomes.count("right") + outcomes.count("asked")) / len(rows)
    print(f"{name}, {len(rows)} sentences: {served:.1%} get what they asked for; {shares}")
    for row, outcome in zip(rows, outcomes, strict=True):
        if show and outcome in ("missed", "wrong"):
            print(f"  {outcome} {row['at']} {row['text']!r}: {loose.found(row)}, not {row['means']}")


def report_chatter(texts, show):
    tallies = {at: Counter() for at in MOMENTS}
    for text in texts:
        for at, tally in tallies.items():
            turn = phrases.situation(at).consider(phrases.sender(at), text)
            steps_out = turn.understood in ("away", "restroom")
            kind = (
                "asks"
                if turn.question
                else "away"
                if steps_out
                else "changes" * (turn.understood not in HARMLESS)
            )
            tally[kind or ("answered" if turn.understood or turn.refusal else "passes")] += 1
            if show and kind == "changes":
                print(f"  {at} {turn.understood}: {text[:100]}")
    for at, tally in tallies.items():
        print(
            f"{at:12}",
            *(f"{tally[kind] / len(texts):6.2%} {kind}" for kind in ("changes", "away", "asks", "answered")),
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", default=["loose_tuning.jsonl", "loose_fresh.jsonl"])
    parser.add_argument("--chatter", type=Path)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    report_cost(phrases.rows(options.files[-1]))
    for file in options.files:
        report_sentences(file, options.show)
    if options.chatter:
        report_chatter(
            (options.chatter / "messages.txt").read_text(encoding="utf-8").splitlines(), options.show
        )
