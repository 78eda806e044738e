"""The webhooks. Each is answered only if Twilio signed it."""

import logging

from flask import Blueprint, Response, jsonify, request
from twilio.request_validator import RequestValidator
from twilio.twiml.messaging_response import MessagingResponse
from twilio.twiml.voice_response import VoiceResponse

from host.phone.calls import ENDED, Calls
from host.phone.texts import Texts
from host.phone.voice_notes import VoiceNotes, audio_in
from host.service import Service
from host.settings import TwilioAccount
from host.store.errors import StoreError
from host.talk.hearing.message import clean
from host.talk.telling.voice import notice
from voice.listening import Listener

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


def twilio_routes(service: Service, account: TwilioAccount, listener: Listener) -> Blueprint:
    routes = Blueprint("twilio", __name__)
    texts, calls = Texts(service, account), Calls(service, account)
    notes = VoiceNotes(service, account, texts, listener)
    validator, public_url = RequestValidator(account.token), service.settings.public_url
    status_url = f"{public_url}/twilio/status"

    @routes.before_request
    def check_signature() -> tuple[Response, int] | None:
        # Behind a tunnel the request's own address is not the one that Twilio signed.
        url = (public_url or request.url_root.rstrip("/")) + request.path
        if request.query_string:
            url += "?" + request.query_string.decode("latin-1")
        signature = request.headers.get("X-Twilio-Signature", "")
        # With this argument the library would take the form for a JSON body, and check none of it.
        if "bodySHA256" in request.args or not validator.validate(url, request.form, signature):
            return _refusal(403, "bad_signature", "Twilio did not sign this request for PUBLIC_URL.")
        return None

    @routes.post("/sms")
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
            bodies = [notice("one_moment", "text")]
        for body in bodies:
            response.message(body, action=status_url, status_callback=status_url)
        return _xml(response)

    @routes.post("/voice")
    def voice() -> Response:
        turn = request.args.get("turn") or request.headers.get("I-Twilio-Idempotency-Token", "")
        try:
            return _xml(calls.answer(_form(), turn, request.host_url))
        except StoreError as error:  # An error would end the call.
            log.error("%s", error)
            response = VoiceResponse()
            response.say(notice("one_moment", "call"))
            response.pause(length=3)
            response.redirect(f"{public_url}/voice")
            return _xml(response)

    @routes.post("/twilio/status")
    def status() -> tuple[str, int]:
        form = _form()
        if form.get("MessageSid") and form.get("MessageStatus"):
            texts.report(form)
        elif form.get("CallStatus") in ENDED:
            calls.hang_up(form)
        return "", 204

    return routes
