"""With `judge: room`: the plans are read with no names, everybody votes, and the writers are revealed.

A plan is in `heats` until its reveal, and only then among the public `pitches`. Nothing is told of a heat but what
`Pitch.things` and `Pitch.plan` hold.
"""

from math import ceil

from host.games.three_things.rules import audience, forms, pitching, scoring
from host.games.three_things.rules.state import HAND, Award, Pitch, Survival, Tally
from host.rules.moves import Move, Refused
from host.rules.room import Room
from host.rules.step import Step

ONE_HEAT_UP_TO, LARGEST_HEAT = 6, 4
LATE_SECONDS = 10
FAVOURITE, TIED_FAVOURITE, UNOPPOSED = 2, 1, 1


def heats_for(plans: int) -> int:
    return 1 if plans <= ONE_HEAT_UP_TO else ceil(plans / LARGEST_HEAT)


def begin(step: Step[Survival]) -> None:
    state, room = step.state, step.room
    audience.keep_answers(room)
    pitching.put_away_old_pitches(state)
    for who in state.hands:
        forms.take_plan(room, who)
    plans = [pitching.pitch_of(room, who) for who, hand in state.hands.items() if hand.plan and hand.things]
    plans.sort(key=lambda pitch: (pitch.plan, pitch.things))  # So that the order owes nothing to the seats.
    step.chance().shuffle(plans)
    room.phase = "ballot"
    step.host_threw = True  # Whoever took a plan back now would be seen to have written it.
    if len(plans) > 1:
        count = heats_for(len(plans))
        state.heats, state.heat_count = [plans[n::count] for n in range(count)], count
        _read_out(step)
    elif plans:
        [only], writer = plans, room.player(plans[0].player)
        state.pitches, state.revealed = [only], [only.player]
        step.tell("unopposed", writer, things=only.things, plan=only.plan, count=UNOPPOSED * state.worth)
        scoring.credit(step, writer, Award(writer.id, state.round, UNOPPOSED, tally=Tally(1)))
    else:
        step.tell("no_plans", room.present)


def _read_out(step: Step[Survival]) -> None:
    state, room = step.state, step.room
    state.ballots, state.poll = {}, audience.new_key(room, f"heat {state.heat_number}")
    kind = "heat" if state.heat_count > 1 else "plans_are_in"
    step.tell(kind, heat=state.heat_number, heats=state.heat_count, plans=len(state.heat))
    entry = "bare_entry" if all_hold_the_same(state) else "entry"
    for number, pitch in enumerate(state.heat, 1):
        pitch.poll = f"{state.poll} {number}"
        step.tell(entry, who=str(number), things=pitch.things, plan=pitch.plan)
    for number, pitch in enumerate(state.heat, 1):
        if (writer := room.player(pitch.player)).present:
            step.tell("own_entry", writer, number=number)
    step.wait("ballot", room.options.turn_seconds)


def all_hold_the_same(state: Survival) -> bool:
    """The twist has named those Things, so no plan needs to."""
    return bool(state.twist and state.twist.shared == HAND)


def own_number(state: Survival, player_id: int) -> int | None:
    return next((number for number, pitch in enumerate(state.heat, 1) if pitch.player == player_id), None)


def voters(room: Room[Survival]) -> list[int]:
    return [player.id for player in room.present if player.id not in room.state.ballots]


def _chosen(step: Step[Survival], move: Move, own: str) -> int:
    """The table is never told whose plan it is. It may name their own, which then counts for nothing."""
    if not step.state.heat:
        raise Refused("too_late")
    if len(move.numbers) != 1 or not 0 < move.numbers[0] <= len(step.state.heat):
        raise Refused(f"{move.name}_by_number", last=len(step.state.heat))
    if move.numbers[0] == own_number(step.state, step.actor.id) and not step.sender.table:
        raise Refused(own)
    return move.numbers[0]


def vote(step: Step[Survival], move: Move) -> None:
    step.state.ballots[step.actor.id] = number = _chosen(step, move, "own_vote")
    step.tell("voted_for_plan", step.actor, number=number)


def refuse_a_late_vote(step: Step[Survival], move: Move) -> None:
    """A text that crossed the end of the ballot would be taken for a chip's number."""
    closed_at = step.state.missed.get(step.actor.id)
    in_flight = closed_at is not None and step.actor.medium.lags and step.clock <= closed_at + LATE_SECONDS
    if in_flight and len(move.numbers) == 1 and move.numbers[0] <= len(step.state.revealed):
        raise Refused("vote_too_late")


def cheer(step: Step[Survival], move: Move) -> None:
    """Nobody hears of it before the reveal, since it shows who did not write the plan."""
    number = _chosen(step, move, "own_cheer")
    pitch, fan = step.state.heat[number - 1], step.actor
    if fan.id not in (pitch.player, *pitch.cheers):
        pitch.cheers.append(fan.id)
    step.tell("cheered_plan", fan, number=number)


def close(step: Step[Survival]) -> None:
    reveal(step)
    if step.state.heats:
        _read_out(step)


def reveal(step: Step[Survival]) -> None:
    state, room = step.state, step.room
    audience.keep_answers(room)
    step.host_threw = True  # Nobody may vote again, knowing the writers.
    awards = [_award(room, number, pitch) for number, pitch in enumerate(state.heat, 1)]
    heat, state.missed = state.heats.pop(0), dict.fromkeys(voters(room), step.clock)
    state.pitches += heat
    state.revealed, state.ballots = [pitch.player for pitch in heat], {}
    most = max(award.count for award in awards)
    for award in sorted(awards, key=lambda award: award.count):
        scoring.credit(step, room.player(award.player), award)
        _tell(step, award, won=0 < award.count == most and sum(each.count == most for each in awards) == 1)
    tally = [(n, room.player(award.player).name, award.rations) for n, award in enumerate(awards, 1)]
    step.tell("writers", room.present, tally=tally)


def _award(room: Room[Survival], number: int, pitch: Pitch) -> Award:
    state, favourites = room.state, room.crowd.favourites(room.state.poll)
    cast = {
        voter: choice
        for voter, choice in state.ballots.items()
        if room.player(voter).seated and choice != own_number(state, voter)
    }
    fans = [voter for voter, choice in cast.items() if choice == number]
    bonus = (FAVOURITE if len(favourites) == 1 else TIED_FAVOURITE) * (str(number) in favourites)
    watchers = room.crowd.tallies.get(state.poll, {}).get(str(number), 0)
    tally = Tally(number, fans, watchers, bonus, forfeit=bool(fans) and pitch.player not in cast)
    return Award(pitch.player, state.round, bonus + (0 if tally.forfeit else len(fans)), tally=tally)


def _tell(step: Step[Survival], award: Award, *, won: bool) -> None:
    tally, writer = award.tally, step.room.player(award.player)
    assert tally
    kind = "none" if not tally.voters else "forfeit" if tally.forfeit else "best" if won else "some"
    if kind == "best" and tally.bonus:  # A plan with more votes may have come just before it.
        kind = "carried"
    step.tell(f"revealed_{kind}", writer, number=tally.number, votes=len(tally.voters))
    if tally.forfeit:
        step.tell("own_forfeit", writer)
    if tally.bonus:
        kind = "crowds_favourite" if tally.bonus == FAVOURITE else "crowds_tie"
        step.tell(kind, writer, count=tally.bonus * award.worth)


def credit_the_rest(step: Step[Survival]) -> None:
    """Who had no plan is told only now."""
    scored = {award.player for award in step.state.awards if award.round == step.state.round}
    for who in [who for who in step.state.hands if who not in scored]:
        player = step.room.player(who)
        scoring.credit(step, player, Award(who, step.state.round, 0))
        if player.present and scored:
            step.tell("planless", player)
