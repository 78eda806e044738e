"""One HTTP request to the model's server, with a bound on its time and its bytes."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import requests
import urllib3

from host.downloads import AS_IT_IS, read_within
from host.llm.errors import LlmError
from host.settings import LlmServer

MOST_BYTES = 1 << 20
CONNECT_SECONDS = 4
_CAUSES = {401: "key", 403: "key", 404: "not_found", 405: "not_found", 402: "busy", 429: "busy", 503: "busy"}
_CAUSES |= {502: "gone", 504: "gone"}  # From a proxy before it.


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """None is followed. Even then, requests would read the whole of its body."""


def exchange(server: LlmServer, path: str, body: object, until: float) -> Any:
    """The answer's JSON. With no body, it is a GET. `until` is on the monotonic clock."""
    try:
        data = _fetch(server, path, body, until)
    except requests.exceptions.SSLError:
        cause = "untrusted"
    except (TimeoutError, requests.ReadTimeout, urllib3.exceptions.ReadTimeoutError):
        cause = "slow"
    except (OSError, ValueError, urllib3.exceptions.HTTPError):
        cause = "gone"
    else:
        with suppress(ValueError, RecursionError):
            return json.loads(data)
        cause = "wrong"
    raise LlmError(cause)  # Out here it has no context, which would hold the request.


def _fetch(server: LlmServer, path: str, body: object, until: float) -> bytes:
    with _Session() as session:
        session.trust_env = not server.is_local  # A proxy would take the plans off this machine.
        response = session.request(
            "GET" if body is None else "POST",
            server.url + path,
            json=body,
            headers=AS_IT_IS,
            auth=_bearer(server.key) if server.key else None,
            timeout=(CONNECT_SECONDS, max(0.01, until - time.monotonic())),
            stream=True,
        )
        with response:
            if response.status_code != 200:
                moved = response.is_redirect
                raise LlmError("not_found" if moved else _CAUSES.get(response.status_code, "refused"))
            if len(data := read_within(response, MOST_BYTES, until)) > MOST_BYTES:
                raise LlmError("wrong")
            return data


def _bearer(key: str) -> Callable[[requests.PreparedRequest], requests.PreparedRequest]:
    """As a plain header, a .netrc would replace it."""

    def sign(request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {key}"
        return request

    return sign
