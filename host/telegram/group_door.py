"""Getting a room into a group, and a person into the group's room."""

from contextlib import suppress

from host.rules.game import GAMES
from host.rules.moves import Event, Refused
from host.rules.room import OVER
from host.service.joining import holder_of
from host.service.limits import HOUR, MINUTE
from host.service.stored_room import StoredRoom
from host.talk import answers
from host.talk.hearing.names import checked_name
from host.talk.script import SCRIPTS
from host.talk.telling.renderer import refusal_words
from host.telegram import groups
from host.telegram.addresses import MEMBER, PRIVATE, private_link
from host.telegram.person import Person, first_name
from host.telegram.post import Post
from host.telegram.updates import User
from host.telegram.words import say

BUSY_SECONDS = 30 * MINUTE  # After this much silence, anybody may open another room.


def standing(saved: StoredRoom) -> str:
    voice = saved.renderer
    return " ".join(voice.written(event, None) for event in (*answers.status(saved.room), voice.holdup()))


class GroupDoor:
    """Each way in returns why not, if it fails. `saved` is the group's room so far."""

    def __init__(self, post: Post, bot: User, chat: int, user: User, saved: StoredRoom | None) -> None:
        self._post, self._bot, self._chat, self._user, self._saved = post, bot, chat, user, saved

    def open(self, words: str, *, typed: bool) -> str:
        saved, elsewhere = self._saved, self._post.room_of(self._user.id)
        if saved and self._is_busy and not (typed and saved.room.phase == OVER):
            return say("group_busy", code=saved.row.code)
        if self._post.service.settings.password:
            # A toast's link cannot be tapped.
            if typed or self._post.is_first(f"password/{self._chat}", MINUTE):
                self._say(say("group_password", link=private_link(self._bot.username)))
            return "" if typed else say("password_in_private")
        person = Person(self._post, self._user, PRIVATE)
        player = person.session.player
        if elsewhere and elsewhere.room.running and not elsewhere.room.short and player and player.present:
            if not (saved and saved.row.id == elsewhere.row.id):
                return refusal_words(Refused("leave_first"), PRIVATE)
            person.session.act("leave")  # The group has long since stopped playing.
        reply = person.hear(words)
        visit = person.session.visit
        is_new = visit and not (elsewhere and elsewhere.row.id == visit.id)
        return self._adopt(person) if is_new else self._refused(person, reply)

    def bring(self, code: str, invite: str) -> str:
        """A room that was opened elsewhere. Whoever could join it may bring it here."""
        saved, seat = self._saved, self._post.seat_of(self._user.id)
        leads = saved and seat and (seat.room_id, seat.player) == (saved.row.id, saved.room.leader)
        if saved and self._is_busy and saved.room.phase != OVER and not leads:
            return say("group_busy", code=saved.row.code)
        person = Person(self._post, self._user, PRIVATE, invite=invite)
        reply = "" if person.visit_to(code) else person.hear(f"join {code}")
        if not (visit := person.visit_to(code)):
            return self._refused(person, reply)
        if groups.group_of(visit.saved):
            self._post.whisper(self._user.id, reply)
            return say("group_elsewhere")
        return self._adopt(person)

    def join(self, saved: StoredRoom, name: str) -> str:
        player, free = saved.player_in(self._post.seat_of(self._user.id)), self._free_name(saved)
        if player and player.present and player.medium.reads_lines:
            return say("already_in", name=player.name)
        person = Person(self._post, self._user, MEMBER, name=free, invite=saved.invite)
        person.session.contact.notes.name = free  # Rather than the name that they had in another room.
        reply = person.hear(f"join {saved.row.code} {name}")
        if not (visit := person.visit_to(saved.row.code)):
            return self._refused(person, reply)
        self._welcome(visit.saved, reply if saved.room.running else "")
        return ""

    @property
    def _is_busy(self) -> bool:
        saved = self._saved
        return bool(
            saved and saved.room.present and self._post.service.clock() < saved.row.active_at + BUSY_SECONDS
        )

    def _say(self, text: str) -> None:
        self._post.send(self._chat, text)

    def _welcome(self, saved: StoredRoom, news: str = "") -> None:
        """If it cannot be delivered they are led to the private chat, which only some games need."""
        if saved.memory.told_plans_leave is not None and self._post.is_first(
            f"leave/{saved.row.id}/{self._chat}", HOUR
        ):
            # The group may have come after the line.
            self._say(saved.renderer.written(Event("plans_leave"), None))
        if GAMES[saved.room.game].writing or saved.room.options.approve:
            self._post.whisper(self._user.id, f"{say('member', code=saved.row.code)} {news}".strip())

    def _refused(self, person: Person, reply: str) -> str:
        """The door's refusals hold nothing of a game. Any other reply may."""
        if refusal := person.session.refusal:
            return say("group_full") if refusal.code == "room_full" else reply
        self._post.whisper(self._user.id, reply)
        return ""

    def _adopt(self, person: Person) -> str:
        if visit := person.session.visit:
            groups.bind(self._post, self._chat, visit)
            person.enrol()
            room, names = visit.room, [player.name for player in visit.room.seated]
            self._say(say("group_opened", code=visit.code, game=SCRIPTS[room.game].title, names=names))
            self._say(standing(visit.saved) if room.running else "")
            self._welcome(visit.saved)
        return ""

    def _free_name(self, saved: StoredRoom) -> str:
        """A button cannot ask for another."""
        room, first = saved.room, first_name(self._user)
        numbered = [f"{stem} {number}" for stem in (first, "Player") for number in range(2, 19)]
        for name in (first, f"{first} {self._user.last_name[:1]}".strip(), *numbered):
            with suppress(Refused):
                name = checked_name(name, room.options)
                if not holder_of(room, name):
                    return name
        return first
