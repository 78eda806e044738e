"""What the owner must mend, as the log, the big screen and the doctor say it."""

import logging

from host.store import notes
from host.store.database import Tx
from host.telegram.bot import Bot, Failure
from host.telegram.words import say

BAD_TOKEN = say("way_refused")
WEBHOOK = (
    "The Telegram bot has a webhook, which takes its messages. To remove that, open"
    " https://api.telegram.org/bot<token>/deleteWebhook with your token in it."
)
SECOND_POLLER = (
    "Another program is taking the Telegram bot's messages."
    " Stop it, or send /revoke to @BotFather for a new token."
)
UNREACHABLE = "Telegram cannot be reached, so its messages are waiting. Check this machine's connection."
_ALL = (BAD_TOKEN, WEBHOOK, SECOND_POLLER, UNREACHABLE)
PROBE_SECONDS = 5  # Long enough for another poller to come back, and cut this one off.

log = logging.getLogger("partyhost")


def trouble_of(failure: Failure) -> str:
    if failure.status == 409:
        return WEBHOOK if "webhook" in failure.description.lower() else SECOND_POLLER
    return BAD_TOKEN if failure.is_bad_token else UNREACHABLE


def standing(tx: Tx) -> str:
    """The note is shared with other transports."""
    return trouble if (trouble := notes.get(tx, notes.TROUBLE)) in _ALL else ""


def tell_owner(tx: Tx, trouble: str) -> None:
    """Once. Empty trouble clears it."""
    if standing(tx) != trouble:
        notes.put(tx, notes.TROUBLE, trouble)
        if trouble:
            tx.afterwards.append(lambda: log.error("%s", trouble))


def check(bot: Bot, *, probe: bool) -> str:
    """The probe confirms no update, but would cut off a server's own poll."""
    try:
        bot.me()
        if bot.call("getWebhookInfo").get("url"):
            return WEBHOOK
        if probe:
            bot.updates(None, PROBE_SECONDS)
    except Failure as failure:
        return trouble_of(failure)
    return ""
