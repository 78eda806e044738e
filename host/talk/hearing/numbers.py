"""Numbers, as digits, words and the words that speech recognition puts in their place."""

from collections.abc import Sequence

from host.talk.hearing import english
from host.talk.hearing.clauses import Word
from voice.sounding import sound

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_SMALL += " sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NAMED = {name: value for value, name in enumerate(_SMALL.split())}
NAMED |= {name: 10 * value for value, name in enumerate(_TENS.split(), 2)}
NAMED |= {"hundred": 100, "thousand": 1000, "million": 10**6, "uno": 1, "dos": 2, "tres": 3, "cuatro": 4}
NAMED |= {"cinco": 5, "seis": 6}
ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth"
).split()
SOUND_ALIKES = {"won": 1, "wan": 1, "to": 2, "too": 2, "tu": 2, "tree": 3, "free": 3, "for": 4, "fore": 4}
SOUND_ALIKES |= {"juan": 1, "fo": 4, "fife": 5, "sicks": 6, "sex": 6, "sics": 6, "sick": 6}
_NAMES = frozenset(
    name for name, value in NAMED.items() if value < 100 and name not in ("dos", "tres", "seis")
)
_BY_EAR = {sound(name): NAMED[name] for name in _NAMES}
_MAKES_ONE_A_PRONOUN = frozenset(
    {"this", "that", "which", "other", "first", "second", "third", "last", "middle", "next", "no", "any"}
    | {"every", "good", "hard", "tough", "best", "nice", "red", "white", "blue", "green", "black", "big"}
    | {"little", "small", "left", "right", "single", "close", "easy", "tricky", "bad", "great", "funny"}
)


def value_of(text: str) -> int | None:
    if text.isdecimal():
        return int(text[:9])
    if text in NAMED or text in english.COMMON:
        return NAMED.get(text)
    return NAMED.get(english.mended(text, _NAMES), _BY_EAR.get(sound(text)))


def mark_numbers(words: Sequence[Word], known: frozenset[str] = frozenset()) -> list[Word]:
    """Mark the numbers, joining "twenty one". Words in `known` are never taken for a misspelt one."""
    marked: list[Word] = []
    for word in words:
        before = marked[-1] if marked and not word.gap else None
        value = None if word.kind or word.text in known else value_of(word.text)
        if value is None or (word.text == "one" and before and before.text in _MAKES_ONE_A_PRONOUN):
            marked.append(word)
        elif before and before.kind == "number" and before.text in _TENS.split() and 0 < value < 10:
            before.value, before.text, before.last = (
                before.value + value,
                str(before.value + value),
                word.last,
            )
        else:
            word.kind, word.value = "number", value
            marked.append(word)
    return marked


def mark_sound_alikes(words: Sequence[Word]) -> None:
    """For when a number is due and none was found. "For me" and "to the" stay what they are."""
    for word, following in zip(words, [*words[1:], None], strict=True):
        if word.kind or word.text not in SOUND_ALIKES:
            continue
        if word.text in ("to", "for") and following and not following.gap:
            leads_on = following.kind in ("", "player", "thing") and following.text not in SOUND_ALIKES
            if leads_on and following.text not in ("and", "points", "point", "rations", "out", "outof", "of"):
                continue
        word.kind, word.value, word.doubtful = "number", SOUND_ALIKES[word.text], True
