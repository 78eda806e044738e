"""One room, for the length of one transaction."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from host.rules import engine
from host.rules.media import MEDIA
from host.rules.moves import Errand, Event, Move, Sender
from host.rules.room import LOBBY, OVER, Channel, Player, Room
from host.service import lead_time, links, recaps, seat_moves
from host.service.audience import Audience
from host.service.mail import Mail
from host.service.stored_room import StoredRoom
from host.store import bests, dealt, decks, rooms, tokens
from host.store.database import Tx
from host.store.tokens import Grant
from host.talk import conversation
from host.talk.conversation import Reading, Speech, Surroundings, Turn
from host.talk.hearing.names import checked_name
from host.talk.pressing import Press
from host.talk.telling import disclosure, finale
from host.talk.telling.narrator import Narrator, Told

if TYPE_CHECKING:
    from host.service.core import Service

IDLE_SECONDS = 12 * 3600
SPEAKER_GRACE = 20  # A speaker that leaves a line unfetched for this long is gone.


class Visit:
    def __init__(self, service: "Service", tx: Tx, saved: StoredRoom) -> None:
        self._service, self._tx, self.saved = service, tx, saved
        self.id, self.code, self.now = saved.row.id, saved.row.code, service.clock()
        self.asked_at = ""  # The address by which the request came, for links.
        self.secret = ""  # Known only to the sender and the server, to derive the tokens of links from.
        self.gave_link = False
        self.published: recaps.Published | None = None  # The recap, once this visit has been asked for it.
        self.read_ahead: Reading | None = None
        self._asker: Player | None = None
        saved.room.helpers = service.helpers
        self.audience = Audience.counted(tx, saved)

    @property
    def room(self) -> Room[Any]:
        return self.saved.room

    @property
    def _around(self) -> Surroundings:
        deck_named = partial(decks.part_for, self._tx, room=self.room, room_id=self.id)
        sense, questions = partial(self._service.senses.sense, self.id), self.saved.memory.questions
        later = (self._recap_links, partial(dealt.lately, self._tx), self.saved.memory.attempts)
        return Surroundings(self.now, deck_named, self.link_for, self.read_ahead, sense, questions, *later)

    def answer(self, sender: Sender, channel: Channel, text: str) -> tuple[Turn, str]:
        """What came of a message, and the reply."""
        turn = self.weigh(sender, channel, text)
        return turn, self.record(turn)

    def weigh(self, sender: Sender, channel: Channel, text: str, speech: Speech | None = None) -> Turn:
        """What a message would do. Nothing is changed until it is recorded."""
        self._asker = self.room.find(sender.player or sender.screen_of)
        return self._with_crowd(
            lambda: conversation.answer(self.room, sender, channel, text, self._around, speech)
        )

    def press(self, sender: Sender, channel: Channel, press: Press) -> tuple[Turn, str]:
        turn = self._with_crowd(lambda: conversation.press(self.room, sender, channel, press, self._around))
        return turn, self.record(turn)

    def _with_crowd(self, weigh: Callable[[], Turn]) -> Turn:
        """An UNDO is weighed again with today's tallies, since a correction goes straight on to close a poll."""
        turn = weigh()
        if self.audience and turn.undid:
            self.audience.count_for_undo()
            return weigh()
        return turn

    def act(self, player_id: int | None, move: Move, *, as_table: bool = False) -> Turn:
        """What a move would do, or Refused. Nothing is changed until it is recorded."""
        return conversation.act(self.room, player_id, move, self._around, as_table=as_table)

    def join(self, name: str | None, channel: Channel) -> tuple[Turn, Player]:
        """Seat a newcomer; with no name, under a stand-in."""
        name = "" if name is None else checked_name(name, self.room.options)
        turn = self.act(None, Move("join", words=(channel,), text=name))
        player = turn.room.player(turn.room.joins)
        turn.sender_id = turn.actor_id = player.id
        turn.answered = MEDIA[channel].told_by != "view"
        return turn, player

    def nothing(self, *events: Event) -> Turn:
        return Turn(self.room, self.room, events=list(events))

    def link_for(self, player: Player | None) -> str:
        """To this player's seat. Without one it is to the big screen, and lasts while its asker may lead."""
        owner = player or self._asker
        grant = Grant(self.id, owner.id if owner else None, owner.key if owner else 0, player is None)
        token = links.derived_token(self.secret, grant) if self.secret else links.new_token()
        tokens.add(self._tx, token, grant)
        self.gave_link = True
        base = links.base_url(self._service.settings, self.asked_at)
        return links.link(base, self.code, token, screen=player is None)

    def publish_recap(self) -> recaps.Published:
        self.gave_link = True
        base = links.base_url(self._service.settings, self.asked_at)
        self.published = recaps.publish(self._tx, self.saved, base, self.now)
        return self.published

    def _recap_links(self) -> dict[str, object]:
        _, link, delete_link = self.publish_recap()
        return {"link": link, "delete_link": delete_link, "days": recaps.KEPT_DAYS}

    def tick(self) -> None:
        """Do whatever is due. Another server may have done it already."""
        row = self.saved.row
        if self.now >= row.active_at + IDLE_SECONDS:
            self._service.close_room(self._tx, self.id)
        elif self.audience and self.audience.mark_shown(self.now):
            self._show_audience(self.audience)  # Whatever else is due stays so, and comes next.
        elif (at := self.saved.memory.epilogue_at) is not None and self.now >= at:
            self._say_epilogue(None)
        elif self.now >= row.due_at:
            if engine.needs_a_follower(self.room) and not self._service.followers.follow(self.id):
                self._show_timer(engine.with_timer_asleep(self.room))
            self.record(conversation.let_time_pass(self.room, self._around), by_a_person=False)

    def _show_audience(self, audience: Audience) -> None:
        if remark := audience.take_remark() if self.room.phase == LOBBY else []:
            self.record(self.nothing(*remark), by_a_person=False)
        else:
            self._wake_screens()
            self.save()

    def attend(self) -> None:
        """An approver's page is open, which is no sign that anybody is playing."""
        self.record(conversation.attend(self.room, self._around), by_a_person=False)

    def wake_timer(self) -> None:
        self.show(engine.with_timer_woken(self.room, self.now))

    def show(self, room: Room[Any]) -> None:
        """Keep a change of which nothing is said."""
        self._show_timer(room)
        self.save()

    def _show_timer(self, room: Room[Any]) -> None:
        self.saved.room = room
        self._wake_screens()

    def _wake_screens(self) -> None:
        row = self.saved.row
        row.version += 1
        self._service.wakeups.announce(self._tx, row.id, row.version)

    def deliver(self, errand: Errand, result: tuple[str, ...] | None) -> None:
        if errand in finale.errands(self.saved.renderer):
            self._say_epilogue(result)
        else:
            self.record(conversation.deliver(self.room, errand, result, self._around), by_a_person=False)

    def _say_epilogue(self, written: tuple[str, ...] | None) -> None:
        self.record(self.nothing(finale.epilogue(self.saved.renderer, written)), by_a_person=False)

    def note_fetch(self, line_id: int) -> None:
        """Something has fetched a line's audio, so the room has a speaker."""
        row, lines = self.saved.row, self.saved.memory.lines
        caught_up = line_id >= lines[-1].id or row.unheard_since is None
        row.speaker, row.unheard_since = True, None if caught_up else self.now
        self.save()

    def record(self, turn: Turn, *, by_a_person: bool = True) -> str:
        """Carry a turn out, and return the reply to its sender."""
        saved, row = self.saved, self.saved.row
        if turn.room.timer and turn.room.timer.asleep and not turn.room.has_no_devices:
            turn.room = engine.with_timer_woken(turn.room, self.now)
        saved.room, mail = turn.room, Mail(self._service, self._tx, saved)
        if (lapse := self._speaker_lapses_at) is not None and self.now >= lapse:
            row.speaker, turn.speaker_lost = False, True
        if drawn := turn.room.cards_drawn_since(turn.before):
            dealt.add(self._tx, drawn)
        self._mind_the_model(turn)
        self._keep_bests(turn, mail)
        mail.mind_undo(turn)
        seat_moves.hand_over(turn, mail)
        if turn.room.phase == OVER != turn.before.phase and turn.room.leader:
            turn.events += mail.bill()
        if self.audience and turn.new_wait and turn.room.running:  # So that it cuts into no other line.
            turn.events[:0] = self.audience.take_remark()
        told = Narrator(
            saved.renderer, turn, version=row.version + 1, speaker=row.speaker, now=self.now
        ).tell()
        mail.send(turn, told)
        seat_moves.mind_knocks(turn, mail)
        if turn.new_wait:
            saved.room = engine.delayed(saved.room, lead_time.of(turn, told, mail, speaker=row.speaker))
        self._spread(turn, told)
        if by_a_person:
            row.active_at = self.now
        self.save()
        return told.reply

    def _mind_the_model(self, turn: Turn) -> None:
        for facts in (event.facts for event in turn.events if event.kind == "themed_deck_used"):
            decks.add(self._tx, facts["name"], facts["scenarios"], facts["things"], self.id)
        leaves = turn.room.game in self._service.sending_away
        if leaves or self.saved.memory.told_plans_leave is not None:
            turn.events += disclosure.events(self.saved.renderer, plans_leave=leaves)

    def _keep_bests(self, turn: Turn, mail: Mail) -> None:
        """For phones and chats. A browser reads its own from the view."""
        for who, scores in turn.room.bests.items():
            player = turn.room.find(who) if scores != turn.before.bests.get(who) else None
            if seat := player and mail.seats.get((who, player.key)):
                bests.keep(self._tx, seat.number, scores, self.now)

    def save(self) -> None:
        row = self.saved.pack()
        show_at = self.audience.row.show_at if self.audience else None
        deadlines = (engine.due_at(self.room), self._speaker_lapses_at, show_at, row.active_at + IDLE_SECONDS)
        row.due_at = min(at for at in (*deadlines, self.saved.memory.epilogue_at) if at is not None)
        rooms.save(self._tx, row)
        self._tx.afterwards.append(partial(self._service.just_saved.keep, self.saved))

    @property
    def _speaker_lapses_at(self) -> float | None:
        row = self.saved.row
        return row.unheard_since + SPEAKER_GRACE if row.speaker and row.unheard_since is not None else None

    def _spread(self, turn: Turn, told: Told) -> None:
        """To the screens, the speaker and the helpers, once it is committed."""
        service, row = self._service, self.saved.row
        moved = turn.understood not in (None, "draft") and turn.room is not turn.before and not turn.answers
        if moved or turn.events or turn.new_wait or told.lines:
            self._wake_screens()
        if told.lines and row.speaker:
            row.unheard_since = row.unheard_since or self.now
            self._afterwards(service.on_lines, row.id, told.lines)
        if errands := engine.errands(self.room) + finale.errands(self.saved.renderer):
            self._afterwards(service.on_errands, row.id, errands)

    def _afterwards(self, listeners: list[Any], *facts: object) -> None:
        self._tx.afterwards.append(lambda: [listener(*facts) for listener in listeners])
