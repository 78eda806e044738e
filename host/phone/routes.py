"""The webhooks. Each is answered only if Twilio signed it."""

import logging
from urllib.parse import parse_qs, quote

from flask import Blueprint, Response, jsonify, request
from twilio.request_validator import SIGNATURE_SETTINGS_HEADER, RequestValidator, get_signature_algorithm
from twilio.twiml.messaging_response import MessagingResponse
from twilio.twiml.voice_response import VoiceResponse

from host.phone import gathers
from host.phone.calls import ENDED, Calls
from host.phone.texts import Texts, reply_name
from host.phone.voice_notes import VoiceNotes, audio_in
from host.rules.media import CALL, TEXT
from host.service import Service
from host.service.lanes import Lane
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


def _form() -> dict[str, str]:
    return {
        name: value if name in _FREE_TEXT or name.startswith("MediaUrl") else clean(value)[:_LONGEST_FIELD]
        for name, value in request.form.items()
    }


def _check_signature(account: TwilioAccount, public_url: str) -> tuple[Response, int] | None:
    # Behind a tunnel the request's own address is not the one that Twilio signed.
    url = (public_url or request.url_root.rstrip("/")) + request.path
    if request.query_string:
        url += "?" + request.query_string.decode("latin-1")
    signature, how = (
        request.headers.get(name, "") for name in ("X-Twilio-Signature", SIGNATURE_SETTINGS_HEADER)
    )
    algorithm = get_signature_algorithm(how)
    # With that argument the library would take the form for a JSON body, and check none of it.
    if "bodySHA256" not in request.args and algorithm.upper() in ("HMAC_SHA1", "HMAC_SHA256"):
        for key in (account.token, *account.shared_keys):
            if RequestValidator(key).validate(url, request.form, signature, algorithm):
                return None
    if how:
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


def twilio_routes(service: Service, account: TwilioAccount, listener: Listener) -> Blueprint:
    routes = Blueprint("twilio", __name__)
    texts, calls = Texts(service, account), Calls(service, account)
    notes = VoiceNotes(service, account, texts, listener)
    routes.before_request(lambda: _check_signature(account, service.settings.public_url))

    @routes.post("/sms")
    @Lane(is_slow=lambda body: b"MediaUrl0=" in body)
    def sms() -> Response | tuple[Response, int]:
        form, response = _form(), MessagingResponse()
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
        public_url = service.settings.public_url
        for part, body in enumerate(bodies):
            status_url = (
                f"{public_url}/twilio/status?reply={quote(reply_name(form.get('MessageSid', ''), part))}"
            )
            response.message(body, action=status_url, status_callback=status_url)
        return _xml(response)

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
