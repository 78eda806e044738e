"""The moves of 3 Man that a message could be, for a second opinion."""

from host.games.three_man.rules.moves import dice_wanted
from host.games.three_man.talk import dice
from host.games.three_man.talk.reading import PURPOSES, names_the_winner
from host.rules.game import waiting_on
from host.rules.moves import Move
from host.talk.hearing.clauses import Word, mend
from host.talk.hearing.hunches import Guess
from host.talk.hearing.mentions import players_index
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Situation
from host.talk.hearing.picking import possible_picks


def guesses(message: Message, situation: Situation, strict: Move | None) -> list[Guess]:
    room, phase = situation.room, situation.room.phase
    words = players_index(room.seated).mark(list(map(Word.of, message.tokens)))
    found = [Guess("restroom", Move("restroom"), words)] if strict is None else []
    if phase == "race" and names_the_winner(message, situation):
        return found
    if phase == "race":
        return found + possible_picks(message, situation, PURPOSES[phase], "race", "loser")
    if situation.player not in waiting_on(room) or phase == "make":
        return found
    if phase in ("give", "crown"):
        most = 2 if phase == "give" else 1
        return found + possible_picks(message, situation, PURPOSES[phase], "give", phase, most=most)
    if room.options.dice == "real":
        return found + dice.possible_throws(message, situation, dice_wanted(room.state))
    mend(words, dice.WORDS["roll"])
    rolls = [word for word in words if word.text in dice.WORDS["roll"]]
    return [*found, Guess("roll", Move("roll"), words, rolls[-1:], tuple(word.text for word in rolls))]
