"""Whether there is somebody to ask."""

import os
import sys
from contextlib import suppress


def has_terminal() -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    if sys.platform != "win32":
        with suppress(OSError):  # A job in the background is stopped if it reads its shell's terminal.
            return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return True
