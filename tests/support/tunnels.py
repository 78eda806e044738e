"""A PATH that holds stand-ins for the tunnel programs and nothing else, so that no test starts a real tunnel."""

import copy
import json
import shlex
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil

_STAND_IN = Path(__file__).with_name("stand_in_tunnel.py")


class Tunnels:
    def __init__(self, folder, **fates):
        """For each installed program, what becomes of its first runs. Later ones work."""
        self.folder = folder / "programs"
        self.folder.mkdir()
        (self.folder / "runs").touch()
        for name, plan in fates.items():
            self.plan(name, plan)
            command = shlex.join([sys.executable, "-IS", str(_STAND_IN), name, str(self.folder)])
            # With no exec, it is a wrapper with the real program as its child, as npm's and PyPI's are.
            (self.folder / name).write_text(f'#!/bin/sh\n{command} "$@"\nexit\n')
            (self.folder / name).chmod(0o755)

    def plan(self, name, fates):
        (self.folder / f"{name}.plan").write_text("\n".join(fates))

    @property
    def runs(self):
        return [
            SimpleNamespace(**json.loads(line)) for line in (self.folder / "runs").read_text().splitlines()
        ]

    @property
    def running(self):
        return [run for run in self.runs if _is_running(run.pid)]

    def outside(self, server):
        """The same host, as reached through the latest tunnel."""
        far, run = copy.copy(server), self.runs[-1]
        far.port, far.url = run.port, f"http://127.0.0.1:{run.port}"
        far.environment = {**server.environment, "PUBLIC_URL": run.address}
        return far


def _is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
