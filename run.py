"""Sets partyhost up in .venv and runs it. It needs nothing but Python 3.11 or later.

python3 run.py             starts the host
python3 run.py --share     starts it with a tunnel, for friends elsewhere
python3 run.py extras      adds the automatic judge and PostgreSQL, and fetches the large models
python3 run.py test        runs the tests; further arguments go to pytest
python3 run.py COMMAND...  runs any partyhost command
"""

import hashlib
import os
import platform
import signal
import subprocess
import sys
import time
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# An older Mac has no wheels for some tested versions, and pip would try to compile them. srt is plain Python.
TESTED_VERSIONS = ["-c", "constraints.txt", "--only-binary=:all:", "--no-binary=srt"]
WHATEVER_FITS = ["--prefer-binary"]
SPEECH = ("piper", "whisper")  # Extras that every install tries for.
A_DAY = 24 * 3600


def _stamp(what: str, extras: str) -> Path:
    wanted = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    return ENVIRONMENT / f"{what}-{hashlib.sha256(wanted + extras.encode()).hexdigest()[:12]}"


def _pip_install(*arguments: str) -> tuple[bool, str]:
    """Whether it worked, and what it printed."""
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    done = subprocess.run([*pip, *arguments], cwd=ROOT, capture_output=True, check=False)
    return done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")


def install(extras: str) -> None:
    """Once for each set of extras, and again when the dependencies change."""
    stamp = _stamp("installed", extras)
    if stamp.exists() and PYTHON.exists():  # An upgrade of the system may take its Python away.
        return
    print("Installing into .venv. This takes a minute, once.", file=sys.stderr, flush=True)
    if not PYTHON.exists():
        try:
            venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, SystemExit):
            PYTHON.unlink(missing_ok=True)
            sys.exit("This Python cannot make an environment. On Debian or Ubuntu, install python3-venv.")
    for versions in (TESTED_VERSIONS, WHATEVER_FITS):
        worked, printed = _pip_install(*versions, "-e", f".{extras}")
        if worked:
            stamp.touch()
            return
    sys.exit(f"{printed}\nThe install failed. {advice(printed, extras)}")


def add_speech() -> None:
    """Piper and Whisper, each where it has wheels. The host speaks and listens without them, so nothing is fatal."""
    import tomllib  # An older Python must get as far as being told so.

    settled, put_off = _stamp("tried-speech", ""), _stamp("put-off-speech", "")
    if settled.exists() or (put_off.exists() and time.time() < put_off.stat().st_mtime + A_DAY):
        return
    print(
        "Adding the natural voice and Whisper, where they fit. This takes a minute, once.",
        file=sys.stderr,
        flush=True,
    )
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    for extra in SPEECH:
        for versions in (TESTED_VERSIONS, ["--only-binary=:all:"]):
            worked, printed = _pip_install("--retries=2", *versions, *extras[extra])
            if worked:
                break
            if any(
                sign in printed for sign in ("Retrying (", "timed out", "No space left")
            ):  # That may pass.
                put_off.touch()
                return
    settled.touch()


def fetch_meaning() -> None:
    """Once, and the host plays without it. `partyhost serve` offers it again."""
    stamp = ENVIRONMENT / "tried-meaning"
    if not stamp.exists():
        subprocess.call([str(PYTHON), "-m", "host.cli", "models", "get", "meaning"], stdout=sys.stderr)
        stamp.touch()


def advice(printed: str, extras: str) -> str:
    if "Retrying (" in printed:
        return "Check the connection to the internet, and run this again."
    if "No space left" in printed:
        return "Free some disk space, and run this again."
    here = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
    return (
        f"A package that is named above has no build for {here}. Delete .venv, and run this with Python 3.13."
        + " The host plays without the extras, by 'python3 run.py'." * bool(extras)
    )


def wait_for(command: list[str]) -> int:
    """Ctrl+C reaches the command too, and it must have time to stop cleanly."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("partyhost needs Python 3.11 or later.")
    if arguments == ["--help"]:
        print(__doc__, flush=True)
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        # One over, since tests often wait for a timer or a download.
        workers = min((os.cpu_count() or 1) + 1, 4)
        command = [str(PYTHON), "-m", "pytest", *(arguments[1:] or [f"-n{workers}", "--dist=worksteal"])]
    elif arguments == ["extras"]:
        install("[judge,piper,postgres,whisper]")
        command = [str(PYTHON), "-m", "host.cli", "models", "get", "meaning", *SPEECH, "judge"]
    else:
        install("")
        add_speech()
        fetch_meaning()
        serves = not arguments or arguments[0].startswith(("--port", "--host", "--share", "--connect-twilio"))
        command = [str(PYTHON), "-m", "host.cli", *["serve"] * serves, *arguments]
    if os.name == "nt":  # There, exec would hand the console back while the host still runs.
        sys.exit(wait_for(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
