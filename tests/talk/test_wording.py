import re
from itertools import pairwise

import pytest

from host.phone import gsm
from host.talk.script import SCRIPTS
from tests.support.party import ROOT
from tests.support.table import Table, three_man, three_things

WORDINGS = [script.wording for script in SCRIPTS.values()]
ENTRIES = [(kind, entry) for wording in WORDINGS for kind, entry in wording.events.items()]


def test_every_refusal_has_a_sentence():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "host").rglob("*.py"))
    codes = set(re.findall(r'Refused\(\s*"(\w+)"', source))
    assert len(codes) > 50 and codes <= {code for wording in WORDINGS for code in wording.refusals}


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
    assert any(re.search("6 (in a row|straight|rolls)", line) for line in table.lines)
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
