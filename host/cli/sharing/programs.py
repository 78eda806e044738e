"""The two tunnel programs: how each is started, and what its log means."""

import json
import os
import re
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

_GET_CLOUDFLARED = {
    "darwin": "run 'brew install cloudflared'",
    "win32": "run 'winget install Cloudflare.cloudflared', and open a new terminal",
}
_NO_ACCOUNT = (
    "ERR_NGROK_4018",
    "ERR_NGROK_105",
    "ERR_NGROK_107",
)  # No token, a malformed one, a revoked one.


class TunnelError(Exception):
    """What went wrong, and what the owner can do about it."""


class News(NamedTuple):
    """What one line of the log says."""

    address: str = ""
    connected: bool = False
    complaint: str = ""
    forgotten: bool = False  # The service has dropped this tunnel, though the program would try for ever.


@dataclass(frozen=True, slots=True)
class Program:
    name: str
    arguments: tuple[str, ...]  # The address to forward to follows them.
    read: Callable[[str], News]
    carries_streams: bool
    caveat: str


def _read_cloudflared(line: str) -> News:
    level, words = stamped.groups() if (stamped := re.match(r"\S+ ([A-Z]{3}) (.*)", line)) else ("", line)
    if level in ("ERR", "FTL", ""):
        complaint = words.partition(' error="')[0]
        return News(complaint=complaint, forgotten="Tunnel not found" in words)
    address = re.search(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com", words)
    return News(address[0] if address else "", connected="Registered tunnel connection" in words)


def _read_ngrok(line: str) -> News:
    if any(re.search(rf"{code}\b", line) for code in _NO_ACCOUNT):
        raise TunnelError(
            "ngrok needs an account. Make a free one at https://dashboard.ngrok.com/signup, and run "
            f"'ngrok config add-authtoken' with its token. Or use cloudflared, which needs none: {_get_one()}."
        )
    try:
        entry = dict(json.loads(line))
    except (ValueError, TypeError):  # As it exits, it says its last error again in plain lines.
        return News()
    if entry.get("msg") == "started tunnel" and str(entry.get("url")).startswith("https://"):
        return News(entry["url"].rstrip("/"), connected=True)
    if entry.get("lvl") in ("eror", "crit") and (error := str(entry.get("err", "")).strip()):
        # The later lines may quote the owner's token.
        return News(complaint=" ".join([error.splitlines()[0], *re.findall(r"ERR_NGROK_\d+", error)[:1]]))
    return News()


CLOUDFLARED = Program(
    "cloudflared",
    # The rules in an owner's own config.yml would take every request.
    ("tunnel", "--config", os.devnull, "--no-autoupdate", "--url"),
    _read_cloudflared,
    carries_streams=False,
    caveat="The tunnel holds a party, but no large audience: 200 requests at once.",
)
NGROK = Program(
    "ngrok",
    # Its inspector would keep every plan and token.
    ("http", "--log=stdout", "--log-format=json", "--inspect=false"),
    _read_ngrok,
    carries_streams=True,
    caveat="On ngrok's free plan friends tap Visit once, and it holds no large audience: 20,000 requests a month.",
)


def _get_one() -> str:
    return _GET_CLOUDFLARED.get(
        sys.platform, "get it from https://github.com/cloudflare/cloudflared/releases"
    )


def installed() -> list[Program]:
    """First the one that needs no account."""
    found = [program for program in (CLOUDFLARED, NGROK) if shutil.which(program.name)]
    if not found:
        raise TunnelError(
            f"--share needs cloudflared or ngrok on the PATH. cloudflared is free and needs no account: {_get_one()}."
        )
    return found
