"""A Table with buttons and an approver's page."""

import json

import msgspec

from host.rules import view
from host.rules.moves import Sender
from host.talk import conversation
from host.talk.pressing import Press
from host.talk.telling.renderer import Renderer
from scenarios.deck import pack
from tests.support.table import Table

PAGE = Sender(approver=True)


class Classroom(Table):
    def sender(self, name):
        return name if name is PAGE else Sender(self.player(name).id) if name else Sender(table=True)

    def presses(self, name, move, **values):
        sender = self.sender(name)
        channel = self.room.player(sender.player).channel if sender.player else "web"
        return self.keep(conversation.press(self.room, sender, channel, Press(move, **values), self.around))

    def attend(self):
        self.keep(conversation.attend(self.room, self.around))

    def to_approve(self, name="Ana"):
        return view.for_approver(self.room, self.sender(name))["to_approve"]

    def ok_all(self, name="Ana"):
        while waiting := self.to_approve(name):
            assert self.presses(name, "ok", numbers=(waiting[0]["id"],)).understood == "ok"
        return self

    def shown_to(self, name):
        """All that their page gets. A name of None is the big screen."""
        voice, player = Renderer(self.room, "4821", self.memory), self.player(name) if name else None
        deviceless = [each for each in self.room.seated if not each.medium.has_device]
        return json.dumps(
            [
                self.view(name),
                voice.script.view(self.room),
                voice.hint(player),
                voice.undo_for(self.sender(name)),
                msgspec.to_builtins(self.memory.lines),
                None if name else view.drafts_of(self.room, deviceless),
            ]
        )


def classroom(names=("Ana", "Bo", "Cy"), **options):
    """Ana leads and judges, and the others are grabbing."""
    table = Classroom("3things", names, **{"deck": pack("family"), "approve": True, **options}).ok_all()
    table.play("Ana: go Ana").lay_out("dog", "fez", "kazoo", "goat", "canoe", "tuba")
    return table


def pitching(**options):
    return classroom(**options).play("Bo: dog, fez, kazoo", "Cy: goat, canoe, tuba")
