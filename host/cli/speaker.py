"""`partyhost speaker`."""

from contextlib import suppress

import click


@click.command(epilog='Example: partyhost speaker "http://192.168.1.20:8000/screen/4821#TOKEN"')
@click.argument("url")
@click.option("--no-microphone", is_flag=True, help="Only speak.")
def speaker(url: str, no_microphone: bool) -> None:
    """Be a room's speaker and microphone, with no browser. URL is the screen link, which SCREEN gives."""
    from host.cli.room_speaker import RoomSpeaker

    with suppress(KeyboardInterrupt):
        RoomSpeaker(url).run(listens=not no_microphone)
