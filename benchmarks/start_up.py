"""How soon the server is ready, and its memory at rest: python -m benchmarks.start_up"""

import statistics
import subprocess
import sys
import tempfile
import time

import psutil

from tests.support.party import Server


def megabytes(pid):
    server = psutil.Process(pid)
    return sum(process.memory_info().rss for process in (server, *server.children(recursive=True))) / 1e6


def _timed(action):
    start = time.perf_counter()
    return action(), time.perf_counter() - start


if __name__ == "__main__":
    floors, firsts, laters, memory = [], [], [], []
    for _ in range(5):
        floors.append(_timed(lambda: subprocess.run([sys.executable, "-c", "import flask"], check=True))[1])
        with tempfile.TemporaryDirectory() as home:
            for times in (firsts, laters):
                server, seconds = _timed(lambda home=home: Server(home))
                times.append(seconds)
                time.sleep(1)
                memory.append(megabytes(server.process.pid))
                server.stop()
    floor, first, later = map(statistics.median, (floors, firsts, laters))
    print(f"Ready in {first:.2f} s with a new database, {later:.2f} s after that")
    print(f"That is {first / floor:.1f} and {later / floor:.1f} times a bare import of Flask")
    print(f"At rest, with Twilio on: {max(memory):.0f} MB at most")
