"""Picking a room's voice, and hearing a voice or a name on one device alone."""

from collections.abc import Callable

from flask import Blueprint, Response

from host.service.lanes import SLOW
from host.service.speech import Speech
from host.service.stored_room import StoredRoom
from host.store.tokens import Grant
from host.web import shares
from host.web.access import Asker, need_leader
from host.web.api import Api
from host.web.errors import ApiError
from host.web.flasking import asker
from host.web.owner import may_fetch, need_to_fetch
from voice.choosing import SYSTEM
from voice.fetching import Fetcher
from voice.offered import OWN, SAMPLE, Offered, offered
from voice.piper_voice import PIPER
from voice.speaking import Manner

NO_PIPER = (
    "The natural voices need Piper. On the host's computer, run 'python3 run.py extras' or install partyhost "
    "with [piper], and start it again."
)


class _Choice:
    def __init__(self, api: Api) -> None:
        self._settings = api.service.settings
        self._voices, self._fetcher = offered(self._settings.voice), Fetcher(self._settings.models)

    def named(self, name: str) -> Offered:
        if name not in self._voices:
            raise ApiError(404, "unknown_voice", "That voice is not on offer here, so fetch the list again.")
        return self._voices[name]

    def _is_ready(self, voice: Offered) -> bool:
        return voice.model is None or voice.model.is_ready(self._settings.models)

    def listed(self, grant: Grant, picked: str) -> dict[str, object]:
        """The one that is `picked` is `speaking` once it has arrived."""
        names = (picked, OWN, self._settings.voice or PIPER.name, SYSTEM)
        at_hand = (name for name in names if name in self._voices and self._is_ready(self._voices[name]))
        built_in = {"ready": True, "megabytes": 0, "percent": None, "trouble": None}
        return {
            "picked": picked or None,
            "speaking": next(at_hand),
            "may_fetch": PIPER.has_engine and may_fetch(grant, PIPER),
            "advice": None if PIPER.has_engine else NO_PIPER,
            "voices": [
                {"name": voice.name, "label": voice.label, "about": voice.about}
                | (self._fetcher.status(voice.model) if voice.model else built_in)
                for voice in self._voices.values()
            ],
        }

    def fetch(self, grant: Grant, voice: Offered, then: Callable[[], object]) -> None:
        if voice.model is None or self._is_ready(voice):
            return
        if not voice.model.has_engine:
            raise ApiError(409, "no_engine", NO_PIPER)
        need_to_fetch(grant, voice.model)
        self._fetcher.start(voice.model, then)


def voice_routes(api: Api, speech: Speech) -> Blueprint:
    routes, choice = Blueprint("voices", __name__), _Choice(api)

    def look(code: str) -> tuple[Asker, Grant, StoredRoom]:
        return (who := asker(api)), *api.look(who, code)

    def spoken(who: Asker, grant: Grant, text: str, manner: Manner | None = None) -> Response:
        with api.shares.taken(shares.SOUNDS, grant, who.token):
            return Response(speech.speaker.start(text, grant.room_id, manner).result(), mimetype="audio/wav")

    @routes.get("/api/rooms/<code>/voices")
    def voices(code: str) -> dict[str, object]:
        _, grant, saved = look(code)
        return choice.listed(grant, saved.room.voice)

    @routes.post("/api/rooms/<code>/voices/<name>")
    def pick(code: str, name: str) -> dict[str, object]:
        (who, grant, saved), voice = look(code), choice.named(name)
        need_leader(grant, saved, "voice")
        api.count_message(who)
        choice.fetch(grant, voice, lambda: speech.begin(grant.room_id, []))
        speech.pick(grant.room_id, name)
        return choice.listed(grant, name)

    @routes.get("/api/rooms/<code>/voices/<name>/sample")
    @SLOW
    def sample(code: str, name: str) -> Response:
        (who, grant, _), voice = look(code), choice.named(name)
        if voice.sample:
            return Response(voice.sample.read_bytes(), mimetype="audio/mpeg")
        return spoken(who, grant, SAMPLE, Manner(name))

    @routes.get("/api/rooms/<code>/names/<int:seat>.wav")
    @SLOW
    def name_as_said(code: str, seat: int) -> Response:
        who, grant, saved = look(code)
        if seat >= len(saved.room.seated):
            raise ApiError(404, "unknown_seat", "Nobody sits there, so fetch the view again.")
        return spoken(who, grant, f"{saved.room.seated[seat].name}.")

    return routes
