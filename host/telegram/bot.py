"""The Bot API. The token is in every address, so nothing that is raised or logged here may quote one."""

import json
import logging
import re
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any

import msgspec
import requests
import urllib3

from host.downloads import AS_IT_IS, read_within
from host.settings import Settings
from host.telegram.updates import KINDS, User
from voice import audio

TELEGRAM = "https://api.telegram.org"
CONNECT_SECONDS, ANSWER_SECONDS, FETCH_SECONDS = 4, 10, 15
_TOKEN = re.compile(r"[0-9]+:[A-Za-z0-9_-]+")
_IN_AN_ADDRESS = re.compile(r"bot[0-9]+(:|%3A)[A-Za-z0-9_-]+", re.IGNORECASE)
# A filter on their parent would not see their records.
_LOGGERS = ("connection", "connectionpool", "poolmanager", "response", "util.retry")


@dataclass
class Failure(Exception):
    status: int = 0  # 0 where Telegram never answered.
    description: str = ""
    retry_after: float = 0
    moved_to: int = 0  # A group's new id.
    unanswered: bool = False  # It was sent, and Telegram may have taken it.

    @property
    def is_bad_token(self) -> bool:
        return self.status in (401, 404)


class _Parameters(msgspec.Struct, frozen=True):
    retry_after: float = 0
    migrate_to_chat_id: int = 0


class _Answer(msgspec.Struct):
    ok: bool
    result: Any = None
    description: str = ""
    parameters: _Parameters = _Parameters()


def _hidden(text: str) -> str:
    return _IN_AN_ADDRESS.sub("bot<token>", text)


def _hide_token(record: logging.LogRecord) -> bool:
    if _IN_AN_ADDRESS.search(message := record.getMessage()):
        record.msg, record.args, record.exc_info = _hidden(message), None, None
    return True


class Bot:
    def __init__(self, settings: Settings) -> None:
        self.token, self._base = settings.telegram_token, settings.telegram_api_url or TELEGRAM
        self.known: User | None = None  # Itself, once Telegram has said.
        self._local = threading.local()
        for name in _LOGGERS:
            logging.getLogger(f"urllib3.{name}").addFilter(_hide_token)

    @property
    def lease(self) -> str:
        return f"telegram/{self.token.partition(':')[0]}"

    def me(self) -> User:
        """The first time, it asks. So call it outside any transaction."""
        self.known = self.known or msgspec.convert(self.call("getMe"), User)
        return self.known

    def call(
        self, method: str, files: Mapping[str, tuple[str, bytes]] | None = None, /, **fields: Any
    ) -> Any:
        return self._post(method, fields, files, ANSWER_SECONDS)[0]

    def updates(self, offset: int | None, seconds: int) -> tuple[list[Any], float | None]:
        """With the time by Telegram's clock, which dates them. An offset confirms all that came before it."""
        fields = {"timeout": seconds, "allowed_updates": KINDS} | ({"offset": offset} if offset else {})
        found, date = self._post("getUpdates", fields, None, seconds + ANSWER_SECONDS)
        with suppress(ValueError):
            return found, parsedate_to_datetime(date).timestamp()
        return found, None

    def fetch(self, file_id: str) -> bytes | None:
        """At most a little past the limit for audio. None where it cannot be had."""
        deadline = time.monotonic() + FETCH_SECONDS
        with suppress(Failure, KeyError, OSError, urllib3.exceptions.HTTPError):
            url = f"{self._base}/file/bot{self.token}/{self.call('getFile', file_id=file_id)['file_path']}"
            with self._session.get(
                url, headers=AS_IT_IS, stream=True, allow_redirects=False, timeout=CONNECT_SECONDS
            ) as file:
                if file.status_code == 200:
                    return read_within(file, audio.MAX_BYTES, deadline)
        return None

    @property
    def _session(self) -> requests.Session:
        if not hasattr(self._local, "session"):
            self._local.session = requests.Session()
        session: requests.Session = self._local.session
        return session

    def _post(self, method: str, fields: dict[str, Any], files: Any, seconds: float) -> tuple[Any, str]:
        if not _TOKEN.fullmatch(self.token):  # Nor could the logs' filter find it.
            raise Failure(401)
        body: dict[str, Any] = {"data": fields, "files": files} if files else {"json": fields}
        try:
            response = self._session.post(
                f"{self._base}/bot{self.token}/{method}",
                timeout=(CONNECT_SECONDS, seconds),
                allow_redirects=False,
                **body,
            )
            # By the lenient parser, so that one broken character costs only its own update.
            answer = msgspec.convert(json.loads(response.content), _Answer)
        except (OSError, ValueError, msgspec.ValidationError, urllib3.exceptions.HTTPError) as error:
            failure = Failure(unanswered=isinstance(error, requests.ReadTimeout))
        else:
            if answer.ok:
                return answer.result, response.headers.get("Date", "")
            wait, moved_to = answer.parameters.retry_after, answer.parameters.migrate_to_chat_id
            failure = Failure(response.status_code, _hidden(answer.description), wait, moved_to)
        raise failure  # Out here it has no context, whose text would hold the address.
