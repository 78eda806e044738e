"""`partyhost train`."""

from functools import cache

import click

from host.settings import Settings


@click.command(epilog="Example: partyhost train")
def train() -> None:
    """Fit each installed game's meanings, and what `family` holds back, to their examples, where those have changed."""
    from host.talk.decency.teaching import DECENCY
    from host.talk.meaning import heads
    from host.talk.meaning.catalogue import ROOM_MEANINGS
    from host.talk.meaning.model import MEANING, encoder
    from host.talk.script import SCRIPTS

    models = Settings.load().models
    if not MEANING.is_ready(models):
        raise click.ClickException(f"Training needs the meaning model, so {MEANING.remedy}.")
    from host.talk.meaning.fitting import fit  # It needs NumPy, which comes with the model's engine.

    tokens_of = cache(encoder(models / MEANING.name).tokens)
    for meanings in (ROOM_MEANINGS, DECENCY, *filter(None, (script.meanings for script in SCRIPTS.values()))):
        fitted = heads.heads_of(meanings.package)
        if fitted and fitted.fingerprint == meanings.fingerprint():
            click.echo(f"{meanings.package} is up to date.")
            continue
        try:
            click.echo(f"Fitting {meanings.package}. This takes a few minutes.")
            fit(meanings, tokens_of)
        except (ValueError, OSError) as error:
            raise click.ClickException(f"{meanings.package}: {error}") from None
        click.echo(f"{meanings.package} is fitted, in {meanings.weights_file}")
