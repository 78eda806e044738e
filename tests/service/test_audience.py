"""What watchers may do, and what the rules get to know of it."""

import pytest
from sqlalchemy import func, select

from host.rules.game import GAMES
from host.store import rooms
from host.store.schema import audiences, poll_answers, tokens
from host.talk.script import SCRIPTS
from tests.support import polled_game
from tests.support.guests import Browser


@pytest.fixture(autouse=True)
def five(monkeypatch):
    monkeypatch.setitem(GAMES, "five", polled_game.GAME)
    monkeypatch.setitem(SCRIPTS, "five", polled_game.SCRIPT)


@pytest.fixture
def party(make_party):
    return make_party(meaning=False)


def counting(party):
    table = party.open("five", goal=20)
    ana, bo = party.web("Ana"), party.web("Bo")
    ana.moves("go")
    return table, ana, bo


def bearing(guest):
    return {"Authorization": f"Bearer {guest.token}"}


def asks(party, guest=None, **body):
    return party.ask("POST", f"/api/rooms/{party.code}/players", json=body, headers=guest and bearing(guest))


def test_a_move_on_any_server_finds_each_watchers_latest_answer(make_party, database_url):
    party, other = (make_party(meaning=False, DATABASE_URL=database_url) for _ in range(2))
    table, ana, bo = counting(party)
    first, second, third = (Browser(other, party.code, party.watcher().token) for _ in range(3))
    assert first.says("1", id="a") == first.says("2", id="a") != second.says("2")
    first.moves("number two"), first.says("1", id="a"), third.presses("vote", numbers=[1])
    [poll] = first.view["polls"]
    ana.moves("1")
    assert table.view["closed"] == [{"size": 3, "votes": {"1": 1, "2": 2}}]

    late = third.presses("vote", words=["2"], fields={"poll": poll["id"]})
    assert late["understood"] is None and "too late" in late["reply"]
    ana.moves("undo")
    assert table.view["audience_voted"] == 3
    third.moves("2"), party.watcher().moves("2")
    ana.moves("2")
    assert table.view["closed"] == [{"size": 4, "votes": {"2": 4}}]

    assert asks(party, first, name="Cy").status == 201
    assert first.ask("POST", "/say", json={"text": "1"}).error == (403, "foreign_token")
    ana.moves("no, 1")  # UNDO and a move in one.
    assert table.view["closed"] == [{"size": 3, "votes": {"2": 3}}]

    second.moves("1"), party.restart(), bo.moves("1")
    assert table.view["closed"][-1]["votes"] == {"1": 1}
    party.now += 13 * 3600
    party.host.timers.fire_due()
    for each in (audiences, poll_answers, tokens):
        assert party.store.read(lambda tx, each=each: tx.value(select(func.count()).select_from(each))) == 0


def test_votes_are_gathered_and_no_view_tells_how_they_stand(party):
    table, ana, _ = counting(party)
    assert table.view["audience"] == 0
    before = party.store.read(lambda tx: rooms.load(tx, 1))
    watchers = [party.watcher() for _ in range(5)]
    for watcher in watchers:
        watcher.moves("2", "cheer")
    after = party.store.read(lambda tx: rooms.load(tx, 1))
    assert (after.version, after.room, after.active_at) == (before.version, before.room, before.active_at)
    for _ in range(20):
        party.wait(0.1), watchers[0].moves("cheer")
    assert table.view["version"] - before.version == 2
    assert [ana.view[key] for key in ("audience", "audience_voted", "applause")] == [5, 5, 25]

    seen = watchers[0].view
    watchers[1].moves("1")
    assert seen == watchers[0].view == watchers[1].view and "secret" not in str(seen)
    assert {key for key in table.view if table.view[key] != seen.get(key)} == {"invite", "undo"}


def test_what_a_watcher_says(party):
    table, ana, bo = counting(party)
    watcher = party.watcher()
    for text in ("2", "number two", "Plan 2!", "I vote for the second one", "#2 please", "the 2nd 😂"):
        assert watcher.says(text)["reply"] == "Your vote is in: number 2.", text
    for text in (
        "3",
        "not 2",
        "that one",
        "1 or 2",
        "is it 2?",
        "set turn 2",
        "",
        "undo",
        "kick Ana",
        "web",
        "x " * 700,
    ):
        assert watcher.says(text) == {"understood": None, "reply": "To vote, send 1 or 2."}, text
    assert watcher.says("👏") == {"understood": "cheer", "reply": "They heard that."}
    ana.moves("2"), bo.moves("2")
    assert watcher.says("go bo!")["choice"] == watcher.presses("vote", players=["Bo"])["choice"] == "Bo"
    assert watcher.says("kick Ana")["understood"] is watcher.says("don't cheer")["understood"] is None
    assert watcher.says("CHEER")["reply"] == watcher.presses("cheer")["reply"] == "You cheered for count 2."
    assert watcher.says("cheer for number one")["reply"] == "You cheered for count 1."
    assert [poll["answers"] for poll in watcher.view["polls"]] == [1, 1, 1]
    table.moves("finish")
    assert "too late" in watcher.says("Bo")["reply"] and "CHEER" in watcher.says("again")["reply"]


def test_the_door(make_party, monkeypatch):
    monkeypatch.setattr("host.service.audience.MAX_WATCHERS", 30)
    party = make_party(meaning=False, PARTYHOST_RATE_LIMITS="on")
    table, ana, _ = counting(party)
    watcher = party.watcher()
    assert asks(party, watcher, audience=True).json == {"token": watcher.token}
    assert asks(party, ana, audience=True).error == (409, "has_a_seat")
    assert asks(party, watcher, name="ana").error == (409, "name_taken") and watcher.view["audience"] == 1
    assert asks(party).error == (400, "bad_body")
    table.moves("lock")
    assert asks(party, audience=True).error == (403, "room_locked") and watcher.says("1")["understood"]
    table.moves("unlock")
    assert [asks(party, audience=True).status for _ in range(30)] == [201] * 29 + [409]

    looks = [
        party.ask("GET", f"/api/rooms/{code}/door").status for code in (party.code, *["99"] * 10, party.code)
    ]
    assert looks == [200, *[404] * 10, 429]


def test_the_host_remarks_on_an_audience_twice_at_most(party):
    table, said = party.open("five", goal=20), []
    table.moves("add Ana Bo")
    for arrivals in (1, 1, 60):
        last = table.view["lines"][-1]["id"]
        [party.watcher() for _ in range(arrivals)], party.wait(2)
        said.append(table.view["lines"][-1]["id"] - last)
    assert said == [1, 0, 1] and "62" in table.view["lines"][-1]["text"]

    table, ana, _ = counting(party)
    lines = table.view["lines"]
    party.watcher(), party.wait(2)
    assert table.view["lines"] == lines  # In mid-game it waits for its moment.
    ana.moves("1")
    assert "audience" in table.view["lines"][-1]["text"]


def test_watchers_keep_neither_a_timer_nor_the_room_alive(party):
    table = party.open("five", turn_seconds=10)
    table.moves("add Ana Bo", "go Ana")
    watcher = party.watcher()
    for _ in range(30):
        party.wait(1), watcher.moves("cheer")
        assert watcher.view["waiting_on"] == ["Ana"]
    party.wait(12 * 3600 - 40, step=3600), watcher.moves("cheer"), party.wait(11)
    assert watcher.ask("GET", "").error == (403, "foreign_token")


def test_watch_by_text_and_by_call(party):
    table = party.open()
    texter = party.phone()
    link = f"/join/{party.code}#watch={table.view['invite']}"
    for text in (f"watch {party.code}", f"{party.code} WATCH", f"can I just watch room {party.code}?"):
        assert link in party.phone().says(text), text
    assert "No room" in texter.says("watch 99999")
    assert "name" in texter.says(party.code) and "RULES" in texter.says("Watch")
    assert list(table.column("name")) == ["Watch"] and link not in texter.says(f"watch {party.code}")

    texter.says("leave"), table.moves("add " + " ".join(f"Guest{letter}" for letter in "ABCDEFGHIJKLMNOP"))
    assert party.ask("GET", f"/api/rooms/{party.code}/door").json == {"full": True}
    assert (
        "Just watch" in party.join("Quin").json["message"] and "Just watch" in table.says("add Quin")["reply"]
    )
    late, caller = party.phone(), party.call("Rae")
    for phone, text in ((late, f"{party.code} Quin"), (texter, "back")):
        assert "text WATCH" in phone.says(text) and link in phone.says("Watch")
    assert "text watch" in caller.heard[-1] and "text watch and the code" in caller.says("Watch.")
    table.moves("go", "lock")
    assert late.news() == late.inbox[:2] and "locked" in late.says("watch")


def test_a_watcher_who_leaves_is_not_counted_and_takes_their_vote_along(party):
    table, _, _ = counting(party)
    talker, tapper, stayer = watchers = [party.watcher() for _ in range(3)]
    for watcher in watchers:
        watcher.moves("2")
    assert stayer.says("dont leave")["understood"] is None
    assert talker.says("bye im leaving")["understood"] == tapper.presses("leave")["understood"] == "leave"
    assert (table.view["audience"], table.view["audience_voted"]) == (1, 1)
    assert talker.ask("GET", "").error == (403, "foreign_token")
    assert asks(party, talker, audience=True).json["token"] != talker.token and table.view["audience"] == 2
