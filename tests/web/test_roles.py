"""Only a token that says so is the table's."""

import pytest

from host.rules.moves import Sender
from host.store import rooms, tokens
from host.talk import conversation
from tests.support.guests import Browser
from tests.support.table import three_man


@pytest.mark.parametrize(
    ("method", "path", "how"),
    [
        ("POST", "/say", {"json": {"text": "kick Ana"}}),
        ("POST", "/say", {"data": b"RIFF", "headers": {"Content-Type": "audio/wav"}}),
        ("GET", "", {}),
        ("GET", "/stream", {}),
        ("GET", "/invitation", {}),
        ("PUT", "/deck", {"data": b"The tide is coming in."}),
    ],
)
def test_a_token_with_no_seat_has_no_rights(party, method, path, how):
    party.open().moves("add Ana Bo")
    party.store.write(lambda tx: tokens.add(tx, "seatless", tokens.Grant(rooms.id_of(tx, party.code))))
    assert Browser(party, party.code, "seatless").ask(method, path, **how).error == (403, "no_seat")


@pytest.mark.parametrize("words", ["skip", "screen", "Bo: 3 4", "3 4", "undo"])
@pytest.mark.parametrize("nobody", [Sender(), Sender(99)])
def test_a_sender_who_is_neither_a_player_nor_the_table_moves_nothing(words, nobody):
    table = three_man()
    assert table.consider(None, words).understood
    turn = conversation.answer(table.room, nobody, "web", words, table.around)
    assert turn.refusal.code == "no_seat" and turn.room is table.room and not turn.answers
