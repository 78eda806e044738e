"""What a plan's rulings have in common with earlier ones, for the host to bring up."""

from collections.abc import Iterator
from itertools import takewhile

from host.games.three_things.rules import parts, tonight
from host.games.three_things.rules.state import Earlier, Ruling, Survival
from host.games.three_things.rules.tonight import Heard
from host.rules.room import Room

STREAK, HABIT = 6, 3
_HABITS = frozenset(
    "throw hide ride climb feed bribe distract disguise sell trade eat dig fly float tickle sing dance".split()
)
_FAILINGS = frozenset({"vague", "backfires", "unmentioned", "unused", "begging", "orders"})

_Found = Iterator[tuple[Ruling, Earlier]]


def look_back(room: Room[Survival], player_id: int, rulings: list[Ruling]) -> None:
    """For one Thing at most, and never in two of a player's plans running."""
    plans = tonight.heard(room)
    own = [old for old in plans if old.player == player_id]
    if any(old.recalled for old in own[-1:]) or any(ruling.earlier for ruling in rulings):
        return
    before = [old for old in plans if (old.game, old.round) != (room.games, room.state.round)]
    found = (*_streak(own, rulings), *_same_thing(room, player_id, before, rulings), *_habit(own, rulings))
    for ruling, earlier in found[:1]:
        ruling.earlier = earlier


def _streak(own: list[Heard], rulings: list[Ruling]) -> _Found:
    backwards = (passed for old in reversed(own) for passed in reversed(old.passed or [False]))
    before, more = (
        len(list(takewhile(bool, backwards))),
        len(list(takewhile(lambda each: each.passed, rulings))),
    )
    if before + more >= STREAK and more < len(rulings):
        yield rulings[more], Earlier("streak_ends", count=before + more)
    elif before + more >= STREAK:
        yield rulings[-1], Earlier("streak", count=before + more)


def _same_thing(room: Room[Survival], player_id: int, plans: list[Heard], rulings: list[Ruling]) -> _Found:
    for ruling in rulings:
        for old in [old for old in plans if old.reasons and ruling.thing in old.things][-1:]:
            kind = "thing_passed" if old.passed[old.things.index(ruling.thing)] else "thing_failed"
            yield ruling, Earlier(kind, tonight.whose(room, old, player_id))


def _habit(own: list[Heard], rulings: list[Ruling]) -> _Found:
    """Each is brought up once, in the third plan that has it."""
    for ruling in rulings:
        said = set(parts.stems(ruling.words)) - set(parts.stems(ruling.thing))
        for verb in sorted(verb for verb in _HABITS if parts.stem(verb) in said):
            if sum(parts.stem(verb) in parts.stems(old.plan) for old in own) + 1 == HABIT:
                yield ruling, Earlier("habit", word=verb, count=HABIT)
        if ruling.reason in _FAILINGS and sum(ruling.reason in old.reasons for old in own) + 1 == HABIT:
            yield ruling, Earlier("failing", count=HABIT)
