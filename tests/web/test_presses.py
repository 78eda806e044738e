"""The exact form of `say`, and drafts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.rules.moves import Sender
from host.talk import buttons, conversation
from host.talk.pressing import Press
from host.talk.script import SCRIPTS
from tests.support.table import three_man, three_things
from tests.web.pages.evening import dice_game, pitching


@pytest.mark.parametrize(
    "body",
    [{}, {"press": {}}, {"press": {"move": "roll", "dice": 3}}, {"text": "roll", "press": {"move": "roll"}}],
)
def test_a_malformed_press_is_a_bad_body(party, body):
    assert party.open().ask("POST", "/say", json=body).error == (400, "bad_body")


def test_a_press_has_no_more_rights_than_words(party):
    table, _, bo = dice_game(party, dice="real")
    for move, values in (
        ("finish", {}),
        ("join", {"text": "Eve", "words": ["web"]}),
        ("knock", {"players": ["Ana"]}),
        ("leave", {"for": "Ana"}),
        ("give", {}),
        ("dice", {"numbers": [7, 1]}),
    ):
        version, answer = table.view["version"], bo.presses(move, **values)
        assert answer["understood"] is None and answer["reply"] and table.view["version"] == version, move
    assert table.presses("dice", numbers=[3, 4], **{"for": "Bo"})["understood"] == "dice"


def test_a_press_from_an_earlier_wait_or_for_another_undo_comes_too_late(party):
    table, ana, bo = dice_game(party, dice="real")
    turn = bo.view["turn"]
    bo.moves("3 4")
    shown = ana.view["undo"]
    assert "too late" in bo.presses("dice", numbers=[3, 4], turn=turn)["reply"]
    bo.moves("away")
    assert shown["what"] == "Bo's 3 and 4" and "too late" in ana.presses("undo", text=shown["key"])["reply"]
    assert table.view["throws"] == 1


def test_a_draft_wakes_nobody_and_outlives_a_restart_and_an_undo(party):
    table, ana, bo, cy = pitching(party)
    version, fields = table.view["version"], {table.column("things")["Bo"][0]: "half a thought"}
    assert bo.presses("draft", text="plan 1", fields=fields)["understood"] == "draft"
    assert table.view["version"] == version
    cy.moves("undo"), party.restart()
    assert (
        bo.view["drafts"] == {"Bo": {"plan 1": fields}} and ana.view["drafts"] == table.view["drafts"] == {}
    )
    cy.moves("any"), party.time_out()
    assert table.view["pitches"][0]["plan"].endswith(": half a thought")


def test_a_form_replaces_its_own_words_until_they_are_read_out_and_keeps_the_rest(party):
    table, _, bo, cy = pitching(party)
    first, second, _ = table.column("things")["Bo"]
    bo.moves(f"{second}: hides me")
    for text in ("bites", "digs"):
        bo.presses("plan", fields={first: text})
    cy.moves("aloud"), bo.presses("plan", fields={first: "Digs a tunnel"})
    assert table.view["pitches"][0]["plan"] == f"{second}: hides me\n{first}: digs\n{first}: a tunnel"


def test_a_form_counts_again_after_a_new_plan_and_outlives_an_undone_change_of_game(party):
    table, _, bo, _ = pitching(party)
    fields = {(thing := table.column("things")["Bo"][0]): "digs"}
    bo.presses("plan", fields=fields), bo.moves(f"new plan: I throw the {thing} and run")
    bo.presses("plan", fields=fields)
    table.moves("play 3 man", "undo")
    assert bo.column("plan")["Bo"].endswith(": digs") and bo.view["drafts"] == {"Bo": {"plan 1": fields}}


def test_only_its_writer_takes_a_plan_back(party):
    table, ana, bo, _ = pitching(party)
    bo.presses("plan", fields={table.column("things")["Bo"][0]: "digs"})
    for other in (ana, table):
        assert "only Bo" in other.says("undo")["reply"] and other.view["undo"] is None
    for move in ("undo", "draft"):
        assert table.presses(move, **{"for": "Bo"})["understood"] is None
    assert "Bo's plan was taken back" in bo.says("undo")["reply"]


NAMES = st.sampled_from(["Ana", "Bo", "Cy", "Nobody"])
WORDS = st.sampled_from(["", "dog", "fez", "undo", "everyone", "say", "dice", "3man", "plan 1", "{x}\n"])
MOVES = sorted({*buttons.BUTTONS, *(move for script in SCRIPTS.values() for move in script.buttons)})
PRESSES = st.builds(
    Press,
    move=st.sampled_from(MOVES),
    players=st.lists(NAMES, max_size=1).map(tuple),
    numbers=st.lists(st.integers(-1, 7), max_size=2).map(tuple),
    words=st.lists(WORDS, max_size=1).map(tuple),
    text=WORDS,
    fields=st.dictionaries(WORDS, WORDS, max_size=2),
    value=st.none() | st.integers(0, 3) | WORDS,
    speaker=st.none(),
    turn=st.none(),
)


@settings(max_examples=60)
@given(
    st.sampled_from([three_man, three_things]), st.lists(st.tuples(st.integers(0, 3), PRESSES), min_size=20)
)
def test_any_press_is_a_move_or_a_refusal(game, presses):
    table = game()
    for who, press in presses:
        sender = Sender(who) if who else Sender(table=True)
        turn = table.keep(conversation.press(table.room, sender, "web", press, table.around))
        assert (turn.understood == press.move) != bool(turn.refusal)
