"""What `partyhost serve` says as it starts."""

import sys

import click

from host.settings import Settings


def print_qr_code(address: str) -> None:
    import segno

    segno.make(address, micro=False).terminal(compact=True, border=2)
    sys.stdout.flush()


def print_ways_in(settings: Settings, here: str) -> None:
    from host.service import links
    from host.web.ways_in import ways_in

    address, ways = links.base_url(settings, here), ways_in(settings, here)
    print_qr_code(address)
    click.echo(f"The big screen, on this computer: {here}")
    click.echo(f"Phones scan the code, or open:    {address}")
    click.echo(f"{ways.on} {ways.next_step}".strip())
