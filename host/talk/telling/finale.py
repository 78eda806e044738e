"""Keeping the night's chapters in step with the room, and the events that end a game on the speaker."""

import msgspec

from host.rules.moves import Errand, Event
from host.rules.room import OVER
from host.talk.night import Chapter
from host.talk.telling.renderer import Renderer

KEPT_CHAPTERS = 12
TOLD_IN_FULL = 8  # Players. In a larger party, the rest only hear their award's title.
EPILOGUE_SECONDS = 5.5  # That the model's is waited for, while the standings are read.


def keep_chapter(voice: Renderer) -> bool:
    """Whether the game has just ended. UNDO does not rewind the memory, so it is corrected from the room."""
    room, script, memory = voice.room, voice.script, voice.memory
    night = [chapter for chapter in memory.night if chapter.number <= room.games]
    if not (room.running or room.phase == OVER) or script.show is None:
        memory.night = night
        return False
    chapter = night.pop() if night and night[-1].number == room.games else Chapter(room.games, script.title)
    chapter.plans = script.plans(room, chapter.plans)
    ends = room.phase == OVER and not chapter.standings
    if room.running:
        chapter.standings, chapter.epilogue = [], ""
    elif ends and (results := script.results(room, chapter)).players:
        chapter.standings = script.show.standings(
            results, room.winners, voice.start_for("awards") + room.games
        )
        chapter.epilogue = script.show.closing_words(results.facts, voice.start_for("epilogue") + room.games)
    memory.night = [*night, chapter][-KEPT_CHAPTERS:] if chapter.plans or chapter.standings else night
    return ends and bool(chapter.standings)


def with_the_award(voice: Renderer, answer: Event) -> Event:
    """Only the speaker reads the awards out, so a texter or a caller may ask for theirs."""
    if answer.kind == "answer_no_award" and voice.finale:
        for standing in voice.finale["standings"]:
            if standing.name == answer.facts["who"]:
                return Event("answer_award", msgspec.structs.asdict(standing))
    return answer


def _helper(voice: Renderer) -> str:
    return f"{voice.room.game} epilogue"


def leave_the_epilogue_to_the_model(voice: Renderer, now: float) -> None:
    """For a game that has just ended. With `approve`, nothing of the model's is said."""
    if _helper(voice) in voice.room.helpers and not voice.room.options.approve:
        voice.memory.epilogue_at = now + EPILOGUE_SECONDS


def errands(voice: Renderer) -> list[Errand]:
    if voice.memory.epilogue_at is None or _helper(voice) not in voice.room.helpers:
        return []
    chapter = voice.memory.night[-1]
    plans = [msgspec.structs.replace(plan, cheers=0) for plan in chapter.plans]  # Those may still come.
    told = msgspec.json.encode(msgspec.structs.replace(chapter, plans=plans))
    return [Errand(_helper(voice), (told.decode(),), due=True)]


def epilogue(voice: Renderer, written: tuple[str, ...] | None) -> Event:
    """The wait for it is over. Without the model's, it is the host's own."""
    chapter, voice.memory.epilogue_at = voice.memory.night[-1], None
    chapter.epilogue = "".join(written or ()) or chapter.epilogue
    return Event("epilogue", {"text": chapter.epilogue})


def events_of(chapter: Chapter, *, with_epilogue: bool = True) -> list[Event]:
    """From last to first."""
    standings, events = chapter.standings, [Event("finale_solo" if len(chapter.standings) == 1 else "finale")]
    winners = sum(standing.won for standing in standings)
    for at, standing in reversed(list(enumerate(standings))):
        tied = sum(other.place == standing.place for other in standings) > 1
        kind = "place_briefly" if at >= TOLD_IN_FULL else "place_tied" if tied else "place"
        if standing.won:
            kind = "place_solo" if len(standings) == 1 else "place_won" if winners == 1 else "place_shared"
        facts = {"who": standing.name, "place": standing.place, "score": standing.score}
        events.append(Event(kind, facts | {"title": standing.title, "why": standing.why}))
    return events + [Event("epilogue", {"text": chapter.epilogue})] * with_epilogue
