"""The machine misbehaves: its disk, its clock, and other programs."""

import resource
import signal
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import text

from host.store.database import FILE_NAME, Store
from host.store.errors import StoreError
from tests.support.party import eventually, run


def playing(party, **options):
    """Ana, by text, is the 3 Man. Bo rolls."""
    table, ana = party.open(dice="real", **options), party.sms("Ana")
    table.moves("add Bo Cy", "go Ana", "3 5")
    return table, ana


@pytest.mark.parametrize("seconds", [3600, 7 * 86400])
@pytest.mark.parametrize("restarts", [False, True])
def test_timers_and_texts_go_on_when_the_clock_is_set_back(limited, seconds, restarts):
    table, ana = playing(limited)
    limited.now -= seconds
    if restarts:
        limited.restart()
    assert table.view["seconds_left"] <= 45
    ana.news(), limited.wait(100)
    assert table.view["roller"] == "Ana" and "Your roll" in ana.news()[-1]


def test_a_clock_that_is_put_right_again_costs_nobody_a_turn(party):
    table, _ = playing(party)
    for leap in (-3600, 3600):
        party.now += leap
        party.wait(10)
    assert table.view["roller"] == "Bo" and party.host.service.clock() == pytest.approx(party.now, abs=2)


def test_a_damaged_room_is_named_and_the_others_play(make_party, database_url):
    damage = "memory = substr(memory, 2)" if database_url else "room = substr(room, 1, 3)"
    party = make_party(DATABASE_URL=database_url)
    party.sends = False
    broken, ana = playing(party)
    broken.moves("2 6", "2 6")
    party.store.write(lambda tx: tx.run(text(f"UPDATE rooms SET {damage}")))
    party.sends = True
    whole, other = playing(party)
    party.wait(50)
    assert whole.view["roller"] == "Cy" and "3 Man is on" in " ".join(other.inbox)
    for answer in (broken.ask("GET", ""), broken.ask("POST", "/say", json={"text": "roll"})):
        assert answer.error == (410, "room_damaged") and f"Room {broken.code}" in answer.json["message"]
    assert "open a new room" in ana.says("3 4") and "is open" in ana.says("new 3 man")
    doctor = run(party.home, "doctor", DATABASE_URL=database_url)
    assert doctor.returncode == 1 and f"Room {broken.code} is damaged" in doctor.stdout
    whole.moves("pause"), party.wait(12 * 3600, step=3600)
    assert broken.ask("GET", "").status == 403


def test_a_damaged_room_does_not_spoil_the_commit_that_it_shares(server):
    (broken, _), (whole, _) = playing(server), playing(server)
    with closing(sqlite3.connect(server.home / FILE_NAME)) as other, other:
        other.execute("UPDATE rooms SET room = substr(room, 1, 90) WHERE code = ?", [broken.code])
    with ThreadPoolExecutor(8) as pool:
        statuses = list(
            pool.map(
                lambda table: table.ask("POST", "/say", json={"text": "3 5"}).status, [broken, whole] * 20
            )
        )
    assert statuses == [410, 200] * 20 and whole.column("sips")["Ana"] == 21


@pytest.mark.parametrize("table_name", ["tokens", "opt_outs"])
def test_a_zeroed_page_is_named_with_its_remedy(party, table_name):
    playing(party)
    party.store.close()
    file = party.home / FILE_NAME
    with closing(sqlite3.connect(file)) as other:
        [(page, size)] = other.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?", [table_name]
        )
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size), opened.write(bytes(size))
    doctor = run(party.home, "doctor")
    assert doctor.returncode == 1 and f"{file} is damaged" in doctor.stdout and "backup" in doctor.stdout
    if table_name == "tokens":
        for answer in (party.table.ask("GET", ""), party.ask("GET", "/healthz")):
            assert answer.status == 503 and "partyhost.db is damaged" in answer.json["message"]


def test_a_full_disk_shows_in_healthz_until_there_is_space(server):
    table, _ = playing(server)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    for answer in (table.ask("POST", "/say", json={"text": "3 5"}), server.ask("GET", "/healthz")):
        assert answer.status == 503 and "free some space for partyhost.db" in answer.json["message"]
    assert str(server.home / FILE_NAME) in server.log
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert server.ask("GET", "/healthz").status == 200 and table.says("3 5")["understood"]


@pytest.mark.parametrize("pattern", ["partyhost.db*", "partyhost.db", "partyhost.db-wal"])
def test_files_that_are_deleted_under_the_server_are_written_again(server, pattern):
    table, _ = playing(server)
    for file in list(server.home.glob(pattern)):
        file.unlink(missing_ok=True)
    table.moves("3 5")
    server.kill(), server.start()
    assert table.column("sips")["Ana"] == 2 and "was deleted while the host ran" in server.log


def test_a_file_that_is_replaced_under_the_host_is_left_alone(party, caplog):
    table, _ = playing(party)
    (party.home / "backup").write_bytes(b"the owner's")
    (party.home / "backup").replace(party.home / FILE_NAME)
    assert table.ask("POST", "/say", json={"text": "3 5"}).status == 503 and "Restart the host" in caplog.text
    assert (party.home / FILE_NAME).read_bytes() == b"the owner's"


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_clean_stop_leaves_one_whole_file(make_server, how):
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests themselves may run under nohup.
    server = make_server()
    signal.signal(signal.SIGHUP, before)
    table, _ = playing(server)
    server.process.send_signal(how)
    assert server.process.wait(20) == 0 and [file.name for file in server.home.glob("*.db*")] == [FILE_NAME]
    server.start()
    assert table.column("sips")["Ana"] == 1


def test_a_thread_that_waited_its_turn_during_a_clean_stop_does_not_open_the_file_again(
    tmp_path, monkeypatch
):
    store, waiting = Store("", tmp_path), threading.Event()
    transaction = store._sqlite.transaction
    monkeypatch.setattr(store._sqlite, "transaction", lambda **how: waiting.set() or transaction(**how))
    with ThreadPoolExecutor() as pool, store._sqlite.turn:
        late = pool.submit(store.ping)
        assert waiting.wait(20)
        store.close(for_good=True)
    assert [file.name for file in tmp_path.iterdir()] == [FILE_NAME] and isinstance(
        late.exception(), StoreError
    )


def test_pages_and_views_are_served_while_another_program_holds_the_lock(server):
    table, _ = playing(server)
    with closing(sqlite3.connect(server.home / FILE_NAME)) as other, ThreadPoolExecutor(13) as pool:
        other.execute("BEGIN IMMEDIATE")
        writes = [pool.submit(table.says, "3 5"), *(pool.submit(server.open) for _ in range(12))]
        time.sleep(0.3)
        assert [server.ask("GET", path).status for path in ("/", "/static/player.js", "/healthz")] == [
            200
        ] * 3
        assert table.view["throws"] == 1 and not any(write.done() for write in writes)
        other.rollback()
        assert all(write.result() for write in writes) and table.view["throws"] == 2


def test_a_lock_that_is_never_let_go_is_named(party, monkeypatch):
    table, _ = playing(party)
    monkeypatch.setattr("host.store.database.LOCK_SECONDS", 0.05)
    with closing(sqlite3.connect(party.home / FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Another program" in table.ask("POST", "/say", json={"text": "3 5"}).json["message"]


def test_a_mac_syncs_through_the_drives_cache(party):
    assert party.store.read(lambda tx: tx.value(text("PRAGMA fullfsync"))) == 1


def test_two_busy_servers_fit_a_plan_of_twenty_connections(make_server, postgres):
    url = postgres.new_database()
    server = make_server(DATABASE_URL=url)
    with (
        psycopg.connect(url) as other,
        psycopg.connect(url, autocommit=True) as watcher,
        ThreadPoolExecutor(30) as pool,
    ):
        table, phones = server.open(), [server.phone() for _ in range(8)]
        other.execute("LOCK TABLE rooms")
        jobs = [pool.submit(phone.says, "new 3 man") for phone in phones] + [
            pool.submit(table.listens) for _ in range(20)
        ]
        count = "SELECT count(*) - 2 FROM pg_stat_activity WHERE datname = current_database()"
        eventually(lambda: watcher.execute(count).fetchone()[0] >= 8)
        time.sleep(0.5)
        assert watcher.execute(count).fetchone()[0] <= 9
        other.rollback()
        assert all(job.result() for job in jobs)
