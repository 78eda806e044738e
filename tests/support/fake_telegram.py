"""Telegram's Bot API, over HTTP on this machine, and people who use it.

aiogram's models check every request that comes in, and every update and result that goes out.
"""

import email
import email.utils
import itertools
import json
import threading
import time
from collections import defaultdict, deque
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.parts import missing

TOKEN, NAME = "7000000001:AAH-party_test_token", "kitchen_bot"
BOT = {"id": 7000000001, "is_bot": True, "first_name": "Host", "username": NAME}
CONFLICT = "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running"


def models():
    try:
        import aiogram
    except ImportError:
        missing("Install aiogram, which needs Python 3.14 or older.")
    return aiogram


def _check(model, fields):
    """The models let unknown fields pass, as a misspelt one would."""

    def known(value):
        if isinstance(value, list):
            return all(map(known, value))
        return not hasattr(value, "model_extra") or (
            not value.model_extra and all(known(v) for _, v in value)
        )

    assert known(model.model_validate(fields)), fields


class Refusal(Exception):
    def __init__(self, status, description, **parameters):
        self.status, self.body = status, {"ok": False, "error_code": status, "description": description}
        self.body |= {"parameters": parameters} if parameters else {}


@dataclass
class Sent:
    chat: int
    text: str
    buttons: dict  # Each label's data or link.
    at: float
    kind: str = "text"
    file: bytes = b""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1

    def do_POST(self):
        fake, size = self.server.fake, int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(size)
        if fake.down or len(body) < size:
            self.close_connection = True
            return
        status, answer = fake.answer(self.path, self._fields(body))
        answer = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", len(answer))
        self.flush_headers()
        self.wfile.write(fake.odd_header + b"\r\n" + answer)

    do_GET = do_POST

    def _fields(self, body):
        if not (kind := self.headers.get("Content-Type", "")).startswith("multipart/"):
            return json.loads(body or "{}")
        parts = email.message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body).get_payload()
        values = ((part, part.get_payload(decode=True)) for part in parts)
        return {
            part.get_param("name", header="content-disposition"): data
            if part.get_filename()
            else data.decode()
            for part, data in values
        }

    def date_time_string(self, timestamp=None):
        return email.utils.formatdate(self.server.fake.clock(), usegmt=True)

    def log_message(self, *_):
        pass


class FakeTelegram:
    def __init__(self, clock=time.time, longest_poll=50):
        self.aiogram, self.clock, self.longest_poll = models(), clock, longest_poll
        self.sent, self.toasts, self.files, self.faults = [], {}, {}, []
        self.updates, self.ids, self.polls = [], itertools.count(5000), 0
        self.open_chats, self.moved = set(), {}  # Where the bot may write; and groups' new ids.
        self.failures = defaultdict(deque)  # For each chat, the refusals of its next sends.
        self.down, self.webhook, self.privacy, self.odd_header = False, "", True, b""
        self.menus = {}
        self.has_a_rival = self.limits_groups = False
        self.settle = lambda: None  # Called after each thing that a person does.
        self._people, self._presses, self._news = (
            itertools.count(5_000_000_001),
            itertools.count(1),
            threading.Condition(),
        )
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.fake, self._server.handle_error = self, lambda *_: None  # A killed host hangs up.
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    @property
    def settings(self):
        return {
            "TELEGRAM_BOT_TOKEN": TOKEN,
            "TELEGRAM_API_URL": f"http://127.0.0.1:{self._server.server_port}",
        }

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
        assert self.faults == []

    def person(self, first_name, **more):
        return Person(self, {"id": next(self._people), "is_bot": False, "first_name": first_name, **more})

    def group(self, added_by):
        group = Group(self, -next(self._people))
        group.set_bot("member", added_by)
        return group

    def push(self, **content):
        update = {"update_id": next(self.ids), **content}
        _check(self.aiogram.types.Update, update)
        self.deliver(update)
        return update

    def deliver(self, *updates):
        with self._news:
            self.updates += updates
            self._news.notify_all()
        self.settle()

    def press(self, user, chat, data):
        """The toast."""
        press_id = str(next(self._presses))
        message = {"message_id": 1, "date": int(self.clock()), "chat": chat, "from": BOT}
        fields = {"id": press_id, "from": user, "chat_instance": "1", "message": message, "data": data}
        self.push(callback_query=fields)
        return self.toasts.get(press_id)

    def set_standing(self, chat, user, status):
        def standing(status):
            return {"status": status, "user": BOT} | ({"until_date": 0} if status == "kicked" else {})

        old = "member" if chat["id"] in self.open_chats else "left"
        (self.open_chats.add if status == "member" else self.open_chats.discard)(chat["id"])
        change = {"old_chat_member": standing(old), "new_chat_member": standing(status)}
        self.push(my_chat_member={"chat": chat, "from": user, "date": int(self.clock()), **change})

    def answer(self, path, fields):
        if path.startswith(f"/file/bot{TOKEN}/"):
            file = self.files.get(path.rpartition("/")[2])
            return (404, b"") if file is None else (200, file)
        token, _, method = path.removeprefix("/bot").partition("/")
        try:
            if token != TOKEN:
                raise Refusal(401, "Unauthorized")
            model = getattr(self.aiogram.methods, method[0].upper() + method[1:])
            _check(model, {k: f"attach://{k}" if isinstance(v, bytes) else v for k, v in fields.items()})
            result = getattr(self, f"_{method}")(**fields)
            if isinstance(result, dict):
                _check(model.__returning__, result)
        except Refusal as refusal:
            return refusal.status, refusal.body
        except Exception as error:
            self.faults.append(f"{method}: {error!r}")
            return 400, Refusal(400, "Bad Request").body
        return 200, {"ok": True, "result": result}

    def _getMe(self):
        return BOT | {"can_join_groups": True, "can_read_all_group_messages": not self.privacy}

    def _getWebhookInfo(self):
        return {
            "url": self.webhook,
            "has_custom_certificate": False,
            "pending_update_count": len(self.updates),
        }

    def _getUpdates(self, timeout, allowed_updates, offset=0):
        if self.webhook:
            raise Refusal(409, "Conflict: can't use getUpdates method while webhook is active")
        with self._news:
            self.updates = [update for update in self.updates if update["update_id"] >= offset]
            self.polls = mine = self.polls + 1
            self._news.notify_all()
            self._news.wait_for(lambda: self.updates or self.polls != mine, min(timeout, self.longest_poll))
            if self.polls != mine or self.has_a_rival:
                raise Refusal(409, CONFLICT)
            return self.updates[:100]

    def _setMyCommands(self, commands, scope):
        self.menus[scope["type"]] = [each["command"] for each in commands]
        return True

    def _getFile(self, file_id):
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": f"voice/{file_id}"}

    def _answerCallbackQuery(self, callback_query_id, text):
        assert len(text) <= 200
        self.toasts[callback_query_id] = text
        return True

    def _sendMessage(self, chat_id, text, link_preview_options, reply_markup=None):
        buttons = [button for row in (reply_markup or {}).get("inline_keyboard", []) for button in row]
        assert text.strip() and len(text.encode("utf-16-le")) <= 2 * 4096
        assert all("url" in button or 0 < len(button["callback_data"].encode()) <= 64 for button in buttons)
        labels = {button["text"]: button.get("url") or button["callback_data"] for button in buttons}
        return self._post(Sent(chat_id, text, labels, self.clock()))

    def _sendVoice(self, chat_id, voice):
        assert voice.startswith(b"OggS") and b"OpusHead" in voice[:100]
        return self._post(Sent(int(chat_id), "", {}, self.clock(), "voice", voice))

    def _sendPhoto(self, chat_id, photo, caption):
        assert photo.startswith(b"\x89PNG") and len(caption) <= 1024
        return self._post(Sent(int(chat_id), caption, {}, self.clock(), "photo", photo))

    def _post(self, sent):
        if self.failures[sent.chat]:
            raise self.failures[sent.chat].popleft()
        if sent.chat in self.moved:
            description = "Bad Request: group chat was upgraded to a supergroup chat"
            raise Refusal(400, description, migrate_to_chat_id=self.moved[sent.chat])
        if sent.chat not in self.open_chats:
            raise Refusal(403, "Forbidden: bot can't initiate conversation with a user")
        lately = [each for each in self.sent if each.chat == sent.chat and each.at >= sent.at - 60]
        assert not (self.limits_groups and sent.chat < 0 and len(lately) >= 20), "Over 20 in a minute."
        self.sent.append(sent)
        return {
            "message_id": len(self.sent),
            "date": int(sent.at),
            "chat": {"id": sent.chat, "type": "private"},
        }


class _Chat:
    def __init__(self, telegram, chat):
        self.telegram, self.chat, self.old_ids, self._read = telegram, chat, [], 0

    @property
    def id(self):
        return self.chat["id"]

    @property
    def messages(self):
        return [sent for sent in self.telegram.sent if sent.chat in (self.id, *self.old_ids)]

    @property
    def buttons(self):
        """Under the latest text."""
        return next((sent.buttons for sent in reversed(self.messages) if sent.kind == "text"), {})

    def news(self):
        """All that has come since they last looked."""
        unread, self._read = self.messages[self._read :], len(self.messages)
        return "\n".join(sent.text for sent in unread)

    def message(self, user, **content):
        return {
            "message_id": 1,
            "date": int(self.telegram.clock()),
            "chat": self.chat,
            "from": user,
            **content,
        }


class Person(_Chat):
    def __init__(self, telegram, user):
        super().__init__(telegram, {"id": user["id"], "type": "private"})
        self.user, self.name = user, user["first_name"]

    def sends(self, **content):
        self.telegram.open_chats.add(self.id)
        self.news()
        self.update = self.telegram.push(message=self.message(self.user, **content))
        return self.news()

    def says(self, text, **more):
        return self.sends(text=text, **more)

    def throws(self, value, emoji="🎲", **more):
        return self.sends(dice={"emoji": emoji, "value": value}, **more)

    def speaks(self, recording):
        name = f"note{len(self.telegram.files)}"
        self.telegram.files[name] = recording
        return self.sends(voice={"file_id": name, "file_unique_id": name, "duration": 1})

    def taps(self, label, buttons=None):
        return self.telegram.press(self.user, self.chat, (buttons or self.buttons)[label])

    def blocks(self):
        self.telegram.set_standing(self.chat, self.user, "kicked")


class Group(_Chat):
    def __init__(self, telegram, chat_id):
        super().__init__(telegram, {"id": chat_id, "type": "group", "title": "Friends"})

    def set_bot(self, status, by):
        self.telegram.set_standing(self.chat, by.user, status)

    def says(self, person, text=None, *, as_reply=False, **content):
        """In privacy mode, only a command or a reply reaches the bot."""
        content |= {"text": text} if text else {}
        content |= {"reply_to_message": self.message(BOT)} if as_reply else {}
        self.news()
        if as_reply or (text or "").startswith("/") or not self.telegram.privacy:
            self.telegram.push(message=self.message(person.user, **content))
        return self.news()

    def taps(self, person, label, buttons=None):
        return self.telegram.press(person.user, self.chat, (buttons or self.buttons)[label])

    def upgrade(self):
        """It gets a new id. Returns the two messages that say so, for the test to push."""
        old, user = self.id, {"id": 1, "is_bot": False, "first_name": "Admin"}
        new = self.telegram.moved[old] = old - 10**12
        farewell = self.message(user, migrate_to_chat_id=new)
        self.old_ids.append(old)
        self.chat = {**self.chat, "id": new, "type": "supergroup"}
        self.telegram.open_chats.add(new)
        return farewell, self.message(user, migrate_from_chat_id=old)


def running_in(party):
    return party.host.service.transport_for("telegram:").running


def party_with_telegram(make_party, **settings):
    """A `Party` whose `settle` also polls, hears and sends."""
    telegram = FakeTelegram(longest_poll=0)
    party = make_party(**telegram.settings | settings)
    usual = party.settle

    def settle():
        running = running_in(party)
        while party.polls and telegram.updates:
            if running.poller.poll():
                break
        while party.hears and running.hear_next():
            pass
        usual()
        while party.sends and (running.write_next() or running.make_next()):
            pass

    party.telegram, party.polls, party.hears = telegram, True, True
    party.settle = telegram.settle = settle
    telegram.clock = lambda: party.now
    return party
