"""Settings, from the environment or a `.env` file. None is needed to play."""

import ipaddress
import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from dotenv import dotenv_values

TWILIO_NAMES = ("TWILIO_ACCOUNT_SID", "TWILIO_AUTH_TOKEN", "TWILIO_NUMBER")
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class SettingsError(Exception):
    """One sentence that says which setting to mend, and how."""


@dataclass(frozen=True, slots=True)
class TwilioAccount:
    sid: str
    token: str = field(repr=False)
    number: str
    api_url: str = ""  # Empty for Twilio's own.
    shared_keys: tuple[str, ...] = field(default=(), repr=False)  # Two while one replaces the other.


@dataclass(frozen=True, slots=True)
class LlmServer:
    url: str = field(repr=False)  # It may hold a password.
    model: str = ""  # Empty for the first that it lists.
    key: str = field(default="", repr=False)
    calls_per_day: int = 1000

    @property
    def is_local(self) -> bool:
        """Whether what is sent there stays on this machine."""
        name = urlsplit(self.url).hostname or ""
        try:
            address = ipaddress.ip_address(name)
        except ValueError:
            return name == "localhost"
        return address.is_loopback or address.is_unspecified


@dataclass(frozen=True, slots=True)
class Settings:
    home: Path = field(default_factory=lambda: platformdirs.user_data_path("partyhost", appauthor=False))
    models: Path = field(default_factory=lambda: platformdirs.user_cache_path("partyhost", appauthor=False))
    database_url: str = field(default="", repr=False)  # Empty for SQLite in `home`.
    port: int = 8000
    on_network: bool = False  # The server listens on every address.
    public_url: str = ""
    twilio: TwilioAccount | None = None
    missing_twilio: tuple[str, ...] = ()  # Where only some of the three are set.
    password: str = field(default="", repr=False)
    sms_per_day: int = 1000
    sms_per_second: float = 1
    rate_limits: bool = True
    proxies: tuple[Network, ...] = ()
    voice: str = ""
    speed: float = 1
    call_dollars_per_day: float = 10
    client_header: str = ""  # Where the platform's own proxy names the client.
    telegram_token: str = field(default="", repr=False)
    telegram_api_url: str = ""  # Empty for Telegram's own.
    # Under `serve --share`. Each new address then replaces `Service.settings`, so read `public_url` from there.
    sharing: bool = False
    password_is_made: bool = False
    llm: LlmServer | None = None

    @classmethod
    def load(cls, environ: Mapping[str, str] | None = None) -> "Settings":
        """The environment wins over `.env` in the current folder."""
        found = {**_dotenv(), **os.environ} if environ is None else environ
        values = {name: value.strip() for name, value in found.items() if value.strip()}
        usual = cls()
        missing = tuple(name for name in TWILIO_NAMES if name not in values)
        return cls(
            home=Path(values.get("PARTYHOST_HOME", usual.home)).expanduser(),
            models=Path(values.get("PARTYHOST_MODELS", usual.models)).expanduser(),
            database_url=values.get("DATABASE_URL", ""),
            port=int(_number(values, "PORT", usual.port, 0, 65535)),
            public_url=_address(values, "PUBLIC_URL"),
            twilio=None if missing else _account(values),
            missing_twilio=missing if len(missing) < len(TWILIO_NAMES) else (),
            password=values.get("PARTYHOST_PASSWORD", ""),
            sms_per_day=int(_number(values, "PARTYHOST_SMS_PER_DAY", usual.sms_per_day, 0, 10**9)),
            sms_per_second=_number(values, "PARTYHOST_SMS_PER_SECOND", usual.sms_per_second, 0.01, 10**6),
            rate_limits=values.get("PARTYHOST_RATE_LIMITS", "on").lower() != "off",
            proxies=_networks(values, "PARTYHOST_PROXIES"),
            voice=values.get("PARTYHOST_VOICE", ""),
            speed=_number(values, "PARTYHOST_SPEED", usual.speed, 0.5, 2),
            call_dollars_per_day=_number(
                values, "PARTYHOST_CALL_DOLLARS_PER_DAY", usual.call_dollars_per_day, 0, 10**6
            ),
            # Fly ends X-Forwarded-For with the app's own address.
            client_header="Fly-Client-IP" if "FLY_APP_NAME" in values else "",
            telegram_token=values.get("TELEGRAM_BOT_TOKEN", ""),
            telegram_api_url=_address(values, "TELEGRAM_API_URL"),
            llm=_llm(values) if "PARTYHOST_LLM_URL" in values else None,
        )


def _dotenv() -> dict[str, str]:
    try:
        # Notepad starts a file with a byte order mark, and a password may hold a dollar sign.
        values = dotenv_values(Path(".env"), encoding="utf-8-sig", interpolate=False)
    except (OSError, UnicodeError):
        raise SettingsError("The .env file cannot be read. Save it as plain text, in UTF-8.") from None
    return {name: value for name, value in values.items() if value}


def _number(values: Mapping[str, str], name: str, usual: float, low: float, high: float) -> float:
    try:
        number = float(values.get(name, usual))
    except ValueError:
        number = math.nan
    if not low <= number <= high:
        raise SettingsError(f"Set {name} to a number from {low:,} to {high:,}, or leave it out.")
    return number


def _address(values: Mapping[str, str], name: str, example: str = "https://party.example") -> str:
    address = values.get(name, "").rstrip("/")
    try:
        parts = urlsplit(address)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.query
    except ValueError:
        usable = False
    if address and not usable:
        raise SettingsError(f"Set {name} to a whole address, such as {example}.")
    return address


def _account(values: Mapping[str, str]) -> TwilioAccount:
    sid, token, number = (values[name] for name in TWILIO_NAMES)
    number = "".join(char for char in number if char not in " ()-.")
    keys = tuple(values.get("TWILIO_SHARED_KEY", "").replace(",", " ").split())
    return TwilioAccount(sid, token, number, _address(values, "TWILIO_API_URL"), keys)


def _llm(values: Mapping[str, str]) -> LlmServer:
    url = _address(values, "PARTYHOST_LLM_URL", "http://localhost:11434/v1").removesuffix("/chat/completions")
    key = values.get("PARTYHOST_LLM_KEY", "")
    if not all("!" <= char <= "~" for char in key):
        raise SettingsError("Set PARTYHOST_LLM_KEY to the key alone, with no spaces or curly quotes.")
    calls = _number(values, "PARTYHOST_LLM_PER_DAY", LlmServer(url).calls_per_day, 0, 10**9)
    return LlmServer(url, values.get("PARTYHOST_LLM_MODEL", ""), key, int(calls))


def _networks(values: Mapping[str, str], name: str) -> tuple[Network, ...]:
    try:
        listed = values.get(name, "").replace(",", " ").split()
        return tuple(ipaddress.ip_network(network, strict=False) for network in listed)
    except ValueError:
        raise SettingsError(f"Set {name} to addresses or networks, such as 127.0.0.1,10.0.0.0/8.") from None
