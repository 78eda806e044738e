"""What the host has said in a room. It is stored beside the room."""

import msgspec

from host.talk.asking import Attempt, Question
from host.talk.night import Chapter
from host.talk.telling.show import Said


class Line(msgspec.Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    id: int
    text: str


class Cue(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the stage shows as a line begins."""

    line: int
    shows: str
    name: str = ""  # Whose.


class Memory(msgspec.Struct, forbid_unknown_fields=True):
    """What the host remembers having said. UNDO never rewinds it."""

    lines: list[Line] = []
    latest: int = 0  # How many of the lines came from the last move, for REPEAT.
    wordings: dict[str, int] = {}  # Has a key for each kind that has been explained aloud.
    explained: dict[str, list[int]] = {}  # To whom each kind has been explained in writing.
    gathered: dict[int, list[tuple[int, str]]] = {}  # For each player's next text, with the version.
    asked: dict[int, str] = {}  # The last prompt texted to each player.
    undo_from: int = 0  # The version that the last move made.
    texted: dict[int, int] = {}  # Texts to each player since then.
    questions: dict[int, Question] = {}  # The last that was put to each sender, until their next message.
    reminded: dict[int, int] = {}  # The wait in which each player's chatter last got a reminder.
    must_hear: list[int] = []  # Those of the lines that say what somebody must do.
    night: list[Chapter] = []
    cues: list[Cue] = []  # For those of the lines that reveal something.
    said: Said = msgspec.field(default_factory=Said)
    relayed_to: list[str] = []  # Addresses that are sent every line, such as a group chat's.
    told_plans_leave: list[int] | None = None  # Who has been. None while plans stay on this machine.
    epilogue_at: float | None = None  # The model is writing it. At this time the host's own is said instead.
    attempts: dict[int, Attempt] = {}  # Each sender's last recording, where it made no move.
    prompts_due: dict[int, str] = {}  # Callers who have yet to hear theirs, and any nudge that goes with it.
