"""Fetching a voice note: from Twilio alone, and within limits on size, time and redirects."""

import time
from urllib.parse import urljoin, urlsplit

import requests
import urllib3

from host.downloads import AS_IT_IS, read_within
from host.settings import TwilioAccount
from voice import audio

SECONDS, REDIRECTS = 6, 3
_TWILIO = (".twilio.com", ".twiliocdn.com")
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def _origin(url: str) -> tuple[str, str, int | None]:
    # Read by the parser that will fetch it, since parsers disagree on odd addresses.
    parts = urllib3.util.parse_url(url)
    if parts.auth or parts.host != urlsplit(url).hostname:
        raise ValueError(url)
    return parts.scheme or "", parts.host or "", parts.port


def _is_twilio(url: str, account: TwilioAccount) -> bool:
    scheme, host, port = origin = _origin(url)
    if account.api_url and origin == _origin(account.api_url):
        return True
    return scheme == "https" and port in (None, 443) and host.endswith(_TWILIO)


def _is_its_store(url: str, account: TwilioAccount) -> bool:
    """Where Twilio, or whatever stands in for it, may send us on."""
    scheme, host, _ = _origin(url)
    stand_in = _origin(account.api_url)[1] if account.api_url else None
    nearby = host == stand_in or (host in _LOOPBACK and stand_in in _LOOPBACK)
    return nearby or _is_twilio(url, account) or (scheme, host) == ("https", "s3-external-1.amazonaws.com")


def fetch(url: str, account: TwilioAccount) -> bytes | None:
    """At most a little past the limit for audio. None where it cannot be had."""
    deadline = time.monotonic() + SECONDS
    try:
        if not _is_twilio(url, account):
            return None
        while (data := _follow(url, account, deadline)) is None and time.monotonic() < deadline - 2:
            time.sleep(0.5)  # It can be missing for the first few seconds.
    except (ValueError, TimeoutError):
        return None
    return data


def _follow(url: str, account: TwilioAccount, deadline: float) -> bytes | None:
    first = _origin(url)
    for _ in range(REDIRECTS + 1):
        auth = (account.sid, account.token) if _origin(url) == first else None
        try:
            with requests.get(
                url, auth=auth, headers=AS_IT_IS, stream=True, allow_redirects=False, timeout=3
            ) as answer:
                if not answer.is_redirect:
                    return read_within(answer, audio.MAX_BYTES, deadline) if answer.ok else None
                url = urljoin(url, answer.headers["Location"])
        except (requests.RequestException, urllib3.exceptions.HTTPError):
            return None
        if not _is_its_store(url, account):
            break
    raise ValueError(url)
