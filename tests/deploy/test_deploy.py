"""The deploy files, replayed. `.ci/run` lints them."""

import re
import shlex
import sys

import psutil
import psycopg
import pytest
import yaml

from tests.support.party import ROOT
from tests.support.replay import Machine, build_as_heroku_does, build_image, instructions, is_in_context
from voice.audio import read_plain_wav

PROCFILE = dict(line.split(": ", 1) for line in (ROOT / "Procfile").read_text().splitlines())
COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text())
LISTS_VERSIONS = "import importlib.metadata as m\nfor d in m.distributions(): print(f'{d.name}=={d.version}')"


@pytest.fixture
def machine():
    if sys.platform != "linux":
        pytest.skip("An image is Linux.")
    made = Machine()
    yield made
    made.stop()


def plays_by_page_and_text_with_the_model(server):
    table = server.open()
    assert "Bo is in" in server.phone().says(f"{server.code} Bo")
    table.moves("add Ana")
    assert table.says("alright i think everybody has made it, fire it up")["understood"] == "go"
    assert "needs a model" not in server.log and "Traceback" not in server.log
    return table


def test_the_image_serves_as_compose_runs_it_and_keeps_its_games_in_the_volume(machine, tmp_path):
    command, health_check = build_image(machine)
    assert command == shlex.split(PROCFILE["web"])
    [service] = COMPOSE["services"].values()
    given = {name: machine.inside(value) for name, value in service["environment"].items()}
    assert service["ports"][0].rpartition(":")[2] == given.pop("PORT") == dict(instructions())["EXPOSE"]
    server = machine.serve(command, tmp_path, **given)
    assert not dict(instructions())["USER"].startswith(("0", "root"))
    assert psutil.Process(server.process.pid).uids().real != 0
    assert any(read_plain_wav(plays_by_page_and_text_with_the_model(server).listens().body).samples)

    [(volume, place)] = (each.split(":") for each in service["volumes"])
    assert volume in COMPOSE["volumes"] and (machine.at(place) / "partyhost.db").exists()
    checks = (health_check, service["healthcheck"]["test"][1:])
    assert [machine.run(*check, PORT=str(server.port)).returncode for check in checks] == [0, 0]
    server.process.terminate()
    assert server.process.wait() == 0
    assert [machine.run(*check, PORT=str(server.port)).returncode for check in checks] == [1, 1]


def test_the_procfile_serves_the_pinned_project_on_postgresql(machine, tmp_path, postgres):
    build_as_heroku_does(machine)
    pins = set(re.findall(r"(?m)^[\w.-]+==[^;\n]+", (ROOT / "constraints.txt").read_text()))
    installed = set(machine.run("python", "-c", LISTS_VERSIONS).stdout.split())
    assert {each.partition("==")[0] for each in installed - pins} <= {"partyhost", "pip"} and len(
        installed
    ) > 40

    database = postgres.new_database()
    server = machine.serve(("sh", "-c", f"exec {PROCFILE['web']}"), tmp_path, DATABASE_URL=database)
    plays_by_page_and_text_with_the_model(server)
    with psycopg.connect(database) as connection:
        assert connection.execute("SELECT code FROM rooms").fetchall() == [(server.code,)]


def test_no_secret_and_no_leftover_goes_into_an_image():
    private = (
        ".env",
        ".env.old",
        "partyhost.db",
        ".git/config",
        ".venv/bin/python",
        "host/__pycache__/a.pyc",
    )
    assert list(filter(is_in_context, private)) == []
