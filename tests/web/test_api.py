import io
import wave

import pytest

from tests.support.guests import Browser

KEYS = {"version", "code", "game", "options", "paused", "phase", "waiting_on", "seconds_left", "leader"}
KEYS |= {"winners", "players", "lines"}


def test_the_view_has_the_promised_keys_and_no_phone_number(party):
    table, ana = party.open(), party.sms("Ana")
    assert set(table.view) >= KEYS | {"three_man", "roller", "dice"}
    assert table.view["players"][0].keys() >= {"name", "away", "sips"}
    table.moves("play 3 things")
    assert set(table.view) >= KEYS | {"round", "judge", "scenario", "pitcher", "pool"}
    assert ana.address[2:] not in str(table.view)


def test_say_answers_what_was_understood(party):
    party.open(dice="real")
    ana, bo = party.web("Ana"), party.web("Bo")
    assert ana.says("GO ANA")["understood"] == "go"
    version = bo.view["version"]
    assert ana.says("3 4") == {"understood": None, "reply": "Not your turn now: we're waiting on Bo."}
    assert bo.says("nice weather") == {"understood": None, "reply": "Your roll: send both numbers."}
    assert bo.view["version"] == version
    assert bo.says("3 4")["understood"] == "dice" and bo.view["version"] > version


def test_a_repeated_id_gets_the_first_answer_even_after_a_restart_or_an_undo(party):
    table, ana, bo = party.open(dice="real"), party.web("Ana"), party.web("Bo")
    ana.says("go Ana", id="1")
    first = bo.says("3 5", id="1")
    party.restart()
    assert bo.says("3 5", id="1") == first and table.column("sips")["Ana"] == 1
    bo.moves("undo")
    assert bo.says("3 5", id="1") == first and table.column("sips")["Ana"] == 0


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ({"game": "chess"}, "unknown_game"),
        ({"game": 3}, "bad_body"),
        ([], "bad_body"),
        ({"game": "3man", "options": {"laps": 0}}, "bad_amount"),
        ({"game": "3man", "options": {"laps": True}}, "bad_amount"),
        ({"game": "3man", "options": {"dice": ["real"]}}, "bad_choice"),
        ({"game": "3man", "options": {"speed": 1}}, "unknown_option"),
        ({"game": "3man", "options": {"deck": "nonesuch"}}, "unknown_deck"),
    ],
)
def test_a_bad_room_is_refused(party, body, error):
    assert party.ask("POST", "/api/rooms", json=body).error == (400, error)


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("ANA", (409, "name_taken")),
        (" ", (400, "name_empty")),
        ("x" * 25, (400, "name_too_long")),
        ("Roll", (400, "name_reserved")),
        ("stop", (400, "name_reserved")),
        ("12", (400, "name_reserved")),
    ],
)
def test_a_bad_name_is_refused(party, name, error):
    party.open(), party.web("Ana")
    assert party.join(name).error == error


def test_bad_requests_get_named_errors(party):
    other, table = party.open(), party.open()
    json = {"Content-Type": "application/json"}
    assert table.ask("POST", "/say", data=b'{"text": ', headers=json).error == (400, "bad_body")
    assert table.ask("POST", "/say", json={"text": "x" * 1601}).error == (400, "too_long")
    assert table.ask("GET", "?after=soon").error == table.ask("GET", "?wait=nan").error == (400, "bad_query")
    assert table.ask("GET", "/lines/99.wav").error == (404, "unknown_line")
    assert table.ask("DELETE", "").error == (405, "method_not_allowed")
    assert party.ask("GET", f"/api/rooms/{table.code}").error == (401, "no_token")
    assert Browser(party, table.code, other.token).ask("GET", "/lines/1.wav").error == (403, "foreign_token")
    assert Browser(party, "1", table.token).ask("GET", "").error == (403, "foreign_token")
    assert party.ask("POST", "/api/rooms/1/players", json={"name": "Ana"}).error == (404, "unknown_room")


def test_a_lost_seat_comes_back_only_with_the_leaders_word(party):
    table, ana, _ = party.open(dice="real"), party.web("Ana"), party.web("Bo")
    table.moves("go Bo", "3 5")
    assert party.join("Bo").status == 409
    answer = party.join("Bo", reclaim=True)
    bo = Browser(party, party.code, answer.json["token"])
    assert answer.status == 202
    assert (
        bo.ask("GET", "").error
        == bo.ask("POST", "/say", json={"text": "leave"}).error
        == (403, "not_admitted")
    )
    ana.moves("ADMIT BO")
    assert (bo.view["you"]["name"], bo.column("sips")["Bo"]) == ("Bo", 1)


def test_kick_revokes_the_token(party):
    party.open()
    ana, bo = party.web("Ana"), party.web("Bo")
    ana.moves("kick Bo")
    assert (
        bo.ask("GET", "").error == bo.ask("POST", "/say", json={"text": "back"}).error == (403, "was_kicked")
    )


def test_seconds_left_come_from_the_stored_deadline(party):
    table = party.open(turn_seconds=60)
    table.moves("add Ana Bo", "go")
    party.wait(40), party.restart()
    assert table.view["seconds_left"] == 20


def test_a_line_is_sound_and_belongs_to_its_room(party):
    first, second = party.open(), party.open("3things")
    second.moves("add Ana Bo Cy", "go")
    sounds = [table.listens() for table in (first, second)]
    assert sounds[0].content_type == "audio/wav" and sounds[0].body != sounds[1].body
    with wave.open(io.BytesIO(sounds[0].body)) as file:
        assert file.getsampwidth() == 2 and max(memoryview(file.readframes(10**6)).cast("h")) > 3000


def test_the_timer_starts_once_the_prompt_has_been_spoken(party):
    table = party.open()
    table.listens(), table.moves("add Ana Bo", "go")
    assert 50 < table.view["seconds_left"] < 60


def test_a_deck_can_be_previewed_and_used_in_one_room(party):
    other, table = party.open("3things"), party.open("3things")
    deck = b"scenario;thing\nThe boat leaks.;cork\n"
    preview = party.ask("POST", "/api/decks/check", data=deck)
    assert preview.json == {"scenarios": ["The boat leaks."], "things": ["cork"]}
    assert party.ask("POST", "/api/decks/check", data=b"%PDF-1.4").error == (400, "bad_deck")
    party.web("Ana")
    assert party.web("Bo").ask("PUT", "/deck?name=boats", data=deck).error == (403, "leader_only")
    assert table.ask("PUT", "/deck?name=boats", data=deck).json == {"deck": "boats"}
    table.moves("add Cy", "go Ana")
    assert table.view["scenario"] == "The boat leaks." and "cork" in [
        chip["thing"] for chip in table.view["pool"]
    ]
    assert other.says("set deck boats")["understood"] is None


def test_codes_grow_to_keep_live_rooms_under_one_in_a_thousand(party):
    assert [len(party.open().code) for _ in range(10)] == [4] * 8 + [5] * 2
