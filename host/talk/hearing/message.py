"""A message, cleaned and cut into words that remember where they stood."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from host.talk.hearing import english

MAX_MESSAGE = 1600
NO_GAP, COMMA, STOP = 0, 1, 2

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]"
)
_LINE_BREAK = re.compile("\r\n|[\r\x0b\x0c\u2028\u2029]")
_TAPBACK = re.compile(
    r"""(?:(?:liked|loved|disliked|laughed\ at|emphasi[sz]ed|questioned|edited\ to|reacted\ [^"“\n]{1,20}\ to
        |removed\ [^"“\n]{1,30}\ from|[^\w"“]{1,12}\ ?to)
      \s+(?:["“”„«‘'].*["“”»’'…]
        |an?\ (?:image|photo|attachment|movie|video|audio\ message|message))\W{0,3})""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_FOOTER = re.compile(
    r"(?:^|(?<=\s))[-~(]{0,2} ?(?:sent (?:from|via|with|using) (?:my |an? |the )?"
    r"(?:iphone|ipad|galaxy|android|samsung|pixel|phone|mobile|yahoo|outlook|mail|siri|verizon|t-mobile|"
    r"blackberry|jitterbug|apple|google|textnow|gmail|aol|smartphone|cell)|get outlook for)[^\n]{0,60}$"
    r"|\n[-~(]{0,2} ?sent (?:from|via|with|using) [^\n]{0,60}$"
    r"|(?:^|(?<=\s))(?:enviado|envoyé|inviato|verstuurd|verzonden|skickat|von meinem)(?: \w+){0,3} "
    r"(?:iphone|ipad|galaxy|android)[^\n]{0,20}$",
    re.IGNORECASE,
)
_AUTOMATIC = re.compile(
    r"(?i)\W{0,2}(?:auto(?:matic|mated)?[- ]?(?:reply|response)|out of (?:the )?office)\W{0,2}[-:\])]"
)
_SIGN_OFF = r"(?:love|luv|love you|xoxo|xx|hugs|cheers|regards|best|from|thanks|thank you|sincerely)"
_KIN = r"(?:grandma|grandpa|granny|nana|gran|papa|mom|mum|dad|aunt|auntie|uncle)"
_TOKEN = re.compile(r"\d+|[^\W\d_]+(?:['’`´][^\W\d_]+)*|\S|\n")
_SYMBOLS = {"&": "and", "+": "and", "=": "equals", "%": "percent", "$": "dollars"}
_SYMBOLS |= {face: str(number) for number, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
_GAPS = dict.fromkeys(",:()—–", COMMA) | dict.fromkeys(".;!?\n…", STOP)
_REQUEST = {("can", "you"), ("could", "you"), ("would", "you"), ("will", "you"), ("can", "we")}
_REQUEST |= {("could", "we"), ("can", "i"), ("could", "i"), ("may", "i")}
_SUBJECTS = english.PRONOUNS | {"the", "there", "my", "your", "anyone", "everyone", "u", "these", "a"}
_SUBJECTS |= {"someone", "somebody", "anybody", "everybody"}


@dataclass(slots=True)
class Token:
    word: str  # In its usual form. An emoji stands for itself.
    raw: str  # As typed, but for case, accents and apostrophes.
    start: int
    end: int
    gap: int = NO_GAP  # The punctuation before it.
    emoji: bool = False
    asks: bool = False  # Its sentence is a question.
    after_label: bool = False  # It follows a colon or a dash.


@dataclass(slots=True)
class Message:
    text: str
    tokens: list[Token]
    tapback: bool = False

    @property
    def words(self) -> list[Token]:
        return [token for token in self.tokens if not token.emoji]

    def after(self, token: Token) -> "Message":
        return parse(self.text[token.end :].lstrip(" ,:;-–—.!\n"))

    def span(self, tokens: Sequence[Token]) -> str:
        return self.text[tokens[0].start : tokens[-1].end] if tokens else ""


def clean(text: str) -> str:
    """Text that is safe in XML, SQL and speech, and otherwise as it was typed."""
    text = _UNPRINTABLE.sub("", _LINE_BREAK.sub("\n", text))
    lines = (" ".join(line.split()) for line in unicodedata.normalize("NFC", text).split("\n"))
    return "\n".join(line for line in lines if line)


def fold(word: str) -> str:
    word = word.casefold()
    if word.isascii() and word.isalnum():
        return word
    word = re.sub("['’`´ʼ]", "", word)
    return "".join(char for char in unicodedata.normalize("NFKD", word) if not unicodedata.combining(char))


def parse(text: str, signed_by: str = "") -> Message:
    if text.isascii() and text.isalnum():  # One plain word has nothing to clean or to cut off.
        return Message(text, tokenize(text))
    text = clean(text)
    if _TAPBACK.fullmatch(text) or _AUTOMATIC.match(text) or _FOOTER.fullmatch(text):
        return Message(text, [], tapback=True)
    text = _unsigned(text, signed_by)
    return Message(text, tokenize(text))


def _unsigned(text: str, name: str) -> str:
    text = _FOOTER.sub("", text).strip() or text
    head, _, last = text.rpartition("\n")
    if (
        head
        and re.fullmatch(r"\*[^*]{1,20}|[^*]{1,20}\*", last)
        and re.search(r"\d", head)
        and re.search(r"\d", last)
    ):
        return f"{head}, I mean {last.strip('*')}"  # A texter's way to correct a number.
    if head and re.fullmatch(r"(?:--|~+|\*+).{1,30}", last) and not re.search(r"(?m)^[-~*]", head):
        return head
    if not name:
        return text
    own = rf"(?:{_KIN} )?(?:{re.escape(name)}|{re.escape(fold(name))})"
    signature = re.search(
        rf"(?:\s{_SIGN_OFF},?\s(?:{own})|[.!\n] ?{_SIGN_OFF},?\s{_KIN}|(?:\n| ?[.!] |\s[-~–—]+ ?){own})"
        r"(?:\W{1,3}|\s?x+o*)?$",
        text[-80:],
        re.IGNORECASE,
    )
    body = text[: len(text) - len(text[-80:]) + signature.start()].strip() if signature else text
    # "Who lost? Ugh. Bo" is an answer, so a name after nothing but small talk stays.
    return body if any(token.word not in english.NOISES for token in tokenize(body)) else text


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    gap, sentence = NO_GAP, 0
    for match in _TOKEN.finditer(text):
        piece = match.group()
        if piece[0].isalnum() or piece in _SYMBOLS:
            raw = _SYMBOLS.get(piece) or fold(piece)
            tokens.append(Token(english.usual_form(raw), raw, match.start(), match.end(), gap))
            gap = NO_GAP
        elif unicodedata.category(piece) == "So":
            tokens.append(Token(piece, piece, match.start(), match.end(), gap, emoji=True))
            gap = NO_GAP
        elif piece in _GAPS or (piece == "-" and text[match.end() : match.end() + 1] == " "):
            gap = max(gap, _GAPS.get(piece, COMMA))
            if gap == STOP:
                _mark_question(tokens[sentence:], marked=piece == "?")
                sentence = len(tokens)
    _mark_question(tokens[sentence:], marked=False)
    for before, token in pairwise(tokens):
        token.after_label = token.gap == COMMA and text[before.end : token.start].strip() in (
            ":",
            "-",
            "–",
            "—",
        )
    return tokens


def _mark_question(sentence: list[Token], *, marked: bool) -> None:
    """Mark a question from its first word on. "Can you roll?" is a request, and is left alone."""
    words = [token for token in sentence if not token.emoji]
    opening = True
    for index, token in enumerate(words):
        opening = opening or token.gap > NO_GAP
        if not opening or token.word in english.NOISES | english.FILLERS or token.word == "wait":
            continue
        following = words[index + 1].word if index + 1 < len(words) else ""
        if (token.word, following) in _REQUEST:
            return
        wh_word = token.word.startswith(("wh", "how")) and following not in ("a", "an")
        if token.word in english.QUESTION_OPENERS and (marked or wh_word or following in _SUBJECTS):
            if token.word.startswith("when") and not marked:
                break
            for asked in words[index:]:
                asked.asks = True
            return
        opening = False
    for token in sentence if marked else ():
        token.asks = True


def split(tokens: Iterable[Token], breaks: Callable[[Token, Token], bool]) -> list[list[Token]]:
    """Cut between each pair of neighbours for which `breaks` is true."""
    parts: list[list[Token]] = []
    for token in tokens:
        if not parts or breaks(parts[-1][-1], token):
            parts.append([])
        parts[-1].append(token)
    return parts
