"""Whether a loosely worded sentence got what it asked for. A question is labelled with its topic."""

from host.rules.moves import Sender
from host.talk import conversation
from tests.support import phrases

OUTCOMES = ("right", "asked", "missed", "wrong")
# What else gives the sender the very thing that they wanted. Each answer ends with whose turn it is.
AS_GOOD = {
    "status": {"missed", "hello"},
    "hello": {"status"},
    "missed": {"status"},
    "card": {"status", "missed", "repeat"},
    "three_man": {"status", "missed"},
    "judge": {"status"},
    "last_roll": {"why_drink", "missed"},
    "how_to_rename": {"name"},
    "how_to_set": {"set"},
    "away": {"restroom"},
    "go": {"again"},
    "again": {"go"},
}


def found(row):
    """The move or the topic, and whether the host asked first."""
    table, name = phrases.situation(row["at"]), phrases.sender(row["at"])
    meant, asked = phrases.meaning_after_ok(row["at"], row["text"])
    if meant == "question":
        move = conversation.read(table.room, Sender(table.player(name).id), row["text"], table.sense).move
        meant = move.text or move.name
    return meant, asked


def judged(row):
    (meant, asked), wanted = found(row), row["means"]
    if meant == wanted or (isinstance(meant, str) and meant in AS_GOOD.get(str(wanted), ())):
        return "asked" if asked else "right"
    return (
        "missed"
        if asked or phrases.meaning(row["at"], row["text"]) in (None, *phrases.QUESTIONS)
        else "wrong"
    )
