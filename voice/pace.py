"""How long Whisper's base model takes over a call on this machine, and so whether the small one would do."""

import json
import statistics
from contextlib import suppress
from pathlib import Path

LONGEST_CALL = 3  # Seconds of sound.
FEWEST, MOST = 3, 15  # Clips.
SMALL_TAKES = 2.5  # Times as long.
REPLY_SECONDS = 0.6


class Pace:
    """It is kept beside the models, since one evening's clips decide the next evening's offer."""

    def __init__(self, models: Path) -> None:
        self._file, self._latest = models / ".whisper.pace", list[float]()
        with suppress(OSError, ValueError, TypeError):
            self._latest = [float(seconds) for seconds in json.loads(self._file.read_bytes())]

    def note(self, seconds: float) -> None:
        self._latest = [*self._latest, round(seconds, 3)][-MOST:]
        with suppress(OSError):
            self._file.write_text(json.dumps(self._latest))

    @property
    def seconds(self) -> float | None:
        return statistics.median(self._latest) if len(self._latest) >= FEWEST else None

    @property
    def suits_small(self) -> bool:
        return self.seconds is not None and self.seconds * SMALL_TAKES <= REPLY_SECONDS
