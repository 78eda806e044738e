"""A model's download in the background, with its progress."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from voice.errors import VoiceError
from voice.models import Model

log = logging.getLogger("partyhost")


@dataclass(slots=True)
class _Attempt:
    running: bool = True
    fetched: int = 0  # Bytes.
    trouble: str | None = None


# The latest for each model's folder. All fetchers share it, so that two never write to the same files.
_attempts: dict[Path, _Attempt] = {}
_starting = threading.Lock()


class Fetcher:
    def __init__(self, models: Path) -> None:
        self._models = models.absolute()

    def start(self, model: Model, then: Callable[[], object] = lambda: None, *, afresh: bool = False) -> None:
        """Once, however many ask. `then` is called when it has arrived. `afresh` replaces one that looks whole."""
        with _starting:
            latest = _attempts.get(self._models / model.name)
            if (latest and latest.running) or (model.is_ready(self._models) and not afresh):
                return
            attempt = _attempts[self._models / model.name] = _Attempt()
        threading.Thread(target=self._fetch, args=[model, attempt, then], daemon=True).start()

    def status(self, model: Model) -> dict[str, object]:
        """`percent` is None unless it is on its way, and `trouble` says what to do about a failure."""
        attempt = _attempts.get(self._models / model.name) or _Attempt(running=False)
        running = attempt.running  # Read first, so that one which has just ended is seen to be ready.
        return {
            "ready": model.is_ready(self._models),
            "megabytes": model.megabytes,
            "percent": min(99, 100 * attempt.fetched // model.size) if running else None,
            "trouble": None if running else attempt.trouble,  # Not before a retry would be taken.
        }

    def _fetch(self, model: Model, attempt: _Attempt, then: Callable[[], object]) -> None:
        def count(size: int) -> None:
            attempt.fetched += size

        try:
            model.install(self._models, count)
            then()
        except VoiceError as error:
            attempt.trouble = error.message
        except Exception:
            log.exception("The model %s could not be fetched.", model.name)
            attempt.trouble = f"The download went wrong, so retry, or on the host's computer {model.remedy}."
        finally:
            attempt.running = False
