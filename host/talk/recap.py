"""What a recap holds: the night's chapters, with all that they need once the room has gone."""

from typing import Any

import msgspec

from host.talk.night import Chapter, Plan
from host.talk.telling.renderer import Renderer
from host.talk.telling.wording import listed
from scenarios.rude import mask

_MOST_NAMED = 3


class Recap(msgspec.Struct):
    chapters: list[Chapter]  # At least one.
    players: list[str]
    winners: list[str]  # Of the last game.
    score: str = ""  # In a sentence, where the last game has no standings.
    family: bool = False

    @property
    def title(self) -> str:
        return listed(list(dict.fromkeys(chapter.title for chapter in self.chapters)), _MOST_NAMED)

    @property
    def written_plans(self) -> list[Plan]:
        return [plan for chapter in self.chapters for plan in chapter.plans if plan.plan]

    @property
    def best_plans(self) -> list[Plan]:
        """Best first, of those that got a cheer or a point."""
        liked = [plan for plan in self.written_plans if plan.cheers or plan.count]
        return sorted(liked, key=lambda plan: (plan.cheers + (plan.count or 0), plan.cheers), reverse=True)

    @property
    def headline(self) -> str:
        return headline(self.winners, len(self.players))


def headline(winners: list[str], players: int) -> str:
    if len(winners) > 1:
        return "Everybody wins!" if len(winners) == players else f"{listed(winners, _MOST_NAMED)} win!"
    return f"{winners[0]} wins!" if winners else "What a night!"


def recap_of(voice: Renderer) -> Recap:
    """Of a room whose game is over. One that an older version stored has no chapter for it."""
    room, script, chapters = voice.room, voice.script, voice.memory.night
    if not chapters or chapters[-1].number != room.games:
        chapters = [*chapters, Chapter(room.games, script.title)]
    if standings := chapters[-1].standings:
        recap = Recap(chapters, [each.name for each in standings], [s.name for s in standings if s.won])
    else:
        players = [player for player in room.players if player.seated or player.id in room.winners]
        winners = [player.name for player in players if player.id in room.winners]
        score = voice.written(script.score(room, None), None)
        recap = Recap(chapters, [player.name for player in players], winners, score)
    recap.family = room.options.family
    # What was written before `family` went on has not been masked yet.
    return msgspec.convert(_masked(msgspec.to_builtins(recap)), Recap) if recap.family else recap


def _masked(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _masked(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_masked(each) for each in value]
    return mask(value) if isinstance(value, str) else value
