"""What to do about a text that Twilio could not send, whether it says so at once or in a callback."""

import logging

from host.phone.outgoing import CHAIN_GAP, number_of
from host.rules.media import TEXT
from host.service import Service
from host.service.phone_session import Phone, PhoneSession
from host.store import outbox, phones, troubles
from host.store.database import Tx
from host.store.outbox import Letter

OPTED_OUT = 21610
TOO_MANY_REPLIES = 14107
# Seconds before a text that failed in these ways is tried again.
LATER = {TOO_MANY_REPLIES: CHAIN_GAP, 30001: 30, 21611: 30, 30022: 30, 63018: 10, 60728: 300}

_CREDENTIALS = "Twilio refuses the credentials. Check TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN."
_NOT_OURS = "Twilio cannot text from that number. Check TWILIO_NUMBER, and that it has SMS."
TRIAL = "This is a Twilio trial account, which cannot host a game. Upgrade it in the Twilio Console."
FOR_THE_OWNER = {
    20003: _CREDENTIALS,
    20404: _CREDENTIALS,
    20005: "The Twilio account is not active. Check its balance in the Twilio Console.",
    30002: "The Twilio account is suspended. Check its balance in the Twilio Console.",
    21212: _NOT_OURS,
    21606: _NOT_OURS,
    21659: _NOT_OURS,
    21660: _NOT_OURS,
    21408: "Twilio may not text a player's country. Allow it under Geo permissions in the Twilio Console.",
    21608: TRIAL,
    30044: TRIAL,
    30007: "A carrier filtered a text for its content. Check the deck, and the number's registration.",
    30023: "A carrier's daily cap is reached, so its phones get no texts until tomorrow. Join on the web.",
    63038: "The Twilio account's daily limit is reached, so no texts go out today. Join on the web.",
    30032: "The toll-free number is unregistered, so carriers block its texts. Verify it with Twilio.",
    30034: "The number is unregistered, so carriers block its texts. Register it for A2P 10DLC with Twilio.",
    60728: "The Twilio account's hourly limit is reached, so texts wait. Join on the web, or ask Twilio for more.",
    63018: "WhatsApp is limiting this sender, so its texts are late. Lower PARTYHOST_SMS_PER_SECOND.",
    63015: "A WhatsApp player has not joined the Twilio sandbox. Have them send its join code first.",
}
SLOW = "Twilio is too slow to say whether it took a text, so some may be lost or doubled. STATUS repeats one."
UNREACHABLE = "Twilio cannot be reached, so texts are waiting. They go out when it is back."
MENDED_ONCE_ACCEPTED = (UNREACHABLE, SLOW, _CREDENTIALS, _NOT_OURS)  # Any other, once a text is delivered.

log = logging.getLogger("partyhost")


def note_failure(service: Service, tx: Tx, address: str, code: int | None) -> None:
    """A failure that no retry would mend."""
    if address and phones.has_opted_out(tx, address):  # Their carrier may well block the confirmation.
        return
    if code == OPTED_OUT and address:
        opt_out(PhoneSession(service, tx, Phone(number_of(address), TEXT)), tx, address)
    elif code in FOR_THE_OWNER:
        tell_owner(tx, FOR_THE_OWNER[code])
    else:
        log.warning("A text could not be delivered: Twilio error %s.", code)


def next_try(tx: Tx, letter: Letter, code: int, now: float) -> float:
    """When to send a text again that failed for now. The longer it has failed, the longer it waits."""
    if code in FOR_THE_OWNER:
        tell_owner(tx, FOR_THE_OWNER[code])
    return now + max(LATER[code], (now - letter.queued_at) / 2)


def opt_out(door: PhoneSession, tx: Tx, address: str) -> None:
    door.act("opt_out")
    stop_texting(tx, address)


def stop_texting(tx: Tx, address: str) -> None:
    phones.opt_out(tx, address)
    outbox.remove(tx, outbox.pending(tx, address))


def tell_owner(tx: Tx, trouble: str) -> None:
    troubles.put(tx, troubles.TWILIO, trouble)
