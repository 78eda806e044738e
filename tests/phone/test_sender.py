import pytest

from host.phone.sender import Sender
from host.phone.texts import Texts
from host.store import rooms
from host.store.errors import StoreError
from tests.support import twiml


def seated(party):
    table = party.open(dice="real")
    players = [party.sms(name) for name in ("Ana", "Bo", "Cy")]
    party.wait(10)
    for player in players:
        player.news()
    return table, *players


def test_an_opted_out_phone_leaves_and_the_others_get_their_text(party):
    table, ana, bo, cy = seated(party)
    party.twilio.opted_out.add(bo.address)
    table.moves("go Cy")
    party.wait(30)
    assert ana.news() and cy.news() and list(table.column("away")) == ["Ana", "Cy"]
    assert [text.to for text in party.twilio.attempts].count(bo.address) == 1


@pytest.mark.parametrize("word", ["STOP", "quit", "Cancel"])
def test_stop_is_leave_and_silence_until_start(party, word):
    table, ana, bo, _ = seated(party)
    assert bo.says(word) == bo.says("back") == ""
    ana.says("go")
    assert list(table.column("away")) == ["Ana", "Cy"]
    assert "BACK" in bo.says("START") and "is back" in bo.says("back")


def test_an_opt_out_may_arrive_by_callback(party):
    table, _, bo, _ = seated(party)
    table.moves("go Ana")
    party.report(
        next(text for text in reversed(party.twilio.texts) if text.to == bo.address), "failed", 21610
    )
    assert "Bo" not in table.column("away")


def test_undo_does_not_rewind_an_opt_out(party):
    table, _, bo, cy = seated(party)
    table.moves("go Ana"), bo.says("2 5"), cy.says("stop"), table.moves("undo")
    assert list(table.column("away")) == ["Ana", "Bo"]


def test_a_429_is_retried_later_and_order_is_kept(party):
    table, ana, bo, _ = seated(party)
    party.twilio.failures[ana.address] += [(429, 20429), (500, 20500)]
    table.moves("go Ana"), bo.says("3 5")
    assert ana.news() == []
    party.wait(5)
    assert ["3 Man is on" in text for text in ana.news()] == [True, False]
    times = [text.at for text in party.twilio.attempts if text.to == ana.address][-4:]
    assert [round(at - times[0]) for at in times] == [0, 1, 3, 3]


def test_a_permanent_error_is_never_retried(party):
    table, ana, bo, _ = seated(party)
    party.twilio.failures[ana.address].append((400, 21614))
    table.moves("go Ana")
    party.wait(30)
    assert ana.news() == [] and bo.news()


def test_an_outage_delays_the_news_and_drops_stale_prompts(party):
    table, ana, bo, cy = seated(party)
    party.twilio.down = True
    table.moves("go Ana", "3 5", "2 4")
    party.wait(10)
    assert "cannot be reached" in table.view["trouble"]
    party.twilio.down = False
    party.wait(15)
    assert "Your roll" not in " ".join(bo.news()) and "Your roll" in cy.news()[-1]
    assert "Ana takes 1" in ana.news()[-1] and table.view["trouble"] is None


def test_a_lobby_prompt_that_waits_is_dropped_by_go(party):
    party.open()
    ana, party.sends = party.sms("Ana"), False
    party.sms("Bo")
    reply = ana.says("go")
    assert reply.startswith("Ana and Bo are in. 3 Man is on!") and "GO" not in reply


@pytest.mark.parametrize("starts", [True, False])
def test_a_reply_that_has_to_wait_keeps_its_prompt_only_while_that_stands(party, starts):
    table, ana, *_ = seated(party)
    service = party.host.service
    Texts(service, service.settings.twilio).receive(ana.form("status"), late=True)
    table.moves("go Ana" if starts else "status")
    text = " ".join(ana.news())
    assert "Ana, Bo and Cy" in text and ("Text GO" in text) != starts


def test_waiting_texts_ride_in_the_reply(party):
    table, _, bo, _ = seated(party)
    party.sends = False
    table.moves("go Ana")
    reply = bo.says("status")
    assert reply.startswith("3 Man is on!") and reply.count("Your roll") == 1
    party.sends = True
    party.settle()
    assert len(bo.news()) == 1


def test_the_number_is_paced_and_the_timer_allows_for_the_queue(make_party):
    party = make_party(PARTYHOST_RATE_LIMITS="on", PARTYHOST_SMS_PER_SECOND="0.25")
    table, *_ = seated(party)
    table.moves("go Bo")
    assert table.view["seconds_left"] == 90 + 12
    party.wait(20)
    first, second, third = (text.at for text in party.twilio.texts[-3:])
    assert (second - first, third - second) == (4, 4)


def test_a_chain_of_replies_rests_before_twilio_would_fail_it(limited):
    limited.twilio.limits_chains = True
    table, _, bo, _ = seated(limited)
    table.moves("go Ana")
    for _ in range(40):
        bo.says("5 6")
        limited.wait(1)
    limited.wait(40)
    assert limited.twilio.lost_to_chains == []
    assert "".join(bo.inbox).count("Bo rolled") == table.column("sips")["Ana"] == 40


def test_a_text_that_overflowed_twilios_queue_goes_again_once(party):
    table, *_ = seated(party)
    table.moves("go Ana")
    text = party.twilio.texts[-1]
    party.report(text, "failed", 30001), party.report(text, "failed", 30001)
    party.wait(31)
    assert party.twilio.inbox(text.to).count(text.body) == 2


def test_a_final_status_stands(party):
    table, *_ = seated(party)
    table.moves("go Ana")
    for status, code in (("delivered", None), ("sent", None), ("failed", 21610)):
        party.report(party.twilio.texts[-1], status, code)
    assert len(table.view["players"]) == 3


@pytest.mark.parametrize(
    ("status", "code", "words"),
    [(401, 20003, "credentials"), (400, 21608, "trial"), (0, 30034, "unregistered"), (0, 30007, "filtered")],
)
def test_what_the_owner_must_mend_shows_on_the_big_screen(party, caplog, status, code, words):
    table, _, _, cy = seated(party)
    player = party.web("Di")
    party.twilio.failures[cy.address] += [(status, code)] * bool(status)
    table.moves("go Ana")
    if not status:
        party.report(party.twilio.texts[-1], "undelivered", code)
    assert words in table.view["trouble"] and words in caplog.text and "trouble" not in player.view
    assert cy.address[2:] not in caplog.text
    party.report(next(text for text in party.twilio.texts if text.by_rest), "delivered")
    assert table.view["trouble"] is None


def test_the_daily_cap_holds_and_each_player_is_told_once(make_party):
    party = make_party(PARTYHOST_RATE_LIMITS="on", PARTYHOST_SMS_PER_DAY="20")
    table, ana, bo, _ = seated(party)
    table.moves("go Ana")
    for _ in range(14):
        bo.says("3 4")
        party.wait(4)
    assert sum(twiml.segments(text.body) for text in party.twilio.texts) <= 20
    for player in (ana, bo):
        assert ["out of texts" in text for text in player.inbox].index(True) == len(player.inbox) - 1
        assert party.follow(player.inbox[-1]).view["you"]["name"] == player.name
    assert table.column("sips")["Ana"] == 14


def test_a_stranger_who_floods_the_number_gets_silence(limited):
    stranger = limited.phone()
    replies = [stranger.says("buy now") for _ in range(40)]
    assert replies[0] and not any(replies[16:])


def test_wrong_codes_run_out(limited):
    limited.open()
    guesser = limited.phone()
    replies = [guesser.says(f"00{n:02} Eve") for n in range(12)]
    assert "No room" in replies[9] and "10 wrong codes" in replies[10] and replies[11] == ""
    guesser.says(f"{limited.code} Eve")
    assert limited.table.view["players"] == []
    limited.wait(61)
    assert "Eve is in" in guesser.says(f"{limited.code} Eve")


def test_a_text_that_twilio_takes_without_answering_in_time_goes_twice_at_most(make_party, monkeypatch):
    monkeypatch.setattr("host.phone.client.TIMEOUT_SECONDS", 0.1)
    party = make_party()
    table, ana, _, _ = seated(party)
    party.twilio.answers_after = 0.4
    table.moves("go Ana"), party.wait(40)
    assert len(ana.news()) == 2 and "too slow" in table.view["trouble"]


def test_a_text_that_twilio_takes_after_seven_seconds_goes_once(party):
    table, ana = party.open(), party.sms("Ana")
    ana.news()
    party.twilio.answers_after = 7
    table.moves("add Bo"), party.wait(40)
    assert len(ana.news()) == 1


@pytest.mark.parametrize("code", [30022, 30001, 63018])
def test_a_reply_that_fails_for_now_is_sent_again(party, code):
    _, ana, _, _ = seated(party)
    rules = ana.says("rules")
    failed = party.twilio.texts[-1]
    ana.says("score"), ana.news()
    party.report(failed, "failed", code), party.report(failed, "failed", code), party.wait(60)
    assert ana.news() == [rules]


@pytest.mark.parametrize(("code", "shown"), [(63018, "WhatsApp is limiting"), (60728, "hourly limit")])
@pytest.mark.parametrize("by_callback", [False, True])
def test_a_rate_limit_is_shown_and_retried(party, code, shown, by_callback):
    table, ana = party.open(), party.sms("Ana", "whatsapp:")
    party.twilio.failures[ana.address] += [] if by_callback else [(429, code)]
    table.moves("add Bo")
    if by_callback:
        party.report(party.twilio.texts[-1], "failed", code)
    ana.news()
    assert shown in table.view["trouble"]
    party.wait(310, step=10)
    assert ["GO" in text for text in ana.news()] == [True]


def test_a_text_that_always_fails_for_now_is_given_up(party):
    table, ana = party.open(), party.sms("Ana", "whatsapp:")
    table.moves("add Bo")
    for _ in range(120):
        party.report(party.twilio.texts[-1], "failed", 63018), party.wait(60, step=60)
    assert 3 < len(ana.inbox) < 15 and party.twilio.texts[-1].at < party.now - 1800


def test_a_warning_goes_with_twilios_settings(make_party):
    party = make_party(meaning=False)
    party.open(), party.sms("Bo"), party.table.moves("add Cy", "go")
    party.report(party.twilio.texts[-1], "undelivered", 30034)
    party.restart()
    assert party.table.view["trouble"]
    party.environment = {name: value for name, value in party.environment.items() if "TWILIO" not in name}
    party.restart()
    assert party.table.view["trouble"] is None


def test_a_sender_that_goes_on_sends_each_text_once_even_before_one_that_it_cannot_take(party):
    sender, tables = Sender(party.host.service, party.host.service.settings.twilio), []
    for names in (("Ana", "Al"), ("Bo", "Bea")):
        tables.append(party.open())
        texters = [party.sms(name) for name in names]
    party.sends, sent_before = False, len(party.twilio.texts)
    for table in tables:
        table.moves("go")

    def save_as_a_newer_server(tx):
        row = rooms.load(tx, rooms.id_of(tx, party.code))
        row.format += 1
        rooms.save(tx, row)

    party.store.write(save_as_a_newer_server)
    for _ in range(3):
        with pytest.raises(StoreError):
            sender.send_next(lambda: True)
        party.now += 20
    sent_to = [text.to for text in party.twilio.texts[sent_before:]]
    assert len(sent_to) == len(set(sent_to)) >= 2 and not {*sent_to} >= {each.address for each in texters}
