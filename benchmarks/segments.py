"""What a game costs in outgoing texts, counted at a fake Twilio: python -m benchmarks.segments"""

import random
import statistics
import tempfile

from tests.support import random_party, twiml
from tests.support.party import Party

NAMES = ("Ana", "Bo", "Cy", "Dmitri", "Zoë")
PLAN_LENGTH = 150


def _plan(things):
    plan = (
        f"The {things[0]} draws them off, the {things[1]} gets me out and the {things[2]} covers my tracks."
    )
    return (plan + " And then I walk home, very slowly and in one piece, whistling." * 2)[:PLAN_LENGTH]


def play(game, *, speaker, seed, moves=10**6):
    """The segments sent from GO on, the last view, and how many times each phase was answered."""
    with tempfile.TemporaryDirectory() as home:
        party, chance = Party(home), random.Random(seed)
        party.host.service.choose_seed_and_code = lambda: (str(seed), "")
        table = party.open(game)
        phones = {name: party.sms(name) for name in NAMES}
        before, phases = len(party.twilio.texts), []
        if speaker:
            table.listens()
            party.host.service.on_lines.clear()  # Nobody listens, so nothing need be rendered.
        phones["Ana"].says("go")
        while (view := table.view)["phase"] != "over" and len(phases) < moves:
            name = chance.choice(view["waiting_on"])
            things = table.column("things")[name] if view["phase"] == "pitch" else None
            phones[name].says(_plan(things) if things else random_party.sensible(chance, view, name))
            phases.append(view["phase"])
        sent = sum(twiml.segments(text.body) for text in party.twilio.texts[before:])
        party.stop()
    return sent, view, phases


def three_things(*, speaker, seed):
    sent, view, _ = play("3things", speaker=speaker, seed=seed)
    return sent / len(NAMES) / view["round"]


def three_man(*, speaker, seed):
    """For each throw of any kind, and for each roll on the table with all that it leads to."""
    sent, view, phases = play("3man", speaker=speaker, seed=seed, moves=300)
    return sent / view["throws"], sent / phases.count("roll")


if __name__ == "__main__":
    for speaker in (False, True):
        how = "with a speaker" if speaker else "with no speaker"
        each = statistics.mean(three_things(speaker=speaker, seed=seed) for seed in range(5))
        print(f"3 Things {how}: {each:.1f} segments a player a round")
        throw, roll = map(
            statistics.mean, zip(*(three_man(speaker=speaker, seed=s) for s in range(5)), strict=True)
        )
        print(f"3 Man {how}: {throw:.2f} a throw, {roll:.2f} a roll with all that follows from it")
