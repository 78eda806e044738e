"""The rules. They know no words, clock or channel: they change `step.state`, and tell what happened."""

import msgspec

from host import Game, Option, Refused, need_turn

OPTIONS = {"goal": Option(5, limits=(3, 20))}


class Count(msgspec.Struct, forbid_unknown_fields=True):
    """One game. It is made afresh at each start, and UNDO takes it back."""

    goal: int = 0
    total: int = 0
    turn: int | None = None


def give_turn(step, player):
    step.state.turn = player.id
    step.wait("count", step.room.options.turn_seconds)


def pass_on(step):
    give_turn(step, step.room.others_from(step.state.turn)[0])


def add(step, move):
    player, [amount] = need_turn(step), move.numbers
    if amount not in (1, 2):
        raise Refused("one_or_two")
    step.state.total += amount
    step.tell("counted", player, total=step.state.total)
    if step.state.total < step.state.goal:
        pass_on(step)
    else:
        # What is in `kept` outlives the game. It is stored as JSON, whose keys are strings.
        kept = step.room.kept.setdefault(step.room.game, {})
        kept[str(player.id)] = wins(step.room, player) + 1
        step.tell("reached", player, wins=wins(step.room, player))
        step.end([player])


def wins(room, player):
    return room.kept.get(room.game, {}).get(str(player.id), 0)


MOVES = {"count": add}


class HighFive(Game):
    name = "five"
    state_type = Count
    min_players = 2
    moves = MOVES
    options = OPTIONS

    def start(self, step, first):
        step.state.goal = self.option(step.room, "goal")
        give_turn(step, first or step.room.present[0])

    def waiting_on(self, room):
        return [room.state.turn]

    def take_default(self, step):
        step.count_miss(step.room.player(step.state.turn))
        pass_on(step)

    def settle(self, step):
        if not step.room.player(step.state.turn).present:
            pass_on(step)

    def finish(self, step):
        step.end(step.room.present)

    def view(self, room):
        return {"total": room.state.total, "goal": room.state.goal}

    def view_of(self, room, player, *, own):
        return {"wins": wins(room, player)}
