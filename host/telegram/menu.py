"""The commands that Telegram lists at a slash."""

from contextlib import suppress

from host.telegram.bot import Bot, Failure
from host.telegram.words import say

_COMMANDS = {
    "all_private_chats": ("status", "rules", "score", "undo", "recap", "leave"),
    "all_group_chats": ("join", "status", "rules", "score", "undo", "voice", "recap", "leave", "help"),
}


def publish(bot: Bot) -> None:
    with suppress(Failure):  # They work without it.
        for scope, names in _COMMANDS.items():
            commands = [{"command": name, "description": say(f"menu_{name}")} for name in names]
            bot.call("setMyCommands", commands=commands, scope={"type": scope})
