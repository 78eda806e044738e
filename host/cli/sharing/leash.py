"""Runs a program for as long as its own input stays open. That closes however the host ends, even by a kill.

It is run as a script, at the head of a process group of its own, and ends the whole group.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress


def end_group(leader: int) -> None:
    """The program may be a wrapper, with the real one as its child."""
    if sys.platform == "win32":
        subprocess.call(["taskkill", "/T", "/F", "/PID", str(leader)], stdout=subprocess.DEVNULL)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _await_the_hosts_end() -> None:
    os.read(0, 1)
    end_group(os.getpid())


def main(command: list[str]) -> None:
    signal.signal(signal.SIGTERM, lambda *_: end_group(os.getpid()))
    try:
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"It cannot be run: {error.strerror}")
    threading.Thread(target=_await_the_hosts_end, daemon=True).start()
    program.wait()
    end_group(os.getpid())


if __name__ == "__main__":
    main(sys.argv[1:])
