"""`partyhost`, where a test gets the same dice, cards and lines on every run, and no worker starves."""

import sys
from collections import Counter
from pathlib import Path

from host.cli import main
from host.service import Service
from voice import workers

PARTYHOST = (sys.executable, "-m", __spec__.name)
COMMAND = (*PARTYHOST, "serve", "--host", "127.0.0.1")
TEST_NAME = "test's name"  # A file in the home of a server that several tests share, in any order.

_rooms = Counter()


def level_the_workers():
    """At their own priority they would give way to every other test, and run out of time."""
    workers.URGENT = workers.PATIENT = 0


def _choose(_):
    file = Path(TEST_NAME)
    test = file.read_text(encoding="utf-8") if file.exists() else ""
    _rooms[test] += 1
    return f"{test} {_rooms[test]}", ""


if __name__ == "__main__":
    level_the_workers()
    Service.choose_seed_and_code = _choose
    main(prog_name="partyhost")
