"""Hearing the judge: a count, the Things that pass, or counts for several players, and a remark."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from host.games.three_things.rules.scoring import Count, Verdict, mendable
from host.games.three_things.rules.state import Survival
from host.games.three_things.talk.grabs import WORDS
from host.games.three_things.talk.thing_verdicts import (
    MARKS,
    THING_VOCABULARY,
    Rulings,
    in_plain_words,
    mark_references,
)
from host.rules.moves import Refused
from host.rules.seats import seat_named
from host.talk.hearing import english
from host.talk.hearing.clauses import (
    CORRECTIONS,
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
from host.talk.hearing.mentions import players_index, things_index
from host.talk.hearing.message import Message
from host.talk.hearing.numbers import SOUND_ALIKES, mark_numbers, mark_sound_alikes
from host.talk.hearing.phrases import Situation

_UNITS = WORDS["score_units"]
_COUNT_VOCABULARY = WORDS["score_frame"] | _UNITS | WORDS["score_yes"] | {"everyone", "everybody"}
_VOCABULARY = _COUNT_VOCABULARY | THING_VOCABULARY | WORDS["score_zero"]
_AROUND_A_COUNT = _COUNT_VOCABULARY | SOUND_ALIKES.keys()
_MENDING = _COUNT_VOCABULARY | CORRECTIONS | english.FILLERS | {"no", "change", "should", "instead"}
_OPINIONS = WORDS["score_praise"] | WORDS["score_scorn"]
_GIVING = frozenset({"give", "giving", "gets", "get"})
_BEFORE_GIVING = frozenset(
    {"so", "i", "ill", "id", "im", "will", "would", "gonna", "you", "he", "she", "they"}
)
_NOT_WHOLE = re.compile(
    r"(?<![\w.])-\d|\d[.,]5\b|½|\bhalf\b|\b(?:minus|negative) (?:\d|one|two)", re.IGNORECASE
)
_ALL_BUT = re.compile(r"(?i)\b(all|everything)( of them| three)? (but|except|apart from)( for)? the \w+\W*$")
_TICKS = re.compile(r"(?:(.{1,24}): )?([✅❌]{1,3})\s*")
_TOP_MARKS = re.compile(
    r"\b(?:full|top|max|maximum|perfect) (?:marks|points|score|rations)\b|\bclean sweep\b"
)


@dataclass
class _Reading:
    counts: list[int] = field(default_factory=list)
    named: list[Word] = field(default_factory=list)  # Names and counts, in order, for "Ana 2, Bo 3".
    remarks: list[list[Word]] = field(default_factory=list)
    opinions: list[list[Word]] = field(default_factory=list)  # Clauses that rule on a Thing.


def verdict_words(message: Message, situation: Situation, pitcher: int) -> tuple[list[Word], int]:
    """The words with their players, Things and numbers marked, and whom they are about."""
    state: Survival = situation.room.state
    words = [Word.of(token) for token in message.tokens]
    for word in words:
        word.kind = "" if word.text in MARKS else word.kind
    words = players_index(situation.room.seated).mark(words, _VOCABULARY)
    about = pitcher
    if words and words[0].kind == "player" and sum(word.kind == "player" for word in words) == 1:
        about = words[0].value[0] if words[0].value[0] in state.hands else about
    things = state.hands[about].names
    words = without_noise(things_index(things).mark(words, _VOCABULARY))
    mend(words, _UNITS | {"everything", "nothing", "except"})
    words = in_plain_words(words)
    words = _without_out_of(
        mark_numbers(mark_references(words, len(things)), _VOCABULARY - {"one"}), message, len(things)
    )
    return words, about


def read_verdict(message: Message, situation: Situation, *, loosely: bool = False) -> Count | None:
    """`loosely` passes over the words that it does not know, where it would take their clause for a remark."""
    state: Survival = situation.room.state
    if state.pitcher is None or state.pitcher not in state.hands:
        return None
    words, about = verdict_words(message, situation, state.pitcher)
    if ticked := ticked_off(message, situation, state.pitcher):
        return ticked
    if _ALL_BUT.search(message.text) and not any(word.kind == "thing" for word in words):
        raise Refused("count_unclear")  # It leaves out a Thing that this player does not hold.
    if loosely:
        for word in unknown(words, _VOCABULARY | CORRECTIONS):
            word.text = "the"
    count = _read(words, message, situation, about)
    if count is None and has(words, SOUND_ALIKES) and _may_be_misheard(words):
        mark_sound_alikes(words)
        count = _read(
            _without_out_of(words, message, len(state.hands[about].things)), message, situation, about
        )
    return count


def read_mending(message: Message, situation: Situation) -> Count | None:
    """ "Bo 3", from the judge who scored Bo. By now the next round may have begun."""
    room, judge = situation.room, situation.player
    if judge is None or room.phase == "score" or len(message.words) > 8:
        return None
    words = players_index(room.seated).mark(list(map(Word.of, message.words)), _VOCABULARY)
    words = without_noise(mark_numbers(words, _VOCABULARY - {"one"}))
    words = [word for word in words if word.kind or word.text not in _MENDING]
    if sorted(word.kind for word in words) != ["number", "player"]:
        return None
    count, (who, *_) = (word.value for word in sorted(words, key=lambda word: word.kind))
    return Count("count", (who,), verdicts=(Verdict(who, count),)) if mendable(room, judge.id, who) else None


def ticked_off(message: Message, situation: Situation, pitcher: int) -> Count | None:
    """A tick or a cross for each Thing, as the pages send it: "Bo: ✅❌✅ and a remark, word for word"."""
    found = _TICKS.match(message.text)
    named = seat_named(situation.room, found[1]) if found and found[1] else situation.room.find(pitcher)
    hand = situation.room.state.hands.get(named.id) if named else None
    if not (found and named and hand and len(found[2]) == len(hand.things)):
        return None
    passed = tuple(thing for thing, mark in zip(hand.names, found[2], strict=True) if mark == "✅")
    verdict = Verdict(named.id, len(passed), passed)
    return Count("count", (named.id,), text=message.text[found.end() :], verdicts=(verdict,))


def _may_be_misheard(words: Sequence[Word]) -> bool:
    texts = [word.text for word in words]
    chatter = texts in (["free"], ["sick"], ["sex"], ["me", "too"], ["you", "too"]) or "won" in texts[1:]
    return not chatter or has(words, _UNITS | {"give", "gets"})


def _without_out_of(words: list[Word], message: Message, held: int) -> list[Word]:
    """Reduce "2 out of 3" and "2/3" to the 2. Of ten, only all or nothing is clear."""
    kept: list[Word] = []
    for word in words:
        at = next((i for i in range(len(kept) - 1, max(-1, len(kept) - 5), -1) if kept[i].kind), None)
        if word.kind == "number" and at is not None and kept[at].kind == "number":
            glue = [other.text for other in kept[at + 1 :] if other.text not in _UNITS | {"the"}]
            slashed = message.text[kept[at].last.end : word.first.start].strip() == "/"
            if slashed or glue in (["out", "of"], ["outof"], ["of"]) or (glue == ["for"] and word.value == 3):
                if kept[at].value >= word.value > 3:
                    kept[at].value = held
                elif word.value > 3 >= kept[at].value > 0:
                    raise Refused("count_unclear")
                kept[at].last, kept[at].doubtful = word.last, False
                kept[at + 1 :] = [Word("points", word.last, word.last)]
                continue
        kept.append(word)
    return kept


def _read(words: list[Word], message: Message, situation: Situation, about: int) -> Count | None:
    state: Survival = situation.room.state
    things = state.hands[about].names
    if _refers_to_things(words):
        words = corrected(words, lambda word: word.kind in ("number", "thing", "all"), bare_no=False)
    else:
        words = corrected(words, lambda word: word.kind == "number")
    reading, rulings = _Reading(), Rulings(len(things))
    for clause in clauses(words, joined=rulings.runs_on):
        if asks(clause) and len(words) > 1:
            reading.remarks.append(clause)
        elif not (_refers_to_things(clause) and rulings.take(clause)):
            _take_counts(clause, reading, len(things))
        else:
            reading.opinions.append(clause)
    if _is_not_whole(message, words, reading.counts):
        raise Refused("count_unclear")
    # Beside a number, what is said of the Things is a remark too.
    remark = _remark(message, _run_together(reading.remarks + reading.opinions * bool(reading.counts), words))
    if verdicts := _for_several(reading.named, state, situation):
        return Count("count", tuple(v.player for v in verdicts), text=remark, verdicts=verdicts)
    count, passed = (_total(reading.counts, len(things)), None) if reading.counts else rulings.outcome(words)
    if count is None:
        return None
    names = None if passed is None else tuple(things[place] for place in sorted(passed))
    return Count("count", (about,), text=remark, verdicts=(Verdict(about, count, names),))


def _refers_to_things(words: list[Word]) -> bool:
    return any(word.kind in ("thing", "all", "rest") for word in words)


def _is_not_whole(message: Message, words: list[Word], counts: list[int]) -> bool:
    """Whether the count is a fraction or below zero. The dash in "Bo -2" is no minus."""
    if not _NOT_WHOLE.search(message.text) or re.search(r"[a-z] ?-\d", message.text, re.IGNORECASE):
        return False
    said = " ".join(word.text for word in words if not word.first.asks)
    return bool(counts) or said.startswith(("half", "minus"))


def _total(counts: list[int], held: int) -> int:
    """One count, however often it is said, or a mark for each Thing: "1, 0, 1"."""
    if len(set(counts)) == 1:
        return counts[0]
    if len(counts) != held or max(counts) > 1:
        raise Refused("count_unclear")
    return sum(counts)


def _take_counts(clause: list[Word], reading: _Reading, held: int) -> None:
    if (count := _all_or_none(clause, held)) is not None:
        reading.counts.append(count)
        return
    _mark_implied_counts(clause)
    clause, numbers = _meant_numbers(clause)
    if numbers:
        start, end = _count_span(clause, numbers)
        reading.remarks += [part for part in (clause[:start], clause[end:]) if part]
        reading.counts += [word.value for word in clause[start:end] if word.kind == "number"]
        reading.named += [w for w in clause[start:end] if w.kind in ("number", "player") or _is_everyone(w)]
    elif unknown(clause, _VOCABULARY) or has(clause, _OPINIONS) or len(clause) > 3:
        reading.remarks.append(clause)
    else:
        reading.named += [word for word in clause if word.kind == "player"]


def _all_or_none(clause: list[Word], held: int) -> int | None:
    """The count in "full marks" or "none of those"."""
    texts = [word.text for word in clause]
    if _TOP_MARKS.search(" ".join(texts)) and not has(clause, english.NEGATIONS | WORDS["score_elsewhere"]):
        return held
    if texts[:2] == ["none", "of"] and texts[2:3] in (["that"], ["those"], ["them"], ["these"], ["it"]):
        if not has(clause, WORDS["score_scorn"] | english.NEGATIONS):
            return 0
    return None


def _meant_numbers(clause: list[Word]) -> tuple[list[Word], list[int]]:
    """The clause past any number that it denies, and where the numbers that may be counts stand in that."""
    numbers = [index for index, word in enumerate(clause) if word.kind == "number"]
    if len(numbers) > 1 and has(clause, {"or", "between", "maybe"}):
        if not unknown(clause, _COUNT_VOCABULARY | {"or", "maybe", "idk"}):
            raise Refused("count_unclear")
        return clause, []
    if numbers and has(clause[: numbers[0]][-2:], english.NEGATIONS):
        del numbers[0]  # "Not 3, 2".
        clause = clause[numbers[0] :] if numbers else clause
        numbers = [index - numbers[0] for index in numbers]
    return clause, numbers


def _is_everyone(word: Word) -> bool:
    return word.text in ("everyone", "everybody")


def _mark_implied_counts(clause: list[Word]) -> None:
    """ "No points" and "nothing" are 0, and "a point" is 1."""
    if any(word.kind == "number" for word in clause):
        return
    for index, word in enumerate(clause):
        unit_follows = has(clause[index + 1 : index + 3], _UNITS)
        if word.text in WORDS["score_zero"] or (word.text == "no" and unit_follows):
            word.kind, word.value = "number", 0
        elif word.text == "a" and has(clause[index + 1 : index + 3], {"point", "ration"}):
            if not has(clause, {"has", "have", "good", "fair", "got"}):
                word.kind, word.value = "number", 1


def _count_span(clause: list[Word], numbers: list[int]) -> tuple[int, int]:
    """The stretch of a clause that gives a count. It is empty where the number counts something else."""
    at = numbers[0]
    before, after = clause[:at], clause[at + 1 :]
    if has(before, {"have", "has", "got", "are", "you"}) and has(before[:1], {"i", "we", "they"}):
        if not has(before, {"give", "giving", "award", "say", "think", "guess"}):
            return 0, 0
    if not unknown(clause, _AROUND_A_COUNT):
        you_two = (
            clause[at].text == "two" and has(before[-1:], {"you"}) and not has(before, {"give", "giving"})
        )
        asks_for = has(before, {"me"}) and has(before[:1], {"give"})
        return (0, 0) if you_two or asks_for else (0, len(clause))
    if span := _span_with_unit(clause, numbers):
        return span
    if unknown(before, _AROUND_A_COUNT):
        gives = has(before[-3:], _GIVING) and not unknown(after, _AROUND_A_COUNT)
        return (_start_of_giving(before), len(clause)) if gives and not has(before, {"me"}) else (0, 0)
    return _span_before_remark(clause, at)


def _start_of_giving(words: list[Word]) -> int:
    """Where "I'll give her" begins, so that none of it is read out with the remark before it."""
    start = max(at for at, word in enumerate(words) if word.text in _GIVING)
    while start and words[start - 1].text in _BEFORE_GIVING:
        start -= 1
    return start


def _span_with_unit(clause: list[Word], numbers: list[int]) -> tuple[int, int] | None:
    """For a count that a unit vouches for, as in "2 points", among unknown words."""
    at = next((i for i in numbers if has(clause[i + 1 : i + 2], _UNITS)), None)
    if at is None or has(clause[:at], WORDS["score_elsewhere"] | english.NEGATIONS):
        return None
    if not unknown(clause[:at], _AROUND_A_COUNT):
        return 0, at + 2
    return None if clause[at].text in ("no", "a") else (at, at + 2)


def _span_before_remark(clause: list[Word], at: int) -> tuple[int, int]:
    """With no punctuation, a remark shows by how it starts: "2 that was awful", but not "2 slices left"."""
    after = clause[at + 1 :]
    if has(after[:1], {"for"}) and clause[at].value <= 3 and not has(after, {"me", "the"}):
        return 0, at + 1
    rest = [word for word in after if word.kind != "player" and word.text not in ("for", "and")]
    opens_remark = has(
        rest[:1], english.PRONOUNS | {"thats", "im", "no", "sorry", "aint", "youre", "nice", "good"}
    )
    if opens_remark and clause[at].text not in WORDS["score_zero"] | {"one"}:
        return 0, at + 1 + after.index(rest[0])
    return 0, 0


def _for_several(named: list[Word], state: Survival, situation: Situation) -> tuple[Verdict, ...]:
    """Pair names with counts, whichever comes first. Empty where only the pitcher is meant."""
    judge = situation.player.id if situation.player else None
    named = [word for word in named if word.kind != "player" or word.value != (judge,)]
    if all(word.kind == "number" or word.value == (state.pitcher,) for word in named):
        return ()
    if not any(word.kind == "number" for word in named):
        return ()
    groups = _names_with_counts(named, state, situation)
    if not all(players and len(counts) == 1 for players, counts in groups):
        raise Refused("count_unclear")
    return tuple(Verdict(who, counts[0]) for players, counts in groups for who in players)


def _names_with_counts(
    named: list[Word], state: Survival, situation: Situation
) -> list[tuple[list[int], list[int]]]:
    unscored = tuple(who for who, hand in state.hands.items() if hand.score is None and hand.things)
    groups: list[tuple[list[int], list[int]]] = []
    names_first = named[0].kind != "number"
    for word in named:
        is_number = word.kind == "number"
        if not groups or (is_number != names_first and groups[-1][names_first]):
            groups.append(([], []))
        if is_number:
            groups[-1][1].append(word.value)
        elif word.kind == "player" and len(word.value) > 1:
            raise Refused("which_one", names=[situation.room.player(who).name for who in word.value])
        else:
            groups[-1][0].extend(word.value if word.kind else unscored)
    return groups


def _run_together(parts: list[list[Word]], words: list[Word]) -> list[list[Word]]:
    """In order, and as one wherever no count stands between two."""
    counts, runs = [word.first.start for word in words if word.kind == "number"], list[list[Word]]()
    for part in sorted(parts, key=lambda part: part[0].first.start):
        if runs and not any(runs[-1][-1].last.end <= at < part[0].first.start for at in counts):
            runs[-1] = runs[-1] + part
        else:
            runs.append(part)
    return runs


def _remark(message: Message, parts: list[list[Word]]) -> str:
    pieces = []
    for part in parts:
        part = part[1:] if part[0].text in JOINTS | {"and"} else part
        if part:
            ending = re.match(r"[.!?,]*", message.text[part[-1].last.end :])
            pieces.append(
                message.text[part[0].first.start : part[-1].last.end] + (ending.group() if ending else "")
            )
    return " ".join(pieces).rstrip(",")
