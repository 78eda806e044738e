"""Hearing how a name is to be said: "say my name like shiv-AWN". These words reserve no name."""

import re

from host.rules.moves import Move, Refused
from host.rules.options import Options
from host.rules.pronouncing import sounds_rude
from host.rules.seats import seat_named
from host.talk.hearing.message import MAX_MESSAGE, Message, clean
from host.talk.hearing.phrases import Situation

LONGEST, MOST_WORDS = 40, 4

_HINT = re.compile(r"pron|name|\b(?:say|said|sounds)\b", re.IGNORECASE)
_OPENING = (
    r"(?:(?:no|nope|hey|hi|host|oh|um|ok|okay|sorry|actually|btw|fyi|please|pls|just|can you|could you|"
    r"would you|you should|you)\b\W+){0,4}"
)
_SAY, _SAID = r"(?:say|prono?unce)", r"prono?unced"
_LIKE = r"(?: more)? (?:like|as)(?: this| in)?\b"
_MINE = r"(?P<mine>(?:my |his |her |their )?name)"
_WHO = r"(?P<who>[^:,]{1,24}?)(?:'s name)?"
_USUAL = (
    r"(?:normally|as before|like before|the (?:usual|normal|old) way|(?:as|how|like) (?:it's|its|it is) \w+)"
)
_SOUND = r"\W+(?P<sound>\w.*)"
_FORMS = [
    re.compile(rf"{_OPENING}(?:{form})", re.IGNORECASE)
    for form in (
        rf"{_SAY} (?:{_MINE}|{_WHO}) {_USUAL}(?: again)?(?:\W+please)?\W*",
        r"(?:reset|forget|clear) (?:(?:my|the) prono?unciation|how (?:you say my name|my name is said))\W*",
        rf"{_SAY} (?:{_MINE}|it|{_WHO}){_LIKE}{_SOUND}",
        rf"prono?unce (?:{_MINE}|it){_SOUND}",
        rf"(?:{_MINE}|it|that)(?: is|'s|s)(?: actually| really)? (?:{_SAID}|said)(?:{_LIKE})?{_SOUND}",
        rf"(?:is )?{_SAID}(?:{_LIKE})?{_SOUND}",
        rf"(?:(?:it's|its|it is|i'm|im|my name is) )?{_WHO}(?: is|'s|,)? {_SAID}(?:{_LIKE})?{_SOUND}",
        rf"(?:{_MINE} |{_WHO}'s name )(?:sounds|should sound){_LIKE}{_SOUND}",
    )
]
_BADLY = r"(?:wrong\w*|different\w*|right|properly|correctly)"
_COMPLAINT = re.compile(
    rf"{_OPENING}(?:you're |youre |are |keep )?(?:(?:that's|thats|that is) not how (?:you|to) {_SAY} my name|"
    rf"(?:say|saying|said|prono?unc\w+) my name (?:all )?{_BADLY}|misprono?unc\w+ my name|"
    rf"{_SAY} my name(?: like| as)?|prono?unce|prono?unciation)\W*",
    re.IGNORECASE,
)
# These begin a remark, as in "my name sounds like a sneeze" and "Bo is pronounced dead".
_NO_SOUND = re.compile(
    rf"(?i)(?:an?|the|it|it'?s|you|i|that|this|some\w*|my|your|with|in|dead|{_BADLY})(?: |$)"
)
_COURTESY = re.compile(r"(?i)(?:,? (?:please|pls|thanks|thank you|btw|lol)\W*)+$|,? not .*")


def read(message: Message, situation: Situation) -> Move | None:
    if len(message.text) > 3 * LONGEST or not _HINT.search(message.text):
        return None
    text = message.text.replace("’", "'")
    if _COMPLAINT.fullmatch(text) and not situation.writing:
        raise Refused("how_to_pronounce")
    for found in filter(None, (form.fullmatch(text) for form in _FORMS)):
        parts = found.groupdict()
        named = seat_named(situation.room, parts["who"]) if parts.get("who") else None
        sound = _COURTESY.sub("", parts.get("sound") or "").strip(" .!?")
        # A bare "it" may be anything, as in "say it like a pirate", and a plan may be about anybody.
        is_about_a_name = named if parts.get("who") else "pron" in text.lower()
        if not (parts.get("mine") or (is_about_a_name and not situation.writing)):
            continue
        if not _NO_SOUND.match(sound) and len(sound.split()) <= MOST_WORDS:
            players = (named.id,) if named and named is not situation.player else ()
            return Move("pronounce", players, text=checked_sound(sound, situation.room.options))
        if parts.get("mine") and not situation.writing:  # Or "my name is pronounced wrong" would rename them.
            raise Refused("how_to_pronounce")
    return None


def checked_sound(text: str, options: Options) -> str:
    """Letters, in syllables and words. Nothing else could be anything but markup to a voice."""
    words = re.findall(r"[^\W\d_]+(?:[-'][^\W\d_]+)*", clean(text[:MAX_MESSAGE]).replace("’", "'"))
    sound = " ".join(words)
    if len(sound) > LONGEST or len(words) > MOST_WORDS:
        raise Refused("sound_too_long", limit=LONGEST, words=MOST_WORDS)
    if text.strip() and (not sound or any(map(str.isdecimal, text))):
        raise Refused("how_to_pronounce")
    if options.family and (sounds_rude(sound) or "bleep" in words):  # A message comes here masked.
        raise Refused("not_for_family", sort="pronunciation")
    return sound
