"""What people say (`hearing`), what the host says (`telling`), and each game's share of both."""

from host.talk.script import register
from host.talk.three_man import ThreeManScript
from host.talk.three_things import ThreeThingsScript

register(ThreeManScript())
register(ThreeThingsScript())
