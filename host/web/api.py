"""What the API does, apart from any web framework."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec

from host.rules import approvers_page, bests
from host.rules.controls import SetOption
from host.rules.media import WEB
from host.rules.moves import Event, Refused
from host.rules.room import MAX_PLAYERS, OVER
from host.service import Service, Visit, links, recordings
from host.service.joining import Arrival, WrongGuess, holder_of
from host.service.once import Answer, once
from host.service.reading_ahead import is_long
from host.service.recaps import KEPT_DAYS, Published
from host.service.recordings import Recording
from host.service.stored_room import StoredRoom
from host.store import answers, decks, rooms, tokens
from host.store.database import Tx
from host.store.deck_pages import PagedDeck
from host.store.errors import StoreError
from host.store.tokens import Grant, Role
from host.talk.conversation import Reading, Turn
from host.talk.hearing.message import MAX_MESSAGE
from host.talk.hearing.names import checked_name
from host.talk.pressing import Press
from host.web import approver_api, uploads, watchers_api
from host.web.access import Asker, Throttle, check_sight, check_standing, issue, need_leader, sender_of
from host.web.bodies import NewPlayer, NewRoom, Said
from host.web.errors import ApiError, not_for_this_room
from host.web.shares import Shares
from host.web.uploads import Uploads
from host.web.views import Views
from voice.listening import Listener

T = TypeVar("T")


class _WrittenPlan(msgspec.Struct):
    name: str
    scenario: str
    things: list[str]
    plan: str


class Api:
    def __init__(self, service: Service) -> None:
        self.service, self._store, self._limits = service, service.store, service.limits
        self._throttle, self.shares, self.uploads = Throttle(), Shares(), Uploads()

    def open_room(self, asker: Asker, body: NewRoom) -> dict[str, str]:
        def work(tx: Tx) -> dict[str, str]:
            arrival = Arrival(self.service, tx, asker.address)
            if self.service.settings.password:
                arrival.check_guesses()
            if not self.service.is_password(body.password or ""):
                raise WrongGuess("wrong_password") if body.password else Refused("wrong_password")
            visit = arrival.open(body.game, body.options or {})
            bests.bring(visit.room, bests.OF_THE_TABLE, body.bests)
            visit.record(visit.nothing(Event("opened")))
            return {"code": visit.code, "token": issue(tx, Grant(visit.id, is_table=True))}

        return self._run(asker, work)

    def join(self, asker: Asker, code: str, body: NewPlayer) -> tuple[int, dict[str, str]]:
        def work(tx: Tx) -> tuple[int, dict[str, str]]:
            arrival = Arrival(self.service, tx, asker.address)
            visit = arrival.find(code, body.invite or "")
            if body.audience:
                return 201, {"token": watchers_api.admit(tx, visit, asker)}
            watchers_api.release(tx, visit, asker)
            name = checked_name(body.name or "", visit.room.options)
            holder = holder_of(visit.room, name)
            if holder and not holder.seated and body.offer_seat and not body.reclaim:
                raise Refused("seat_kept", name=holder.name)
            turn, player, key = arrival.sit(visit, name, WEB, claims=body.reclaim, brought=body.bests)
            visit.record(turn)
            seat = {"token": issue(tx, Grant(visit.id, player.id, key)), "name": player.name}
            return 202 if holder and body.reclaim else 201, seat

        return self._run(asker, work)

    def door(self, asker: Asker, code: str, invite: str) -> dict[str, bool]:
        """What the join page needs to know first. A wrong code counts as it does for a join."""
        room = self._run(asker, lambda tx: Arrival(self.service, tx, asker.address).find(code, invite).room)
        return {"full": len(room.seated) >= MAX_PLAYERS}

    def approvers_link(self, asker: Asker, code: str) -> tuple[str, int]:
        """And its number."""

        def work(tx: Tx) -> tuple[str, int]:
            grant, visit = self._visit(tx, asker, code)
            link = approver_api.new_link(
                tx, visit, grant, links.base_url(self.service.settings, asker.asked_at)
            )
            self.count_message(asker)
            return link, visit.room.holding.page_key

        return self._run(asker, work)

    def attend(self, asker: Asker, code: str) -> str:
        def work(tx: Tx) -> str:
            grant, visit = self._visit(tx, asker, code)
            self.count_message(asker)
            return approver_api.attend(tx, visit, grant, asker)

        return self._run(asker, work)

    def hear_watchers(
        self, tx: Tx, code: str, messages: Sequence[tuple[Asker, Said]]
    ) -> list[bytes | ApiError]:
        return watchers_api.hear(self.service, tx, code, messages, self.count_message)

    def say(self, asker: Asker, code: str, body: Said) -> bytes:
        """The answer, as JSON."""
        if links.looks_like_a_watchers(asker.token):
            [answer] = self._store.write(lambda tx: self.hear_watchers(tx, code, [(asker, body)]))
            if isinstance(answer, ApiError):
                raise answer
            return answer
        reading = self._read_ahead(asker, code, body.text or "")
        return self._run(asker, lambda tx: self.say_in(tx, asker, code, body, reading=reading))

    def _read_ahead(self, asker: Asker, code: str, text: str) -> Reading | None:
        if not is_long(text):
            return None
        grant, saved = self.look(asker, code)
        return self.service.ahead.read(saved, sender_of(grant), text)

    def say_aloud(
        self,
        asker: Asker,
        code: str,
        listener: Listener,
        data: bytes,
        id: str | None,
        *,
        overheard: bool,
        over_the_host: bool = False,
    ) -> bytes:
        grant, saved = self.look(asker, code)
        said = Said("", id)
        if id and (answer := self._store.read(lambda tx: answers.find(tx, said.key_for(asker.token)))):
            return answer
        hint = recordings.hint_for(saved, saved.room.find(grant.viewer))
        recording = Recording(
            listener.hear(data, hint, grant.room_id), saved.room.waits, overheard, over_the_host
        )
        reading = self._read_ahead(asker, code, recording.heard.text)
        return self._run(asker, lambda tx: self.say_in(tx, asker, code, said, recording, reading=reading))

    def find_ahead(self, tx: Tx, messages: Sequence[tuple[Asker, Said]]) -> None:
        """What `say_in` will read for them, in three trips to the database. No two may be to one room."""
        rooms.lock_ahead(tx, tokens.find_ahead(tx, (asker.token for asker, _ in messages)))
        answers.find_ahead(tx, (said.key_for(asker.token) for asker, said in messages))

    def say_in(
        self,
        tx: Tx,
        asker: Asker,
        code: str,
        body: Said,
        recording: Recording | None = None,
        *,
        reading: Reading | None = None,
    ) -> bytes:
        grant, visit = self._visit(tx, asker, code)
        key = body.key_for(asker.token)
        visit.asked_at, visit.secret, visit.read_ahead = asker.asked_at, asker.token, reading
        said = recording or body.press or body.text or ""
        return once(self.service, tx, key, lambda: self._take(asker, grant, visit, said))

    def _take(self, asker: Asker, grant: Grant, visit: Visit, said: str | Press | Recording) -> Answer:
        # From an approver, the rules take only OK and NO.
        check = check_sight if grant.role is Role.APPROVER else check_standing
        check(grant, visit.saved)
        if self._limits.on:
            self._throttle.check(asker.token)
        if isinstance(said, Recording):
            turn, reply = recordings.answer(visit, sender_of(grant), said)
        elif isinstance(said, Press):
            turn, reply = visit.press(sender_of(grant), WEB, said)
        elif len(said) > MAX_MESSAGE:
            raise Refused("too_long", limit=MAX_MESSAGE)
        else:
            turn, reply = visit.answer(sender_of(grant), WEB, said)
        self.count_message(asker)  # Only now, since the transaction may have been tried before.
        body = {"understood": turn.understood if turn else None, "reply": reply} | (
            _more(turn) if turn else {}
        )
        if isinstance(said, Recording):
            body["heard"] = (turn and turn.heard) or said.heard.likeliest
        overheard_chatter = isinstance(said, Recording) and not reply
        return Answer(msgspec.json.encode(body), visit, not overheard_chatter)

    def count_message(self, asker: Asker) -> None:
        if self._limits.on:
            self._throttle.count(asker.token)

    def look(self, asker: Asker, code: str) -> tuple[Grant, StoredRoom]:
        return self._run(asker, lambda tx: self._look(tx, asker, code), writes=False)

    def viewer(self, asker: Asker, code: str) -> Grant:
        """As `look`, but a watcher or an approver passes too."""
        return self._run(asker, lambda tx: self._look(tx, asker, code, check_sight), writes=False)[0]

    def view(self, asker: Asker, code: str) -> tuple[int, int, bytes]:
        """The room's id and version, and the view as JSON."""

        def work(tx: Tx) -> tuple[int, int, bytes]:
            grant, saved = self._look(tx, asker, code, check_sight)
            views = Views.shown(self.service, tx, saved, follows=grant.follows)
            return grant.room_id, saved.row.version, views.of(grant)

        return self._run(asker, work, writes=False)

    def recap(self, asker: Asker, code: str) -> dict[str, object]:
        def work(tx: Tx) -> Published:
            grant, visit = self._visit(tx, asker, code)
            check_standing(grant, visit.saved)
            if visit.room.phase != OVER:
                raise Refused("no_recap_yet")
            self.count_message(asker)
            visit.asked_at = asker.asked_at
            return visit.publish_recap()

        recap, link, delete_link = self._run(asker, work)
        standings, plans = recap.chapters[-1].standings, recap.written_plans
        return {
            "link": link,
            "delete_link": delete_link,
            "days": KEPT_DAYS,
            "awards": [{"name": each.name, "title": each.title, "why": each.why} for each in standings],
            "plans": [_WrittenPlan(each.name, each.scenario, each.things, each.plan) for each in plans],
        }

    def lines_from(self, asker: Asker, code: str, line_id: int) -> tuple[Grant, list[str]]:
        """The texts of a line, and of those after it."""
        grant, saved = self.look(asker, code)
        if all(line.id != line_id for line in saved.memory.lines):
            raise ApiError(
                404, "unknown_line", "That line is not among the room's latest, so fetch the view again."
            )
        return grant, [line.text for line in saved.memory.lines if line.id >= line_id]

    def note_fetch(self, room_id: int, line_id: int) -> None:
        def work(tx: Tx) -> None:
            if visit := self.service.visit(tx, room_id):
                visit.note_fetch(line_id)

        with suppress(StoreError), self._store.hurried():  # The line is worth hearing even so.
            self._store.write(work)

    def may_read_decks(self, asker: Asker) -> None:
        self._run(asker, lambda tx: self._limits.spend_upload(tx, asker.address, self.service.clock()))

    def deck_names(self) -> list[str]:
        return self._store.read(decks.installed)

    def packs(self) -> list[dict[str, object]]:
        found = self._store.read(decks.packs)
        return [
            {"name": pack.name, "scenarios": len(pack.cards), "things": len(pack.things)} for pack in found
        ]

    def use_pages(self, asker: Asker, code: str, name: str, deck: PagedDeck) -> str:
        name, room_id = decks.tidy_name(name) or "own deck", self.deck_changer(asker, code).room_id

        def adopt(tx: Tx) -> list[tuple[str, int]]:
            grant, visit = self._visit(tx, asker, code)
            check_standing(grant, visit.saved)
            _need_the_say_on_decks(grant, visit.saved)
            replaced = decks.adopt(tx, name, deck, visit.id)
            visit.record(visit.act(None, SetOption("set", option="deck", value=name), as_table=True))
            return replaced

        uploads.write_pages(self._store, deck, room_id)
        try:
            replaced = self._run(asker, adopt)
        except ApiError:
            uploads.drop_pages(self._store, [(deck.id, number) for number in range(len(deck.pages))])
            raise
        uploads.drop_pages(self._store, replaced)
        return name

    def deck_changer(self, asker: Asker, code: str) -> Grant:
        grant, saved = self.look(asker, code)
        _need_the_say_on_decks(grant, saved)
        return grant

    def _grant(self, tx: Tx, asker: Asker, code: str) -> Grant:
        if not asker.token:
            raise ApiError(401, "no_token", "Send your token as Authorization: Bearer, or join to get one.")
        found = tokens.find(tx, asker.token, code)
        if found is None:
            raise not_for_this_room()
        return found[0]

    def _look(
        self, tx: Tx, asker: Asker, code: str, check: Callable[[Grant, StoredRoom], None] = check_standing
    ) -> tuple[Grant, StoredRoom]:
        grant = self._grant(tx, asker, code)
        saved = self.service.look(tx, grant.room_id)
        if saved is None:
            raise not_for_this_room()
        check(grant, saved)
        return grant, saved

    def _visit(self, tx: Tx, asker: Asker, code: str) -> tuple[Grant, Visit]:
        grant = self._grant(tx, asker, code)
        visit = self.service.visit(tx, grant.room_id)
        if visit is None:
            raise not_for_this_room()
        return grant, visit

    def _run(self, asker: Asker, work: Callable[[Tx], T], *, writes: bool = True) -> T:
        try:
            return self.service.hear(work) if writes else self._store.read(work)
        except Refused as refusal:
            if self._limits.on and isinstance(refusal, WrongGuess):  # Only now that the rest is undone.
                self._store.write(lambda tx: Arrival(self.service, tx, asker.address).count_wrong_guess())
            raise ApiError.of(refusal) from None


def _need_the_say_on_decks(grant: Grant, saved: StoredRoom) -> None:
    need_leader(grant, saved, "deck")
    try:  # Its cards would be read out with no OK.
        approvers_page.need_the_last_word(saved.room, sender_of(grant))
    except Refused as refusal:
        raise ApiError.of(refusal) from None


def _more(turn: Turn) -> dict[str, object]:
    """What a page needs to know of a reply besides its words."""
    more: dict[str, object] = {"asks": True} if turn.question else {}
    told = [(event.kind, event.facts) for event in turn.events]
    for kind, facts in [(turn.refusal.code, turn.refusal.facts)] if turn.refusal else told:
        if kind in ("not_for_family", "not_for_family_aside"):
            more["left_out"] = facts["sort"]
    return more
