"""What UNDO would go back to, and who may go there."""

from typing import Any

import msgspec

from host.rules import snapshot
from host.rules.game import GAMES
from host.rules.held import Held, Holding
from host.rules.moves import Move, Refused, Sender
from host.rules.room import Room, Undo
from host.rules.step import Step

MAX_KEPT = 64


def mark(step: Step[Any], before: Room[Any], undo: Undo) -> None:
    """Make this the move that UNDO takes back."""
    game, last = GAMES[before.game], before.undo
    if not step.host_threw:
        drafts = {} if step.room.drafts else before.drafts  # Unless the move ended them, the latest stay.
        bare = msgspec.structs.replace(before, undo=None, drafts=drafts, holding=Holding())
        undo.before = msgspec.Raw(snapshot.dump(bare))
    for held in step.room.holding.of(undo.by) if not step.was_held else ():
        held.is_latest = False
    if last and undo.move in game.writing and step.room.waits == before.waits:
        last = _beneath(last)
        undo.under = last if last.move in game.turn_bound else None
    step.room.undo, step.undoable = undo, undo.under is None


def keep(step: Step[Any], move: Move) -> None:
    """Have UNDO make this move again, so that it stands."""
    undo = step.room.undo
    # A subclass would come back from the store as a plain Move, and could not be made again.
    if undo and (len(_beneath(undo).kept) >= MAX_KEPT or type(move) is not Move):
        step.room.undo = None
    elif undo and not undo.barred:
        undo.kept.append((step.sender.player, move))
        if move.name == "admit":  # The request that it answered is not made again.
            undo.kept.append((move.players[0], Move("back")))


def seal(step: Step[Any]) -> None:
    if step.host_threw and step.room.undo:
        step.room.undo = Undo(step.room.undo.move, step.room.undo.by, barred="undo_throw")


def meant_by(room: Room[Any], player_id: int | None) -> Undo | None:
    """Somebody else's late writing is passed over."""
    return _beneath(room.undo) if room.undo and room.undo.by != player_id else room.undo


def withdrawn_by(room: Room[Any], player_id: int | None) -> Held | None:
    """What they sent last, if it still waits. Their UNDO then takes that back, and nothing else."""
    if not (player_id and room.holding.queue):
        return None
    return next((held for held in reversed(room.holding.of(player_id)) if held.is_latest and held.kind), None)


def open_to(room: Room[Any], sender: Sender) -> Undo:
    """What this sender's UNDO takes back, or Refused."""
    undo = meant_by(room, sender.player)
    if undo is None or undo.barred:
        raise Refused(undo.barred if undo else "nothing_to_undo")
    if undo.move in GAMES[room.game].writing and (writer := room.find(undo.by)):
        if writer.medium.has_device if sender.table else sender.player != writer.id:
            raise Refused("undo_writing", who=writer.name)
    if not sender.table and sender.player not in (undo.by, room.leader, *undo.owners):
        raise Refused("undo_not_yours", leader=room.name_of(room.leader))
    return undo


def facts_of(undo: Undo, room: Room[Any]) -> dict[str, Any]:
    names = [player.name for player in room.players if player.id in undo.players]
    by = room.find(undo.by)
    return {"move": undo.move, "by": by and by.name, "names": names, "numbers": list(undo.numbers)}


def _beneath(undo: Undo) -> Undo:
    return msgspec.structs.replace(undo.under, kept=undo.under.kept + undo.kept) if undo.under else undo
