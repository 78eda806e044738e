"""The model's last words on a game."""

import msgspec

from host.llm.model import Model
from host.llm.phone_numbers import without_numbers
from host.llm.questions import Question, record, text
from host.talk import data
from host.talk.night import Chapter

LONGEST = 320
MOST_PLANS, LONGEST_PLAN = 6, 240  # A small model reads slowly.


def write(model: Model, facts: tuple[str, ...]) -> tuple[str, ...]:
    """The one fact is the game's chapter, as JSON."""
    chapter = msgspec.json.decode(facts[0], type=Chapter)
    best_first = sorted((plan for plan in chapter.plans if plan.plan), key=lambda plan: -(plan.count or 0))
    told = {
        "standings": [
            {"name": each.name, "score": each.score, "won": each.won} for each in chapter.standings
        ],
        "plans": [
            {"name": plan.name, "scenario": plan.scenario, "things": plan.things, "rations": plan.count}
            | {"plan": without_numbers(plan.plan)[:LONGEST_PLAN]}  # Or a cut could leave half of a number.
            for plan in best_first[: MOST_PLANS - 1] + best_first[MOST_PLANS - 1 :][-1:]
        ],
    }
    instructions = data.read(__package__, "prompts.toml")["epilogue"]
    answer = model.ask(Question(instructions, record(epilogue=text(LONGEST)), 1000, temperature=0.8), told)
    return tuple(model.lines([answer["epilogue"]], LONGEST))
