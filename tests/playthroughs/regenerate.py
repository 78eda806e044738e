"""Plays each transcript again, and rewrites what the host says: python -m tests.playthroughs.regenerate"""

from pathlib import Path

from host.cli.terminal import Terminal
from host.settings import Settings
from tests.playthroughs import evening
from tests.support.models import fetched

SEED = 1
FOLDER = Path(__file__).parent
TRANSCRIPTS = sorted(FOLDER.rglob("*.txt"))


def replay(transcript):
    lines = transcript.read_text(encoding="utf-8").splitlines()
    if transcript.parent.name == "evenings":
        printed = evening.replay(lines)
    else:
        terminal = Terminal(Settings(home=FOLDER / "no home", models=fetched("meaning").parent), SEED)
        terminal.service.helpers = ()  # The lobby offers more where another test has fetched the judge.
        printed = [each for line in lines for each in terminal.take(line)]
    return "".join(f"{each}\n" for each in printed)


if __name__ == "__main__":
    for path in TRANSCRIPTS:
        path.write_text(replay(path), encoding="utf-8", newline="\n")
