"""The judge as the host uses it: a plan goes to a worker process, and a reason for each Thing comes back."""

from functools import cache
from pathlib import Path

from host.games.three_things.judge import splitting
from host.games.three_things.judge.head import Head, measures
from host.games.three_things.judge.likeness import Likeness
from host.games.three_things.judge.model import JUDGE
from host.games.three_things.judge.reader import Reader, plain
from voice.workers import Worker

SECONDS_A_PLAN = 90


@cache
def _load(folder: Path) -> tuple[Reader, Likeness, Head]:
    return Reader(folder), Likeness(folder), Head()


def _rule(folder: Path, scenario: str, plan: str, things: tuple[str, ...]) -> tuple[str, ...]:
    reader, likeness, head = _load(folder)

    def reason(thing: str, part: str) -> str:
        if not plain(part):
            return "gibberish" if part.strip() else "unmentioned"
        if splitting.only_names(part, things):
            return "no_plan"
        return head.reason(
            reader.states(scenario, thing, part), measures(likeness, scenario, thing, part), part
        )

    parts = splitting.split(plan, things, likeness.of_wholes)
    return tuple(map(reason, things, parts))


class Judge:
    def __init__(self, models: Path) -> None:
        self._models, self.worker = models.absolute(), Worker(SECONDS_A_PLAN)

    def is_ready(self) -> bool:
        return JUDGE.is_ready(self._models)

    def do(self, *facts: str) -> tuple[str, ...]:
        """The facts are the scenario, the plan and the Things."""
        return self.worker.call(_rule, self._models / JUDGE.name, facts[0], facts[1], facts[2:])
