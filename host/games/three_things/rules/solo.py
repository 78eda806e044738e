"""Playing alone with `lives`: card after card, until none is left."""

from host.games.three_things.rules import daily
from host.games.three_things.rules.options import JUDGE, OPTIONS
from host.games.three_things.rules.state import Run, Survival
from host.rules import bests, choosing, controls
from host.rules.game import GAMES
from host.rules.moves import Move, Refused
from host.rules.room import Room
from host.rules.step import Step

TO_SURVIVE, USUAL_LIVES = 2, 3
UNHURRIED = 3  # Multiplies the usual time to grab, since there is nobody to race.
BESTS = tuple(f"lives {count}" for count in range(1, OPTIONS["lives"].limits[1] + 1))


def lives(room: Room[Survival]) -> int:
    """As they are set, whether or not they count."""
    return int(GAMES[room.game].option(room, "lives"))


def is_set_up(room: Room[Survival]) -> bool:
    """Whether a game that began now would be played for lives."""
    return bool(lives(room)) and room.options.judge == "auto" and len(room.present) <= 1


def is_for_lives(room: Room[Survival]) -> bool:
    """Of this game, or between games of the next."""
    return bool(room.state.run) if room.running else is_set_up(room)


def is_on_offer(room: Room[Survival]) -> bool:
    return not room.running and len(room.present) == 1 and JUDGE in room.helpers and not is_set_up(room)


def best(room: Room[Survival], player_id: int, of_lives: int) -> int:
    return bests.of(room, room.player(player_id), BESTS[of_lives - 1])


def go(step: Step[Survival], move: Move) -> None:
    """SOLO sets it up and starts it."""
    if len(step.room.present) != 1:
        raise Refused("solo_takes_one")
    step.need_leader()
    choosing.change(step.room, {"judge": "auto", "lives": lives(step.room) or USUAL_LIVES})
    controls.go(step, move)


def begin(step: Step[Survival]) -> None:
    room, [player] = step.room, step.room.present
    count = lives(room)
    first = daily.card(step.now).key if not step.state.round and daily.is_due(step) else ""
    run = step.state.run = Run(player.id, count, count, best(room, player.id, count), daily=first)
    step.tell("solo_begins", player, lives=count)
    step.tell("best_to_beat" if run.to_beat else "no_best_yet", player, best=run.to_beat)


def review(step: Step[Survival]) -> bool:
    """Between two cards, where lives may begin or cease to count. Whether they have just ceased."""
    room, state, run = step.room, step.state, step.state.run
    if run is None and is_set_up(room) and set(state.rations) == {room.present[0].id}:
        begin(step)
    elif run and run.left and not (is_set_up(room) and room.present[0].id == run.player):
        kind = (
            "solo_called_off"
            if [player.id for player in room.present] == [run.player]
            else "solo_has_company"
        )
        step.tell(kind, room.present, name=room.player(run.player).name, cards=run.cards)
        tell_the_best(step, run)
        state.run = None
        return True
    return False


def grab_seconds(room: Room[Survival]) -> float:
    seconds = room.options.grab_seconds
    return seconds * UNHURRIED if room.state.run and seconds == OPTIONS["grab_seconds"].default else seconds


def spend_the_redraw(step: Step[Survival], run: Run) -> None:
    """One, for a card that they cannot stand. With more, a best would only show patience."""
    if run.redrawn:
        raise Refused("redraw_spent")
    run.redrawn = True
    step.tell("only_redraw", step.room.player(run.player))


def count_the_card(step: Step[Survival], run: Run) -> None:
    """A card that was passed, or missed, has no rations."""
    player, state = step.room.player(run.player), step.state
    rations = sum(
        award.rations for award in state.awards if (award.player, award.round) == (run.player, state.round)
    )
    if rations < TO_SURVIVE:
        run.left -= 1
        kind = "life_lost" if run.left > 1 else "last_life" if run.left else "no_life_left"
        step.tell(kind, player, count=rations, left=run.left)
        return
    run.cards += 1
    step.tell("card_survived", player, count=rations, cards=run.cards)
    bests.reach(step.room, player, BESTS[run.lives - 1], run.cards)
    if run.to_beat and run.cards - run.to_beat in (0, 1):
        step.tell("best_beaten" if run.cards > run.to_beat else "best_equalled", player, best=run.to_beat)


def finish(step: Step[Survival], run: Run) -> None:
    player = step.room.player(run.player)
    step.tell(
        "solo_over",
        step.room.present,
        name=player.name,
        cards=run.cards,
        total=step.state.rations.get(run.player, 0),
    )
    tell_the_best(step, run)
    step.end([player] if player.seated else [])


def tell_the_best(step: Step[Survival], run: Run) -> None:
    if run.cards or run.to_beat:
        kind = "best_stands" if run.cards <= run.to_beat else "new_best" if run.to_beat else "first_best"
        step.tell(kind, step.room.player(run.player), cards=run.cards, best=run.to_beat)
