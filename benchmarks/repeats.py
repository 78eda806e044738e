"""How often the host repeats itself: python -m benchmarks.repeats [--show]

A sentence repeats if it came before, once names, Things and numbers are masked. Cards and plans are left out.
"""

import random
import re
import statistics
import sys

from tests.support.evenings import dice_evening, things_evening

SEEDS = range(10)


def sentences(table, given, ends):
    things = {thing for chip in getattr(table.room.state, "chips", ()) for thing in chip}
    masks = {**dict.fromkeys(things, "THING"), **{player.name: "NAME" for player in table.room.players}}
    text = "\n".join(table.lines)
    for theirs in sorted(given, key=len, reverse=True):
        text = text.replace(theirs, "\n")
    pattern = "|".join(map(re.escape, sorted(masks, key=len, reverse=True)))
    text = re.sub(rf"\b(?:{pattern})\b", lambda found: masks[found[0]], text)
    text = re.sub(r'"[^"]*"', "QUOTE", re.sub(r"\d+", "N", text))
    text = re.sub(r"\b(NAME|THING)(?:(?:,| and| or) \1)+", r"\1", text)  # A longer list is no new sentence.
    return [each.strip().lower() for each in re.split(rf"[{ends}\n]", text) if re.search(r"\w", each)]


def share(table, given, ends=".!?"):
    found = sentences(table, given, ends)
    return 1 - len(set(found)) / len(found)


if __name__ == "__main__":
    for title, evening in (("3 Things, five players", things_evening), ("3 Man, 100 moves", dice_evening)):
        played = [evening(random.Random(seed), str(seed)) for seed in SEEDS]
        shares, strict = ([share(*each, ends) for each in played] for ends in (".!?", ".!?:"))
        print(
            f"{title}: {statistics.mean(shares):.0%} repeat ({min(shares):.0%} to {max(shares):.0%});",
            f"{statistics.mean(strict):.0%} where a colon ends a sentence too",
        )
        if "--show" in sys.argv:
            print(*played[0][0].lines, sep="\n")
