"""Mixed players make countable moves while the server is killed, requests repeat and its services go down."""

import http.client
import itertools
import math
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from host.store import outbox
from host.store.database import Store
from tests.support import random_party, twiml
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
    def __init__(self, server, seed, telegram, game, **options):
        self.server, self.chance, self.ids = server, random.Random(seed), itertools.count()
        self.table = server.open(game, turn_seconds=600, grab_seconds=600, pitch_seconds=600, **options)
        self.guests = {"Ana": server.web("Ana"), "Bo": server.sms("Bo"), "Cy": server.sms("Cy", "whatsapp:")}
        self.guests["Di"] = server.call("Di")
        if telegram:
            self.guests["Ed"] = ed = telegram.person("Ed")
            ed.says(f"/start {self.table.code}")
            eventually(lambda: ed.messages)
        self.table.moves("go")
        self.moves, self.repeats, self.wrong, self.by_telegram = 0, 0, [], 0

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
        if guest.name == "Ana":
            body = {"text": words, "id": next(self.ids)}
            request = lambda: guest.ask("POST", "/say", json=body)  # noqa: E731
        else:
            url, form = guest.speech(words) if guest.name == "Di" else ("/sms", guest.form(words))
            request = lambda: self.server.webhook(url, form)  # noqa: E731
        with ThreadPoolExecutor(copies) as pool:
            answers = list(pool.map(persist, [request] * copies))
        if guest.name == "Di":
            guest.gather = twiml.document(answers[0]).find("Gather")

    def play(self, stop):
        while not stop.is_set():
            self.step()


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


def survive(server, kills, seed=0, telegram=None):
    """The rooms, after the storm. Each has made a move since, and no text is left unsent."""
    chance, stop = random.Random(seed), threading.Event()
    rooms = [kind(server, number, telegram) for number, kind in enumerate((DiceRoom, DiceRoom, ThingsRoom))]
    with ThreadPoolExecutor(len(rooms)) as pool:
        players = [pool.submit(room.play, stop) for room in rooms]
        try:
            for kill in range(kills):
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
