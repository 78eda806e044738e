"""Hearing the Things that a player makes up, however they are listed."""

import re

from host.games.three_things.rules.state import HAND, Hand
from host.rules.moves import Move, Refused
from host.talk.hearing import english
from host.talk.hearing.message import Message, fold, tokenize
from host.talk.hearing.names import is_reserved

_LEAD_IN = re.compile(
    r"(?:(?:ok|okay|um|so|well|and|also|then)\b[\s,.!]+)*(?:(?:i(?:['’]?ll|['’]?d| will)? )?"
    r"(?:take|want|have|grab|pick|choose|bring|like|go with)\s|give me\b|gimme\b|my things(?: are)?:?)?"
    r"\s*(?:\d[.)](?!\d)\s*|[-*•]\s*)?(?P<article>(?:a|an|the|some|my)\s)?",
    re.IGNORECASE,
)
# Not the comma in 1,000, the stop in Dr. Pepper or 2.5, the dash in U-boat or the slash in AC/DC.
_APART = re.compile(r"[;\n|•]|(?<!\d),|,(?!\d{3}\b)|\s[-–—/]\s|(?<=\w{4})\.\s|(?<=\b[a-z]{3})\.\s")
_NUMBERED = re.compile(r"(?:^|\s)1[.):]?\s?(\D.*?)\s2[.):]?\s?(\D.*?)(?:\s3[.):]?\s?(\D.*))?$", re.DOTALL)
_AND = re.compile(r"\s(?:and|&)\s|\s?\+\s?(?=\w)", re.IGNORECASE)
_OF_A_SENTENCE = english.PRONOUNS | {"im", "is", "are", "was", "its", "thats"}
_NO_THING = english.NOISES | english.FILLERS


def tidy_thing(text: str) -> str:
    """Without its lead-in. "A whistle" keeps its article, since WHISTLE is a command."""
    text = text.strip()
    lead_in = _LEAD_IN.match(text)
    assert lead_in
    thing = re.sub(r"(?i) (?:please|pls|lol|thanks)$", "", text[lead_in.end() :].strip(" .!,")).strip()
    return f"{lead_in['article'] or ''}{thing}" if thing and is_reserved(thing) else thing


def made_up(message: Message, hand: Hand) -> tuple[str, ...]:
    """The Things in a list of made-up ones."""
    if any(token.asks for token in message.words):
        return ()
    things = _listed(message.text)
    if len(things) == 1 and len(message.text.split()) == HAND and not hand.things:
        if things[0] == message.text.strip(" .!") and _may_be_three(things[0]):
            raise Refused("one_thing_or_three", text=things[0])
    return tuple(things)


def grab_of(things: tuple[str, ...]) -> Move:
    """One that is exactly a command is named, in `text`, and the rest are kept."""
    kept, refused = tuple(t for t in things if not is_reserved(t)), ", ".join(filter(is_reserved, things))
    if not kept:
        raise Refused("thing_reserved", thing=refused)
    return Move("grab", words=kept, text=refused)


def drafted(fields: dict[str, str]) -> dict[str, str]:
    """A command that is left in the box is no Thing either."""
    return {name: text for name, text in fields.items() if not is_reserved(text)}


def _may_be_three(text: str) -> bool:
    return all(word.isalpha() and word.lower() not in ("of", "with", "in", "on") for word in text.split())


def _listed(text: str) -> list[str]:
    """Empty where any piece is a sentence, and so the text is no list."""
    things = [thing for thing in map(tidy_thing, _pieces(text)) if _words_of(thing) - _NO_THING]
    if any(english.usual_form(fold(word)) in _OF_A_SENTENCE for thing in things for word in thing.split()):
        return []
    # "Love" may be a Thing, but not "nice one", nor the "sure" before three others.
    talk = [thing for thing in things if _words_of(thing) <= english.SMALL_TALK]
    return [t for t in things if t not in talk or (len(things) <= HAND and len(t.split()) == 1)]


def _pieces(text: str) -> list[str]:
    if numbered := _NUMBERED.search(text):
        return [piece for piece in numbered.groups() if piece]
    pieces = [piece for piece in _APART.split(text) if _words_of(piece) - _NO_THING]
    if len(pieces) == 1 and len(slashed := pieces[0].split("/")) == HAND:
        return slashed
    # An "and" parts only the end of a list, and only as far as there is room: "fish and chips, rope and tuba".
    while pieces and len(pieces) < HAND and (joints := list(_AND.finditer(pieces[-1]))):
        last = pieces.pop()
        pieces += [last[: joints[0].start()], last[joints[0].end() :]]
    return pieces


def _words_of(text: str) -> set[str]:
    return {token.word for token in tokenize(text) if not token.emoji}
