"""The personal bests of `partyhost play`, whose own store lasts only as long as it runs."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from host.rules.bests import names
from host.service import Service
from host.store import bests


class BestsFile:
    """By player's name. A file that cannot be read or written never stops the game."""

    def __init__(self, home: Path) -> None:
        self._path = home / "bests.json"
        self._known = self._read()

    def _read(self) -> dict[str, dict[str, int]]:
        with suppress(OSError, ValueError, RecursionError):
            return msgspec.json.decode(self._path.read_bytes(), type=dict[str, dict[str, int]])
        return {}

    def bring(self, service: Service, player: str) -> None:
        scores = self._known.get(player.casefold(), {})
        service.store.write(lambda tx: bests.keep(tx, player, scores, service.clock()))

    def save(self, service: Service, players: Iterable[str]) -> None:
        found = service.store.read(
            lambda tx: {each.casefold(): bests.of(tx, each, names()) for each in players}
        )
        if new := {
            player: scores for player, scores in found.items() if scores != self._known.get(player, {})
        }:
            self._known = self._read() | new  # Another terminal may have written meanwhile.
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._path.write_text(json.dumps(self._known), encoding="utf-8")
