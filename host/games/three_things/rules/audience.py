"""What watchers may answer in 3 Things, and what their answers come to."""

from host.games.three_things.rules.state import Pitch, Survival
from host.rules.crowd import Poll
from host.rules.room import Room

CHEER = "cheer"


def new_key(room: Room[Survival], what: str) -> str:
    """The count of waits only ever grows, even across UNDO."""
    return f"{room.games} {room.state.round} {room.waits} {what}"


def polls(room: Room[Survival]) -> list[Poll]:
    state = room.state
    if not room.running:
        return []
    named = [(pitch, writer) for pitch in state.pitches if pitch.poll and (writer := room.find(pitch.player))]
    found = [_cheer(pitch, f"{writer.name}'s plan") for pitch, writer in named]
    if heat := state.heat:
        found += [_cheer(pitch, f"Plan {number}") for number, pitch in enumerate(heat, 1)]
        choices = {str(number): ", ".join(pitch.things) for number, pitch in enumerate(heat, 1)}
        found.append(Poll(state.poll, "vote", choices, "Which plan is best?"))
    elif room.phase == "vote" and state.poll:
        names = filter(None, map(room.name_of, state.survivors))
        found.append(Poll(state.poll, "vote", {name: name for name in names}, "Who survives?"))
    return found


def _cheer(pitch: Pitch, about: str) -> Poll:
    return Poll(pitch.poll, "cheer", {CHEER: "Cheer!"}, about)


def cheers(room: Room[Survival], pitch: Pitch) -> int:
    """The watchers' alone."""
    return max(pitch.crowd, room.crowd.tallies.get(pitch.poll, {}).get(CHEER, 0))


def keep_answers(room: Room[Survival]) -> None:
    """Before their polls close."""
    state = room.state
    for pitch in (*state.pitches, *state.heat):
        pitch.crowd = cheers(room, pitch)
    if room.phase == "vote":
        tally = room.crowd.tallies.get(state.poll, {})
        if sum(tally.values()) >= sum(state.crowd_votes.values()):  # UNDO may have opened it again, empty.
            state.crowd_votes = dict(tally)
