"""Games in which the room votes."""

from msgspec.structs import replace

from host.rules.crowd import Crowd
from host.rules.game import GAMES
from tests.support.table import NAMES, Table

CROWD = "Ana Bo Cy Di Eve Flo Gus Hal Ivy Jo Kit Lu Mo Ned Oz Pia".split()


def picking(names=NAMES, **options):
    return Table("3things", names, **{"judge": "room", **options}).play("Ana: go")


def things_of(table, name):
    return table.column("things", name)[name]


def plan_for(things):
    return " ".join(f"{thing} floats." for thing in things)


def grab_all(table):
    for name in table.waiting if table.phase == "grab" else ():
        table.play(f"{name}: any")
    return table


def write_all(table):
    for name in grab_all(table).waiting:
        table.play(f"{name}: {plan_for(things_of(table, name))}")
    return table


def voting(names=NAMES, **options):
    return write_all(picking(names, **options))


def number_of(table, name):
    return table.column("own_number", name)[name]


def vote(table, **writers):
    """By voter, whose plan they vote for."""
    numbers = {voter: number_of(table, writer) for voter, writer in writers.items()}
    return table.play(*(f"{voter}: {number}" for voter, number in numbers.items()))


def polls(table):
    return GAMES["3things"].polls(table.room)


def audience_answers(table, poll, **tally):
    """As the service does it: closed polls are dropped."""
    tallies = {each.key: table.room.crowd.tallies.get(each.key, {}) for each in polls(table)}
    tallies[poll.key] = {choice.removeprefix("n"): count for choice, count in tally.items()}
    table.room = replace(table.room, crowd=Crowd(100, tallies))
