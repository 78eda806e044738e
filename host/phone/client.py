"""The Twilio library's client, set up for an account."""

import logging
from typing import Any

from host.settings import TwilioAccount

_API = "https://api.twilio.com"
CONNECT_SECONDS, TIMEOUT_SECONDS = 3, 11  # Together they stay inside a text's lease.


def client_for(account: TwilioAccount) -> Any:
    from twilio.http.http_client import TwilioHttpClient  # Slow to load, and most hosts never need it.
    from twilio.rest import Client

    silent = logging.Logger("twilio", logging.CRITICAL)  # The library would log whole requests.
    http = TwilioHttpClient(logger=silent)
    http.timeout = (CONNECT_SECONDS, TIMEOUT_SECONDS)  # The constructor takes only one number.
    # Looking up proxies and certificates for each text would take half of its time.
    settings = http.session.merge_environment_settings(account.api_url or _API, {}, None, None, None)
    http.proxy, http.session.verify, http.session.trust_env = settings["proxies"], settings["verify"], False
    client = Client(account.sid, account.token, http_client=http)
    if account.api_url:
        client.api.base_url = client.messaging.base_url = account.api_url
    return client
