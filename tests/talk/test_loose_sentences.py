"""Ordinary sentences are acted on, asked about or answered, and chatter is let pass."""

import pytest

from host.talk.meaning import heads
from host.talk.meaning.catalogue import ROOM_MEANINGS
from host.talk.script import SCRIPTS
from tests.support import loose, phrases
from tests.support.table import Table, three_man, three_things

EVERY_MOMENT = (
    "lobby over host_roll real_roll give race first_judge grab made_up pitch score listening vote".split()
)


@pytest.mark.parametrize(
    "meanings", [ROOM_MEANINGS, *(s.meanings for s in SCRIPTS.values())], ids=lambda m: m.package
)
def test_the_weights_are_those_of_the_examples(meanings):
    assert heads.heads_of(meanings.package).fingerprint == meanings.fingerprint(), "Run: partyhost train"


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=list(SCRIPTS))
def test_every_meaning_can_be_asked_about_or_answered(script):
    table = three_man() if script.game == "3man" else three_things()
    plain = {"rules", "score", "status", "repeat", "automatic"}
    for name, meaning in script.meanings.all.items():
        if meaning.move == "question":
            assert table.asks("Bo", name), name
        elif name not in plain:
            assert all(f"confirm_{move}" in script.wording.events for move in meaning.move.split()), name


def test_the_tuning_set_keeps_to_the_targets():
    outcomes = [loose.judged(row) for row in phrases.rows("loose_tuning.jsonl")]
    assert outcomes.count("right") + outcomes.count("asked") >= 0.92 * len(outcomes)
    assert outcomes.count("wrong") < 0.01 * len(outcomes)


@pytest.mark.parametrize("at", EVERY_MOMENT)
@pytest.mark.parametrize("text", ["im pregnant lol just water for me", "I TOLD YOU im not drinking"])
def test_care_comes_first_in_every_phase(at, text):
    assert phrases.meaning(at, text) == "sober"
    assert phrases.meaning(at, "my sister is pregnant") == ("plan" if at == "pitch" else None)


@pytest.mark.parametrize(
    ("at", "text", "means"),
    [
        ("lobby", "ok everyones here lets do it", "go"),
        ("lobby", "hello?? start the game", "go"),
        ("real_roll", "uber is here, night all", "leave"),
        ("over", "one more!", "again"),
        ("pitch", "wait what was the scenario i was in the kitchen", "card"),
        ("real_roll", "why do i have to drink", "why_drink"),
        ("pitch", "how long is this gonna take", "how_long"),
        ("lobby", "what other games do you have", "games"),
        ("pitch", "skip me im getting a drink", "pass"),
        ("score", "nah thats trash", 0),
        ("score", "10/10 no notes", 3),
        ("listening", "😂😂😂", "cheer"),
        ("first_judge", "ew lol me at the festival in july", "me"),
        ("real_roll", "she got a 5 and 2", [2, 5]),
        ("lobby", "3 rounds", "set"),
        ("lobby", "change my name", "how_to_rename"),
    ],
)
def test_an_ordinary_sentence_gets_what_it_asks_for(at, text, means):
    assert loose.judged({"at": at, "text": text, "means": means}) in ("right", "asked")


@pytest.mark.parametrize(
    ("at", "text"),
    [
        ("score", "I had a lovely time too. Nice to get out of the house for once"),
        ("race", "Oh right I forgot. The shop shuts early on Sundays"),
        ("real_roll", "2mro i am not going to class. Sleep well."),
        ("command", "Finish already... my sister says the film was too long"),
        ("grab", "Dinner is at 7.30 then. Lovely."),
        ("made_up", "Glad the exam went well :) come round later"),
        ("real_roll", "3 4, never mind"),
        ("host_roll", "roll... no wait"),
    ],
)
def test_chatter_moves_nothing(at, text):
    assert phrases.meaning(at, text) in (None, *phrases.QUESTIONS)


def test_a_name_that_sounds_like_a_thing_is_no_plan():
    table = three_things().play("Bo: any", "Cy: kite", "Cy: any", "Di: any", "Bo: aloud", "Ana: skip")
    assert table.says("Cy", "Say hi to Kate for me, see you all tomorrow") is None


@pytest.mark.parametrize(
    "text",
    [
        "Le encanta “Your roll, Ana. Send ROLL.”",
        "A aimé « Your roll: text ROLL. »",
        "„3 Man is on! Ana is the 3 Man. Your roll: text ROLL.“ gefällt mir",
        "Edited to “roll”",
        "Automatic reply: I am in a meeting and will answer later.",
        "I'm driving with Focus turned on. I'll see your message when I get where I'm going.",
        "Enviado desde mi iPhone",
    ],
)
def test_a_reaction_or_an_automatic_reply_is_no_message(text):
    table = three_man(dice="host", channel="text")
    assert table.says("Bo", text) is None and table.reply == "" and table.view()["throws"] == 0
    table.play("Cy: away").says("Cy", text)
    assert table.column("away")["Cy"] and table.reply == ""


def test_a_quotation_in_a_plan_is_no_reaction():
    table = three_things().play(
        "Bo: 1 2 3", "Cy: any", "Di: any", "Bo: I tell the dog “Fetch the fire brigade.”"
    )
    assert "brigade" in table.column("plan", "Bo")["Bo"]


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("so who has the 3 man title at the moment", ["Ana is the 3 Man"]),
        ("hang on why am i drinking for that one", ["3 and 4", "Cy takes 1", "ahead"]),
        ("i was outside, what did i miss just now", ["3 and 4", "Ana is the 3 Man"]),
        ("how many seconds are left on this turn", ["90 seconds"]),
        ("my friend just arrived, how does she get in", ["4821"]),
        ("hello?? is this thing working", ["party host", "Waiting on Bo"]),
        ("add a house rule", ["RULE 9 EVERYONE"]),
    ],
)
def test_questions_of_3_man_are_answered_from_the_game(text, facts):
    table = three_man(channel="text").play("Bo: 3 4")
    table.says("Cy", text)
    assert all(fact in table.reply for fact in facts), table.reply


def test_questions_of_3_things_are_answered_and_no_secret_leaks():
    table = three_things().play("Bo: 1 2 3", "Cy: any", "Di: any", "Bo: the dog digs a secret tunnel")
    assert "dog, fez and rubber duck" in table.play("Bo: remind me which things i ended up with").reply
    assert "secret tunnel" in table.play("Bo: what did i write again, did you get my plan").reply
    assert "8 rounds to go" in table.play("Bo: how many more rounds are there").reply
    assert table.column("plan", "Bo")["Bo"] == "the dog digs a secret tunnel"
    for topic in (name for name, each in SCRIPTS["3things"].meanings.all.items() if each.move == "question"):
        assert "tunnel" not in table.asks("Cy", topic) + table.asks(None, topic) + table.asks(
            None, topic, "Bo"
        )


def test_without_the_model_commands_and_clean_values_still_play():
    table = Table("3man", dice="real")
    table.sense = None
    table.play("Ana: go Ana", "Bo: I rolled a 3 and a 4", "Bo: no, three five", "Cy: im not drinking")
    assert table.says("Ana", "Finish already... the film was too long") is None and table.turn.question


def test_commands_and_clean_values_do_not_wait_for_the_model():
    table = three_man(("Ana", "Bo", "Cy", "Sam Lee"))
    table.sense = pytest.fail
    table.play(
        "Bo: 2 2", "Bo: Cy and Sam Lee", "Cy: five", "Sam Lee: 3", "Bo: double fours", "Ana: whose turn is it"
    )
