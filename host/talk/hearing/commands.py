"""From a matched phrase to a move, for the commands of every room."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from host.rules import choosing
from host.rules.controls import SetOption
from host.rules.game import waiting_on
from host.rules.moves import Move, Refused
from host.rules.names import same_key
from host.rules.options import ROOM_OPTIONS, Option
from host.rules.room import LOBBY, Player, Room
from host.talk import data
from host.talk.hearing import amounts, english
from host.talk.hearing.by_meaning import Likely
from host.talk.hearing.message import Message, Token
from host.talk.hearing.names import checked_name, game_at_start
from host.talk.hearing.phrases import Builder, Match, Phrases, Situation, named_players
from host.talk.option_words import ROOM_OPTION_WORDS
from host.talk.script import SCRIPTS

_ON, _OFF = ("true", "on", "yes", "1"), ("false", "off", "no", "0")


def plain(match: Match, situation: Situation) -> Move | None:
    """The command, with the players in its slot if it has one."""
    if not match.slot:
        return Move(match.command)
    players = named_players(match, situation, situation.room.seated)
    return Move(match.command, players) if players else None


def question(match: Match, situation: Situation) -> Move | None:
    return Move("question", text=match.command)


def after_an_ok(match: Match, situation: Situation) -> Move | None:
    raise Likely(Move(match.command), situation.player, sure=True)


def other_game(match: Match, situation: Situation) -> Move | None:
    others = [game for game in SCRIPTS if game != situation.room.game]
    if len(others) != 1:
        return Move("question", text="games")
    if situation.room.running:
        raise Likely(Move("play", text=others[0]), situation.player, sure=True)
    return Move("play", text=others[0])


def _about_players(match: Match, situation: Situation) -> Move | None:
    room = situation.room
    if not match.slot:
        knocking = tuple(player.id for player in room.players if player.knocking)
        if match.command == "admit" and len(knocking) == 1:
            return Move("admit", knocking)
        raise Refused(
            "name_needed", command=match.command.upper(), example=[p.name for p in room.seated][-1:] or "Sam"
        )
    players = named_players(match, situation, may_be_named(room, match.command))
    return Move(match.command, players) if players else None


def may_be_named(room: Room[Any], command: str) -> list[Player]:
    """Those who are gone can be kicked or admitted too. Of namesakes, it is the one whom the command suits."""
    if command == "kick":
        players = [player for player in room.players if player.status == "left"] + room.seated
    elif command == "admit":
        players = sorted(room.players, key=lambda player: (player.knocking, player.status == "kicked"))
    else:
        players = room.seated
    return sorted({same_key(player.name): player for player in players}.values(), key=room.players.index)


def decline(match: Match, situation: Situation) -> Move | None:
    """Turning away a device that asks for a seat: the one named, the sender's own, or the only one."""
    knocked = [player for player in situation.room.players if player.knocking]
    if match.slot:
        players = named_players(match, situation, knocked)
        return Move("decline", players) if players else None
    if situation.player in knocked:
        knocked = [player for player in knocked if player is situation.player]
    elif not match.exact and situation.player and situation.player.id != situation.room.leader:
        return None  # "Not me", from a bystander, is about something else.
    if len(knocked) > 1:
        raise Refused("name_needed", command="DECLINE", example=knocked[0].name)
    return Move("decline", (knocked[0].id,))


def _go(match: Match, situation: Situation) -> Move | None:
    room = situation.room
    if room.held and not match.slot:
        return Move("resume")
    move = plain(match, situation)
    # In mid-game, "let's go" and "go Ana!" are cheering.
    cheering = room.running and not match.slot and not match.exact
    return None if cheering else move


def go_with_a_role(message: Message, situation: Situation) -> Move | None:
    """As in "let's start, Cy is the judge". A bare "Cy is the judge" may come before everybody is in."""
    script, player = SCRIPTS[situation.room.game], situation.player
    role = script.first_role if situation.room.phase == LOBBY else ""
    for match in _starts_with(role).matches(message, message.tokens) if role else ():
        own = (player.id,) if player else None
        players = named_players(match, situation, situation.room.seated) if match.slot else own
        if players and match.command == "go":
            return Move("go", players)
        if players and (move := script.completed(Move("go", players, text="role"), message, situation)):
            raise Likely(move, player, sure=True)
    return None


@cache
def _starts_with(role: str) -> Phrases:
    table = data.read(__package__, "phrases.toml")
    return Phrases(table["with_a_role"], table["parts"] | {"role": role})


def _again(match: Match, situation: Situation) -> Move | None:
    return Move("go" if situation.room.phase == LOBBY else "again")


def _skip(match: Match, situation: Situation) -> Move | None:
    move, waited = plain(match, situation), waiting_on(situation.room)
    if move and move.players and move.players[0] not in [player.id for player in waited]:
        raise Refused("not_waited_on", who=situation.room.player(move.players[0]).name)
    return move and Move("skip")


def _play(match: Match, situation: Situation) -> Move | None:
    game, rest = game_at_start(match.filled)
    return Move("play", text=game) if game and not rest else None


def _option_names(options: Mapping[str, Option], room: Room[Any]) -> dict[str, str]:
    """Each way of naming an option, without spaces."""
    tables = (ROOM_OPTION_WORDS, *(s.option_words for s in SCRIPTS.values()), SCRIPTS[room.game].option_words)
    nicknames = {
        also: name for table in tables for name in table for also in table[name].also if name in options
    }
    return nicknames | {name.replace("_", ""): name for name in options}


def _set(match: Match, situation: Situation) -> Move | None:
    tokens = [token for token in match.filled if token.word not in ("the", "to", "equals")]
    options = choosing.allowed(situation.room)
    names = _option_names(options, situation.room)
    for length in range(min(len(tokens), 2), 0, -1):
        name = names.get("".join(token.raw for token in tokens[:length]))
        if name and (move := _setting(name, options[name], match.message, tokens[length - 1 :], situation)):
            return move
    if situation.writing or len(tokens) > 2:
        return None
    raise Refused("unknown_option", options=list(options))


def _setting(
    name: str, option: Option, message: Message, tokens: list[Token], situation: Situation
) -> Move | None:
    """`tokens` start with the last word of the option's name. A long rest is a sentence, and no value."""
    rest = tokens[1:]
    if option.is_free_text:
        return SetOption("set", option=name, value=message.span(rest))
    if option.is_amount:
        amount = _amount(name, message, tokens[0], rest)
        meant = amount is not None or len(rest) <= (2 if situation.writing else 8)
        return SetOption("set", option=name, value=amount) if meant else None
    word = rest[0].raw if rest else ""
    value = _switched(word) if option.is_switch else word
    return SetOption("set", option=name, value=value) if len(rest) <= 2 else None


def _amount(option: str, message: Message, name: Token, rest: list[Token]) -> int | None:
    """Courtesies may follow it, but the k of "2k" is none."""
    while (
        len(rest) > 1 and rest[-1].word in english.FILLERS | english.NOISES and rest[-2].end < rest[-1].start
    ):
        rest = rest[:-1]
    text = message.text[name.end : rest[-1].end] if rest else ""
    if option == "minutes":
        return amounts.minutes_in(text)
    return amounts.seconds_in(text) if option.endswith("_seconds") else amounts.count_in(text)


def set_length(match: Match, situation: Situation) -> Move | None:
    """In mid-game it may be a mere remark: from another player, in a plan, or with a length that no game has."""
    room, player = situation.room, situation.player
    minutes = amounts.minutes_in(match.message.span(match.filled), bare=False) if match.slot else 0
    low, high = ROOM_OPTIONS["minutes"].limits
    is_remark = (
        situation.writing or (player and player.id != room.leader) or not low <= (minutes or low) <= high
    )
    if minutes is None or (room.running and is_remark):
        return None
    return SetOption("set", option="minutes", value=minutes)


def wind_up(match: Match, situation: Situation) -> Move | None:
    """The leader's "last round!" asks for the shortest length, in which the game calls a proper one."""
    room, player, shortest = situation.room, situation.player, ROOM_OPTIONS["minutes"].limits[0]
    leads = situation.table or (player is not None and player.id == room.leader)
    if not (room.running and leads):
        return None
    if room.ends_at is not None and room.timer and room.ends_at - room.timer.ends_at < shortest * 60:
        return Move("question", text="how_long")  # It would only make the game longer.
    raise Likely(Move("minutes", numbers=(shortest,)), player)


def _switched(word: str) -> bool | str:
    return True if word in _ON or not word else False if word in _OFF else word


def _name(match: Match, situation: Situation) -> Move | None:
    if not match.slot:
        raise Refused("name_needed", command="NAME", example="Sam")
    words = [token.word for token in match.filled]
    sentence = words[0] in ("the", "a", "it", "my", "him", "her", "that", "when", "if", "later", "back")
    if len(words) == 3 and words[1] == "not":  # "Sue, not Sam".
        return Move("name", text=checked_name(match.message.span(match.filled[:1]), situation.room.options))
    if sentence or (len(words) > 2 and (situation.writing or not match.exact)):
        return None
    return Move("name", text=checked_name(match.text, situation.room.options))


def _add(match: Match, situation: Situation) -> Move | None:
    if not match.slot:
        raise Refused("name_needed", command="ADD", example="Sam")
    words = [token.word for token in match.filled]
    if situation.writing or any(word in english.SMALL_TALK - {"and"} for word in words):
        return None
    text = match.text.rstrip(".!")
    between = r"[,\n&]|\band\b" if "," in text else r"[\s&]|\band\b"
    names = [name for name in re.split(between, text, flags=re.IGNORECASE) if name.strip()]
    return Move("add", words=tuple(checked_name(name, situation.room.options) for name in names))


def _away(match: Match, situation: Situation) -> Move | None:
    """BRB may come with a short reason."""
    return (
        Move("away")
        if len(match.filled) <= 4 and not any(token.word.isdecimal() for token in match.filled[1:])
        else None
    )


def _carrier_word(match: Match, situation: Situation) -> Move | None:
    raise Refused("which_ending")


BUILDERS: dict[str, Builder] = {
    "go": _go,
    "again": _again,
    "skip": _skip,
    "play": _play,
    "set": _set,
    "name": _name,
    "add": _add,
    "seats": _about_players,
    "kick": _about_players,
    "admit": _about_players,
    "blower": _about_players,
    "sober_off": lambda match, situation: Move("sober", text="off"),
    "family_on": lambda match, situation: SetOption("set", option="family", value=True),
    "away": _away,
    "carrier": _carrier_word,
}
