from functools import partial

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

pytest.register_assert_rewrite("tests.support")

from tests.support import seeded  # noqa: E402
from tests.support.browser import Pages, chromium  # noqa: E402
from tests.support.models import with_models  # noqa: E402
from tests.support.party import Party, Server  # noqa: E402
from tests.support.postgres import Postgres  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis also draws on the constants of whichever of our modules are loaded, which varies with the tests' order.
providers._get_local_constants = lambda: providers._local_constants

seeded.level_the_workers()


def _maker(kind, tmp_path):
    made = []

    def make(**how):
        made.append(kind(tmp_path, **how))
        return made[-1]

    yield make
    for each in made:
        each.stop()


@pytest.fixture
def make_party(tmp_path):
    yield from _maker(Party, tmp_path)


@pytest.fixture
def make_server(tmp_path):
    yield from _maker(partial(Server, command=seeded.COMMAND), tmp_path)


@pytest.fixture
def party(make_party):
    return make_party()


@pytest.fixture
def limited(make_party):
    """With the limits of a public host."""
    return make_party(PARTYHOST_RATE_LIMITS="on")


@pytest.fixture
def server(make_server):
    return make_server()


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("home"), command=seeded.COMMAND)
    yield running
    running.stop()


@pytest.fixture(scope="session")
def postgres():
    running = Postgres()
    yield running
    running.stop()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    return request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else ""


@pytest.fixture
def ears(tmp_path):
    """Gives this test's hosts Whisper."""
    return with_models(tmp_path / "models", "whisper")


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def pages(browser, server):
    opened = Pages(browser, server, reduced_motion="reduce")
    yield opened
    opened.close()
