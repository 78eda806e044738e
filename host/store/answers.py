"""The answers already given, so that a message that arrives twice is one move."""

from collections.abc import Iterable, Mapping

from sqlalchemy import delete

from host.store.database import Plain, Tx
from host.store.schema import answers
from host.store.tokens import digest

_FIND = Plain("SELECT answer FROM answers WHERE digest = :digest")
_ADD = Plain("INSERT INTO answers (digest, answer, at) VALUES (:digest, :answer, :at)")


def find(tx: Tx, key: str) -> bytes | None:
    return next((answer for (answer,) in tx.plain(_FIND, {"digest": digest(key)})), None)


def add(tx: Tx, key: str, answer: bytes, now: float) -> None:
    tx.plain(_ADD, {"digest": digest(key), "answer": answer, "at": now})


def find_all(tx: Tx, keys: Iterable[str]) -> dict[str, bytes]:
    wanted = {digest(key): key for key in keys}
    found = tx.among("SELECT digest, answer FROM answers WHERE digest IN ({})", list(wanted))
    return {wanted[each]: answer for each, answer in found}


def add_all(tx: Tx, by_key: Mapping[str, bytes], now: float) -> None:
    tx.many(_ADD, [{"digest": digest(key), "answer": answer, "at": now} for key, answer in by_key.items()])


def forget(tx: Tx, before: float) -> None:
    tx.run(delete(answers).where(answers.c.at < before))
