"""Running the evening: starting, pausing, ending and setting options, whatever the game."""

from typing import Any

from host.rules import choosing
from host.rules.game import GAMES, Handler, game_named, needs
from host.rules.moves import Move, Refused
from host.rules.options import ROOM_OPTIONS
from host.rules.room import LOBBY, Player
from host.rules.step import Step

WAIT_SECONDS = 60


class SetOption(Move, frozen=True, kw_only=True):
    option: str
    value: object


def need_running(step: Step[Any]) -> None:
    if not step.room.running:
        raise Refused("not_started" if step.room.phase == LOBBY else "game_over")


def need_unpaused(step: Step[Any]) -> None:
    if step.room.short:
        raise Refused("too_few", need=needs(step.room), have=len(step.room.present))
    if step.room.held:
        raise Refused("is_paused")


def _start_the_minutes(step: Step[Any]) -> None:
    minutes = step.room.options.minutes
    step.room.ends_at = step.clock + 60 * minutes if minutes else None


def _start(step: Step[Any], first: Player | None = None) -> None:
    room, game = step.room, GAMES[step.room.game]
    if len(room.present) < game.needs(room):
        raise Refused("too_few", need=game.needs(room), have=len(room.present))
    room.state, room.winners, room.held, room.drafts = game.state_type(), [], False, {}
    room.games += 1
    _start_the_minutes(step)
    for player in room.players:
        player.misses = 0
    game.start(step, first)


def go(step: Step[Any], move: Move) -> None:
    step.need_leader()
    first = step.need_present(move.players[0]) if move.players else None
    if step.room.running and not (first and GAMES[step.room.game].barely_begun(step.room)):
        raise Refused("already_started")
    _start(step, first)


def play(step: Step[Any], move: Move) -> None:
    step.need_leader()
    room, game = step.room, game_named(move.text)
    if room.running:
        if game.name == room.game:
            raise Refused("already_started")
        GAMES[room.game].finish(step)
    starts = room.phase != LOBBY and len(room.present) >= game.needs(room)
    room.game, room.state, room.phase, room.winners = game.name, game.state_type(), LOBBY, []
    room.waits += 1
    if starts:
        _start(step)
    else:
        step.tell("switched")


def finish(step: Step[Any], move: Move) -> None:
    step.need_leader()
    need_running(step)
    GAMES[step.room.game].finish(step)


def skip(step: Step[Any], move: Move) -> None:
    step.need_leader()
    need_running(step)
    need_unpaused(step)
    GAMES[step.room.game].take_default(step)


def wait(step: Step[Any], move: Move) -> None:
    need_running(step)
    need_unpaused(step)
    timer = step.room.timer
    if timer is None or timer.extended:
        raise Refused("waited_once")
    timer.ends_at += WAIT_SECONDS
    timer.extended, timer.nudged = True, False
    step.tell("extended", seconds=WAIT_SECONDS)


def pause(step: Step[Any], move: Move) -> None:
    need_running(step)
    if step.room.held:
        raise Refused("is_paused")
    step.room.held = True
    step.tell("paused", step.room.present)


def resume(step: Step[Any], move: Move) -> None:
    need_running(step)
    if not step.room.paused:
        raise Refused("not_paused")
    step.room.held = False
    need_unpaused(step)


def _note_if_unused(step: Step[Any], name: str) -> None:
    option = GAMES[step.room.game].options.get(name) or ROOM_OPTIONS.get(name)
    if option is None:
        step.tell("option_of_another_game")
    elif (needed := option.only_with) and choosing.chosen(step.room)[needed.option] not in needed.values:
        kind = "option_replaced" if needed.otherwise else "option_unused"
        step.tell(kind, option=needed.option, value=needed.value, otherwise=needed.otherwise)


def set_option(step: Step[Any], move: Move) -> None:
    assert isinstance(move, SetOption)
    step.need_leader()
    choosing.change(step.room, {move.option: move.value})
    if move.option == "minutes":  # In mid-game, they count from now.
        _start_the_minutes(step)
        kind = "minutes_from_now" if step.room.running else "minutes_set"
        step.tell(kind if move.value else "minutes_off", step.room.present, minutes=move.value)
    else:
        step.tell("option_set", option=move.option, value=move.value)
    _note_if_unused(step, move.option)


def set_minutes(step: Step[Any], move: Move) -> None:
    set_option(step, SetOption("set", option="minutes", value=move.numbers[0]))


def lock(step: Step[Any], move: Move) -> None:
    step.need_leader()
    step.room.locked = move.name == "lock"
    step.tell("locked" if step.room.locked else "unlocked")


def blower(step: Step[Any], move: Move) -> None:
    step.need_leader()
    player = step.need_present(move.players[0])
    step.room.blower = player.id
    step.tell("blower", player)


def sober(step: Step[Any], move: Move) -> None:
    step.actor.sober = move.text != "off"
    step.tell("sober" if step.actor.sober else "sober_off", step.actor)


MOVES: dict[str, Handler[Any]] = {
    "go": go,
    "again": go,
    "play": play,
    "finish": finish,
    "skip": skip,
    "wait": wait,
    "pause": pause,
    "resume": resume,
    "set": set_option,
    "minutes": set_minutes,
    "lock": lock,
    "unlock": lock,
    "blower": blower,
    "sober": sober,
}
