"""The voices that a room is offered. Piper's come with a sample, so that each can be heard before it is fetched."""

from dataclasses import dataclass
from pathlib import Path

from voice.choosing import SYSTEM
from voice.models import Model
from voice.piper_voice import CORI, JOHN, PIPER

SAMPLE = "Good evening, I'm your host. Double fives! Ana, the dice are yours."
OWN = "own"


@dataclass(frozen=True, slots=True)
class Offered:
    name: str
    label: str
    about: str
    model: Model | None = None

    @property
    def sample(self) -> Path | None:
        """It is what `partyhost say` makes of SAMPLE in this voice."""
        return Path(__file__).parent / "samples" / f"{self.name}.mp3" if self.model else None


_ALWAYS = (
    Offered(PIPER.name, "Linda", "An American woman", PIPER),
    Offered(JOHN.name, "John", "An American man", JOHN),
    Offered(CORI.name, "Cori", "A British woman, for a fast computer", CORI),
    Offered(SYSTEM, "Plain", "The computer's built-in voice"),
)


def offered(wanted: str) -> dict[str, Offered]:
    """By name. `wanted` is the owner's setting."""
    voices = {voice.name: voice for voice in _ALWAYS}
    if wanted and wanted not in voices:
        voices[OWN] = Offered(OWN, "House voice", "The one that this server's owner chose")
    return voices
