"""`partyhost models`."""

import sys
from pathlib import Path

import click

from host.cli.asking import has_terminal
from host.games.three_things.judge.model import JUDGE
from host.settings import Settings
from host.talk.meaning.model import MEANING
from voice.errors import VoiceError
from voice.models import Model
from voice.piper_voice import PIPER, VOICES
from voice.vosk_ears import VOSK
from voice.whisper_model import WHISPER, WHISPER_SMALL

MODELS = {model.name: model for model in (VOSK, WHISPER, WHISPER_SMALL, *VOICES, JUDGE, MEANING)}
OTHER_VOICES = tuple(voice for voice in VOICES if voice is not PIPER)


def in_use() -> list[str]:
    """What the installed engines use. Whisper takes Vosk's place.

    The `whisper` extra brings all that the judge needs, so beside it the judge's engine shows no wish for the judge.
    """
    left_out = OTHER_VOICES + ((WHISPER_SMALL, VOSK, JUDGE) if WHISPER.has_engine else ())
    return [name for name, model in MODELS.items() if model.has_engine and model not in left_out]


def _to_mend(folder: Path) -> list[str]:
    """A large model that is damaged was asked for once."""
    large = (JUDGE, WHISPER_SMALL, *OTHER_VOICES)
    return [model.name for model in large if model.has_engine and model.state(folder) == "broken"]


@click.group(epilog="Example: partyhost models get")
def models() -> None:
    """Fetch the models for understanding, listening, speaking and judging."""


@models.command(epilog="Example: partyhost models get whisper judge")
@click.argument("names", nargs=-1, type=click.Choice(list(MODELS)))
def get(names: tuple[str, ...]) -> None:
    """Download models and check them. With no name: those that the installed engines use.

    whisper-small, piper-john and piper-cori come only by name. So does judge, where Whisper is installed.
    """
    folder = Settings.load().models
    wanted = names or dict.fromkeys([*in_use(), *_to_mend(folder)])
    fetched = [_fetch(MODELS[name], folder) for name in wanted]
    if not names and JUDGE.has_engine and JUDGE.name not in wanted and not JUDGE.is_ready(folder):
        click.echo(f"For {JUDGE.purpose}, {JUDGE.remedy} ({JUDGE.megabytes:,} MB).")
    if not all(fetched):
        raise SystemExit(1)


def offer_meaning(folder: Path) -> None:
    """Before a game, where there is somebody to ask."""
    if MEANING.is_ready(folder) or not MEANING.has_engine:
        return
    offer = f"To understand loose sentences, the host needs a model of {MEANING.megabytes} MB."
    if not has_terminal():
        click.echo(f"{offer} For that, {MEANING.remedy}.", err=True)
    elif click.confirm(f"{offer} Fetch it now?", default=True):
        _fetch(MEANING, folder)


def _fetch(model: Model, folder: Path) -> bool:
    if model.is_ready(folder):
        click.echo(f"{model.name} is installed already.")
        return True
    click.echo(f"{model.name}, for {model.purpose}: {model.megabytes:,} MB to download, into {folder}")
    try:
        with click.progressbar(length=model.size, file=sys.stderr, update_min_steps=1 << 20) as bar:
            model.install(folder, bar.update)
    except VoiceError as error:
        click.echo(f"Error: {error}", err=True)
        return False
    click.echo(f"{model.name} is installed, and its checksums match.")
    return True
