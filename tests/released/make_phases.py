"""Saves a database with a game in every phase: python -m tests.released.make_phases

Run it once for each released format. The files of earlier formats are never made again.
"""

import gzip
import json
import random
import tempfile
from pathlib import Path

from host.service.upgrades import FORMAT
from host.store.schema import REVISION
from tests.support import random_party
from tests.support.party import PUBLIC_URL, Party

PHASES = {
    "3man": ("lobby", "roll", "race", "hard_way", "crown", "give", "challenge", "make", "over"),
    "3things": (
        "lobby",
        "first_judge",
        "scenario",
        "grab",
        "pitch",
        "score",
        "appeal",
        "tiebreak",
        "vote",
        "ballot",
        "over",
    ),
}
OPTIONS = {
    "appeal": {"judge": "auto"},
    "ballot": {"judge": "room", "twists": True, "minutes": 20},
    "make": {"minutes": 60},
}


class Stickler:
    def is_ready(self):
        return True

    def do(self, *facts):
        return ("vague",) * len(facts[2:])


def reach(party, game, phase, chance):
    table = party.open(game, dice="real", laps=1, **OPTIONS.get(phase, {}))
    guests = {"Ana": party.web("Ana"), "Bo": party.sms("Bo"), "Zoë": party.call("Zoë")}
    table.moves("add Di", *["rule no pointing", "rule 8 make"] * (phase == "make"))
    while (view := table.view)["phase"] != phase:
        name = (view["waiting_on"] or ["Ana"])[0]
        words = "skip" if view["phase"] == "score" else random_party.sensible(chance, view, name)
        if view["phase"] == "score" and view["judge"]:
            words = "3" if view["pitcher"] in ("Ana", "Bo") else "0"
        elif view["phase"] == "grab":
            words = "redraw" if phase == "scenario" else "any"
        elif view["phase"] == "pitch" and phase == "ballot":
            words = "I stack all three into a tower and climb to safety." if chance.random() < 0.5 else "done"
        elif game == "3man" and phase == "over" and view["throws"] > 5:
            words = "finish"
        elif phase == "appeal" and view["players"][0]["may_appeal"]:
            words = f"appeal {view['players'][0]['may_appeal'][0]}"
        if phase == "ballot" and name in guests:  # The table cannot touch their secret Things.
            guests[name].says(words)
        else:
            table.says(f"{name}: {words}")
    watcher = party.watcher()
    if phase == "ballot":
        watcher.moves("1")
    elif phase == "pitch":
        table.moves("set approve on")
        table.says(f"{view['waiting_on'][-1]}: I hide under all three until somebody passes this plan.")
    view = table.view
    seen = {key: view[key] for key in ("game", "phase", "waiting_on", "players", "options", "lines")}
    return {
        "code": table.code,
        "table": table.token,
        "ana": guests["Ana"].token,
        "watcher": watcher.token,
        "bo": guests["Bo"].address,
        "view": seen,
    }


def main():
    with tempfile.TemporaryDirectory() as home:
        party, chance = Party(home, judge=Stickler()), random.Random(0)
        party.sends = False
        rooms = [reach(party, game, phase, chance) for game, phases in PHASES.items() for phase in phases]
        party.table.ask("PUT", "/deck?name=ours", data=b"The tide is coming in.")
        rooms[-1]["view"] |= {key: party.table.view[key] for key in ("options", "lines")}
        rooms[-1]["recap"] = party.table.ask("GET", "/recap").json["link"].removeprefix(PUBLIC_URL)
        party.stop()
        name = Path(__file__).with_name(f"schema-{REVISION}-format-{FORMAT}")
        name.with_suffix(".db.gz").write_bytes(
            gzip.compress((Path(home) / "partyhost.db").read_bytes(), mtime=0)
        )
        name.with_suffix(".json").write_text(json.dumps(rooms) + "\n")


if __name__ == "__main__":
    main()
