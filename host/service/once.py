"""A message that arrives twice is one move, and gets its first answer again."""

from collections.abc import Callable
from typing import NamedTuple

from host.service.core import Service
from host.service.visit import Visit
from host.store import answers
from host.store.database import Tx


class Answer(NamedTuple):
    body: bytes
    visit: Visit | None
    worth_keeping: bool = True


def once(service: Service, tx: Tx, key: str, work: Callable[[], Answer]) -> bytes:
    """Call it with the sender's room or contact locked, so that two arrivals take turns. No key, no memory."""
    if key and (body := answers.find(tx, key)) is not None:
        return body
    answer = work()
    # A link holds a token, which is never stored. Asking again gives the same one and changes nothing.
    if key and answer.worth_keeping and not (answer.visit and answer.visit.gave_link):
        answers.add(tx, key, answer.body, service.clock())
    return answer.body
