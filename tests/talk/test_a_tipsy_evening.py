"""Things that guests say in their own words, and what they must get for it."""

import pytest

from host.talk.hearing.introductions import introduction, opening_of
from tests.support.table import Table, three_man, three_things


@pytest.mark.parametrize("start", [three_man, three_things])
@pytest.mark.parametrize(
    "text", ["lets stop here", "lets stop", "ok we can stop now", "thats enough for tonight"]
)
def test_a_wish_to_stop_finishes_the_game_after_an_ok(start, text):
    table = start()
    assert table.refuses("Cy", text) == "leader_only"
    assert table.says("Ana", text) is None and table.reply.startswith("Finish the game")
    assert table.play("Ana: ok").phase == "over"


def test_a_page_is_not_asked_whether_to_stop_its_texts():
    table = three_man()
    table.sense = lambda query: {"stop_texts": 0.6}
    table.says("Cy", "make it all go quiet somehow")
    assert table.turn.question is None


@pytest.mark.parametrize("has_model", [True, False])
@pytest.mark.parametrize("text", ["Cy won the race", "i won!!", "Di was first", "Ana and Di won"])
def test_the_winner_of_a_race_is_not_taken_for_its_loser(text, has_model):
    table = three_man().play("Bo: 1 4")
    table.sense = table.sense if has_model else None
    table.says("Cy", text)
    assert table.phase == "race" and table.turn.question is None and "was last" in table.reply
    assert table.play("Cy: I won and Di was last").sips == {"Di": 1}


def test_a_texter_can_ask_who_won_and_for_their_own_award():
    table = three_man(channel="text").play("Bo: 3 4", "Bo: 5 6", "Bo: 2 6", "Cy: 2 5", "Ana: finish")
    assert table.play("Di: who won").reply.startswith("Bo won. Points (fewest wins): Ana 2")
    own = next(each for each in table.memory.night[-1].standings if each.name == "Di")
    for text in ("what was my award", "what did i win?"):
        assert f"{own.title}, {own.why}." in table.play(f"Di: {text}").reply
    table.join("Eve")
    assert "no award" in table.play("Eve: whats my award").reply


def test_the_other_game_needs_an_ok_only_in_mid_game():
    table = three_man()
    assert table.says("Ana", "lets do the other game") is None and "3 Things?" in table.reply
    assert table.play("Ana: finish", "Ana: lets do the other game").room.game == "3things"


def test_asking_when_we_start_starts_nothing():
    table = Table("3man").play("Ana: when do we start", "Bo: when do we start")
    assert table.phase == "lobby" and table.reply.endswith("Ana says when we start.")


@pytest.mark.parametrize(
    ("game", "role", "text"),
    [
        ("3man", "three_man", "ok lets start, Cy is the three man"),
        ("3man", "three_man", "lets go and make Cy the 3 man"),
        ("3man", "three_man", "go, Cy is 3 man"),
        ("3things", "judge", "start with Cy as our first judge"),
        ("3things", "judge", "lets begin, Cy judges first"),
    ],
)
def test_go_may_say_what_it_makes_of_a_player(game, role, text):
    assert Table(game).play(f"Ana: {text}").view()[role] == "Cy"


@pytest.mark.parametrize(
    ("game", "role", "text", "name"),
    [
        ("3man", "three_man", "Cy is the three man", "Cy"),
        ("3man", "three_man", "make Cy the 3 man", "Cy"),
        ("3man", "three_man", "Cy's the 3 man", "Cy"),
        ("3man", "three_man", "I'll be the three man", "Ana"),
        ("3things", "judge", "Cy judges first", "Cy"),
    ],
)
@pytest.mark.parametrize("sender", ["Ana", None])
def test_a_role_alone_starts_the_game_after_an_ok(game, role, text, name, sender):
    table = Table(game)
    sender = "Ana" if name == "Ana" else sender
    assert table.refuses("Bo", text) == "leader_only"
    assert table.says(sender, text) is None and table.reply.startswith(f"Start now, with {name} as")
    assert table.says(sender, "ok") == "go" and table.view()[role] == name


@pytest.mark.parametrize(("judge", "text"), [("room", "Cy is the judge"), ("players", "who is the judge")])
def test_no_start_is_offered_without_a_player_who_can_have_the_role(judge, text):
    table = Table("3things", judge=judge)
    table.says("Ana", text)
    assert table.turn.question is None and table.phase == "lobby"


def test_a_changed_option_is_confirmed_in_a_sentence():
    assert Table("3man").play("Ana: we're using real dice btw").said.startswith("Real dice it is")
    assert Table("3things").play("Ana: set judge room").reply.startswith("Everybody will vote on the plans.")
    assert Table("3man").play("Ana: set turn 60").reply.startswith("I've set turn seconds to 60.")


@pytest.mark.parametrize(
    ("text", "name"), [("um it's 5272 I think", ""), ("5272 right?", ""), ("Hope here, 5272 i guess", "Hope")]
)
def test_a_doubt_about_the_code_is_no_name(text, name):
    heard = introduction(opening_of(text))
    assert (heard.code, heard.name) == ("5272", name)


def test_a_thing_may_lose_a_letter_that_changes_its_sound():
    table = three_things()
    table.lay_out("anchor", "duct tape", "donuts")
    assert len(table.play("Bo: ill have the ancor, duck tape and the donuts").column("things")["Bo"]) == 3


def test_a_writers_thats_it_is_no_ok_to_being_away():
    table = three_things().play("Bo: dog fez kazoo", "Ana: whistle", "Bo: I ride the dog out of there")
    table.says("Bo", "my uber is here, night all")
    assert table.turn.question and table.says("Bo", "that's it") == "done"


def test_an_old_whistle_is_not_texted_later():
    table = three_things(channel="text").play("Bo: dog fez kazoo", "Bo: aloud", "Cy: goat", "Ana: whistle")
    assert "Whistle" in table.texts["Cy"] and "Whistle" not in table.play("Bo: score").reply


DENIALS = ["no I wasnt", "I wasn't last!!", "no way, Di was", "it was Di", "what? no I was first", "wasnt me"]


@pytest.mark.parametrize("text", DENIALS)
def test_whoever_denies_being_last_is_told_who_can_undo_it(text):
    table = three_man(channel="text").play("Bo: 1 4", "Di: Cy", f"Cy: {text}")
    assert "ask Di or Ana to UNDO" in table.reply and table.sips == {"Cy": 1}


@pytest.mark.parametrize("call", [("Bo: 1 4", "Di: Ana"), ("Di: sloppy Ana",), ("Di: spill Ana",)])
def test_a_leader_who_denies_a_call_is_offered_undo(call):
    table = three_man(sloppy=True, spill=True).play(*call)
    assert table.says("Ana", "no I did not") is None and table.reply.startswith("Take back the")
    assert table.says("Ana", "ok") == "undo" and table.sips == {}


@pytest.mark.parametrize(
    ("name", "text"),
    [("Cy", "oh no"), ("Cy", "yeah I was last"), ("Cy", "no more pizza"), ("Bo", "no I wasnt")],
)
def test_a_groan_or_a_bystander_denies_nothing(name, text):
    table = three_man().play("Bo: 1 4", "Di: Cy")
    table.says(name, text)
    assert "UNDO" not in table.reply and table.turn.question is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("5272 Di sorry im late", "Di"),
        ("sorry im late its Di 5272", "Di"),
        ("5272 mary jo what did i miss", "Mary Jo"),
        ("5272 Di here. I'm on my way", "Di"),
        ("5272 sorry im late", ""),
    ],
)
def test_a_latecomers_remark_is_no_part_of_their_name(text, name):
    assert introduction(opening_of(text)).name == name


def planned(**options):
    """Bo's plan is before the judge."""
    table = three_things(("Ana", "Bo", "Cy"), **options).play("Bo: dog fez kazoo", "Cy: goat canoe tuba")
    return table.play("Bo: I ride the dog out of there", "Bo: done", "Cy: aloud")


@pytest.mark.parametrize("count", ["ill give him two", "so im gonna give it a 2", "he gets 2"])
def test_the_words_that_give_a_count_are_no_part_of_the_remark(count):
    table = planned().play(f"Ana: thats pretty clever {count}")
    assert [(award.count, award.remark) for award in table.room.state.awards] == [(2, "thats pretty clever")]


def test_the_judge_is_texted_only_what_was_added_to_a_plan():
    table = planned(channel="text").play("Bo: and the fez is for morale")
    assert table.texts["Ana"] == "Bo adds: and the fez is for morale. Text 0 to 3 for Bo."


def test_a_texter_whom_the_whistle_catches_with_nothing_is_told_so():
    table = three_things(("Ana", "Bo", "Cy"), channel="text").play("Bo: dog fez kazoo", "Ana: whistle")
    assert table.texts["Cy"].startswith("Whistle! Cy has no Things")
    table.wait(15)
    assert table.refuses("Cy", "ok the goat then") == "grab_too_late"


def test_a_last_chance_to_grab_is_texted_once():
    table = three_things(channel="text").play("Ana: whistle")
    assert "Last chance" in table.texts["Bo"]
    table.wait(8)
    assert "3 seconds" in table.said and table.texts == {}


def test_a_wish_for_one_lap_is_no_wish_to_start():
    assert Table("3things").play("Ana: lets just do one lap").view()["options"]["laps"] == 1
