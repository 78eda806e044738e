"""Plays each transcript again, and rewrites what the host says: python -m tests.playthroughs.regenerate"""

from pathlib import Path

from host.cli.terminal import Terminal
from host.settings import Settings

SEED = 1
FOLDER = Path(__file__).parent
TRANSCRIPTS = sorted(FOLDER.glob("*.txt"))


def replay(transcript):
    terminal = Terminal(Settings(home=FOLDER / "no home"), SEED)
    lines = transcript.read_text(encoding="utf-8").splitlines()
    return "".join(f"{printed}\n" for line in lines for printed in terminal.take(line))


if __name__ == "__main__":
    for path in TRANSCRIPTS:
        path.write_text(replay(path), encoding="utf-8", newline="\n")
