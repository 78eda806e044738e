"""Cutting one plan into the part about each Thing, with or without punctuation."""

import itertools
import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path

from rapidfuzz import fuzz

from host.games.three_things.judge.reader import plain

WEIGHTS = Path(__file__).with_name("cuts.json")
CANDIDATES = 7
# What a cut may cost, in log odds: to part two named Things, and to give an unnamed one a part.
FOR_A_NAMED_THING, FOR_A_HINT, FOR_LIKENESS, FOR_HAND_ORDER = 7.0, 1.0, 10.0, 0.3
LIKE_ENOUGH = 0.33  # For an unnamed Thing to share another's part.
_SMALL = frozenset({"a", "an", "the", "of", "my", "some", "and", "with", "in"})
_TOO_GENERAL = frozenset(
    {"step", "hand", "over", "water", "light", "board", "shot", "head", "back", "down", "ring"}
)
_TIES = frozenset({"to", "on", "onto", "into", "at", "with", "of", "from", "around", "under", "inside"})
_ALL_AT_ONCE = re.compile(r"\b(all of (it|them)|them all|all (three|3)|everything)\b", re.IGNORECASE)
_WORD = re.compile(r"\S+\s*")


def _is(word: str, name: str) -> bool:
    word = word.removesuffix("s")
    name = name.removesuffix("s")
    if (
        len(word) > 3
        and word not in _TOO_GENERAL
        and len(name) > 6
        and (name.startswith(word) or name.endswith(word))
    ):
        return True  # "Mayo", or "robe" for the bathrobe.
    return word == name or (len(name) > 4 and word[:1] == name[:1] and fuzz.ratio(word, name) >= 82)


def mentions(words: Sequence[str], things: Sequence[str]) -> list[list[int]]:
    """Where each Thing is named: in full or by its last word if ever, or else by any word of it."""
    said, found = [plain(word) for word in words], []
    for thing in things:
        names = [name for name in plain(thing).split() if name not in _SMALL]
        others = {name for other in things if other != thing for name in plain(other).split()}
        hits = [
            [
                at
                for at, word in enumerate(said)
                if any(_is(part, name) for part in word.split() for name in wanted)
            ]
            for wanted in (
                [name for name in names[-1:] if name not in others] + ["".join(names)],
                set(names) - others,
            )
        ]
        # "Rubber duck" begins at "rubber".
        starts = [at - (at - 1 in hits[1] and at - 1 not in hits[0]) for at in hits[0]]
        found.append(starts or hits[1])
    return found


def only_names(part: str, things: Sequence[str]) -> bool:
    """As where a list of the Things was cut up."""
    return _SMALL.union(*(plain(thing).split() for thing in things)).issuperset(plain(part).split())


def _anchors(found: list[list[int]]) -> list[int | None]:
    """The mention that each Thing's part is built around. An opening list of them all is passed over."""
    firsts = sorted(places[0] for places in found if places)
    listed = len(firsts) > 1 and firsts[-1] - firsts[0] <= 3 * len(firsts) - 2
    listed = listed and sum(len(places) > 1 for places in found) >= 2
    return [places[listed and len(places) > 1] if places else None for places in found]


def features(words: Sequence[str], at: int, named: Sequence[int]) -> list[str]:
    """Of a cut just before `words[at]`."""
    said = [
        "THING" if place in named else plain(words[place])
        for place in range(at - 2, at + 3)
        if 0 <= place < len(words)
    ]
    before, last, first, second, third = [""] * (at < 2) + said + [""] * (at + 3 - len(words))
    gap = "\n" if "\n" in words[at - 1] else words[at - 1].rstrip().rstrip("\"')")[-1:]
    gap = "" if gap.isalnum() else gap if gap in "\n.,;:!?-" else "other"
    text = "".join(words)
    style = f"stops={bool(re.search(r'[.!?;] ', text))} commas={', ' in text}"
    to_next = min((place - at for place in named if place >= at), default=99)
    from_last = min((at - place for place in named if place < at), default=99)
    label = to_next < 2 and re.match(r"(\S+ ){0,2}?\S*?(:| -| =)\s", "".join(words[at : at + 4])) is not None
    return [
        f"gap={gap}",
        f"gap={gap} {style}",
        f"gap={gap} first={first}",
        f"gap={gap} capital={words[at][0].isupper()}",
        f"first={first}",
        f"second={second}",
        f"last={last}",
        f"opens={first} {second}",
        f"opens={first} {second} {third}",
        f"closes={before} {last}",
        f"across={last} {first}",
        f"label={label} gap={bool(gap)}",
        f"numbered={re.match('[123][.):]', words[at]) is not None}",
        f"to_next={min(to_next, 8 + to_next // 8, 12)}",
        f"from_last={min(from_last, 6 + from_last // 6, 12)}",
        f"edge={min(at, len(words) - at, 5)}",
    ]


@cache
def _weights() -> Mapping[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
    return weights


def words_of(plan: str) -> list[str]:
    return _WORD.findall(plan)


def split(plan: str, things: Sequence[str], likeness: Callable[[str, str], float]) -> list[str]:
    """Each Thing's part, which is empty where the plan forgot it. Things used together share one."""
    words = words_of(plan)
    if len(things) == 1 or not words:
        return [_unlabelled(plan, thing) for thing in things]
    found = mentions(words, things)
    if not any(found) and _ALL_AT_ONCE.search(plan):
        return [plan] * len(things)
    parts = _best_parts(words, things, _anchors(found), _odds_of_cuts(words, found), likeness)
    for number, thing in enumerate(things):
        if not parts[number]:
            alike, part = max((likeness(thing, part), part) for part in parts if part)
            parts[number] = part if alike >= LIKE_ENOUGH else ""
    return [_unlabelled(part, thing) for part, thing in zip(parts, things, strict=True)]


def _odds_of_cuts(words: list[str], found: list[list[int]]) -> dict[int, float]:
    """The log odds of a cut just before each word."""
    named, weights = [at for places in found for at in places], _weights()
    odds = {
        at: weights[""] + sum(weights.get(name, 0) for name in features(words, at, named))
        for at in range(1, len(words))
    }
    for at in odds:  # "I tie the rope to the dog" is one use of two Things.
        if words[at - 1].rstrip(" ")[-1].isalpha() and {plain(words[at - 1]), plain(words[at])} & _TIES:
            odds[at] -= FOR_A_NAMED_THING / 2
    return odds


def _best_parts(
    words: list[str],
    things: Sequence[str],
    anchors: list[int | None],
    odds: dict[int, float],
    likeness: Callable[[str, str], float],
) -> list[str]:
    """Each Thing's part under the best choice among the likeliest cuts."""
    fixed = sorted({anchor for anchor in anchors if anchor is not None})
    candidates = {*sorted(odds, key=odds.__getitem__)[-CANDIDATES:]}
    candidates |= {max(range(a + 1, b + 1), key=odds.__getitem__) for a, b in itertools.pairwise(fixed)}
    best: tuple[float, list[str]] = (float("-inf"), [])
    for count in range(len(things)):
        for cuts in itertools.combinations(sorted(candidates), count):
            spans = [range(*ends) for ends in itertools.pairwise((0, *cuts, len(words)))]
            parts = ["".join(words[span.start : span.stop]).strip() for span in spans]
            homes = [
                None if at is None else next(n for n, span in enumerate(spans) if at in span)
                for at in anchors
            ]
            gain, chosen = _share_out(parts, things, homes, likeness)
            best = max(best, (gain + sum(odds[cut] for cut in cuts), chosen))
    return best[1]


def _share_out(
    parts: list[str], things: Sequence[str], homes: list[int | None], likeness: Callable[[str, str], float]
) -> tuple[float, list[str]]:
    """The best way to give the parts that name no Thing to the Things that are not named."""
    spare = [number for number in range(len(parts)) if number not in homes]
    unnamed = [number for number, home in enumerate(homes) if home is None]
    best: tuple[float, list[str]] = (float("-inf"), [])
    for takers in itertools.permutations(unnamed, len(spare)):
        placed = dict(enumerate(homes)) | dict(zip(takers, spare, strict=True))
        gain = FOR_A_NAMED_THING * (len(parts) - len(spare))
        for taker, part in zip(takers, spare, strict=True):
            gain += (
                FOR_A_HINT
                + FOR_LIKENESS * likeness(things[taker], parts[part])
                + FOR_HAND_ORDER * (taker == part)
            )
        best = max(best, (gain, ["" if home is None else parts[home] for home in placed.values()]))
    return best


def _unlabelled(part: str, thing: str) -> str:
    """A label, as in "fez: wear it", names the fez only to say whose part it is."""
    return re.sub(rf"(?i)^\W*(the )?{re.escape(thing)} ?(:|=| - )\s*(?=\S)", "", part)
