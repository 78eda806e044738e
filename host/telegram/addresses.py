"""Telegram's channels, and its lanes in the outbox. Each lane has threads of its own, so none holds up another."""

PRIVATE, MEMBER = "telegram", "telegram_group"  # A member reads the room's lines in a group.

CHAT = "telegram:"
TOAST = "telegram-toast:"  # The answer to a press, which only its presser sees.
MEDIA = "telegram-media:"  # What must be spoken or drawn first.
SLOW = "telegram-slow:"  # Coming in: what must be heard first, and whatever its sender wrote after it.

VOICE, PICTURE = "voice", "picture"  # The `via` of a letter among the media.


def address_of(chat: int, lane: str = CHAT) -> str:
    return f"{lane}{chat}"


def chat_of(address: str) -> int:
    return int(address.partition(":")[2])


def is_group(chat: int) -> bool:
    return chat < 0


def link(bot_name: str, payload: str, *, to_a_group: bool = False) -> str:
    """It arrives as /start and the payload."""
    return f"https://t.me/{bot_name}?{'startgroup' if to_a_group else 'start'}={payload}"


def payload_of(code: str, invite: str) -> str:
    return f"{code}_{invite}"


def code_and_invite(payload: str) -> tuple[str, str]:
    """Both are empty for a payload that names no room."""
    code, _, invite = payload.partition("_")
    return (code, invite) if code.isascii() and code.isdecimal() else ("", "")


def private_link(bot_name: str) -> str:
    return link(bot_name, "chat")
