import pytest

from host.games.three_things.rules import twists
from host.phone import gsm
from host.rules.moves import Sender
from host.talk import conversation
from host.talk.pressing import Press
from tests.games.three_things.voting import grab_all, picking, things_of, vote, write_all
from tests.support.table import Table, three_things


@pytest.fixture
def twisted(monkeypatch):
    def start(name, **options):
        monkeypatch.setattr(twists, "FIRST_ROUND", 1)
        monkeypatch.setattr(twists, "TWISTS", {name: twists.TWISTS[name]})
        return three_things(twists=True, **options)

    return start


def press(table, name, move, **values):
    player = table.player(name)
    return table.keep(
        conversation.press(table.room, Sender(player.id), "web", Press(move, **values), table.around)
    )


def test_each_fits_one_text_and_does_something():
    assert len(twists.TWISTS) >= 8
    for twist in twists.TWISTS.values():
        assert twist != type(twist)(twist.text, twist.in_secret)
        for text in (twist.text, twist.in_secret):
            assert gsm.segments(f"Twist! {text} {twists.DOUBLE}") == 1


def test_they_come_from_round_two_with_the_card_and_none_twice():
    table, texts = picking(twists=True, rounds=12, channel="text"), []
    while table.room.running:
        texts.append(twist := table.view()["twist"])
        assert not twist or (twist in table.said and twist in table.texts["Bo"])
        for name in ("Bo", "Cy", "Di"):
            table.says(name, "score")
        grab_all(table).play("Ana: skip")
    bent = [text for text in texts if text]
    assert texts[0] is None and texts[1] and texts[-1] == twists.DOUBLE
    assert 6 <= len(bent) == len(set(bent)) < 11 and table.view()["twist"] is None


def test_the_last_round_counts_double():
    table = picking(twists=True, rounds=2)
    for _ in range(2):
        vote(write_all(table), Ana="Bo", Bo="Ana", Cy="Bo", Di="Bo")
    assert table.rations == {"Ana": 3, "Bo": 9, "Cy": 0, "Di": 0}


def test_a_mended_score_counts_double_too(twisted):
    table = twisted("hurry")
    table.room.state.worth = 2
    assert write_all(table).play("Ana: 1", "Ana: Bo 3").rations["Bo"] == 6


def test_a_trade_goes_to_the_next_seat_and_reopens_an_early_plan(twisted):
    table = twisted("trade").play("Bo: 1 2 3", "Bo: The dog digs, the fez hides me, the rubber duck floats.")
    table.play("Cy: 4 5 6", "Di: 7 8 9")
    assert [things_of(table, name)[0] for name in ("Bo", "Cy", "Di")] == ["tuba", "dog", "kazoo"]
    assert table.column("uncovered", "Bo")["Bo"] == ["tuba"] and "Bo" in table.waiting


def test_a_rival_picks_the_third_even_at_the_whistle(twisted):
    table = twisted("rival", things="free").play("Bo: oar, wig, jam", "Cy: drum", "Ana: whistle")
    assert things_of(table, "Cy")[::2] == ["drum", "jam"] and things_of(table, "Bo")[:2] == ["oar", "wig"]
    assert len(things_of(table, "Bo")) == 3 and things_of(table, "Di") == []


def test_one_thing_breaks(twisted):
    table = twisted("breakage").play("Bo: 1 2 3", "Ana: whistle")
    assert len(set(things_of(table, "Bo")) & {"dog", "fez", "rubber duck"}) == 2


@pytest.mark.parametrize("things", ["chips", "free"])
def test_a_shared_thing_stays(twisted, things):
    table = twisted("one_for_all", things=things)
    [thing] = things_of(table, "Bo")
    assert things_of(table, "Di") == [thing] and thing in table.view()["twist"]
    assert table.refuses("Di", f"drop {thing}") == "twist_keeps"
    assert len(things_of(table.play("Ana: redraw", "Di: any"), "Di")) == 3


def test_dealt_hands_skip_the_grab(twisted):
    table = twisted("lucky_dip", channel="text")
    assert table.phase == "pitch" and all(thing in table.texts["Bo"] for thing in things_of(table, "Bo"))


def test_half_the_time(twisted):
    assert grab_all(twisted("hurry")).view()["seconds_left"] == 60


def test_ten_words_by_message_by_form_and_when_time_runs_out(twisted):
    table, long = grab_all(twisted("ten_words").play("Bo: 1 2 3", "Cy: 4 5 6")), "a b c d e f g h j k l"
    assert table.refuses("Bo", "The dog digs a deep hole in the lawn and then sits on it") == "twist_length"
    table.play("Bo: The dog digs a deep hole, the rubber duck floats in it")
    assert table.refuses("Bo", "The fez hides me") == "twist_adds_up"
    assert press(table, "Cy", "plan", fields={"goat": long}).refusal.code == "twist_length"
    press(table, "Cy", "draft", text="plan 1", fields={"goat": long})
    assert table.play("Ana: skip").column("plan", "Cy")["Cy"] == f"goat: {long[:-2]}"


def test_banned_words(twisted):
    table = grab_all(twisted("no_me").play("Bo: 1 2 3", "Cy: 4 5 6"))
    assert table.refuses("Bo", "I’ll ride the dog home") == "twist_word"
    press(table, "Cy", "draft", text="plan 1", fields={"goat": "eats my map"})
    assert table.play("Ana: skip").column("plan", "Cy")["Cy"] == "goat: eats bleep map"


def test_a_lone_player_gets_none_that_needs_company():
    table = Table("3things", ("Ana",), helpers=("judge",), judge="auto", twists=True, rounds=25).play(
        "Ana: go"
    )
    seen = set()
    while table.room.running:
        seen.add(table.room.state.twist)
        table.play("Ana: pass")
    assert len(seen) > 4 and not any(twist.passes or twist.shared for twist in seen if twist)


def test_things_that_everybody_holds_are_not_listed_with_each_plan(monkeypatch):
    monkeypatch.setattr(twists, "FIRST_ROUND", 1)
    monkeypatch.setattr(twists, "TWISTS", {"same_boat": twists.TWISTS["same_boat"]})
    table = picking(twists=True, channel="text")
    things = things_of(table, "Bo")
    table.play(*(f"{name}: Wait for morning. DONE" for name in table.waiting))
    assert "1) Wait for morning." in table.texts["Bo"] and "4: Wait for morning." in table.said
    assert ", ".join(things[:2]) not in table.said
