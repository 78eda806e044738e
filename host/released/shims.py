"""Released functions and constants that the product no longer uses.

A plug-in may import this while the games are being found, so loading it must not read GAMES or SCRIPTS.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import msgspec

from host.games.three_man.rules import table
from host.games.three_things.judge import head
from host.released.members import sender
from host.released.tables import SCRIPT_SETS
from host.rules import choosing
from host.rules.game import GAMES, Game
from host.rules.moves import Move
from host.rules.options import Options
from host.rules.room import Channel, Room
from host.rules.step import Step
from host.talk import conversation, overhearing
from host.talk.conversation import Speech, Surroundings, Turn
from host.talk.hearing.message import Message
from host.talk.script import SCRIPTS, Script

if TYPE_CHECKING:
    from host.service import Visit
    from host.service.recordings import Recording

NAMES = Options.__struct_fields__[:15]  # Those of the release.
_SHARED = {name: option for name, option in choosing.shared_options().items() if name in NAMES}

SWITCHES = tuple(name for name, option in _SHARED.items() if option.is_switch)
CHOICES = {name: option.choices for name, option in _SHARED.items() if option.choices}
RANGES = {name: option.limits for name, option in _SHARED.items() if option.is_amount}

JUDGE_ROWS = (*head.DOUBTS, *head.KINDS_OF_NO_PLAN, "wild")

ONLY_AFTER_HOST = overhearing.AFTER_HOST | SCRIPT_SETS["after_host"]


def register_game(game: Game[Any]) -> None:
    GAMES[game.name] = game


def register_script(script: Script[Any]) -> None:
    SCRIPTS[script.game] = script


def changed(options: Options, changes: Mapping[str, object], helpers: tuple[str, ...] = ()) -> Options:
    result = msgspec.structs.replace(options, **choosing.checked(changes, _SHARED, helpers))
    return msgspec.structs.replace(result, drinks="points") if result.family else result


def may_stand(move: Move, message: Message, *, in_vocabulary: bool, dictated: bool) -> bool:
    barred = any(overhearing.needs_wake_word(move, message, script) for script in SCRIPTS.values())
    return not barred and (in_vocabulary or dictated)


def respond(
    room: Room[Any],
    player_id: int | None,
    channel: Channel,
    text: str,
    around: Surroundings,
    speech: Speech | None = None,
) -> Turn:
    return conversation.answer(room, sender(player_id), channel, text, around, speech)


def take(visit: "Visit", player_id: int | None, recording: "Recording") -> tuple[str | None, str]:
    from host.service import recordings

    turn, reply = recordings.answer(visit, sender(player_id), recording)
    return turn.understood if turn else None, reply


def set_rule(step: Step[Any], move: Move) -> None:
    assert isinstance(move, table.SetRule)
    step.need_leader()
    table.lay(step, move.row)
