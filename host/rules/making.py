"""Making a move as it stands, with whatever follows from it. Whether it must wait first is holding.py's part."""

from typing import Any

from host.rules import controls, drafts, seats, snapshot, theming, undoing
from host.rules.game import GAMES, patience_with, waiting_on
from host.rules.moves import Move, Refused, Sender
from host.rules.room import LOBBY, OVER, Room, Timer, Undo
from host.rules.step import Step
from scenarios.deck import Deck

ROOM_MOVES = seats.MOVES | controls.MOVES | theming.MOVES | {"draft": drafts.draft}
# UNDO makes these again after it has gone back, so that they stand.
KEPT = frozenset({"join", "add", "back", "hang_up", "opt_out", "admit", "sober"})
# These change nothing that UNDO takes back.
UNTOUCHED = frozenset(
    {"wait", "pause", "resume", "lock", "unlock", "knock", "decline", "draft", "theme", "drop_deck"}
)
_OF_A_NAME = ("name", "pronounce")
_OF_THE_DEVICE = ("channel", "key", "knock", "declined", "knocked_at", "quiet_since", "spoke", "misses")
SECONDS_AFTER_PAUSE = 15


def made(
    room: Room[Any], sender: Sender, move: Move, now: float, deck: Deck, *, was_held: bool = False
) -> Step[Any]:
    if move.name == "undo":
        return _undo(room, sender, now, deck)
    step = Step(snapshot.copy(room), now, deck, sender, was_held=was_held)
    dispatch(step, move)
    settle(step)
    if (undo := step.threw_for) and (move.name == "skip" or sender.player in (*undo.owners, undo.by)):
        undoing.mark(step, room, undo)
    elif move.name in KEPT or move.name in GAMES[room.game].asides or (was_held and move.name in _OF_A_NAME):
        undoing.keep(step, move)
    elif move.name not in UNTOUCHED:
        undoing.mark(step, room, Undo(move.name, sender.player, players=move.players, numbers=move.numbers))
    undoing.seal(step)
    return step


def timed_out(room: Room[Any], now: float, deck: Deck) -> Step[Any]:
    step = Step(snapshot.copy(room), now, deck)
    GAMES[room.game].take_default(step)
    settle_unasked(step, room)
    return step


def settle_unasked(step: Step[Any], before: Room[Any]) -> None:
    """After something that was nobody's move."""
    settle(step)
    if step.threw_for:
        undoing.mark(step, before, step.threw_for)
    undoing.seal(step)


def dispatch(step: Step[Any], move: Move) -> None:
    game = GAMES[step.room.game]
    player = step.room.find(step.sender.player)
    if player and not player.seated and (move.name != "back" or player.status == "kicked"):
        raise Refused("was_kicked" if player.status == "kicked" else "has_left")
    if move.name in ROOM_MOVES:
        ROOM_MOVES[move.name](step, move)
        return
    if move.name not in game.moves:
        raise Refused("not_now")
    if move.name in game.between_games:
        if not step.was_held:
            step.need_phase(LOBBY, OVER)
    elif move.name not in game.while_paused:
        controls.need_running(step)
        controls.need_unpaused(step)
    game.moves[move.name](step, move)


def settle(step: Step[Any]) -> None:
    room, game = step.room, GAMES[step.room.game]
    if room.running and len(room.present) >= game.needs(room) and not _awaits_an_absent_writer(room):
        game.settle(step)
    seats.pass_the_lead(step)
    theming.settle(step)
    short = room.running and len(room.present) < game.needs(room)
    if short and not room.short:
        step.tell("short", room.present, need=game.needs(room))
    room.short, room.held = short, room.held and room.running
    _run_the_clock(step)


def _awaits_an_absent_writer(room: Room[Any]) -> bool:
    """Whoever sent their part and stepped away must not lose it while it waits for an OK."""
    writers = {held.writer for held in room.holding.queue if held.timed and room.name_of(held.writer)}
    return bool(writers and writers & {*GAMES[room.game].waiting_on(room)}) and not waiting_on(room)


def _run_the_clock(step: Step[Any]) -> None:
    room = step.room
    if room.paused and room.stopped_at is None:
        room.stopped_at = step.now
    elif not room.paused and room.stopped_at is not None:
        room.stopped_for += step.now - room.stopped_at
        room.stopped_at = None
        if room.running and room.timer:
            least = min(room.timer.seconds, SECONDS_AFTER_PAUSE)
            room.timer.ends_at = max(room.timer.ends_at, step.clock + least)
            room.waits += 1
            step.tell("resumed", room.present)
    if not room.running:
        room.timer = None
    elif step.new_wait is not None:
        seconds = step.new_wait * patience_with(waiting_on(room))
        room.timer = Timer(seconds, step.clock + seconds)
    step.new_wait = None


def _undo(room: Room[Any], sender: Sender, now: float, deck: Deck) -> Step[Any]:
    undo = undoing.open_to(room, sender)
    before = snapshot.load(undo.before)
    latest = snapshot.copy(room)
    before.drafts, before.holding, before.themed = (
        before.drafts | latest.drafts,
        latest.holding,
        latest.themed,
    )
    before.bests = latest.bests
    before.held, before.locked, before.helpers, before.voice = room.held, False, room.helpers, room.voice
    before.stopped_at, before.stopped_for, before.waits = room.stopped_at, room.stopped_for, room.waits + 1
    before.cards_put_back = room.cards_drawn_since(before) + room.cards_put_back
    step = Step(before, now, deck)
    if undo is not room.undo:
        GAMES[room.game].keep_writing(step, snapshot.copy(room))
    for player_id, move in undo.kept:
        step.sender = Sender(player_id, table=True)
        try:
            dispatch(step, move)
        except Refused:
            if move.name in ("join", "add"):  # Going back would cost a newcomer their seat.
                raise Refused("nothing_to_undo") from None
        settle(step)
    for player in before.players:
        if current := room.find(player.id):
            for field in _OF_THE_DEVICE:
                setattr(player, field, getattr(current, field))
    before.locked = room.locked
    settle(step)
    if before.timer:
        before.timer = Timer(before.timer.seconds, step.clock + before.timer.seconds)
    step.events.clear()
    step.tell("undone", before.present, **undoing.facts_of(undo, room))
    before.themed.shown = False  # UNDO withdraws the texts that have not left.
    theming.settle(step)
    return step
