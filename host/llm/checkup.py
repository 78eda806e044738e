"""For `partyhost doctor`: whether the model answers in the right form, and in time for a game."""

import time
from contextlib import suppress

from host.llm.client import HURRIED_SECONDS, Client
from host.llm.errors import LlmError
from host.llm.questions import Question, record, several, text

MOST_NAMED = 8
SHORTEST = 100  # Characters of a sentence.
# About as long an answer as a ruling has.
_QUESTION = Question(
    "The next message is JSON with three things. Write one sentence of about 25 words on each. "
    'Answer with a JSON object alone, whose key "sentences" holds the list of them.',
    record(sentences=several(text(200) | {"minLength": SHORTEST}, 3)),
    most_tokens=1000,
    temperature=0.2,
)


def check(client: Client) -> tuple[bool, str]:
    """Whether all is well, and what to tell the owner."""
    try:
        if (seconds := _timed(client)) > HURRIED_SECONDS:  # It may only have been loading.
            seconds = _timed(client)
    except LlmError as error:
        return False, f"{error}{_on_offer(client) if error.code in ('not_found', 'refused') else ''}"
    took = f"{_shown(client.model, client) or 'It'} answered in {seconds:.1f} s"
    if seconds > HURRIED_SECONDS:
        return False, f"{took}, and a game waits {HURRIED_SECONDS:.0f}. {LlmError('slow')}"
    return True, f"{took}."


def _timed(client: Client) -> float:
    start = time.monotonic()
    answer = client.ask(_QUESTION, {"things": ["fez", "kazoo", "canoe"]}, patient=True)
    if sum(map(len, answer["sentences"])) < SHORTEST:  # Even a slow model would seem quick.
        raise LlmError("wrong")
    return time.monotonic() - start


def _on_offer(client: Client) -> str:
    with suppress(LlmError):
        if names := client.models(time.monotonic() + HURRIED_SECONDS)[:MOST_NAMED]:
            return f" It lists {', '.join(_shown(name, client) for name in names)}."
    return ""


def _shown(name: str, client: Client) -> str:
    """A server's words reach the terminal only without control codes, and without the key."""
    return "a model" if client.gives_the_key_away(name) else "".join(filter(str.isprintable, name))[-80:]
