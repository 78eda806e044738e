"""Making and dropping house rules. The leader makes them, a roll may earn one, and anybody may propose one."""

from host.games.three_man.rules import rulebook, table, turn
from host.games.three_man.rules.rulebook import Proposal, Rule
from host.games.three_man.rules.state import Dice
from host.games.three_man.rules.table import SetRule
from host.rules.game import need_turn
from host.rules.moves import Move, Refused
from host.rules.names import same_key
from host.rules.room import Player, Row
from host.rules.step import Step

MAX_RULES = 8
MAX_RULE_TEXT = 100
FORM = "rule"


def rule(step: Step[Dice], move: Move) -> None:
    """A row, or else a standing rule in `text`."""
    row = move.row if isinstance(move, SetRule) else None
    if earner := _earner(step, row):
        _enact(step, move.text, row, earner.id, earned=True)
        _spend(step, earner)
    elif step.leads:
        # The big screen cannot tell who spoke.
        _enact(step, move.text, row, None if step.sender.table else step.sender.player)
    elif isinstance(move, SetRule) and not move.may_be_proposed:
        step.need_leader()
    else:
        _propose(step, move.text, row)


def ready_rule(step: Step[Dice], move: Move) -> None:
    """One of those on offer, by its number."""
    if step.room.phase != "make":
        raise Refused("too_late")
    maker, offers = need_turn(step), step.state.tasks[0].offers
    if not 1 <= move.numbers[0] <= len(offers):
        raise Refused("no_such_offer", count=len(offers))
    _enact(step, offers[move.numbers[0] - 1], None, maker.id, earned=True)
    _spend(step, maker)


def put_off(step: Step[Dice], move: Move) -> None:
    step.need_phase("make")
    need_turn(step)
    turn.save_the_rule(step)


def _earner(step: Step[Dice], row: Row | None) -> Player | None:
    """Whose earned rule this is. Words that the table hears while one is due are that player's."""
    room, maker = step.room, step.sender.player
    if maker is None and row is None and room.phase == "make":
        maker = step.state.tasks[0].player
    return room.find(maker) if room.running and maker in step.state.earned else None


def _spend(step: Step[Dice], maker: Player) -> None:
    state = step.state
    state.earned.remove(maker.id)
    step.room.drafts.get(maker.id, {}).pop(FORM, None)
    due = next((task for task in state.tasks if (task.phase, task.player) == ("make", maker.id)), None)
    if due and due is state.tasks[0]:
        turn.task_done(step)
    elif due:
        state.tasks.remove(due)


def _checked(step: Step[Dice], text: str, *, earned: bool = False) -> str:
    text, standing = " ".join(text.split()), [same_key(each) for each in rulebook.texts_of(step.room)]
    if not text:
        raise Refused("bad_rule")
    if len(text) > MAX_RULE_TEXT:
        raise Refused("too_long", limit=MAX_RULE_TEXT)
    if same_key(text) in standing:
        raise Refused("rule_stands", number=standing.index(same_key(text)) + 1)
    if len(standing) >= MAX_RULES and not earned:
        raise Refused("too_many_rules", limit=MAX_RULES)
    return text


def _enact(step: Step[Dice], text: str, row: Row | None, by: int | None, *, earned: bool = False) -> None:
    if row:
        table.lay(step, row)
        return
    rules = [*rulebook.rules_of(step.room), Rule(_checked(step, text, earned=earned), by)]
    if len(rules) > MAX_RULES:  # An earned rule is never turned away.
        step.tell("rule_retired", rule=rules.pop(0).text)
    rulebook.keep_rules(step.room, rules)
    step.state.quiet_turns = 0
    step.tell("rule_made", step.room.present, rule=rules[-1].text, number=len(rules))


def _propose(step: Step[Dice], text: str, row: Row | None) -> None:
    room, player = step.room, step.actor
    if row:
        table.check(row)
    proposal = Proposal(player.id, room.waits, "" if row else _checked(step, text), row)
    others = [each for each in rulebook.proposals_of(room) if each.by != player.id]
    rulebook.keep_proposals(room, [*others, proposal])
    _tell_of(step, "rule_proposed", proposal)


def _tell_of(step: Step[Dice], kind: str, proposal: Proposal) -> None:
    room = step.room
    concerned = [player for player in room.present if player.id in (room.leader, proposal.by)]
    step.tell(kind, concerned, by=room.name_of(proposal.by), rule=proposal.text, row=proposal.row)


def answer_proposal(step: Step[Dice], move: Move) -> None:
    """The latest, or that of the player who is named."""
    step.need_leader()
    waiting = rulebook.proposals_of(step.room)
    meant = [each for each in waiting if not move.players or each.by in move.players]
    if not meant:
        raise Refused("no_proposal")
    proposal = meant[-1]
    waiting.remove(proposal)
    rulebook.keep_proposals(step.room, waiting)
    if move.name == "allow_rule":
        _enact(step, proposal.text, proposal.row, proposal.by)
    else:
        step.tell("rule_vetoed", step.room.player(proposal.by))
    if waiting:
        _tell_of(step, "rule_still_proposed", waiting[-1])


def drop(step: Step[Dice], move: Move) -> None:
    step.need_leader()
    room, meant = step.room, rulebook.meant_by(step.room, move)
    if meant is None:
        raise rulebook.which_rule(room)
    if isinstance(meant, Row):
        room.house_rules.remove(meant)
        step.tell("rule_dropped", room.present, row=meant)
    else:
        rulebook.keep_rules(room, [each for each in rulebook.rules_of(room) if each not in meant])
        kind = "rule_dropped" if len(meant) == 1 else "rules_dropped"
        step.tell(kind, room.present, rule=meant[0].text, count=len(meant))
