"""The host's remarks on the Things that it has judged: a few of the plan's own words, and why it lived or died."""

import random
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from host.games.three_things.rules.state import Earlier, Ruling
from host.games.three_things.talk import perils
from host.games.three_things.talk.stretches import Stretch, stretches
from host.talk import data
from host.talk.telling.wording import fill

REMARKS: dict[str, list[str]] = data.read(__package__, "remarks.toml")
LINES: dict[str, dict[str, list[str]]] = data.read(__package__, "plan_remarks.toml")
MOST_QUOTED, MOST_OF_A_PLAN, FEWEST = 21, 0.6, 4  # Words, and a share, for all of a plan's remarks together.
_NO_DEED = frozenset({"vague", "no_plan", "echo"})  # "You survive" would sound like a yes.


def remark(ruling: Ruling, seed: str = "") -> str:
    """On a Thing that was judged alone."""
    return remarks_on([ruling], seed)[0]


def remarks_on(rulings: Sequence[Ruling], seed: str = "") -> list[str]:
    """On the Things of one plan. A reason's lines all come once before any comes again."""
    quotes, carded = _share_out_quotes(rulings), _for_the_card(rulings)
    said = []
    for at, ruling in enumerate(rulings):
        if ruling.remark:
            said.append(ruling.remark)
        elif ruling.reason == "rerun" and ruling.earlier:
            is_told = any(each.reason == "rerun" and each.earlier == ruling.earlier for each in rulings[:at])
            said.append(_on_a_rerun(ruling, ruling.earlier, seed, is_told=is_told))
        else:
            words = _on_its_words(ruling, quotes.get(at), seed, with_card=at == carded)
            said.append(f"{words} {_looking_back(ruling, seed)}".strip())
    return said


@lru_cache(maxsize=1024)
def _order(seed: str, count: int) -> list[int]:
    return random.Random(seed).sample(range(count), count)


def _line(choices: list[str], ruling: Ruling, seed: str, **facts: Any) -> str:
    template = choices[_order(f"{seed}/{ruling.reason}", len(choices))[ruling.nth % len(choices)]]
    return fill(template, {"thing": ruling.thing, **facts})


def _share_out_quotes(rulings: Sequence[Ruling]) -> dict[int, Stretch]:
    """The best part has its say, and the others what is left, so that the plan is not read out again."""
    barred = {
        ruling.words for ruling in rulings if ruling.reason in ("orders", "gibberish", "stuffed", "begging")
    }
    choices = {
        at: found
        for at, ruling in enumerate(rulings)
        if ruling.reason in LINES["why"] and not ruling.remark and ruling.words not in barred
        if (found := _surely_its_own(ruling, rulings))
    }
    length = sum(len(words.split()) for words in {ruling.words for ruling in rulings})
    left, chosen = min(MOST_QUOTED, int(MOST_OF_A_PLAN * length)), dict[int, Stretch]()
    for place, at in enumerate(sorted(choices, key=lambda at: -choices[at][0].worth)):
        most = max(FEWEST, left // (len(choices) - place)) if place else MOST_QUOTED
        fresh = (each for each in choices[at] if not any(_overlap(each, other) for other in chosen.values()))
        if best := next((each for each in fresh if each.length <= most + each.is_clause), None):
            chosen[at], left = best, left - best.length
    return chosen


def _surely_its_own(ruling: Ruling, rulings: Sequence[Ruling]) -> list[Stretch]:
    """Where its part is another Thing's too, or may hide one that is only hinted at, a stretch must name it."""
    found = stretches(ruling.words, ruling.thing)
    others = [each for each in rulings if each is not ruling and each.reason != "unmentioned"]
    is_shared, may_hide = (any(each.words == words for each in others) for words in (ruling.words, ""))
    is_mixed = is_shared or (may_hide and any(each.names_it for each in found))
    own = (each for each in found if each.names_it or not is_mixed)
    return [each for each in own if each.is_clause or all(other.thing not in each.text for other in others)]


def _overlap(one: Stretch, other: Stretch) -> bool:
    return one.text in other.text or other.text in one.text


def _for_the_card(rulings: Sequence[Ruling]) -> int | None:
    """One remark brings the card in, by choice that on a Thing which missed it."""
    fit = [
        at
        for at, each in enumerate(rulings)
        if each.reason in LINES["card"] and not (each.remark or each.earlier)
    ]
    return max(reversed(fit), key=lambda at: rulings[at].reason == "off_topic", default=None)


def _on_its_words(ruling: Ruling, quote: Stretch | None, seed: str, *, with_card: bool) -> str:
    if quote is None:
        return _line(REMARKS[ruling.reason], ruling, seed)
    peril = perils.peril(ruling.card, under_way=ruling.passed) if with_card else ""
    why = _line(LINES["card" if peril else "why"][ruling.reason], ruling, seed, peril=peril)
    if not quote.is_clause and ruling.thing not in why:
        lead = _line(LINES["leads"]["passed" if ruling.passed else "failed"], ruling, seed, quote=quote.text)
        return f"{lead} {why}"
    told = "" if ruling.reason in _NO_DEED else _with_its_full_name(quote.told, ruling.thing)
    is_named = ruling.thing.casefold() in f"{told or quote.text} {why}".casefold()
    kind = ("told" if told else "quoted") + "_unnamed" * (not is_named)
    text = told or (quote.text[0].upper() + quote.text[1:] if is_named else quote.text)
    lead = _line(
        [each for each in LINES["leads"][kind] if "?" not in each or "?" not in why], ruling, seed, quote=text
    )
    return f"{lead[0].upper()}{lead[1:]} {why}"


def _with_its_full_name(told: str, thing: str) -> str:
    last = re.escape(thing.rpartition(" ")[2])
    return re.sub(rf"(?i)\b(the|your) {last}\b(?!')", lambda found: f"{found[1]} {thing}", told, count=1)


def _on_a_rerun(ruling: Ruling, first: Earlier, seed: str, *, is_told: bool) -> str:
    kind = "again" if is_told else "anothers" if first.name else "own"
    return _line(LINES["rerun"][kind], ruling, seed, name=first.name, card=perils.opening(first.card))


def _looking_back(ruling: Ruling, seed: str) -> str:
    earlier = ruling.earlier
    if earlier is None or ruling.reason == "appealed":
        return ""
    kind = earlier.kind
    if kind.startswith("thing"):
        kind += f"_{'anothers' if earlier.name else 'own'}_{'passes' if ruling.passed else 'fails'}"
    return _line(
        LINES["earlier"][kind], ruling, seed, name=earlier.name, word=earlier.word, count=earlier.count
    )
