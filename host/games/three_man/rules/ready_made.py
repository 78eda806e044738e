"""Rules for whoever cannot think of one, or would rather not type. Each is short, clean, and fit for a text."""

from host.games.three_man.rules import rulebook
from host.games.three_man.rules.state import Dice
from host.rules.names import same_key
from host.rules.room import Room

OFFERED = 3
READY_MADE = (
    "No swearing",
    "No first names",
    "No pointing",
    "No elbows on the table",
    "No saying sorry",
    "No touching your face",
    "No crossed arms",
    "No saying the word dice",
    "No showing your teeth",
    "Left hands only",
    "Talk like a pirate",
    "Talk like a robot",
    "Whisper everything",
    "Salute before every throw",
    "Thank the dice after every throw",
    "Call the 3 Man Your Majesty",
    "Speak of yourself in the third person",
    "Keep one pinky in the air",
    "Knock on the table before you speak",
    "Applaud all doubles",
    "Groan at every three",
    "Finish every question with a quack",
)
_BY_KEY = {same_key(text): text for text in READY_MADE}


def unused(room: Room[Dice]) -> list[str]:
    standing = {same_key(text) for text in rulebook.texts_of(room)}
    return [text for key, text in _BY_KEY.items() if key not in standing]
