"""`partyhost twilio`."""

import click

from host.settings import Settings


@click.group(epilog="Example: partyhost twilio connect")
def twilio() -> None:
    """Set up the Twilio number."""


@twilio.command(epilog="Example: partyhost twilio connect")
def connect() -> None:
    """Point the number's webhooks for texts and calls at PUBLIC_URL."""
    from host.phone import number

    settings = Settings.load()
    troubles = number.connect(settings)
    click.echo(f"Texts and calls now go to {settings.public_url}.")
    for trouble in troubles:
        click.echo(f"But: {trouble}", err=True)
    if troubles:
        raise SystemExit(1)
