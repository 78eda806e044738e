"""The rules: a room, a move and the time go in; a new room and events come out.

Nothing here does I/O, reads a clock or writes a sentence. Chance lives in the room.
"""

from host.rules.game import register
from host.rules.three_man import ThreeMan
from host.rules.three_things import ThreeThings

register(ThreeMan())
register(ThreeThings())
