"""What a party might say next, given only a view."""

COMMANDS = (
    "rules|score|status|repeat|away|back|back|back|leave|undo|undo|sober|sober off|wait|pause|resume|resume|web|"
    "skip|again|lock|unlock|restroom|sloppy|spill|set sloppy on|set spill on|set dice real|set dice host|"
    "set things free|set things chips|set laps 1|set family on|set race buttons|set race table|rule 9 everyone|"
    "rule 2 4 race salute|rule 5 race wave|rule 1 1 say toast|rule 8 across 2|rule 1 2 nothing|me|more|any|drop 1|"
    "whistle|redraw|heckle hurry up|aloud|done|cheer|roll|screen|appeal|fair|unfair|tap 300|"
    "set judge auto|set judge players|set minutes 5|rule no pointing|rule 8 make|allow|drop rule 1|pass"
).split("|")
NONSENSE = (
    "",
    "lol",
    "11",
    "7 7",
    "4",
    "99",
    "💥",
    "{who} {0}",
    "<b>&",
    "\x00",
    "Liked “roll”",
    "no",
    "x" * 1601,
)


def sensible(chance, view, name):
    """A move that a player who is waited on would make."""
    move = _in_three_man(chance, view, name)
    return _in_three_things(chance, view, name) if move is None else move


def _in_three_man(chance, view, name):
    others = [player["name"] for player in view["players"] if not player["away"] and player["name"] != name]
    match view["phase"]:
        case "roll" | "hard_way" | "challenge":
            dice = " ".join(str(chance.randint(1, 6)) for _ in range(view["dice_wanted"]))
            return dice if view["options"]["dice"] == "real" else "roll"
        case "race" if view["by_button"]:
            return f"tap {chance.randint(200, 900)}"
        case "race" | "crown":
            return chance.choice(others or ["me"])
        case "make":
            return chance.choice(("1", "pass", "no pointing"))
        case "give":
            return " and ".join(chance.sample(others, min(len(others), chance.randint(1, 2))))
    return None


def _in_three_things(chance, view, name):
    things = next((player.get("things", []) for player in view["players"] if player["name"] == name), [])
    match view["phase"]:
        case "first_judge":
            return "me"
        case "scenario":
            return "The ceiling has turned to custard."
        case "grab" if view["pool"]:
            chips = chance.sample(view["pool"], min(len(view["pool"]), max(0, 3 - len(things))))
            return ", ".join(str(chip[chance.choice(("number", "thing"))]) for chip in chips)
        case "grab":
            return ", ".join(chance.sample(("rope", "wig", "soup", "oar", "lamp", "jam", "drum", "sled"), 3))
        case "pitch" | "tiebreak":
            return " ".join(f"The {thing} buys me time." for thing in things) or "any"
        case "score":
            held = next(len(p["things"]) for p in view["players"] if p["name"] == view["pitcher"])
            return str(chance.randint(0, held))
        case "ballot":
            return str(chance.choice(view["ballot"])["number"])
        case "vote":
            return chance.choice(view["survivors"])
        case "appeal":
            return chance.choice(("fair", "unfair"))
    return "go"


def anything(chance, view):
    names = [player["name"] for player in view["players"]] or ["Nobody"]
    name = chance.choice(names)
    seats = " ".join(chance.sample(names, len(names)))
    about = (
        f"kick {name}",
        f"admit {name}",
        f"go {name}",
        f"blower {name}",
        f"seats {seats}",
        name,
        f"{name} 2",
        f"sip {name}",
    )
    drastic = ("finish", "play 3 man", "play 3 things")
    return chance.choice(chance.choices((COMMANDS, NONSENSE, about, drastic), (30, 6, 8, 1))[0])
