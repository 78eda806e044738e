"""What a phone sends by itself, or at a tap. It is no message: it brings nobody back, and gets no answer."""

import re
import string
from functools import cache

from host.talk.script import SCRIPTS

# A reaction in any language is a few words, and the text that it is about in quotes.
_QUOTING = re.compile(r"[^\n\"“„«]{0,40}[\"“„«](.+)[\"“”»…][^\n\"“”»]{0,30}", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[.!?:])\s+")
_LEAST_LETTERS, _LONGEST_SENTENCE, _MOST_SENTENCES = 7, 100, 4


def quotes_the_host(text: str) -> bool:
    found = _QUOTING.fullmatch(text)
    sentences = _SENTENCE_END.split(found[1].strip())[:_MOST_SENTENCES] if found else []
    return any(len(each) <= _LONGEST_SENTENCE and _hosts_sentence().fullmatch(each) for each in sentences)


@cache
def _hosts_sentence() -> re.Pattern[str]:
    """Any sentence of the wording tables that has enough words of its own to be known by."""
    templates = set()
    for wording in (script.wording for script in SCRIPTS.values()):
        templates |= {*wording.refusals.values()}
        for entry in wording.events.values():
            templates |= {*entry.say, entry.text or "", entry.first_text or "", entry.brief or ""}
    patterns = set()
    for template in templates:
        parts = string.Formatter().parse(template)
        blanked = "".join(literal + "\0" * bool(field) for literal, field, *_ in parts)
        for sentence in _SENTENCE_END.split(blanked):
            if sum(map(str.isalpha, sentence)) >= _LEAST_LETTERS:
                patterns.add(re.escape(re.sub(r"\0(\W*\0)+", "\0", sentence)).replace("\0", ".+"))
    return re.compile("|".join(sorted(patterns)))
