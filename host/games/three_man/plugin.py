"""3 Man, as the host finds it."""

from pathlib import Path

from host.games.three_man.rules import ThreeMan
from host.games.three_man.talk import ThreeManScript
from host.plugins import Plugin

PLUGIN = Plugin(ThreeMan(), ThreeManScript(), Path(__file__).with_name("static"))
