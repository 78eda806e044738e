"""From a press to a move, and the buttons of every room."""

from typing import Any

import msgspec

from host.rules import theming, undoing
from host.rules.controls import SetOption
from host.rules.drafts import Draft
from host.rules.game import GAMES, game_named
from host.rules.moves import Move, Refused, Sender
from host.rules.names import same_key
from host.rules.room import MAX_PLAYERS, Player, Room
from host.talk.hearing.commands import may_be_named
from host.talk.hearing.message import MAX_MESSAGE, clean
from host.talk.hearing.names import checked_name
from host.talk.hearing.pronouncing import checked_sound
from host.talk.pressing import Button, Press, plain
from host.talk.script import SCRIPTS
from scenarios.rude import mask

MOST_FIELDS = 8
_OF_ONE_WAIT = frozenset({"skip", "wait"})


def _set(move: Move, press: Press, room: Room[Any]) -> Move:
    return SetOption("set", option=press.text, value=press.value)


def _add(move: Move, press: Press, room: Room[Any]) -> Move:
    return Move("add", words=tuple(checked_name(name, room.options) for name in press.words))


def _pronounce(move: Move, press: Press, room: Room[Any]) -> Move:
    return Move("pronounce", text=checked_sound(press.text, room.options))


def _draft(move: Move, press: Press, room: Room[Any]) -> Move:
    return Draft("draft", text=press.text, fields=SCRIPTS[room.game].drafted(press.fields, press.text))


BUTTONS = {
    **plain("rules score away back leave undo wait pause resume skip finish lock unlock sober"),
    "recap": Button(),
    **dict.fromkeys(("kick", "admit", "decline"), Button(players=(1, 1))),
    **dict.fromkeys(("ok", "no"), Button(numbers=(1, 1))),  # The id of what is held.
    "go": Button(players=(0, 1)),
    "seats": Button(players=(1, MAX_PLAYERS)),
    "play": Button(build=lambda move, press, room: Move("play", text=game_named(press.text).name)),
    "name": Button(build=lambda move, press, room: Move("name", text=checked_name(press.text, room.options))),
    "pronounce": Button(build=_pronounce),
    "add": Button(words=(1, MAX_PLAYERS), build=_add),
    "set": Button(build=_set),
    "theme": Button(build=lambda move, press, room: Move("theme", words=(theming.PRESSED,), text=press.text)),
    "use_deck": Button(numbers=(1, 1)),
    "drop_deck": Button(),
    "draft": Button(build=_draft),
}


def actor_of(press: Press, room: Room[Any], sender: Sender) -> int | None:
    if sender.approver:
        if press.move not in ("ok", "no"):
            raise Refused("only_approves")
        return None
    if sender.table:
        return None if press.speaker is None else _named(press.speaker, room.seated).id
    if room.find(sender.player) is None:
        raise Refused("no_seat")
    if press.speaker is not None and _named(press.speaker, room.seated).id != sender.player:
        raise Refused("table_only")
    return sender.player


def move_of(press: Press, room: Room[Any], actor_id: int | None) -> Move:
    button = BUTTONS.get(press.move) or SCRIPTS[room.game].buttons.get(press.move)
    if button is None or not button.takes(press) or len(press.fields) > MOST_FIELDS:
        raise Refused("bad_press")
    texts = (press.text, *press.words, *press.fields.values())
    if max(sum(map(len, texts)), sum(map(len, press.fields))) > MAX_MESSAGE:
        raise Refused("too_long", limit=MAX_MESSAGE)
    if _is_stale(press, room, actor_id):
        raise Refused("too_late")
    players = tuple(_named(name, may_be_named(room, press.move)).id for name in press.players)
    press = _tidied(press, masks=room.options.family and press.move not in ("name", "add"))
    move = Move(press.move, players, press.numbers, press.words, press.text)
    return button.build(move, press, room) if button.build else move


def _is_stale(press: Press, room: Room[Any], actor_id: int | None) -> bool:
    """Whether it would now do something other than the button said."""
    if press.move == "undo" and press.text:
        if held := undoing.withdrawn_by(room, actor_id):
            return press.text != key_of("held", held.id)
        undo = undoing.meant_by(room, actor_id)
        return undo is not None and press.text != key_of(undo.move, undo.by)
    return press.turn not in (None, room.waits) and press.move in _OF_ONE_WAIT | GAMES[room.game].turn_bound


def key_of(move: str, by: int | None) -> str:
    """Tells the move that an Undo button showed from one that came since."""
    return f"{move} {by or 0}"


def _named(name: str, players: list[Player]) -> Player:
    player = next((player for player in players if same_key(player.name) == same_key(name)), None)
    if player is None:
        raise Refused("no_such_player", names=[player.name for player in players if player.seated])
    return player


def _tidied(press: Press, *, masks: bool) -> Press:
    def tidy(text: str) -> str:
        return mask(clean(text)) if masks else clean(text)

    return msgspec.structs.replace(
        press,
        words=tuple(map(tidy, press.words)),
        text=tidy(press.text),
        fields={clean(name): tidy(text) for name, text in press.fields.items()},
    )
