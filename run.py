"""Sets partyhost up in .venv and runs it. It needs nothing but Python 3.11 or later.

python3 run.py             starts the host
python3 run.py extras      adds Whisper, Piper, the automatic judge and PostgreSQL, with their models
python3 run.py test        runs the tests; further arguments go to pytest
python3 run.py COMMAND...  runs any partyhost command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Once for each set of extras, and again when the dependencies change."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(wanted + extras.encode()).hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Installing into .venv. This takes a minute, once.", file=sys.stderr, flush=True)
    if not PYTHON.exists():
        try:
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, SystemExit):
            PYTHON.unlink(missing_ok=True)
            sys.exit("This Python cannot make an environment. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # The tested versions, or on a system that has no wheels for those, whatever fits.
    attempts = ([*pip, *pins, "-e", f".{extras}"] for pins in (["-c", "constraints.txt"], []))
    if all(subprocess.call(attempt, cwd=ROOT, stdout=sys.stderr) for attempt in attempts):
        sys.exit("The install failed. Check the connection to the internet, and run this again.")
    stamp.touch()


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("partyhost needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        command = [
            str(PYTHON),
            "-m",
            "pytest",
            *(arguments[1:] or ["-n", "auto", "--maxprocesses=4", "--dist=loadfile"]),
        ]
    elif arguments == ["extras"]:
        install("[all]")
        command = [str(PYTHON), "-m", "host.cli", "models", "get"]
    else:
        install("")
        serves = not arguments or arguments[0].startswith(("--port", "--host"))
        command = [str(PYTHON), "-m", "host.cli", *["serve"] * serves, *arguments]
    if os.name == "nt":  # There, exec would hand the console back while the host still runs.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
