"""The webhooks. Each is answered only if Twilio signed it."""

import logging
from functools import partial
from urllib.parse import parse_qs, quote

from flask import Blueprint, Response, jsonify, request
from twilio.request_validator import SIGNATURE_SETTINGS_HEADER, RequestValidator, get_signature_algorithm
from twilio.twiml.messaging_response import MessagingResponse
from twilio.twiml.voice_response import VoiceResponse
from werkzeug import Request

from host.phone import gathers
from host.phone.calls import ENDED, Calls
from host.phone.reports import reply_name
from host.phone.texts import Texts
from host.phone.voice_notes import VoiceNotes, audio_in
from host.rules.media import CALL, TEXT
from host.service import Service
from host.service.lanes import Lane, XmlWork
from host.service.reading_ahead import is_long
from host.settings import TwilioAccount
from host.store.errors import StoreError
from host.talk.hearing.message import clean
from host.talk.telling.renderer import notice
from voice.listening import Listener

TRIES_OF_A_CALL = 20
_LONGEST_FIELD = 200
_FREE_TEXT = ("Body", "SpeechResult")

log = logging.getLogger("partyhost")


def _xml(document: object) -> Response:
    return Response(str(document), mimetype="text/xml")


def _refusal(status: int, error: str, message: str) -> tuple[Response, int]:
    return jsonify(error=error, message=message), status


def _form(request: Request = request) -> dict[str, str]:
    return {
        name: value if name in _FREE_TEXT or name.startswith("MediaUrl") else clean(value)[:_LONGEST_FIELD]
        for name, value in request.form.items()
    }


def _is_signed(request: Request, account: TwilioAccount, public_url: str) -> bool:
    # Behind a tunnel the request's own address is not the one that Twilio signed.
    url = (public_url or request.url_root.rstrip("/")) + request.path
    if request.query_string:
        url += "?" + request.query_string.decode("latin-1")
    signature, how = (
        request.headers.get(name, "") for name in ("X-Twilio-Signature", SIGNATURE_SETTINGS_HEADER)
    )
    algorithm = get_signature_algorithm(how)
    # With that argument the library would take the form for a JSON body, and check none of it.
    has_a_hash = bool(request.query_string) and "bodySHA256" in request.args
    if has_a_hash or algorithm.upper() not in ("HMAC_SHA1", "HMAC_SHA256"):
        return False
    keys = (account.token, *account.shared_keys)
    return any(RequestValidator(key).validate(url, request.form, signature, algorithm) for key in keys)


def _check_signature(account: TwilioAccount, public_url: str) -> tuple[Response, int] | None:
    if _is_signed(request, account, public_url):
        return None
    if request.headers.get(SIGNATURE_SETTINGS_HEADER):
        advice = "Set TWILIO_SHARED_KEY to its secret, and check PUBLIC_URL."
        return _refusal(403, "bad_signature", f"This request is signed with an unknown shared key. {advice}")
    return _refusal(403, "bad_signature", "Twilio did not sign this request for PUBLIC_URL.")


def _turn_of_call() -> str:
    """The same for a repeat of a request, and for the fallback that stands in for it."""
    failed = parse_qs(request.form.get("ErrorUrl", "").partition("?")[2]).get("turn", [""])[0]
    return request.args.get("turn") or failed or request.headers.get("I-Twilio-Idempotency-Token", "")


def _hold_the_line(public_url: str) -> object:
    """An error would end the call, and no end would let it run up a bill that nothing counts."""
    tries = request.args.get("tries", 0, type=int) + 1
    if tries > TRIES_OF_A_CALL:
        return gathers.goodbye(notice("call_failed", CALL))
    response = VoiceResponse()
    response.say(notice("one_moment", CALL))
    response.pause(length=3)
    response.redirect(f"{public_url}/voice?tries={tries}")
    return response


def _messages(bodies: list[str], form: dict[str, str], public_url: str) -> MessagingResponse:
    response = MessagingResponse()
    for part, body in enumerate(bodies):
        status_url = f"{public_url}/twilio/status?reply={quote(reply_name(form.get('MessageSid', ''), part))}"
        response.message(body, action=status_url, status_callback=status_url)
    return response


def _usual_text(service: Service, account: TwilioAccount, texts: Texts, request: Request) -> XmlWork | None:
    """For one that is short and signed."""
    form, public_url = _form(request), service.settings.public_url
    if not form.get("From") or audio_in(form) or is_long(form.get("Body", "")):
        return None
    if not _is_signed(request, account, public_url):
        return None
    receive = texts.receiving(form, public_url or request.host_url)
    return lambda tx: str(_messages(receive(tx), form, public_url)).encode()


def twilio_routes(service: Service, account: TwilioAccount, listener: Listener) -> Blueprint:
    routes = Blueprint("twilio", __name__)
    texts, calls = Texts(service, account), Calls(service, account)
    notes = VoiceNotes(service, account, texts, listener)
    routes.before_request(lambda: _check_signature(account, service.settings.public_url))

    @routes.post("/sms")
    @Lane(is_slow=lambda body: b"MediaUrl0=" in body, xml_work=partial(_usual_text, service, account, texts))
    def sms() -> Response | tuple[Response, int]:
        form = _form()
        if not form.get("From"):
            return _refusal(400, "bad_request", "A message needs the field From.")
        try:
            url = audio_in(form)
            bodies = (
                notes.receive(url, form, request.host_url) if url else texts.receive(form, request.host_url)
            )
        except StoreError as error:
            log.error("%s", error)
            bodies = [notice("one_moment", TEXT)]
        return _xml(_messages(bodies, form, service.settings.public_url))

    @routes.post("/voice")
    def voice() -> Response:
        try:
            return _xml(calls.answer(_form(), _turn_of_call(), request.host_url))
        except StoreError as error:
            log.error("%s", error)
            return _xml(_hold_the_line(service.settings.public_url))

    @routes.post("/twilio/status")
    def status() -> tuple[str, int]:
        form = _form()
        if form.get("MessageSid") and form.get("MessageStatus"):
            texts.report(form, request.args.get("reply", ""))
        elif form.get("CallStatus") in ENDED:
            calls.hang_up(form)
        return "", 204

    return routes
