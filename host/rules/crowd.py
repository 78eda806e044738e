"""The audience, as the rules know it: a head count and tallies, which the service gathers outside the room."""

from dataclasses import dataclass
from typing import Literal

import msgspec

MAX_WATCHERS = 1000
VOTE, CHEER = "vote", "cheer"


@dataclass(frozen=True, slots=True)
class Poll:
    """Something that watchers may answer now. Each has one answer to it, and their latest counts."""

    key: str  # Never used twice in a room. It is not shown, so it may hold a secret.
    move: Literal["vote", "cheer"]
    choices: dict[str, str]  # What a watcher sends, and what that stands for.
    about: str = ""


class Crowd(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    size: int = 0
    tallies: dict[
        str, dict[str, int]
    ] = {}  # By open poll and choice. A game copies what must outlast a poll.

    def favourites(self, key: str) -> list[str]:
        tally = self.tallies.get(key, {})
        most = max(tally.values(), default=0)
        return [choice for choice, count in tally.items() if count == most > 0]
