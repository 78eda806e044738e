"""High Five with polls for an audience. `python -m tests.support.polled_game serve` runs a host that has it."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "plugins/high_five"))

from high_five.rules import Count, HighFive, add
from high_five.talk import HighFiveScript

from host.cli import main
from host.rules.crowd import Poll
from host.rules.game import GAMES
from host.talk.script import SCRIPTS

COMMAND = (sys.executable, "-m", __spec__.name, "serve", "--host", "127.0.0.1")


class Polled(Count):
    closed: list[dict] = []  # noqa: RUF012  The crowd as each count found it.


def add_and_close(step, move):
    crowd, (*_, vote) = step.room.crowd, GAME.polls(step.room)
    step.state.closed.append({"size": crowd.size, "votes": crowd.tallies.get(vote.key, {})})
    add(step, move)


class WithPolls(HighFive):
    """The audience guesses each count, and may cheer those so far. At four it votes for a name instead."""

    state_type = Polled
    moves = {"count": add_and_close}  # noqa: RUF012

    def polls(self, room):
        state, key = room.state, f"secret/{room.games}"
        counts = range(1, len(state.closed) + 1)
        cheers = [Poll(f"{key}/cheer/{n}", "cheer", {"cheer": "Cheer"}, f"count {n}") for n in counts]
        choices = (
            {p.name: p.name for p in room.seated} if state.total == 4 else {"1": "Add one", "2": "Add two"}
        )
        return [*cheers, Poll(f"{key}/{len(state.closed)}", "vote", choices, "What comes next?")]

    def view(self, room):
        return {**super().view(room), "closed": room.state.closed}


class Correctable(HighFiveScript):
    correctable = frozenset({"count"})


GAME, SCRIPT = WithPolls(), Correctable()

if __name__ == "__main__":
    GAMES["five"], SCRIPTS["five"] = GAME, SCRIPT
    main()
