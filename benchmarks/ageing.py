"""Whether a move gets dearer in an old room or a full store, and a long soak: python -m benchmarks.ageing"""

import itertools
import random
import tempfile
import time
from pathlib import Path
from statistics import median

import msgspec
import psutil
from sqlalchemy import text

from host.web.access import Asker
from host.web.bodies import Said
from tests.support import random_party
from tests.support.party import Party

NAMES = ("Ana", "Bo", "Cy", "Di", "Eve", "Flo")
ids, chance = itertools.count(), random.Random(0)


class Game:
    def __init__(self, party, game="3man"):
        self.api, self.table = party.host.api, party.open(game)
        self.askers = {name: Asker(party.web(name).token) for name in NAMES}
        self.table.moves("go")

    def move(self):
        """The seconds that it took, on disk and with a view built."""
        code, start = self.table.code, time.perf_counter()
        view = msgspec.json.decode(self.api.view(self.askers["Ana"], code)[2])
        name = (view["waiting_on"] or ["Ana"])[0]
        self.api.say(self.askers[name], code, Said(random_party.sensible(chance, view, name), next(ids)))
        return time.perf_counter() - start


def fill(party, rooms):
    columns = "format, version, room, memory, due_at, active_at, speaker"
    copies = f"""WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {rooms})
        INSERT INTO rooms (code, {columns}) SELECT 100000000 + i, {columns} FROM n, rooms WHERE id = 1"""
    seats = """INSERT INTO tokens (digest, room_id, player, key, is_table)
        SELECT lower(hex(randomblob(16))), id, player, 0, 0
        FROM rooms, (SELECT player FROM tokens WHERE room_id = 1) WHERE id > 1"""
    party.store.write(lambda tx: [tx.run(text(statement)) for statement in (copies, seats)])


def costs(home):
    empty, old, full = (Party(Path(home) / name) for name in ("empty", "old", "full"))
    aged, seed = Game(old), Game(full)
    for game, moves in ((aged, 5000), (seed, 50)):
        for _ in range(moves):
            game.move()
    fill(full, 100_000)
    times = {"early": [], "move 5,000": [], "100,000 rooms": []}
    for _ in range(20):
        games = dict(zip(times, (Game(empty), aged, Game(full)), strict=True))
        for _ in range(50):
            for name, game in games.items():
                times[name].append(game.move())
    for name, each in times.items():
        print(
            f"{name}: {median(each) * 1000:.2f} ms, {median(each) / median(times['early']):.2f} times an early move"
        )


def soak(home):
    """Each hour a room opens, plays 100 moves and has a line spoken. It closes 12 hours later."""
    party = Party(home)
    for hour in range(1, 501):
        game = Game(party, ("3man", "3things")[hour % 2])
        for _ in range(100):
            game.move()
        game.table.listens()
        party.wait(3600, step=3600)
        if hour % 50 == 0:
            memory, audio = psutil.Process().memory_info().rss, party.host.speaker.cached_bytes
            disk = sum(file.stat().st_size for file in Path(home).glob("partyhost.db*"))
            print(
                f"{hour * 100:6} moves: memory {memory / 1e6:.0f} MB, database {disk / 1e6:.1f}, "
                f"audio {audio / 1e6:.1f}"
            )
    party.stop()


if __name__ == "__main__":
    for part in (soak, costs):
        with tempfile.TemporaryDirectory() as folder:
            part(folder)
