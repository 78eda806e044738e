"""High Five: players take turns to add 1 or 2, and whoever reaches the goal wins."""

from pathlib import Path

from high_five.rules import HighFive
from high_five.talk import HighFiveScript
from host import Plugin

PLUGIN = Plugin(HighFive(), HighFiveScript(), static=Path(__file__).with_name("static"))
