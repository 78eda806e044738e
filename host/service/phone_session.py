"""A message from a phone: which room and seat its sender has, and what a stranger is asked for."""

import re
from contextlib import suppress
from dataclasses import dataclass

from host.rules.bests import names as names_of_bests
from host.rules.media import MEDIA
from host.rules.moves import Event, Move, Refused, Sender
from host.rules.names import MAX_NAME
from host.rules.room import LOBBY, Channel, Player
from host.service import links
from host.service.audience import Audience
from host.service.core import Service
from host.service.joining import Arrival, Seating, WrongGuess, holder_of
from host.service.reading_ahead import is_long
from host.service.stored_room import StoredRoom
from host.service.visit import Visit
from host.store import bests, phones
from host.store.database import Tx
from host.store.errors import GameMissing, RoomDamaged
from host.store.phones import Contact, Seat
from host.talk import watching
from host.talk.conversation import Reading, Speech
from host.talk.hearing import english, reactions
from host.talk.hearing import message as messages
from host.talk.hearing.by_meaning import SURE
from host.talk.hearing.introductions import Introduction, after_password, introduction, opening_of
from host.talk.hearing.message import Message
from host.talk.hearing.names import is_reserved
from host.talk.meaning.catalogue import ROOM_MEANINGS, Query
from host.talk.script import SCRIPTS
from host.talk.telling.renderer import notice, refusal_words
from voice.errors import VoiceError

_STOP = frozenset({"stop", "unsubscribe"})
_YES = frozenset({"me", "mine", "yes", "yeah", "yep", "yup"})
_BESIDE_YES = (
    english.NOISES
    | english.FILLERS
    | {"its", "it", "thats", "that", "this", "is", "i", "im", "am", "my", "seat"}
)


@dataclass(frozen=True, slots=True)
class Phone:
    number: str  # One person, whether they text, call or use WhatsApp.
    channel: Channel
    address: str = ""
    via: str = ""
    name: str = ""  # Where the channel knows it, as the terminal does.
    secret: str = ""  # To derive the tokens of their links from.
    asked_at: str = ""
    invite: str = ""  # Where they came by a room's invitation.


def seat_of(service: Service, tx: Tx, number: str) -> tuple[StoredRoom, int] | None:
    """A phone's room, and its player's id there."""
    contact = phones.contact(tx, number)
    saved = service.glance(tx, contact.room_id) if contact else None
    seat = phones.seat(tx, saved.row.id, number) if saved else None
    return (saved, seat.player) if saved and seat else None


def read_ahead(service: Service, number: str, text: str) -> Reading | None:
    """Of a player's long text, outside any transaction. None leaves it to the transaction."""
    if is_long(text) and (found := service.store.read(lambda tx: seat_of(service, tx, number))):
        with suppress(VoiceError):  # A text cannot be refused for now.
            return service.ahead.read(found[0], Sender(found[1]), text)
    return None


class PhoneSession:
    """One phone, for the length of one transaction."""

    def __init__(self, service: Service, tx: Tx, phone: Phone) -> None:
        self._service, self._tx, self._phone = service, tx, phone
        self.contact: Contact = phones.touch(tx, phone.number, service.clock())
        self.visit: Visit | None = None
        self.seat: Seat | None = None
        self.refusal: Refused | None = None
        self.understood = False  # The last message was a move or a command of their game.
        self.wants_silence = False  # It asked for no more texts. The transport sees to that.
        self._arrival, self._by_ear = Arrival(service, tx, phone.number), MEDIA[phone.channel].by_ear
        self._damaged: RoomDamaged | None = None  # Their room cannot be read.
        try:
            self._enter(service.visit(tx, self.contact.room_id))
        except RoomDamaged as error:
            self._damaged = error
            if not isinstance(error, GameMissing):  # That may be installed again, so they keep their room.
                self._enter(None)

    @property
    def player(self) -> Player | None:
        """Their player, even one who has left, unless another device has been admitted to the seat."""
        return self.visit.saved.player_in(self.seat) if self.visit else None

    @property
    def _seats_owner(self) -> Player | None:
        """Of the seat that they hold, held or asked for."""
        return self.visit.room.find(self.seat.player) if self.visit and self.seat else None

    @property
    def is_seated(self) -> bool:
        return bool(self.player and self.player.seated)

    @property
    def is_knocking(self) -> bool:
        return self._asked_for() is not None

    def hear(self, text: str, speech: Speech | None = None) -> str:
        """The reply, which is empty where none is due."""
        try:
            return self._hear(text, speech)
        except RoomDamaged as error:
            return refusal_words(Refused(error.refusal, room=error.code), self._phone.channel)
        except Refused as refusal:
            if isinstance(refusal, WrongGuess):
                self._arrival.count_wrong_guess()
            self.refusal = refusal
            code = self.visit.code if self.visit else ""
            if refusal.code == "room_full":
                self.contact.notes.may_watch = self.contact.notes.code or code
                refusal = Refused("room_full_by_phone", **refusal.facts)
            return refusal_words(refusal, self._phone.channel, code=code)
        finally:
            phones.save(self._tx, self.contact)

    def hear_or_leave(self, text: str, speech: Speech | None = None) -> str:
        """For a transport that keeps no opt-outs of its own: asking for silence gives up the seat."""
        self.wants_silence = self.is_seated and text.lower().strip(" .!\n") in _STOP
        reply = "" if self.wants_silence else self.hear(text, speech)
        if self.wants_silence and self.player:
            self.act("opt_out")
            return self._notice("left_in_peace")
        return reply

    def act(self, move: str) -> str:
        """Make a move that needs no words, such as a hang-up, where it applies."""
        if not (self.visit and self.player):
            return ""
        try:
            turn = self.visit.act(self.player.id, Move(move))
        except Refused:
            return ""
        return self.visit.record(turn)

    def _enter(self, visit: Visit | None) -> None:
        self.visit, self.contact.room_id = visit, visit.id if visit else None
        self.seat = phones.seat(self._tx, visit.id, self._phone.number) if visit else None
        if visit:
            visit.asked_at, visit.secret = self._phone.asked_at, self._phone.secret

    def _sit(self, visit: Visit, player_id: int, key: int) -> None:
        phone, notes = self._phone, self.contact.notes
        seat = Seat(visit.id, phone.number, player_id, key, phone.channel, phone.address, phone.via)
        if seat != self.seat:
            phones.sit(self._tx, seat)
        if self.visit and self.visit.id != visit.id:
            self.act("leave")
        if self.visit is not visit:
            self._enter(visit)
        notes.code = notes.name = notes.taken = notes.may_watch = ""
        self.seat = seat

    def _find_a_seat(self, visit: Visit, name: str | None, *, claims: bool = False) -> Seating:
        brought = bests.of(self._tx, self._phone.number, names_of_bests())
        return self._arrival.sit(visit, name, self._phone.channel, claims=claims, brought=brought)

    def _notice(self, kind: str, **facts: object) -> str:
        games = [f"NEW {script.title.upper()}" for script in SCRIPTS.values()]
        return notice(kind, self._phone.channel, games=games, **facts)

    def _hear(self, text: str, speech: Speech | None) -> str:
        visit, player = self.visit, self.player
        if len(text) > messages.MAX_MESSAGE and not player:
            raise Refused("too_long", limit=messages.MAX_MESSAGE)
        message = opening_of(text)
        intro = introduction(message)
        if not self.is_seated and (code := self._wants_to_watch(intro, message)):
            return self._watch_link(code)
        if not player and self._is_not_for_joining(message, intro):
            return ""
        if self._damaged and not intro.opens and not intro.code:
            raise self._damaged
        if not (visit and player) or self._heads_elsewhere(visit, player, intro, message):
            return self._from_a_stranger(intro, message)
        return self._from_a_player(visit, player, intro, message, text, speech)

    def _from_a_player(
        self,
        visit: Visit,
        player: Player,
        intro: Introduction,
        message: Message,
        text: str,
        speech: Speech | None,
    ) -> str:
        self._sit(visit, player.id, player.key)
        if intro.code == visit.code and len(message.words) <= 6:
            return self._again(visit, player, intro.name)
        turn = visit.weigh(Sender(player.id), self._phone.channel, text, speech)
        self.understood, self.wants_silence = turn.understood is not None, turn.understood == "stop_texts"
        if turn.understood in (None, "question") and not turn.events:
            _refuse_a_second_room(visit, player, intro, message)
        if turn.refusal and turn.refusal.code == "room_full" and not player.seated:
            raise turn.refusal
        return visit.record(turn)

    def _wants_to_watch(self, intro: Introduction, message: Message) -> str:
        """The room's code. Where the host has just asked for a name, a bare Watch is one."""
        if not watching.asks_to_watch(message):
            return ""
        notes = self.contact.notes
        if notes.code and notes.code != notes.may_watch:
            return intro.code or (notes.code if len(message.words) > 1 else "")
        return intro.code or notes.may_watch or (self.visit.code if self.visit else "")

    def _watch_link(self, code: str) -> str:
        notes, visit = self.contact.notes, self._find(code, "")
        notes.code, notes.may_watch, notes.greeted = "", code, True
        Audience(self._tx, visit.saved).check_door()
        if self._by_ear:
            raise Refused("watch_by_text", room=code)
        base = links.base_url(self._service.settings, self._phone.asked_at)
        return self._notice("watch_link", link=links.watch_link(base, code, visit.saved.invite))

    def _is_not_for_joining(self, message: Message, intro: Introduction) -> bool:
        """A stranger's reaction, automatic reply, or wish to be left alone."""
        if message.tapback or reactions.quotes_the_host(message.text):
            return True
        if intro.code or intro.opens or len(message.words) < 3:
            return False
        query = Query(ROOM_MEANINGS.package, LOBBY, message.text)
        chances = self._service.senses.sense(self._phone.number, query) or {}
        self.wants_silence = chances.get("stop_texts", 0) >= SURE
        return self.wants_silence or chances.get("automatic", 0) >= SURE

    def _heads_elsewhere(self, visit: Visit, player: Player, intro: Introduction, message: Message) -> bool:
        if not player.seated:
            return bool(intro.opens or self.contact.notes.code or intro.code not in ("", visit.code))
        if intro.joins and intro.code not in ("", visit.code):
            return message.words[0].word == "join" and len(message.words) <= 6
        # In mid-game "new 3 man" is table talk. A game that everybody has drifted from is no bar.
        playing = visit.room.running and not visit.room.short and player.present
        return bool(intro.game and message.words[0].word == "new" and not playing)

    def _again(self, visit: Visit, player: Player, name: str) -> str:
        """The code of a room in which they have a seat already."""
        words = f"name {name}" if name and player.unnamed else "back"
        return visit.answer(Sender(player.id), self._phone.channel, words)[1]

    def _from_a_stranger(self, intro: Introduction, message: Message) -> str:
        notes = self.contact.notes
        greeted, notes.greeted = notes.greeted, True
        if intro.opens:
            return self._open(intro.game, intro.rest) if intro.game else self._notice("ask_game")
        claims = bool(notes.taken) and _claims(message, notes.taken)
        # Until the host has asked, "pizza tonight" is nobody's name.
        offered = intro.code or greeted or intro.name.lower() != message.text.strip(" .!").lower()
        name = notes.taken if claims else intro.name if offered else ""
        code = intro.code or notes.code
        if code and not message.tokens and not notes.taken:
            return self._ask_name()
        if code:
            return self._join(code, name or notes.name or self._known_name(), claims=claims)
        return self._without_a_code(name)

    def _without_a_code(self, name: str) -> str:
        if self.visit and (asked_for := self._asked_for()):
            return self._asked(self.visit, asked_for)
        if self.visit and self.seat and (lost := self._seats_owner) and not self.player:
            kind = "seat_moved" if self.seat.key < lost.key else "turned_away_by_phone"
            return self._notice(kind, name=lost.name, code=self.visit.code)
        if name and not is_reserved(name) and len(name) <= MAX_NAME:
            self.contact.notes.name = name
            return self._notice("ask_code", name=name)
        return self._notice("greeting_call" if self._by_ear else "greeting")

    def _ask_name(self) -> str:
        return self._notice("ask_callers_name" if self._by_ear else "ask_joiners_name")

    def _known_name(self) -> str:
        return self.player.name if self.player and not self.player.unnamed else self._phone.name

    def _asked_for(self) -> Player | None:
        """The seat that they wait to be admitted to."""
        player = self._seats_owner
        return player if player and self.seat and player.knocking and player.knock == self.seat.key else None

    def _asked(self, visit: Visit, player: Player) -> str:
        kind = "asked_for_leaders_seat" if visit.room.leads_or_will(player) else "asked_leader"
        return self._notice(kind, name=player.name)

    def _after_password(self, rest: str) -> str:
        self._arrival.check_guesses()
        after = after_password(rest, self._service.settings.password, spoken=self._by_ear)
        if after is None:
            raise WrongGuess("not_the_password") if rest.strip(" .,!") else Refused("wrong_password")
        return after

    def _open(self, game: str, rest: str) -> str:
        if self._service.settings.password:
            rest = self._after_password(rest)
        rest, family = re.subn(r"(?i)^\W*(for the )?family( mode| night| friendly| on)?\b", "", rest)
        visit = self._arrival.open(game, {"family": bool(family)})
        name = introduction(messages.parse(rest)).name or self._known_name() or self.contact.notes.name
        try:
            turn, player, key = self._find_a_seat(visit, name or None)
        except Refused:
            turn, player, key = self._find_a_seat(visit, None)
        turn.events.insert(0, Event("opened"))
        self._sit(visit, player.id, key)
        return visit.record(turn)

    def _find(self, code: str, name: str) -> Visit:
        notes = self.contact.notes
        try:
            found = self._arrival.find(code, self._phone.invite)
        except WrongGuess:
            notes.code, notes.name, notes.taken = "", name, ""
            raise
        notes.code, notes.name, notes.taken = code, "", ""
        return self.visit if self.visit and self.visit.id == found.id else found

    def _join(self, code: str, name: str, *, claims: bool) -> str:
        visit = self._find(code, name)
        seat = phones.seat(self._tx, visit.id, self._phone.number)
        own = visit.room.find(seat.player) if seat else None
        if seat and own and (own.key == seat.key or (own.status == "kicked" and seat.key < own.key)):
            self._sit(visit, own.id, seat.key)
            return self._again(visit, own, name)
        return self._take_a_seat(visit, name, claims=claims)

    def _take_a_seat(self, visit: Visit, name: str, *, claims: bool) -> str:
        notes, holder = self.contact.notes, holder_of(visit.room, name) if name else None
        if visit.room.locked and (holder is None or holder.status == "kicked"):
            notes.code = ""
            raise Refused("room_locked")
        if not name:
            return self._ask_name()
        if holder and not claims:
            notes.taken = holder.name
            raise Refused("name_taken_or_yours" if holder.seated else "seat_kept_or_yours", name=holder.name)
        turn, player, key = self._find_a_seat(visit, name, claims=claims)
        if not holder:
            turn.events.insert(1, Event("welcome"))
        self._sit(visit, player.id, key)
        reply = visit.record(turn)
        return self._asked(visit, player) if holder else reply


def _refuse_a_second_room(visit: Visit, player: Player, intro: Introduction, message: Message) -> None:
    """Where a seated player's chatter looks like a wish for one."""
    if intro.game and not intro.rest and message.words[0].word == "new":
        raise Refused("leave_first")
    if intro.code and not visit.room.running and len(message.words) <= 3 and not player.unnamed:
        raise Refused("join_to_move")


def _claims(message: Message, name: str) -> bool:
    """Whether it says that the seat is theirs, as "yes, that's me" does."""
    words = {token.word for token in message.words}
    own_name = {token.word for token in messages.tokenize(name)}
    return bool(words & _YES) and words <= _YES | _BESIDE_YES | own_name
