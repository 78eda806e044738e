"""Putting one event, prompt or refusal into words."""

import dataclasses
import zlib
from functools import cache
from typing import Any

from host.rules import approver, rehearsal, theming, undoing
from host.rules.game import needs, waiting_on
from host.rules.media import MEDIA, TABLE, WEB
from host.rules.moves import Event, Refused, Sender
from host.rules.room import LOBBY, OVER, Player, Room
from host.talk import asking, buttons
from host.talk.reading import is_asked_their_name
from host.talk.script import SCRIPTS, Expected
from host.talk.telling.memory import Memory
from host.talk.telling.wording import ROOM_WORDING, Entry, Wording, fill, has_facts_for
from scenarios.rude import mask

_KEYED_WORDS = {"ask_go": "go", "ask_again": "again", "ask_back": "back"}
_ROOM_WORDS = (
    "rules score status repeat away back leave undo sober wait pause resume go skip finish again host".split()
)


@cache
def _verbs(channel: str) -> dict[str, str]:
    return {"Send": MEDIA[channel].verb.capitalize(), "send": MEDIA[channel].verb}


def _refusal_template(code: str, wording: Wording) -> str:
    """An option of one game may be refused in a room of another, or before there is a room."""
    for table in (wording, *(script.wording for script in SCRIPTS.values())):
        if code in table.refusals:
            return table.refusals[code]
    raise KeyError(f"No wording.toml has the refusal {code!r}.")


def refusal_words(refusal: Refused, channel: str = WEB, wording: Wording = ROOM_WORDING, **facts: Any) -> str:
    return fill(_refusal_template(refusal.code, wording), {**_verbs(channel), **facts, **refusal.facts})


def notice(kind: str, channel: str, **facts: Any) -> str:
    """A sentence for somebody who is in no room."""
    return fill(ROOM_WORDING.events[kind].written, {**_verbs(channel), **facts})


class Renderer:
    def __init__(self, room: Room[Any], code: str, memory: Memory) -> None:
        self.room, self.memory, self.script = room, memory, SCRIPTS[room.game]
        other = next((script for script in SCRIPTS.values() if script is not self.script), self.script)
        self._holdups: dict[str, str] = {}
        self._written: dict[tuple[str, str], tuple[Event, str]] = {}
        self._facts = {
            "code": code,
            "game": self.script.title,
            "other_game": other.title,
            "leader": room.name_of(room.leader),
        }

    def entry(self, event: Event) -> Entry:
        if event.kind in self.script.wording.events:
            return self.script.wording.events[event.kind]
        # The summary of the game that PLAY has just ended.
        for script in SCRIPTS.values():
            if event.kind in script.wording.events:
                return script.wording.events[event.kind]
        raise KeyError(f"No wording.toml has the event {event.kind!r}.")

    def _fill(self, template: str, facts: dict[str, Any], channel: str) -> str:
        words = fill(template, {**_verbs(channel), **self._facts, **facts})
        # A link's token may spell anything.
        return mask(words) if self.room.options.family and "link" not in facts else words

    def start_for(self, kind: str) -> int:
        """Where this night begins in a list of lines."""
        return zlib.crc32(f"{kind}/{self.room.seed}".encode())

    def spoken(self, event: Event) -> str:
        """Explained the first time. After that, every wording comes once before any comes again."""
        entry, memory = self.entry(event), self.memory
        if entry.first is not None and event.kind not in memory.wordings:
            memory.wordings[event.kind] = -1
            return self._fill(entry.first, event.facts, TABLE)
        if not entry.say:
            return ""
        nth = memory.said.times[event.kind] = memory.said.times.get(event.kind, 0) + 1
        if entry.fades and nth > entry.fades:
            later, skipped = divmod(nth - entry.fades, 3)
            if skipped:
                return ""
            nth = entry.fades + later
        return self._fill(entry.say[(self.start_for(event.kind) + nth) % len(entry.say)], event.facts, TABLE)

    def aside(self, event: Event) -> tuple[str, bool] | None:
        """What the night so far makes of an event, and whether that replaces its usual words."""
        show, memory = self.script.show, self.memory
        if show is None or not show.remarks_on(event.kind):
            return None
        facts = {**self.script.noticed(event, self.room, memory.night), **event.facts}
        found = show.aside(event.kind, facts, memory.said, self.start_for("asides"))
        return found and (mask(found[0]) if self.room.options.family else found[0], found[1])

    def written(self, event: Event, reader: Player | None, *, explain: bool = False) -> str:
        entry = self.entry(event)
        template = entry.written
        if reader and reader.medium.by_ear and entry.call is not None:
            return self._fill(entry.call, event.facts, reader.channel)
        if explain and reader and entry.first_text is not None:
            readers = self.memory.explained.setdefault(event.kind, [])
            if reader.id not in readers:
                readers.append(reader.id)
                template = entry.first_text
        channel = reader.channel if reader else TABLE
        if self._written.get((template, channel), (None,))[0] is not event:  # Most readers get the same.
            self._written[template, channel] = event, self._fill(template, event.facts, channel)
        return self._written[template, channel][1]

    def prompt(self, player: Player | None, *, in_public: bool = False) -> Event | None:
        """What this player, or the table, should send now."""
        room = self.room
        leads = player is None or player.id == room.leader
        if player and not player.present:
            return Event("ask_back") if player.status != "kicked" else None
        if player and is_asked_their_name(room, player):
            return Event("ask_name")
        if room.phase == LOBBY:
            missing = needs(room) - len(room.present)
            return (
                Event("ask_friends", {"missing": missing})
                if missing > 0
                else Event("ask_go")
                if leads
                else None
            )
        if room.phase == OVER:
            return Event("ask_again") if leads else None
        if room.paused:
            return None
        return self._games_prompt(player, in_public=in_public) if player else self.script.announce(room)

    def _games_prompt(self, player: Player, *, in_public: bool) -> Event | None:
        """It follows on from what they have sent, and so may quote what has no OK yet."""
        hoped = rehearsal.hoped_for(self.room, player.id)
        if hoped is self.room:
            return self.script.prompt(hoped, player)
        goes_on = hoped.waits == self.room.waits and not in_public
        return (self.script.prompt(hoped, player) if goes_on else None) or Event("words_wait")

    def offer(self, player: Player | None) -> Event | None:
        is_free = player and player.present and not is_asked_their_name(self.room, player)
        return self.script.offer(self.room) if is_free else None

    def holdup(self) -> Event:
        """What everybody else is waiting for."""
        room = self.room
        if room.short:
            return Event("waiting_for_players", {"need": needs(room)})
        if room.held:
            return Event("waiting_for_resume")
        if approver.holds_the_timer(room):
            return Event("waiting_for_ok")
        if room.running:
            names = [player.name for player in waiting_on(room)]
            return Event("waiting" if names else "waiting_for_host", {"who": names})
        if room.leader is None:
            return Event("nobody_here")
        return Event("waiting_for_leader" if room.phase == LOBBY else "waiting_for_rematch")

    def take_due_prompt(self, caller: Player) -> str:
        """It is put into words only as they hear it, since the game may have moved on meanwhile."""
        nudge = self.memory.prompts_due.pop(caller.id, None)
        if nudge is None:
            return ""
        prompt = self.prompt(caller)
        words = self.written(prompt or self.holdup(), caller, explain=True)
        return f"{nudge} {words}" if nudge and prompt and caller in waiting_on(self.room) else words

    def hint(self, player: Player | None) -> str:
        channel = player.channel if player else TABLE
        if event := self.prompt(player):
            return self._in_brief(event, channel)
        if channel not in self._holdups:
            self._holdups[channel] = self._in_brief(self.holdup(), channel)
        return self._holdups[channel]

    def _in_brief(self, event: Event, channel: str) -> str:
        entry = self.entry(event)
        template = entry.brief or (MEDIA[channel].by_ear and entry.call) or entry.written
        return self._fill(template, event.facts, channel)

    def in_words(self, event: Event) -> Event:
        """With the facts that the rules know only by a code."""
        if event.kind == "undone":
            return Event(event.kind, {**event.facts, "what": self.taken_back(event.facts)}, event.about)
        if event.kind == "option_set":
            kind = "option_set_{option}_{value}".format_map(event.facts)
            return Event(kind, event.facts) if kind in self.script.wording.events else event
        return event

    def taken_back(self, facts: dict[str, Any]) -> str:
        """A move that UNDO takes back, in a few words."""
        fragments = self.script.wording.fragments
        templates = (
            fragments.get(f"undo_{facts['move']}"),
            fragments["undo_theirs"],
            fragments["undo_tables"],
        )
        return fill(next(each for each in templates if each and has_facts_for(each, facts)), facts)

    def undo_for(self, sender: Sender) -> dict[str, Any] | None:
        """What their Undo button would take back."""
        if held := undoing.withdrawn_by(self.room, sender.player):
            what = self.script.wording.fragment("undo_held", sort=held.sort)
            return {"move": "held", "what": what, "own": True, "key": buttons.key_of("held", held.id)}
        try:
            undo = undoing.open_to(self.room, sender)
        except Refused:
            return None
        what = self.taken_back(undoing.facts_of(undo, self.room))
        key = buttons.key_of(undo.move, undo.by)
        return {"move": undo.move, "what": what, "own": undo.by == sender.player, "key": key}

    @property
    def finale(self) -> dict[str, Any] | None:
        for chapter in self.memory.night[-1:] if self.room.phase == OVER else ():
            if chapter.number == self.room.games and chapter.standings:
                is_said = self.memory.epilogue_at is None
                return {"standings": chapter.standings, "epilogue": chapter.epilogue if is_said else ""}
        return None

    def has_asked(self, player: Player | None) -> bool:
        sender = Sender(player.id) if player else Sender(table=True)
        if player and approver.is_asked(self.room, sender):
            return True
        if theming.is_put_to(self.room, sender.player):
            return True
        return asking.standing(self.memory.questions, sender, self.room) is not None

    def expects(self, player: Player | None, *, or_a_reply: bool = True) -> Expected:
        """The game's likely answers, with the words of every room."""
        room, prompt = self.room, self.prompt(player)
        if room.running and not room.paused and (player is None or player.present):
            expected = self.script.expects(rehearsal.as_seen_by(room, player.id if player else None), player)
        else:
            word = "resume" if room.held else _KEYED_WORDS.get(prompt.kind if prompt else "")
            offered = (offer.facts["word"],) if (offer := self.offer(player)) else ()
            expected = Expected(
                offered, dictation=room.phase == LOBBY, menu=(*([word] if word else ()), *offered)
            )
        if or_a_reply and self.has_asked(player):
            phrases, keys = (
                ("ok", "yes", "no", *expected.phrases),
                max(expected.keys, 1) if expected.or_numbers else 1,
            )
            expected = dataclasses.replace(expected, phrases=phrases, menu=("ok", "no"), keys=keys)
        games = [f"play {script.title}" for script in SCRIPTS.values()]
        everyday = (
            *self.script.everyday_words(room),
            *_ROOM_WORDS,
            *(["recap"] if room.phase == OVER else []),
            *games,
            *(other.name for other in room.seated),
        )
        return dataclasses.replace(expected, phrases=tuple(dict.fromkeys((*expected.phrases, *everyday))))

    def refusal(self, refusal: Refused, player: Player | None) -> str:
        template = _refusal_template(refusal.code, self.script.wording)
        hint = self.hint(player) if "{hint}" in template else ""
        # A hint that finishes the refusal's sentence keeps its capital only for a name.
        is_named = any(hint.startswith(other.name + end) for other in self.room.players for end in " ,")
        if ". {hint}" not in template and not is_named:
            hint = hint[:1].lower() + hint[1:]
        return self._fill(template, {**refusal.facts, "hint": hint}, player.channel if player else TABLE)
