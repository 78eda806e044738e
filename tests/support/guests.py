"""People at a party. Each reaches the host only as a real device would."""

import secrets

from tests.support import twiml
from tests.support.fake_twilio import NUMBER, SID, Text

OPT_OUT = ("stop", "stopall", "unsubscribe", "cancel", "end", "quit", "revoke", "optout")


class Browser:
    """A token: a player's, or the table's."""

    def __init__(self, party, code, token, name=None):
        self.party, self.code, self.token, self.name = party, code, token, name

    def ask(self, method, path, **how):
        headers = {"Authorization": f"Bearer {self.token}", **how.pop("headers", {})}
        return self.party.ask(method, f"/api/rooms/{self.code}{path}", headers=headers, **how)

    def says(self, text, **more):
        answer = self.ask("POST", "/say", json={"text": text, **more})
        assert answer.status == 200, answer.body
        self.party.settle()
        return answer.json

    def presses(self, move, **values):
        answer = self.ask("POST", "/say", json={"press": {"move": move, **values}})
        assert answer.status == 200, answer.body
        self.party.settle()
        return answer.json

    def speaks(self, recording, query="", kind="audio/wav"):
        answer = self.ask("POST", f"/say{query}", data=recording, headers={"Content-Type": kind})
        self.party.settle()
        return answer

    def moves(self, *texts):
        for text in texts:
            answer = self.says(text)
            assert answer["understood"], f"{text} -> {answer}"

    @property
    def view(self):
        answer = self.ask("GET", "")
        assert answer.status == 200, answer.body
        return answer.json

    def column(self, key):
        return {player["name"]: player[key] for player in self.view["players"]}

    def listens(self):
        """Fetch the latest line, as a speaker does."""
        return self.ask("GET", f"/lines/{self.view['lines'][-1]['id']}.wav")


class Texter:
    def __init__(self, party, address, name=None, to=NUMBER):
        self.party, self.address, self.name, self.to = party, address, name, to
        self._read = 0

    def form(self, body, **more):
        sid = "SM" + secrets.token_hex(16)
        fields = {"MessageSid": sid, "AccountSid": SID, "From": self.address, "To": self.to, "NumMedia": "0"}
        return {**fields, "Body": body, **more}

    def says(self, body, **more):
        """The reply in the webhook's answer."""
        twilio = self.party.twilio
        twilio.whatsapp_heard_at[self.address] = twilio.clock()
        if body.lower() in OPT_OUT and not self.address.startswith("whatsapp:"):
            twilio.opted_out.add(self.address)
        elif body.lower() in ("start", "unstop", "yes"):
            twilio.opted_out.discard(self.address)
        replies = twiml.messages(self.party.webhook("/sms", self.form(body, **more)))
        for reply in replies:
            twiml.segments(reply.text)
            twilio.deliver(
                Text(self.address, self.to, reply.text, twilio.clock(), reply.get("action"), False)
            )
        self.party.settle()
        return " ".join(reply.text for reply in replies)

    def sends_voice_note(self, data, kind="audio/ogg"):
        return self.says(
            "", NumMedia="1", MediaUrl0=self.party.twilio.add_media(data), MediaContentType0=kind
        )

    @property
    def inbox(self):
        return self.party.twilio.inbox(self.address)

    def news(self):
        """The texts since they last looked."""
        unread, self._read = self.inbox[self._read :], len(self.inbox)
        return unread


class Caller:
    """Follows TwiML verb by verb. The call is up only while a Gather waits."""

    def __init__(self, party, number, name=None):
        self.party, self.number, self.name = party, number, name
        self.heard, self.gather = [], None

    def _fields(self, status):
        return {
            "CallSid": self.sid,
            "AccountSid": SID,
            "From": self.number,
            "To": NUMBER,
            "CallStatus": status,
        }

    def dials(self):
        self.sid = "CA" + secrets.token_hex(16)
        return self._follow("/voice", self._fields("ringing"))

    def _follow(self, url, fields):
        self.gather, self.last_request, said = None, (url, fields), []
        for verb in twiml.document(self.party.webhook(url, fields)):
            assert verb.tag in ("Say", "Gather", "Pause", "Redirect", "Hangup", "Reject")
            for say in verb.iter("Say"):
                assert len(say) == 0 and 0 < len(say.text) <= 4096
                said.append(say.text)
            if verb.tag == "Gather":
                hints = verb.get("hints", "").split(",")
                assert len(hints) <= 500 and max(map(len, hints)) <= 100
                self.gather = verb
            if verb.tag in ("Gather", "Hangup"):
                break
        self.heard += said
        self.party.settle()
        return " ".join(said)

    def _answers(self, kind, **result):
        assert self.gather is not None, "The call has ended."
        assert kind in self.gather.get("input", "dtmf")
        return self._follow(self.gather.get("action"), {**self._fields("in-progress"), **result})

    @property
    def is_heard(self):
        """Whether the Gather takes speech, which Twilio bills."""
        return self.gather is not None and "speech" in self.gather.get("input")

    def says(self, speech):
        if not self.is_heard:
            self.presses("0")
        return self._answers("speech", SpeechResult=speech, Confidence="0.9")

    def speech(self, words):
        """The request that Twilio would make for these words."""
        return self.gather.get("action"), {**self._fields("in-progress"), "SpeechResult": words}

    def presses(self, keys):
        return self._answers("dtmf", Digits=keys[: int(self.gather.get("numDigits", 99))].partition("#")[0])

    def waits(self):
        assert self.gather.get("actionOnEmptyResult") == "true", "Silence would end the call."
        return self._answers("")

    def stays_silent(self, seconds, noise=""):
        """As the clock runs. Returns the seconds that the call lasted, and its Gathers that took speech."""
        lasted = listens = 0
        while self.gather is not None and lasted < seconds:
            lasted, listens = lasted + int(self.gather.get("timeout")), listens + self.is_heard
            self.party.wait(int(self.gather.get("timeout")), step=10)
            self.says(noise) if noise and self.is_heard else self.waits()
        return lasted, listens

    def hangs_up(self, seconds=9):
        self.gather = None
        assert (
            self.party.webhook(
                "/twilio/status", {**self._fields("completed"), "CallDuration": str(seconds)}
            ).status
            == 204
        )
        self.party.settle()
