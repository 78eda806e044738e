"""The owner, at the host's own machine: asked for no made password, shown the next step, and free to download."""

import ipaddress
from urllib.parse import urlsplit

import msgspec
from flask import current_app, request

from host.settings import Settings
from host.store.tokens import Grant, Role
from host.talk.hearing.introductions import after_password
from host.web.bodies import NewRoom
from host.web.errors import ApiError
from host.web.ways_in import ways_in
from voice.models import Model
from voice.whisper_model import WHISPER_SMALL


def _direct_peer() -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """A proxy here connects from here too, but says whom for. Any site can point its own name at 127.0.0.1."""
    if "X-Forwarded-For" in request.headers or "Forwarded" in request.headers:
        return None
    try:
        if (name := urlsplit(request.host_url).hostname) != "localhost":
            ipaddress.ip_address(name or "")
        return ipaddress.ip_address(request.remote_addr or "")
    except ValueError:
        return None


def is_at_the_machine() -> bool:
    peer = _direct_peer()
    return peer is not None and (peer.is_loopback or str(peer) == request.environ.get("SERVER_NAME"))


def is_at_home() -> bool:
    """At the machine or on its own network, as a TV is."""
    peer = _direct_peer()
    return peer is not None and (peer.is_private or is_at_the_machine())


def may_fetch(grant: Grant, model: Model) -> bool:
    """A stranger can open a room on a public host. The largest model slows every room, so it is the owner's choice."""
    return grant.role is Role.TABLE and (is_at_the_machine() if model is WHISPER_SMALL else is_at_home())


def need_to_fetch(grant: Grant, model: Model) -> None:
    if not may_fetch(grant, model):
        advice = f"Use the big screen on the host's computer, or there {model.remedy}."
        raise ApiError(403, "owner_only", f"This device cannot start that download. {advice}")


def vouched_for(body: NewRoom, settings: Settings) -> NewRoom:
    """A made password is passed on aloud, so its capitals and spaces do not count."""
    if settings.password_is_made:
        if is_at_the_machine() or after_password((body.password or "")[:100], settings.password) == "":
            return msgspec.structs.replace(body, password=settings.password)
    return body


def front_facts(settings: Settings) -> dict[str, str | None]:
    transports = []
    if host := current_app.extensions.get("partyhost"):
        settings, transports = host.service.settings, host.service.transports  # A tunnel's address changes.
    is_owner, ways = is_at_the_machine(), ways_in(settings, request.host_url, transports)
    asks = settings.password and not (is_owner and settings.password_is_made)
    next_step = ways.next_step if is_owner else ""
    return {"password": "needed" if asks else None, "ways": ways.on, "next": next_step or None}
