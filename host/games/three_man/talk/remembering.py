"""What the host remembers of 3 Man: the facts from which `show.toml` picks its lines."""

from host.games.three_man.rules import rulebook
from host.games.three_man.rules.state import Dice
from host.rules.moves import Event
from host.rules.room import Player, Room
from host.talk.night import Chapter
from host.talk.telling.show import Facts, Result, Results
from host.talk.telling.wording import fill

_FEATS = ("doubles", "races_lost", "crowns", "rolls", "blanks", "dealt", "streak", "reign", "given")
_OF_THE_LAW = ("breaches", "calls")
REMINDER_EVERY = 4  # Turns in which no rule was made or broken.


def noticed(event: Event, room: Room[Dice], night: list[Chapter]) -> Facts:
    state, subject = room.state, room.find(event.about[0]) if event.about else None
    three_man, roller = room.find(state.three_man), room.find(state.roller)
    earlier = [chapter for chapter in night if chapter.standings and chapter.number < room.games]
    champions = [standing.name for chapter in earlier[-1:] for standing in chapter.standings if standing.won]
    facts: Facts = {
        "three_man": three_man and three_man.name,
        "reigning": state.reign,
        "last_reign": state.last_reign,
        "forgotten_rule": _forgotten_rule(room),
    }
    if subject is None or len(event.about) > 1:
        return facts
    facts |= _of_a_player(subject, room) | {"name": subject.name, "champion": subject.name in champions}
    if roller and event.kind == "given":
        gifts = state.feats.get(f"gave {roller.id}", {}).get(subject.id, 0)
        facts |= {"gifts": gifts, "owed": state.feats.get(f"gave {subject.id}", {}).get(roller.id, 0)}
    return facts


def _forgotten_rule(room: Room[Dice]) -> str:
    """Each in turn, when the table has gone a while without minding any."""
    rules, (nth, since) = rulebook.texts_of(room), divmod(room.state.quiet_turns, REMINDER_EVERY)
    return rules[(nth - 1) % len(rules)] if rules and nth and not since else ""


def _of_a_player(player: Player, room: Room[Dice]) -> Facts:
    state = room.state
    facts: Facts = {feat: state.feats.get(feat, {}).get(player.id, 0) for feat in (*_FEATS, *_OF_THE_LAW)}
    laws = [rule.text for rule in rulebook.rules_of(room) if rule.by == player.id]
    tally, others = (
        state.sips.get(player.id, 0),
        [state.sips.get(p.id, 0) for p in room.seated if p is not player],
    )
    victim, gifts = max(
        state.feats.get(f"gave {player.id}", {}).items(), key=lambda each: each[1], default=(0, 0)
    )
    was_last = state.feats.get("last_by", {}).get(player.id, 0)
    return facts | {
        "tally": tally,
        "laws": len(laws),
        "law": laws[-1] if laws else "",
        "victim": room.name_of(victim),
        "most_gifts": gifts,
        "comeback": was_last if others and tally < min(others) else 0,
    }


def results(room: Room[Dice]) -> Results:
    players = []
    for player in room.seated:
        facts = _of_a_player(player, room)
        players.append(Result(player, facts["tally"], fill("{tally:point/points}", facts), facts))

    def holder(fact: str) -> Facts:
        best = max(players, key=lambda result: result.facts[fact], default=None)
        return {fact: best.facts[fact], f"{fact}_by": best.player.name} if best else {}

    giver = max(players, key=lambda result: result.facts["most_gifts"], default=None)
    facts = {"three_man": room.name_of(room.state.three_man)}
    facts |= holder("reign") | holder("most_gifts") | holder("races_lost") | holder("breaches")
    facts |= {"rule": next(reversed(rulebook.texts_of(room)), "")}
    return Results(players, facts | {"victim": giver and giver.facts["victim"]})
