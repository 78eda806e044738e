"""What a full audience costs the players: python -m benchmarks.audience [--game 3things|five] [--postgresql]

A real server, four players and a big screen who follow by stream, and one player who moves 50 times a second:
with no audience, with 1,000 watchers on streams, and while they all vote. It needs Linux and two cores.
"""

import argparse
import asyncio
import http.client
import itertools
import json
import multiprocessing
import os
import random
import resource
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from statistics import median, quantiles

import psutil
import uvloop

from host.rules.crowd import MAX_WATCHERS
from host.store import audiences, rooms
from host.store.database import Store
from host.store.schema import poll_answers
from tests.support import polled_game
from tests.support.party import Server, eventually
from tests.support.postgres import Postgres

SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]
SECONDS, MOVES_A_SECOND = 10, 50
MOST_SLOWDOWN, MOST_MEGABYTES = 3, 60
NAMES = ("Ana", "Bo", "Cy", "Di")


def reach_a_ballot(server):
    """The players, what watchers may vote for, and two moves of Ana's that leave the poll open."""
    table = server.open("3things", judge="room", turn_seconds=600, grab_seconds=600, pitch_seconds=600)
    players = [server.web(name) for name in NAMES]
    table.moves("go")
    for player in players:
        player.moves("any")
    for place, player in enumerate(players):
        things = player.column("things")[player.name]
        player.moves(
            f"Idea {'ABCD'[place]}: " + " ".join(f"I wave the {thing} until help comes." for thing in things)
        )
    ballot = eventually(lambda: (view := table.view)["phase"] == "ballot" and view["ballot"])
    others = [str(entry["number"]) for entry in ballot if not entry["plan"].startswith("Idea A")]
    return players, [str(entry["number"]) for entry in ballot], others[:2]


def reach_a_guess(server):
    table = server.open("five", turn_seconds=600)
    players = [server.web(name) for name in NAMES]
    table.moves("go")
    return players, ["1", "2"], ["name Anna", "name Ana"]


def head(method, path, token, length=0):
    lines = [f"{method} {path} HTTP/1.1", "Host: localhost", f"Authorization: Bearer {token}"]
    return "\r\n".join(
        [*lines, "Content-Type: application/json", f"Content-Length: {length}", "", ""]
    ).encode()


class Follower(asyncio.Protocol):
    """Reads a stream, and keeps only its end."""

    def __init__(self):
        self.latest, self.is_open = b"", True

    def data_received(self, data):
        self.latest = data if b"data: " in data else self.latest + data

    def connection_lost(self, error):
        self.is_open = False


async def follow(port, code, token):
    transport, follower = await asyncio.get_running_loop().create_connection(Follower, "127.0.0.1", port)
    transport.write(head("GET", f"/api/rooms/{code}/stream", token))
    while b"data: " not in follower.latest:
        assert follower.latest[:12] in (b"", b"HTTP/1.1 200"), follower.latest
        await asyncio.sleep(0.05)
    return follower


async def vote(port, code, token, after, messages):
    """The connection stays open, as a browser's does."""
    await asyncio.sleep(after)
    started = time.perf_counter()
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for message in messages:
        body = json.dumps(message).encode()
        writer.write(head("POST", f"/api/rooms/{code}/say", token, len(body)) + body)
        answer = await reader.readuntil(b"}")
        assert b'"understood":"vote"' in answer, answer
    return (time.perf_counter() - started) / len(messages), writer


def phones(port, code, pipe):
    """Everybody's connections, in a process of their own, so that they do not disturb the stopwatch."""

    async def serve():
        followers, kept = [], []
        while order := await asyncio.to_thread(pipe.recv):
            if order[0] == "follow":
                followers = await asyncio.gather(*(follow(port, code, token) for token in order[1]))
                pipe.send(None)
            elif order[0] == "vote":
                kept += await asyncio.gather(*(vote(port, code, *each) for each in order[1]))
                pipe.send([seconds for seconds, _ in kept])
            else:
                pipe.send(sum(each.is_open and order[1] in each.latest for each in followers))

    os.nice(10)
    uvloop.run(serve())


def ballots(tokens, choices):
    """When each votes and what they send, and the true tally. Some send it twice, and some change their mind."""
    chance, votes, tally = random.Random(0), [], Counter()
    for place, token in enumerate(tokens):
        first, last = ({"text": chance.choice(choices), "id": id} for id in "ab")
        messages = {0: [last, last], 1: [last, {**last, "id": "c"}], 2: [first, last, first]}.get(
            place % 20, [last]
        )
        votes.append((token, chance.uniform(0, SECONDS - 0.5), messages))
        tally[last["text"]] += 1
    return votes, tally


def time_moves(server, player, moves):
    """Each move's milliseconds, and the share of a core that the server took meanwhile."""
    connection, chance, taken = http.client.HTTPConnection("127.0.0.1", server.port), random.Random(1), []
    headers = {"Authorization": f"Bearer {player.token}", "Content-Type": "application/json"}
    process, until = psutil.Process(server.process.pid), time.monotonic() + SECONDS
    before = sum(process.cpu_times()[:2])
    while time.monotonic() < until:
        time.sleep(chance.uniform(0, 2 / MOVES_A_SECOND))
        body, started = json.dumps({"text": next(moves), "id": os.urandom(8).hex()}), time.perf_counter()
        connection.request("POST", f"/api/rooms/{server.code}/say", body.encode(), headers)
        answer = json.load(connection.getresponse())
        taken.append(1000 * (time.perf_counter() - started))
        assert answer["understood"], answer
    connection.close()
    return taken, (sum(process.cpu_times()[:2]) - before) / SECONDS


def stored_tally(server):
    def count(tx):
        polls = {row.poll for row in tx.rows(poll_answers.select())}
        return audiences.tallies(tx, rooms.id_of(tx, server.code), list(polls))

    store = Store(server.environment.get("DATABASE_URL", ""), server.home)
    [tally] = store.read(count).values()
    store.close()
    return tally


def p99(values):
    return quantiles(values, n=100)[-1]


def measure(server, reach):
    players, choices, moves = reach(server)
    moves, process = itertools.cycle(moves), psutil.Process(server.process.pid)
    pipe, far_end = multiprocessing.Pipe()
    multiprocessing.Process(target=phones, args=(server.port, server.code, far_end), daemon=True).start()

    def have(*order):
        pipe.send(order)
        return pipe.recv()

    have("follow", [guest.token for guest in (*players, server.table)])
    runs = {"no audience": time_moves(server, players[0], moves)}
    quiet_bytes = process.memory_info().rss
    tokens = [server.watcher().token for _ in range(MAX_WATCHERS)]
    have("follow", tokens)
    runs["watching"] = time_moves(server, players[0], moves)
    votes, tally = ballots(tokens, choices)
    pipe.send(("vote", votes))
    runs["voting"] = time_moves(server, players[0], moves)
    waits, grown = pipe.recv(), (process.memory_info().rss - quiet_bytes) / 1e6
    eventually(lambda: have("count", b'"audience_voted":%d' % MAX_WATCHERS) == MAX_WATCHERS)
    pipe.send(None)

    quiet, counted = p99(runs["no audience"][0]), stored_tally(server)
    print(f"{'A move, in ms':14}{'p50':>8}{'p99':>8}{'x quiet':>9}{'server CPU':>12}")
    for name, (taken, load) in runs.items():
        print(f"{name:14}{median(taken):8.2f}{p99(taken):8.2f}{p99(taken) / quiet:9.2f}{load:12.0%}")
    print(f"A vote is answered in {1000 * median(waits):.0f} ms (p99 {1000 * p99(waits):.0f}).")
    print(f"Votes cast {dict(sorted(tally.items()))}, counted {dict(sorted(counted.items()))}.")
    print(f"Memory grew by {grown:.1f} MB.")
    targets = {
        f"p99 within {MOST_SLOWDOWN} times": p99(runs["voting"][0]) <= MOST_SLOWDOWN * quiet,
        "no vote lost or doubled": counted == tally,
        f"within {MOST_MEGABYTES} MB": grown <= MOST_MEGABYTES,
    }
    print("; ".join(f"{target}: {'met' if met else 'MISSED'}" for target, met in targets.items()))
    return all(targets.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=("3things", "five"), default="3things")
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        settings = {"command": polled_game.COMMAND} if options.game == "five" else {}
        os.sched_setaffinity(0, {SERVER_CORE})
        if options.postgresql:
            postgres = Postgres(durable=True)
            stack.callback(postgres.stop)
            settings["DATABASE_URL"] = postgres.new_database()
        server = Server(folder, TWILIO_NUMBER="", **settings)
        stack.callback(server.stop)
        os.sched_setaffinity(0, {LOAD_CORE})
        return measure(server, reach_a_guess if options.game == "five" else reach_a_ballot)


if __name__ == "__main__":
    sys.exit(not main())
