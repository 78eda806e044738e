"""Which ways of joining are on, and the step that turns on another: for the terminal and the front page."""

import ipaddress
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlsplit

from host.service import links
from host.service.transport import Transport
from host.settings import Settings

_HERE, _WI_FI, _ANYWHERE = "at this computer", "on this Wi-Fi", "from anywhere by link"
_HOME_NAMES = (".local", ".lan", ".home", ".home.arpa", ".internal")


class WaysIn(NamedTuple):
    on: str
    next_step: str  # Empty once all are on.


def ways_in(settings: Settings, asked_at: str, transports: Iterable[Transport] = ()) -> WaysIn:
    reach = _reach(urlsplit(links.base_url(settings, asked_at)).hostname or "localhost")
    theirs = [transport.way_in() for transport in transports]
    ways = [reach, *(way.on for way in theirs if way.on)]
    if settings.twilio and reach == _ANYWHERE:
        ways.append("by text or call")
    listed = ", ".join([*ways[:-1], f"or {ways[-1]}"]) if ways[1:] else reach
    steps = " ".join(filter(None, [_own_step(settings, reach), *(way.step for way in theirs)]))
    last_step = "" if settings.twilio else "For a real phone number, see docs/twilio.md."
    return WaysIn(f"Friends can join {listed}.", steps or last_step)


def _reach(name: str) -> str:
    """Of the address in the QR code."""
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        if name == "localhost":
            return _HERE
        return _WI_FI if "." not in name or name.endswith(_HOME_NAMES) else _ANYWHERE
    return _HERE if address.is_loopback else _ANYWHERE if address.is_global else _WI_FI


def _own_step(settings: Settings, reach: str) -> str:
    """What the owner has begun comes first, and then what takes least."""
    if settings.missing_twilio:
        return f"For texts and calls, set {' and '.join(settings.missing_twilio)} too."
    if reach != _ANYWHERE and not settings.sharing:
        if settings.twilio:
            return "For texts and calls, start the host with --share, or set PUBLIC_URL."
        if reach == _HERE and not settings.on_network:
            return "For phones on this Wi-Fi, run 'partyhost serve' with no --host."
        return "For friends elsewhere, start the host with --share."
    return ""
