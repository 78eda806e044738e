"""A PulseAudio server of the tests' own: a null sink to play into, and another that feeds the microphone."""

import os
import subprocess
import tempfile

from tests.support.parts import program
from tests.support.party import eventually

ADVICE = "Install PulseAudio: apt-get install pulseaudio pulseaudio-utils"


class Pulse:
    def __init__(self):
        self._folder = tempfile.TemporaryDirectory()
        socket = f"{self._folder.name}/socket"
        self.settings = {"PULSE_SERVER": f"unix:{socket}"}
        self._environment = {
            **os.environ,
            **self.settings,
            "HOME": self._folder.name,
            "XDG_RUNTIME_DIR": self._folder.name,
        }
        modules = [f"module-null-sink sink_name={name} norewinds=1" for name in ("speakers", "room")]
        modules.append(f"module-native-protocol-unix auth-anonymous=1 socket={socket}")
        command = [program("pulseaudio", advice=ADVICE), "-n", "--exit-idle-time=-1", "--use-pid-file=no"]
        self._process = subprocess.Popen(
            [*command, *(f"--load={module}" for module in modules)],
            env=self._environment,
            stderr=subprocess.DEVNULL,
        )
        eventually(lambda: self._run("pactl", "set-default-source", "room.monitor").returncode == 0)
        self._run("pactl", "set-default-sink", "speakers")

    def _run(self, name, *arguments, input=None):
        command = [program(name, advice=ADVICE), *arguments]
        return subprocess.run(
            command, env=self._environment, input=input, capture_output=True, timeout=60, check=False
        )

    def say(self, wav):
        assert self._run("paplay", "--device=room", input=wav).returncode == 0

    def record(self, file):
        command = [program("parec", advice=ADVICE), "--device=speakers.monitor", "--latency-msec=50"]
        return subprocess.Popen(command, env=self._environment, stdout=file)

    def stop(self):
        self._process.kill()
        self._process.wait()
        self._folder.cleanup()
