"""3 Things, as the host finds it."""

from pathlib import Path

from host.games.three_things.judge.judging import Judge
from host.games.three_things.llm import deck, epilogue, rulings
from host.games.three_things.rules import ThreeThings
from host.games.three_things.rules.options import JUDGE
from host.games.three_things.talk import ThreeThingsScript
from host.plugins import Plugin

PLUGIN = Plugin(
    ThreeThings(),
    ThreeThingsScript(),
    Path(__file__).with_name("static"),
    helpers={JUDGE: lambda settings: Judge(settings.models)},
    askers={JUDGE: rulings.rule, "3things epilogue": epilogue.write, "3things deck": deck.write},
)
