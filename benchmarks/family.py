"""How often `family` errs each way, with the `meaning` model and without: python -m benchmarks.family [--errors]

The rows are model-labelled. They were written once the weights were frozen, by the model that wrote the examples, and
nothing is tuned to them.
"""

import json
import sys
import time
from pathlib import Path

from host.talk.decency.screening import unfit_among
from scenarios.rude import mask
from tests.support.table import sense

ROWS = Path(__file__).parents[1] / "tests" / "data" / "family_fresh.jsonl"
NAMES = ["Ana", "Bo", "Kai", "Mia", "Priya"]


def errors(rows, model):
    """A family room masks rude words before anything else reads a message."""
    return [row for row in rows if bool(unfit_among([mask(row["text"])], NAMES, model)) != row["hold"]]


def share(wrong, rows, key, value):
    count, total = (sum(row[key] == value for row in each) for each in (wrong, rows))
    return f"{count} of {total} ({count / total:.0%})"


if __name__ == "__main__":
    rows = [json.loads(line) for line in ROWS.read_text("utf-8").splitlines()]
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
