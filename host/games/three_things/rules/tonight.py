"""The plans that the room has heard tonight, as the host's rulings need them. UNDO rewinds this with the rest."""

import msgspec

from host.games.three_things.rules import reruns
from host.games.three_things.rules.options import JUDGE
from host.games.three_things.rules.state import PASSING, Earlier, Ruling, Survival
from host.rules import kept
from host.rules.room import Room

# Some 250 plans with their cards. Beyond that the oldest go, so that no move gets slow.
KEPT_CHARACTERS = 60_000


class Heard(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    player: int
    game: int
    round: int
    card: str
    things: list[str]
    plan: str
    reasons: list[str] = []  # For each Thing, where the host ruled.
    recalled: bool = False  # A remark on it looked back.

    @property
    def written(self) -> reruns.Written:
        return reruns.Written(self.plan, tuple(self.things), self.card)

    @property
    def passed(self) -> list[bool]:
        return [reason in PASSING for reason in self.reasons]


def heard(room: Room[Survival]) -> list[Heard]:
    return kept.read(room, "heard", list[Heard])


def note(room: Room[Survival], player_id: int, rulings: list[Ruling]) -> None:
    """Their latest plan is final, and its writer known. After an appeal it is noted again."""
    pitch = next((each for each in reversed(room.state.pitches) if each.player == player_id), None)
    host_may_rule = JUDGE in room.helpers or room.state.auto
    if not (pitch and pitch.plan and host_may_rule):
        return
    new = Heard(player_id, room.games, pitch.round, pitch.scenario, list(pitch.things), pitch.plan)
    new.reasons = [ruling.reason for ruling in rulings]
    new.recalled = any(ruling.earlier for ruling in rulings)
    plans = heard(room)
    key = (new.player, new.game, new.round, new.card)
    at = next(
        (at for at, old in enumerate(plans) if (old.player, old.game, old.round, old.card) == key), len(plans)
    )
    plans[at : at + 1] = [new]
    while sum(len(each.plan) + len(each.card) for each in plans) > KEPT_CHARACTERS:
        del plans[0]
    kept.write(room, "heard", plans)


def whose(room: Room[Survival], old: Heard, player_id: int) -> str:
    """The name of an earlier plan's writer, which is empty where it is this player."""
    writer = room.find(old.player)
    if old.player == player_id:
        return ""
    return writer.name if writer and writer.status != "kicked" else "somebody"


def first_uses(room: Room[Survival], player_id: int) -> list[Earlier | None]:
    """For each of their Things, where its part of the plan was heard before.

    Two may have one idea in a round, so that round's plans count only against what was written after the reading began.
    """
    state, hand, plans = room.state, room.state.hands[player_id], heard(room)

    def used(text: str, among: list[Heard]) -> list[Heard | None]:
        places = reruns.sources(
            reruns.Written(text, tuple(hand.names), state.scenario), [old.written for old in among]
        )
        return [None if place is None else among[place] for place in places]

    now = [old for old in plans if (old.game, old.round) == (room.games, state.round)]
    found = used(hand.plan, [old for old in plans if old not in now])
    if hand.unheard is not None and hand.unheard != hand.plan:
        copied = zip(found, used(hand.plan, now), used(hand.unheard, now), strict=True)
        found = [old or (None if already else late) for old, late, already in copied]
    return [Earlier("plan", whose(room, old, player_id), old.card) if old else None for old in found]
