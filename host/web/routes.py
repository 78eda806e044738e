"""The API's routes, in Flask. They are complete by themselves, so any WSGI server can run them."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import msgspec
from flask import Blueprint, Response, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from host.service import links
from host.service.lanes import SLOW, Lane
from host.store.errors import StoreError
from host.store.health import Health
from host.web import bodies, shares, streams
from host.web.api import Api
from host.web.errors import ApiError, store_away, too_large
from host.web.flasking import asker, qr_code
from host.web.model_routes import add_listening_route, add_model_routes
from host.web.owner import vouched_for
from host.web.waiting import OnAThread
from scenarios.reader import MAX_BYTES
from voice import audio
from voice.errors import VoiceError
from voice.listening import Listener
from voice.speaking import Speaker

_VOICE_STATUS = {
    "not_audio": 400,
    "audio_too_long": 413,
    "too_large": 413,
    "no_model": 409,
    "worker_busy": 429,
}

log = logging.getLogger("partyhost")


def _json(body: Any, status: int = 200) -> Response:
    data = body if isinstance(body, bytes) else msgspec.json.encode(body)
    return Response(data, status, mimetype="application/json")


def _deck_file() -> bytes:
    """No more of it than shows that it is too large."""
    return request.get_data()[: MAX_BYTES + 1]


def api_routes(api: Api, speaker: Speaker, listener: Listener) -> Blueprint:
    routes, store_health = Blueprint("api", __name__), Health(api.service.store)

    @routes.get("/healthz")
    def health() -> Response:
        store_health.check()
        return _json({"ok": True})

    _playing(routes, api, listener)
    _watching(routes, api)
    _approving(routes, api)
    _lines(routes, api, speaker)
    add_listening_route(routes, api, listener)
    add_model_routes(routes, api, listener)
    _decks(routes, api)
    _explain_errors(routes)
    return routes


def _playing(routes: Blueprint, api: Api, listener: Listener) -> None:
    @routes.post("/api/rooms")
    def open_room() -> Response:
        body = vouched_for(bodies.parse(request.get_data(), bodies.NewRoom), api.service.settings)
        return _json(api.open_room(asker(api), body), 201)

    @routes.post("/api/rooms/<code>/players")
    def join(code: str) -> Response:
        status, seat = api.join(asker(api), code, bodies.parse(request.get_data(), bodies.NewPlayer))
        return _json(seat, status)

    @routes.get("/api/rooms/<code>/door")
    @SLOW  # It may write, as the recap does.
    def door(code: str) -> Response:
        return _json(api.door(asker(api), code, request.args.get("invite", "")))

    @routes.post("/api/rooms/<code>/say")
    @Lane(takes_a_file=True, fast="say")
    def say(code: str) -> Response:
        data, query = request.get_data(), request.args
        if bodies.is_json(request.content_type or "", data):
            return _json(api.say(asker(api), code, bodies.parse(data, bodies.Said)))
        overheard, over = (query.get(flag, "0") not in ("0", "", "false") for flag in ("open", "over"))
        how = {"overheard": overheard, "over_the_host": over}
        return _json(api.say_aloud(asker(api), code, listener, data, query.get("id"), **how))

    @routes.get("/api/rooms/<code>/invitation")
    def invitation(code: str) -> Response:
        _, saved = api.look(asker(api), code)
        address = links.base_url(api.service.settings, request.host_url)
        link = f"{address}/join/{code}#invite={saved.invite}"
        offered = (transport.invitation(code, saved.invite) for transport in api.service.transports)
        others = [{**each._asdict(), "qr": qr_code(each.link)} for each in offered if each]
        return _json({"address": address, "link": link, "qr": qr_code(link), "others": others})

    @routes.get("/api/rooms/<code>/recap")
    @SLOW  # It writes, and must not hold up the pages while it waits to.
    def recap(code: str) -> Response:
        return _json(api.recap(asker(api), code))


def _watching(routes: Blueprint, api: Api) -> None:
    @routes.get("/api/rooms/<code>")
    @Lane(fast="view")
    def view(code: str) -> Response:
        who, (after, wait), seen = asker(api), bodies.waiting(request.args), None
        if wait:
            grant = api.viewer(who, code)
            with (
                api.shares.taken(shares.WAITS, grant, who.token),
                OnAThread(api.service, grant, after) as waiting,
            ):
                seen = waiting.next_view(wait)
        return _json(seen or api.view(who, code)[2])

    @routes.get("/api/rooms/<code>/stream")
    @Lane(fast="stream")
    def stream(code: str) -> Response:
        who, share = asker(api), ExitStack()
        grant = api.viewer(who, code)
        share.enter_context(api.shares.taken(shares.STREAMS, grant, who.token))

        def events() -> Iterator[bytes]:
            with OnAThread(api.service, grant, -1) as waiting:  # When it ends, the next request is told why.
                while (seen := waiting.next_view(streams.HEARTBEAT_SECONDS)) is not None:
                    yield streams.event(seen) if seen else streams.HEARTBEAT

        response = Response(events(), headers=streams.HEADERS)
        response.call_on_close(share.close)
        return response


def _approving(routes: Blueprint, api: Api) -> None:
    @routes.post("/api/rooms/<code>/approver/link")
    def approvers_link(code: str) -> Response:
        link, number = api.approvers_link(asker(api), code)
        return _json({"link": link, "qr": qr_code.__wrapped__(link), "number": number}, 201)

    @routes.post("/api/rooms/<code>/approver")
    def attend(code: str) -> Response:
        return _json({"token": api.attend(asker(api), code)})


def _lines(routes: Blueprint, api: Api, speaker: Speaker) -> None:
    @routes.get("/api/rooms/<code>/lines/<int:line_id>.wav")
    @SLOW
    def line(code: str, line_id: int) -> Response:
        who = asker(api)
        grant, texts = api.lines_from(who, code, line_id)
        with api.shares.taken(shares.SOUNDS, grant, who.token):
            wav = speaker.wav(texts[0], grant.room_id)
        for following in texts[1:2]:  # It is made while this one plays.
            speaker.start(following, grant.room_id)
        api.note_fetch(grant.room_id, line_id)
        return Response(wav, mimetype="audio/wav")


def _decks(routes: Blueprint, api: Api) -> None:
    @routes.get("/api/decks")
    def deck_names() -> Response:
        return _json({"decks": api.deck_names(), "packs": api.packs()})

    @routes.post("/api/decks/check")
    @Lane(takes_a_file=True)
    def check_deck() -> Response:
        api.may_read_decks(asker(api))
        return _json(api.uploads.summary(_deck_file(), asker(api).address))

    @routes.put("/api/rooms/<code>/deck")
    @Lane(takes_a_file=True)
    def use_deck(code: str) -> Response:
        room_id = api.deck_changer(asker(api), code).room_id
        api.may_read_decks(asker(api))
        deck, skipped = api.uploads.paged(_deck_file(), room_id)
        name = api.use_pages(asker(api), code, request.args.get("name", ""), deck)
        return _json({"deck": name} | ({"skipped": skipped} if skipped else {}))


def _explain_errors(routes: Blueprint) -> None:
    @routes.app_errorhandler(ApiError)
    def refused(error: ApiError) -> Response:
        return _json(error.body, error.status)

    @routes.app_errorhandler(StoreError)
    def store_is_away(error: StoreError) -> Response:
        log.error("%s", error)
        return refused(store_away(error))

    @routes.app_errorhandler(VoiceError)
    def voice_failed(error: VoiceError) -> Response:
        status = _VOICE_STATUS.get(error.code, 503)
        if status == 503:
            log.error("%s", error)
        return refused(ApiError(status, error.code, error.message))

    @routes.app_errorhandler(HTTPException)
    def not_for_us(error: HTTPException) -> Response:
        if isinstance(error, RequestEntityTooLarge):
            return refused(too_large(audio.MAX_BYTES))
        name = error.name.lower().replace(" ", "_")
        return refused(ApiError(error.code or 500, name, f"{error.name}. The front page is at /."))
