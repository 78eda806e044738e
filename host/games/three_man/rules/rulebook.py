"""The room's standing rules, and those that wait for the leader's word. Both outlive a game."""

import msgspec

from host.games.three_man.rules.state import Dice
from host.rules.room import Room, Row

_SHELF = "3man"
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
    return msgspec.convert(room.kept.get(_SHELF, {}).get("rules", []), list[Rule])


def texts_of(room: Room[Dice]) -> list[str]:
    return [rule.text for rule in rules_of(room)]


def proposals_of(room: Room[Dice]) -> list[Proposal]:
    """Oldest first, without those that have lapsed."""
    kept = msgspec.convert(room.kept.get(_SHELF, {}).get("proposals", []), list[Proposal])
    return [each for each in kept if room.waits - each.wait <= PROPOSAL_WAITS and room.name_of(each.by)]


def keep_rules(room: Room[Dice], rules: list[Rule]) -> None:
    _keep(room, "rules", rules)


def keep_proposals(room: Room[Dice], proposals: list[Proposal]) -> None:
    _keep(room, "proposals", proposals)


def _keep(room: Room[Dice], name: str, entries: list[Rule] | list[Proposal]) -> None:
    # By way of JSON, so that it loads back the same: a row's tuple becomes a list.
    room.kept.setdefault(_SHELF, {})[name] = msgspec.json.decode(msgspec.json.encode(entries))
