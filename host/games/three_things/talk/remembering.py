"""What the host remembers of 3 Things: the facts from which `show.toml` picks its lines. All of them are public."""

from collections import Counter
from itertools import pairwise
from statistics import mean

from host.games.three_things.rules import audience, ranking, reruns
from host.games.three_things.rules.state import HAND, Pitch, Survival
from host.games.three_things.talk.quotes import best_words, words_in
from host.games.three_things.talk.remarks import remarks_on
from host.rules.moves import Event
from host.rules.room import Player, Room
from host.talk.night import Chapter, Plan
from host.talk.telling.show import Facts, Result, Results
from host.talk.telling.wording import fill

TIEBREAK = 0  # As a plan's round.
THE_ROOM = "The room"  # As a plan's judge.
RECALLED = 120  # Plans, so that a long night makes no move slow.


def plans(room: Room[Survival], known: list[Plan]) -> list[Plan]:
    """The room holds only the latest plans and scores, and those replace what was known of them."""
    state = room.state
    latest = [(pitch, pitch.round) for pitch in state.before_tiebreak]
    latest += [(pitch, TIEBREAK if state.survivors else pitch.round) for pitch in state.pitches]
    settled = min([state.round, *(round for _, round in latest if round)])
    found = [plan for plan in known if TIEBREAK < plan.round < settled]
    found += [
        Plan(
            p.player,
            room.player(p.player).name,
            round,
            p.scenario,
            p.things,
            p.plan,
            _cheers(room, p),
            twist=p.twist,
        )
        for p, round in latest
        if room.find(p.player)
    ]
    awards = {(award.player, award.round): award for award in state.awards}
    put_away = {(pitch.player, pitch.round): pitch for pitch in state.put_away}
    for plan in found:
        if pitch := put_away.get((plan.player, plan.round)):  # Watchers cheer with no move to tell of it.
            plan.cheers = pitch.all_cheers
        if award := awards.get((plan.player, plan.round)):
            plan.count, plan.judge = award.count, THE_ROOM if award.tally else room.name_of(award.judge) or ""
            plan.voted = award.tally is not None
            plan.remark = award.remark or " ".join(remarks_on(award.rulings, room.seed))
    return found


def _cheers(room: Room[Survival], pitch: Pitch) -> int:
    return len(pitch.cheers) + audience.cheers(room, pitch)


def quote_of(plan: Plan) -> str:
    return best_words(plan.plan, (plan.scenario, *plan.things))


def noticed(event: Event, room: Room[Survival], night: list[Chapter]) -> Facts:
    tonight = [plan for chapter in night for plan in chapter.plans][-RECALLED:]
    if event.kind in ("round", "round_auto", "round_timed"):
        return _of_a_round(event.facts["judge"], tonight)
    at = next((at for at in reversed(range(len(tonight))) if tonight[at].player in event.about), None)
    if at is None:
        return {}
    plan, earlier = tonight[at], tonight[:at]
    facts = {"quote": quote_of(plan), "cheers": plan.cheers, "length": len(plan.plan.split())}
    if event.kind.startswith("awarded"):
        rounds = [award.round for award in room.state.awards if award.player == plan.player]
        return facts | _of_a_verdict(plan, earlier) if rounds[-1:] == [plan.round] else {}
    return facts | _of_its_things(plan, earlier) | _of_its_words(plan, earlier, room)


def _counts_given_by(judge: str, plans: list[Plan]) -> Facts:
    counts = [plan.count for plan in plans if judge and plan.judge == judge and plan.count is not None]
    return {"verdicts": len(counts), "average": mean(counts) if counts else None, "given": sum(counts)}


def _of_a_round(judge: str | None, tonight: list[Plan]) -> Facts:
    own = [plan for plan in tonight if plan.name == judge and plan.judge not in ("", THE_ROOM)]
    slighted = own[-1].judge if own and own[-1].count == 0 else ""
    old = [plan for plan in tonight[:-4] if plan.cheers or plan.count == HAND]
    best = max(reversed(old), key=lambda plan: plan.cheers, default=None)
    recalled = {"old_name": best.name, "old_quote": quote_of(best)} if best else {}
    return _counts_given_by(judge or "", tonight) | {"slighted_by": slighted} | recalled


def _of_a_verdict(plan: Plan, earlier: list[Plan]) -> Facts:
    own = [each.count for each in earlier if each.player == plan.player and each.count is not None]
    run = next((back for back, count in enumerate(reversed(own)) if count != plan.count), len(own)) + 1
    got = [each.count for each in earlier if (each.name, each.judge) == (plan.judge, plan.name)]
    # Only every third verdict is spared for a quote, or that would be all there is.
    spare = len(earlier) % 3 == 0 and bool(plan.judge)  # The host's own rulings have just quoted it.
    facts = {"judge": plan.judge, "run": run, "got": got[-1] if got else None, "spare": spare}
    return facts | _counts_given_by(plan.judge, earlier)


def _of_its_things(plan: Plan, earlier: list[Plan]) -> Facts:
    held = Counter(thing for each in earlier if each.player == plan.player for thing in each.things)
    favourite = max(plan.things, key=held.__getitem__)
    facts: Facts = {"favourite": favourite, "times": held[favourite] + 1}
    for each in earlier:
        shared = next((thing for thing in plan.things if thing in each.things), None)
        if shared and each.player != plan.player and each.count in (0, HAND):
            facts |= {"old_thing": shared, "old_name": each.name, "old_count": each.count}
    return facts


def _original_of(plan: Plan, earlier: list[Plan]) -> Plan | None:
    """Where all of it is a rerun. As in a ruling, two may have one idea in a round."""
    before = [each for each in earlier if (each.round, each.scenario) != (plan.round, plan.scenario)]
    new, *old = (reruns.Written(each.plan, tuple(each.things), each.scenario) for each in (plan, *before))
    first, *others = reruns.sources(new, old)
    return None if first is None or None in others else before[first]


def _of_its_words(plan: Plan, earlier: list[Plan], room: Room[Survival]) -> Facts:
    twin = _original_of(plan, earlier) if plan.plan else None
    words = set(words_in(plan.plan))
    named = [
        other
        for other in room.seated
        if other.id != plan.player and other.name in plan.plan and set(words_in(other.name)) <= words
    ]
    named.sort(key=lambda other: other.id != room.state.judge)
    return {
        "same_as": twin and twin.name,
        "own_rerun": twin and twin.player == plan.player,
        "names": named and named[0].name,
        "names_the_judge": any(other.id == room.state.judge for other in named[:1]),
        "shouts": plan.plan.isupper() or plan.plan.count("!") >= 3,
    }


def results(room: Room[Survival], chapter: Chapter) -> Results:
    rations, players = room.state.rations, []
    for player in room.seated:
        total = rations.get(player.id, 0)
        facts = _of_a_player(player, chapter.plans) | {"survivor": player.id in room.state.survivors}
        score = "{total:ration/rations}" + " in {played:round/rounds}" * ranking.is_per_round(room)
        score = fill(score, {"total": total, "played": room.state.played.get(player.id, 0)})
        if (run := room.state.run) and run.player == player.id:
            score = fill("{cards:card/cards}", {"cards": run.cards})
        players.append(Result(player, -float(ranking.merit(room, player.id)), score, facts))
    return Results(players, _of_the_game(room, chapter.plans))


def _of_a_player(player: Player, plans: list[Plan]) -> Facts:
    own = [plan for plan in plans if plan.player == player.id]
    counts = [plan.count for plan in own if plan.count is not None]
    lengths = [len(plan.plan.split()) for plan in own if plan.plan]
    favourite, times = (Counter(thing for plan in own for thing in plan.things).most_common(1) or [("", 0)])[
        0
    ]
    best = max(own, key=lambda plan: (bool(quote_of(plan)), plan.cheers, plan.count or 0), default=None)
    judging = _counts_given_by(player.name, plans)
    return judging | {
        "plans": len(own),
        "cheers": sum(plan.cheers for plan in own),
        "perfect": sum(plan.count == HAND and plan.judge != THE_ROOM for plan in own),
        "backing": max((plan.count or 0 for plan in own if plan.judge == THE_ROOM), default=0),
        "zeros": counts.count(0),
        "comebacks": sum(a == 0 and b == HAND for a, b in pairwise(counts)),
        "longest": max(lengths, default=0),
        "shortest": min(lengths, default=0),
        "brevity": -min(lengths, default=1000),
        "live": sum(not plan.plan and bool(plan.count) for plan in own),
        "favourite": favourite,
        "times": times,
        "quote": best and quote_of(best),
        "things": best and best.things,
        "strictness": judging["average"] is not None and HAND - judging["average"],
    }


def _of_the_game(room: Room[Survival], plans: list[Plan]) -> Facts:
    won = max(
        (plan for plan in plans if plan.player in room.winners and plan.count),
        key=lambda p: p.count or 0,
        default=None,
    )
    losses = [plan for plan in plans if plan.count == 0 and plan.player not in room.winners]
    lost = min(reversed(losses), key=lambda plan: room.state.rations.get(plan.player, 0), default=None)
    if (run := room.state.run) and not run.left:
        last = {"last_thing": plans[-1].things[0]} if plans else {}
        return {"fallen": room.player(run.player).name} | last
    facts: Facts = {"disasters": len({plan.scenario for plan in plans})}
    if won:
        facts |= {"winner": won.name, "thing": won.things[0], "other_thing": won.things[-1]}
    return facts | ({"loser": lost.name, "lost_thing": lost.things[0]} if lost else {})
