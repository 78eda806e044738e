"""A user's own chat with the bot."""

from host.rules.room import LOBBY
from host.service.limits import MINUTE
from host.store import outbox
from host.telegram import choices, groups
from host.telegram.addresses import MEMBER, address_of, code_and_invite, link, payload_of, private_link
from host.telegram.person import Heard, Person
from host.telegram.post import Post
from host.telegram.updates import Message, Press, User
from host.telegram.words import say

LEAD_SECONDS = 10 * MINUTE  # Between two reminders in a group to open the private chat.


class PrivateChat:
    def __init__(self, post: Post, bot: User, user: User) -> None:
        self._post, self._bot, self._user = post, bot, user

    def message(self, message: Message, heard: Heard) -> None:
        self._post.release(self._user.id)
        words, invite = message.words(self._bot), ""
        if message.command == "start":  # The plain word would start the game.
            code, invite = code_and_invite(message.argument.partition(" ")[0])
            words = f"join {code} {message.argument.partition(' ')[2]}".strip() if code else ""
        person = Person.saying(self._post, self._user, words, invite=invite)
        if message.command == "start" and not words:
            words = "status" if person.session.player else "hello"
        before = person.session.contact.room_id
        self._reply(person, person.send(message, words, heard), before)

    def press(self, press: Press) -> None:
        seat = self._post.seat_of(self._user.id)
        opens = choices.pressed(press.data, choices.new_games())
        person = Person.saying(self._post, self._user, opens.words if opens else "")
        reply, refusal = person.press(press.data)
        self._post.toast(press.id, refusal)
        self._reply(person, reply, seat.room_id if seat else None)

    def shut(self) -> bool:
        """The bot may not write here. Returns whether their letters are worth keeping until it may."""
        post, session = self._post, Person(self._post, self._user).session
        visit, seat, player = session.visit, session.seat, session.player
        group = groups.group_of(visit.saved) if visit and seat and seat.channel == MEMBER else None
        if group and player and player.seated:
            if post.is_first(f"lead/{group}/{self._user.id}", LEAD_SECONDS):
                post.send(group, say("lead", name=player.name, link=private_link(self._bot.username)))
            return True
        session.act("opt_out")
        outbox.remove(post.tx, outbox.pending(post.tx, address_of(self._user.id)))
        return False

    def _reply(self, person: Person, reply: str, room_before: int | None) -> None:
        visit, player = person.session.visit, person.session.player
        has_opened = visit and visit.id != room_before and visit.room.seated == [player]
        if visit and has_opened and visit.room.phase == LOBBY:
            invitation = link(self._bot.username, payload_of(visit.code, visit.saved.invite))
            reply = f"{reply}\n{say('share', link=invitation)}"
        self._post.send(self._user.id, reply)
