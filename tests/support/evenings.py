"""Whole games of five players. Each returns its table, and the texts that were not the host's own."""

from tests.support import random_party
from tests.support.table import Table

FIVE = ("Ana", "Bo", "Cy", "Dmitri", "Zoë")
USES = (
    "I disguise myself as the {}",
    "the {} files a noise complaint",
    "I bribe everybody with the {}",
    "I ride the {} into the sunset",
    "the {} becomes my emotional support animal",
    "I sell the {} to a passing billionaire",
    "I challenge it to a dance battle with the {}",
    "the {} takes the blame",
    "I marry the {} for tax reasons",
    "I build a tiny submarine from the {}",
    "I hide behind the {} until Thursday",
    "the {} distracts the authorities",
    "I declare the {} a national monument",
    "I fake my own death using the {}",
    "the {} negotiates a ceasefire",
    "I swing the {} like a furious windmill",
)


def things_evening(chance, seed, names=FIVE, **options):
    table, given = Table("3things", names, seed=seed, **options).play("Ana: go Ana"), set()
    while (view := table.view())["phase"] != "over":
        name = view["waiting_on"][0]
        words = "any" if view["phase"] == "grab" else random_party.sensible(chance, view, name)
        if view["phase"] in ("pitch", "tiebreak"):
            uses = map(str.format, chance.sample(USES, 3), table.column("things")[name])
            words = "{}, {} and {}.".format(*uses)
        elif view["phase"] == "score":
            words = str(chance.choice((0, 1, 1, 2, 2, 2, 3, 3)))
            if chance.random() < 0.15:
                table.says(chance.choice(names), "cheer")
        given |= {view["scenario"] or "", words if view["phase"] in ("pitch", "tiebreak") else ""} - {""}
        table.play(f"{name}: {words}")
    return table, given


def dice_evening(chance, seed, names=FIVE, moves=100):
    table = Table("3man", names, seed=seed).play("Ana: go")
    for _ in range(moves):
        view = table.view()
        table.now += 15
        table.play(f"{view['waiting_on'][0]}: {random_party.sensible(chance, view, view['waiting_on'][0])}")
    return table.play("Ana: finish"), set()
