"""Films the README's moving picture: python -m docs.pictures.make

With a folder as its argument, it takes every phase there instead, for a small party and for the largest.
"""

import random
import sys
import tempfile
from pathlib import Path

from docs.pictures import film
from tests.support import random_party
from tests.support.browser import SCREEN, Pages, chromium
from tests.support.party import Server

FRIENDS = ["Ana", "Bo", "Cy", "Dmitri", "Zoë", "Grandma"]
CROWD = [
    f"{name} Wolfeschlegelstein"[:24] for name in "Ann Bob Cal Dov Eve Fay Gil Hal Ivy Jon Kim Lou".split()
]
CROWD += ["W" * 24, "Mary Anne of Green Gable", "李", "Jo"]


def photograph(pages, game, names, shoot):
    server, chance = pages.server, random.Random(2)
    table = server.open(game, dice="real", laps=1)
    guests = {name: server.web(name) for name in names}
    screen, seen = pages.screen(), set()

    def take(view, name):
        if view["phase"] not in seen:
            seen.add(view["phase"])
            phone = pages.seat(guests[name])
            shoot(screen, f"{len(names)}-{game}-{view['phase']}-screen")
            shoot(phone, f"{len(names)}-{game}-{view['phase']}-phone")
            phone.close()

    take(table.view, names[0])
    table.moves("go")
    for _ in range(1500):
        view = table.view
        if view["phase"] == "over" or (game == "3man" and len(seen) == 7):
            break
        name = view["waiting_on"][-1]
        # Half of the party has moved, and some rations have landed.
        if view["phase"] not in ("grab", "pitch") or len(view["waiting_on"]) <= len(names) // 2:
            if view.get("dealt") or view["phase"] != "roll":
                take(view, name)
        words = random_party.sensible(chance, view, name)
        if view["phase"] in ("pitch", "tiebreak"):
            words = _plan(table.column("things")[name], longest=names is CROWD)
        elif view["phase"] == "score":
            guests[name].says("cheer")
            words = "3" if view["pitcher"] in names[:2] else "1"
        guests[name].says(words)
    table.says("finish")
    take(table.view, names[0])


def _plan(things, *, longest):
    plan = f"I distract it with the {things[0]}, hide behind the {things[1]}, and blame the {things[2]}."
    return (plan + " Then I walk home as if nothing had happened." * 40)[:1600] if longest else plan


def every_phase(folder):
    def shoot(page, name):
        page.wait_for_timeout(1100)
        page.screenshot(path=folder / f"{name}.png")

    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        server = Server(home)
        pages = Pages(browser, server)
        try:
            shoot(pages.open("/", SCREEN), "front-screen")
            shoot(pages.open("/"), "front-phone")
            for names in (FRIENDS[:3], FRIENDS, CROWD):
                for game in ("3man", "3things"):
                    photograph(pages, game, names, shoot)
        finally:
            server.stop()
        print(*pages.errors, sep="\n")


if __name__ == "__main__":
    if sys.argv[1:]:
        every_phase(Path(sys.argv[1]))
    else:
        film.make(Path(__file__).with_name("evening.webp"))
