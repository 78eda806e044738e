"""The room's standing rules, and those that wait for the leader's word. Both outlive a game."""

import msgspec

from host.games.three_man.rules.state import Dice
from host.rules import kept
from host.rules.moves import Move, Refused
from host.rules.room import Room, Row

PROPOSAL_WAITS = 30  # About a lap of the dice.


class Rule(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    text: str
    by: int | None = None


class Proposal(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    by: int
    wait: int  # The room's count of waits when it was made.
    text: str = ""
    row: Row | None = None


def rules_of(room: Room[Dice]) -> list[Rule]:
    return kept.read(room, "rules", list[Rule])


def texts_of(room: Room[Dice]) -> list[str]:
    return [rule.text for rule in rules_of(room)]


def proposals_of(room: Room[Dice]) -> list[Proposal]:
    """Oldest first, without those that have lapsed."""
    made = kept.read(room, "proposals", list[Proposal])
    return [each for each in made if room.waits - each.wait <= PROPOSAL_WAITS and room.name_of(each.by)]


def meant_by(room: Room[Dice], drop: Move) -> list[Rule] | Row | None:
    """The rules in `words`, or else the one with this number. Failing that, `numbers` are a row's trigger."""
    numbered = enumerate(rules_of(room), 1)
    rules = [rule for at, rule in numbered if rule.text in drop.words or (at,) == drop.numbers]
    return rules or next((row for row in room.house_rules if row.trigger == drop.numbers), None)


def which_rule(room: Room[Dice]) -> Refused:
    numbered = list(enumerate(texts_of(room), 1))
    return Refused("which_rule", rules=numbered) if numbered else Refused("no_rule_stands")


def keep_rules(room: Room[Dice], rules: list[Rule]) -> None:
    kept.write(room, "rules", rules)


def keep_proposals(room: Room[Dice], proposals: list[Proposal]) -> None:
    kept.write(room, "proposals", proposals)
