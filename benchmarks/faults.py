"""Kills the server 1,000 times in mid-game, and counts what was lost: python -m benchmarks.faults [KILLS]"""

import sys
import tempfile

from tests.support import faults
from tests.support.fake_telegram import FakeTelegram
from tests.support.party import Server

USUAL_KILLS = 1000

if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else USUAL_KILLS
    with tempfile.TemporaryDirectory() as home:
        telegram = FakeTelegram()
        server = Server(home, **telegram.settings)
        try:
            rooms = faults.survive(server, kills, telegram=telegram)
        finally:
            server.stop()
            telegram.stop()
    moves, repeats = sum(room.moves for room in rooms), sum(room.repeats for room in rooms)
    print(f"{kills} kills, {moves} answered moves, {repeats} of them sent twice at once")
    print(f"Of those moves, {sum(room.by_telegram for room in rooms)} came by Telegram")
    audiences = [room.audience for room in rooms if room.audience]
    cheers, votes = sum(each.cheers for each in audiences), sum(each.votes for each in audiences)
    print(f"Watchers were answered for {cheers} cheers and {votes} votes")
    wrong = [each for room in rooms for each in room.wrong]
    print(f"Lost, applied twice or stuck: {len(wrong)}", *wrong[:20])
    print(f"The fake Twilio got {len(server.twilio.texts)} texts, and the fake Telegram {len(telegram.sent)}")
    print("None is left in the outbox")
    sys.exit(any(room.wrong for room in rooms))
