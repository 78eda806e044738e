"""What the speaker needs of a room: its voice, how its names sound, and what it may have to say next."""

from contextlib import suppress
from functools import partial

import msgspec

from host.rules.moves import Move, Refused
from host.rules.pronouncing import sounds_of
from host.rules.room import LOBBY
from host.service.core import Service
from host.service.visit import Visit
from host.store.database import Tx
from host.store.errors import StoreError
from host.talk.telling.memory import Line, Memory
from host.talk.telling.narrator import Narrator
from host.talk.telling.renderer import Renderer
from voice.speaking import Manner, Speaker
from voice.turns import Turns

MOST_MOVES = 36  # That are tried, for what they would have the host say.


class Speech:
    def __init__(self, service: Service, speaker: Speaker) -> None:
        self._service, self.speaker, self._turns = service, speaker, Turns(1, "speech")
        speaker.manner_of = self.manner_of

    def manner_of(self, room_id: int | None) -> Manner:
        with suppress(StoreError):  # The line is worth hearing even so.
            if saved := self._service.store.read(lambda tx: self._service.look(tx, room_id)):
                return Manner(saved.room.voice, sounds_of(saved.room))
        return Manner()

    def pick(self, room_id: int, voice: str) -> None:
        def work(tx: Tx) -> None:
            if visit := self._service.visit(tx, room_id):
                visit.room.voice = voice
                visit.save()

        self._service.store.write(work)
        self.begin(room_id, [])

    def begin(self, room_id: int, lines: list[Line]) -> None:
        """Start on these lines and the likely next. On another thread, since it reads the room."""
        self._turns.submit(room_id, partial(self._begin, room_id, lines))

    def _begin(self, room_id: int, lines: list[Line]) -> None:
        manner = self.manner_of(room_id)
        for line in lines[
            :2
        ]:  # The rest are made as the speaker comes to them, since the game may move on first.
            self.speaker.start(line.text, room_id, manner)
        guess = partial(self._service.store.read, partial(self._likely_lines, room_id))
        self.speaker.expect(room_id, manner, guess)

    def _likely_lines(self, room_id: int, tx: Tx) -> list[str]:
        """Each likely move is made and told in a copy of the room, which is then thrown away."""
        if not (saved := self._service.glance(tx, room_id)):
            return []
        visit, room, memory = Visit(self._service, tx, saved), saved.room, msgspec.json.encode(saved.memory)
        moves = saved.renderer.script.likely_moves(room) if room.running else []
        texts: list[str] = []
        for player, move in [(None, Move("go"))] if room.phase == LOBBY else moves[:MOST_MOVES]:
            with suppress(Refused):
                turn = visit.act(player, move, as_table=True)
                renderer = Renderer(turn.room, visit.code, msgspec.json.decode(memory, type=Memory))
                texts += [
                    line.text for line in Narrator(renderer, turn, version=0, speaker=True).tell().lines
                ]
        return texts
