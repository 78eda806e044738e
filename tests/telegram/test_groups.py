import random
import re

import pytest

from host.service.limits import HOUR
from host.store import rooms
from host.telegram.words import say
from tests.support import random_party
from tests.support.fake_telegram import NAME
from tests.telegram.gathering import big_screen, gather
from voice import audio


def test_a_whole_game_has_its_lines_in_the_group_and_its_secrets_in_private(party):
    (group, people, table), chance, lines = gather(party, "3 Things"), random.Random(2), {}
    group.says(people["Ana"], f"/set@{NAME} laps 1")
    group.taps(people["Ana"], "Go")
    group.taps(people["Bo"], "Me")
    for command in ("/web", "/screen", "/score", "/more"):
        assert group.says(people["Ana"], command) == ""
    while (view := table.view)["phase"] != "over":
        lines |= {line["id"]: line["text"] for line in view["lines"]}
        person = people[view["waiting_on"][0]]
        if view["phase"] == "grab":
            assert "start=" in group.buttons["Answer in private"]
            person.taps(next(iter(person.buttons)))
        elif view["phase"] == "score":
            assert list(group.buttons) == ["0", "1", "2", "3", "Cheer"]
            group.taps(person, "3" if view["pitcher"] == "Cy" else "1")
        else:
            group.says(person, random_party.sensible(chance, view, person.name), as_reply=True)
        assert table.view["version"] > view["version"]
    group.taps(people["Bo"], "Recap")
    group.taps(people["Cy"], "Recap", group.messages[-2].buttons)
    del lines[1]  # The group has an opening of its own.
    public = "\n".join(sent.text for sent in group.messages)
    private = "\n".join(sent.text for person in people.values() for sent in person.messages)
    assert len(lines) > 20 and all(line in public and line not in private for line in lines.values())
    for secret in ("Your total", "Or MORE", "/join/", "/screen/", "/recap/delete/", "You have 0 rations"):
        assert secret in private and secret not in public
    assert "buys me time" not in private
    assert all(line.startswith("Your total") for line in private.splitlines() if "0 to 3" in line)
    assert [sent.kind for sent in group.messages].count("photo") == 1


def test_a_fast_game_keeps_within_twenty_a_minute_and_loses_no_line(make_chatty):
    party = make_chatty(PARTYHOST_RATE_LIMITS="on")
    party.telegram.limits_groups = True
    (group, people, table), lines = gather(party, "3 Man", ("Ana", "Bo")), []
    table.moves("set dice real", "go")
    for _ in range(50):
        group.says(people[table.view["waiting_on"][0]], "2 4", as_reply=True)
        lines.append(table.view["lines"][-1]["text"])
        party.wait(1.5, step=2)
    party.wait(4)
    told = iter("\n".join(sent.text for sent in group.messages).splitlines())
    assert table.view["throws"] == 50 and all(line in told for line in lines)
    assert 20 < len(group.messages) < 30


def test_a_player_who_has_not_started_the_bot_is_led_to_it_and_finds_their_secrets_there(party, telegram):
    group, people, table = gather(party, "3 Things", ("Ana", "Bo"))
    cy = telegram.person("Cy")
    group.taps(cy, "Join")
    group.taps(people["Ana"], "Go")
    group.taps(people["Ana"], "Me")
    [payload] = re.findall(rf"Cy, .* https://t.me/{NAME}\?start=(\w+)", group.news())
    assert cy.messages == [] and "Grab 3" in cy.says(f"/start {payload}")
    cy.taps("Any")
    assert len(table.column("things")["Cy"]) == 3


def test_a_room_from_elsewhere_is_brought_by_its_link_and_only_to_one_group(party, telegram):
    ana, bo = telegram.person("Ana"), telegram.person("Bo")
    party.open()
    ana.says(f"/start {party.code}")
    start = f"/start@{NAME} " + ana.buttons["Play in a group"].partition("startgroup=")[2]
    group, other = telegram.group(ana), telegram.group(bo)
    assert party.code in group.says(ana, start)
    texter = party.sms("Cy")
    assert "Cy" in group.news() and "another group" in other.says(bo, start)
    group.taps(ana, "Go")
    assert "This is 3 Man" in group.news() and other.news() == "" and texter.inbox


def test_clumsy_taps_open_one_room_seat_each_person_once_and_move_only_in_turn(party, telegram):
    ana, twin, go, watcher = (telegram.person(name, last_name="Lee") for name in ("Ana", "Ana", "Go", "Di"))
    group = telegram.group(ana)
    door = group.buttons
    group.taps(ana, "New 3 Man")
    assert "already" in group.taps(twin, "New 3 Things", door) and len(party.store.read(rooms.ids)) == 1
    for person in (twin, twin, go):
        group.taps(person, "Join")
    table = big_screen(party)
    assert list(table.column("name"))[:2] == ["Ana", "Ana L"] and len(table.view["players"]) == 3
    assert "Ana says when" in group.taps(twin, "Go")
    group.says(ana, "/go Ana")
    assert "Ana L" in group.taps(ana, "Roll") and "/join" in group.taps(watcher, "Roll")
    first = group.buttons
    assert table.view["throws"] == 0
    group.taps(twin, "Roll", first)
    assert "too late" in group.taps(twin, "Roll", first) and table.view["throws"] == 1


@pytest.mark.parametrize("privacy", [True, False])
def test_table_talk_is_no_move_and_dice_in_reply_are(party, telegram, privacy):
    telegram.privacy = privacy
    group, people, table = gather(party, "3 Man", ("Ana", "Bo"))
    table.moves("set dice real", "go Ana")
    bo = people["Bo"]
    assert group.says(bo, "roll") == group.says(bo, "/roll@another_bot") == ""
    assert "as yourself" in group.says(bo, "/roll", sender_chat=group.chat)
    for value in (2, 4):
        group.says(bo, dice={"emoji": "🎲", "value": value}, as_reply=privacy)
    assert (table.view["dice"], table.view["throws"], bo.news()) == ([2, 4], 1, "")


def test_with_the_switch_on_it_speaks_the_card_and_the_finale(party):
    group, people, table = gather(party, "3 Things")
    table.moves("go")
    group.taps(people["Ana"], "Me")
    assert "speak" in group.says(people["Bo"], "/voice")
    table.moves("redraw", "finish")
    notes = [sent.file for sent in group.messages if sent.kind == "voice"]
    assert len(notes) == 2 and all(audio.decode(note, 8000).seconds > 2 for note in notes)
    group.says(people["Bo"], "/voice off")
    table.moves("again", "finish")
    assert sum(sent.kind == "voice" for sent in group.messages) == 2


def test_when_the_bot_is_removed_the_game_goes_on_in_private(party):
    group, people, table = gather(party, "3 Man", ("Ana", "Bo"))
    table.moves("go Ana")
    group.set_bot("kicked", people["Ana"])
    assert "play on here" in people["Bo"].news()
    people["Bo"].taps("Roll")
    assert "Bo rolled" in people["Bo"].news()


def test_a_member_who_opens_a_room_in_private_is_told_its_code(party):
    group, people, _ = gather(party, "3 Man", ("Ana", "Bo"))
    group.news()
    assert people["Bo"].says("/new 3 things").startswith(f"Room {big_screen(party).code} is open")
    assert "Bo" in group.news() and big_screen(party).column("channel") == {"Bo": "telegram"}


def test_a_password_is_never_asked_for_in_a_group(make_chatty):
    party = make_chatty(PARTYHOST_PASSWORD="sesame")
    ana = party.telegram.person("Ana")
    group = party.telegram.group(ana)
    assert "in private" in group.taps(ana, "New 3 Man") and party.store.read(rooms.ids) == []
    assert f"https://t.me/{NAME}" in group.messages[-1].text
    assert "is open" in ana.says("/new 3 man sesame")


def test_what_everybody_may_know_is_answered_in_the_group_and_sends_no_private_message(party):
    group, people, table = gather(party, "3 Man")
    ana, bo = people["Ana"], people["Bo"]
    group.says(ana, "/set sloppy on")
    group.says(ana, "/go Ana")
    assert "Points" in group.says(bo, "/score")
    group.says(bo, "/rule no swearing")
    assert group.taps(bo, "Allow") and table.view["standing_rules"] == []
    group.taps(ana, "Allow")
    assert table.view["standing_rules"] == ["no swearing"] and list(group.buttons) == ["Roll"]
    assert ana.news() == bo.news() == ""


def test_a_player_who_has_not_started_the_bot_is_not_nagged(party, telegram):
    (group, _, _), cy = gather(party, "3 Things", ("Ana", "Bo")), telegram.person("Cy")
    group.taps(cy, "Join")
    for _ in range(3):
        group.says(cy, "haha", as_reply=True)
    assert sum("tap Start" in sent.text for sent in group.messages) == 1


def test_the_seventeenth_is_pointed_to_the_audiences_buttons(party, telegram):
    group, _, table = gather(party, "3 Things", ("Ana",))
    table.moves("add " + " ".join(f"Guest{letter}" for letter in "ABCDEFGHIJKLMNO"))
    assert "buttons here" in group.taps(telegram.person("Zed"), "Join")


def test_3_man_needs_no_private_chat_even_for_a_clumsy_player(party, telegram):
    ana, bo = telegram.person("Ana"), telegram.person("Bo")
    group = telegram.group(ana)
    group.taps(ana, "New 3 Man")
    assert "Bo" in group.says(bo, "I'm in!", as_reply=True)
    assert "Bo: Only Ana" in group.says(bo, "/go") and group.says(bo, "/go") == ""
    assert "host or real" in group.says(ana, "/set dice reel")
    group.says(ana, "/set dice real")
    assert "reply to me with 🎲" in group.says(ana, "/go Ana")
    assert "Not your turn" in group.says(ana, "/roll") and group.says(ana, "haha", as_reply=True) == ""
    assert "🎲" not in group.says(bo, "2 4", as_reply=True)
    assert "Doubles" in group.says(telegram.person("Di"), "Rules?", as_reply=True)
    assert "/join" in group.says(bo, "/help") and "join" in telegram.menus["all_group_chats"]
    assert not any("tap Start" in sent.text for sent in group.messages)
    assert "/join/" not in group.says(bo, "/web") and "/join/" in bo.says("/start")


def test_the_group_is_told_how_a_plan_reaches_the_bot_and_hears_no_refusal_that_lists_things(party):
    group, people, table = gather(party, "3 Things")
    table.moves("go")
    group.taps(people["Ana"], "Me")
    assert group.says(people["Bo"], "/skip") == group.says(people["Bo"], "/blah") == ""
    for name in ("Bo", "Cy"):
        people[name].taps("Any")
    assert "as a reply to me" in group.news()


@pytest.mark.parametrize("hours", [1, 13, 23.9])
def test_what_was_held_for_a_member_comes_when_they_start_the_bot_within_a_day(party, telegram, hours):
    (group, people, _), cy = gather(party, "3 Things", ("Ana", "Bo")), telegram.person("Cy")
    group.taps(cy, "Join")
    for _ in range(3):
        party.now += hours * HOUR / 3
        group.says(people["Ana"], "/set laps 2")  # So that the room stays open.
    assert say("member", code=big_screen(party).code) in cy.says("/start")


def test_a_mention_of_a_longer_name_is_not_the_bots(party, telegram):
    telegram.privacy = False
    group, people, _ = gather(party, "3 Man", ("Ana", "Bo"))
    assert group.says(telegram.person("Di"), f"@{NAME}_fan hello") == ""
    assert "Doubles" in group.says(people["Bo"], f"@{NAME.upper()} rules")
