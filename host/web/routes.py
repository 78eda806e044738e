"""The API's routes, in Flask. They are complete by themselves, so any WSGI server can run them."""

import io
import logging
from collections.abc import Iterator
from contextlib import ExitStack
from functools import lru_cache
from typing import Any

import msgspec
import segno
from flask import Blueprint, Response, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from host.service import links
from host.service.lanes import SLOW, Lane
from host.store.errors import StoreError
from host.store.health import Health
from host.web import bodies, shares, streams
from host.web.access import Asker, bearer, client_address
from host.web.api import Api
from host.web.errors import ApiError, store_away, too_large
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


@lru_cache(maxsize=64)
def qr_code(link: str) -> str:
    picture = io.BytesIO()
    segno.make(link, error="m").save(picture, "svg", border=2, light="#fff", omitsize=True)
    return picture.getvalue().decode()


def _asker(api: Api) -> Asker:
    settings, forwarded_for = api.service.settings, ",".join(request.headers.getlist("X-Forwarded-For"))
    if named := request.headers.get(settings.client_header):
        address = client_address(named, "", ())
    else:
        address = client_address(request.remote_addr or "", forwarded_for, settings.proxies)
    return Asker(bearer(request.headers.get("Authorization", "")), address, request.host_url)


def api_routes(api: Api, speaker: Speaker, listener: Listener) -> Blueprint:
    routes, store_health = Blueprint("api", __name__), Health(api.service.store)

    @routes.get("/healthz")
    def health() -> Response:
        store_health.check()
        return _json({"ok": True})

    _playing(routes, api, listener)
    _watching(routes, api)
    _approving(routes, api)
    _sound(routes, api, speaker, listener)
    _decks(routes, api)
    _explain_errors(routes)
    return routes


def _playing(routes: Blueprint, api: Api, listener: Listener) -> None:
    @routes.post("/api/rooms")
    def open_room() -> Response:
        body = vouched_for(bodies.parse(request.get_data(), bodies.NewRoom), api.service.settings)
        return _json(api.open_room(_asker(api), body), 201)

    @routes.post("/api/rooms/<code>/players")
    def join(code: str) -> Response:
        status, seat = api.join(_asker(api), code, bodies.parse(request.get_data(), bodies.NewPlayer))
        return _json(seat, status)

    @routes.get("/api/rooms/<code>/door")
    @SLOW  # It may write, as the recap does.
    def door(code: str) -> Response:
        return _json(api.door(_asker(api), code, request.args.get("invite", "")))

    @routes.post("/api/rooms/<code>/say")
    @Lane(takes_a_file=True, fast="say")
    def say(code: str) -> Response:
        data, query = request.get_data(), request.args
        if bodies.is_json(request.content_type or "", data):
            return _json(api.say(_asker(api), code, bodies.parse(data, bodies.Said)))
        overheard = query.get("open", "0") not in ("0", "", "false")
        return _json(api.say_aloud(_asker(api), code, listener, data, query.get("id"), overheard=overheard))

    @routes.get("/api/rooms/<code>/invitation")
    def invitation(code: str) -> Response:
        _, saved = api.look(_asker(api), code)
        address = links.base_url(api.service.settings, request.host_url)
        link = f"{address}/join/{code}#invite={saved.invite}"
        offered = (transport.invitation(code, saved.invite) for transport in api.service.transports)
        others = [{**each._asdict(), "qr": qr_code(each.link)} for each in offered if each]
        return _json({"address": address, "link": link, "qr": qr_code(link), "others": others})

    @routes.get("/api/rooms/<code>/recap")
    @SLOW  # It writes, and must not hold up the pages while it waits to.
    def recap(code: str) -> Response:
        return _json(api.recap(_asker(api), code))


def _watching(routes: Blueprint, api: Api) -> None:
    @routes.get("/api/rooms/<code>")
    @Lane(fast="view")
    def view(code: str) -> Response:
        who, (after, wait), seen = _asker(api), bodies.waiting(request.args), None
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
        who, share = _asker(api), ExitStack()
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
        link, number = api.approvers_link(_asker(api), code)
        return _json({"link": link, "qr": qr_code.__wrapped__(link), "number": number}, 201)

    @routes.post("/api/rooms/<code>/approver")
    def attend(code: str) -> Response:
        return _json({"token": api.attend(_asker(api), code)})


def _sound(routes: Blueprint, api: Api, speaker: Speaker, listener: Listener) -> None:
    @routes.route("/api/rooms/<code>/listening", methods=["GET", "POST"])
    def listening(code: str) -> Response:
        api.look(_asker(api), code)
        if request.method == "POST":
            listener.fetch_model()
        listener.warm_up()
        return _json(listener.status())

    @routes.get("/api/rooms/<code>/lines/<int:line_id>.wav")
    @SLOW
    def line(code: str, line_id: int) -> Response:
        who = _asker(api)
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
        api.may_read_decks(_asker(api))
        return _json(api.uploads.summary(_deck_file(), _asker(api).address))

    @routes.put("/api/rooms/<code>/deck")
    @Lane(takes_a_file=True)
    def use_deck(code: str) -> Response:
        room_id = api.deck_changer(_asker(api), code).room_id
        api.may_read_decks(_asker(api))
        deck, skipped = api.uploads.paged(_deck_file(), room_id)
        name = api.use_pages(_asker(api), code, request.args.get("name", ""), deck)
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
