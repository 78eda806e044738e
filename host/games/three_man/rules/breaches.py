"""Calling somebody out for breaking a standing rule."""

from host.games.three_man.rules import feats, rulebook
from host.games.three_man.rules.sips import deal
from host.games.three_man.rules.state import Dice
from host.rules.moves import Move, Refused
from host.rules.room import THE_TABLE, Undo
from host.rules.step import Step

MOST_SIPS = 2


class Breach(Move, frozen=True, kw_only=True):
    """`players` holds the culprit, and `numbers` the sips if it is not one."""

    by_table: bool = False  # Nobody knows who called it, whomever the table seems to speak for.


def sip(step: Step[Dice], move: Move) -> None:
    state, sender, sips = step.state, step.sender.player, move.numbers[0] if move.numbers else 1
    caller = None if isinstance(move, Breach) and move.by_table else step.room.find(sender)
    if not rulebook.rules_of(step.room):
        raise Refused("no_rule_stands")
    if not 1 <= sips <= MOST_SIPS:
        raise Refused("bad_breach", limit=MOST_SIPS)
    culprit, caller_id = step.need_present(move.players[0]), caller.id if caller else THE_TABLE
    if caller_id in state.called:
        raise Refused("called_already" if caller else "table_called_already")
    state.called.append(caller_id)
    state.quiet_turns = 0
    feats.add(state, "breaches", culprit.id)
    if caller is culprit:
        step.tell("owned_up", culprit)
    elif caller:
        feats.add(state, "calls", caller.id)
        step.tell("breach", culprit, caller=caller.name)
    else:
        step.tell("breach_by_table", culprit)
    deal(step, [culprit], sips, "breach")
    if caller is not culprit:
        step.tell("may_contest", culprit)
    owners = (culprit.id, sender) if sender else (culprit.id,)
    step.threw_for = Undo(move.name, caller.id if caller else None, players=(culprit.id,), owners=owners)
