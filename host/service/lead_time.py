"""How long a prompt takes to reach those who are waited on. Their timer starts after that."""

from host.service.mail import Mail
from host.talk.conversation import Turn
from host.talk.telling.narrator import Told

CHARACTERS_A_SECOND = 15
READ_A_SECOND, LONGEST_READ = 40, 6
LONGEST_LEAD = 180


def of(turn: Turn, told: Told, mail: Mail, *, speaker: bool) -> float:
    waited = [turn.room.player(who) for who in turn.waited]
    spoken = speaker or any(player.medium.by_ear for player in waited or turn.room.present)
    characters = sum(len(line.text) for line in told.lines)
    seconds = [characters / CHARACTERS_A_SECOND if spoken else 0.0]
    if not waited and len(turn.room.present) > 1:  # The host has the floor, and people are reading.
        seconds.append(min(characters / READ_A_SECOND, LONGEST_READ))
    return min(max(*seconds, mail.delay(waited)), LONGEST_LEAD)
