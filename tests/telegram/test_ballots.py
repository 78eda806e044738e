"""Where everybody votes: the group's audience, and what the group must not learn."""

import pytest

from tests.games.three_things.voting import plan_for
from tests.telegram.gathering import gather


class Evening:
    """Ana is the group's only player, so whatever its buttons left out would be hers."""

    def __init__(self, party, *settings):
        self.party = party
        self.group, people, self.table = gather(party, "3 Things", ("Ana",))
        self.ana, party.code = people["Ana"], self.table.code
        self.pages = [party.web(name) for name in ("Bo", "Cy")]
        self.table.moves("set judge room", *settings, "go")

    def own(self, name, key):
        page = next((page for page in self.pages if page.name == name), None)
        return (page or self.party.follow(self.ana.says("web"))).column(key)[name]

    def grab(self):
        self.ana.taps("Any")
        for page in self.pages:
            page.moves("any")
        self.plans = {name: plan_for(self.own(name, "things")) for name in ("Ana", "Bo", "Cy")}
        return self

    def write(self):
        self.ana.says(self.plans["Ana"])
        for page in self.pages:
            page.moves(self.plans[page.name])
        self.numbers = {name: str(self.own(name, "own_number")) for name in self.plans}
        return self

    def close(self):
        """Each player gets one vote."""
        self.group.taps(self.ana, self.numbers["Bo"])
        for page, writer in zip(self.pages, ("Cy", "Ana"), strict=True):
            page.moves(self.numbers[writer])

    @property
    def audience(self):
        self.party.wait(1)
        return self.table.view["audience"], self.table.view.get("audience_voted")

    @property
    def public(self):
        return " ".join(" ".join([sent.text, *sent.buttons]) for sent in self.group.messages).lower()


@pytest.fixture
def ballot(party):
    return Evening(party).grab().write()


def test_others_in_the_group_vote_once_each_and_their_favourite_earns_more(ballot, telegram):
    group, numbers, buttons = ballot.group, ballot.numbers, ballot.group.buttons
    di, ed, flo = (telegram.person(name) for name in ("Di", "Ed", "Flo"))
    for _ in range(3):
        assert "vote is in" in group.taps(di, numbers["Ana"])
    group.taps(ed, numbers["Ana"])
    group.taps(ed, numbers["Cy"])
    assert group.says(flo, numbers["Cy"], as_reply=True) == group.says(flo, f"/cheer {numbers['Bo']}") == ""
    assert ballot.audience == (3, 3) and ballot.table.view["applause"] == 1
    ballot.close()
    assert [ballot.own(name, "rations") for name in ("Ana", "Bo", "Cy")] == [1, 1, 3]
    assert "had its day" in group.taps(di, "1", buttons) and di.messages == []


def test_a_watcher_has_no_other_right_and_lock_keeps_new_ones_out(ballot, telegram):
    group, table, di, ed = ballot.group, ballot.table, telegram.person("Di"), telegram.person("Ed")
    group.taps(di, "1")
    ballot.party.wait(1)
    version = table.view["version"]
    said = [group.says(di, f"/{words}") for words in ("skip", "pause", "undo", "kick Bo", "screen", "web")]
    assert table.view["version"] == version and "/join" in said[0] and not any(said[1:])
    table.moves("lock")
    assert "locked" in group.taps(ed, "1") and "vote is in" in group.taps(di, "2")
    assert ballot.audience == (1, 1)


def test_a_watcher_can_leave(ballot, telegram):
    group, di = ballot.group, telegram.person("Di")
    group.taps(di, "1")
    group.says(telegram.person("Ed"), "/leave")
    assert ballot.audience == (1, 1)
    group.says(di, "/leave")
    assert ballot.audience == (0, 0)


def test_nobody_votes_both_from_a_seat_and_from_the_audience(ballot, telegram):
    group, di = ballot.group, telegram.person("Di")
    group.taps(di, "1")
    di.says(f"/start {ballot.table.code}")
    assert ballot.audience == (0, 0)
    ballot.table.moves("kick Di")
    di.says("new 3 man")
    assert "seat" in group.taps(di, "1") and ballot.audience == (0, 0)


def test_a_watchers_cheer_counts_once_for_the_plan_that_is_being_scored(party, telegram):
    (group, people, table), di = gather(party, "3 Things"), telegram.person("Di")
    table.moves("go")
    group.taps(people["Ana"], "Me")
    for words in ("any", "aloud", "done"):
        for name in ("Bo", "Cy"):
            people[name].says(words)
    pitcher = table.view["pitcher"]
    assert {group.taps(di, "Cheer") for _ in range(2)} == {f"You cheered for {pitcher}'s plan."}
    assert "/join" in group.taps(di, "3") and table.view["pitcher"] == pitcher
    party.code = table.code
    assert party.watcher().view["polls"][-1]["answers"] == 1


def test_the_group_learns_no_spread_and_no_writer_before_the_reveal(party):
    evening = Evening(party)
    group, ana = evening.group, evening.ana
    spread = [label.lower() for label in ana.buttons if label not in ("Any", "More")]
    evening.grab()
    assert len(spread) == 6 and not any(thing in evening.public for thing in spread)
    assert "in private" in group.messages[-1].text and ana.buttons == {}
    evening.write()
    own = evening.numbers["Ana"]
    assert list(group.buttons) == ["Join", "1", "2", "3"] and set(ana.buttons) == {"1", "2", "3"} - {own}
    group.news()
    assert "yours" in group.taps(ana, own) and group.says(ana, own, as_reply=True) == ""
    assert "goes to" in group.taps(ana, evening.numbers["Bo"]) and group.news() == ""


def test_a_plan_that_is_written_in_the_group_counts_and_its_writer_is_warned(party):
    evening = Evening(party)
    evening.group.says(evening.ana, "More", as_reply=True)
    assert "whole group" not in evening.ana.news()
    evening.grab()
    evening.group.says(evening.ana, evening.plans["Ana"], as_reply=True)
    assert "whole group can see" in evening.ana.news() and evening.table.view["waiting_on"] == ["Bo", "Cy"]


def test_the_leader_approves_by_buttons_in_private_and_the_group_sees_nothing_that_is_held(party):
    evening = Evening(party, "set approve on", "set family on").grab()
    ana, (bo, cy), before = evening.ana, evening.pages, evening.public
    assert "family room" in ana.says("I fucking snort cocaine and get drunk on vodka")
    bo.says(evening.plans["Bo"])
    cy.says(evening.plans["Cy"])
    about_bos = ana.buttons
    assert evening.plans["Bo"] in ana.news() and list(about_bos) == ["OK", "No"]
    ana.taps("No")
    assert "too late" in ana.taps("No", about_bos) and evening.public == before
    ana.taps("OK")
    bo.says("Second thoughts. " + evening.plans["Bo"])
    ana.taps("OK")
    ana.says(evening.plans["Ana"])
    assert evening.table.view["phase"] == "ballot" and evening.plans["Cy"].lower() in evening.public
    assert "vodka" not in evening.public
