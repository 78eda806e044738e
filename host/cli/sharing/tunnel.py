"""One run of a tunnel program, from its start to its end."""

import queue
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Sequence

from host.cli.sharing import leash
from host.cli.sharing.programs import News, Program, TunnelError

PATIENCE = 40  # Seconds. Where UDP is blocked, cloudflared tries that several times first.
SETTLING = 8  # An address with no complaint for this long will do, in case "connected" is reworded.
_LONGEST_COMPLAINT = 200


class Tunnel:
    def __init__(self, program: Program, port: int, patience: float = PATIENCE) -> None:
        """Returns once it has an address that works."""
        self.program, self._lines = program, queue.SimpleQueue[str | None]()
        command = [shutil.which(program.name) or program.name, *program.arguments, f"http://127.0.0.1:{port}"]
        self._leash = subprocess.Popen(
            [sys.executable, "-I", leash.__file__, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            # Ctrl+C is the host's alone, or its stop would look like the tunnel's death.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._closing = threading.Lock()
        threading.Thread(target=self._listen, daemon=True).start()
        try:
            self.address = self._await_address(patience)
        except BaseException:
            self.close()
            raise

    def _listen(self) -> None:
        assert self._leash.stdout
        with self._leash.stdout as log:
            for line in log:
                self._lines.put(line.strip())
        self._lines.put(None)

    def _next(self, seconds: float | None = None) -> News | None:
        """None once the program has ended."""
        line = self._lines.get(timeout=seconds)
        return None if line is None else self.program.read(line)

    def _await_address(self, patience: float) -> str:
        address, complaint, connected = "", "", False
        deadline = settled_at = time.monotonic() + patience
        while not (address and connected):
            hopeful = address and not complaint
            try:
                news = self._next(max(0, (settled_at if hopeful else deadline) - time.monotonic()))
            except queue.Empty:
                if hopeful:
                    break
                raise self._failure(f"gave no working address in {patience:g} seconds", complaint) from None
            if news is None:
                raise self._failure("stopped before it gave a working address", complaint)
            if news.address:
                address, complaint, settled_at = news.address, "", time.monotonic() + SETTLING
            complaint, connected = news.complaint or complaint, news.connected or connected
        return address

    def _failure(self, what: str, complaint: str) -> TunnelError:
        quoted = f" ({complaint[:_LONGEST_COMPLAINT]})" if complaint else ""
        return TunnelError(
            f"{self.program.name} {what}{quoted}. Check the connection: some networks and VPNs block tunnels."
        )

    def wait(self) -> None:
        """Until it is of no more use."""
        try:
            while (news := self._next()) is not None and not news.forgotten:
                pass
        finally:
            self.close()

    def close(self) -> None:
        with self._closing:
            if self._leash.returncode is None:  # Until it is waited for, its id is nobody else's.
                assert self._leash.stdin
                leash.end_group(self._leash.pid)
                self._leash.stdin.close()
                self._leash.wait()


def first_that_works(programs: Sequence[Program], port: int) -> Tunnel:
    failures = []
    for program in programs:
        try:
            return Tunnel(program, port)
        except TunnelError as failure:
            failures.append(str(failure))
    raise TunnelError("\n".join(failures))
