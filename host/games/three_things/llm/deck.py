"""The model's deck on a theme. It is small enough for the leader to read in a text."""

from host.llm.errors import LlmError
from host.llm.model import Model
from host.llm.questions import Question, record, several, text
from host.rules.names import same_key
from host.talk import data

SCENARIOS, FEWEST_SCENARIOS, THINGS = 12, 4, 20
LONGEST_SCENARIO, LONGEST_THING = 160, 30
_SCHEMA = record(
    scenarios=several(text(LONGEST_SCENARIO), SCENARIOS), things=several(text(LONGEST_THING), THINGS)
)


def write(model: Model, facts: tuple[str, ...]) -> tuple[str, ...]:
    """The first fact is the theme. The result is the scenarios and the Things, each with one on a line."""
    question = Question(data.read(__package__, "prompts.toml")["deck"], _SCHEMA, 4000, temperature=0.8)
    answer = model.ask(question, {"theme": facts[0]})
    scenarios = _once_each(model.offers(answer["scenarios"][:SCENARIOS], LONGEST_SCENARIO))
    things = _once_each(model.offers(answer["things"][:THINGS], LONGEST_THING))
    scenarios = [line + "." * line[-1].isalnum() for line in scenarios if len(line.split()) > 2]
    if len(scenarios) < FEWEST_SCENARIOS:
        raise LlmError("wrong")
    # A comma would split a Thing in two when it is grabbed.
    return "\n".join(scenarios), "\n".join(thing.rstrip(".") for thing in things if "," not in thing)


def _once_each(lines: list[str]) -> list[str]:
    return list({same_key(line): line for line in lines if line}.values())
