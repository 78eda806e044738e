"""`partyhost say` and `partyhost transcribe`."""

import json
from contextlib import closing
from pathlib import Path

import click

from host.settings import Settings
from voice.errors import VoiceError


def spoken(settings: Settings, text: str) -> tuple[bytes, str]:
    """A line's WAV, and the engine that made it."""
    from voice.choosing import ChosenVoice
    from voice.speaking import Speaker

    with closing(Speaker(ChosenVoice(settings.models, settings.voice, settings.speed))) as speaker:
        return speaker.wav(text), speaker.engine.name


@click.command(epilog='Example: partyhost say "Ana, roll." -o line.wav')
@click.argument("text")
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write a WAV file instead."
)
def say(text: str, output: Path | None) -> None:
    """Speak a line, in the host's voice."""
    from voice.devices import Loudspeaker

    if not text.strip():
        raise click.ClickException('There is nothing to say. Try: partyhost say "Ana, roll."')
    wav, _ = spoken(Settings.load(), text)
    try:
        if output:
            output.write_bytes(wav)
        else:
            with closing(Loudspeaker()) as loudspeaker:
                loudspeaker.play(wav)
    except OSError as error:
        raise click.ClickException(f"{output}: {error.strerror}. Give another file with -o.") from None
    except VoiceError:
        raise click.ClickException("This computer has no sound output, so add -o line.wav.") from None


@click.command(epilog="Example: partyhost transcribe die.wav --expect number")
@click.argument("files", nargs=-1, required=True)
@click.option("--expect", type=click.Choice(["number"]), help="Listen as for a die or a score.")
def transcribe(files: tuple[str, ...], expect: str | None) -> None:
    """Print the words in each audio file, as a line of JSON."""
    from voice import audio
    from voice.hints import A_NUMBER, Hint
    from voice.listening import Listener

    failed = False
    with closing(Listener(Settings.load().models)) as listener:
        for file in files:
            line = {"file": file, "text": ""}
            try:
                with Path(file).open("rb") as opened:
                    data = opened.read(audio.MAX_BYTES + 1)
                line["text"] = listener.hear(data, A_NUMBER if expect else Hint()).text
            except OSError as error:
                line["error"] = f"{error.strerror}. Give the path of an audio file."
            except VoiceError as error:
                if error.code == "no_model":
                    raise click.ClickException(error.message.replace("type it, or ", "")) from None
                line["error"] = error.message
            if "error" in line:
                click.echo(f"{file}: {line['error']}", err=True)
                failed = True
            click.echo(json.dumps(line))
    if failed:
        raise SystemExit(1)
