"""Stands in for cloudflared or ngrok: it takes their arguments, prints their logs, and forwards on loopback alone.

Run as `stand_in_tunnel.py NAME FOLDER ARGUMENTS...`. Each run takes the next line of FOLDER/NAME.plan as its fate,
and adds a line to FOLDER/runs. Whoever asks through it is at the address in their header `Stand-In-Client`.
"""

import argparse
import http.client
import json
import os
import signal
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

STAMP = "2026-02-03T13:19:49Z"
SIGN_UP = (
    "authentication failed: Usage of ngrok requires a verified account and authtoken.\n\n"
    "Sign up for an account: https://dashboard.ngrok.com/signup\r\n\r\nERR_NGROK_4018\r\n"
)


class Edge(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        hops = [
            *self.headers.get_all("X-Forwarded-For", []),
            self.headers.get("Stand-In-Client", "203.0.113.7"),
        ]
        del self.headers["X-Forwarded-For"]
        origin = http.client.HTTPConnection(self.server.origin)
        origin.request(self.command, self.path, body, {**self.headers, "X-Forwarded-For": ",".join(hops)})
        answer = origin.getresponse()
        whole = answer.read() if self.server.holds_streams_back else b""
        self.send_response_only(answer.status)
        for name, value in answer.getheaders():
            if name.lower() != "transfer-encoding":
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(whole)
        while part := answer.read1():
            self.wfile.write(part)

    do_POST = do_PUT = do_GET


def cloudflared(arguments, fate, run):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--url", required=True)
    parser.add_argument("--config")
    parser.add_argument("--no-autoupdate", action="store_true")
    given, address = parser.parse_args(arguments), f"https://cameron-emirates-cardiff-{run}.trycloudflare.com"

    def log(words, level="INF"):
        print(STAMP, level, words, file=sys.stderr, flush=True)

    yield given.url, address
    log(f"Configuration file {given.config} was empty", "ERR")
    log("Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if fate == "offline":
        sys.exit(
            'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": '
            "dial tcp: lookup api.trycloudflare.com: no such host"
        )
    border = f"+{'-' * 92}+"
    heading = "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"
    for line in (border, f"|  {heading}  |", f"|  {address:88}  |", border):
        log(line)
    log("Starting metrics server on 127.0.0.1:20241/metrics")
    if fate == "blocked":
        log(
            'Failed to dial a quic connection error="failed to dial to edge with quic: timeout" connIndex=0',
            "ERR",
        )
        return
    forgotten = 'Register tunnel error from server side error="Unauthorized: Tunnel not found" connIndex=0'
    signal.signal(signal.SIGUSR1, lambda *_: log(forgotten, "ERR"))
    log("Registered tunnel connection connIndex=0 event=0 ip=198.41.192.167 location=lax08 protocol=quic")


def ngrok(arguments, fate, run):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("command", choices=["http"])
    parser.add_argument("url")
    parser.add_argument("--log", choices=["stdout"], required=True)  # Without it, it draws a screen.
    parser.add_argument("--log-format", choices=["json"], required=True)
    parser.add_argument("--inspect", choices=["true", "false"])
    given, address = parser.parse_args(arguments), "https://quiet-owl.ngrok-free.dev"  # An account's stays.

    def log(msg, lvl="info", **more):
        print(json.dumps({**more, "lvl": lvl, "msg": msg, "t": STAMP}, separators=(",", ":")), flush=True)

    yield given.url, address
    log("no configuration paths supplied")
    log("starting web service", obj="web", addr="127.0.0.1:4040")
    if fate == "no account":
        log("failed to reconnect session", "eror", obj="tunnels.session", err=SIGN_UP)
        sys.exit("\n".join(f"ERROR:  {line}" for line in SIGN_UP.splitlines()))
    if fate == "offline":  # It tries for ever.
        error = 'failed to dial ngrok server with address "connect.ngrok-agent.com:443": no such host'
        log("failed to reconnect session", "eror", obj="tunnels.session", err=error)
        return
    log("client session established", obj="tunnels.session")
    log("started tunnel", obj="tunnels", name="command_line", addr=given.url, url=address)


def main(name, folder, *arguments):
    plan, runs = Path(folder, f"{name}.plan"), Path(folder, "runs")
    fate, *later = plan.read_text().splitlines() or ["works"]
    plan.write_text("\n".join(later))
    steps = {"cloudflared": cloudflared, "ngrok": ngrok}[name](arguments, fate, runs.read_text().count("\n"))
    origin, address = next(steps)
    edge = ThreadingHTTPServer(("127.0.0.1", 0), Edge)
    edge.origin, edge.holds_streams_back = urlsplit(origin).netloc, name == "cloudflared"
    edge.handle_error = lambda *_: None
    with runs.open("a") as file:
        print(json.dumps({"pid": os.getpid(), "port": edge.server_port, "address": address}), file=file)
    next(steps, None)
    edge.serve_forever()


if __name__ == "__main__":
    main(*sys.argv[1:])
