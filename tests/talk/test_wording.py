import inspect
import re
from itertools import pairwise
from pathlib import Path

import pytest

from host.phone import gsm
from host.rules.moves import Event
from host.talk.script import SCRIPTS
from host.talk.telling.memory import Memory
from host.talk.telling.renderer import Renderer
from tests.support.party import ROOT
from tests.support.table import Table, three_man, three_things

WORDINGS = [script.wording for script in SCRIPTS.values()]
ENTRIES = [(kind, entry) for wording in WORDINGS for kind, entry in wording.events.items()]


def named_in(folders, pattern):
    files = [path for folder in folders for path in folder.rglob("*.py")]
    return {name for path in files for name in re.findall(pattern, path.read_text(encoding="utf-8"))}


def folders_of(script):
    """The core's, and the game's own."""
    core = [ROOT / "host" / part for part in ("rules", "talk", "service", "web", "phone")]
    return [*core, Path(inspect.getfile(type(script))).parents[1]]


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=list(SCRIPTS))
def test_every_refusal_has_a_sentence_in_its_own_game(script):
    codes = named_in(folders_of(script), r'(?:Refused|WrongGuess)\(\s*"(\w+)"')
    assert len(codes) > 50 and codes - set(script.wording.refusals) == set()


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=list(SCRIPTS))
def test_every_event_has_its_wording_in_its_own_game(script):
    kinds = named_in(folders_of(script), r'(?:\.tell|\bEvent|notice)\(\s*"(\w+)"[,)]')
    retold = {"3man": {"sips", "race"}, "3things": {"awarded"}}[
        script.game
    ]  # `retell` makes others of these.
    assert len(kinds) > 80 and kinds - set(script.wording.events) == retold


def test_an_event_with_no_wording_is_named():
    with pytest.raises(KeyError, match="mistyped"):
        Renderer(three_man().room, "4821", Memory()).spoken(Event("mistyped"))


def test_no_text_speaks_of_drinking_or_asks_for_a_carriers_word():
    about_consent = ("carrier_notice", "opted_out", "how_to_stop")
    entries = [entry for kind, entry in ENTRIES if kind not in about_consent]
    written = [
        text for entry in entries for text in (entry.written, entry.first_text, entry.brief, entry.call)
    ]
    written += [text for wording in WORDINGS for text in wording.refusals.values()]
    for text in filter(None, written):
        words = re.sub(r"\{.*?\}", "", text)
        assert not re.search(r"(?i)\b(drinks?|sips?|beer)\b", words), text
        assert not re.search(r"\b(STOP|CANCEL|END|QUIT|START|YES|HELP|INFO)\b", words), text
        assert gsm.fold(words) == words


def test_a_frequent_line_is_never_worded_the_same_twice_running():
    table = three_man()
    said = [table.play("Bo: 5 6").said.rpartition(". ")[2] for _ in range(30)]
    assert all(first != second for first, second in pairwise(said)) and len(set(said)) >= 3


def test_a_rule_is_explained_once():
    table = three_man()
    assert ["ahead" in table.play("Bo: 2 5").said for _ in range(3)] == [True, False, False]


def test_the_host_notices_streaks_and_suffering():
    table = three_man().play(*["Bo: 3 5"] * 15)
    assert any(re.search(r"\b12\b", line) for line in table.lines[-5:])
    assert "15" in table.said


def test_rules_and_status_fit_the_phase():
    assert "bounce" in three_man().play("Bo: 2 2", "Di: rules").reply
    table = three_things().play("Bo: rules")
    assert "first claim" in table.reply
    assert table.view()["scenario"] in table.play("Bo: status").reply


def test_repeat_says_the_last_lines_again():
    table = Table("3man").play("Ana: go")
    assert table.said == table.play("Cy: say that again").said


@pytest.mark.parametrize(
    ("text", "segments"),
    [
        ("a" * 160, 1),
        ("a" * 161, 2),
        ("€" * 80, 1),
        ("a" * 152 + "€" + "a" * 152, 3),
        ("ë" * 70, 1),
        ("🎲" * 36, 2),
    ],
)
def test_true_segments(text, segments):
    assert gsm.segments(text) == segments


def test_folding():
    assert gsm.fold("It’s “fine” — Zoë… é") == 'It\'s "fine" - Zoe... é'


@pytest.mark.parametrize("moves", [("Bo: 2 4", "Bo: undo"), ("Cy: pause", "Cy: resume")])
def test_the_roller_is_named_once_a_run_has_been_broken_into(moves):
    table = three_man().play("Bo: 5 6", "Bo: 5 6", *moves)
    assert "Bo" in table.said.rpartition(". ")[2]


def test_two_names_are_not_asked_for_where_there_is_one():
    table = three_man(("Ana", "Bo")).play("Bo: 2 2")
    assert "(Ana)" in table.reply and " or two" not in table.reply + table.said


@pytest.mark.parametrize("text", ["3 4", "back"])
def test_a_texter_who_missed_their_turn_is_told_so_when_they_write(text):
    table = three_man(channel="text")
    table.time_out()
    table.refuses("Bo", text)
    assert table.reply.startswith("Bo missed the turn.")


def test_a_hint_is_a_sentence_of_its_own_since_it_may_have_a_colon():
    refusals = [text for wording in WORDINGS for text in wording.refusals.values() if "{hint}" in text]
    assert len(refusals) > 30 and [text for text in refusals if not text.endswith(". {hint}")] == []
    table = three_man(channel="text")
    assert table.refuses("Bo", "Cy") == "too_late"
    assert table.reply.startswith("That came too late. Your roll: ")
