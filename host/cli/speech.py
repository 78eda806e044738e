"""`partyhost say`."""

from pathlib import Path

import click

from host.settings import Settings


@click.command(epilog='Example: partyhost say "Ana, roll." -o line.wav')
@click.argument("text")
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write a WAV file instead."
)
def say(text: str, output: Path | None) -> None:
    """Speak a line, in the host's voice."""
    from voice.pyttsx3_voice import Pyttsx3Voice
    from voice.speaking import Speaker

    if not text.strip():
        raise click.ClickException('There is nothing to say. Try: partyhost say "Ana, roll."')
    settings = Settings.load()
    speaker = Speaker(Pyttsx3Voice(settings.voice, settings.speed))
    wav = speaker.wav(text)
    if output:
        output.write_bytes(wav)
