"""As much of Telegram's updates as the host reads."""

import re
from typing import Any

import msgspec

KINDS = ("message", "callback_query", "my_chat_member")  # An edit is no move.
_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(.*)", re.DOTALL)


class User(msgspec.Struct, frozen=True):
    id: int
    first_name: str = ""
    last_name: str = ""
    username: str = ""
    can_join_groups: bool = True
    can_read_all_group_messages: bool = False


def _mention(bot: User) -> re.Pattern[str]:
    return re.compile(rf"(?i)@{re.escape(bot.username)}\b")


class Chat(msgspec.Struct, frozen=True):
    id: int
    type: str = ""


class Recording(msgspec.Struct, frozen=True):
    file_id: str


class Dice(msgspec.Struct, frozen=True):
    emoji: str
    value: int


class Quoted(msgspec.Struct, frozen=True):
    chat: Chat
    sender: User | None = msgspec.field(default=None, name="from")


class Message(msgspec.Struct, frozen=True, omit_defaults=True):
    chat: Chat
    date: int
    sender: User | None = msgspec.field(default=None, name="from")
    sender_chat: Chat | None = None  # Then `sender` is only a stand-in.
    text: str = ""
    caption: str = ""
    voice: Recording | None = None
    audio: Recording | None = None
    video_note: Recording | None = None
    dice: Dice | None = None
    forward_origin: dict[str, Any] | None = None
    reply_to_message: Quoted | None = None
    migrate_to_chat_id: int = 0
    migrate_from_chat_id: int = 0

    @property
    def recording(self) -> Recording | None:
        return None if self.caption else self.voice or self.audio or self.video_note

    def is_for(self, bot: User) -> bool:
        """In a group. It is the same with privacy mode off, so that table talk is never taken for a move."""
        if command := _COMMAND.match(self.text):
            return (command[2] or bot.username).lower() == bot.username.lower()
        quoted = self.reply_to_message and self.reply_to_message.sender
        return bool((quoted and quoted.id == bot.id) or _mention(bot).search(self.text) or self.dice)

    @property
    def command(self) -> str:
        found = _COMMAND.match(self.text)
        return found[1].lower() if found else ""

    @property
    def argument(self) -> str:
        found = _COMMAND.match(self.text)
        return found[3].strip() if found else ""

    def words(self, bot: User) -> str:
        """A command is its plain words."""
        if self.command:
            return f"{self.command.replace('_', ' ')} {self.argument}".strip()
        return _mention(bot).sub("", self.text or self.caption).strip()


class Press(msgspec.Struct, frozen=True):
    id: str
    sender: User = msgspec.field(name="from")
    message: Quoted | None = None
    data: str = ""


class Standing(msgspec.Struct, frozen=True):
    status: str
    is_member: bool = True

    @property
    def is_in(self) -> bool:
        return self.is_member and self.status not in ("left", "kicked")


class Membership(msgspec.Struct, frozen=True):
    """The bot's own, which changes when it is added, removed, blocked or unblocked."""

    chat: Chat
    sender: User = msgspec.field(name="from")
    old_chat_member: Standing
    new_chat_member: Standing


class Update(msgspec.Struct, frozen=True, omit_defaults=True):
    update_id: int
    message: Message | None = None
    callback_query: Press | None = None
    my_chat_member: Membership | None = None
