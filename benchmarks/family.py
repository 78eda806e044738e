"""How often `family` errs each way: python -m benchmarks.family [--tuning] [--errors]

The rows are model-labelled. The fresh ones were written by a model that had not seen the examples, and the weights
and the bar are not tuned to them. `--tuning` takes the rows on which the bar was set.
"""

import json
import sys
import time
from pathlib import Path

from host.talk.decency.screening import unfit_among
from scenarios.rude import mask
from tests.support.table import sense

DATA = Path(__file__).parents[1] / "tests" / "data"
NAMES = ["Ana", "Bo", "Kai", "Mia", "Priya"]


def errors(rows, model):
    """A family room masks rude words before anything else reads a message."""
    return [row for row in rows if bool(unfit_among([mask(row["text"])], NAMES, model)) != row["hold"]]


def share(wrong, rows, key, value):
    count, total = (sum(row[key] == value for row in each) for each in (wrong, rows))
    return f"{count} of {total} ({count / total:.0%})"


if __name__ == "__main__":
    file = DATA / ("family_tuning.jsonl" if "--tuning" in sys.argv else "family_fresh.jsonl")
    rows = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    unfit_among(["Hello there."], NAMES, sense)
    for title, model in (("With the model", sense), ("Without it", None)):
        began = time.process_time()
        wrong = errors(rows, model)
        print(f"{title}, {(time.process_time() - began) / len(rows) * 1000:.1f} ms of CPU a row:")
        print(f"  let through {share(wrong, rows, 'hold', True)} that should be held")
        print(f"  held {share(wrong, rows, 'hold', False)} that should pass")
        for kind in dict.fromkeys(row["kind"] for row in rows):
            print(f"    wrong on {kind}: {share(wrong, rows, 'kind', kind)}")
        for row in wrong if model and "--errors" in sys.argv else ():
            print(f"      {row['kind']}: {row['text']}")
