"""What each channel can do. Code asks a player's medium, and never compares a channel's name."""

from dataclasses import dataclass
from typing import Literal

from host import plugins

WEB, TEXT, CALL, TERMINAL, TABLE = "web", "text", "call", "terminal", "table"


@dataclass(frozen=True, slots=True)
class Medium:
    # They follow the room's view, are sent what concerns them, or come back to ask for the news.
    told_by: Literal["view", "push", "poll"]
    verb: str = "send"  # What prompts tell them to do.
    patience: int = 1  # Multiplies a timer that waits on them.
    lags: bool = False  # A message may be some seconds on its way, so a late one can still count.
    has_device: bool = True  # Without one, the table speaks for them.
    has_buttons: bool = False  # On a page, which times their tap in a race.
    by_ear: bool = False  # They listen, so they get no link and do not hear the room's speaker.
    reads_lines: bool = False  # Every line of the speaker is put before them.
    billed: bool = False  # Chatter gets no reply.
    in_a_chat: bool = False  # Of their own, and free: it has each prompt and secret that they haven't read.

    @property
    def sees_lines(self) -> bool:
        return self.told_by == "view" or self.reads_lines

    @property
    def is_texted(self) -> bool:
        """Whether the host's messages are all that they get."""
        return self.told_by == "push" and not self.reads_lines


class _Media(dict[str, Medium]):
    def __missing__(self, channel: str) -> Medium:
        """A transport's own. Once that is uninstalled, the table can still speak for its players."""
        brought = (kind.media[channel] for kind in plugins.transports() if channel in kind.media)
        return next(brought, Medium("view", has_device=False))


MEDIA = _Media(
    {
        WEB: Medium("view", has_buttons=True),
        TEXT: Medium("push", "text", patience=2, lags=True, billed=True),
        CALL: Medium("poll", "say", patience=2, by_ear=True, billed=True),
        TERMINAL: Medium("push", reads_lines=True),
        TABLE: Medium("view", "say", has_device=False),
    }
)
