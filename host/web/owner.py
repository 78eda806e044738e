"""The owner, at the host's own machine: never asked for a made password, and shown the next step of set-up."""

import ipaddress
from urllib.parse import urlsplit

import msgspec
from flask import current_app, request

from host.settings import Settings
from host.talk.hearing.introductions import after_password
from host.web.bodies import NewRoom
from host.web.ways_in import ways_in


def is_at_the_machine() -> bool:
    """A proxy here connects from here too, but says whom for. Any site can point its own name at 127.0.0.1."""
    if "X-Forwarded-For" in request.headers or "Forwarded" in request.headers:
        return False
    try:
        if (name := urlsplit(request.host_url).hostname) != "localhost":
            ipaddress.ip_address(name or "")
        peer = ipaddress.ip_address(request.remote_addr or "")
    except ValueError:
        return False
    return peer.is_loopback or str(peer) == request.environ.get("SERVER_NAME")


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
