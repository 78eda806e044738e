"""How many requests to stop texts count: python -m benchmarks.consent [CHATTER_FOLDER]

The folder holds messages.txt, with one ordinary text message a line.
"""

import json
import sys
from pathlib import Path

from host.talk.hearing import consent
from host.talk.hearing.message import parse
from tests.support.table import three_things

DATA = Path(__file__).parents[1] / "tests" / "data"


def rows(name):
    return [json.loads(line) for line in (DATA / name).open(encoding="utf-8")]


TEXTING = three_things(channel="text").play("Bo: 1 2 3", "Cy: any", "Di: any")


def outcome(text):
    """From a player who is writing a plan."""
    message, turn = parse(text), TEXTING.consider("Bo", text)
    things = TEXTING.column("things")["Bo"]
    if turn.understood == "stop_texts" or consent.asks_to_stop(
        message, things=things, others=["Ana", "Cy"], guessing=False
    ):
        return "stops"
    is_asked = turn.question and turn.question.the_move().name == "stop_texts"
    return (
        "is asked or told how" if is_asked or consent.may_ask_to_stop(message, guessing=False) else "passes"
    )


if __name__ == "__main__":
    fresh = rows("consent_fresh.jsonl")
    sets = {
        "requests": [row["text"] for row in fresh if row["stop"]],
        "talk in the same words": [row["text"] for row in fresh if not row["stop"]],
        "moves": [row["text"] for row in rows("phrases_fresh.jsonl")],
    }
    for folder in sys.argv[1:]:
        sets["real chatter"] = (Path(folder) / "messages.txt").read_text(encoding="utf-8").splitlines()
    for name, texts in sets.items():
        found = list(map(outcome, texts))
        print(
            f"{name}, {len(texts)}:",
            *(f"{found.count(kind)} {kind};" for kind in ("stops", "is asked or told how")),
        )
