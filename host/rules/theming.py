"""A deck on a theme, which the owner's language model writes. No card is used until the leader has had them all.

It is asked for and put to them only between games, since OK and NO have other uses in play.
"""

from typing import Any

from host.rules import approvers_page, choosing
from host.rules.game import GAMES, Handler
from host.rules.moves import Errand, Event, Move, Refused
from host.rules.room import THE_TABLE, Room, ThemedDeck
from host.rules.step import Step

LONGEST_THEME, LONGEST_NAME = 80, 40
PRESSED = "pressed"  # Among a request's `words`: it came from a page, which will show the cards.


def _helper(room: Room[Any]) -> str:
    return f"{room.game} deck"


def _is_the_time(room: Room[Any]) -> bool:
    return not room.running and "deck" in GAMES[room.game].options


def ask_for(step: Step[Any], move: Move) -> None:
    room, theme = step.room, " ".join(move.text.split()).strip(" .!?\"'“”")
    step.need_leader()
    if "deck" not in GAMES[room.game].options:
        raise Refused("no_cards_here")
    if _helper(room) not in room.helpers:
        raise Refused("no_llm")
    if room.running:
        raise Refused("theme_between_games")
    approvers_page.need_the_last_word(room, step.sender)
    if not any(map(str.isalnum, theme)):
        raise Refused("which_theme")
    if len(theme) > LONGEST_THEME:
        raise Refused("too_long", limit=LONGEST_THEME)
    if room.themed.is_being_made:
        raise Refused("still_writing", theme=room.themed.theme)
    reader = THE_TABLE if step.sender.table else step.actor.id
    aloud = reader == THE_TABLE and PRESSED not in move.words
    room.themed = ThemedDeck(room.themed.count + 1, theme, reader, aloud)
    step.tell("theme_taken", theme=theme)


def errands(room: Room[Any]) -> list[Errand]:
    deck = room.themed
    facts = (deck.theme, str(deck.count))  # The same theme again gets other cards.
    return [Errand(_helper(room), facts, due=True, patient=True)] if deck.is_being_made else []


def take_result(step: Step[Any], result: tuple[str, ...] | None) -> None:
    deck = step.room.themed
    if result:
        deck.scenarios, deck.things = result[0].splitlines(), result[1].splitlines()
    else:
        step.events.append(Event("no_themed_deck", {"theme": deck.theme}, (deck.reader,)))
        step.events += [Event("no_themed_deck_aloud")] * (not step.room.running)
        _drop(step.room)


def settle(step: Step[Any]) -> None:
    """Put it to whoever leads now. One that was passed over, or that nobody can make any more, is dropped."""
    room, deck = step.room, step.room.themed
    if not deck.theme:
        return
    if _helper(room) not in room.helpers or (deck.shown and room.running):
        _drop(room)
    elif deck.scenarios and _is_the_time(room):
        leader = room.find(room.leader)
        if deck.reader not in (THE_TABLE, room.leader):
            deck.reader, deck.shown = leader.id if leader and leader.medium.has_device else THE_TABLE, False
        if not deck.shown:
            deck.shown = True
            step.events.append(_offer(room))


def _offer(room: Room[Any]) -> Event:
    deck = room.themed
    kind = "themed_deck" if deck.reader else "themed_deck_on_screen"
    if deck.aloud and not room.options.approve:
        kind = "themed_deck_aloud"
    facts = {
        "theme": deck.theme,
        "scenarios": " ".join(deck.scenarios),
        "things": deck.things or ["the usual"],
    }
    return Event(kind, facts, (deck.reader,) if deck.reader else ())


def is_for(room: Room[Any], player_id: int | None) -> bool:
    """Whether this player, or else the table, waits for a deck or has one to answer."""
    return bool(room.themed.theme) and room.themed.reader == (player_id or THE_TABLE) and _is_the_time(room)


def is_put_to(room: Room[Any], player_id: int | None) -> bool:
    return room.themed.shown and is_for(room, player_id)


def _need_to_be_asked(step: Step[Any]) -> None:
    sender = step.sender
    if not is_for(step.room, None if sender.table else sender.player):
        raise Refused("no_deck_waits")


def use(step: Step[Any], move: Move) -> None:
    """A button gives the deck's count, so that it cannot pass a later one."""
    room, deck = step.room, step.room.themed
    _need_to_be_asked(step)
    if not deck.shown:
        raise Refused("still_writing", theme=deck.theme)
    if move.numbers not in ((), (deck.count,)):
        raise Refused("too_late")
    approvers_page.need_the_last_word(room, step.sender)
    name = f"about {deck.theme}"[:LONGEST_NAME].strip()
    choosing.change(room, {"deck": name})
    step.tell("themed_deck_used", name=name, scenarios=deck.scenarios, things=deck.things)
    _drop(room)


def refuse(step: Step[Any], move: Move) -> None:
    _need_to_be_asked(step)
    step.tell("themed_deck_dropped")
    _drop(step.room)


def _drop(room: Room[Any]) -> None:
    room.themed = ThemedDeck(room.themed.count)


def view(room: Room[Any], player_id: int | None) -> dict[str, Any]:
    """For a player or the table. Its lists are empty while it is being made."""
    deck = room.themed
    seen = {"number": deck.count, "theme": deck.theme, "scenarios": deck.scenarios, "things": deck.things}
    return {"themed_deck": seen} if is_for(room, player_id) else {}


MOVES: dict[str, Handler[Any]] = {"theme": ask_for, "use_deck": use, "drop_deck": refuse}
