"""Asking the model: within a deadline, under the daily cap, and not while it is known to be down."""

import json
import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from functools import partial
from typing import Any

from host.llm.errors import LlmError
from host.llm.exchange import exchange
from host.llm.phone_numbers import scrubbed
from host.llm.questions import Question, answer_in
from host.settings import LlmServer
from voice.turns import in_background

HURRIED_SECONDS, PATIENT_SECONDS = 5.0, 120.0
# A request that was given up on stays open, since a server may stop loading its model when the caller hangs up.
LINGER_SECONDS = 60.0
SHORTEST_REST, LONGEST_REST = 15, 240
SHORTEST_SECRET = 8  # A shorter key is a placeholder, and may be an ordinary word.
_NOT_FOR_CHAT = re.compile(r"embed|rerank|whisper|tts|dall-e|moderation|image|audio", re.IGNORECASE)


class Client:
    def __init__(
        self,
        server: LlmServer,
        spend: Callable[[], None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`spend` is called before each completion, and raises an LlmError to forbid it."""
        self.server, self.model, self._spend, self._clock = server, server.model, spend, clock
        self._form = self._last_form = (
            0  # The first of `_forms` that this server takes, and the last it took.
        )
        self._lock, self._rest, self._rests_until, self._trouble = threading.Lock(), 0, 0.0, ""

    def ask(self, question: Question, data: object, *, patient: bool = False) -> dict[str, Any]:
        """An answer that fits the schema, or an LlmError. Be patient only where no turn waits."""
        if patient:
            return self._within(PATIENT_SECONDS, question, data)
        rest = self._pass_if_rested()
        try:
            answer = self._within(HURRIED_SECONDS, question, data)
        except LlmError as error:
            self._note(error.code, rest)
            raise
        self._note("", rest)
        return answer

    def _pass_if_rested(self) -> int:
        """After a rest, one question tries the server while the others still go without."""
        with self._lock:
            if self._rest and self._clock() < self._rests_until:
                raise LlmError(self._trouble)
            self._rests_until = self._clock() + HURRIED_SECONDS
            return self._rest

    def _note(self, trouble: str, last_rest: int) -> None:
        with self._lock:
            if trouble in ("", "wrong", "capped", "uncounted"):
                self._rest = 0
                return
            longer = min(2 * last_rest, LONGEST_REST) if trouble == "slow" else 0
            self._rest, self._trouble = max(SHORTEST_REST, longer), trouble
            self._rests_until = self._clock() + self._rest

    def _within(self, seconds: float, question: Question, data: object) -> dict[str, Any]:
        """On a thread, since no socket's timeout covers a slow name lookup or bytes that dribble."""
        until = time.monotonic() + max(seconds, LINGER_SECONDS)
        asking = in_background("llm", partial(self._ask, question, data, until))
        if not wait([asking], seconds).done:
            raise LlmError("slow")
        return asking.result()

    def _ask(self, question: Question, data: object, until: float) -> dict[str, Any]:
        messages = [
            {"role": "system", "content": question.instructions},
            {"role": "user", "content": json.dumps(scrubbed(data), ensure_ascii=False)},
        ]
        content = _content(self._complete(messages, _forms(question), until))
        answer = answer_in(content, question.schema)
        if self.gives_the_key_away(json.dumps(answer)):
            raise LlmError("wrong")
        return answer

    def gives_the_key_away(self, text: str) -> bool:
        return len(self.server.key) >= SHORTEST_SECRET and self.server.key in text

    def _complete(self, messages: object, forms: list[dict[str, object]], until: float) -> Any:
        model = self.model or next(iter(self.models(until)), "")
        for form in range(self._form, len(forms)):
            self._spend()
            body = ({"model": model} if model else {}) | {"messages": messages} | forms[form]
            try:
                answer = exchange(self.server, "/chat/completions", body, until)
            except LlmError as error:
                if error.code == "refused":
                    continue
                self.model = self.server.model  # It may come back with others.
                raise
            # One refusal may be a passing fault, so a form is given up only after two running.
            self.model, self._form, self._last_form = model, min(form, self._last_form), form
            return answer
        self.model, self._form, self._last_form = self.server.model, 0, 0
        raise LlmError("refused")

    def models(self, until: float) -> list[str]:
        """Those that it lists and that may chat. One that lists none may need no name."""
        try:
            listed = exchange(self.server, "/models", None, until)
        except LlmError as error:
            if error.code in ("not_found", "refused", "wrong"):
                return []
            raise
        with suppress(LookupError, TypeError):
            return [each["id"] for each in listed["data"] if not _NOT_FOR_CHAT.search(each["id"])]
        return []


def _forms(question: Question) -> list[dict[str, object]]:
    """What goes with the messages, from the most that a server may take to the least."""
    tuning: dict[str, object] = {"max_tokens": question.most_tokens, "temperature": question.temperature}
    schema = {"name": "answer", "strict": True, "schema": question.schema}
    return [tuning | {"response_format": {"type": "json_schema", "json_schema": schema}}, tuning, {}]


def _content(answer: Any) -> str:
    with suppress(LookupError, TypeError, AttributeError):
        content = answer["choices"][0]["message"]["content"]
        return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
    raise LlmError("wrong")
