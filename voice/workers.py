"""Slow native code runs in a process of its own, where a crash or a hang costs only the one call."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from voice.errors import VoiceError

P = ParamSpec("P")
T = TypeVar("T")
IDLE_SECONDS = 1800  # A model's memory is given back after this long.
URGENT, PATIENT = 3, 12


class Worker:
    """One process, started on demand. What a function caches there, such as a model, lasts between calls."""

    def __init__(self, seconds: float | None, longest_queue: int = 8, *, urgent: bool = False) -> None:
        """An urgent one does short work that somebody waits for, and gets the processor before the others."""
        self._seconds, self._niceness = seconds, URGENT if urgent else PATIENT
        self._process: subprocess.Popen[bytes] | None = None
        self._turn, self._queue = threading.Lock(), threading.BoundedSemaphore(longest_queue + 1)
        self._used_at = 0.0

    @property
    def busy(self) -> bool:
        return self._turn.locked()

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def call(self, function: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
        if not self._queue.acquire(blocking=False):
            raise VoiceError("worker_busy", "I'm behind, so try again in a moment or type it.")
        try:
            with self._turn:
                result, error = self._exchange((function, arguments, options))
        finally:
            self._queue.release()
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def _exchange(self, job: object) -> Any:
        process = self._process  # Read once, since another thread may close it.
        if process is None or process.poll() is not None:
            process = self._process = _start(self._niceness)
        assert process.stdin and process.stdout
        watchdog = threading.Timer(self._seconds or threading.TIMEOUT_MAX, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.close()
            raise VoiceError("worker_failed", "That went wrong at my end, so try again or type it.") from None
        finally:
            watchdog.cancel()
            self._used_at = time.monotonic()

    def rest_if_idle(self) -> None:
        if time.monotonic() > self._used_at + IDLE_SECONDS and self._turn.acquire(blocking=False):
            self.close()
            self._turn.release()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:
                pass


def _start(niceness: int) -> subprocess.Popen[bytes]:
    paths = [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH", "")]
    # NumPy's idle threads would spin on the cores that the models need.
    settings = {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "voice.workers", str(niceness)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # Libraries print what they heard.
        env={**os.environ, **settings},
    )


def give_way(niceness: int = PATIENT) -> None:
    """Let the server have the processor whenever it wants it."""
    if sys.platform != "win32":
        os.nice(niceness)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    give_way(int(sys.argv[1]))
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # So that a library's own printing cannot get among the answers.
    with suppress(EOFError):
        while True:
            function, arguments, options = pickle.load(sys.stdin.buffer)
            answer: tuple[object, VoiceError | None]
            try:
                answer = function(*arguments, **options), None
            except VoiceError as error:
                answer = None, error
            except Exception as error:
                cause = type(error).__name__  # Its message may quote a player.
                answer = (
                    None,
                    VoiceError("worker_failed", f"That went wrong at my end ({cause}), so try again."),
                )
            pickle.dump(answer, answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
