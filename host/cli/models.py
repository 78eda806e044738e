"""`partyhost models`."""

import sys

import click

from host.games.three_things.judge.model import JUDGE
from host.settings import Settings
from voice.errors import VoiceError
from voice.piper_voice import PIPER
from voice.vosk_ears import VOSK
from voice.whisper_model import WHISPER

MODELS = {model.name: model for model in (VOSK, WHISPER, PIPER, JUDGE)}


def in_use() -> list[str]:
    """What the installed engines use. Whisper takes Vosk's place."""
    names = [name for name, model in MODELS.items() if model.has_engine]
    return [name for name in names if name != VOSK.name or WHISPER.name not in names]


@click.group(epilog="Example: partyhost models get")
def models() -> None:
    """Fetch the models for listening, speaking and judging."""


@models.command(epilog="Example: partyhost models get whisper judge")
@click.argument("names", nargs=-1, type=click.Choice(list(MODELS)))
def get(names: tuple[str, ...]) -> None:
    """Download models and check them. With no name: those that the installed engines use."""
    folder, failed = Settings.load().models, False
    for model in map(MODELS.__getitem__, names or in_use()):
        if model.is_ready(folder):
            click.echo(f"{model.name} is installed already.")
            continue
        click.echo(f"{model.name}, for {model.purpose}: {model.megabytes:,} MB to download, into {folder}")
        try:
            with click.progressbar(length=model.size, file=sys.stderr, update_min_steps=1 << 20) as bar:
                model.install(folder, bar.update)
        except VoiceError as error:
            click.echo(f"Error: {error}", err=True)
            failed = True
        else:
            click.echo(f"{model.name} is installed, and its checksums match.")
    if failed:
        raise SystemExit(1)
