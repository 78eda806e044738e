"""Hearing a throw: a wish to roll, or the numbers on real dice."""

import re
from collections.abc import Sequence
from itertools import pairwise

from host.rules.moves import Move, Refused
from host.talk import data
from host.talk.hearing import english
from host.talk.hearing.clauses import Word, asks, clauses, corrected, has, mend, unknown, without_noise
from host.talk.hearing.hunches import Guess
from host.talk.hearing.mentions import players_index
from host.talk.hearing.message import Message
from host.talk.hearing.numbers import SOUND_ALIKES, mark_numbers, mark_sound_alikes, value_of
from host.talk.hearing.phrases import Situation

WORDS = data.word_sets(__package__, "phrases.toml")
_ROLL_VOCABULARY = WORDS["roll"] | WORDS["roll_frame"]
_ROLL_IDIOMS = {"let er rip", "let it rip", "let them rip", "let them fly", "hit me", "hit it", "go for it"}
_ROLL_IDIOMS |= {"do it", "send it", "shake them", "dice", "are o l l", "are 0 ll"}
_BESIDE_A_PICTURED_DIE = _ROLL_VOCABULARY | english.FILLERS | {"goo"}
_FACES = {"ace": 1, "deuce": 2, "trey": 3}
PLURALS = {"ones": 1, "aces": 1, "twos": 2, "deuces": 2, "threes": 3, "treys": 3, "trees": 3, "fours": 4}
PLURALS |= {"fives": 5, "sixes": 6, "sixs": 6, "sevens": 7, "eights": 8, "nines": 9, "tens": 10, "zeros": 0}
_SLANG = {
    "snakeeyes": 1,
    "snakeyes": 1,
    "snakeeye": 1,
    "snakeice": 1,
    "boxcars": 6,
    "boxcar": 6,
    "midnight": 6,
}
_PICTURES = {"🐍": "snake", "👀": "eyes"}
_DOUBLING = frozenset({"double", "doubles", "pair", "both", "couple", "twin", "twice", "each", "matching"})
_VOCABULARY = WORDS["dice_frame"] | _DOUBLING | frozenset({*_FACES, *PLURALS, *_SLANG, "hard", "way", "s"})


def wants_roll(message: Message) -> bool:
    words = [Word.of(token) for token in message.tokens]
    if _is_roll_idiom(words) or (words and all(word.text == "🎲" for word in words)):
        return True
    words = without_noise(words)
    if "🎲" in message.text and all(word.text in _BESIDE_A_PICTURED_DIE for word in words):
        return not asks(words)
    # A chant, as in "no threes no threes roll", is no refusal.
    while len(words) > 2 and words[0].text == "no" and words[1].text not in _ROLL_VOCABULARY | english.COMMON:
        del words[:2]
    mend(words, WORDS["roll"] | {"dice"})
    return _is_roll_idiom(words) or message.text.lower() == "r" or _has_standing_order(words)


def _is_roll_idiom(words: list[Word]) -> bool:
    return " ".join(word.text for word in words if word.text not in english.FILLERS) in _ROLL_IDIOMS


def _has_standing_order(words: list[Word]) -> bool:
    """Whether some clause orders a roll, and none forbids it or takes it back."""
    wanted = False
    for clause in clauses(words):
        at = next((i for i, word in enumerate(clause) if word.text in WORDS["roll"]), None)
        if at is None:
            if wanted and has(clause, {"wait", "yet", "kidding", "jk", "later"}):
                return False
            continue
        before, after = clause[:at], clause[at + 1 :]
        if has(before[-3:], english.NEGATIONS) and not has(before[-2:], PLURALS.keys() | {"doubles"}):
            return False
        is_question = asks(clause) and len(words) > 1
        if not is_question and _orders_a_roll(before, clause[at].text, after):
            wanted = True
    return wanted


def _orders_a_roll(before: list[Word], verb: str, after: list[Word]) -> bool:
    if "and" in (texts := [word.text for word in after]):  # "Roll and make it a 7".
        after = after[: texts.index("and")]
    if has(before, WORDS["roll_talk"]) or _has_another_sense(verb, after):
        return False
    # An order ends the clause ("no threes roll it"); a noun has a word before it ("spring roll").
    ordered = texts[:1] in (["it"], ["them"]) or texts[:2] in (["the", "dice"], ["for", "me"])
    lead_fits = not unknown(before, _ROLL_VOCABULARY) or (ordered and not has(before, english.PRONOUNS))
    wishes = bool(after) and not before and after[0].text in ("me", "a", "some", "doubles", "no")
    return lead_fits and (not unknown(after, _ROLL_VOCABULARY) or wishes)


def _has_another_sense(verb: str, after: list[Word]) -> bool:
    throws_up = verb != "roll" and has(after[:1], {"up", "out", "me", "away", "a", "some"})
    exclaims = verb in ("shoot", "chuck") and not after
    return verb == "rolls" or throws_up or exclaims


def _dice_words(message: Message, situation: Situation) -> list[Word]:
    words = players_index(situation.room.seated).mark(list(map(Word.of, message.tokens)), _VOCABULARY)
    for word in words:
        if word.text in _PICTURES:
            word.kind, word.text = "", _PICTURES[word.text]
    sender = situation.player.id if situation.player else None
    words = without_noise(word for word in words if word.kind != "player" or word.value != (sender,))
    mend([word for word in words if word.text not in SOUND_ALIKES and not value_of(word.text)], _VOCABULARY)
    words = mark_numbers(_joined_slang(words), _VOCABULARY - {"one"})
    for word in words:
        if not word.kind and word.text in _FACES:
            word.kind, word.value = "number", _FACES[word.text]
    return words


def possible_throws(message: Message, situation: Situation, wanted: int) -> list[Guess]:
    """A guess for each die, or each pair of dice, that the message could report."""
    words = _dice_words(message, situation)
    for word in words:
        if not word.kind and word.text in SOUND_ALIKES:
            word.value, word.doubtful = SOUND_ALIKES[word.text], True
        elif not word.kind and _is_value(word):
            word.kind, word.value = "pair", PLURALS.get(word.text) or _SLANG.get(word.text, 0)
    return [
        Guess("dice", Move("dice", numbers=dice), words, carriers, _signs(kind, carriers, dice, words))
        for kind, carriers, dice in _throws_in(words, wanted)
    ]


def _throws_in(words: list[Word], wanted: int) -> list[tuple[str, list[Word], tuple[int, ...]]]:
    """Each throw's kind, the words that carry it, and its dice."""
    faces = [word for word in words if word.kind != "player" and word.value in range(1, 7)][:8]
    singles = [word for word in faces if word.kind != "pair"]
    if wanted == 1:
        return [("die", [word], (word.value,)) for word in singles]
    joined = [word for word in words if word.kind == "number" and word.value > 12]
    return [
        *(("dice", [a, b], (a.value, b.value)) for a, b in _neighbours(singles)),
        *(("double", [word], (word.value,) * 2) for word in faces if not word.doubtful),
        *(("dice", [w], divmod(w.value, 10)) for w in joined if re.fullmatch("[1-6]{2}", w.text)),
    ]


def _neighbours(numbers: list[Word]) -> list[tuple[Word, Word]]:
    """Each two in a row, with and without the words that only sound like numbers."""
    plain = [word for word in numbers if not word.doubtful]
    return list({(id(a), id(b)): (a, b) for a, b in (*pairwise(numbers), *pairwise(plain))}.values())


def _signs(kind: str, carriers: list[Word], dice: tuple[int, ...], words: list[Word]) -> tuple[str, ...]:
    others = [w for w in words if w.kind in ("number", "pair") and all(w is not c for c in carriers)]
    later = sum(word.first.start > carriers[-1].first.start for word in others)
    return (
        kind,
        f"others {min(len(others), 3)}",
        f"later {min(later, 2)}",
        *(f"as {word.kind}" for word in carriers),
        *(f"by ear {word.text}" for word in carriers if word.doubtful),
        *("total said" for word in others if word.value == sum(dice)),
        *("one" for word in carriers if word.text == "one"),
        f"{kind} as {len(carriers)} {carriers[0].kind}",
    )


def one_each(message: Message, situation: Situation) -> Move | None:
    """ "Ana 4, Eli 2". The table's first name has been taken off already."""
    words = mark_numbers(
        players_index(situation.room.seated).mark(list(map(Word.of, message.words))), _VOCABULARY
    )
    words = [word for word in without_noise(words) if word.kind or word.text not in _VOCABULARY]
    players = [word.value[0] for word in words if word.kind == "player"]
    kinds = [word.kind for word in words]
    if situation.player and kinds == ["number", "player", "number"]:
        players.insert(0, situation.player.id)
    elif kinds != ["player", "number"] * 2:
        return None
    return Move("dice", tuple(players), tuple(word.value for word in words if word.kind == "number"))


def reported_dice(message: Message, situation: Situation, wanted: int) -> tuple[int, ...] | None:
    """The numbers reported, right or wrong, for the rules to check. None for chatter."""
    words = _without_asides(_dice_words(message, situation), wanted)
    if has(words, WORDS["dice_wishes"]) or _says(words, "come", "on"):
        # "Come on, double sixes!" is a wish, unless something else says that the dice have landed.
        first = next((index for index, word in enumerate(words) if _is_value(word)), 0)
        wished = has(words[:first], WORDS["dice_wishes"] | {"on"}) or has(words[first:][:4], {"please"})
        if wished and not has(words[:first], WORDS["dice_verbs"]):
            return None
    return _read(words, wanted) or _read_by_ear(words, wanted)


def _without_asides(words: list[Word], wanted: int) -> list[Word]:
    """Drop the numbers that are no pips: "one die is a 5", "a 2, not a 3"."""
    kept: list[Word] = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        denial = next((back for back in (1, 2) if has(kept[-back:][:1], {"not"})), 0)
        if word.text == "one" and has(kept[-1:], {"each", "every"}):
            word.kind = ""
        elif word.text == "one" and following and following.text in ("die", "dice", "is", "was", "of", "has"):
            word.kind = "" if sum(map(_is_value, words)) > wanted else word.kind
        elif _is_value(word) and denial and any(map(_is_value, kept[:-denial])) and following is None:
            del kept[-denial:]
            continue
        kept.append(word)
    return kept


def _read(words: list[Word], wanted: int) -> tuple[int, ...] | None:
    reports = []
    for clause in clauses(corrected(words, _is_value), joined=_runs_on):
        clause = _without_remark(clause, wanted)
        if any(map(_is_value, clause)) and (not asks(clause) or len(clause) <= 3 >= len(words)):
            named = any(word.kind == "player" for word in clause)
            if not named and not unknown(clause, _VOCABULARY | SOUND_ALIKES.keys()):
                reports.append(clause)
    numbers = [number for clause in reports for number in _numbers(clause, wanted)]
    if len(numbers) < wanted and any(has(clause, SOUND_ALIKES) for clause in reports):
        return None
    return _settle(numbers, [word for clause in reports for word in clause], wanted) if numbers else None


def _read_by_ear(words: list[Word], wanted: int) -> tuple[int, ...] | None:
    if not has(words, SOUND_ALIKES) or has(words, {"me", "we", "you"}) or _says(words, "i", "won"):
        return None
    mark_sound_alikes(words)
    if [word.text for word in words] in (["sick"], ["free"], ["sex"]):
        return None
    dice = _read(words, wanted)
    return dice if dice and len(dice) == wanted else None


def _says(words: Sequence[Word], first: str, second: str) -> bool:
    return any((a.text, b.text) == (first, second) for a, b in pairwise(words))


def _is_value(word: Word) -> bool:
    return word.kind == "number" or word.text in PLURALS or word.text in _SLANG


def _runs_on(left: Word, right: Word) -> bool:
    return _is_value(left) and _is_value(right)


def _joined_slang(words: list[Word]) -> list[Word]:
    joined: list[Word] = []
    for word in words:
        if joined and joined[-1].text + word.text in _SLANG:
            joined[-1].text += word.text
        else:
            joined.append(word)
    return joined


def _without_remark(clause: list[Word], wanted: int) -> list[Word]:
    """Cut a remark that follows the dice with no punctuation."""
    values = [index for index, word in enumerate(clause) if _is_value(word)]
    if not values:
        return clause
    doubled = has(clause[: values[0] + 1], _DOUBLING | _SLANG.keys() | {"hard"})
    count = 1 if doubled else wanted
    if len(values) < count:
        return clause
    end = values[count - 1] + 1
    end += has(clause[end : end + 1], {"s"})
    rest = clause[end:]
    strange = unknown(rest, _VOCABULARY) or any(word.kind == "player" for word in rest)
    lead = [word for word in rest if word.text not in english.FILLERS | {"and", "for"}][:1]
    remark = has(lead, WORDS["dice_remarks"]) or any(word.kind == "player" for word in lead)
    paused = bool(rest) and rest[0].gap > 0
    sure = has(clause[: values[0]], {"rolled", "threw"}) and count == 2
    return clause[:end] if strange and (remark or paused or sure) and (count == 2 or doubled) else clause


def _numbers(clause: list[Word], wanted: int) -> list[int]:
    numbers: list[int] = []
    for index, word in enumerate(clause):
        following = clause[index + 1].text if index + 1 < len(clause) else ""
        before = clause[:index]
        if word.text in _SLANG:
            numbers += [_SLANG[word.text]] * 2
        elif word.text in PLURALS or (word.kind == "number" and following == "s"):
            counted = bool(before) and (before[-1].value == 2 or before[-1].text in ("to", "too"))
            if counted and before[-1].kind:
                numbers.pop()
            numbers += [PLURALS.get(word.text, word.value)] * 2
        elif word.kind != "number":
            continue
        elif has(before[-1:], {"hard"}) or (following == "the" and has(clause, {"hard"})):
            numbers += (
                [1, 2] if word.value == 3 else [word.value // 2] * 2 if word.value % 2 == 0 else [word.value]
            )
        elif has(clause, _DOUBLING) and sum(map(_is_value, clause)) == 1:
            numbers += [word.value] * 2
        else:
            numbers += _digits(word, wanted, alone=sum(map(_is_value, clause)) == 1)
    return numbers


def _digits(word: Word, wanted: int, *, alone: bool) -> list[int]:
    """One number, or the two dice that "53" stands for."""
    if alone and wanted == 2 and word.value > 12 and word.value < 100:
        return [word.value // 10, word.value % 10]
    return [word.value]


def _settle(numbers: list[int], words: list[Word], wanted: int) -> tuple[int, ...]:
    """Take out a total, or a repeat, that was said beside the dice."""
    if wanted == 2 and len(numbers) == 4 and sorted(numbers[:2]) == sorted(numbers[2:]):
        numbers = numbers[:2]
    if wanted == 2 and len(numbers) == 3:
        announced = has(words, WORDS["dice_totals"] | {"way"})
        for total, dice in ((numbers[2], numbers[:2]), (numbers[0], numbers[1:])):
            if total == sum(dice) and (total > 6 or announced):
                return tuple(dice)
    if wanted == 2 and numbers in ([11], [12]):
        word = next(word for word in words if word.kind == "number")
        if not word.text.isdecimal() and value_of(word.text):
            return (numbers[0] - 6, 6)
        raise Refused("total_or_dice", total=f"{numbers[0] - 6} 6", dice=" ".join(str(numbers[0])))
    if wanted == 2 and len(numbers) == 1:
        raise Refused("two_dice")
    return tuple(numbers)
