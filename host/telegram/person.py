"""One user's words, buttons, dice and voice notes, wherever they sent them. Each gives the reply for them alone."""

from typing import NamedTuple

from host.rules.game import GAMES
from host.rules.moves import Refused
from host.rules.names import MAX_NAME
from host.service.limits import HOUR, MINUTE
from host.service.phone_session import Phone, PhoneSession
from host.service.visit import Visit
from host.service.voice_notes import Note, answer_note
from host.store import counters
from host.talk.conversation import Reading, Speech
from host.talk.hearing.introductions import introduction, opening_of
from host.telegram import choices, groups
from host.telegram.addresses import MEDIA, MEMBER, PICTURE, PRIVATE, address_of, is_group
from host.telegram.post import Post
from host.telegram.updates import Message, User
from host.telegram.watcher import Watcher
from host.telegram.words import say

_DIE, _THROW = "🎲", "dice"


class Prepared(NamedTuple):
    """What the slow lane made of a message, before its transaction."""

    note: Note = Note()
    reading: Reading | None = None  # Of a long text.


def first_name(user: User) -> str:
    """Some people keep a whole motto there."""
    name = user.first_name.strip()
    return name if len(name) <= MAX_NAME else name.split()[0][:MAX_NAME]


def leads_to_a_room(words: str) -> bool:
    intro = introduction(opening_of(words))
    return bool(intro.opens or intro.code)


class Person:
    """For the length of one transaction."""

    def __init__(
        self, post: Post, user: User, channel: str = "", *, name: str = "", invite: str = ""
    ) -> None:
        self._post, self._user, address = post, user, address_of(user.id)
        seat = post.seat_of(user.id)
        self._channel = channel or (seat.channel if seat else PRIVATE)
        secret = f"{post.service.settings.telegram_token}/{address}"
        phone = Phone(address, self._channel, address, "", name or first_name(user), secret, invite=invite)
        self.session = PhoneSession(post.service, post.tx, phone)

    @classmethod
    def saying(cls, post: Post, user: User, words: str, *, name: str = "", invite: str = "") -> "Person":
        """Words that may lead to another room are answered in full, since that has no group."""
        return cls(post, user, PRIVATE if leads_to_a_room(words) else "", name=name, invite=invite)

    def hear(self, words: str, speech: Speech | None = None) -> str:
        session, before = self.session, self.session.seat
        reply = session.hear_or_leave(words, speech)
        if session.wants_silence:
            return reply
        if before and before.channel == MEMBER and session.seat and session.seat.room_id == before.room_id:
            self.enrol()
        if session.visit and session.seat and session.seat != before:
            Watcher(self._post, session.visit, self._user.id).release()
            if session.seat.address not in (relayed_to := session.visit.saved.memory.relayed_to):
                relayed_to.append(session.seat.address)  # For the plans and the finale.
                session.visit.save()
        self._show_recap()
        return reply

    def visit_to(self, code: str) -> Visit | None:
        """Where they have a seat in that room."""
        visit = self.session.visit
        return visit if visit and visit.code == code and self.session.is_seated else None

    def enrol(self) -> None:
        """They read their room's lines in its group."""
        visit, seat = self.session.visit, self.session.seat
        if visit and seat and seat.channel != MEMBER:
            groups.set_channel(self._post, visit, seat, MEMBER)
            visit.save()

    def send(self, message: Message, words: str, prepared: Prepared) -> str:
        if self.session.visit:
            self.session.visit.read_ahead = prepared.reading
        if message.recording:
            return answer_note(self.session, self.hear, prepared.note, PRIVATE)
        if message.dice:
            return self._throw(message)
        return self.hear(words) if words else say("words_only")

    def press(self, data: str) -> tuple[str, str]:
        """The reply, or else why it counts for nothing."""
        session, visit, player = self.session, self.session.visit, self.session.player
        at_the_door = choices.to_claim(session.contact.notes.taken) + choices.new_games()
        if not session.is_seated and (choice := choices.pressed(data, at_the_door)):
            return self.hear(choice.words), ""
        if not (visit and player):
            return "", say("old_button")
        saved = visit.saved
        if choice := choices.pressed(data, choices.replies(saved, player)):
            return self.hear(choice.words), ""
        if choice := choices.pressed(data, choices.candidates(saved, player)):
            turn = choices.trial(saved, player, choice.words, visit.now)
            if turn.understood or turn.question:
                return self.hear(choice.words), ""
            return "", saved.renderer.refusal(turn.refusal or Refused("not_now"), player)
        is_anothers = choices.pressed(data, choices.candidates(saved, None))
        return "", saved.renderer.refusal(Refused("not_now" if is_anothers else "too_late"), player)

    def is_only_prompted(self, reply: str) -> bool:
        """Whether their move's reply just asks for what the group's buttons offer."""
        visit, player = self.session.visit, self.session.player
        if not (visit and player and self.session.understood):
            return False
        is_a_prompt = reply == visit.saved.renderer.hint(player)
        return is_a_prompt and not choices.is_asked_in_private(visit.saved, player)

    def _throw(self, message: Message) -> str:
        """The first of two dice is kept for its own turn, and cannot be thrown again."""
        visit, player, tx = self.session.visit, self.session.player, self._post.tx
        if not (message.dice and visit and player and _THROW in GAMES[visit.room.game].moves):
            return say("no_dice")
        if message.forward_origin or message.dice.emoji != _DIE:
            return say("forwarded_die" if message.forward_origin else "not_a_die")
        if visit.room.options.dice != "real":
            return say("host_throws")
        value, name = message.dice.value, f"telegram/die/{visit.id}/{visit.room.waits}/{player.id}"
        first = int(counters.get(tx, name, visit.now))
        if choices.trial(visit.saved, player, str(value), visit.now).understood == _THROW:
            return self.hear(str(value))
        turn = choices.trial(visit.saved, player, f"{first or value} {value}", visit.now)
        if turn.understood != _THROW:
            return visit.saved.renderer.refusal(turn.refusal or Refused("not_now"), player)
        if first:
            return self.hear(f"{first} {value}")
        counters.add(tx, name, value, visit.now, expires_at=visit.now + HOUR, room_id=visit.id)
        return "" if is_group(message.chat.id) else say("first_die", value=value)

    def _show_recap(self) -> None:
        """The link that deletes it stays in the reply."""
        visit = self.session.visit
        if visit and visit.published:
            chat = (self._channel == MEMBER and groups.group_of(visit.saved)) or self._user.id
            if self._post.is_first(f"recap/{chat}/{visit.id}/{visit.room.games}", 10 * MINUTE):
                self._post.send(chat, visit.published.link, MEDIA, PICTURE)
