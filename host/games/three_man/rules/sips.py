"""Dealing sips. The tally is what the rules dealt; care changes only what people are told."""

from collections.abc import Iterable

from host.games.three_man.rules import feats
from host.games.three_man.rules.state import Blow, Dice
from host.rules.moves import Move, Refused
from host.rules.room import Player
from host.rules.step import Step

CAP_WINDOW = 15 * 60


def _drinks(step: Step[Dice], player: Player) -> bool:
    return player.present and not player.sober and step.room.options.drinks == "sips"


def _allowed(step: Step[Dice], player: Player, sips: int) -> int:
    cap = step.room.options.sip_cap
    player.told = [(at, count) for at, count in player.told if at > step.now - CAP_WINDOW]
    return max(0, min(sips, cap // 4 - sum(count for _, count in player.told))) if cap else sips


def deal(step: Step[Dice], players: Iterable[Player], sips: int, why: str) -> None:
    for player in players:
        step.state.sips[player.id] = step.state.sips.get(player.id, 0) + sips
        _note_feats(step, player, sips, why)
        told = water = 0
        if _drinks(step, player):
            told = _allowed(step, player, sips)
            water = sips - told
            if told and step.room.options.sip_cap:
                player.told.append((step.now, told))
        step.state.dealt = [*step.state.dealt[-63:], Blow(player.id, sips, why, told, water)]
        step.tell("sips", player, sips=sips, told=told, water=water, owed=player.present, why=why)


def _note_feats(step: Step[Dice], player: Player, sips: int, why: str) -> None:
    state = step.state
    feats.add(state, "dealt", state.roller or 0, sips * (player.id != state.roller and why != "breach"))
    others = [state.sips.get(other.id, 0) for other in step.room.seated if other is not player]
    feats.record(state, "last_by", player.id, state.sips[player.id] - max(others, default=0))


def _culprit(step: Step[Dice], move: Move) -> Player:
    if not getattr(step.room.options, move.name):
        raise Refused("rule_is_off", rule=move.name.upper())
    return step.need_present(move.players[0]) if move.players else step.actor


def sloppy(step: Step[Dice], move: Move) -> None:
    player = _culprit(step, move)
    step.tell("sloppy", player)
    deal(step, [player], 1, "sloppy")


def spill(step: Step[Dice], move: Move) -> None:
    player = _culprit(step, move)
    step.state.spills[player.id] = step.state.spills.get(player.id, 0) + 1
    if not _drinks(step, player):
        step.tell("spill_noted", player)
    else:
        step.tell("spill" if _allowed(step, player, 1) else "spill_water", player)
