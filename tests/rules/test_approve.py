"""`approve`: nothing is said or shown before its OK, and nothing waits for one for ever."""

import pytest

from host.rules import approver
from host.rules.game import GAMES
from tests.support.approving import PAGE, Classroom, classroom, pitching

BOS = "The dog digs a burrow, the fez hides my face and the kazoo calls for help."
CYS = "The goat pulls the canoe uphill while the tuba scares everybody away."


def texts(table, name="Ana"):
    return [each["text"] for each in table.to_approve(name)]


def test_a_newcomer_sits_under_a_stand_in_until_their_name_is_passed():
    table = Classroom("3man", ("Ana", "Bo", "Cy"), channel="text", approve=True)
    assert list(table.column("away")) == ["Ana", "Major", "Admiral"] and texts(table) == ["Bo", "Cy"]
    assert table.view()["approval"] == {"waiting": 2, "by": "Ana", "page": False}
    assert '"Cy"' in table.play("Ana: ok").reply
    assert "didn't get an OK" in table.play("Ana: no").texts["Admiral"]
    table.play("Admiral: Cyrus", "Ana: go", "Ana: yes", "Ana: undo")
    assert list(table.column("away")) == ["Ana", "Bo", "Cyrus"]
    assert not any("Cy " in line or "Cy." in line for line in table.lines)


def test_a_plan_is_seen_by_its_writer_and_the_approver_who_is_not_told_whose_it_is():
    table = pitching(channel="text").play(f"Bo: {BOS}")
    assert table.texts == {"Ana": f'Plan: "{BOS}" Text OK or NO. '}
    assert table.column("plan", "Bo")["Bo"] == BOS and table.view("Bo")["held_back"][0]["text"] == BOS
    assert all("burrow" not in table.shown_to(name) for name in (None, "Cy"))
    table.play("Ana: ok")
    assert (table.reply, table.said, table.waiting) == ("Passed. Waiting on Cy.", "", ["Cy"])


def test_a_plan_that_came_in_time_outlasts_the_timer_and_a_no_leaves_time_for_another():
    table = pitching()
    table.wait(110)
    table.play(f"Bo: {BOS}", f"Cy: {CYS}").wait(60)
    assert table.phase == "pitch"
    table.play("Ana: ok", "Ana: no")
    assert table.view("Cy")["returned"] == {"sort": "plan", "text": CYS, "why": "no"}
    table.wait(20)
    table.play("Cy: The goat rows the canoe and the tuba is our foghorn.", "Ana: ok")
    assert table.phase == "score" and "burrow" in table.said and table.view("Cy")["returned"] is None


def test_a_silent_approver_stalls_nothing():
    table = pitching(channel="text")
    table.wait(230)
    table.play(f"Bo: {BOS}").wait(121)
    assert table.phase == "score" and "in time" in table.texts["Bo"] and "burrow" not in str(table.lines)


def test_skip_calls_time_and_a_second_goes_on_without_what_waits():
    table = pitching().play(f"Bo: {BOS}", "Ana: skip")
    assert table.phase == "pitch" and table.play("Ana: skip").phase == "score"
    table.play("Ana: 0", "Ana: 0")
    assert texts(table) == [] and table.view("Bo")["returned"]["why"] == "late"


def test_done_waits_behind_its_plan_and_goes_back_with_it():
    table = pitching().play("Bo: the dog digs a burrow")
    assert "fez and kazoo" in table.reply
    table.play("Bo: done", "Ana: no")
    assert table.waiting == ["Bo", "Cy"]
    assert table.play("Bo: the dog digs a tunnel", "Bo: done", "Ana: ok").waiting == ["Cy"]


def test_a_draft_is_put_to_the_approver_only_when_time_is_up():
    table = pitching()
    table.presses("Bo", "draft", text="plan 1", fields={"dog": "digs a burrow"})
    table.presses("Cy", "draft", text="plan 1", fields={"goat": "butts the door"})
    assert texts(table) == [] and "burrow" in str(table.view("Bo")["drafts"])
    table.time_out()
    assert texts(table) == ["dog: digs a burrow", "goat: butts the door"]
    table.play("Ana: ok", "Ana: no").time_out()
    table.play("Ana: 1")
    assert "burrow" in str(table.lines) and "butts" not in str(table.lines)


def test_a_score_and_a_grab_count_at_once_and_their_words_later():
    table = classroom().play("Bo: dog: it digs a burrow")
    assert table.column("things")["Bo"] == ["dog"] and texts(table) == ["dog: it digs a burrow"]
    table.ok_all().attend()
    table.play("Ana: whistle", "Ana: 1, what a lovely burrow")
    assert table.rations["Bo"] == 1 and "lovely" not in str(table.lines)
    assert "what a lovely burrow" in table.ok_all(PAGE).said


def test_made_up_things_cards_heckles_and_rules_wait_too():
    table = Classroom("3things", ("Ana", "Bo", "Cy"), approve=True, things="free").ok_all()
    table.play("Bo: card The zebras are loose", "Ana: go Ana", "Bo: rope, wig, oar", "Bo: heckle wakey wakey")
    assert [each["sort"] for each in table.to_approve()] == ["card", "Thing", "heckle"]
    assert table.column("things")["Bo"] == [] and table.column("things", "Bo")["Bo"] == ["rope", "wig", "oar"]
    table.ok_all()
    assert "wakey" in table.said and table.view()["guest_cards"] == 1 and table.waiting == ["Cy"]
    table = Classroom("3man", ("Ana", "Bo"), approve=True).ok_all()
    table.attend()
    table.play("Ana: rule 1 1 say quack twice")
    assert "quack" not in table.shown_to("Bo") and "quack" in table.ok_all(PAGE).said


def test_undo_takes_back_what_waits_and_a_bare_ok_never_passes_the_next_unread():
    table = pitching(channel="text").play(f"Bo: {BOS}", f"Cy: {CYS}", "Bo: undo")
    assert texts(table) == [CYS] and CYS in table.texts["Ana"]
    assert table.refuses("Ana", "ok") == "approval_swapped"
    table.wait(approver.SWAP_SECONDS)
    assert table.play("Ana: ok").waiting == ["Bo"]


def test_a_double_tap_passes_one():
    table = pitching().play(f"Bo: {BOS}", f"Bo: {BOS}", f"Cy: {CYS}")
    first = (table.to_approve()[0]["id"],)
    assert table.presses("Cy", "ok", numbers=first).refusal.code == "not_approver"
    assert table.presses(None, "ok", numbers=first).refusal.code == "not_approver"
    table.presses("Ana", "ok", numbers=first)
    assert table.presses("Ana", "ok", numbers=first).refusal.code == "nothing_to_approve"
    assert texts(table) == [CYS]


def test_nothing_lapses_in_a_pause_and_an_ok_given_then_counts_afterwards():
    table = classroom(things="free").play("Bo: rope, wig, oar", "Cy: pause")
    table.wait(1000)
    assert table.ok_all().column("things")["Bo"] == []
    assert table.play("Cy: resume").column("things")["Bo"] == ["rope", "wig", "oar"]


def test_a_leavers_words_go_with_them_and_those_of_one_who_steps_away_do_not():
    table = pitching(names=("Ana", "Bo", "Cy", "Di")).play("Di: any", f"Bo: {BOS}", f"Cy: {CYS}")
    table.join("Ed")
    table.play("Di: pass", "Cy: leave", "Bo: away")
    assert texts(table) == [BOS, "Ed"] and table.phase == "pitch"
    assert "burrow" in table.play("Ana: ok").said


def test_the_next_leader_takes_over_and_turning_it_off_lets_everything_through():
    table = pitching(names=("Ana", "Bo", "Cy", "Di"), channel="text").play(
        "Di: any", f"Cy: {CYS}", "Ana: away"
    )
    assert CYS in table.texts["Bo"] and texts(table) == []
    table.play("Bo: set approve off")
    assert table.column("plan", "Cy")["Cy"] == CYS and "approval" not in table.view()


def test_a_page_may_only_approve_and_hands_back_when_it_is_silent():
    table = pitching(channel="text")
    table.attend()
    table.play(f"Bo: {BOS}")
    assert (table.texts, texts(table), texts(table, PAGE)) == ({}, [], [BOS])
    assert table.presses(PAGE, "skip").refusal.code == "only_approves"
    assert (
        table.presses("Ana", "ok", numbers=(table.to_approve(PAGE)[0]["id"],)).refusal.code == "not_approver"
    )
    table.wait(approver.PAGE_SILENCE_SECONDS)
    assert BOS in table.texts["Ana"] and table.view()["approval"]["by"] == "Ana"


def test_a_leader_with_no_device_is_shown_nothing():
    table = Classroom("3man", (), approve=True).play("Table: add Ana")
    table.join("Zed")
    assert "approver's page" in table.said and "Zed" not in table.shown_to(None)
    table.play("Table: Ana: status")
    assert "Zed" not in table.reply


def test_where_writers_are_secret_no_tick_appears_on_an_ok(monkeypatch):
    monkeypatch.setattr(type(GAMES["3things"]), "hides_writers", lambda game, room: True)
    table = pitching().play(f"Bo: {BOS}", f"Cy: {CYS}")
    before = table.view()["players"], table.waiting
    table.play("Ana: ok")
    assert (table.view()["players"], table.waiting) == before
    assert table.play("Ana: ok").phase == "score"


def test_where_writers_are_secret_a_nudge_does_not_tell_who_has_written():
    def heard(writer):
        table = Classroom("3things", ("Ana", "Bo", "Cy"), approve=True, judge="room").ok_all()
        table.attend()
        table.play("Ana: go", "Ana: any", "Bo: any", "Cy: any")
        table.presses(
            writer, "plan", fields=dict.fromkeys(table.column("things", writer)[writer], "It digs.")
        )
        assert len(table.to_approve(PAGE)) == 1
        while table.view()["seconds_left"] > 5:
            table.attend()
            table.wait(5)
        return table.lines

    assert "seconds" in heard("Bo")[-1] and heard("Bo") == heard("Cy")


@pytest.mark.parametrize("key", ["1", "2"])
def test_a_leader_on_a_call_answers_by_keypad(party, key):
    table = party.open(approve=True)
    ana = party.call("Ana")
    assert party.join("Bo").json["name"] == "Major"
    assert "Name: Bo." in (heard := ana.waits()) and "1 for ok, 2 for no" in heard
    party.restart()
    ana.presses(key)
    assert list(table.column("away")) == ["Ana", {"1": "Bo", "2": "Major"}[key]]


def test_a_held_move_outlives_its_class_moving_and_goes_back_if_that_is_gone():
    table = pitching().play(f"Bo: {BOS}", f"Cy: {CYS}")
    moved, gone = table.room.holding.queue
    moved.kind, gone.kind = "some.old.module:Plan", "some.old.module:Scheme"
    table.play("Ana: ok", "Ana: ok")
    assert table.room.state.hands[2].plan == BOS and table.view("Cy")["returned"]["text"] == CYS
