"""What is said and pressed in a group.

A player is answered in the group while they can have no secret. Otherwise the reply goes to their private chat, or
into a toast.
"""

import re

from host.rules.game import GAMES, waiting_on
from host.rules.moves import Refused
from host.rules.room import Player
from host.service.limits import MINUTE
from host.service.stored_room import StoredRoom
from host.talk.hearing.introductions import introduction, opening_of
from host.talk.script import SCRIPTS
from host.talk.telling.renderer import refusal_words
from host.telegram import choices, groups
from host.telegram.addresses import MEMBER, code_and_invite
from host.telegram.group_door import GroupDoor, standing
from host.telegram.person import Person, Prepared
from host.telegram.post import LONGEST_TOAST, Post
from host.telegram.updates import Message, Press, User
from host.telegram.watcher import Watcher
from host.telegram.words import say

ECHO_SECONDS = 10  # Somebody who keeps trying is not told the same thing sooner.
_QUESTIONS = frozenset({"help", "rules", "score", "status"})
_WANTS_IN = re.compile(r"(?i)(me too|i['’]?m in|i am in|(count|deal|let) me in|add me|can i (play|join))\W*")


class GroupChat:
    def __init__(self, post: Post, bot: User, chat: int, user: User) -> None:
        self._post, self._bot, self._chat, self._user = post, bot, chat, user
        self._saved = post.room_of(chat)
        self._door = GroupDoor(post, bot, chat, user, self._saved)

    def greet(self) -> None:
        self._say(standing(self._saved) if self._saved else say("group_hello"))

    def message(self, message: Message, prepared: Prepared) -> None:
        words, saved = message.words(self._bot), self._saved
        code, invite = code_and_invite(message.argument if message.command in ("start", "join") else "")
        opens = words.lower().startswith("new") or message.command or not saved
        if message.sender_chat:
            self._say(say("anonymous"))
        elif code and not (saved and saved.row.code == code):
            self._say(self._door.bring(code, invite))
        elif opens and (intro := introduction(opening_of(words))).game and self._is_for_opening(words):
            self._say(self._door.open(f"new {SCRIPTS[intro.game].title} {intro.rest}", typed=True))
        elif saved is None:
            self._say("" if message.dice else say("group_hello"))
        elif code or words.lower().partition(" ")[0] == "join":
            self._say(self._door.join(saved, "" if code else words[len("join") :].strip()))
        elif not self._player and _WANTS_IN.fullmatch(words):
            self._say(self._door.join(saved, ""))
        elif not self._answer_everybody(saved, message, words):
            self._play(saved, message, words, prepared)

    def press(self, press: Press) -> None:
        saved = self._saved
        if choice := choices.pressed(press.data, choices.new_games()):
            toast = self._door.open(choice.words, typed=False)
        elif saved is None:
            toast = say("old_button")
        elif press.data == choices.to_join(saved).data:
            toast = self._door.join(saved, "")
        elif self._player:
            toast = self._press_as_player(press)
        elif choice := choices.pressed(press.data, choices.for_watchers(saved)):
            toast = self._watch(saved, choice.words)[0]
        else:
            is_live = choices.pressed(press.data, choices.candidates(saved, None))
            toast = say("not_seated" if is_live else "old_button")
        self._post.toast(press.id, toast)

    @property
    def _player(self) -> Player | None:
        """In the group's room, even if they have left it."""
        return self._saved.player_in(self._post.seat_of(self._user.id)) if self._saved else None

    def _is_for_opening(self, words: str) -> bool:
        """From a player, PLAY and a game's name is a switch."""
        return words.lower().startswith("new") or not self._player

    def _say(self, text: str) -> None:
        self._post.send(self._chat, text)

    def _play(self, saved: StoredRoom, message: Message, words: str, prepared: Prepared) -> None:
        if player := self._player:
            is_harmless = message.command or words.lower() in saved.renderer.expects(None).phrases
            is_secret = saved.renderer.expects(player).secret and not is_harmless
            had_secrets, person = _may_have_secrets(saved, player), Person(self._post, self._user, MEMBER)
            was_running, reply = saved.room.running, person.send(message, words, prepared)
            if is_secret and person.session.understood:
                self._post.whisper(self._user.id, f"{say('seen_by_all')} {reply}".strip())
            elif reply and not person.is_only_prompted(reply):
                visit = person.session.visit
                has_bill = was_running and not (visit and visit.room.running)  # For texts and calls.
                self._answer(person, message, reply, in_private=had_secrets or has_bill)
        elif not message.dice:
            reply, counts = self._watch(saved, prepared.note.text or words)
            if not counts and self._post.is_first(f"seatless/{self._chat}", MINUTE):
                self._say(reply)

    def _answer(self, person: Person, message: Message, reply: str, *, in_private: bool) -> None:
        visit, player = person.session.visit, person.session.player
        if not (visit and player):
            return self._post.whisper(self._user.id, reply)
        is_table_talk = (
            reply in (visit.saved.renderer.hint(player), say("words_only")) and not message.command
        )
        if is_table_talk and player not in waiting_on(visit.room):
            return None
        if in_private or visit.gave_link or _may_have_secrets(visit.saved, player):
            self._post.whisper(self._user.id, reply)
        elif self._post.is_first(f"echo/{self._chat}/{player.id}/{reply}", ECHO_SECONDS):
            self._say(say("to_one", name=player.name, reply=reply))
        return None

    def _watch(self, saved: StoredRoom, words: str) -> tuple[str, bool]:
        """The reply, and whether the words count."""
        visit = self._post.service.visit(self._post.tx, saved.row.id)
        try:
            return (Watcher(self._post, visit, self._user.id).answer(words), True) if visit else ("", False)
        except Refused as refusal:
            is_shut = refusal.code in ("room_locked", "audience_full")
            return refusal_words(refusal, MEMBER) if is_shut else say("not_seated"), False

    def _press_as_player(self, press: Press) -> str:
        person = Person(self._post, self._user, MEMBER)
        reply, refusal = person.press(press.data)
        visit, player = person.session.visit, person.session.player
        goes_on = visit and player and (visit.gave_link or choices.is_asked_in_private(visit.saved, player))
        if reply and (goes_on or len(reply) > LONGEST_TOAST):
            self._post.send(self._user.id, reply)
        return refusal or ("" if visit and visit.gave_link else reply)

    def _answer_everybody(self, saved: StoredRoom, message: Message, words: str) -> bool:
        """Whether it was a command that is answered in the group."""
        plain = words.lower().strip(" ?!.")
        command = message.command or (plain if plain in _QUESTIONS else "")
        voice, tx, now = saved.renderer, self._post.tx, self._post.service.clock()
        if command == "voice":
            wish = message.argument.lower()
            on = wish == "on" or (wish != "off" and not groups.speaks(tx, saved.row.id, now))
            groups.set_voice(tx, saved.row.id, now, on=on)
            self._say(say("voice_on" if on else "voice_off"))
        elif command == "help":
            self._say(f"{say('group_help')} {standing(saved)}")
        elif command == "rules":
            self._say(" ".join(voice.written(event, None) for event in voice.script.rules(saved.room)))
        elif command == "score" and (score := voice.script.score(saved.room, None)) == (
            voice.script.score(saved.room, self._player)  # Otherwise they have a secret one.
        ):
            self._say(voice.written(score, None))
        elif command in ("start", "status"):
            self._say(standing(saved))
        else:
            return False
        return True


def _may_have_secrets(saved: StoredRoom, player: Player) -> bool:
    """Whether a reply could hold their Things or total, words that have no OK yet, or a question with buttons."""
    room = saved.room
    has_hands = room.running and GAMES[room.game].writing
    has_news = saved.memory.gathered.get(player.id)
    return bool(has_hands or has_news or room.options.approve or choices.is_asked_in_private(saved, player))
