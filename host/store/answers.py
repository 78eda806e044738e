"""The answers already given, so that a message that arrives twice is one move."""

from collections.abc import Iterable, Mapping

from sqlalchemy import delete

from host.store.database import Lookup, Plain, Tx
from host.store.schema import answers
from host.store.tokens import digest

_FIND = Lookup(("digest", "answer"), "answers")
_ADD = Plain("INSERT INTO answers (digest, answer, at) VALUES (:digest, :answer, :at)")


def find(tx: Tx, key: str) -> bytes | None:
    found = tx.find(_FIND, digest(key))
    return found[1] if found else None


def find_ahead(tx: Tx, keys: Iterable[str]) -> None:
    tx.find_ahead(_FIND, [digest(key) for key in keys if key])


def add(tx: Tx, key: str, answer: bytes, now: float) -> None:
    tx.plain(_ADD, {"digest": digest(key), "answer": answer, "at": now})


def find_all(tx: Tx, keys: Iterable[str]) -> dict[str, bytes]:
    wanted = {digest(key): key for key in keys}
    return {wanted[each]: answer for each, answer in tx.find_all(_FIND, list(wanted))}


def add_all(tx: Tx, by_key: Mapping[str, bytes], now: float) -> None:
    tx.many(_ADD, [{"digest": digest(key), "answer": answer, "at": now} for key, answer in by_key.items()])


def forget(tx: Tx, before: float) -> None:
    tx.run(delete(answers).where(answers.c.at < before))
