"""partyhost beside boardgame.io: python -m benchmarks.speed [--rounds N] [--only KIND...] [--screens N...]

It needs Linux, two cores, Node.js and npm. With --models, it also plays while speech is made and heard.
With --before, it also measures another checkout of this project, in the same run.
"""

import argparse
import json
import os
import resource
import socket
import subprocess
import sys
import tempfile
import threading
from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median

import psutil

from tests.support.fake_twilio import TOKEN
from tests.support.party import PUBLIC_URL, Server, eventually, free_port
from tests.support.postgres import Postgres

HERE = Path(__file__).parent
PEER = ("boardgame.io@0.50.2", "node-persist@3", "ws@8")
SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]
AT_EVERY_SIZE = ("stream", "peer", "peer-files")
BEFORE = {
    "before": "stream",
    "sms-before": "sms",
    "told-before": "sms-told",
    "postgresql-before": "postgresql",
}
KINDS = (*AT_EVERY_SIZE, "poll", "sms", "sms-told", "postgresql", "empty", "speech", "meaning", *BEFORE)


def accepts(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


def start(kind, folder, stack, node, options, sink_port):
    """The server's process and port. Whatever it starts inherits the one core."""
    os.sched_setaffinity(0, {SERVER_CORE})
    if kind.startswith("peer") or kind == "empty":
        port = free_port()
        command = ["node", HERE / "peer.js", str(port), *[folder] * (kind == "peer-files")]
        if kind == "empty":
            command = [sys.executable, "-m", "uvicorn", "benchmarks.speed.empty:app", f"--port={port}"]
            command += ["--no-access-log", "--lifespan=off", "--log-level=error"]
        process = stack.enter_context(subprocess.Popen(command, env=node, stdout=subprocess.DEVNULL))
        stack.callback(process.kill)
        eventually(lambda: accepts(port))
        return process, port
    settings, kind = {"PYTHONPATH": options.before} if kind in BEFORE else {}, BEFORE.get(kind, kind)
    settings |= (
        {"TWILIO_API_URL": f"http://127.0.0.1:{sink_port}"} if "sms" in kind else {"TWILIO_NUMBER": ""}
    )
    if kind == "postgresql":
        postgres = Postgres(durable=True)
        stack.callback(postgres.stop)
        settings["DATABASE_URL"] = postgres.new_database()
    if kind in ("speech", "meaning"):
        settings["PARTYHOST_MODELS"] = options.models
    server = Server(folder, **settings)
    stack.callback(server.stop)
    if kind == "speech":
        chat(server, stack)
    if kind == "meaning":
        table = server.open()
        table.moves("add Ana Bo", "go")
        eventually(
            lambda: table.says("remind me which of us has to drink on threes")["understood"] == "question"
        )
    return server.process, server.port


def chat(server, stack):
    """Without a break, have a new line spoken and then heard."""
    table, stop = server.open(), threading.Event()
    table.moves("add Ana Bo", "go")

    def talk():
        os.sched_setaffinity(0, {LOAD_CORE})
        while not stop.is_set():
            table.says("skip")
            assert "heard" in table.ask("POST", "/say?open=1", data=table.listens().body).json

    thread = threading.Thread(target=talk)
    thread.start()
    stack.callback(lambda: (stop.set(), thread.join()))


def measure(kind, screens, node, options):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        sink_port = free_port()
        process, port = start(kind, folder, stack, node, options, sink_port)
        os.sched_setaffinity(0, {LOAD_CORE})
        job = {
            "kind": BEFORE.get(kind, kind).removesuffix("-files").removesuffix("-told"),
            "told": "told" in kind,
            "port": port,
            "screens": screens,
            "seconds": options.seconds,
        }
        job |= {"sinkPort": sink_port, "publicUrl": PUBLIC_URL, "authToken": TOKEN}
        command = ["node", HERE / "load.js", json.dumps(job)]
        with subprocess.Popen(command, env=node, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as load:
            figures = json.loads(load.stdout.readline())
            server = psutil.Process(process.pid)
            workers = server.children(recursive=True) if kind == "meaning" else []
            megabytes = sum(each.memory_info().rss for each in (server, *workers)) / 1e6
    (p50, p99), flat_out = figures["steady"], figures["flat_out"][1]
    times = {"p50": p50, "p99": p99, "p99 flat out": flat_out}
    return {"rate": figures["rate"], **times, "MB": megabytes, "texts a move": figures["sent"]}


def report(runs):
    columns = list(next(iter(runs.values()))[0])
    print(f"{'':24}" + "".join(f"{column:>26}" for column in columns))
    for (kind, screens), results in runs.items():
        values = [[result[column] for result in results] for column in columns]
        cells = (f"{median(each):.1f} ({min(each):.1f}-{max(each):.1f})" for each in values)
        print(f"{kind:17}{screens:7}" + "".join(f"{cell:>26}" for cell in cells))
    ours = ("stream", 1000)
    for column, first, second in (
        ("rate", ours, ("peer-files", 1000)),
        ("rate", ours, ("peer", 1000)),
        ("p99", ours, ("peer", 1000)),
        ("p99 flat out", ours, ("peer", 1000)),
        ("MB", ours, ("peer", 1000)),
        ("rate", ("stream", 10000), ours),
        ("MB", ("meaning", 1000), ("peer", 1000)),
        *(("rate", (now, 1000), (before, 1000)) for before, now in BEFORE.items()),
        ("p99", ("speech", 1000), ours),
    ):
        if first in runs and second in runs:
            above, below = (median(result[column] for result in runs[key]) for key in (first, second))
            print(f"{column}: {first} / {second} = {above / below:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--only", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--screens", nargs="+", type=int, default=[100, 1000, 10000])
    parser.add_argument("--models", help="a PARTYHOST_MODELS folder with a listening model and `meaning`")
    parser.add_argument("--before", type=os.path.abspath, help="a checkout of an earlier commit")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    needs = {"speech": options.models, "meaning": options.models, **dict.fromkeys(BEFORE, options.before)}
    kinds = [kind for kind in options.only if needs.get(kind, True)]
    runs = defaultdict(list)
    with tempfile.TemporaryDirectory() as packages:
        subprocess.run(["npm", "install", "--silent", "--prefix", packages, *PEER], check=True)
        node = {**os.environ, "NODE_PATH": f"{packages}/node_modules", "NODE_ENV": "production"}
        for _ in range(options.rounds):
            for screens in options.screens:
                for kind in kinds:
                    if screens == 1000 or kind in AT_EVERY_SIZE:
                        runs[kind, screens].append(measure(kind, screens, node, options))
    report(runs)


main()
