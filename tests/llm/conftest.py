import pytest

from host.settings import LlmServer
from tests.support.fake_llm import FakeLlm


@pytest.fixture
def llm():
    fake = FakeLlm()
    yield fake
    fake.stop()


@pytest.fixture
def party(make_party, llm):
    return make_party(meaning=False, **llm.settings)


@pytest.fixture
def far_away(monkeypatch):
    """The fake passes for another machine."""
    monkeypatch.setattr(LlmServer, "is_local", False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
