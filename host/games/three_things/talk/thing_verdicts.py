"""A verdict Thing by Thing: "all but the fez", "dog yes fez no", "nothing for the dog, the rest are fine"."""

from collections.abc import Sequence

from host.games.three_things.talk.grabs import WORDS
from host.rules.moves import Refused
from host.talk import data
from host.talk.hearing import english
from host.talk.hearing.clauses import Word, has, unknown
from host.talk.hearing.numbers import value_of

_YES, _PRAISE = WORDS["score_yes"], WORDS["score_praise"]
_NO, _SCORN = WORDS["score_no"] | english.NEGATIONS | WORDS["score_zero"], WORDS["score_scorn"]
_EXCEPT = frozenset({"but", "except", "besides", "apart", "bar", "minus", "than"})
_ORDINALS = {"first": 0, "second": 1, "middle": 1, "third": 2, "last": -1}
_REFERENCES = ("thing", "all", "rest")
_GLUE = frozenset({"and", "the", "or", "nor", "your", "his", "her", "a", "for", "also"})
MARKS = frozenset(word for word in _YES | _NO if not word.isascii())
THING_VOCABULARY = _YES | _NO | _PRAISE | _SCORN | _EXCEPT | WORDS["score_thing_frame"] | WORDS["score_frame"]
THING_VOCABULARY |= WORDS["score_units"] | frozenset({"everything", "or", "those", "these", *_ORDINALS})


_IDIOMS = sorted(
    (
        (idiom.split("_"), plain.split())
        for idiom, plain in data.read(__package__, "phrases.toml")["idioms"].items()
    ),
    key=lambda pair: -len(pair[0]),
)


def in_plain_words(words: list[Word]) -> list[Word]:
    """Reword the sayings that mean something other than their words, such as "can't argue with"."""
    for left, word, right in zip(words, words[1:], [*words[2:], None], strict=False):
        if left.text in ("rest", "others") and word.text in _YES | _NO and (right is None or right.gap):
            word.gap = 0  # "The rest, no."
    texts, plain, index = [word.text for word in words], list[Word](), 0
    while index < len(words):
        word, length = words[index], 1
        for idiom, meaning in _IDIOMS:
            said = words[index : index + len(idiom)]
            if word.text == idiom[0] and texts[index : index + len(idiom)] == idiom:
                if not any(other.gap for other in said[1:]):
                    plain += [Word(text, word.first, said[-1].last) for text in meaning]
                    plain[-len(meaning)].gap, length = word.gap, len(idiom)
                    break
        else:
            plain.append(word)
        index += length
    return plain


def mark_references(words: Sequence[Word], held: int) -> list[Word]:
    """Mark "all three", "the other two" and "the first one" as standing for Things."""
    marked: list[Word] = []
    skip = 0
    for index, word in enumerate(words):
        if skip:
            skip -= 1
            continue
        then, amount = _next_word(words, index)
        if word.kind:
            pass
        elif word.text in ("all", "everything", "both") and then not in ("right", "i", "you", "done", "else"):
            if amount in (None, held) and _means_all(word, marked, words, held):
                word.kind, word.value, skip = "all", tuple(range(held)), amount is not None
        elif word.text in ("rest", "others") or (word.text, then) == ("everything", "else"):
            word.kind, word.value = "rest", ()
        elif word.text == "other" and then != "than":
            word.kind, word.value, skip = "rest", (), amount is not None
        elif word.text in _ORDINALS and held and _counts_things(marked, then):
            word.kind, word.value, skip = "thing", _places(word.text, amount, held), amount in (1, 2)
            word.text = "ordinal"
        marked.append(word)
    return marked


def _next_word(words: Sequence[Word], index: int) -> tuple[str, int | None]:
    """The word that follows with no pause, and the number that it names."""
    if index + 1 == len(words) or words[index + 1].gap:
        return "", None
    following = words[index + 1]
    return following.text, None if following.kind else value_of(following.text)


def _means_all(word: Word, before: list[Word], words: Sequence[Word], held: int) -> bool:
    """Unlike "both the dog and the fez", "the dog and fez both" and "not at all"."""
    listing = word.text == "both" and (held != 2 or any(other.kind == "thing" for other in words))
    after_list = any(other.kind == "thing" for other in before[-2:]) and not word.gap
    return not (listing or after_list or has(before[-1:], {"at", "thats"}))


def _counts_things(before: list[Word], then: str) -> bool:
    """Whether an ordinal between these does, unlike the one in "the first time"."""
    if then in ("time", "round", "game", "night", "of"):
        return False
    return has(before[-1:], {"the", "and", "only", "just"}) or then in ("one", "two", "and")


def _places(ordinal: str, amount: int | None, held: int) -> tuple[int, ...]:
    size = 2 if amount == 2 and ordinal in ("first", "last") else 1
    start = held - size if ordinal == "last" else _ORDINALS[ordinal]
    return tuple(place for place in range(start, start + size) if 0 <= place < held)


class Rulings:
    """Gathers what each clause says about the Things."""

    def __init__(self, held: int) -> None:
        self._held = held
        self._said: dict[int, bool] = {}
        self._rest: bool | None = None
        self._remarked: dict[int, bool | None] = {}  # In praise, in scorn, or neither.
        self._points: list[int] = []
        self._firm = False  # More than an opinion has been given.
        self._only = self._others = self._bare_all = False
        self._last: bool | None = None  # The last ruling, which a list may carry on.
        self._last_led = False
        self._last_was_all: bool | None = None

    @staticmethod
    def runs_on(left: Word, right: Word) -> bool:
        """ "Dog: yes" and "fez - 1" are one clause."""
        return left.kind in _REFERENCES and (right.first.after_label or right.text in MARKS)

    def take(self, clause: list[Word]) -> bool:
        """Note a clause that names Things. False where it is a remark, or a count with its reason."""
        groups = _groups(clause)
        strange = unknown(clause, THING_VOCABULARY)
        firm = has(clause, WORDS["score_units"] | {"count", "counts", "pass", "passes", "fails", "fail"})
        chatty = has(clause, {"my", "had", "have", "has", "me"}) and not firm
        if (strange and not (firm and len(strange) <= 3)) or chatty:
            tone = False if has(clause, _NO | _SCORN) else True if has(clause, _YES | _PRAISE) else None
            self._remarked |= {at: tone for word in clause if word.kind == "thing" for at in word.value}
            return False
        for group in groups:
            self._rule(group)
        return True

    def _rule(self, group: list[Word]) -> None:
        references = [word for word in group if word.kind in _REFERENCES]
        if any(map(_fits_several_things, references)):
            raise Refused("count_unclear")
        numbers = [word.value for word in group if word.kind == "number"]
        passes = self._follow_on(group, references[0], numbers)
        opinion = has(group, _PRAISE | _SCORN) and not has(group, _YES | _NO | WORDS["score_units"])
        self._firm |= not opinion or bool(numbers) or any(word.kind == "all" for word in references)
        self._only |= has(group, {"only", "just"}) and passes
        if numbers and passes:
            each = len(references) if has(group, {"each"}) else 1
            self._points.append(numbers[0] * each)
        for word in references:
            if word.kind == "thing":
                self._said |= dict.fromkeys(word.value, passes)
            else:
                self._rest, self._others = passes, word.kind == "rest"
                self._last_was_all = passes

    def _follow_on(self, group: list[Word], first: Word, numbers: list[int]) -> bool:
        """Whether a group's Things pass in the light of the last ruling, which this one then becomes."""
        refused = has(group, _NO - {"minus"} | {"out"}) or 0 in numbers
        passes = refused == has(group, _SCORN) if not numbers else not refused  # "Not bad" passes.
        lead = group[: group.index(first)]
        bare = not numbers and not has(group, (_YES | _NO | _PRAISE | _SCORN | {"out"}) - {"minus"})
        if has(lead, _EXCEPT) and bare:
            passes = self._last_was_all is False
        elif has(lead, _EXCEPT) and self._bare_all:  # "All but the fez work" rules on all.
            self._rest, passes = passes, not passes
        elif bare and self._last is not None:
            starts_anew = has(lead, {"you", "get", "gets", "give", "take", "just", "only"})
            if (self._last_led and not starts_anew) or has(lead, {"likewise", "or"}):
                passes = self._last
        self._bare_all = bare and first.kind == "all"
        self._last, self._last_led = passes, (bare and self._last_led) or has(lead[:-1], {"for", "to"})
        return passes

    def outcome(self, words: Sequence[Word]) -> tuple[int | None, set[int] | None]:
        """The count, and the places of the Things that pass where those are known."""
        if not self._said and self._rest is None:
            return _yes_and_no(words, self._held), None
        if not self._firm and len(self._said) + (self._rest is not None) < 2:
            return None, None
        passed = self._passed()
        if len(self._points) == 1 and not self._rest and self._points[0] != len(passed):
            return self._points[0], None  # A count beats named Things.
        return len(passed), passed

    def _passed(self) -> set[int]:
        passed = {place for place, passes in self._said.items() if passes}
        unsaid = set(range(self._held)) - set(self._said)
        if self._others and not self._said:  # "The rest" leaves out a Thing that a remark dealt with.
            tones = {place: tone for place, tone in self._remarked.items() if place in unsaid}
            if None in tones.values():
                raise Refused("count_unclear")
            passed, unsaid = {place for place, tone in tones.items() if tone}, unsaid - tones.keys()
        if self._rest or (self._rest is None and not passed):
            return passed | unsaid
        mixed = self._rest is None and len(passed) < len(self._said)
        if mixed and unsaid - self._remarked.keys() and not (self._only or self._points):
            raise Refused("count_unclear")
        return passed


def _fits_several_things(word: Word) -> bool:
    return word.kind == "thing" and len(word.value) > 1 and word.text != "ordinal"


def _groups(clause: list[Word]) -> list[list[Word]]:
    """Cut a clause so that each piece has one list of Things and the words that rule on it."""
    groups: list[list[Word]] = [[]]
    between: list[Word] = []
    for word in clause:
        if word.kind not in _REFERENCES:
            between.append(word)
            continue
        current = groups[-1]
        opened = next((i for i, other in enumerate(current) if other.kind in _REFERENCES), None)
        if opened is None or (all(other.text in _GLUE for other in between) and word.kind == "thing"):
            current += [*between, word]
        else:
            joint = next((i for i, w in enumerate(between) if w.text in _EXCEPT | {"and", "not", "or"}), None)
            leads = any(_rules(other) for other in current[:opened])
            if (
                joint is not None
                and between[joint].text == "not"
                and has(between[:joint], {"does", "is", "do"})
            ):
                joint = None
            cut = joint if joint is not None else 0 if leads else len(between)
            current += between[:cut]
            groups.append([*between[cut:], word])
        between = []
    groups[-1] += between
    return groups


def _rules(word: Word) -> bool:
    return word.kind == "number" or word.text in _YES | _NO


def _yes_and_no(words: Sequence[Word], held: int) -> int | None:
    """ "Yes, no and yes": one answer for each Thing, in order."""
    answers = [word.text for word in words if word.text != "and"]
    if len(answers) != held or not set(answers) <= MARKS | {"yes", "no", "nope", "yep"}:
        return None
    exclaims = len(set(answers)) == 1 < held and len(words) == held and answers[0] in ("no", "👍")
    return None if exclaims else sum(answer in _YES for answer in answers)
