"""The words: how a message becomes a move, and which sentence of wording.toml fits when."""

from host import Event, Move, OptionWords, Phrases, Script, Wording


class HighFiveScript(Script):
    game = "five"
    title = "High Five"
    called = "high (five|5)"  # It must match the title too, which the pages send.
    phrases = Phrases({})
    option_words = OptionWords.load(__package__)
    wording = Wording.load(__package__)

    def read(self, message, situation):
        return Move("count", numbers=(int(message.text),)) if message.text.isdecimal() else None

    def prompt(self, room, player):
        return Event("ask_count") if player.id == room.state.turn else None

    def announce(self, room):
        return Event("whose_turn", {"who": room.name_of(room.state.turn)})

    def rules(self, room):
        return [Event("how_to_count")]

    def score(self, room, player):
        return Event("total", {"total": room.state.total})

    def status(self, room):
        return [self.score(room, None)]
