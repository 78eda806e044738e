"""`partyhost deck`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from host.settings import Settings

if TYPE_CHECKING:
    from host.store.database import Store
    from scenarios.reader import DeckContents

_FILE = click.Path(path_type=Path)


@click.group(epilog="Example: partyhost deck add holiday.csv")
def deck() -> None:
    """Check, install and list your own decks for 3 Things."""


@deck.command(epilog="Example: partyhost deck check holiday.csv")
@click.argument("file", type=_FILE)
def check(file: Path) -> None:
    """Print what a deck file holds, as JSON, and what was skipped, or name the row that is wrong."""
    contents = _read(file)
    click.echo(json.dumps({"scenarios": contents.scenarios, "things": contents.things}))


@deck.command(epilog="Example: partyhost deck add holiday.csv")
@click.argument("files", nargs=-1, required=True, type=_FILE)
@click.option("--name", help="What SET DECK calls it. Default: the file's name.")
def add(files: tuple[Path, ...], name: str | None) -> None:
    """Install a deck, replacing one of the same name."""
    if name and len(files) > 1:
        raise click.UsageError("--name goes with one file.")
    failed = False
    for file in files:
        try:
            _install(file, name or file.stem)
        except click.ClickException as error:
            error.show()
            failed = True
    if failed:
        raise SystemExit(1)


@deck.command("list", epilog="Example: partyhost deck list")
def list_decks() -> None:
    """List the decks and the packs that a room can choose."""
    from host.store import decks

    store = _store()
    found = store.read(lambda tx: [decks.find(tx, name) for name in decks.installed(tx)])
    for each in filter(None, found):
        click.echo(f"{each.name}: {_sizes(len(each.cards), len(each.things))}")
    # Programs read standard output as one installed deck to a line.
    for pack in store.read(decks.packs):
        click.echo(f"Pack {pack.name}: {_sizes(len(pack.cards), len(pack.things))}", err=True)


def _install(file: Path, name: str) -> None:
    from host.store import decks

    contents, name = _read(file), decks.tidy_name(name)
    if not name:
        raise click.ClickException(f"{file.name}: A deck cannot have that name. Give another with --name.")
    replaced = _store().write(lambda tx: decks.add(tx, name, contents.scenarios, contents.things))
    sizes = _sizes(len(contents.scenarios), len(contents.things))
    click.echo(
        f"{'Replaced' if replaced else 'Installed'} {name}: {sizes}. To play it, send SET DECK {name}."
    )


def _sizes(scenarios: int, things: int) -> str:
    return f"{scenarios:,} scenario{'s' * (scenarios != 1)}, {things:,} Thing{'s' * (things != 1)}"


def _read(file: Path) -> "DeckContents":
    from host.talk.hearing.names import is_reserved
    from scenarios.reader import MAX_BYTES, DeckError, read_deck

    try:
        with file.open("rb") as opened:
            contents = read_deck(opened.read(MAX_BYTES + 1), is_reserved)
    except OSError as error:
        raise click.ClickException(f"{file}: {error.strerror}. Give the path of a deck file.") from None
    except DeckError as error:
        raise click.ClickException(f"{file.name}: {error}") from None
    for note in contents.skipped:
        click.echo(f"{file.name}: {note}", err=True)
    return contents


def _store() -> "Store":
    from host.store.database import Store

    settings = Settings.load()
    return Store(settings.database_url, settings.home)
