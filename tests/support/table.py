"""A room played straight through the rules and the talk, with no store and no server."""

from dataclasses import replace
from functools import cache, lru_cache

from host.rules import engine
from host.rules.game import waiting_on
from host.rules.moves import Move, Sender
from host.rules.view import view
from host.talk import conversation
from host.talk.meaning import heads
from host.talk.telling.memory import Memory
from host.talk.telling.narrator import Narrator
from host.talk.telling.renderer import Renderer
from scenarios.deck import pack
from tests.support.models import fetched

NAMES = ("Ana", "Bo", "Cy", "Di")


@cache
def _folder():
    return fetched("meaning")


@lru_cache(maxsize=16384)
def sense(query):
    return heads.weigh(_folder(), query)


class Table:
    def __init__(self, game, names=NAMES, *, seed="seed", channel="web", deck=None, helpers=(), **options):
        self.room = engine.open_room(game, options, seed, helpers)
        self.now, self.deck, self.memory, self.channel = 1000.0, deck, Memory(), channel
        self.lines, self.texts, self.reply, self.speaker = [], [], "", False
        self.sense = sense  # None plays without the model.
        for name in names:
            self.join(name)

    @property
    def around(self):
        return conversation.Surroundings(
            self.now,
            lambda name: self.deck,
            lambda player: "http://link",
            None,
            self.sense,
            self.memory.questions,
            attempts=self.memory.attempts,
        )

    def keep(self, turn):
        self.room, self.turn = turn.room, turn
        told = Narrator(
            Renderer(self.room, "4821", self.memory), turn, version=0, speaker=self.speaker
        ).tell()
        self.reply, self.said = told.reply, " ".join(line.text for line in told.lines)
        self.lines += [line.text for line in told.lines]
        self.texts = {self.room.player(text.player).name: f"{text.news} {text.prompt}" for text in told.texts}
        return turn

    def player(self, name):
        return next(player for player in self.room.players if player.name == name)

    def join(self, name, channel=None):
        move = Move("join", words=(channel or self.channel,), text=name)
        self.keep(conversation.act(self.room, None, move, self.around))

    def consider(self, name, text):
        """What a message would do. A name of None is the big screen."""
        player = self.player(name) if name else None
        sender, channel = (Sender(player.id), player.channel) if player else (Sender(table=True), "table")
        return conversation.answer(self.room, sender, channel, text, self.around)

    def says(self, name, text):
        """What was understood."""
        return self.keep(self.consider(name, text)).understood

    def asks(self, name, topic, about=None):
        """The answer to a question on this topic, however it was worded."""
        sender = Sender(self.player(name).id) if name else Sender(table=True)
        actor = self.player(about).id if about else sender.player
        reading = conversation.Reading("", sender, self.room.waits, actor, Move("question", text=topic))
        self.keep(
            conversation.answer(self.room, sender, self.channel, "", replace(self.around, read_ahead=reading))
        )
        return self.reply

    def play(self, *lines):
        """Lines like "Ana: go", each of which must be a move."""
        for line in lines:
            name, text = line.split(": ", 1)
            assert self.says(None if name == "Table" else name, text), f"{line} -> {self.reply}"
        return self

    def refuses(self, name, text):
        """The refusal's code, once it is clear that nothing changed."""
        before = self.view(name)
        turn = self.keep(self.consider(name, text))
        assert turn.refusal, f"{name}: {text} -> {turn.understood}"
        assert self.view(name) == before
        return turn.refusal.code

    def wait(self, seconds):
        until = self.now + seconds
        while (due := engine.due_at(self.room)) is not None and due <= until:
            self.now = max(self.now, due)
            self.keep(conversation.let_time_pass(self.room, self.around))
        self.now = until

    @property
    def errands(self):
        return engine.errands(self.room)

    def deliver(self, result, errand=None):
        errand = errand or next(errand for errand in self.errands if errand.due)
        self.keep(conversation.deliver(self.room, errand, result, self.around))

    def time_out(self):
        self.wait(self.view()["seconds_left"] + 0.06)

    def view(self, name=None):
        return view(self.room, self.player(name).id if name else None, self.now)

    @property
    def phase(self):
        return self.room.phase

    @property
    def waiting(self):
        return [player.name for player in waiting_on(self.room)]

    def column(self, key, viewer=None):
        return {player["name"]: player[key] for player in self.view(viewer)["players"]}

    @property
    def sips(self):
        return {name: sips for name, sips in self.column("sips").items() if sips}

    @property
    def rations(self):
        return {player.name: self.column("rations", player.name)[player.name] for player in self.room.seated}

    def lay_out(self, *things):
        """Put these Things face up on the first chips, and nowhere else."""
        others = [chip for chip in self.room.state.chips if not set(chip) & set(things)]
        self.room.state.chips = ([(thing, f"back of {n}") for n, thing in enumerate(things)] + others)[:55]


def three_man(names=NAMES, **options):
    """Ana is the 3 Man, and Bo is to roll real dice."""
    return Table("3man", names, **{"dice": "real", **options}).play(f"{names[0]}: go {names[0]}")


def three_things(names=NAMES, **options):
    """Ana judges, and the others are grabbing."""
    table = Table("3things", names, **{"deck": pack("classic"), **options}).play(f"{names[0]}: go {names[0]}")
    if table.phase == "scenario":
        table.play(f"{names[0]}: The moon has rolled into the garden.")
    table.lay_out("dog", "fez", "rubber duck", "kazoo", "goat", "canoe", "tuba", "anvil", "kite")
    return table
