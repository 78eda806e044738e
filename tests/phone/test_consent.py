"""A request to stop texts always counts, and nothing else is taken for one."""

import pytest

from host.talk.hearing import consent
from host.talk.hearing.message import parse

REQUESTS = [
    "opt out",
    "Opt-Out",
    "please stop",
    "Stop.",
    "Stop. Thank you",
    "STOP\n- Jane Doe, Acme Realty",
    "STOP ~*luv my kids*~",
    "Stop\n\nSent from my iPhone",
    "Stop. Thanks, Margaret",
    "STOOOP",
    "stpo",
    "unsubscibe",
    "STOP 🛑",
    "unsubscribe me please",
    "stop texting me",
    "Please don't text this number again",
    "no more texts",
    "take me off your list",
    "im going to bed so stop messaging me",
    "can you stop sending me these messages?",
    "I don't want these texts anymore",
    "leave me alone",
    "how do i opt out",
    "stop texting me im driving",
    "Stop. Wrong number",
    "for the love of god STOP",
    "these are costing me money please stop sending them",
    "had fun but please stop the texts now",
]
OTHER_TALK = [
    "stop the game",
    "i quit",
    "STOP CHEATING",
    "Bo stop texting",
    "why did you stop texting me",
    "rule 7 say no more texting",
    "I opt out of the stampede",
    "stop sign, rope, tuba",
    "Cancel Culture",
    "end-of-days kit",
    "stop, drop and roll",
    "omg stop 😂",
    "dont stop texting me",
    "why did the texts stop",
    "i didnt get the text",
    "no texts yet",
    "cancel that, 3 5",
    "Stop, Bo",
    "i told my mom to stop texting me",
    "Stop. I throw the fez at it",
    "I wave the fez and yell: stop texting me",
    "stop\nthe fez hides me",
    "Liked “(STOP opts out, HELP gives help.)”",
]


@pytest.mark.parametrize("text", REQUESTS + OTHER_TALK)
def test_a_plain_request_is_told_from_other_talk(text):
    assert consent.asks_to_stop(parse(text), things=["fez"], others=["Bo"]) == (text in REQUESTS)


@pytest.mark.parametrize("text", ["STOP", "stop texting this phone", "take me off the list"])
def test_no_thing_in_hand_makes_a_request_a_plan(text):
    assert consent.asks_to_stop(parse(text), things=["stop sign", "phone", "shopping list"])


@pytest.fixture
def table(party):
    table = party.open("3things", things="free")
    table.moves("add Ana Cy")
    return table


def to_the_pitch(table, bo):
    table.moves("go Ana")
    while table.view["phase"] == "scenario":
        table.moves("redraw")
    bo.says("fez, rope"), table.moves("Cy: wig", "whistle")


@pytest.mark.parametrize(
    ("prefix", "text"),
    [
        ("", "opt out"),
        ("", "Stop. Thank you"),
        ("", "STOP\n-Bo"),
        ("whatsapp:", "cancel"),
        ("whatsapp:", "Quit"),
    ],
)
@pytest.mark.parametrize("pitching", [False, True])
def test_it_is_confirmed_once_and_then_nothing_is_sent_until_start(party, table, prefix, text, pitching):
    bo = party.sms("Bo", prefix)
    if pitching:
        to_the_pitch(table, bo)
    bo.news()
    assert "START" in bo.says(text) and "Bo" not in table.column("away")
    assert bo.says(text) == bo.says("status") == bo.says(f"{party.code} Bo") == ""
    party.wait(600, step=60)
    assert len(bo.news()) == 1
    assert "BACK" in bo.says("Start please") and "is back" in bo.says("back")


def test_twilios_own_confirmation_is_not_doubled(party, table):
    assert party.sms("Bo").says("STOP") == party.sms("Di").says("Halt", OptOutType="STOP") == ""
    assert list(table.column("away")) == ["Ana", "Cy"]


def test_a_plan_about_stopping_is_a_plan_and_an_unclear_stop_is_told_how(party, table):
    bo = party.sms("Bo")
    assert "STOP" in bo.says("stop it lol")
    to_the_pitch(table, bo)
    bo.says("Stop! I wave the fez and shout, stop texting me")
    assert "shout" in party.follow(bo.says("web")).column("plan")["Bo"]


def test_it_counts_from_a_stranger_from_a_resting_phone_and_on_a_call(limited):
    table, stranger = limited.open(), limited.phone()
    assert "START" in stranger.says("who is this? stop texting me") and stranger.says("hi") == ""
    bo = limited.sms("Bo")
    while bo.says("status"):
        pass
    assert "START" in bo.says("no more texts")
    cy = limited.sms("Cy")
    caller = limited.call("Cy", cy.address)
    assert "won't text" in caller.says("Please stop texting me.")
    assert cy.says("status") == "" and list(table.column("away")) == ["Cy"]


def test_lets_stop_is_about_the_game_and_the_reply_says_how_to_end_texts(party):
    party.open()
    ana, bo = party.sms("Ana"), party.sms("Bo")
    ana.says("go")
    assert "text STOP" in bo.says("lets stop now") and len(party.table.view["players"]) == 2
    assert "Finish the game" in ana.says("let's stop")
