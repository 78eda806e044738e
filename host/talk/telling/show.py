"""What makes a host of a scorekeeper: asides, awards and an epilogue. Each game has them as data, in `show.toml`.

`when` lists what must hold, with commas between: a fact, `not` a fact, or a fact compared with a number. A line is
also passed over unless every fact that it names has a value.
"""

import operator
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from host.rules.room import Player
from host.talk import data
from host.talk.night import Standing
from host.talk.telling.wording import fill, has_facts_for

Facts = dict[str, Any]
EPILOGUE_SENTENCES = 2
_CONDITION = re.compile(r"(not )?(\w+)(?: (==|>=|<=) ([\d.]+))?")
_COMPARISONS = {"==": operator.eq, ">=": operator.ge, "<=": operator.le}


class _Lines(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    say: tuple[str, ...]
    when: str = ""

    def __post_init__(self) -> None:
        for each in filter(None, self.when.split(",")):
            _holds(each.strip(), {})  # So that a slip shows when the file is loaded.

    def hold(self, facts: Facts) -> bool:
        return all(_holds(each.strip(), facts) for each in self.when.split(",") if each)

    def line(self, nth: int, facts: Facts) -> str:
        template = self.say[nth % len(self.say)]
        return fill(template, facts) if self.hold(facts) and has_facts_for(template, facts) else ""


class Aside(_Lines, frozen=True):
    """Each of its lines is said once a night."""

    on: tuple[str, ...] = ()  # Kinds of event.
    instead: bool = False  # Of the event's own words, or else after them.
    once_for: str = ""  # A template. It is not said twice about the same thing.


class Award(_Lines, frozen=True):
    """Its lines say why. It goes to one player: with `most`, to one who has the most of that fact."""

    title: str = ""
    most: str = ""


class Result(NamedTuple):
    player: Player
    rank: float  # Lower is better.
    score: str
    facts: Facts


class Results(NamedTuple):
    players: list[Result]
    facts: Facts  # For the epilogue.


class Said(msgspec.Struct, forbid_unknown_fields=True):
    times: dict[str, int] = {}  # By kind of event, or name of aside.
    subjects: list[str] = []


def _holds(condition: str, facts: Facts) -> bool:
    if not (parts := _CONDITION.fullmatch(condition)):
        raise ValueError(f"{condition!r} is no condition.")
    denied, name, comparison, number = parts.groups()
    value = facts.get(name)
    if comparison:
        return value is not None and bool(_COMPARISONS[comparison](value, float(number)))
    return bool(value) != bool(denied)


class Show(msgspec.Struct, forbid_unknown_fields=True):
    """In each table, the earlier comes first."""

    asides: dict[str, Aside] = {}
    awards: dict[str, Award] = {}
    epilogue: dict[str, _Lines] = {}

    @classmethod
    def load(cls, package: str) -> "Show":
        return msgspec.convert(data.read(package, "show.toml"), cls)

    def remarks_on(self, kind: str) -> bool:
        return any(kind in aside.on for aside in self.asides.values())

    def aside(self, kind: str, facts: Facts, said: Said, start: int) -> tuple[str, bool] | None:
        """Its words, and whether they replace the event's. `start` differs from night to night."""
        for name, aside in self.asides.items():
            times = said.times.get(f"aside {name}", 0)
            if kind in aside.on and times < len(aside.say) and (words := aside.line(start + times, facts)):
                subject = aside.once_for and f"{name} {fill(aside.once_for, facts)}"
                if subject not in said.subjects:
                    said.times[f"aside {name}"] = times + 1
                    said.subjects += [subject] * bool(subject)
                    return words, aside.instead
        return None

    def standings(self, results: Results, winners: list[int], start: int) -> list[Standing]:
        def order(result: Result) -> tuple[bool, float]:
            return result.player.id not in winners, result.rank

        ranked = sorted(results.players, key=order)
        awards = dict(self._awards(ranked, start))
        places = [1 + sum(order(other) < order(result) for other in ranked) for result in ranked]
        return [
            Standing(result.player.name, place, result.score, result.player.id in winners, *awards[at])
            for at, (result, place) in enumerate(zip(ranked, places, strict=True))
        ]

    def _awards(self, results: list[Result], start: int) -> Iterator[tuple[int, tuple[str, str]]]:
        """The losers choose first, and no award comes twice. Those whom none fits get a spare one."""
        left: Mapping[int, Facts] = {at: result.facts for at, result in reversed(list(enumerate(results)))}
        for award in self.awards.values():
            most = max(result.facts.get(award.most) or 0 for result in results)
            fitting = (at for at, facts in left.items() if (facts.get(award.most) or 0) == most)
            whys = ((at, award.line(start, left[at])) for at in fitting)
            if found := next((each for each in whys if each[1]), None):
                yield found[0], (award.title, found[1])
                left = {at: facts for at, facts in left.items() if at != found[0]}
        spares = list(data.read(__package__, "spare_awards.toml").items())
        for nth, at in enumerate(left, start):
            yield at, spares[nth % len(spares)]

    def closing_words(self, facts: Facts, start: int) -> str:
        sentences = [words for each in self.epilogue.values() if (words := each.line(start, facts))]
        return " ".join(sentences[:EPILOGUE_SENTENCES])
