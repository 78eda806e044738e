"""What can go wrong between the host and Telegram. None of it loses or doubles a move."""

import logging
import subprocess
import sys
import traceback

import pytest

from host.cli.doctor import CHECKS, MEND, OFF
from host.service.limits import DAY, HOUR
from host.settings import Settings
from host.store import leases
from host.store.errors import StoreError, StoreLocked
from host.telegram import bot, troubles
from host.telegram.bot import Bot, Failure
from host.telegram.person import Person
from host.telegram.poller import CALM_SECONDS, LEASE_SECONDS
from tests.support import faults, unhurried
from tests.support.fake_telegram import NAME, TOKEN, FakeTelegram, Refusal, running_in
from tests.support.party import free_port


def sips(party):
    return party.table.column("sips")["Ana"]


def trouble(party):
    return party.table.view["trouble"] or ""


def test_an_update_that_comes_twice_is_one_move_and_one_answer(party, telegram, ana):
    assert "Sloppy" in ana.says("sloppy")
    telegram.deliver(ana.update, ana.update)
    assert (sips(party), ana.news()) == (1, "")


def test_a_kill_between_commit_and_confirmation_doubles_nothing_even_hours_later(party, telegram, ana):
    party.polls = party.sends = False
    ana.says("sloppy")
    running_in(party).poller.poll()
    ana.says("pause")
    assert sips(party) == 1 and len(telegram.updates) == 2
    party.restart()
    party.polls = party.sends = True
    party.wait(LEASE_SECONDS + 1, step=100)
    assert sips(party) == 1 and ana.news().count("Sloppy") == 1 and party.table.view["paused"]
    party.wait(2 * HOUR, step=HOUR)
    telegram.deliver(ana.update)
    assert ana.news() == ""


def test_after_a_429_it_waits_as_long_as_it_is_told_and_others_do_not(party, telegram, ana):
    telegram.failures[ana.id].append(Refusal(429, "Too Many Requests: retry after 7", retry_after=7))
    assert ana.says("sloppy") == ana.says("score") == ""
    assert telegram.person("Cy").says("/start")
    party.wait(6)
    assert ana.news() == ""
    party.wait(1)
    assert first_words(ana.news()) == ["Sloppy", "Points"]


def first_words(news):
    return [line.split()[0] for line in news.splitlines()]


@pytest.mark.parametrize("is_announced", [True, False])
def test_whoever_blocks_the_bot_holds_up_nobody_and_keeps_their_score(party, telegram, ana, is_announced):
    ana.says("sloppy")
    party.table.moves("add Cy")
    ana.blocks() if is_announced else telegram.open_chats.remove(ana.id)
    party.time_out()
    party.table.moves("2 4", "2 4")
    assert list(party.table.column("name")) == ["Bo", "Cy"]
    ana.says(f"/start {party.code}")
    assert sips(party) == 1


def test_a_second_poller_is_reported_once_and_what_waited_is_played(party, telegram, ana, caplog):
    telegram.has_a_rival = True
    ana.says("sloppy")
    party.settle()
    assert trouble(party) == troubles.SECOND_POLLER and caplog.messages == [troubles.SECOND_POLLER]
    telegram.has_a_rival = False
    party.now += CALM_SECONDS
    party.settle()
    assert (sips(party), trouble(party)) == (1, "")


@pytest.mark.parametrize("learns_by", ["message", "error"])
def test_a_groups_new_id_takes_its_room_and_its_waiting_lines_along(party, telegram, ana, learns_by):
    group = telegram.group(ana)
    group.says(ana, f"/start {party.code}")
    party.sends = False
    party.table.moves("add Cy")
    announcements = group.upgrade()
    party.sends = learns_by == "error"
    party.settle()
    for message in announcements:
        telegram.push(message=message)
    party.sends = True
    party.settle()
    assert [sent.chat for sent in group.messages if "Cy" in sent.text] == [group.id]
    assert group.says(ana, "/sloppy") and sips(party) == 1


def test_a_day_old_backlog_makes_no_move_and_gets_one_word(party, telegram, ana):
    party.polls = False
    for _ in range(150):
        telegram.push(message=ana.message(ana.user, text="sloppy", date=int(party.now - DAY)))
    party.polls = True
    news = ana.says("sloppy")
    assert sips(party) == 1 and news.count("offline") == 1 and telegram.updates == []


def test_a_message_is_dated_by_telegrams_clock_and_ids_may_start_again(party, telegram, ana):
    telegram.clock, telegram.ids = lambda: party.now - HOUR, iter([7])
    assert "Sloppy" in ana.says("sloppy")


def test_a_bad_update_blocks_no_other(party, telegram, ana, monkeypatch, caplog):
    hear = Person.hear
    monkeypatch.setattr(Person, "hear", lambda self, words: 1 / 0 if words == "boom" else hear(self, words))
    party.polls = False
    ana.says("boom")
    telegram.deliver({"update_id": next(telegram.ids), "message": {"chat": "?"}})
    telegram.deliver({"update_id": next(telegram.ids), "message": ana.message(ana.user, text="\ud83d\0")})
    telegram.push(edited_message=ana.message(ana.user, text="sloppy"))
    party.polls = True
    assert "went wrong" in ana.says("sloppy") and sips(party) == 1 and telegram.updates == []
    assert "ZeroDivisionError" in caplog.text


def test_while_the_store_or_telegram_is_down_everything_waits(party, telegram, ana, monkeypatch):
    def fail(work):
        raise StoreError("The database is down.")

    with monkeypatch.context() as outage, pytest.raises(StoreError):
        outage.setattr(party.store, "write", fail)
        ana.says("sloppy")
    party.sends = False
    party.settle()
    party.sends = telegram.down = True
    for _ in range(3):
        running_in(party).poller.poll()
        party.wait(1)
    assert trouble(party) == troubles.UNREACHABLE
    telegram.down = False
    party.wait(10, step=10)
    running_in(party).poller.poll()
    assert (sips(party), ana.news().count("Sloppy"), trouble(party)) == (1, 1, "")


def test_a_send_that_may_have_arrived_is_tried_only_once_more(party, ana, monkeypatch):
    tries = []

    def unanswered(method, **fields):
        tries.append(method)
        raise Failure(unanswered=True)

    monkeypatch.setattr(running_in(party).bot, "call", unanswered)
    ana.says("score")
    party.wait(20, step=5)
    assert tries == ["sendMessage"] * 2


def test_fresh_words_do_not_share_the_last_try_of_older_ones(party, telegram, ana, monkeypatch):
    def unanswered(method, **fields):
        raise Failure(unanswered=True)

    with monkeypatch.context() as outage:
        outage.setattr(running_in(party).bot, "call", unanswered)
        ana.says("sloppy"), ana.says("score")
        party.wait(1)
    party.wait(2)
    assert first_words(ana.news()) == ["Points"]


def test_the_end_of_an_hours_outage_costs_only_what_is_an_hour_old(party, telegram, ana):
    party.table.moves("pause")
    telegram.failures[ana.id] += [Refusal(502, "Bad Gateway")] * 100
    ana.says("status"), ana.says("status")
    party.now += HOUR - 1
    ana.says("score")
    party.wait(5)
    telegram.failures.clear()
    party.wait(10)
    assert "Points" in ana.news()


def test_an_update_waits_out_a_lock_that_outlasts_both_tries(party, telegram, ana, monkeypatch):
    def locked(work):
        raise StoreLocked("The database is locked.")

    with monkeypatch.context() as outage, pytest.raises(StoreError):
        outage.setattr(party.host.service, "hear", locked)
        ana.says("sloppy")
    party.settle()
    assert sips(party) == 1 and "went wrong" not in ana.news()


def test_a_note_whose_hearing_fails_is_asked_for_in_type(party, ana, monkeypatch):
    monkeypatch.setattr(party.host.listener, "hear", lambda *_: 1 / 0)
    assert "type it" in ana.speaks(b"note")


def test_twilios_trouble_and_telegrams_stand_and_end_apart(party, telegram):
    party.open(), party.sms("Bo"), party.table.moves("add Cy", "go")
    first, second = party.twilio.texts[-2:]
    party.report(first, "undelivered", 30034)
    telegram.webhook = "https://elsewhere.example"
    running_in(party).poller.poll()
    assert "unregistered" in trouble(party) and troubles.WEBHOOK in trouble(party)
    party.report(second, "delivered")
    assert trouble(party) == troubles.WEBHOOK
    party.environment["TELEGRAM_BOT_TOKEN"] = ""
    party.restart()
    assert trouble(party) == ""


def test_servers_elect_one_poller_and_another_takes_over(make_chatty, make_party, database_url):
    first = make_chatty(DATABASE_URL=database_url)
    telegram, ana = first.telegram, first.telegram.person("Ana")
    second = make_party(meaning=False, DATABASE_URL=database_url, **telegram.settings)
    first.open()
    ana.says(f"/start {first.code}")
    first.polls, polls = False, telegram.polls
    ana.says("name Annie")
    assert running_in(second).poller.poll() > 0 and telegram.polls == polls
    first.now = second.now = first.now + LEASE_SECONDS
    assert running_in(second).poller.poll() == 0 < running_in(first).poller.poll()
    first.settle()
    assert "Annie" in ana.news()


@pytest.mark.skipif(sys.platform == "win32", reason="There the lease runs out instead.")
def test_a_restart_need_not_wait_for_a_dead_servers_lease(party):
    with subprocess.Popen([sys.executable, "-S", "-c", ""]) as process:
        pass

    def takes(holder):
        return party.store.write(lambda tx: leases.take(tx, "job", holder, party.now, 20))

    assert takes(leases.Holder(process=process.pid)) and takes(leases.Holder("far", process.pid))
    assert not takes(leases.Holder())


def test_the_token_is_in_no_log_and_no_exception(party, telegram, ana, caplog):
    caplog.set_level(logging.DEBUG)
    telegram.odd_header = b"Not a header\r\n"  # urllib3 warns of it, with the address.
    ana.speaks(None)
    assert {"DEBUG", "WARNING"} <= {each.levelname for each in caplog.records if "<token>" in each.message}
    texts = []
    for token, url in ((TOKEN, f"http://127.0.0.1:{free_port()}"), (f"{TOKEN} é", "")):
        address = url or telegram.settings["TELEGRAM_API_URL"]
        with pytest.raises(Failure) as caught:
            Bot(Settings(telegram_token=token, telegram_api_url=address)).me()
        assert caught.value.__context__ is None
        texts += traceback.format_exception(caught.value)
    assert TOKEN.partition(":")[2] not in caplog.text + "".join(texts) and bot.TELEGRAM not in caplog.text


def test_the_doctor_names_each_trouble_and_takes_no_update(party, telegram):
    def finds(**changes):
        return list(CHECKS["Telegram"](Settings.load(party.environment | changes)))

    party.polls = False
    telegram.person("Ana").says("/start")
    [(_, link), (_, privacy)] = finds()
    assert "t.me/kitchen_bot" in link and "/setprivacy" in privacy and len(telegram.updates) == 1
    assert finds(TELEGRAM_BOT_TOKEN="")[0][0] == OFF
    for token in ("1:wrong", "my bot"):
        assert finds(TELEGRAM_BOT_TOKEN=token) == [(MEND, troubles.BAD_TOKEN)]
    telegram.webhook = "https://elsewhere.example"
    assert finds() == [(MEND, troubles.WEBHOOK)]
    telegram.webhook, telegram.has_a_rival = "", True
    assert finds() == [(MEND, troubles.SECOND_POLLER)]
    telegram.has_a_rival = telegram.privacy = False
    running_in(party).poller.poll()
    polls = telegram.polls
    assert "is off" in finds()[1][1] and telegram.polls == polls  # Its own server is not cut off.


def test_the_front_page_names_the_bot_or_says_that_its_token_is_wrong(make_chatty):
    def front_page(**settings):
        party = make_chatty(**settings)
        running_in(party).poller.poll()
        return party.app.test_client().get("/").text

    assert "on Telegram at @kitchen_bot" in front_page()
    page = front_page(TELEGRAM_BOT_TOKEN="1:wrong")
    assert troubles.BAD_TOKEN in page and "on Telegram" not in page and "1:wrong" not in page


def test_a_real_server_polls_and_plays_on_after_a_kill(make_server):
    telegram = FakeTelegram()
    server = make_server(command=unhurried.COMMAND, **telegram.settings)
    room = faults.DiceRoom(server, 0, telegram)
    ed = room.guests["Ed"]
    ed.says("sloppy")
    server.kill()
    server.start()
    room.send("Ed", "sloppy")
    assert room.table.column("sips")["Ed"] == 2 and TOKEN not in server.log
    assert server.log.count(f"on Telegram at @{NAME}") == 2
    telegram.stop()
