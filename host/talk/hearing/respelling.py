"""A name or a Thing that a recogniser took for another word, as in "Ball was last" where Bo plays."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from host.talk.hearing.message import Message, tokenize
from voice.sounding import likeness

LEAST_LIKENESS = 0.5
LONGEST = 12  # Words.


def respellings(message: Message, names: Sequence[str], expected: Iterable[str]) -> list[tuple[float, str]]:
    """The message with one unexpected word or two put right, and how far to trust each, the best first."""
    words, known = message.words, {token.word for phrase in expected for token in tokenize(phrase)}
    found = []
    for stretch in (*((word,) for word in words), *pairwise(words)) if len(words) <= LONGEST else ():
        kept = len(words) - len(
            stretch
        )  # The more words fit around it, the less the likeness is an accident.
        if kept and not any(token.word in known for token in stretch):
            alike, name = max((likeness(message.span(stretch), name), name) for name in names)
            mended = message.text[: stretch[0].start] + name + message.text[stretch[-1].end :]
            found += [(alike ** (2 / kept**2), mended)] if alike >= LEAST_LIKENESS else []
    return sorted(found, reverse=True)
