"""What a chat is sent of the speaker's lines. A group gets them all, and a private chat those that texts leave out."""

from host.rules.game import GAMES, waiting_on
from host.rules.room import Player
from host.service.limits import DAY, HOUR
from host.service.stored_room import StoredRoom
from host.store import outbox, phones
from host.talk.telling.memory import Cue, Line
from host.telegram import groups
from host.telegram.addresses import PRIVATE, address_of
from host.telegram.post import Post
from host.telegram.words import say

_FINALE = ("place", "epilogue")


def for_group(post: Post, saved: StoredRoom, lines: list[Line]) -> list[str]:
    return [*(line.text for line in lines), *_how_to_answer(post, saved)]


def to_speak(post: Post, saved: StoredRoom, lines: list[Line]) -> str:
    speaks = groups.speaks(post.tx, saved.row.id, post.service.clock())
    return " ".join(_cued(saved, lines, ("card", *_FINALE))) if speaks else ""


def for_private(post: Post, saved: StoredRoom, chat: int, lines: list[Line]) -> list[str]:
    """The others' plans, and the awards. By text they would cost too much, and a speaker makes them needless."""
    plans, finale = _cues(saved, lines, ("plan",)), _cued(saved, lines, _FINALE)
    if saved.row.speaker or not (plans or finale):
        return []
    seat = phones.seat(post.tx, saved.row.id, address_of(chat))
    player = saved.player_in(seat) if seat and seat.channel == PRIVATE else None
    if not (player and player.present):
        return []
    if (
        finale
        or _has_read(post, saved, player, chat)
        or (plans[0].line, plans[0].name) == (lines[0].id, player.name)
    ):
        return finale
    return [line.text for line in lines]


def _has_read(post: Post, saved: StoredRoom, player: Player, chat: int) -> bool:
    """Whoever must score a plan or vote on it gets it in a message of their own."""
    versions = [letter.version for letter in outbox.pending(post.tx, address_of(chat))]
    return saved.row.version + 1 in versions or player in waiting_on(saved.room)


def _how_to_answer(post: Post, saved: StoredRoom) -> list[str]:
    """Where no button will do. The lines say "send", but what is plainly sent to a group never reaches the bot."""
    room, expected, about = saved.room, saved.renderer.expects(None), saved.row.id
    if not room.running:
        return []
    if expected.dictation and expected.secret:
        return [say("not_here")] * post.is_first(f"hush/{about}/{room.waits}", HOUR)
    if expected.dictation:
        return [say("as_a_reply")] * post.is_first(f"reply/{about}/{room.games}", DAY)
    if room.options.dice == "real" and "dice" in GAMES[room.game].moves:
        return [say("dice_as_a_reply")] * post.is_first(f"dice/{about}", DAY)
    return []


def _cues(saved: StoredRoom, lines: list[Line], shown: tuple[str, ...]) -> list[Cue]:
    return [cue for cue in saved.memory.cues if cue.shows in shown and cue.line >= lines[0].id]


def _cued(saved: StoredRoom, lines: list[Line], shown: tuple[str, ...]) -> list[str]:
    cues = _cues(saved, lines, shown)
    return [line.text for line in lines if cues and cues[0].line <= line.id <= cues[-1].line]
