"""Questions about the plans and the scores that are known by their wording, where there is something to ask about."""

from host.games.three_things.rules.state import Survival
from host.rules.moves import Move
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Phrases, Situation

_QUESTIONS = Phrases.load(__package__, "questions")


def read(message: Message, situation: Situation) -> Move | None:
    state: Survival = situation.room.state
    is_open = {"writers": state.heat or state.revealed, "plans": state.heat, "latest_scores": state.awards}
    topics = (match.command for match in _QUESTIONS.matches(message, message.tokens))
    return next((Move("question", text=topic) for topic in topics if is_open[topic]), None)
