"""The words for playing alone: hearing SOLO, and saying when `lives` do not count."""

from host.games.three_things.rules import solo
from host.games.three_things.rules.state import Run, Survival
from host.rules.moves import Event, Move
from host.rules.room import LOBBY, Room
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Phrases, Situation

_PHRASES = Phrases.load(__package__, "between_games")


def read_solo(message: Message, situation: Situation) -> Move | None:
    """It reserves nothing: in company, a newcomer may be called Solo."""
    match = next(_PHRASES.matches(message, message.tokens), None)
    if match is None:
        return None
    is_named = situation.player is None or not situation.player.unnamed
    return Move("solo") if len(situation.room.present) == 1 or (match.exact and is_named) else None


def offer(room: Room[Survival]) -> Event | None:
    return Event("offer_solo", {"word": "solo"}) if solo.is_on_offer(room) else None


def standing(room: Room[Survival], run: Run) -> Event:
    best, total = solo.best(room, run.player, run.lives), room.state.rations.get(run.player, 0)
    return Event(
        "solo_score" + "_and_best" * bool(best),
        {"cards": run.cards, "left": run.left, "best": best, "total": total},
    )


def retold(events: list[Event], room: Room[Survival]) -> list[Event]:
    """A run tells each card's outcome itself."""
    told = []
    for event in events:
        told += [] if room.state.run and event.kind == "awarded" else [event]
        if kind := _what_of_the_lives(event, room):
            told.append(
                Event(
                    kind,
                    {**event.facts, "rounds": room.options.rounds},
                    tuple(player.id for player in room.present),
                )
            )
    return told


def _what_of_the_lives(event: Event, room: Room[Survival]) -> str:
    run, lives, is_auto = (
        room.state.run if room.running else None,
        solo.lives(room),
        room.options.judge == "auto",
    )
    if event.kind == "option_set":
        return _after_setting(event.facts["option"], room, run)
    if event.kind == "joined" and lives and is_auto and room.phase == LOBBY and len(room.present) == 2:
        return "lives_need_one"
    if event.kind in ("joined", "back") and run and len(room.present) == 2 and run.player not in event.about:
        return "company_ends_the_run"
    if event.kind.startswith("things_begin") and lives and not is_auto:
        return "lives_need_the_host"
    return "lives_need_one" if event.kind == "things_begin_auto" and lives else ""


def _after_setting(option: str, room: Room[Survival], run: Run | None) -> str:
    lives, is_auto = solo.lives(room), room.options.judge == "auto"
    if option == "judge" and lives and not is_auto:
        return "lives_need_the_host"
    if option == "rounds" and solo.is_set_up(room):
        return "lives_set_the_length"
    if option != "lives" or not is_auto:
        return ""
    if run and not lives:
        return "lives_will_cease"
    if lives and len(room.present) > 1:
        return "lives_need_one"
    starts = not run and len(room.state.rations) == 1
    return ("lives_from_next_card" if starts else "lives_from_next_game") if lives and room.running else ""
