"""Who hears what: the speaker's lines, the sender's reply, and texts to everybody else."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from host.rules.moves import Event, Sender
from host.rules.room import LOBBY, OVER, Player
from host.talk import asking
from host.talk.conversation import Turn
from host.talk.script import Script
from host.talk.telling import finale
from host.talk.telling.memory import Cue, Line
from host.talk.telling.renderer import Renderer
from host.talk.telling.wording import Entry
from voice import sentences

KEPT_LINES = 20
LONGEST_MERGED_LINE = 180
LONGEST_LINE = 360
GATHERED_FOR_A_TEXT = 420  # Characters; older news is dropped.
GATHERED_FOR_A_CALL = 3000


@dataclass(frozen=True, slots=True)
class Text:
    player: int
    news: str
    prompt: str  # Apart from the news, so that it can be dropped once the game has moved on.


@dataclass(slots=True)
class Told:
    reply: str = ""
    lines: list[Line] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)


@dataclass(slots=True)
class _News:
    """What one player would be texted of a turn."""

    sentences: list[tuple[str, bool]] = field(default_factory=list)  # Each, and whether it keeps for later.
    due: bool = False  # Something in it is worth a text of its own.
    nudged: bool = False


@dataclass(slots=True)
class _Spoken:
    text: str
    is_open: bool = False  # More may join it.
    must_hear: bool = False
    cues: list[tuple[str, str]] = field(default_factory=list)


def _add(spoken: list[_Spoken], words: str, event: Event, entry: Entry) -> None:
    last = spoken[-1] if spoken else _Spoken("")
    if last.is_open and not entry.alone and len(last.text) + len(words) < LONGEST_MERGED_LINE:
        last.text += f" {words}"
    else:
        spoken.append(last := _Spoken(words, is_open=not entry.alone))
    last.must_hear |= entry.must_hear
    if entry.cue:
        who = event.facts.get("who")
        last.cues.append((entry.cue, who if isinstance(who, str) else ""))


class Narrator:
    def __init__(self, voice: Renderer, turn: Turn, *, version: int, speaker: bool, now: float = 0) -> None:
        self._now = now
        self._voice, self._turn, self._version, self._speaker = voice, turn, version, speaker
        self._room, self._memory = voice.room, voice.memory
        self._events = [
            voice.in_words(e) for e in voice.script.retell(_together(turn.events, voice.script), voice.room)
        ]

    def tell(self) -> Told:
        told = Told(lines=self._speak())
        if self._turn.answered:
            self._keep_question()
            told.reply = self._reply(spoke=bool(told.lines))
            if self._turn.aloud and told.reply and not told.lines:
                # A question ends at its mark, or the microphone could take the host's "OK" for an answer.
                asked = self._turn.question and "".join(told.reply.rpartition("?")[:2])
                told.lines = self._remember([_Spoken(asked or told.reply)])
            if (player := self._turn.replies_to) and player.medium.is_texted and self._events:
                self._count_text(player)
        for player in self._room.players:
            if player is self._turn.replies_to or player.medium.told_by == "view":
                continue
            if player.medium.told_by == "poll":
                self._tell_caller(player)
            elif text := self._text(player):
                told.texts.append(text)
                self._count_text(player)
        return told

    def _keep_question(self) -> None:
        turn, key = self._turn, asking.key_of(self._turn.sender)
        if turn.attempt:
            self._memory.attempts[key] = turn.attempt
        elif turn.understood or turn.heard:
            self._memory.attempts.pop(key, None)
        if turn.question:
            self._memory.questions[key] = turn.question
        elif turn.sender != Sender() and not turn.tapback and turn.understood != "draft":
            self._memory.questions.pop(key, None)

    def _count_text(self, player: Player) -> None:
        self._memory.texted[player.id] = self._memory.texted.get(player.id, 0) + 1

    def _speak(self) -> list[Line]:
        events, memory = self._with_finale(list(self._events)), self._memory
        goes_on = any(event.kind == "epilogue" for event in self._events)  # It came after the standings.
        asks = (self._turn.new_wait or goes_on) and memory.epilogue_at is None
        if asks and (self._room.phase != LOBBY) and (prompt := self._voice.prompt(None)):
            named = self._voice.entry(prompt).named
            lost_the_thread = any(event.kind in _BREAK_THE_THREAD for event in events)
            events.append(Event(named, prompt.facts) if named and lost_the_thread else prompt)
        spoken: list[_Spoken] = []
        for event in events:
            aside, instead = self._voice.aside(event) or ("", False)
            if words := aside if instead else self._voice.spoken(event):
                _add(spoken, words, event, self._voice.entry(event))
            if aside and not instead:
                _add(spoken, aside, event, Entry())
        if self._turn.repeats:
            spoken += [_Spoken(line.text) for line in memory.lines[len(memory.lines) - memory.latest :]]
        return self._remember(spoken, with_the_latest=goes_on)

    def _with_finale(self, events: list[Event]) -> list[Event]:
        memory = self._memory
        if self._room.phase != OVER:
            memory.epilogue_at = None
        if events and finale.keep_chapter(self._voice):
            finale.leave_the_epilogue_to_the_model(self._voice, self._now)
            at = next((at for at, e in enumerate(events) if self._voice.entry(e).sums_up), len(events))
            rest = [event for event in events[at:] if not self._voice.entry(event).sums_up]
            events[at:] = finale.events_of(memory.night[-1], with_epilogue=memory.epilogue_at is None) + rest
        return events

    def _remember(self, spoken: list[_Spoken], *, with_the_latest: bool = False) -> list[Line]:
        memory, lines = self._memory, list[Line]()
        for each in spoken:
            first = (memory.lines[-1].id if memory.lines else 0) + 1 + len(lines)
            pieces = [Line(id, piece) for id, piece in enumerate(_in_pieces(each.text), first)]
            memory.must_hear += [line.id for line in pieces if each.must_hear]
            memory.cues += [Cue(first, shows, name) for shows, name in each.cues]
            lines += pieces
        if lines:
            memory.latest = len(lines) + memory.latest * with_the_latest
            memory.lines = (memory.lines + lines)[-max(KEPT_LINES, memory.latest) :]
            memory.must_hear = [id for id in memory.must_hear if id >= memory.lines[0].id]
            memory.cues = [cue for cue in memory.cues if cue.line >= memory.lines[0].id]
        return lines

    def _hears_speaker(self, player: Player | None) -> bool:
        if player and (player.medium.by_ear or player.medium.reads_lines):
            return player.medium.reads_lines
        return self._speaker

    def _reply(self, *, spoke: bool) -> str:
        turn, voice, player = self._turn, self._voice, self._turn.replies_to
        if turn.chatter and not self._events:
            return _joined([voice.hint(player), self._offer(player)]) if self._answers_chatter(player) else ""
        echoes = not (spoke and player and player.medium.reads_lines)  # Otherwise they have just read it.
        catches_up = not turn.refusal or turn.refusal.code in _OUT_OF_TOUCH
        parts = self._missed(player) if player and catches_up else []
        parts += self._what_happened(player, echoes=echoes)
        if turn.refusal:
            offer = self._offer(player) if turn.refusal.code == "too_few" else ""
            return _joined([*parts, voice.refusal(turn.refusal, player), offer])
        answers = [voice.written(finale.with_the_award(voice, event), player) for event in turn.answers]
        parts += [words for words in answers if words not in _joined(parts)]  # They may just have missed it.
        if turn.question or turn.sender.approver or _asks_for_an_ok([*self._events, *turn.answers], player):
            return _joined(parts)
        if player is None and turn.understood == "status" and self._room.running:
            parts.append(voice.written(voice.holdup(), None))  # On a shared screen, "your roll" names nobody.
        return _joined([*parts, self._what_next(player, echoes=echoes), self._offer(player)])

    def _missed(self, player: Player) -> list[str]:
        """A reply says what is wanted now, so a caller's due prompt is kept only ahead of a question."""
        prompt = self._voice.take_due_prompt(player) if self._turn.question else ""
        self._memory.prompts_due.pop(player.id, None)
        return [*self.take_gathered(player), prompt]

    def _offer(self, player: Player | None) -> str:
        """A page has a button for it."""
        offer = self._voice.offer(player) if player and not player.medium.has_buttons else None
        ends_in_a_link = any("link" in answer.facts for answer in self._turn.answers)
        return self._voice.written(offer, player) if offer and not ends_in_a_link else ""

    def _answers_chatter(self, player: Player | None) -> bool:
        if self._turn.tapback:
            return False
        if player is None or not player.medium.billed:
            return True
        room, reminded = self._room, self._memory.reminded
        waited = player.id in self._turn.waited
        if player.medium.by_ear:  # The noise of a party reaches a call too.
            return waited
        is_first = (waited or (not room.running and player.id == room.leader)) and reminded.get(
            player.id
        ) != room.waits
        if is_first:
            reminded[player.id] = room.waits
        return is_first or self._turn.wants_an_answer

    def _what_happened(self, player: Player | None, *, echoes: bool) -> list[str]:
        voice, hears, sentences = self._voice, self._hears_speaker(player), []
        for event in self._events:
            entry = voice.entry(event)
            if _in_reply(entry, event, player, hears) and (echoes or not entry.say) and event.kind != "nudge":
                sentences.append(voice.written(event, player, explain=not hears))
        return sentences

    def _what_next(self, player: Player | None, *, echoes: bool) -> str:
        """Their prompt, or else what they wait for."""
        voice, kinds = self._voice, {event.kind for event in self._events}
        prompt = voice.prompt(player or self._turn.actor, in_public=player is None)
        if prompt and prompt.kind == "ask_friends" and "opened" in kinds:
            return ""  # The opening has said it.
        if prompt and (echoes or _is_always_asked(voice.entry(prompt), player)):
            return self._ask(prompt, player, explain=not self._hears_speaker(player))
        if echoes and (player is None or player.present) and not kinds & _SAY_WHY:
            return voice.written(voice.holdup(), player)
        return ""

    def _text(self, player: Player) -> Text | None:
        voice, hears = self._voice, self._hears_speaker(player)
        news, prompt = self._news_for(player, hears=hears), voice.prompt(player) if player.present else None
        if self._turn.speaker_lost and player.id in self._turn.waited:  # They may have heard none of it.
            news.sentences[:0] = [(voice.written(e, player), True) for e in voice.script.status(self._room)]
        if not (news.due or (prompt and self._is_worth_a_text(prompt, player, hears=hears))):
            self._gather(player, [words for words, keeps in news.sentences if keeps], GATHERED_FOR_A_TEXT)
            return None
        asked = ""
        if prompt and (news.nudged or self._turn.new_wait or not _asks_for_an_ok(self._events, player)):
            in_brief = news.nudged or self._has_in_full(prompt, player)
            asked = voice.hint(player) if in_brief else self._ask(prompt, player, explain=not hears)
        told = self.take_gathered(player) + [words for words, _ in news.sentences]
        if news.nudged:  # A nudge goes stale with its prompt.
            told, asked = told[:-1], _joined([told[-1], asked])
        return Text(player.id, _joined(told), asked)

    def _has_in_full(self, prompt: Event, player: Player) -> bool:
        """Such a prompt may quote a whole plan, and was sent when this wait began."""
        is_old = not self._turn.new_wait and self._memory.asked.get(player.id) == prompt.kind
        return is_old and not self._turn.speaker_lost and self._voice.entry(prompt).when == "always"

    def _news_for(self, player: Player, *, hears: bool) -> _News:
        voice, news = self._voice, _News()
        for event in self._events:
            entry, concerned = voice.entry(event), player.id in event.about
            if not concerned and not hears and (entry.to, entry.when) == ("about", "now"):
                news.sentences.append((voice.written(event, player), False))
            corrects = event.kind == "undone" and player.id in self._turn.misinformed
            is_own = event.writer == player.id and entry.to == "sender" and not entry.say
            if is_own and not self._turn.new_wait:  # The reply that their held move would have had.
                news.sentences.append((voice.written(event, player), False))
            elif _is_texted(entry, player, concerned=concerned, heard=hears and not corrects):
                news.due |= corrects or entry.when in ("now", "always")
                news.nudged |= event.kind == "nudge"
                news.sentences.append(
                    (voice.written(event, player, explain=not hears), entry.when != "beside")
                )
        return news

    def _is_worth_a_text(self, prompt: Event, player: Player, *, hears: bool) -> bool:
        turn, entry = self._turn, self._voice.entry(prompt)
        asked_before = entry.once and self._memory.asked.get(player.id) == prompt.kind
        is_news = turn.speaker_lost or (turn.new_wait and not asked_before)
        return is_news and player.id in turn.waited and (_is_always_asked(entry, player) or not hears)

    def _ask(self, prompt: Event, player: Player | None, *, explain: bool) -> str:
        if player and player.medium.is_texted:
            self._memory.asked[player.id] = prompt.kind
        elif player and player.medium.in_a_chat:
            self._memory.asked[player.id] = prompt.kind
            if self._voice.entry(prompt).when == "always":  # The longer form quotes what they have just read.
                return min(self._voice.hint(player), self._voice.written(prompt, player), key=len)
        return self._voice.written(prompt, player, explain=explain)

    def _tell_caller(self, player: Player) -> None:
        """A caller hears every line, in the wording of texts. Their prompt is only noted as due."""
        voice, due = self._voice, self._memory.prompts_due
        if not player.present:
            due.pop(player.id, None)
            return
        said, nudge = [], ""
        for event in (each for each in self._events if _for_caller(voice.entry(each), each, player)):
            if event.kind == "nudge":
                nudge = voice.written(event, player)
            else:
                said.append(voice.written(event, player, explain=True))
        self._gather(player, said, GATHERED_FOR_A_CALL)
        asks = self._turn.new_wait or any(event.kind == "nudge" for event in self._events)
        if any(event.kind in _SAY_WHY for event in self._events):
            due.pop(player.id, None)
        elif asks and self._room.phase != LOBBY:
            due[player.id] = nudge

    def _gather(self, player: Player, sentences: list[str], most: int) -> None:
        if sentences := [words for words in sentences if words]:
            kept = self._memory.gathered.setdefault(player.id, [])
            kept += [(self._version, words) for words in sentences]
            while len(kept) > 1 and sum(len(words) for _, words in kept) > most:
                del kept[0]

    def take_gathered(self, player: Player) -> list[str]:
        return [words for _, words in self._memory.gathered.pop(player.id, [])]


_SAID_TOGETHER = frozenset({"joined", "drifted_away"})
_BREAK_THE_THREAD = frozenset({"undone", "resumed"})
_OUT_OF_TOUCH = frozenset({"not_your_turn", "already_here"})  # What they have missed explains these.
_SAY_WHY = frozenset({"paused", "short"})


def _in_pieces(text: str) -> list[str]:
    """A long plan is several lines, so that the first is heard while the next is made."""
    pieces = sentences.pieces(text, LONGEST_MERGED_LINE) if len(text) > LONGEST_LINE else [text]
    return [piece.strip() for piece in pieces]


def _together(events: list[Event], script: Script[Any]) -> list[Event]:
    """Several players to whom the same thing happens get one sentence."""
    merged: list[Event] = []
    for kind, group in groupby(events, key=lambda event: event.kind):
        run = list(group)
        if len(run) > 1 and kind in _SAID_TOGETHER | script.said_together:
            names, about = [e.facts["who"] for e in run], tuple(who for e in run for who in e.about)
            run = [Event(kind, {**run[0].facts, "who": names}, about)]
        merged += run
    return merged


def _asks_for_an_ok(events: list[Event], player: Player | None) -> bool:
    """A prompt after that would leave them with two questions."""
    return any(
        e.kind.startswith(("to_approve", "themed_deck")) and player and player.id in e.about for e in events
    )


def _in_reply(entry: Entry, event: Event, player: Player | None, hears_speaker: bool) -> bool:
    anothers = event.writer not in (None, player.id if player else 0)  # An OK only let their move through.
    if player and player.medium.told_by == "poll":
        return _for_caller(entry, event, player) or (entry.to == "sender" and not anothers)
    if anothers and entry.to == "sender":
        return False
    if entry.to == "only":
        return player is not None and player.id in event.about
    return entry.to != "speaker" and not (hears_speaker and entry.unless_spoken)


def _is_texted(entry: Entry, player: Player, *, concerned: bool, heard: bool) -> bool:
    if entry.to in ("speaker", "sender") or not (concerned or (entry.to == "all" and player.present)):
        return False
    if player.medium.reads_lines:
        return (entry.when == "always" or (player.medium.in_a_chat and entry.to == "only")) and not entry.say
    return not heard or entry.when == "always" or entry.to == "only"


def _is_always_asked(prompt: Entry, player: Player | None) -> bool:
    """Whether it is written to them even where the lines have asked the room."""
    if player and player.medium.in_a_chat:
        return not (player.medium.reads_lines and prompt.say)
    return prompt.when == "always"


def _for_caller(entry: Entry, event: Event, player: Player) -> bool:
    return player.id in event.about if entry.to == "only" else bool(entry.say or entry.first)


def _joined(sentences: list[str]) -> str:
    return " ".join(words for words in sentences if words)
