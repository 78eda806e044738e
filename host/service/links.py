"""Links to a seat or a screen, and the tokens in them."""

import base64
import hmac
import ipaddress
import secrets
import socket
from contextlib import suppress
from urllib.parse import urlsplit

import ifaddr

from host.settings import Settings
from host.store.tokens import Grant

_TOKEN_BYTES = 16
_WATCHERS_MARK = "w."  # No other token has a dot.
_VIRTUAL_ADAPTERS: tuple[str, ...] = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "wg",
    "tailscale",
)
_VIRTUAL_ADAPTERS += ("bridge1",)  # A Mac's virtual machines, from bridge100 on.
_ANYWHERE = ("192.0.2.1", 9)  # An address kept for examples, so only the default route leads there.


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def new_watchers_token() -> str:
    return _WATCHERS_MARK + new_token()


def derived_watchers_token(secret: str, who: str) -> str:
    """For a channel that knows its people, so that each is one watcher."""
    return _WATCHERS_MARK + hmac.digest(secret.encode(), f"watcher/{who}".encode(), "sha256")[:16].hex()


def looks_like_a_watchers(token: str) -> bool:
    """Only to pick its queue before the store is asked. Its rights come from its grant."""
    return token.startswith(_WATCHERS_MARK)


def watch_link(base_url: str, code: str, invite: str) -> str:
    return f"{base_url}/join/{code}#watch={invite}"


def approvers_link(base_url: str, code: str, token: str) -> str:
    return f"{base_url}/approver/{code}#{token}"


def derived_token(secret: str, grant: Grant) -> str:
    """The same asker gets the same link each time, with no token kept in the clear."""
    label = f"{grant.room_id}/{grant.player}/{grant.key}/{grant.is_table}"
    digest = hmac.digest(secret.encode(), label.encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:18]).decode()


def link(base_url: str, code: str, token: str, *, screen: bool = False) -> str:
    """The token rides in the fragment, which browsers send to no server."""
    return f"{base_url}/{'screen' if screen else 'join'}/{code}#{token}"


def base_url(settings: Settings, asked_at: str = "") -> str:
    """The address that a phone can reach, given the one by which a request came."""
    if settings.public_url:
        return settings.public_url
    parts = urlsplit(asked_at or f"http://localhost:{settings.port}")
    if parts.hostname in ("localhost", "127.0.0.1", "::1") and settings.on_network:
        port = parts.netloc.rpartition(":")[2]
        return f"http://{network_address()}:{port if port.isdecimal() else 80}"
    return f"{parts.scheme}://{parts.netloc}"


def _routed_address() -> str:
    """The default route's own address. Connecting a datagram socket looks it up, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ANYWHERE)
        return str(probe.getsockname()[0])
    return ""


def network_address() -> str:
    """This machine's likeliest address on a home network, just now. A VPN may hold the default route."""
    routed = _routed_address()
    found = [
        (
            adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS) or "virtual" in adapter.nice_name.lower(),
            str(address) != routed,
            not address.is_private,
            not str(address).startswith("192.168."),
            str(address),
        )
        for adapter in ifaddr.get_adapters()
        for address in (ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not address.is_loopback and not address.is_link_local
    ]
    return min(found)[-1] if found else "localhost"
