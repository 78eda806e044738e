"""What is likely to be said or keyed next."""

import itertools

from host.games.three_man.rules import rulebook
from host.games.three_man.rules.moves import dice_wanted
from host.games.three_man.rules.state import Dice
from host.games.three_man.talk import proposals
from host.rules.game import waiting_on
from host.rules.moves import Move
from host.rules.room import Player, Room
from host.talk.script import Expected

_ASIDES = ("restroom", "sloppy", "spill")
_OF_A_BREACH = ("sip", "foul", "swore", "broke the rule", "drop rule")
_FACES = ("one", "two", "three", "four", "five", "six")
_DICE = (
    *_FACES,
    "and",
    "double",
    "snake eyes",
    "boxcars",
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
)
# A recogniser leans towards its examples, so every face and every name has about the same part in them.
_THROWS = "Host, roll. Boxcars! Six and two. Four, one. Three, five. Any doubles?"
_ONE_DIE = "Host, roll. Three. A five. Two. It's a six. One. Four."
_LOSERS = ("{} was last.", "{} lost.", "It was {}.", "{}!")
_PICKS = ("Give them to {}.", "{}.", "{} gets both.", "I pick {}.")


def _examples(forms: tuple[str, ...], names: tuple[str, ...]) -> str:
    return " ".join(forms[at % len(forms)].format(name) for at, name in enumerate(names[:6]))


def expects(room: Room[Dice], player: Player | None) -> Expected:
    if room.phase == "race":
        return _in_a_race(room, player)
    if player and player not in waiting_on(room):
        proposed = player.id == room.leader and proposals.is_freshly_proposed(room)
        return Expected(_ASIDES, menu=("allow", "veto") if proposed else ())
    if room.phase == "make":
        offers = tuple(room.state.tasks[0].offers)
        return Expected((*offers, "one", "two", "three", "pass"), dictation=True, menu=(*offers, "pass"))
    if room.phase in ("give", "crown"):
        names = tuple(other.name for other in room.others_from(room.state.roller))
        example, keys = f"Host, skip. {_examples(_PICKS, names)}", 2 if room.phase == "give" else 1
        return Expected((*names, "and", *_ASIDES), example, menu=names, keys=keys, calls=(room.phase,))
    if room.options.dice == "host":
        example = "Host, pause. Score. Roll. Roll for me."
        return Expected(("roll", "roll the dice", *_ASIDES), example, menu=("roll",), calls=("roll",))
    if dice_wanted(room.state) == 1:
        return Expected(("roll", *_DICE, *_ASIDES), _ONE_DIE, number=True, calls=("dice",))
    return Expected(("roll", *_DICE, *_ASIDES), _THROWS, keys=2, calls=("dice",))


def _in_a_race(room: Room[Dice], player: Player | None) -> Expected:
    """The roller may carry on meanwhile."""
    names, real = tuple(other.name for other in room.present), room.options.dice == "real"
    rolls_on = real and player in waiting_on(room)
    return Expected(
        (*names, "was last", "me", "roll", *_DICE, *_ASIDES),
        f"Host, roll. Two and six. Four, one. {_examples(_LOSERS, names)}",
        menu=names,
        keys=1 + rolls_on,
        or_numbers=rolls_on,
        calls=("loser", "dice" if real else "roll"),
    )


def likely_moves(room: Room[Dice]) -> list[tuple[int | None, Move]]:
    waited = [player.id for player in waiting_on(room)]
    if room.phase in ("give", "crown"):
        return [(who, Move(room.phase, (other.id,))) for who in waited for other in room.others_from(who)]
    throws = [Move("roll")]
    if room.options.dice == "real":
        faces = itertools.product(range(1, 7), repeat=dice_wanted(room.state))
        throws = [Move("dice", numbers=numbers) for numbers in faces]
    losers = [Move("loser", (player.id,)) for player in room.present if room.phase == "race"]
    return [(who, move) for who in waited for move in losers or throws]


def everyday_words(room: Room[Dice]) -> list[str]:
    answers = ("allow", "veto") if rulebook.proposals_of(room) else ()
    return [*(_OF_A_BREACH if rulebook.rules_of(room) else ()), *answers]
