"""`partyhost judge`."""

import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import BinaryIO

import click
import msgspec

from host.plugins import Helper
from host.settings import Settings


class _Row(msgspec.Struct):
    scenario: str
    thing: str
    pitch: str


def _rows(file: BinaryIO) -> list[_Row]:
    from scenarios.decoding import decode
    from scenarios.entries import DeckError

    try:
        lines = decode(file.read()).split("\n")
    except DeckError:
        raise click.ClickException("That file is not text. Save it with one JSON object a line.") from None
    rows = []
    for number, line in enumerate(lines, 1):
        try:
            rows += [msgspec.json.decode(line, type=_Row)] if line.strip() else []
        except (msgspec.MsgspecError, RecursionError) as error:
            shape = '{"scenario": "...", "thing": "...", "pitch": "..."}'
            raise click.ClickException(f"Line {number}: {error}. Write each line as {shape}.") from None
    return rows


@contextmanager
def _with_the_model(settings: Settings, built_in: Helper) -> Iterator[Callable[..., tuple[str, ...]]]:
    """The owner's, if there is one. It is hurried only where the built-in judge can take over."""
    if settings.llm is None:
        yield built_in.do
        return
    from host.rules.moves import Errand
    from host.service.consulting import Consulting
    from host.store.database import Store

    with closing(Store(settings.database_url, settings.home)) as store:
        consulting, patient = Consulting(settings, store, time.time), not built_in.is_ready()
        yield lambda *facts: consulting.do(Errand("judge", facts, patient=patient), built_in)


@click.command(epilog="Example: partyhost judge pitches.jsonl")
@click.argument("file", type=click.File("rb"))
def judge(file: BinaryIO) -> None:
    """Rule on each line of {"scenario", "thing", "pitch"}, as the automatic judge would."""
    from host.games.three_things.judge.judging import Judge
    from host.games.three_things.judge.model import JUDGE
    from host.games.three_things.rules.parts import parts_of
    from host.games.three_things.rules.rulings import unpack
    from host.games.three_things.rules.state import MAX_PLAN, Ruling
    from host.games.three_things.talk.remarks import remark

    rows, settings, given = _rows(file), Settings.load(), Counter[str]()
    judging = Judge(settings.models)
    if not (settings.llm or judging.is_ready()):
        raise click.ClickException(f"The automatic judge is not installed, so {JUDGE.remedy}.")
    with closing(judging.worker), _with_the_model(settings, judging) as rule:
        for row in rows:
            [(reason, own_remark)] = unpack(rule(row.scenario, row.pitch, row.thing), 1)
            [words] = parts_of(row.pitch[:MAX_PLAN], [row.thing]).own
            ruling = Ruling(row.thing, reason, given[reason], own_remark, words=words, card=row.scenario)
            given[reason] += 1
            click.echo(json.dumps({"ration": int(ruling.passed), "remark": remark(ruling)}))
