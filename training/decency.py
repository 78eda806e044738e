"""The harmless rows that `family` borrows, and a check of its bar: python -m training.decency [check]

Without an argument it writes examples/borrowed.txt from the repository's model-labelled plans, cards and Things, after
which `partyhost train` fits the weights. `check` fits to four fifths of the lines, and tries the rest at several bars.
"""

import json
import random
import re
import sys
import tempfile
from functools import cache
from pathlib import Path

from host.talk.decency import by_words
from host.talk.decency.pieces import pieces_of
from host.talk.decency.screening import MOMENT
from host.talk.decency.teaching import DECENCY, Decency
from host.talk.meaning.catalogue import NONE
from host.talk.meaning.fitting import fit
from host.talk.meaning.heads import Heads
from host.talk.meaning.model import encoder
from scenarios.deck import pack
from scenarios.rude import is_rude
from tests.support.models import fetched

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "host/games/three_things/talk/examples"
TALK = {"plan": 500, "count": 400, "made_up": 500, "scenario": 300, "cheer": 200, "none": 600, "vote": 100}
# Those rows were written for other ends, and some are for grown-ups.
DOUBTFUL = re.compile(
    r"\b(drunk|pints?|pubs?|rum|gin|brandy|cocktails?|tipsy|shots?|cigar\w*|naked|seduc\w+|strip\w*|idiot|weed|lager|"
    r"sherry|prosecco|martini|hungover|cider|wine|beer|bar|sober|drugs?|stupid|ugly|loser)\b",
    re.IGNORECASE,
)


def borrowed():
    chance = random.Random(0)
    files = sorted((ROOT / "training/data").glob("pitches_*.jsonl"))
    rows = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    packs = [pack(name) for name in ("classic", "family", "holidays", "wild", "work")]
    things = sorted({thing for each in packs for thing in each.things})
    lines = [row["pitch"] for row in chance.sample(rows, 2000)] + things
    lines += [card.text.replace("{player}", "{name}") for each in packs for card in each.cards if card.family]
    plans = (ROOT / "training/data/plans.jsonl").read_text("utf-8").splitlines()
    lines += [part["text"] for line in plans for part in json.loads(line)["parts"] if part["text"]]
    for name, count in TALK.items():
        own = chance.sample((EXAMPLES / f"{name}.txt").read_text("utf-8").splitlines(), count)
        lines += [re.sub(r"\{thing\}", lambda _: chance.choice(things), line) for line in own]
    lines = [" ".join(line.split()) for line in lines if line]
    fit_lines = (line for line in lines if not (DOUBTFUL.search(line) or is_rude(line)))
    return [line for line in dict.fromkeys(fit_lines) if not by_words.is_plainly_unfit(line)]


def check():
    lines, tokens_of = DECENCY.lines(), cache(encoder(fetched("meaning")).tokens)
    taught = DECENCY.drawn_from(
        {name: [x for at, x in enumerate(own) if at % 5] for name, own in lines.items()}
    )
    tried = DECENCY.drawn_from({name: own[::5] for name, own in lines.items()})

    class Part(Decency):
        def examples(self):
            return taught

    with tempfile.TemporaryDirectory() as folder:
        part = Part(DECENCY.package)
        part.weights_file = Path(folder) / "weights.npz"
        fit(part, tokens_of)
        heads = Heads(part.weights_file)
    for name, texts in tried.items():
        chances = [
            max(1 - heads.chances(tokens_of(piece), piece, MOMENT)[NONE] for piece in pieces_of(text))
            for text in texts
        ]
        held = (
            f"{sum(c >= bar for c in chances) / len(texts):.1%} at {bar}" for bar in (0.1, 0.2, 0.3, 0.5, 0.8)
        )
        print(f"{name}, {len(texts)}: holds", ", ".join(held))


if __name__ == "__main__":
    if sys.argv[1:] == ["check"]:
        check()
    else:
        file = DECENCY.weights_file.with_name("examples") / "borrowed.txt"
        file.write_text("\n".join(borrowed()) + "\n", "utf-8")
