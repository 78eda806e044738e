"""What `partyhost serve` says as it starts."""

import sys
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from host.service import Service


def print_qr_code(address: str) -> None:
    import segno

    segno.make(address, micro=False).terminal(compact=True, border=2)
    sys.stdout.flush()


def print_ways_in(service: "Service", here: str) -> None:
    from host.service import links
    from host.web.ways_in import ways_in

    address = links.base_url(service.settings, here)
    ways = ways_in(service.settings, here, service.transports)
    print_qr_code(address)
    click.echo(f"The big screen, on this computer: {here}")
    click.echo(f"Phones scan the code, or open:    {address}")
    click.echo(f"{ways.on} {ways.next_step}".strip())
