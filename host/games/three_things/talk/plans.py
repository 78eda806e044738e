"""Hearing a plan, and which Things it says something about."""

import re
from collections.abc import Sequence

import msgspec

from host.games.three_things.rules.pitching import Plan
from host.games.three_things.rules.state import HAND, Hand, Survival
from host.games.three_things.talk import grabs
from host.games.three_things.talk.made_up import tidy_thing
from host.talk.hearing import english
from host.talk.hearing.clauses import Word, has, unknown, without_noise
from host.talk.hearing.mentions import things_index
from host.talk.hearing.message import STOP, Message, parse

_LABEL = re.compile(r"(?:^|(?<=[\n.;,!]))([^\n.;,!:=]{1,60}?)\s?(?::|=| - |—)(?=\s?[^\s\d()])")
_SIGNED_OFF = re.compile(r"(?<=[.!,\n])\s?(?:i['’]?m |all )?done\W{0,3}$|(?-i:\sDONE)\W{0,3}$", re.IGNORECASE)
_ASKS_THE_HOST = re.compile(
    r"(can|could|may|do) (i|we) (swap|change|switch|trade|get|have|pick)\b", re.IGNORECASE
)
_ANEW = re.compile(
    r"(?:(?:ok|no|wait|actually|oops)\W+)*(?:(?:new plan|start(?:ing)? (?:over|again)|(?:scratch|scrap|forget|ignore) "
    r"(?:all )?(?:that|my plan|the last one)|(?:change|replace) my plan(?: to| with)?)\b\W+)+",
    re.IGNORECASE,
)
_EMPTY = grabs.FRAME | english.SMALL_TALK


def is_small_talk(message: Message) -> bool:
    words = message.words
    if all(token.word in english.SMALL_TALK or token.word.isdecimal() for token in words):
        return True
    # A long question is rhetoric: "who attacks a man in a fez?" is still a plan if it has a label.
    return all(token.asks or token.word in english.SMALL_TALK for token in words) and len(words) <= 12


def is_bare_list(message: Message, things: Sequence[str]) -> bool:
    words = without_noise(things_index(things).mark(list(map(Word.of, message.tokens)), _EMPTY))
    return any(word.kind for word in words) and not unknown(words, grabs.FRAME)


def named_in(message: Message, things: Sequence[str]) -> tuple[str, ...]:
    words = things_index(things).mark(list(map(Word.of, message.tokens)), _EMPTY)
    return tuple(things[place] for word in words if word.kind == "thing" for place in word.value)


def covered(message: Message, things: Sequence[str]) -> tuple[str, ...]:
    """The Things that the message says something about. A bare list says nothing."""
    words = without_noise(things_index(things).mark(list(map(Word.of, message.tokens)), _EMPTY))
    named = dict.fromkeys(place for word in words if word.kind == "thing" for place in word.value)
    labels = [word for word in words[:-1] if word.kind == "thing" and _is_label(word, message)]
    if labels and {place for word in labels for place in word.value} == set(named):
        return tuple(things[place] for place in named)
    substance = unknown(words, grabs.FRAME)
    if not unknown(words, _EMPTY) and len(substance) < 3 * len(named):
        return ()
    if len(substance) < len(named) - 1:
        return ()
    said = _spoken_of(words)
    return tuple(things[place] for place in named if place in said)


def _spoken_of(words: list[Word]) -> set[int]:
    """The Things outside bare lists: "Dog, fez, kazoo. The dog digs" has a plan for the dog alone."""
    sentences: list[list[Word]] = []
    for word in words:
        if not sentences or word.gap == STOP:
            sentences.append([])
        sentences[-1].append(word)
    said = set()
    for sentence in sentences:
        places = {place for word in sentence if word.kind == "thing" for place in word.value}
        if len(places) < 2 or unknown(sentence, grabs.FRAME):
            said |= places
    return said


def read_plan(message: Message, hand: Hand, *, needs_a_thing: bool) -> Plan | None:
    """A plan for the Things already held."""
    covers = covered(message, hand.names)
    labelled = bool(covers) and _LABEL.search(message.text) is not None
    if not labelled and _is_table_talk(message, covers):
        return None
    declared_done = message.text.endswith("\nDONE")
    if not covers and not declared_done:
        if needs_a_thing or len(message.words) < 2 or is_bare_list(message, hand.names):
            return None
    shouted = message.text.isupper() and not declared_done
    text = message.text if shouted else _SIGNED_OFF.sub("", message.text).strip()
    numbered = len(re.findall(r"(?:^|\s)[123][.):] ?\D", message.text)) >= len(hand.things) > 1
    whole = (text != message.text and bool(text)) or numbered
    return Plan("plan", text=text or message.text, covers=tuple(hand.names) if whole else covers)


def read_new_plan(message: Message, hand: Hand) -> Plan | None:
    """One that says that it replaces the plan so far, even where there is none."""
    found = _ANEW.match(message.text)
    plan = read_plan(parse(message.text[found.end() :]), hand, needs_a_thing=not hand.plan) if found else None
    return msgspec.structs.replace(plan, replaces=bool(hand.plan)) if plan else None


def _is_table_talk(message: Message, covers: tuple[str, ...]) -> bool:
    if len(message.words) <= 7 and _ASKS_THE_HOST.match(message.text):
        return True
    return is_small_talk(message) and (not covers or any(token.asks for token in message.tokens))


def read_grab_with_plan(message: Message, state: Survival, hand: Hand) -> Plan | None:
    """A plan that also takes the Things that it is about: "fez: nobody looks at anything else"."""
    if len(hand.things) >= HAND:
        return None
    labels = [match.group(1) for match in _LABEL.finditer(message.text)]
    if state.free:
        return _plan_with_made_up(message, labels, hand)
    claimed = _claimed_in_plan(message, state, hand)
    numbered = [int(label.strip(" #")) for label in labels if label.strip(" #").isdecimal()]
    chips = [grabs.one_chip(word, state) for word in claimed]
    chips = list(dict.fromkeys(chips or [chip for chip in numbered if 0 < chip <= len(state.chips)]))
    names = [state.thing_on(chip).text for chip in chips]
    covers = covered(message, list(dict.fromkeys([*hand.names, *names]))) if claimed else tuple(names)
    if not covers or not set(names) - set(hand.names):
        return None
    return Plan("plan", numbers=tuple(chips), text=message.text, covers=covers)


def _plan_with_made_up(message: Message, labels: list[str], hand: Hand) -> Plan | None:
    new = [thing for thing in map(tidy_thing, labels) if thing and len(thing.split()) <= 5]
    covers = covered(message, [*hand.names, *new])
    return Plan("plan", words=tuple(new), text=message.text, covers=covers) if new and covers else None


def _claimed_in_plan(message: Message, state: Survival, hand: Hand) -> list[Word]:
    words = grabs.chip_words(message, state)
    mentions = [word for word in words if word.kind == "thing"]
    claimed = [word for word in mentions if _is_label(word, message)]
    if not claimed and _reads_as_a_plan(words, mentions, hand):
        return [word for word in mentions if not word.doubtful or word.text not in english.COMMON]
    return claimed


def _is_label(word: Word, message: Message) -> bool:
    after = message.text[word.last.end : word.last.end + 3].lstrip()
    return after[:1] in (":", "=", "—", "–") or after[:2] == "- "


def _reads_as_a_plan(words: list[Word], mentions: list[Word], hand: Hand) -> bool:
    """Whether a sentence about free Things means to use them, unlike "my uncle plays the bagpipes"."""
    if not mentions or any(word.first.asks for word in words):
        return False
    if len({word.value for word in mentions if not word.doubtful}) >= HAND - len(hand.things) > 1:
        return len(unknown(words, _EMPTY)) >= 2
    first = words.index(mentions[0])
    lead = [word for word in words[:first] if word.text not in english.FILLERS]
    if has(lead, english.NEGATIONS | {"my", "had", "left", "wanted", "love", "hate", "wish", "have"}):
        return False
    opens = has(lead[:1], grabs.WORDS["plan_openers"])
    intends = has(lead, {"ill", "id", "use", "using", "will", "would"}) or has(
        words[first:], {"to", "so", "as"}
    )
    return (opens and intends) or (
        not unknown(lead, grabs.FRAME) and has(words[first + 1 :][:1], {"to", "so"})
    )
