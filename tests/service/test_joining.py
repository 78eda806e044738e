import re

import pytest

from tests.support.guests import Caller


@pytest.mark.parametrize(
    "messages",
    [
        ["{code} Ana"],
        ["join {code} Ana"],
        ["{code}", "Ana"],
        ["hi", "{code}", "it's Ana"],
        ["hi", "Ana", "{code}"],
        ["Hi, this is Ana", "{code}"],
        ["hey it's Ana, room {code} please"],
        ["pizza tonight", "{code}", "Ana"],
        ["{code}", "roll", "Ana"],
        ["0001 Ana", "{code}"],
    ],
)
def test_the_host_asks_for_whatever_is_missing(party, messages):
    table, phone = party.open(), party.phone()
    replies = [phone.says(message.format(code=party.code)) for message in messages]
    assert all(replies) and table.column("channel") == {"Ana": "text"}


def test_new_opens_a_room_and_says_how_to_start(party):
    ana = party.phone()
    reply = ana.says("NEW 3 THINGS")
    party.code = re.search(r"\d{4,}", reply)[0]
    assert "GO" in reply and "name" in reply
    assert "Ana is in" in ana.says("Ana")
    party.sms("Bo"), party.sms("Cy")
    assert "GO" in ana.news()[-1]
    assert "porta-potty" in ana.says("go")


def test_only_the_first_text_names_stop_and_help(party):
    party.open()
    ana = party.phone()
    assert ["STOP" in ana.says(text) for text in ("hi", f"{party.code} Ana", "rules")] == [True, False, False]
    assert "HELP" in ana.inbox[0]


def test_a_code_sent_twice_is_one_seat(party):
    table, ana = party.open(), party.sms("Ana")
    assert "You're in" in ana.says(f"{party.code} Ana")
    assert list(table.column("away")) == ["Ana"]


def test_the_same_number_gets_its_seat_back(party):
    table, ana, bo, _ = party.open(dice="real"), party.sms("Ana"), party.sms("Bo"), party.sms("Cy")
    ana.says("go Bo"), table.moves("3 5"), bo.says("leave")
    assert "BACK" in bo.says("hello?")
    bo.says(party.code)
    assert table.column("sips") == {"Ana": 0, "Bo": 1, "Cy": 0}


def test_a_taken_name_needs_the_leaders_word(party):
    table, ana, old = party.open(), party.sms("Ana"), party.web("Bo")
    new = party.phone()
    assert "taken" in new.says(f"{party.code} bo")
    assert "asked the leader" in new.says("me")
    assert "ADMIT Bo" in ana.news()[-1]
    new.says("away")
    assert table.column("away")["Bo"] is False
    ana.says("admit bo")
    assert "let back in" in new.news()[-1]
    assert old.ask("GET", "").error == (403, "seat_moved")
    new.says("away")
    assert table.column("away")["Bo"] is True


def test_a_kicked_number_cannot_come_back_under_another_name(party):
    table, ana, bo = party.open(), party.sms("Ana"), party.sms("Bo")
    ana.says("kick Bo")
    assert all("removed" in bo.says(text) for text in ("back", "lol", f"{party.code} Rob"))
    assert list(table.column("away")) == ["Ana"]


def test_a_locked_room_takes_nobody_new(party):
    party.open().moves("lock")
    assert "locked" in party.phone().says(f"{party.code} Ana")
    assert party.join("Bo").error == (403, "room_locked")


def test_join_moves_a_player_but_a_bare_code_does_not(party):
    first, ana = party.open(), party.sms("Ana")
    second = party.open("3things")
    assert "JOIN" in ana.says(second.code)
    assert "No room" in ana.says("join 0001")
    assert list(first.column("away")) == ["Ana"]
    ana.says(f"join {second.code}")
    assert (list(first.column("away")), list(second.column("away"))) == ([], ["Ana"])


def test_new_in_mid_game_opens_nothing(party):
    table, ana, _ = party.open(), party.sms("Ana"), party.sms("Bo")
    ana.says("go")
    assert "LEAVE" in ana.says("new 3 man")
    assert len(table.view["players"]) == 2


def test_opening_a_room_may_take_a_password(make_party):
    party = make_party(PARTYHOST_PASSWORD="open Sesame!")
    ana = party.phone()
    assert "password" in ana.says("new 3 man") and "password" in ana.says("new 3 man open sesame")
    assert "Ana is in" in ana.says("NEW 3 MAN open Sesame! Ana")
    assert party.ask("POST", "/api/rooms", json={"game": "3man"}).error == (403, "wrong_password")
    assert party.ask("POST", "/api/rooms", json={"game": "3man", "password": "open Sesame!"}).status == 201


def test_web_moves_a_seat_to_the_browser(party):
    table, ana, bo = party.open(), party.sms("Ana"), party.sms("Bo")
    page = party.follow(bo.says("web"))
    page.moves("sober"), bo.news(), ana.says("go Ana")
    assert (page.view["you"]["name"], table.column("channel")["Bo"], bo.news()) == ("Bo", "web", [])


def test_the_leader_gets_a_screen_link_that_goes_with_their_seat(party):
    table, ana, bo = party.open(), party.sms("Ana"), party.sms("Bo")
    assert "Only Ana" in bo.says("screen")
    screen = party.follow(ana.says("screen"))
    screen.moves("add Cy")
    table.moves("kick Ana")
    assert screen.ask("GET", "").status == 403


@pytest.mark.parametrize(
    "text", ["new 3 man Kitchen", "New 3 Man, kitchen.", "new 3 things password: KITCHEN Ana"]
)
def test_a_keyboards_capitals_and_stops_do_not_spoil_a_password(make_party, text):
    phone = make_party(PARTYHOST_PASSWORD="kitchen").phone()
    assert "wrong password" in phone.says("new 3 man kitten") and "is open" in phone.says(text)


def test_a_caller_cannot_say_capitals(make_party):
    caller = Caller(make_party(PARTYHOST_PASSWORD="Open Sesame"), "+12025550150")
    caller.dials()
    assert "is open" in caller.says("New 3 man, open sesame.") and caller.is_heard


@pytest.mark.parametrize(
    ("texts", "name"),
    [
        (["is this the game thing? {}", "its maya lol"], "Maya"),
        (["{}", "This is Walter, Ray's grandfather."], "Walter"),
    ],
)
def test_a_name_is_taken_from_a_sentence_and_never_from_a_question(party, texts, name):
    table, phone = party.open(), party.phone()
    assert "your name" in phone.says(texts[0].format(party.code))
    phone.says(texts[1])
    assert list(table.column("away")) == [name]
