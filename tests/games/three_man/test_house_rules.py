"""Standing rules, breaches, earned rules and rows in a sentence."""

import pytest

from host.games.three_man.rules.lawmaking import MAX_RULES
from host.games.three_man.rules.ready_made import READY_MADE
from host.rules.moves import Sender
from host.talk import conversation
from host.talk.pressing import Press
from host.talk.script import SCRIPTS
from tests.support.table import Table, three_man


def without_the_model(table):
    table.sense = None
    return table


def lawful(*rules, **options):
    return three_man(**options).play(*(f"Ana: rule {rule}" for rule in rules or ["no swearing"]))


def making(**options):
    """Bo has earned a rule."""
    return three_man(**options).play("Ana: rule 2 4 make", "Bo: 2 4")


def standing(table):
    return table.view()["standing_rules"]


def rows(table):
    return SCRIPTS["3man"].view(table.room)["house_rules"]


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("RULE no swearing", "no swearing"),
        ("new rule: no first names.", "no first names"),
        ("from now on nobody can point", "nobody can point"),
        ("ok no pointing from now on", "no pointing"),
        ('new rule "no typing" lol', "no typing"),
        ('rule "like" is banned', '"like" is banned'),
        ("Bo is too loud, new rule: no shouting", "no shouting"),
        ("No rule, no swearing,", "no swearing"),
        ("rule no one can say please", "no one can say please"),
        ("rule number one: left hand only", "left hand only"),
        ("new rule: two hands on the cup", "two hands on the cup"),
        ("let's make a rule that {0} <b> is banned", "{0} <b> is banned"),
    ],
)
def test_a_rule_keeps_its_words_and_outlives_the_game(text, rule):
    table = without_the_model(Table("3man"))
    assert standing(table) == [] and table.says("Ana", text) == "rule" and rule in table.said
    assert rule in table.play("Ana: go").said
    table.play("Ana: play 3 things", "Ana: play 3 man")
    assert standing(table) == [rule] and f"1. {rule}" in table.play("Cy: rules").reply


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("if you roll a 9 everybody drinks", "9: everyone takes 1"),
        ("snake eyes means the roller makes a rule", "1-1: roller makes a rule"),
        ("on an eight the person across takes two", "8: player across takes 2"),
        ("nothing happens on 10", "10: nothing"),
        ("if you roll aces everybody drinks", "1-1: everyone takes 1"),
        ("double sixes everyone has to salute, last one drinks", "6-6: race, salute"),
        ("on 2 and 4 last one to clap drinks two", "2-4: race, clap, last takes 2"),
        ("when someone rolls a six the 3 man drinks", "6: 3 Man takes 1"),
        ("if you get a 4 and a 5 the one behind you takes one", "4-5: player behind takes 1"),
        ("new rule: if you roll a 12 you have to dance", "12: you have to dance"),
        ("RULE 1 1 MAKE", "1-1: roller makes a rule"),
        ("rule 1 1 make a toast", "1-1: make a toast"),
    ],
)
def test_a_row_is_said_back_as_it_was_understood(text, row):
    for table in (without_the_model(Table("3man")), three_man().play("Bo: 2 4", "Cy: 2 4", "Di: 2 4")):
        assert table.says("Ana", text) == "rule" and row in table.said
        assert (rows(table), standing(table)) == ([row], [])


@pytest.mark.parametrize(
    "text",
    [
        "from now on I'm taking the bus",
        "rule of thumb is one cup each",
        "rule 1 is so hard",
        "no rule says i can't",
        "if you roll a 9 i'll scream",
        "4 and 6 means everyone drinks",
        "Bo swore he would come",
        "Bo didn't swear",
        "did Bo swear?",
    ],
)
def test_talk_about_rules_changes_nothing(text):
    for table in (lawful(), without_the_model(lawful())):
        table.says("Ana", text)
        assert (standing(table), rows(table), table.sips) == (["no swearing"], [], {})


def test_a_throw_with_what_comes_of_it_is_still_a_throw():
    assert three_man().says("Bo", "4 and 6, everybody drinks") == "dice"


def test_limits_are_named():
    table = lawful(*(f"no {letter}ing" for letter in "bcdfghjk"))
    assert table.refuses("Ana", "rule no hats") == table.refuses("Cy", "rule no hats") == "too_many_rules"
    assert table.refuses("Ana", "rule No bing!") == "rule_stands"
    assert table.refuses("Ana", "rule no " + "very " * 20 + "long rules") == "too_long"
    assert table.refuses("Ana", "rule 9 banana") == "bad_rule"
    table.play("Ana: rule 2 4 make", "Bo: 2 4", "Bo: no hats")
    assert "no bing" in table.said and len(standing(table)) == MAX_RULES and standing(table)[-1] == "no hats"


@pytest.mark.parametrize(
    "text",
    ["drop rule 2", "DROP 2", "remove rule two", "scrap the second rule", "get rid of the pointing rule"],
)
def test_the_leader_drops_a_rule(text):
    table = without_the_model(lawful("no swearing", "no pointing", "no hats"))
    assert table.refuses("Cy", text) == "leader_only" and table.refuses("Ana", "drop rule 7") == "which_rule"
    assert standing(table.play(f"Ana: {text}")) == ["no swearing", "no hats"]
    assert len(standing(table.play("Ana: undo"))) == 3


def test_a_rules_own_words_do_not_drop_the_wrong_one():
    table = lawful("groan at every three", "no first names", "we all stand", "dont drop the dice")
    assert table.says("Ana", "drop it, the rule is fine") != "drop"
    assert "we all stand" not in standing(table.play("Ana: drop rule three"))
    assert standing(table.play("Ana: drop the first rule")) == ["no first names", "dont drop the dice"]
    assert standing(table.play("Ana: drop all the rules")) == []


def test_anybody_else_proposes_and_the_leader_decides():
    table = three_man(channel="text").play("Cy: new rule no hats")
    assert standing(table) == [] and "ALLOW" in table.texts["Ana"] and "Ana" in table.reply
    table.play("Di: on a nine everybody drinks")
    assert table.refuses("Bo", "allow") == "leader_only"
    assert "no hats" in table.play("Ana: veto").reply and rows(table) == []
    assert standing(table.play("Ana: ok")) == ["no hats"]
    table.play("Cy: rule no socks", *["Bo: 2 5"] * 3)
    assert table.says("Ana", "ok") is None and standing(table.play("Ana: allow Cy"))[-1] == "no socks"


@pytest.mark.parametrize(
    ("text", "sips"),
    [
        ("SIP BO", 1),
        ("sip bo 2", 2),
        ("foul on Bo", 1),
        ("Bo swore!", 1),
        ("Bo broke rule 2", 1),
        ("Bo broke the rule", 1),
        ("drink, Bo", 1),
        ("rule 2, Bo!", 1),
        ("Bo just pointed", 1),
    ],
)
@pytest.mark.parametrize("caller", ["Cy", None])
def test_a_breach_is_called_once_between_throws_and_its_target_may_undo_it(caller, text, sips):
    table = without_the_model(lawful("no swearing", "no pointing"))
    assert table.says(caller, text) == "sip" and table.sips == {"Bo": sips}
    assert table.refuses(caller, "sip Di").endswith("called_already")
    assert table.refuses("Di", "undo") == "undo_not_yours"
    assert table.play("Bo: undo").sips == {} and "the foul on Bo" in table.said
    table.says(caller, "sip Di"), table.play("Bo: 2 4"), table.says(caller, "sip Di")
    assert table.sips == {"Di": 2} and table.play("Di: undo").sips == {"Di": 1}


def test_a_breach_needs_a_rule_and_takes_the_same_care():
    assert three_man().refuses("Cy", "sip Bo") == "no_rule_stands"
    table = lawful(sip_cap=4, channel="text").play("Di: sober")
    assert table.refuses("Cy", "sip Bo 3") == "bad_breach"
    table.play("Cy: sip Bo 2")
    assert "UNDO" in table.texts["Bo"] and "sip" not in table.texts["Bo"].lower()
    table.play("Ana: sip Di")
    assert [(b["sips"], b["told"], b["water"]) for b in table.view()["dealt"]] == [(2, 1, 1), (1, 0, 0)]


def test_drink_bo_is_asked_about_when_the_dice_have_just_said_so():
    table = lawful().play("Bo: 2 5")
    assert table.says("Di", "drink, Cy") is None and table.turn.question
    assert table.play("Di: ok").sips == {"Cy": 2}
    assert lawful().play("Bo: 1 4").says("Di", "Cy drinks") == "loser"


def test_sip_is_still_a_name():
    table = lawful(names=("Ana", "Bo", "Sip", "Foul")).play("Bo: 2 2")
    assert table.says("Bo", "Sip and Ana") == "give" and table.play("Ana: sip Sip").sips == {"Sip": 1}


def test_what_only_the_model_hears_is_asked_about_unless_it_is_sure():
    table = lawful()
    assert table.says("Ana", "nobody is allowed to mention cheese") is None and table.turn.question
    assert standing(table.play("Ana: ok"))[-1] == "nobody is allowed to mention cheese"
    assert table.says("Cy", "caught Bo yawning") is None and table.turn.question
    assert table.play("Cy: give Bo two for swearing").sips == {"Bo": 2}


@pytest.mark.parametrize(
    ("who", "text", "rule"),
    [
        ("Bo", "no hats", "no hats"),
        ("Bo", "RULE no hats", "no hats"),
        ("Bo", "name calling is banned", "name calling is banned"),
        (None, "Cy has to sing", "Cy has to sing"),
        (None, "new rule no hats", "no hats"),
        ("Bo", "2", None),
        ("Bo", "the second one", None),
    ],
)
def test_a_roll_earns_a_rule(who, text, rule):
    for table in (making(), without_the_model(making())):
        offers = table.view()["ready_rules"]
        assert (table.phase, table.waiting) == ("make", ["Bo"]) and all(each in table.said for each in offers)
        assert table.says("Bo", "hmm let me think") is None and table.refuses("Bo", "3 4") == "not_now"
        table.says(who, text)
        assert (standing(table), table.phase) == ([rule or offers[1]], "roll")
        assert len(standing(table.play("Bo: rule no socks"))) == 1


@pytest.mark.parametrize("how", ["Bo: pass", "Ana: skip", "Bo: away", None])
def test_a_rule_that_is_not_made_in_time_is_kept_with_its_draft(how):
    table = making()
    draft = Press("draft", text="rule", fields={"words": "no ha"})
    table.keep(conversation.press(table.room, Sender(table.player("Bo").id), "web", draft, table.around))
    table.play(how) if how else table.time_out()
    assert table.phase == "roll" and table.view("Bo")["drafts"]["Bo"] == {"rule": {"words": "no ha"}}
    assert standing(table.play("Bo: rule no hats")) == ["no hats"] and not table.view("Bo")["drafts"]


def test_the_rule_comes_before_the_doubles_and_every_ready_one_can_be_keyed():
    table = three_man().play("Ana: rule 1 1 make", "Bo: 1 1")
    for text in READY_MADE:
        table.room.state.tasks[0].offers = [text]
        assert table.consider("Bo", text).understood == "ready_rule", text
    assert table.play("Bo: 1").phase == "give"


def test_a_caller_keys_a_rule(party):
    table = party.open("3man", dice="real")
    party.web("Ana")
    bo = party.call("Bo")
    table.moves("rule 2 4 make", "go Ana")
    bo.waits(), bo.presses("24")
    offers = table.view["ready_rules"]
    bo.presses("3")
    assert table.view["standing_rules"] == [offers[2]]


def test_rules_come_up_now_and_then_and_in_the_finale():
    table = lawful("no hats").play("Cy: sip Bo", "Di: sip Bo")
    said = [table.play(f"{table.waiting[0]}: 2 4").said for _ in range(12)]
    assert [turn for turn, words in enumerate(said, 1) if "no hats" in words] == [4, 8, 12]
    table.play("Cy: sip Bo", "Ana: finish")
    chapter = table.memory.night[-1]
    titles = {each.name: each.title for each in chapter.standings}
    assert [titles[name] for name in ("Ana", "Bo", "Cy")] == ["The Lawgiver", "The Outlaw", "The Sheriff"]
    assert "no hats" in chapter.epilogue and "3 fouls" in chapter.epilogue


@pytest.mark.parametrize("text", ["no I didnt", "what? thats not fair", "I never said it"])
def test_whoever_denies_a_foul_is_offered_its_undo(text):
    table = lawful()
    table.says("Di", "my uber is here, night all")  # A question that they never answer.
    table.play("Bo: 2 6", "Ana: sip Di")
    assert table.says("Bo", text) is None and "foul" not in table.reply
    assert table.says("Di", text) is None and "Take back the foul on you?" in table.reply
    assert table.play("Di: ok").sips == {}


@pytest.mark.parametrize("text", ["sip Bo and Di", "foul on Bo and Di", "sip everyone"])
@pytest.mark.parametrize("caller", ["Cy", None])
def test_a_foul_on_several_is_told_how(caller, text):
    assert lawful().refuses(caller, text) == "one_culprit"


def test_a_row_that_names_a_player_is_asked_about():
    for table in (Table("3man"), three_man()):
        assert table.says("Ana", "if you roll a 5 Bo drinks") is None
        assert rows(table.play("Ana: ok")) == ["5: Bo drinks"]


def test_a_late_allow_is_no_rule_and_an_apology_is_no_part_of_one():
    table = Table("3man")
    assert table.says("Ana", "allow") is None and "rule" not in table.reply
    assert standing(making().play("Bo: no wait, everybody has to whisper")) == ["everybody has to whisper"]


@pytest.mark.parametrize(("text", "sips"), [("Bo swore too", 1), ("foul Bo too", 2), ("Bo is singing", 1)])
def test_a_breach_is_heard_by_the_sense_of_its_words(text, sips):
    assert lawful("no swearing", "nobody may sing").play(f"Cy: {text}").sips == {"Bo": sips}
