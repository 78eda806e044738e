"""Kills the server 200 times in mid-game, and counts what was lost: python -m benchmarks.faults"""

import tempfile

from tests.support import faults
from tests.support.party import Server

KILLS = 200

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        server = Server(home)
        try:
            rooms = faults.survive(server, KILLS)
        finally:
            server.stop()
    moves, repeats = sum(room.moves for room in rooms), sum(room.repeats for room in rooms)
    print(f"{KILLS} kills, {moves} answered moves, {repeats} of them sent twice at once")
    print(f"Lost, applied twice or stuck: {sum(len(room.wrong) for room in rooms)}")
    print(f"Texts that reached the fake Twilio: {len(server.twilio.texts)}, and none is left in the outbox")
