"""What the owner must mend, as the log, the big screen and the doctor say it."""

from host.store import troubles
from host.store.database import Tx
from host.telegram.addresses import PRIVATE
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
PROBE_SECONDS = 5  # Long enough for another poller to come back, and cut this one off.


def trouble_of(failure: Failure) -> str:
    if failure.status == 409:
        return WEBHOOK if "webhook" in failure.description.lower() else SECOND_POLLER
    return BAD_TOKEN if failure.is_bad_token else UNREACHABLE


def standing(tx: Tx) -> str:
    return troubles.of(tx, PRIVATE)


def tell_owner(tx: Tx, trouble: str) -> None:
    troubles.put(tx, PRIVATE, trouble)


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
