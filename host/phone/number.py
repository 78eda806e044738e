"""The Twilio number's own settings: pointing its webhooks here, and checking the account."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from twilio.base.exceptions import TwilioException, TwilioRestException

from host.phone.client import client_for
from host.phone.failures import FOR_THE_OWNER, TRIAL
from host.settings import TWILIO_NAMES, Settings, SettingsError, TwilioAccount

_OVERRIDES = {
    "sms_application_sid": "a TwiML app",
    "voice_application_sid": "a TwiML app",
    "trunk_sid": "a SIP trunk",
}


def webhooks(settings: Settings) -> dict[str, str]:
    paths = {"sms_url": "/sms", "voice_url": "/voice", "status_callback": "/twilio/status"}
    return {name: settings.public_url + path for name, path in paths.items()}


def _account(settings: Settings) -> TwilioAccount:
    if settings.twilio is None:
        raise SettingsError(f"Set {' and '.join(settings.missing_twilio or TWILIO_NAMES)} first.")
    if not settings.public_url:
        raise SettingsError("Set PUBLIC_URL to the address by which Twilio reaches this host.")
    return settings.twilio


@contextmanager
def _in_words() -> Iterator[None]:
    try:
        yield
    except TwilioRestException as refusal:
        raise SettingsError(
            FOR_THE_OWNER.get(refusal.code, f"Twilio refused, with error {refusal.code}.")
        ) from None
    except (TwilioException, OSError, ValueError):
        raise SettingsError("Twilio cannot be reached. Check the connection, and try again.") from None


def _find(account: TwilioAccount) -> tuple[Any, list[str]]:
    """The number, and whatever would keep it from working even with the right webhooks."""
    client = client_for(account)
    on_trial = client.api.v2010.accounts(account.sid).fetch().type == "Trial"
    # The filter matches parts of numbers too.
    for number in client.incoming_phone_numbers.list(phone_number=account.number):
        if number.phone_number == account.number:
            overrides = dict.fromkeys(what for name, what in _OVERRIDES.items() if getattr(number, name))
            advice = "overrides the number's webhooks. Remove it from the number in the Twilio Console."
            return number, [TRIAL] * on_trial + [f"A{what[1:]} {advice}" for what in overrides]
    raise SettingsError(f"The account has no number {account.number}. Set TWILIO_NUMBER like +12025550100.")


def connect(settings: Settings) -> list[str]:
    """Point the webhooks here. Returns what the owner must still mend."""
    with _in_words():
        number, troubles = _find(_account(settings))
        number.update(
            **webhooks(settings), sms_method="POST", voice_method="POST", status_callback_method="POST"
        )
    return troubles


def check(settings: Settings) -> list[str]:
    with _in_words():
        number, troubles = _find(_account(settings))
    if any(
        (getattr(number, name) or "").partition("#")[0] != url for name, url in webhooks(settings).items()
    ):
        troubles.append("The number's webhooks do not point at PUBLIC_URL. Run 'partyhost twilio connect'.")
    return troubles
