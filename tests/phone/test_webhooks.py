from concurrent.futures import ThreadPoolExecutor

import pytest

from scenarios.deck import built_in
from tests.support import twiml
from tests.support.fake_twilio import TOKEN
from tests.support.party import PUBLIC_URL, eventually

FORM = {"From": "+12025550101", "Body": "hi"}


@pytest.mark.parametrize(
    ("url", "field", "expected"),
    [
        ("https://party.example/sms", {"Body": "roll"}, "0G2rxrgP0UFbKPaffBuImvq+RuA="),
        ("https://party.example/sms", {"Body": "Zoë 🎲"}, "7hnQyr+Y3903hy/dxhiPAnOgdPE="),
        ("https://party.example/voice?room=A%20B&n=2", {"Digits": "1"}, "gJAoAxegD/6n9l81PHTlbwir/LM="),
    ],
)
def test_known_signatures_pass(party, url, field, expected):
    form = {"From": "+12025550101", **field}
    assert twiml.signature(TOKEN, url, form) == expected
    assert party.webhook(url, form).status == 200


@pytest.mark.parametrize("path", ["/sms", "/voice", "/twilio/status"])
def test_anything_else_gets_403(party, path):
    assert party.ask("POST", path, data=FORM).error == (403, "bad_signature")
    assert party.ask("POST", path, data=FORM, headers={"X-Twilio-Signature": "é"}).status == 403
    assert party.webhook(path, FORM, signed_for=f"http://localhost{path}").status == 403


def test_the_signature_may_leave_out_the_port(make_party):
    party = make_party(PUBLIC_URL="https://party.example:8443/")
    party.environment["PUBLIC_URL"] = "https://party.example:8443"
    assert party.webhook("/sms", FORM).status == 200
    assert party.webhook("/voice", FORM, signed_for="https://party.example/voice").status == 200


def test_without_all_three_settings_the_routes_are_off(make_party, caplog):
    party = make_party(TWILIO_AUTH_TOKEN="")
    assert party.webhook("/sms", FORM).status == 404
    assert "TWILIO_AUTH_TOKEN" in caplog.text


def test_the_same_message_twice_at_once_is_one_move(server):
    table, ana, bo = server.open(dice="real"), server.sms("Ana"), server.sms("Bo")
    ana.says("go Ana")
    form = bo.form("3 5")
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: server.webhook("/sms", form).body, range(4)))
    assert len(set(answers)) == 1 and table.column("sips") == {"Ana": 1, "Bo": 0}
    bo.says("2 4")
    eventually(lambda: "Your roll" in ana.inbox[-1])
    assert "".join(ana.inbox).count("Ana takes 1") == 1


def test_players_text_stays_text(party):
    table = party.open()
    reply = party.phone().says(f"{party.code} <b>&Ana\x01{{0}}")
    assert "<b>&Ana{0}" in reply and list(table.column("away")) == ["<b>&Ana{0}"]


def test_chatter_tapbacks_and_help_make_no_move(party):
    table, ana, bo = party.open(), party.sms("Ana"), party.sms("Bo")
    ana.says("go Ana")
    version = table.view["version"]
    assert bo.says("these dice hate me lol") == "Your roll: text ROLL."
    assert bo.says("they really do") == bo.says("Liked “Your roll: text ROLL.”") == ""
    bo.says("help")
    assert table.view["version"] == version


def test_an_empty_or_huge_message_gets_a_sentence(party):
    party.open()
    ana = party.sms("Ana")
    assert "empty" in ana.says(" ")
    assert "1600" in ana.says("x" * 1601) and "1600" in party.phone().says("x" * 1601)


def test_a_long_result_and_its_prompt_travel_as_one_text_in_gsm(party):
    party.open("3things", things="free", deck="classic")
    ana, bo, _ = party.sms("Ana"), party.sms("Bo"), party.sms("Cy")
    ana.says("go Ana")
    while party.table.view["phase"] == "scenario":
        ana.says("redraw")
    [text] = bo.news()[1:]
    assert any(card.text in text for card in built_in().cards if card.text) and "Text any 3 Things" in text
    bo.says("a rope"), ana.says("whistle"), bo.says("It’s simple — the rope… 🎲")
    assert "It's simple - the rope... (game die)" in ana.news()[-1]


def test_a_text_past_1600_characters_goes_in_parts(party):
    table = party.open("3things", things="free")
    ana, bo, _ = party.sms("Ana"), party.web("Bo"), party.web("Cy")
    ana.says("go Ana")
    while table.view["phase"] == "scenario":
        ana.says("redraw")
    bo.moves("a rope"), table.moves("whistle"), ana.news()
    bo.moves("The rope " + "holds… " * 227)
    parts = ana.news()
    assert len(parts) == 2 and " ".join(parts).count("holds...") == 227 and "0 to 1" in parts[1]


def test_whatsapp_is_answered_from_its_own_sender_for_a_day(party):
    table, ana, bo = party.open(), party.web("Ana"), party.sms("Bo", "whatsapp:")
    ana.moves("go Ana", "pause")
    assert party.twilio.texts[-1].sender == "whatsapp:+12025550100" and "Your roll" in bo.news()[-1]
    for _ in range(3):
        party.wait(9 * 3600, step=9 * 3600), table.says("still here")
    attempts = len(party.twilio.attempts)
    ana.moves("resume")
    assert len(party.twilio.attempts) == attempts
    assert "Your roll" in bo.says("status")


@pytest.mark.parametrize(
    ("keys", "key", "algorithm", "status"),
    [
        ("old, new", "new", "sha256", 200),
        ("old", "old", "sha1", 200),
        ("old", "other", "sha256", 403),
        ("", "new", "sha256", 403),
        ("", "", "sha256", 403),
        ("new", "new", "md5", 403),
    ],
)
def test_a_shared_key_signs_too_and_its_refusal_names_the_setting(make_party, keys, key, algorithm, status):
    party = make_party(TWILIO_SHARED_KEY=keys)
    form = party.phone().form("hi")
    headers = {
        "X-Twilio-Signature": twiml.signature(key, f"{PUBLIC_URL}/sms", form, algorithm),
        "X-Twilio-Webhooks-Signature-Settings": f"key=webhooks_sharedkey_1,algorithm=HMAC_{algorithm.upper()}",
    }
    answer = party.ask("POST", "/sms", data=form, headers=headers)
    assert answer.status == status and (status == 200 or "TWILIO_SHARED_KEY" in answer.json["message"])
