import pytest

from tests.support.fake_twilio import FakeTwilio
from tests.support.party import PUBLIC_URL, free_port, run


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
    assert other["sms_url"] == "" and run(tmp_path, "doctor", **settings).returncode == 0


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


def test_the_doctor_goes_on_past_a_bad_database_and_a_damaged_model(tmp_path):
    (tmp_path / "models" / "vosk").mkdir(parents=True)
    done = run(tmp_path, "doctor", DATABASE_URL=f"postgres://nobody@127.0.0.1:{free_port()}/x")
    assert done.returncode == 1 and "DATABASE_URL" in done.stdout and "models get vosk" in done.stdout


def test_models_get_states_the_size_first_and_fails_in_a_sentence(tmp_path):
    done = run(tmp_path, "models", "get", "judge", HF_ENDPOINT=f"http://127.0.0.1:{free_port()}")
    assert "2,106 MB" in done.stdout and "Check the connection" in done.stderr and done.returncode == 1
