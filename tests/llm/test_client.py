"""The real client, against a fake server."""

import json
import logging
import traceback

import pytest

from host.cli.doctor import CHECKS
from host.llm.client import Client
from host.llm.errors import LlmError
from host.llm.questions import Question, one_of, record
from host.settings import Settings, SettingsError
from tests.support.fake_llm import KEY
from tests.support.party import eventually

QUESTION, GOOD = Question("Rule.", record(verdict=one_of("yes", "no")), 10, 0), '{"verdict": "yes"}'
PLAN = "A secret."


@pytest.fixture
def client(llm):
    llm.writes, llm.now = lambda data: GOOD, 0
    return Client(Settings.load(llm.settings).llm, clock=lambda: llm.now)


def failure(client):
    with pytest.raises(LlmError) as raised:
        client.ask(QUESTION, {"plan": PLAN})
    assert KEY not in (told := "".join(traceback.format_exception(raised.value))) and PLAN not in told
    return raised.value.code


def test_it_is_off_unless_set_and_its_settings_hide_the_key(llm):
    assert Settings.load({"PARTYHOST_LLM_KEY": KEY, "PARTYHOST_LLM_MODEL": "tiny"}).llm is None
    assert KEY not in repr(Settings.load(llm.settings))
    with pytest.raises(SettingsError, match="PARTYHOST_LLM_KEY") as raised:
        Settings.load(llm.settings | {"PARTYHOST_LLM_KEY": f"“{KEY}”"})
    assert KEY not in str(raised.value)


@pytest.mark.parametrize(
    ("name", "is_local"),
    [
        *((name, True) for name in ("localhost:11434", "127.0.0.1", "[::1]:8080", "0.0.0.0:8080")),
        *(
            (name, False)
            for name in ("llm.example", "192.0.2.7", "localhost.example", "localhost@llm.example")
        ),
    ],
)
def test_only_loopback_stays_on_the_machine(name, is_local):
    assert Settings.load({"PARTYHOST_LLM_URL": f"http://{name}/v1"}).llm.is_local == is_local


def test_it_uses_a_listed_model_that_can_chat_and_logs_no_key(llm, client, caplog):
    caplog.set_level(logging.DEBUG)
    assert client.ask(QUESTION, {}) == {"verdict": "yes"}
    assert (llm.requests[0]["model"], llm.signed) == ("tiny", [f"Bearer {KEY}"]) and KEY not in caplog.text


def test_no_proxy_comes_between_it_and_this_machine(llm, client, monkeypatch):
    monkeypatch.setenv("http_proxy", llm.url)  # As a proxy, the fake would know no such path.
    monkeypatch.setenv("no_proxy", "")
    assert client.ask(QUESTION, {})


@pytest.mark.parametrize(("refused", "tries"), [("response_format", 2), ("max_tokens", 3)])
def test_what_a_server_refuses_twice_running_is_left_out_from_then_on(llm, client, refused, tries):
    llm.refuses = {refused}
    assert all(client.ask(QUESTION, {}) for _ in range(3)) and len(llm.requests) == 2 * tries + 1


def test_a_passing_refusal_does_not_turn_the_schema_off(llm, client):
    for llm.refuses in ({"response_format"}, set(), {"response_format"}, set()):
        assert client.ask(QUESTION, {})
    assert "response_format" in llm.requests[-1]


@pytest.mark.parametrize(
    "content",
    [
        f"Sure!\n```json\n{GOOD}\n```\nAnything else?",
        f'<think>Perhaps {{"verdict": "no"}} or {{ not.</think>{GOOD}',
        f'It might be {{"verdict": "no"}}</think>\n{GOOD}',
        [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": GOOD}],
    ],
)
def test_the_answer_is_found_among_fences_and_thinking(llm, client, content):
    llm.writes = lambda data: content
    assert client.ask(QUESTION, {}) == {"verdict": "yes"}


WRONG = [None, "Yes.", '{"verdict": "maybe"}', '{"verdict": ["yes"]}', f"<think>{GOOD}", '{"a":' * 5000]


def test_a_wrong_answer_is_refused_and_the_server_still_asked(llm, client):
    for content in (*WRONG, GOOD + " " * (1 << 20), json.dumps({"verdict": "yes", "key": KEY})):
        llm.writes = lambda data: content  # noqa: B023
        assert failure(client) == "wrong"


@pytest.mark.parametrize(
    ("status", "code"),
    [(401, "key"), (404, "not_found"), (307, "not_found"), (429, "busy"), (500, "refused")],
)
def test_an_error_is_never_quoted_and_gives_the_server_a_rest(llm, client, status, code):
    llm.status = status
    assert failure(client) == code
    llm.status, asked = 200, len(llm.requests)
    assert failure(client) == code and len(llm.requests) == asked
    llm.now += 15
    assert client.ask(QUESTION, {})


@pytest.mark.parametrize("part", ["head", "body"])
def test_bytes_that_dribble_end_at_the_deadline_and_the_rests_grow(llm, client, monkeypatch, part):
    client.ask(QUESTION, {})
    monkeypatch.setattr("host.llm.client.HURRIED_SECONDS", 0.5)
    llm.dribbles = part
    for llm.now, asked in ((0, 2), (14, 2), (15, 3), (44, 3), (45, 4)):
        assert failure(client) == "slow"
        eventually(lambda asked=asked: len(llm.requests) == asked)


def test_the_doctor_says_how_to_mend_it(llm, tmp_path):
    def findings(**more):
        settings = Settings.load({"PARTYHOST_HOME": str(tmp_path), **more})
        return " ".join(" ".join(finding) for finding in CHECKS["own model"](settings))

    assert findings().startswith("off") and "PARTYHOST_LLM_URL" in findings()
    well = findings(**llm.settings)
    assert "ok tiny answered" in well and "stay on this machine. 1 of today's 1,000" in well
    assert "It lists tiny." in findings(**llm.settings, PARTYHOST_LLM_MODEL="huge")
    assert "/v1" in findings(PARTYHOST_LLM_URL=llm.url.removesuffix("/v1"))
    llm.writes = lambda data: {"sentences": ["...", "...", "..."]}
    assert findings(**llm.settings).startswith("MEND")
    llm.status = 401
    assert "MEND" in (words := findings(**llm.settings)) and "PARTYHOST_LLM_KEY" in words and KEY not in words
