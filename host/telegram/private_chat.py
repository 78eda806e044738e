"""A user's own chat with the bot."""

from host.rules.room import LOBBY
from host.service.limits import HOUR, MINUTE
from host.store import counters, outbox
from host.store.tokens import digest
from host.talk.hearing.introductions import introduction, opening_of
from host.talk.script import SCRIPTS
from host.telegram import choices, groups
from host.telegram.addresses import MEMBER, address_of, code_and_invite, link, payload_of, private_link
from host.telegram.person import Person, Prepared, leads_to_a_room
from host.telegram.post import Post
from host.telegram.updates import Message, Press, User
from host.telegram.words import say

LEAD_SECONDS = 10 * MINUTE  # Between two reminders in a group to open the private chat.
WISH_SECONDS = HOUR  # To go and ask for the password.


class PrivateChat:
    def __init__(self, post: Post, bot: User, user: User) -> None:
        self._post, self._bot, self._user = post, bot, user

    def message(self, message: Message, prepared: Prepared) -> None:
        self._post.release(self._user.id)
        words, invite = message.words(self._bot), ""
        if message.command == "start":  # The plain word would start the game.
            code, invite = code_and_invite(message.argument.partition(" ")[0])
            words = f"join {code} {message.argument.partition(' ')[2]}".strip() if code else ""
        if (game := self._take_wish()) and words and not message.command and not leads_to_a_room(words):
            words = f"{game} {words}"
        person = Person.saying(self._post, self._user, words, invite=invite)
        if message.command == "start" and not words:
            words = "status" if person.session.player else "hello"
        before = person.session.contact.room_id
        self._reply(person, self._mind_password(person, words, person.send(message, words, prepared)), before)

    def press(self, press: Press) -> None:
        seat = self._post.seat_of(self._user.id)
        opens = choices.pressed(press.data, choices.new_games())
        person = Person.saying(self._post, self._user, opens.words if opens else "")
        reply, refusal = person.press(press.data)
        self._post.toast(press.id, refusal)
        reply = self._mind_password(person, opens.words if opens else "", reply)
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

    def _mind_password(self, person: Person, words: str, reply: str) -> str:
        """A button cannot carry the password, so their next message is taken for it, and not for their name."""
        refusal, game = person.session.refusal, introduction(opening_of(words)).game
        if not (game and refusal and refusal.code in ("wrong_password", "not_the_password")):
            return reply
        if person.session.is_seated:  # Their next message may be a move.
            return reply
        self._take_wish()
        now = self._post.service.clock()
        counters.add(self._post.tx, self._wish(game), 1, now, expires_at=now + WISH_SECONDS)
        return say(refusal.code)

    def _take_wish(self) -> str:
        """The words that open the game for which they were last asked the password, once."""
        tx, now = self._post.tx, self._post.service.clock()
        for game in SCRIPTS if self._post.service.settings.password else ():
            if counters.get(tx, self._wish(game), now) > 0:
                counters.add(tx, self._wish(game), -1, now)
                return (
                    "" if Person(self._post, self._user).session.is_seated else f"new {SCRIPTS[game].title}"
                )
        return ""

    def _wish(self, game: str) -> str:
        return f"telegram/wish/{digest(f'{self._user.id}/{game}')}"

    def _reply(self, person: Person, reply: str, room_before: int | None) -> None:
        visit, player = person.session.visit, person.session.player
        has_opened = visit and visit.id != room_before and visit.room.seated == [player]
        if visit and has_opened and visit.room.phase == LOBBY:
            invitation = link(self._bot.username, payload_of(visit.code, visit.saved.invite))
            reply = f"{reply}\n{say('share', link=invitation)}"
        self._post.send(self._user.id, reply)
