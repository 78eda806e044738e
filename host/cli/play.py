"""`partyhost play`."""

import secrets
import sys
import time
from pathlib import Path

import click

from host.cli.models import offer_meaning
from host.settings import Settings

_OPENING = """Type who speaks and what they say:  Ana: new 3 man   Bo: join   Ana: go   Bo: roll
On your own:  Ana: new 3 things   and then   solo
@wait 30 moves the clock, and @help lists the rest."""


@click.command(epilog="Example: partyhost play evening.txt --seed 7")
@click.argument("script", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--seed", type=int, help="The same seed and script print the same game.")
def play(script: Path | None, seed: int | None) -> None:
    """Play a game in the terminal, or replay a script of one."""
    from host.cli.bests_file import BestsFile
    from host.cli.terminal import BadLine, Terminal
    from scenarios.decoding import decode
    from scenarios.entries import DeckError

    settings, typed = Settings.load(), script is None and sys.stdin.isatty()
    if typed:
        offer_meaning(settings.models)
        click.echo(_OPENING)
    if seed is None:
        terminal = Terminal(settings, secrets.randbelow(10**9), time.time(), BestsFile(settings.home))
    else:  # Neither the date nor an earlier game may change what it prints.
        terminal = Terminal(settings, seed)
    terminal.takes_bare_lines = script is None
    try:
        lines = (
            decode(script.read_bytes()).split("\n")
            if script
            else click.open_file("-", encoding="utf-8", errors="replace")
        )
    except DeckError:
        raise click.ClickException(f"{script} is not text. Save it with one message a line.") from None
    failed = False
    for number, line in enumerate(lines, 1):
        try:
            printed = terminal.take(line)
        except BadLine as error:
            click.echo(error if typed else f"Line {number}: {error}", err=True)
            failed = True
            continue
        for text in printed[1:] if typed else printed:
            click.secho(text, bold=text.startswith("  Host"))
    if failed and script:
        raise SystemExit(1)
