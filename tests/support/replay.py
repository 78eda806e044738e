"""A build and its server with no Docker engine: the files' own steps, run under a folder that stands for `/`.

The Python is the version that the files name, from conda-forge. uv stands in for pip, for its cache. `apt-get` only
looks its packages up, and the models come from the tests' own copy, over HTTP.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from filelock import FileLock
from uv import find_uv_bin

from tests.support.fake_twilio import LocalServer
from tests.support.models import CACHE, fetched
from tests.support.parts import program
from tests.support.party import PUBLIC_URL, ROOT, Server, eventually

IS_ROOT = os.name == "posix" and os.geteuid() == 0
_PIP = """#!/bin/sh
for word; do shift; [ "$word" = --no-cache-dir ] || set -- "$@" "$word"; done
exec env {settings} {uv} --quiet pip "$@" --python "$(command -v python)"
"""
_APT_GET = """#!/bin/sh
[ "$1" = install ] && command -v apt-cache >/dev/null || exit 0
shift; for word; do case $word in -*) ;; *) apt-cache show "$word" >/dev/null || exit 1;; esac; done
"""


def python_of(version):
    """Its folder, fetched once into the user's cache."""
    folder = CACHE / f"python-{version}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / ".python.lock"):
        if not (folder / "done").exists():
            micromamba = program("micromamba", advice="Install micromamba, which fetches other Pythons.")
            create = [micromamba, "create", "-q", "-y", "-p", folder, "-c", "conda-forge"]
            subprocess.run([*create, f"python={version}"], check=True)
            (folder / "done").touch()
    return folder


def instructions():
    text = re.sub(r"(?m)^#.*\n", "", (ROOT / "Dockerfile").read_text()).replace("\\\n", " ")
    return [tuple(line.split(maxsplit=1)) for line in text.splitlines() if line.strip()]


def image_python():
    return re.fullmatch(r"python:(3\.\d+)-slim-\w+", dict(instructions())["FROM"])[1]


def clone():
    """The files that a push would hold, with those not yet committed."""
    listed = subprocess.check_output(["git", "ls-files", "-coz", "--exclude-standard"], cwd=ROOT, text=True)
    return [name for name in listed.split("\0") if (ROOT / name).is_file()]


def is_in_context(name):
    """By .dockerignore: the last pattern that matches the file, or a folder of it, decides."""
    path, kept = PurePosixPath(name), True
    for line in re.findall(r"(?m)^[^#\n].*", (ROOT / ".dockerignore").read_text()):
        pattern = line.removeprefix("!")
        if pattern.startswith("**/"):
            candidates = path.parts
        else:
            candidates = [
                str(each) for each in (path, *path.parents) if len(each.parts) == pattern.count("/") + 1
            ]
        if any(fnmatchcase(candidate, pattern.removeprefix("**/")) for candidate in candidates):
            kept = line.startswith("!")
    return kept


def _link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


class Machine:
    """It starts with nothing: no package, no model, and none of this process's environment."""

    def __init__(self):
        self.root = self.folder = Path(tempfile.mkdtemp())  # pytest's own folders are closed to other users.
        self.root.chmod(0o755)
        self.user, self._servers, models = {}, [], fetched("meaning")
        self._hub = LocalServer(lambda _, path, __: (200, (models / path.rpartition("/")[2]).read_bytes()))
        tools = self.at("/tools")
        tools.mkdir()
        reach = ("HOME", "XDG_CACHE_HOME", "UV_", "SSL_", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")
        settings = shlex.join(
            f"{name}={value}" for name, value in os.environ.items() if name.startswith(reach)
        )
        for name, script in (
            ("pip", _PIP.format(settings=settings, uv=find_uv_bin())),
            ("apt-get", _APT_GET),
        ):
            (tools / name).write_text(script)
            (tools / name).chmod(0o700)
        path = f"{tools}:{self.at('/usr/local/bin')}:/usr/bin:/bin"
        self.environment = {"PATH": path, "HOME": str(self.at("/root")), "HF_ENDPOINT": self._hub.url}

    def at(self, path):
        return self.root / path.lstrip("/")

    def inside(self, text):
        """With every absolute path moved under the root."""
        return re.sub(r"""(?<![^\s="'>])/""", f"{self.root}/", text)

    def install_python(self, version):
        leave_out = shutil.ignore_patterns("conda-meta", "include", "share")
        shutil.copytree(python_of(version), self.at("/usr/local"), True, leave_out, _link_or_copy)

    def let_anybody_keep_bytecode(self):
        """pip would have compiled it. Here each process would, unless the first can keep it."""
        for folder, _, files in os.walk(next(self.at("/usr/local/lib").glob("python3.*/site-packages"))):
            if any(name.endswith(".py") for name in files):
                Path(folder, "__pycache__").mkdir(exist_ok=True)
                Path(folder, "__pycache__").chmod(0o777)

    def copy(self, names, folder):
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)

    def run(self, *command, **settings):
        how = {"env": self.environment | settings, "cwd": self.folder, **self.user}
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **how)

    def step(self, script):
        done = self.run("sh", "-c", script)
        assert done.returncode == 0, (script, done.stdout, done.stderr)

    def serve(self, command, home, **settings):
        self._servers.append(_Served(self, command, home, settings))
        return self._servers[-1]

    def stop(self):
        for server in self._servers:
            server.stop()
        self._hub.stop()
        shutil.rmtree(self.root, ignore_errors=True)


class _Served(Server):
    """It is told its port as a hosting service tells it."""

    def __init__(self, machine, command, home, settings):
        self._machine, self._settings = machine, settings
        super().__init__(home, command=command)

    def start(self):
        machine = self._machine
        given = {"PORT": str(self.port), "PUBLIC_URL": PUBLIC_URL, **self.twilio.settings, **self._settings}
        how = {"env": machine.environment | given, "cwd": machine.folder, **machine.user}
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **how
            )
        eventually(self._is_ready, 60)


def build_image(machine):
    """Returns the image's command and its health check. An instruction that is not replayed fails."""
    commands = {}
    for instruction, rest in instructions():
        match instruction:
            case "FROM":
                machine.install_python(image_python())
            case "WORKDIR":
                machine.folder = machine.at(rest)
                machine.folder.mkdir(parents=True)
            case "COPY" if rest == ". .":
                machine.copy(filter(is_in_context, clone()), machine.folder)
            case "ENV":
                machine.environment |= dict(pair.split("=", 1) for pair in shlex.split(machine.inside(rest)))
            case "RUN":  # Only root can give a folder away.
                machine.step(machine.inside(rest if IS_ROOT else re.sub(r" -[og] \d+", "", rest)))
            case "USER":
                user, group = map(int, rest.split(":"))
                machine.user = {"user": user, "group": group, "extra_groups": []} if IS_ROOT else {}
                machine.let_anybody_keep_bytecode()
            case "CMD" | "HEALTHCHECK":
                commands[instruction] = json.loads(rest[rest.index("[") :])
            case _:
                assert instruction == "EXPOSE", f"Teach the replay {instruction} {rest}."
    return commands["CMD"], commands["HEALTHCHECK"]


def build_as_heroku_does(machine):
    """In the order of its Python buildpack. The build's folder is not the one that the app runs from."""
    machine.folder = machine.at("/tmp/build")
    machine.copy(clone(), machine.folder)
    machine.step("bin/pre_compile")
    machine.install_python((machine.folder / ".python-version").read_text().strip())
    machine.step("pip install -r requirements.txt")
    machine.step("bin/post_compile")
    machine.folder = machine.folder.rename(machine.at("/app"))
    machine.environment |= {"HOME": str(machine.folder), "PYTHONPATH": str(machine.folder)}


if __name__ == "__main__":  # Fetches the Python ahead of the tests.
    python_of(image_python())
