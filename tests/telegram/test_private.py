import random

from host.talk.script import SCRIPTS, Expected
from host.telegram.post import Post
from host.web.flasking import qr_code
from tests.support import random_party, twiml
from tests.support.clips import THREE_AND_FOUR, encoded, said
from tests.support.fake_telegram import NAME, running_in


def test_the_invitation_seats_a_friend_under_their_first_name_even_after_wrong_guesses(make_chatty):
    party = make_chatty(PARTYHOST_RATE_LIMITS="on")
    invite, ana = party.open().view["invite"], party.telegram.person("Ana", last_name="Lee")
    for _ in range(10):
        ana.says("/start 1000000")
    party.wait(2)
    [way] = party.table.ask("GET", "/invitation").json["others"]
    assert way["link"] == f"https://t.me/{NAME}?start={party.code}_{invite}" and way["qr"] == qr_code(
        way["link"]
    )
    assert "wrong codes" in ana.says(f"/start {party.code}")
    ana.says(f"/start {party.code}_{invite}")
    assert list(party.table.column("channel").items()) == [("Ana", "telegram")]


def test_a_stranger_opens_a_room_by_a_button_and_a_bare_start_starts_no_game(telegram):
    ana, bo = telegram.person("Ana"), telegram.person("Bo the Magnificent, Eater of Crisps")
    assert "party host" in ana.says("/start")
    door = ana.buttons
    ana.taps("New 3 Man")
    assert "Bo is in" in bo.says("/start " + ana.news().rpartition("?start=")[2])
    assert "Send GO" in ana.says("/start") and "startgroup=" in ana.buttons["Play in a group"]
    assert "too late" in ana.taps("New 3 Things", door)
    assert "3 Man is on" in ana.says(f"/go@{NAME}")


def test_a_name_that_is_taken_or_a_command_is_asked_for_again(party, telegram):
    party.open()
    party.web("Ana")
    twin, go = telegram.person("Ana"), telegram.person("Go")
    assert "is taken" in twin.says(f"/start {party.code}") and list(twin.buttons) == ["Me"]
    assert "Zoë is in" in twin.says("Zoë")
    assert "try another" in go.says(f"/start {party.code}")
    assert "Gordon is in" in go.says("Gordon")


def test_a_whole_game_is_played_by_buttons_beside_a_texter_a_caller_and_a_page(party, telegram):
    table, chance = party.open("3things", laps=1), random.Random(1)
    ana = telegram.person("Ana")
    ana.says(f"/start {party.code}")
    others = {"Bo": party.sms("Bo"), "Cy": party.web("Cy"), "Di": party.call("Di")}
    ana.taps("Go")
    ana.taps("Me")
    tapped = set()
    while (view := table.view)["phase"] != "over":
        name = view["waiting_on"][0]
        if name != "Ana":
            others[name].says(random_party.sensible(chance, view, name))
        elif view["phase"] in ("pitch", "tiebreak"):
            ana.says(random_party.sensible(chance, view, name))
        else:
            assert ana.taps(next(iter(ana.buttons))) == ""
            tapped.add(view["phase"])
        assert table.view["version"] > view["version"]
    assert {"grab", "score"} <= tapped and "Game over" in ana.messages[-1].text
    ana.taps("Recap")
    assert [sent.kind for sent in ana.messages[-2:]] == ["text", "photo"]


def test_a_prompt_and_its_button_come_even_where_a_speaker_says_it(party, ana):
    def gains_a_speaker(tx):
        party.host.service.visit(tx, 1).note_fetch(10**6)

    ana.says("2 4")
    party.store.write(gains_a_speaker)
    party.table.moves("2 4")
    assert party.table.view["has_speaker"] and "Your roll" in ana.news() and "Roll" in ana.buttons


def test_a_stale_button_makes_no_move_in_a_later_turn_or_after_undo(party, ana):
    first = ana.buttons
    ana.says("2 4")
    ana.says("undo")
    assert "too late" in ana.taps("Roll", first)
    ana.says("2 4")
    party.table.moves("2 4")
    assert "too late" in ana.taps("Roll", first) and party.table.view["throws"] == 2
    fresh = ana.buttons
    ana.taps("Roll", fresh)
    ana.taps("Roll", fresh)
    assert party.table.view["throws"] == 3
    assert "too late" in ana.taps("Forged", {"Forged": "roll"})


def test_ok_and_no_answer_only_the_question_that_they_came_with(make_chatty):
    party = make_chatty(meaning=True)
    table, ana = party.open(), party.telegram.person("Ana")
    ana.says(f"/start {party.code}")
    table.moves("add Bo", "add Cy", "go")
    assert "Finish the game" in ana.says("I think we should probably end the game there folks")
    about_finishing = ana.buttons
    assert list(about_finishing) == ["OK", "No"]
    ana.taps("No")
    assert "Remove Cy" in ana.says("somebody please throw Cy out of this room")
    assert "too late" in ana.taps("OK", about_finishing)
    ana.taps("OK")
    assert table.view["phase"] != "over" and list(table.column("name")) == ["Ana", "Bo"]


def test_buttons_follow_what_a_script_expects_less_what_would_be_refused(ana, monkeypatch):
    menu = Expected(menu=("sloppy", "spill", "pause"))
    monkeypatch.setattr(SCRIPTS["3man"], "expects", lambda room, player: menu)
    ana.says("/status")
    assert list(ana.buttons) == ["Sloppy", "Pause"]


def test_two_of_their_own_dice_are_a_throw(party, ana):
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Lucky"}
    assert "fresh" in ana.throws(6, forward_origin=origin) and "only 🎲" in ana.throws(6, "🎯")
    assert "other die" in ana.throws(2)
    ana.throws(4)
    assert (party.table.view["dice"], party.table.view["throws"]) == ([2, 4], 1)
    assert "Not your turn" in ana.throws(5)
    party.table.moves("5 5", "Ana")
    ana.throws(1)
    ana.says("undo")
    party.table.moves("undo", "Ana")
    assert "other die" in ana.throws(6)


def test_one_die_is_enough_for_a_split_and_none_counts_where_the_host_throws(party, ana):
    party.table.moves("add Cy")
    ana.says("2 4")
    party.table.moves("5 5")
    party.table.moves(f"Ana and {({'Bo', 'Cy'} - set(party.table.view['waiting_on'])).pop()}")
    ana.throws(6)
    assert len(party.table.view["waiting_on"]) == 1 and "Ana" not in party.table.view["waiting_on"]
    party.table.moves("set dice host")
    assert "SET DICE REAL" in ana.throws(3)
    party.table.moves("finish", "play 3 things")
    assert "nothing to throw" in ana.throws(3)


def test_a_voice_note_holds_up_only_its_sender_and_outlives_a_restart(ears, party, telegram, ana):
    party.hears = False
    assert ana.speaks(encoded(said(THREE_AND_FOUR), "ogg", "libopus")) == "" == ana.says("pause")
    assert "party host" in telegram.person("Cy").says("/start") and telegram.updates == []
    party.restart()
    party.hears = True
    party.settle()
    news, view = ana.news(), party.table.view
    assert news.index('I heard "') < news.index("Paused") and (view["dice"], view["throws"]) == ([3, 4], 1)


def test_what_cannot_be_heard_is_said_so(party, ana):
    assert "type it" in ana.speaks(None)
    assert "words, voice notes" in ana.sends(location={"latitude": 1.0, "longitude": 2.0})
    party.hears = False
    assert ["other voice notes" in ana.speaks(None) for _ in range(5)] == [False] * 4 + [True]


def test_there_is_no_folding_no_cap_and_no_bill(make_chatty):
    party = make_chatty(PARTYHOST_RATE_LIMITS="on", PARTYHOST_SMS_PER_DAY="0")
    party.open()
    zoe = party.telegram.person("Zoë ✨")
    assert "Zoë ✨ is in" in zoe.says(f"/start {party.code}")
    party.table.moves("add Bo", "go", "finish")
    party.wait(3)
    assert "Game over" in (news := zoe.news()) and "$" not in news and party.twilio.attempts == []


def test_long_news_is_cut_to_fit_and_none_is_lost(party, ana):
    text = " ".join(f"{number}{'🎉' * 30}" for number in range(200))
    ana.news()
    party.store.write(lambda tx: Post(party.host.service, tx).send(ana.id, text))
    while running_in(party).write_next():
        pass
    assert ana.news().split() == text.split()


def test_stop_gives_up_the_seat_and_back_gets_it_again(party, ana):
    assert "no more" in ana.says("/stop") and list(party.table.column("name")) == ["Bo"]
    ana.taps("Back")
    assert "Ana" in party.table.column("name")


def test_friends_apart_read_each_others_plans_once_and_get_their_awards(party, telegram):
    table, (ana, bo, cy) = party.open("3things"), map(telegram.person, ("Ana", "Bo", "Cy"))
    for person in (ana, bo, cy):
        person.says(f"/start {party.code}")
    ana.taps("Go")
    ana.taps("Me")
    for person in (bo, cy):
        person.taps("Any")
        person.says(f"{person.name} makes a raft of them all and paddles off.")
        person.taps("Done")
    for _ in range(2):
        ana.taps("2")
    table.moves("finish")
    read = {person: "\n".join(sent.text for sent in person.messages) for person in (ana, bo, cy)}
    for reader, writer in ((ana, bo), (ana, cy), (bo, cy), (cy, bo)):
        assert (
            read[reader].partition("This round")[0].count(f"{writer.name} makes a raft of them all and") == 1
        )
    assert all(table.view["finale"]["epilogue"][0] in text for text in read.values())


def test_the_password_can_follow_a_button_and_is_never_taken_for_a_name(make_chatty):
    ana = make_chatty(PARTYHOST_PASSWORD="red fox").telegram.person("Ana")
    ana.says("/start")
    ana.taps("New 3 Man")
    ana.taps("New 3 Things")
    assert "What is it?" in ana.news() and "not the password" in ana.says("blue fox")
    assert "open for 3 Things" in (reply := ana.says("Red fox")) and "Ana is in" in reply
    assert "password" in ana.says("new 3 man") and "password" not in ana.says("rules")


def test_chats_take_nothing_from_the_texts_that_are_kept_for_the_cap(make_chatty):
    party = make_chatty(PARTYHOST_RATE_LIMITS="on", PARTYHOST_SMS_PER_DAY="8")
    party.open()
    for name in ("Bo", "Cy", "Di"):
        party.telegram.person(name).says(f"/start {party.code}")
    ana = party.sms("Ana")
    while "out of texts" not in ana.says("status"):
        pass
    assert sum(twiml.segments(text.body) for text in party.twilio.texts) >= 7
