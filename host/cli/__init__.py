"""The `partyhost` command. Each subcommand loads what it needs when it runs, so that all start quickly."""

import io
import sys
from typing import Any

import click

from host.cli.decks import deck
from host.cli.doctor import doctor
from host.cli.judge import judge
from host.cli.models import models
from host.cli.play import play
from host.cli.serve import serve
from host.cli.speaker import speaker
from host.cli.speech import say, transcribe
from host.cli.train import train
from host.cli.twilio import twilio
from host.settings import SettingsError
from host.store.errors import StoreError
from voice.errors import VoiceError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # The same bytes on every system, and no crash on a name that the console cannot show.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        try:
            return super().invoke(ctx)
        except (SettingsError, StoreError, VoiceError) as error:
            raise click.ClickException(str(error)) from None


COMMANDS = [serve, play, speaker, say, transcribe, judge, deck, models, train, twilio, doctor]


@click.group(cls=_Commands, commands=COMMANDS, epilog="Example: partyhost serve")
@click.version_option(package_name="partyhost")
def main() -> None:
    """A party-game host that talks: 3 Man and 3 Things, by text, call or browser."""
