"""Plays a script on the whole app, with pages, texts and calls. What comes back is printed indented.

@open 3man dice=real   a room, with its big screen     Ana: WORDS     typed, texted or spoken
@web Ana, @sms, @call  Ana joins in that way           @keys Ana 12#  on a call
@views Table Ana       whose views to print changes of @hang_up Ana, @dial Ana
@wait SECONDS          callers stay silent meanwhile   @rules wig=vague  the judge's reason, if not "works"
"""

import json
import tempfile

from tests.support.guests import Browser, Caller, Texter
from tests.support.party import Party


class _ScriptedJudge:
    """The real model's close calls differ between processors, so a script gives its reasons."""

    def __init__(self):
        self.reasons = {}

    def is_ready(self):
        return True

    def do(self, *facts):
        return tuple(self.reasons.get(thing, "works") for thing in facts[2:])


class Evening:
    def __init__(self, home):
        self._judge = _ScriptedJudge()
        self.party = Party(home, judge=self._judge)
        self.party.host.service.choose_seed_and_code = lambda: ("evening", "4821")
        self._guests, self._seen, self._last_line = {}, {}, 0

    def take(self, line):
        if line.startswith("  "):
            return []
        if line.startswith("#"):
            return [line]
        directive, *words = line.split()
        if directive.startswith("@"):
            printed = getattr(self, f"_{directive[1:]}")(*words) or []
        else:
            printed = self._say(*line.split(": ", 1))
        return [line, *(f"  {text}" for text in [*printed, *self._news()])]

    def _open(self, game, *settings):
        options = dict(setting.split("=") for setting in settings)
        options = {name: int(value) if value.isdecimal() else value for name, value in options.items()}
        self._guests["Table"] = self.party.open(game, **options)

    def _web(self, name):
        self._guests[name] = self.party.web(name)

    def _sms(self, name):
        self._guests[name] = self.party.sms(name)

    def _call(self, name):
        self._guests[name] = Caller(self.party, self.party.phone().address, name)
        return self._dial(name)

    def _dial(self, name):
        return self._heard(name, self._guests[name].dials())

    def _keys(self, name, keys):
        return self._heard(name, self._guests[name].presses(keys))

    def _hang_up(self, name):
        self._guests[name].hangs_up()

    def _views(self, *names):
        self._seen = {name: {} for name in names}

    def _rules(self, *reasons):
        self._judge.reasons |= dict(reason.split("=") for reason in reasons)

    def _wait(self, seconds):
        self.party.wait(float(seconds))

    def _say(self, name, words):
        guest = self._guests[name]
        if isinstance(guest, Caller):
            return self._heard(name, guest.says(words))
        answer = guest.says(words)
        return (
            [f"To {name} ({answer['understood']}): {answer['reply']}"] if isinstance(guest, Browser) else []
        )

    def _heard(self, name, said):
        gather = self._guests[name].gather
        how = "hung up" if gather is None else f"{gather.get('input')}, {gather.get('timeout')} s"
        return [f"{name} hears ({how}): {said}"] * bool(said)

    def _news(self):
        if "Table" not in self._guests:
            return
        for line in self._guests["Table"].view["lines"]:
            if line["id"] > self._last_line:
                self._last_line = line["id"]
                yield f"Host: {line['text']}"
        for name, guest in self._guests.items():
            if isinstance(guest, Texter):
                yield from (f"To {name}: {text}" for text in guest.news())
            elif isinstance(guest, Caller) and guest.gather is not None and self._is_seated(name):
                yield from self._heard(name, guest.waits())
        for name, before in self._seen.items():
            view = {key: value for key, value in self._guests[name].view.items() if key != "lines"}
            changed = {key: view[key] for key in sorted(view) if before.get(key, ...) != view[key]}
            self._seen[name] = view
            if changed:
                yield f"{name} sees: {json.dumps(changed, ensure_ascii=False)}"

    def _is_seated(self, name):
        return name in [player["name"] for player in self._guests["Table"].view["players"]]


def replay(lines):
    with tempfile.TemporaryDirectory() as home:
        evening = Evening(home)
        try:
            return [printed for line in lines for printed in evening.take(line)]
        finally:
            evening.party.stop()
