"""The `meaning` model runs outside the transaction and off the event loop, and a host plays on without it."""

import threading
from concurrent.futures import ThreadPoolExecutor

from host.talk.meaning import heads
from tests.support.models import fetched, with_models
from tests.support.party import eventually, run

LOOSE = "im pregnant lol just water for me"


def test_the_room_takes_moves_while_the_model_thinks(party, monkeypatch):
    party.open()
    ana, bo = party.web("Ana"), party.web("Bo")
    thinking, may_end, weigh = threading.Event(), threading.Event(), heads.weigh
    monkeypatch.setattr(heads, "weigh", lambda *facts: (thinking.set(), may_end.wait(20), weigh(*facts))[-1])
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(bo.says, LOOSE, id=1)
        assert thinking.wait(20)
        ana.moves("go")
        assert not slow.done()
        may_end.set()
    assert slow.result()["understood"] == "sober" and bo.says(LOOSE, id=1) == slow.result()


def test_a_real_server_reads_short_and_long_messages_for_meaning(make_server, tmp_path):
    with_models(tmp_path / "models", "meaning")
    server = make_server()
    server.open()
    ana, bo = server.web("Ana"), server.sms("Bo")
    assert "points only" in bo.says(LOOSE)
    long = f"{LOOSE}, " + "and I mean it, no more for me tonight. " * 6
    assert all(ana.says(long)["understood"] == "sober" for _ in range(30))  # A worker reads the later ones.
    assert "Traceback" not in server.log


def test_a_damaged_model_is_logged_and_the_strict_path_plays(make_party, tmp_path, caplog):
    (folder := tmp_path / "models" / "meaning").mkdir(parents=True)
    for file in ("model_quantized.onnx", "tokenizer.json"):
        (folder / file).write_text("junk")
    party = make_party(meaning=False)
    party.open(dice="real").moves("add Ana Bo", "go Ana", "Bo: I rolled a 3 and then a 4")
    assert party.table.says("well well well, look at this")["understood"] is None
    assert "meaning model failed" in caplog.text and "look at this" not in caplog.text
    assert "MEND meaning" in run(tmp_path, "doctor").stdout


def test_a_host_says_what_it_lacks_and_takes_the_model_up_once_it_is_there(server):
    assert "models get meaning" in server.log
    server.open()
    ana = server.web("Ana")
    assert ana.says(LOOSE)["understood"] is None
    (server.home / "models").mkdir(exist_ok=True)
    (server.home / "models" / "meaning").symlink_to(fetched("meaning"))
    eventually(lambda: ana.says(LOOSE)["understood"] == "sober")
