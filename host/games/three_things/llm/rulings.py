"""The model's ruling on a plan, and its remarks."""

from host.games.three_things.rules.state import MAX_THING
from host.llm.errors import LlmError
from host.llm.model import Model
from host.llm.questions import Question, one_of, record, several, text
from host.rules.names import same_key
from host.settings import Settings, SettingsError
from host.talk import data

REASONS = "works unmentioned unused off_topic vague backfires no_plan begging orders".split()
LONGEST_REMARK = 160
_RULING = record(thing=text(MAX_THING), verdict=one_of(*REASONS), remark=text(LONGEST_REMARK))


def rule(model: Model, facts: tuple[str, ...]) -> tuple[str, ...]:
    """As the built-in judge's `do`: a reason for each Thing. A remark for each follows."""
    scenario, plan, *things = facts
    schema = record(rulings=several(_RULING, len(things)))
    question = Question(data.read(__package__, "prompts.toml")["rulings"], schema, 1000, temperature=0.2)
    rulings = model.ask(question, {"scenario": scenario, "things": things, "plan": plan})["rulings"]
    if len(rulings) != len(things):
        raise LlmError("wrong")
    by_name = {same_key(each["thing"][:MAX_THING]): each for each in rulings}
    if by_name.keys() == set(map(same_key, things)):  # It may have followed the plan's order.
        rulings = [by_name[same_key(thing)] for thing in things]
    remarks = model.lines([each["remark"] for each in rulings], LONGEST_REMARK)
    return *(each["verdict"] for each in rulings), *(line + "." * line[-1:].isalnum() for line in remarks)


class ServerJudge:
    """For scoring a server: patient, with no cap and nothing behind it. A bad answer raises an LlmError."""

    def __init__(self, settings: Settings) -> None:
        from host.llm.client import Client  # Slow to load, and most hosts never need it.

        if settings.llm is None:
            raise SettingsError("Set PARTYHOST_LLM_URL to the server, such as http://localhost:11434/v1.")
        self._model = Model(Client(settings.llm), patient=True)

    def do(self, scenario: str, plan: str, *things: str) -> tuple[str, ...]:
        """A reason for each Thing."""
        return rule(self._model, (scenario, plan, *things))[: len(things)]
