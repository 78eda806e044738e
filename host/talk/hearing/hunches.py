"""A second opinion, for wordings that the phrase tables and word lists did not foresee.

A game lists the moves that a message could be, each with the words that would carry it. A small logistic
model, trained by `training/hunches.py`, weighs each one by the words around those. It may find a move where the
strict reading found none, or overrule a strict reading that it thinks is chatter.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise

from host import plugins
from host.rules.moves import Move
from host.talk.hearing import english
from host.talk.hearing.clauses import Word

LONGEST = 40  # Words. The model has seen nothing longer.
SURE, OVERRULED = 0.8, 0.45
WEIGHTS_FILE = "hunches.json"
Weights = dict[str, dict[str, float]]


@dataclass(frozen=True, slots=True)
class Guess:
    kind: str  # Which weights judge it.
    move: Move
    words: Sequence[Word]  # The whole message, with its names, numbers and Things marked.
    carriers: Sequence[Word] = ()
    signs: tuple[str, ...] = ()  # Whatever else the game noticed.
    kept_above: float = OVERRULED  # Lower where a lost move is worse than a stray one.


def load_weights(package: str) -> Weights:
    # Most weights have twins, which can share their memory.
    weights: Weights = json.loads(
        files(package).joinpath(WEIGHTS_FILE).read_bytes(), parse_float=cache(float)
    )
    return weights


@cache
def shipped_weights() -> Weights:
    """Those of the commands of every room, and each game's."""
    tables = [*(plugin.script.hunches for plugin in reversed(plugins.games())), load_weights(__package__)]
    return {kind: weights for table in tables for kind, weights in table.items()}


def _stem(text: str) -> str:
    for ending in ("ing", "ed", "s"):
        if text.endswith(ending) and len(text) > len(ending) + 3:
            return text[: -len(ending)]
    return text


def _sort_of(word: Word) -> str:
    for name, members in _SORTS:
        if word.text in members:
            return name
    return word.kind or "rare"


_PADDING = english.NOISES | english.FILLERS | {"the", "a", "and"}
_SORTS = (
    ("no", english.NEGATIONS),
    ("pronoun", english.PRONOUNS),
    ("noise", english.NOISES | english.FILLERS),
    ("small", english.SMALL_TALK),
    ("common", english.COMMON),
)


def features(guess: Guess, strict: str) -> set[str]:
    """`strict` is how the strict reading stands to this guess: same, other, asked or none."""
    names, sorts, places = _outline(guess)
    found = {
        "bias",
        f"strict {strict}",
        f"length {min(len(guess.words) // 2, 7)}",
        *guess.signs,
        *names[1:-1],
    }
    found |= {f"{a} {b}" for a, b in pairwise(names)}
    found.add(f"rare {min(sorts.count('rare'), 3)}")
    if any(word.first.asks for word in guess.carriers or guess.words):
        found.add("asks")
    if places:
        found |= _around_carriers(names, sorts, places[0], places[-1])
    return found


def _outline(guess: Guess) -> tuple[list[str], list[str], list[int]]:
    """The message by stems and by sorts of word, with its ends and pauses, and where the carriers stand."""
    names, sorts, places = ["^"], ["^"], list[int]()
    for word in guess.words:
        if word.gap and len(names) > 1:
            names.append("|")
            sorts.append("|")
        if any(word is carrier for carrier in guess.carriers):
            places.append(len(names))
            name = sort = "@"
        elif word.kind in ("", "emoji"):
            name, sort = _stem(word.text), _sort_of(word)
        else:
            name = sort = word.kind.upper()
        names.append(name)
        sorts.append(sort)
    return [*names, "$"], [*sorts, "$"], places


def _around_carriers(names: list[str], sorts: list[str], first: int, last: int) -> set[str]:
    start = max(index for index in range(first) if names[index] in "^|")
    end = next(index for index in range(last, len(names)) if names[index] in "$|")
    found = {f"<{name}" for name in names[max(start, first - 4) : first]}
    found |= {f">{name}" for name in names[last + 1 : min(end + 1, last + 5)]}
    found |= {f"<<{name}" for name in names[1:start]} | {f">>{name}" for name in names[end:-1]}
    found |= {f"<:{sort}" for sort in sorts[start:first]} | {f">:{sort}" for sort in sorts[last + 1 : end]}
    found |= {f"{sorts[first - 1]} @ {sorts[last + 1]}", f"@: {sorts[last + 1]}", f":@ {sorts[first - 1]}"}
    found |= {" ".join(names[max(0, first - 2) : first + 1]), " ".join(names[last : last + 3])}
    found |= {f"={name}" for name in names[first + 1 : last]} | {f"apart {min(last - first, 6)}"}
    return found


def stance(guess: Guess, strict: Move | None, *, asked: bool) -> str:
    if strict is None:
        return "asked" if asked else "none"
    return "same" if guess.move == strict else "other"


def _is_bare(guess: Guess) -> bool:
    """Whether the message is hardly more than its names, numbers and Things."""
    plain = [word for word in guess.words if not word.kind and word.text not in _PADDING]
    return len(plain) <= 1


def chances_of(guesses: Sequence[Guess], strict: Move | None, *, asked: bool) -> dict[Move, float]:
    weights, chances = shipped_weights(), dict[Move, float]()
    for guess in guesses:
        known = weights.get(guess.kind, {"bias": -9})
        score = sum(known.get(name, 0) for name in features(guess, stance(guess, strict, asked=asked)))
        chance = 1 / (1 + math.exp(-max(-30, score)))
        chances[guess.move] = max(chance, chances.get(guess.move, 0))
    return chances


def second_opinion(guesses: Sequence[Guess], strict: Move | None, *, asked: bool) -> Move | None:
    if any(guess.move == strict and _is_bare(guess) for guess in guesses):
        return strict
    chances = chances_of(guesses, strict, asked=asked)
    if strict and chances.get(strict, 1) >= OVERRULED:
        return strict
    best, second = [*sorted(chances.values(), reverse=True), 0, 0][:2]
    if best >= SURE and second < 0.5:
        return max(chances, key=chances.__getitem__)
    kept = any(guess.move == strict and chances[guess.move] >= guess.kept_above for guess in guesses)
    return strict if kept else None
