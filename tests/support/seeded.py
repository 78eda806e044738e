"""`partyhost serve`, where a test gets the same dice, cards and lines on every run."""

import sys
from collections import Counter
from pathlib import Path

from host.cli import main
from host.service import Service

COMMAND = (sys.executable, "-m", __spec__.name, "serve", "--host", "127.0.0.1")
TEST_NAME = "test's name"  # A file in the home of a server that several tests share, in any order.

_rooms = Counter()


def _choose(_):
    file = Path(TEST_NAME)
    test = file.read_text(encoding="utf-8") if file.exists() else ""
    _rooms[test] += 1
    return f"{test} {_rooms[test]}", ""


if __name__ == "__main__":
    Service.choose_seed_and_code = _choose
    main(prog_name="partyhost")
