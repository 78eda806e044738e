import os

import pytest

from tests.support.fake_twilio import FakeTwilio
from tests.support.party import PUBLIC_URL, ROOT, free_port, run


@pytest.fixture
def twilio():
    fake = FakeTwilio()
    yield fake
    fake.stop()


def test_connect_points_the_right_number_here_and_the_doctor_agrees(twilio, tmp_path):
    settings = {**twilio.settings, "PUBLIC_URL": PUBLIC_URL}
    assert "partyhost twilio connect" in run(tmp_path, "doctor", **settings).stdout
    assert run(tmp_path, "twilio", "connect", **settings).returncode == 0
    other, ours = twilio.numbers
    assert [ours[name] for name in ("sms_url", "voice_url", "status_callback")] == [
        f"{PUBLIC_URL}/{path}" for path in ("sms", "voice", "twilio/status")
    ]
    done = run(tmp_path, "doctor", **settings)
    assert (other["sms_url"], done.returncode) == ("", 0) and "ALSA" not in done.stderr


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"TWILIO_AUTH_TOKEN": "wrong"}, "TWILIO_AUTH_TOKEN"),
        ({"TWILIO_NUMBER": "+12025550199"}, "no number"),
        ({"TWILIO_NUMBER": ""}, "Set TWILIO_NUMBER"),
        ({"PUBLIC_URL": ""}, "Set PUBLIC_URL"),
    ],
)
def test_connect_says_which_setting_to_mend(twilio, tmp_path, change, advice):
    done = run(tmp_path, "twilio", "connect", **{**twilio.settings, "PUBLIC_URL": PUBLIC_URL, **change})
    assert done.returncode == 1 and advice in done.stderr and "Traceback" not in done.stderr


def test_a_trial_and_an_app_that_overrides_the_webhooks_are_named(twilio, tmp_path):
    twilio.account_type, twilio.numbers[1]["sms_application_sid"] = "Trial", "AP1"
    said = run(tmp_path, "twilio", "connect", **twilio.settings, PUBLIC_URL=PUBLIC_URL).stderr
    assert "trial account" in said and "TwiML app overrides" in said


def test_a_messaging_service_that_takes_the_texts_is_named(twilio, tmp_path):
    other, ours = twilio.numbers
    twilio.services = [
        {"sid": "MG1", "friendly_name": "Shop", "use_inbound_webhook_on_number": False, "numbers": [other]},
        {"sid": "MG2", "friendly_name": "Party", "use_inbound_webhook_on_number": False, "numbers": [ours]},
    ]
    settings = {**twilio.settings, "PUBLIC_URL": PUBLIC_URL}
    assert '"Party" takes' in run(tmp_path, "twilio", "connect", **settings).stderr
    assert '"Party" takes' in run(tmp_path, "doctor", **settings).stdout
    twilio.services[1]["use_inbound_webhook_on_number"] = True
    assert run(tmp_path, "twilio", "connect", **settings).returncode == 0


def test_connect_sets_a_fallback_that_follows_the_address_but_leaves_the_owners_own(twilio, tmp_path):
    ours = twilio.numbers[1]
    for address in ("https://old.example", PUBLIC_URL):
        run(tmp_path, "twilio", "connect", **twilio.settings, PUBLIC_URL=address)
        assert (
            ours["voice_fallback_url"].startswith(f"{address}/voice?") and "#rc=" in ours["sms_fallback_url"]
        )
    ours["voice_fallback_url"] = ""
    assert "no fallback" in run(tmp_path, "doctor", **twilio.settings, PUBLIC_URL=PUBLIC_URL).stdout
    ours["voice_fallback_url"] = "https://bins.example/hold"
    run(tmp_path, "twilio", "connect", **twilio.settings, PUBLIC_URL=PUBLIC_URL)
    assert ours["voice_fallback_url"] == "https://bins.example/hold"


def test_the_doctor_fails_where_recordings_cannot_be_decoded_though_there_is_no_model(tmp_path):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "av.py").write_text("__version__ = '99.0'")
    done = run(tmp_path, "doctor", PYTHONPATH=f"{tmp_path / 'broken'}{os.pathsep}{ROOT}")
    assert done.returncode == 1 and "PyAV cannot decode" in done.stdout


def test_the_doctor_goes_on_past_a_bad_database_and_a_damaged_model(tmp_path):
    (tmp_path / "models" / "vosk").mkdir(parents=True)
    done = run(tmp_path, "doctor", DATABASE_URL=f"postgres://nobody@127.0.0.1:{free_port()}/x")
    assert done.returncode == 1 and "DATABASE_URL" in done.stdout and "models get vosk" in done.stdout


def test_models_get_states_the_size_first_and_fails_in_a_sentence(tmp_path):
    done = run(tmp_path, "models", "get", "judge", HF_ENDPOINT=f"http://127.0.0.1:{free_port()}")
    assert "2,106 MB" in done.stdout and "Check the connection" in done.stderr and done.returncode == 1
