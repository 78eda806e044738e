"""What `partyhost serve` says as it starts."""

import sys
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from host.service import Service

TELEGRAM_SECONDS = 2


def print_qr_code(address: str) -> None:
    import segno

    segno.make(address, micro=False).terminal(compact=True, border=2)
    sys.stdout.flush()


def print_ways_in(service: "Service", here: str) -> None:
    from host.service import links
    from host.web.ways_in import ways_in

    _await_telegram(service)
    address = links.base_url(service.settings, here)
    ways = ways_in(service.settings, here, service.transports)
    print_qr_code(address)
    click.echo(f"The big screen, on this computer: {here}")
    click.echo(f"Phones scan the code, or open:    {address}")
    click.echo(f"{ways.on} {ways.next_step}".strip())


def _await_telegram(service: "Service") -> None:
    """So that the line names the bot, and does not call a wrong token on."""
    from host.telegram.transport import Telegram

    for transport in service.transports:
        if isinstance(transport, Telegram) and transport.running:
            transport.running.poller.has_tried.wait(TELEGRAM_SECONDS)
