"""`partyhost serve`, which does not go on without Telegram's name or the judge's ruling on a busy machine."""

import runpy
import sys

from host.games.three_things.judge import judging
from host.games.three_things.rules import rulings
from host.telegram import poller

COMMAND = (sys.executable, "-m", __spec__.name, "serve", "--host", "127.0.0.1")
SECONDS = 600

if __name__ == "__main__":
    poller.FIRST_LOOK_SECONDS = rulings.PATIENCE_SECONDS = judging.SECONDS_A_PLAN = SECONDS
    runpy.run_module("tests.support.seeded", run_name="__main__")
