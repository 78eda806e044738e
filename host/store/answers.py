"""The answers already given, so that a message that arrives twice is one move."""

from sqlalchemy import bindparam, delete, insert, select

from host.store.database import Tx
from host.store.schema import answers
from host.store.tokens import digest

_FIND = select(answers.c.answer).where(answers.c.digest == bindparam("digest"))
_ADD = insert(answers)


def find(tx: Tx, key: str) -> bytes | None:
    answer: bytes | None = tx.value(_FIND, {"digest": digest(key)})
    return answer


def add(tx: Tx, key: str, room_id: int | None, answer: bytes, now: float) -> None:
    tx.run(_ADD, {"digest": digest(key), "room_id": room_id, "answer": answer, "at": now})


def forget(tx: Tx, before: float) -> None:
    tx.run(delete(answers).where(answers.c.at < before))
