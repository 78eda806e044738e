"""`partyhost judge`."""

import json
from collections import Counter
from contextlib import closing
from typing import BinaryIO

import click
import msgspec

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


@click.command(epilog="Example: partyhost judge pitches.jsonl")
@click.argument("file", type=click.File("rb"))
def judge(file: BinaryIO) -> None:
    """Rule on each line of {"scenario", "thing", "pitch"}, as the automatic judge would."""
    from host.games.three_things.judge.judging import Judge
    from host.games.three_things.judge.model import JUDGE
    from host.games.three_things.rules.state import Ruling
    from host.games.three_things.talk.remarks import remark

    rows, judging, given = _rows(file), Judge(Settings.load().models), Counter[str]()
    if not judging.is_ready():
        raise click.ClickException(f"The automatic judge is not installed, so {JUDGE.remedy}.")
    with closing(judging.worker):
        for row in rows:
            [reason] = judging.do(row.scenario, row.pitch, row.thing)
            ruling = Ruling(row.thing, reason, given[reason])
            given[reason] += 1
            click.echo(json.dumps({"ration": int(ruling.passed), "remark": remark(ruling)}))
