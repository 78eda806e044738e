"""Players and watchers make countable moves while the server is killed, requests repeat and services go down."""

import http.client
import itertools
import math
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from host.store import outbox
from host.store.database import Store
from tests.support import random_party, twiml
from tests.support.guests import Browser, Caller
from tests.support.party import eventually


def persist(request):
    """As Twilio or a page would, until an answer comes."""
    while True:
        try:
            answer = request()
        except (OSError, http.client.HTTPException):
            time.sleep(0.03)
        else:
            assert answer.status == 200, answer.body
            return answer


class Room:
    audience = None

    def __init__(self, server, seed, telegram, game, **options):
        self.server, self.chance, self.ids = server, random.Random(seed), itertools.count()
        self.table = server.open(game, turn_seconds=600, grab_seconds=600, pitch_seconds=600, **options)
        self.guests = self.seat(server, telegram)
        self.table.moves("go")
        self.moves, self.repeats, self.wrong, self.by_telegram = 0, 0, [], 0

    def seat(self, server, telegram):
        guests = {"Ana": server.web("Ana"), "Bo": server.sms("Bo"), "Cy": server.sms("Cy", "whatsapp:")}
        guests["Di"] = server.call("Di")
        if telegram:
            guests["Ed"] = ed = telegram.person("Ed")
            ed.says(f"/start {self.table.code}")
            eventually(lambda: ed.messages)
        return guests

    @property
    def view(self):
        return persist(lambda: self.table.ask("GET", "")).json

    def send(self, name, words):
        """One message, which one time in three arrives twice at once."""
        copies = self.chance.choice((1, 1, 2))
        (self._by_update if name == "Ed" else self._by_request)(self.guests[name], words, copies)
        self.moves, self.repeats = self.moves + 1, self.repeats + copies - 1

    def _by_update(self, guest, words, copies):
        """It is answered once the host has confirmed it. Until then Telegram brings it again."""
        guest.says(words)
        guest.telegram.deliver(*[guest.update] * (copies - 1))
        eventually(lambda: guest.update not in guest.telegram.updates, 300)
        self.by_telegram += 1

    def _by_request(self, guest, words, copies):
        if isinstance(guest, Browser):
            body = {"text": words, "id": next(self.ids)}
            request = lambda: guest.ask("POST", "/say", json=body)  # noqa: E731
        else:
            url, form = guest.speech(words) if isinstance(guest, Caller) else ("/sms", guest.form(words))
            request = lambda: self.server.webhook(url, form)  # noqa: E731
        with ThreadPoolExecutor(copies) as pool:
            answers = list(pool.map(persist, [request] * copies))
        if isinstance(guest, Caller):
            guest.gather = twiml.document(answers[0]).find("Gather")

    def play(self, stop):
        while not stop.is_set():
            self.step()


class Audience:
    """Several act at once, and one in three twice. Every cheer is counted, and every voter once."""

    def __init__(self, room, size=12):
        self.room, self.watchers = room, [room.server.watcher() for _ in range(size)]
        self.cheers, self.votes = 0, 0

    def _send(self, messages):
        room, requests = self.room, []
        for watcher, words in messages:
            request = partial(watcher.ask, "POST", "/say", json={"text": words, "id": next(room.ids)})
            requests += [request] * room.chance.choice((1, 1, 2))
        with ThreadPoolExecutor(len(requests)) as pool:
            assert all(answer.json["understood"] for answer in pool.map(persist, requests))

    def cheer(self):
        self._send([(watcher, "bravo") for watcher in self.room.chance.sample(self.watchers, 3)])
        self.cheers += 3
        if (counted := self.room.view["applause"]) != self.cheers:
            self.room.wrong.append(("cheers", counted, self.cheers))
            self.cheers = counted

    def vote(self, choices):
        self._send([(watcher, self.room.chance.choice(choices)) for watcher in self.watchers])
        self.votes += len(self.watchers)
        if (counted := self.room.view["audience_voted"]) != len(self.watchers):
            self.room.wrong.append(("votes", counted))


class DiceRoom(Room):
    """A 2 and a 4 only pass the dice, and SLOPPY is one point, so both can be counted from outside."""

    def __init__(self, server, seed, telegram=None):
        super().__init__(server, seed, telegram, "3man", dice="real", sloppy=True)
        self.throws, self.sips = 0, Counter()

    def step(self):
        if self.chance.random() < 0.5:
            self.send(self.view["waiting_on"][0], "2 4")
            self.throws += 1
        else:
            self.send(name := self.chance.choice(list(self.guests)), "sloppy")
            self.sips[name] += 1
        view = self.view
        found = view["throws"], Counter({player["name"]: player["sips"] for player in view["players"]})
        if found != (self.throws, self.sips):
            self.wrong.append((found, self.throws, self.sips.copy()))
            self.throws, self.sips = found


class ThingsRoom(Room):
    """Every message is a move, so each must raise the version by exactly one."""

    def __init__(self, server, seed, telegram=None):
        super().__init__(server, seed, telegram, "3things")

    def step(self):
        view = self.view
        name = (view["waiting_on"] or ["Ana"])[0]
        self.send(name, "any" if view["phase"] == "grab" else random_party.sensible(self.chance, view, name))
        if self.view["version"] != view["version"] + 1:
            self.wrong.append((view["phase"], name))


class WatchedDiceRoom(DiceRoom):
    def __init__(self, server, seed, telegram=None):
        super().__init__(server, seed, telegram)
        self.audience = Audience(self)

    def step(self):
        self.audience.cheer()
        super().step()


class BallotRoom(Room):
    """Everybody votes. The audience raises the version too, so a move shows by ending its sender's wait."""

    def __init__(self, server, seed, telegram=None):
        super().__init__(server, seed, telegram, "3things", judge="room")
        self.audience, self._voted_in = Audience(self), None

    def seat(self, server, telegram):
        """Hands are secret here, and a page's can be read."""
        return {name: server.web(name) for name in ("Ana", "Bo", "Cy", "Di")}

    def step(self):
        view = self.view
        if view["phase"] == "ballot" and view["waiting_on"] and self._voted_in != view["turn"]:
            self._voted_in = view["turn"]
            self.audience.vote([str(entry["number"]) for entry in view["ballot"]])
        elif view["waiting_on"] or view["phase"] == "over":
            name = (view["waiting_on"] or ["Ana"])[0]
            self.send(name, self._words(name))
            if (after := self.view)["turn"] == view["turn"] and name in after["waiting_on"]:
                self.wrong.append((view["phase"], name))
        else:
            self.audience.cheer()

    def _words(self, name):
        view = persist(lambda: self.guests[name].ask("GET", "")).json
        if view["phase"] == "grab":
            return "any"
        if view["phase"] == "ballot":
            own = next(player["own_number"] for player in view["players"] if player["name"] == name)
            return str(next(each["number"] for each in view["ballot"] if each["number"] != own))
        if view["phase"] == "vote":
            return next(each for each in view["survivors"] if each != name)
        return random_party.sensible(self.chance, view, name)


def survive(server, kills, seed=0, telegram=None):
    """The rooms, after the storm. Each has made a move since, and no text is left unsent."""
    chance, stop = random.Random(seed), threading.Event()
    kinds = (DiceRoom, WatchedDiceRoom, ThingsRoom, BallotRoom)
    rooms = [kind(server, number, telegram) for number, kind in enumerate(kinds)]
    with ThreadPoolExecutor(len(rooms)) as pool:
        players = [pool.submit(room.play, stop) for room in rooms]

        def await_moves(count):
            """So that even a slow server is killed in mid-play. A player that has failed says why below."""
            goal = sum(room.moves for room in rooms) + count
            eventually(
                lambda: sum(room.moves for room in rooms) >= goal or any(p.done() for p in players), 300
            )

        try:
            for kill in range(kills):
                await_moves(len(rooms))
                server.twilio.down = kills // 3 <= kill < kills // 2 + 1
                if telegram:
                    telegram.down = kills * 2 // 3 <= kill < kills * 3 // 4
                time.sleep(chance.uniform(0.05, 0.4))
                server.kill()
                server.start()
        finally:
            server.twilio.down = False
            if telegram:
                telegram.down = False
            stop.set()
        for player in players:
            player.result()
    for room in rooms:
        room.step()
    store = Store(server.environment.get("DATABASE_URL", ""), server.home)
    eventually(lambda: store.read(lambda tx: outbox.next_address(tx, math.inf)) is None, 60)
    store.close()
    return rooms
