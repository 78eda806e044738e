"""Each of these runs on SQLite and on PostgreSQL."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from host.store import counters, decks, outbox, rooms
from host.store.database import Store
from host.store.errors import StoreError
from host.store.migrate import upgrade
from host.store.outbox import Letter
from host.store.schema import metadata


@pytest.fixture
def party(make_party, database_url):
    return make_party(DATABASE_URL=database_url)


def everything_in(store):
    return str(store.read(lambda tx: [tx.rows(select(table)) for table in metadata.tables.values()]))


def test_the_migrations_build_the_schema(party):
    for table in (*metadata.tables, "alembic_version"):
        party.store.write(lambda tx: tx.run(text(f"DROP TABLE {table}")))  # noqa: B023
    party.store.write(lambda tx: upgrade(tx.connection))
    assert (
        party.store.read(lambda tx: compare_metadata(MigrationContext.configure(tx.connection), metadata))
        == []
    )


def test_a_newer_database_is_refused(party):
    party.store.write(lambda tx: tx.run(text("UPDATE alembic_version SET version_num = '99'")))
    with pytest.raises(StoreError, match="newer"):
        Store(party.environment["DATABASE_URL"], party.home)


def test_a_newer_room_is_refused_and_left_alone(party):
    table = party.open()
    party.store.write(lambda tx: tx.run(text("UPDATE rooms SET format = 99")))
    before = everything_in(party.store)
    assert table.ask("POST", "/say", json={"text": "add Ana"}).status == 503
    assert everything_in(party.store) == before


def test_a_failed_transaction_leaves_nothing(party):
    told = []

    def work(tx):
        counters.add(tx, "lost", 1, 0)
        tx.afterwards.append(lambda: told.append("too soon"))
        raise KeyError

    with pytest.raises(KeyError):
        party.store.write(work)
    assert (party.store.read(lambda tx: counters.get(tx, "lost", 0)), told) == (0, [])


def test_moves_at_once_all_count_once(party):
    table = party.open(dice="real")
    table.moves("add Ana Bo", "go Ana")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: table.says("3 5", id=n // 2), range(60)))
    assert table.column("sips")["Ana"] == 30


def test_a_timer_fires_once_however_many_look(party):
    table = party.open()
    party.web("Ana"), table.moves("add Bo Cy Di", "go Ana")
    party.now += 46
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: party.host.timers.fire_due(), range(8)))
    assert table.view["roller"] == "Cy"


def test_a_laptop_that_slept_does_not_play_out_the_game(party):
    table = party.open()
    party.web("Ana"), table.moves("add Bo Cy Di", "go Ana")
    party.now += 3600
    party.host.timers.fire_due(), party.host.timers.fire_due()
    assert (table.view["roller"], table.view["seconds_left"]) == ("Cy", 45)


def test_only_a_phones_oldest_text_can_be_claimed(party):
    def work(tx):
        for address, not_before in (("+1", 50), ("+1", 0), ("+2", 20)):
            outbox.add(tx, Letter(None, None, address, "", "news", not_before=not_before))
        return [outbox.next_address(tx, now) for now in (10, 30, 60)]

    assert party.store.write(work) == [None, "+2", "+1"]


def test_a_closed_room_leaves_no_number_plan_token_or_audio(party):
    table = party.open("3things", things="free")
    ana, bo, cy = party.sms("Ana"), party.call("Bo"), party.web("Cy")
    ana.says("go Ana")
    while table.view["phase"] == "scenario":
        ana.says("redraw")
    cy.moves("a rope"), table.moves("whistle"), cy.says("The rope is my secret plan", id="1"), table.listens()
    link = party.follow(ana.says("web"))
    assert "secret plan" in everything_in(party.store) and party.host.speaker.cached_bytes
    assert not any(token in everything_in(party.store) for token in (table.token, cy.token, link.token))
    party.wait(12 * 3600 - 10, step=3600)
    assert table.view["code"] == party.code
    party.wait(11)
    assert table.ask("GET", "").error == (403, "foreign_token") and party.host.speaker.cached_bytes == 0
    on_disk = everything_in(party.store).encode() + b"".join(
        file.read_bytes() for file in party.home.glob("*.db*")
    )
    assert not any(secret.encode() in on_disk for secret in ("secret plan", ana.address[2:], bo.number[2:]))
    assert "room's code" in ana.says("roll")


def test_decks_are_found_by_name_in_any_case(party):
    assert party.store.write(lambda tx: [decks.add(tx, "Café", [card], []) for card in "AB"]) == [False, True]
    table = party.open("3things")
    table.moves("set deck CAFE", "add Ana Bo Cy", "go Ana")
    assert (table.view["options"]["deck"], table.view["scenario"]) == ("Café", "B")


def test_another_process_is_woken(party, database_url):
    table, woken, stop = party.open(), threading.Event(), threading.Event()
    other = type(party.host.service.wakeups)(Store(database_url, party.home))
    room_id, version = party.store.read(lambda tx: rooms.id_of(tx, party.code)), table.view["version"]
    other.watch(room_id, lambda seen: seen > version and woken.set())
    listener = threading.Thread(target=other.run, args=[stop])
    listener.start()
    table.moves("add Ana")
    assert woken.wait(10)
    stop.set(), listener.join()


@pytest.mark.parametrize("url", ["mysql://x/y", "nonsense", "postgres://party:hush@127.0.0.1:x/party"])
def test_a_bad_address_gets_one_sentence(tmp_path, url):
    with pytest.raises(StoreError, match="DATABASE_URL") as error:
        Store(url, tmp_path)
    assert "hush" not in str(error.value)
