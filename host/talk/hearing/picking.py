"""Whom a message picks: "Cy", "not Ana, Cy", "Ana was first and Zoë was last"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from host.rules.moves import Move, Refused
from host.talk import data
from host.talk.hearing import english
from host.talk.hearing.clauses import (
    JOINTS,
    Word,
    asks,
    clauses,
    corrected,
    has,
    mend,
    unknown,
    without_noise,
)
from host.talk.hearing.hunches import Guess
from host.talk.hearing.mentions import players_index
from host.talk.hearing.message import COMMA, Message
from host.talk.hearing.phrases import Situation

_WORDS = data.word_sets(__package__, "picking.toml")
_BETWEEN_NAMES = frozenset({"and", "or", "also", "nor", "then", "with", "w", "as", "well", "in"})
_BETWEEN_NAMES |= {"v", "against", "along", "together"}
_BEFORE_A_NAME = english.NEGATIONS | _WORDS["passed_over"] | {"except", "sorry"}


class Purpose:
    """The words that go with one kind of pick."""

    def __init__(self, words: Mapping[str, frozenset[str]], name: str) -> None:
        self.sure = words[f"{name}_sure"]  # These settle it, whatever else the clause says.
        self.against = words[f"{name}_against"]  # The name beside one of these is not the pick.
        self.blunders = words.get(f"{name}_blunders", frozenset())  # Negated, these pick: "didn't notice".
        self.may_be_oneself = f"{name}_self" in words
        self.frame = words[f"{name}_frame"] | _WORDS["frame"] | self.sure
        self.vocabulary = self.frame | self.against | self.blunders | _BEFORE_A_NAME | {"or", "either"}


@dataclass
class _Phrase:
    """One name, or a list of them, and the words that belong to it."""

    words: list[Word] = field(default_factory=list)

    @property
    def names(self) -> list[Word]:
        return [word for word in self.words if word.kind == "player"]


def pick(message: Message, situation: Situation, purpose: Purpose, *, self_counts: bool = False) -> list[int]:
    """The players picked, in order. Empty for chatter; Refused where it is a close call."""
    words = players_index(situation.room.seated).mark(list(map(Word.of, message.tokens)), purpose.vocabulary)
    words = without_noise(words)
    mend(words, purpose.vocabulary)
    _mark_self(words, situation, self_counts)
    words = corrected(
        words,
        lambda word: word.kind == "player",
        bare_no=not has(words[-3:], {"sorry"}) or has(words, {"no"}),
    )
    picked = _best_names(_weigh_names(words, situation, purpose), words, purpose)
    for word in picked:
        if len(word.value) > 1:
            raise Refused("which_one", names=_names(situation, [word]))
        if word.value == (0,):
            raise Refused("who")
        if word.doubtful and word.text in english.COMMON and len(words) == 1:
            return []
    means_a_stranger = _lists_a_stranger(words, purpose) if picked else _names_a_stranger(words, purpose)
    if means_a_stranger:
        raise Refused("no_such_player", names=[player.name for player in situation.room.present])
    return list(dict.fromkeys(word.value[0] for word in picked))


def _weigh_names(words: list[Word], situation: Situation, purpose: Purpose) -> dict[str, list[Word]]:
    """The message's names, under the verdict on the phrase that each stands in."""
    parts = clauses(words, joined=lambda a, b: a.kind == b.kind == "player" and not _negated_before(words, a))
    names: dict[str, list[Word]] = {"sure": [], "likely": [], "faint": [], "spared": [], "remark": []}
    for index, clause in enumerate(parts):
        is_question = asks(clause) and len(words) > 1
        gives_the_reason = clause[0].text in ("because", "since") and (names["sure"] or names["likely"])
        if is_question or gives_the_reason:
            continue
        for phrase, verdict in _weigh_clause(clause, purpose):
            if verdict == "torn":
                raise Refused("which_one", names=_names(situation, phrase.names))
            if not (verdict == "likely" and _is_called_to(parts, index, purpose)):
                names[verdict] += phrase.names
    return names


def _weigh_clause(clause: list[Word], purpose: Purpose) -> list[tuple[_Phrase, str]]:
    weighed = [(phrase, _weigh(phrase, purpose)) for phrase in _phrases(clause)]
    verdicts = {verdict for phrase, verdict in weighed if phrase.names[0].text not in ("i", "im", "me")}
    # Half of a sentence is no pick.
    return [] if "remark" in verdicts and verdicts & {"sure", "likely"} else weighed


def _best_names(names: dict[str, list[Word]], words: list[Word], purpose: Purpose) -> list[Word]:
    """The sure ones, or else the likely ones, or else faint ones that the message backs up."""
    backed = has(words, purpose.frame - _WORDS["frame"] | {"beat"}) or has(words[-2:], {"you"})
    likely = names["likely"] or (names["faint"] if backed else [])
    ruled_out = {word.value for word in names["spared"]}
    picked = names["sure"] or [word for word in likely if word.value not in ruled_out]
    return sorted(picked, key=lambda word: word.first.start)


def only_names_those_who(
    message: Message, situation: Situation, purpose: Purpose, did: frozenset[str]
) -> bool:
    """Whether all whom it names are plainly said to have done this, as in "Cy won the race"."""
    words = players_index(situation.room.seated).mark(list(map(Word.of, message.tokens)), purpose.vocabulary)
    if not has(words, did) or has(words, purpose.sure | _BEFORE_A_NAME | _WORDS["elsewhere"]):
        return False
    _mark_self(words, situation, self_counts=True)
    phrases = [phrase for clause in clauses(words) for phrase in _phrases(clause)]
    return bool(phrases) and all(has(phrase.words, did) for phrase in phrases)


def possible_picks(
    message: Message, situation: Situation, purpose: Purpose, kind: str, move: str, *, most: int = 1
) -> list[Guess]:
    """A guess for each player who is named, and for each two of them where `most` allows."""
    words = players_index(situation.room.seated).mark(list(map(Word.of, message.tokens)), purpose.vocabulary)
    sender = situation.player.id if situation.player else 0
    named = [word for word in words if word.kind == "player" and len(word.value) == 1]
    guesses = []
    if purpose.may_be_oneself and sender and (situation.named or not situation.table):
        own = Move(move, (sender,) if most else ())
        guesses.append(Guess(f"{kind} self", own, words, [w for w in named if w.value == (sender,)]))
    for word in named:
        word.kind = "sender" if word.value == (sender,) else "player"
    return guesses + _picks_of_others(words, named, kind, move, most)


def _picks_of_others(words: list[Word], named: list[Word], kind: str, move: str, most: int) -> list[Guess]:
    ids = list(dict.fromkeys(word.value[0] for word in named if word.kind == "player"))[:5]
    guesses = []
    for size in range(1, most + 1):
        for chosen in combinations(ids, size):
            carriers = [word for word in named if word.value[0] in chosen]
            signs = [f"{size} of {len(ids)}", *(f"doubtful {word.doubtful}" for word in carriers)]
            signs += [f"for {move}", f"named last {named[-1].value[0] in chosen} of {len(ids)}"]
            signs += ["possessive" for word in carriers if word.last.raw.endswith("s")]
            guesses.append(Guess(kind, Move(move, chosen), words, carriers, tuple(signs)))
    return guesses


def _names(situation: Situation, words: Sequence[Word]) -> list[str]:
    return [situation.room.player(who).name for word in words for who in word.value if who]


def _mark_self(words: list[Word], situation: Situation, self_counts: bool) -> None:
    sender = situation.player.id if situation.player and (not situation.table or situation.named) else 0
    others_named = any(word.kind == "player" for word in words)
    for index, word in enumerate(words):
        following = words[index + 1].text if index + 1 < len(words) else ""
        opinion = following in (
            "think",
            "guess",
            "say",
            "vote",
            "pick",
            "choose",
            "agree",
            "mean",
            "meant",
            "saw",
        )
        as_subject = self_counts and word.text in ("i", "im") and following and not opinion
        listed = self_counts or not others_named or "and" in (following, words[index - 1].text)
        served = (
            has(words[:index][-1:], _WORDS["orders"] | {"gave", "make", "owes", "told", "let"}) and following
        )
        as_object = word.text in ("me", "mee", "myself", "moi") and listed and not served
        if not word.kind and (as_subject or as_object or (word.text, following) == ("yours", "truly")):
            word.kind, word.value = "player", (sender,)


def _negated_before(words: Sequence[Word], name: Word) -> bool:
    index = next(i for i, word in enumerate(words) if word is name)
    return has(words[max(0, index - 4) : index], _BEFORE_A_NAME)


def _phrases(clause: list[Word]) -> list[_Phrase]:
    """Share a clause's words out among its names."""
    phrases, between = [_Phrase()], list[Word]()
    for word in clause:
        if word.kind != "player":
            between.append(word)
            continue
        current = phrases[-1]
        listed = all(other.text in _BETWEEN_NAMES for other in between)
        if not current.names or (listed and (between or not has(current.words, _BEFORE_A_NAME))):
            current.words += [*between, word]
        else:
            cut = next(
                (i for i, other in enumerate(between) if other.text in ("and", "it", "its")), len(between)
            )
            lead = len(between)
            while lead and between[lead - 1].text in _BEFORE_A_NAME | {"to", "for", "of"}:
                lead -= 1
            current.words += between[: min(cut, lead)]
            phrases.append(_Phrase([*between[min(cut, lead) :], word]))
        between = []
    phrases[-1].words += between
    return [phrase for phrase in phrases if phrase.names]


def _weigh(phrase: _Phrase, purpose: Purpose) -> str:
    words, name = phrase.words, phrase.names[0]
    before = words[: words.index(name)]
    negated = has(words, english.NEGATIONS)
    if has(words[len(before) + 1 :][:1], {"says", "said", "thinks", "claims", "swears", "saw"}):
        return "remark"
    if has(words, {"or", "either"}) and not negated:
        return "remark" if unknown(words, purpose.vocabulary) else "torn"
    if negated and has(words, purpose.blunders) and words[0].text != "dont":
        return "remark" if name.text in ("i", "im") and has(words, {"see"}) else "sure"
    if verdict := _weigh_contrast(words, before, purpose):
        return verdict
    if negated or _is_passed_over(words, before, purpose):
        return "spared"
    return _weigh_statement(words, before, name, purpose)


def _weigh_contrast(words: list[Word], before: list[Word], purpose: Purpose) -> str | None:
    """For a name that is set against others: "everyone except Cy", "I beat Cy"."""
    if has(before, {"except"}):
        return "sure" if purpose.blunders else "faint"
    left_out = has(before[:1], {"but"}) and len(words) == 2
    beaten = purpose.blunders and has(before[-1:], {"beat", "than", "before"})
    return "faint" if left_out or beaten else None


def _is_passed_over(words: list[Word], before: list[Word], purpose: Purpose) -> bool:
    thought_better = has(before, {"was"}) and has(before, {"going", "gonna"})
    return has(words, purpose.against) or has(before[-2:], _WORDS["passed_over"]) or thought_better


def _weigh_statement(words: list[Word], before: list[Word], name: Word, purpose: Purpose) -> str:
    gives_an_order = not before and has(words[1:2], _WORDS["orders"])
    if unknown(words, purpose.vocabulary) or has(words, _WORDS["elsewhere"]) or gives_an_order:
        return "remark"
    if has(words, purpose.sure):
        return "sure"
    if name.text in ("i", "im"):
        return "remark"
    return "faint" if has(before, {"sorry"}) and len(words) <= 3 else "likely"


def _is_called_to(parts: list[list[Word]], index: int, purpose: Purpose) -> bool:
    """Whether a bare name is only being spoken to: "Cy, pass the salsa", "happy birthday, Zoë"."""
    clause = parts[index]
    if any(word.kind != "player" and word.text not in english.FILLERS for word in clause):
        return False
    if clause[0].text in JOINTS:
        return False
    following = parts[index + 1] if index + 1 < len(parts) else []
    if following and (asks(following) or unknown(following, purpose.vocabulary)):
        talks_to = has(following, {"you", "your", "youre"}) or has(following[:1], _WORDS["orders"])
        if (talks_to or asks(following)) and not has(following, _WORDS["gloating"]):
            return True
    before = parts[index - 1] if index else []
    runs_on = clause[0].first.gap == COMMA and not any(word.kind for word in before)
    return bool(runs_on and unknown(before, purpose.vocabulary) and not has(before, _WORDS["gloating"]))


def _strangers(words: Sequence[Word], purpose: Purpose) -> list[Word]:
    return [word for word in unknown(words, purpose.vocabulary) if word.text not in english.COMMON]


def _names_a_stranger(words: Sequence[Word], purpose: Purpose) -> bool:
    """Whether the message would be a pick, but for a name that nobody here has."""
    strangers = _strangers(words, purpose)
    alone = len(strangers) == 1 == len(unknown(words, purpose.vocabulary))
    return alone and not asks(words) and not any(word.kind for word in words) and strangers[0].text.isalpha()


def _lists_a_stranger(words: Sequence[Word], purpose: Purpose) -> bool:
    """ "Ana, Steve" may be meant for two players, and giving Ana both would be a wrong move."""
    return len(words) == 2 and words[1].first.gap == COMMA and bool(_strangers(words, purpose))
