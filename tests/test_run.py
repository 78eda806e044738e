"""`run.py` and `serve`, on systems and in troubles that this machine can only stand in for."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest
import uvicorn

import run
from host.cli.serve import _loop_for, serve
from host.service import links
from tests.support.fake_twilio import LocalServer
from tests.support.party import ROOT, free_port


def test_a_failed_install_tells_a_missing_build_from_a_missing_connection(tmp_path):
    for name in ("run.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    empty_index = LocalServer(lambda *_: (404, b""))
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    for index, advice in (
        (empty_index.url, "has no build for Python 3."),
        (f"http://127.0.0.1:{free_port()}", "connection"),
    ):
        pip = {"PIP_CONFIG_FILE": os.devnull, "PIP_INDEX_URL": index, "PIP_RETRIES": "1"}
        done = subprocess.run(
            [sys.executable, "run.py"], cwd=tmp_path, env=plain | pip, capture_output=True, text=True
        )
        assert done.returncode == 1 and advice in done.stderr.splitlines()[-1]
    empty_index.stop()


def test_where_run_py_waits_for_the_host_ctrl_c_lets_it_stop_cleanly():
    host = "import time\ntry: print(flush=True); time.sleep(60)\nexcept KeyboardInterrupt: time.sleep(1); print(1)"
    waits = f"import run, sys; sys.exit(run.wait_for([sys.executable, '-c', {host!r}]))"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", waits], cwd=ROOT, start_new_session=True, **pipes
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(), process.returncode) == ((b"1\n", b""), 0)


def test_run_py_takes_every_option_of_serve_with_no_command(monkeypatch):
    ran, options = [], [option.opts[0] for option in serve.params]
    for name in ("install", "add_speech", "fetch_meaning"):
        monkeypatch.setattr(run, name, lambda *_: None)
    monkeypatch.setattr(run.os, "execv", lambda _, command: ran.append(command[3:]))
    for option in options:
        run.main([option])
    assert "--share" in options and ran == [["serve", option] for option in options]


def test_windows_gets_the_selector_loop():
    config = uvicorn.Config(None, log_config=None, **_loop_for("win32"))
    assert config.get_loop_factory() is asyncio.SelectorEventLoop and config.limit_concurrency < 512


@pytest.mark.parametrize(
    ("adapters", "routed", "address"),
    [
        ({"bridge100": "192.168.64.1", "en0": "10.0.0.23"}, "10.0.0.23", "10.0.0.23"),
        ({"bridge100": "192.168.64.1", "en0": "192.168.86.20"}, "", "192.168.86.20"),
        ({"unheard-of0": "192.168.56.1", "wlan0": "172.20.10.2"}, "172.20.10.2", "172.20.10.2"),
        ({"utun4": "10.8.0.2", "en0": "192.168.1.7"}, "10.8.0.2", "192.168.1.7"),
    ],
)
def test_the_qr_code_holds_the_wi_fis_address_as_it_is_now(monkeypatch, adapters, routed, address):
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(links.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(links, "_routed_address", lambda: routed)
    assert links.network_address() == address
    found[1].ips[0].ip = routed = "10.1.1.1"
    assert links.network_address() == "10.1.1.1"


@pytest.fixture
def pip(monkeypatch, tmp_path):
    """It prints `failures[package]` and fails, or else works."""
    fake = SimpleNamespace(calls=[], failures={})

    def install(*arguments):
        fake.calls.append(" ".join(arguments))
        printed = "".join(words for name, words in fake.failures.items() if name in fake.calls[-1])
        return not printed, printed

    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "_pip_install", install)
    return fake


def test_each_speech_engine_is_tried_once_and_never_compiled(pip):
    pip.failures["piper-tts"] = "No matching distribution"
    for _ in range(2):
        run.add_speech()
    assert ["faster-whisper" in call for call in pip.calls] == [False, False, True]
    assert all("--only-binary=:all:" in call for call in pip.calls)


def test_with_no_connection_the_speech_engines_wait_a_day(pip, monkeypatch):
    pip.failures["piper-tts"] = "Retrying (Retry(total=1"
    for _ in range(2):
        run.add_speech()
    assert len(pip.calls) == 1
    pip.failures.clear()
    monkeypatch.setattr(run, "A_DAY", -1)
    run.add_speech()
    assert len(pip.calls) == 3


def test_an_environment_whose_python_has_gone_is_made_afresh(pip, monkeypatch, tmp_path):
    monkeypatch.setattr(run, "PYTHON", python := tmp_path / "bin/python")
    monkeypatch.setattr(run.venv.EnvBuilder, "_setup_pip", lambda *_: None)
    run.install(""), run.add_speech()
    python.unlink(), python.symlink_to(tmp_path / "gone")
    pip.calls.clear()
    run.install(""), run.add_speech()
    assert python.exists() and len(pip.calls) == 3
