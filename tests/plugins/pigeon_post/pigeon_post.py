"""A whole channel in one adapter. The loft posts each message to /pigeon, and takes ours at PIGEON_LOFT."""

import os
from dataclasses import replace

import requests
from flask import request

from host import Event, Medium, Phone, Transport


class Pigeons(Transport):
    prefixes = ("pigeon:",)
    media = {"pigeon": Medium("push", verb="scribble", patience=3)}  # noqa: RUF012

    def attach(self, app, host):
        @app.post("/pigeon")
        def arrive():  # A real service signs its requests, and this is where to check that.
            address = f"pigeon:{request.json['from']}"
            phone = Phone(address, "pigeon", address, name=request.json["from"])
            return {"reply": self.receive(phone, request.json["text"], request.json["id"])}

        host.jobs.append(self.run)

    def parts(self, letter):
        return [replace(letter, news=f"🕊 {letter.news}")]

    def bill(self, tx, room_id, room):
        return [Event("notice", {"text": "The pigeons flew for free."}, (room.leader,))]

    def send(self, address, text):
        note = {"to": address.removeprefix("pigeon:"), "text": text}
        requests.post(os.environ["PIGEON_LOFT"], json=note, timeout=5).raise_for_status()
