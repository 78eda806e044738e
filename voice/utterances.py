"""Cutting a microphone's endless sound into what people say. The pages' utterances.js is its twin."""

import array
import math
from collections import deque

from voice.hints import RATE

FRAME = RATE // 50  # 20 ms.
LEAD_IN, PAUSE, LONG_PAUSE, SHORTEST, LONGEST = 15, 20, 45, 5, 1500  # Frames.
A_SENTENCE = 100  # After this many frames, a speaker is allowed the long pause.
QUIETEST = 200


class Utterances:
    """Speech is whatever stands well above the room's own noise, which it keeps track of."""

    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=250)
        self._frames: list[bytes] = []
        self._rest = b""
        self._loud = self._quiet = 0

    def drop(self) -> None:
        self._frames, self._loud, self._quiet = [], 0, 0

    def feed(self, samples: bytes) -> list[bytes]:
        """The utterances that these samples complete."""
        self._rest += samples
        found = []
        while len(self._rest) >= 2 * FRAME:
            frame, self._rest = self._rest[: 2 * FRAME], self._rest[2 * FRAME :]
            if utterance := self._take(frame):
                found.append(utterance)
        return found

    def _take(self, frame: bytes) -> bytes | None:
        level = math.hypot(*array.array("h", frame)) / math.sqrt(FRAME)
        if level:  # A muted microphone says nothing about the room.
            self._levels.append(level)
        loud = level > QUIETEST and level > 2.5 * sorted(self._levels)[len(self._levels) // 5]
        self._frames.append(frame)
        self._loud, self._quiet = self._loud + loud, 0 if loud else self._quiet + 1
        if not self._loud:
            del self._frames[:-LEAD_IN]
        elif (
            self._quiet >= (LONG_PAUSE if len(self._frames) > A_SENTENCE else PAUSE)
            or len(self._frames) >= LONGEST
        ):
            utterance = b"".join(self._frames) if self._loud >= SHORTEST else None
            self.drop()
            return utterance
        return None
