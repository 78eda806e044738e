"""Friends in a group, with a room."""

from host.store import rooms, tokens
from tests.support.guests import Browser


def big_screen(party):
    """Of the newest room."""

    def grant(tx):
        row = rooms.load(tx, max(rooms.ids(tx)))
        tokens.add(tx, f"screen{row.id}", tokens.Grant(row.id, is_table=True))
        return Browser(party, row.code, f"screen{row.id}")

    return party.store.write(grant)


def gather(party, game, names=("Ana", "Bo", "Cy")):
    people = {name: party.telegram.person(name) for name in names}
    for person in people.values():
        person.says("/start")
    group = party.telegram.group(people["Ana"])
    group.taps(people["Ana"], f"New {game}")
    for name in names[1:]:
        group.taps(people[name], "Join")
    for person in people.values():
        person.news()
    return group, people, big_screen(party)
