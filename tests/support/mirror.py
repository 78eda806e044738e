"""A stand-in for the place that a model is downloaded from."""

import dataclasses
import hashlib
import io
import random
import zipfile

from tests.support.fake_twilio import LocalServer
from voice.models import Download
from voice.vosk_ears import VOSK


class Mirror:
    """Serves a zip that is laid out like Vosk's English model."""

    def __init__(self):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name in VOSK.files:
                archive.writestr(
                    f"vosk-model-small-en-us-0.15/{name}", random.Random(name).randbytes(100_000)
                )
        self.data, self.ranges, self.breaks_at, self.knows_ranges = file.getvalue(), [], None, True
        self.server = LocalServer(self._answer)
        zipped = Download(
            "vosk.zip", (self.server.url,), len(self.data), hashlib.sha256(self.data).hexdigest()
        )
        self.model = dataclasses.replace(VOSK, downloads=(zipped,))

    def _answer(self, request, path, fields):
        self.ranges.append(start := int(request.headers["Range"][6:].partition("-")[0]))
        return (206, self.data[start : self.breaks_at]) if self.knows_ranges else (200, self.data)
