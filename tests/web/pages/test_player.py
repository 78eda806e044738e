import re
from contextlib import closing

from playwright.sync_api import expect

from tests.support.browser import Pages, button, serious_findings, spills, tap
from tests.support.models import with_models
from tests.support.party import eventually
from tests.web.pages.evening import dice_game, grabbing


def test_a_reload_shows_the_servers_deadline(pages, server):
    table, _, bo = dice_game(server, turn_seconds=60)
    page = pages.seat(bo)
    eventually(lambda: table.view["seconds_left"] < 56)
    page.reload()
    assert 56 >= int(page.get_by_role("timer").inner_text()) >= table.view["seconds_left"] - 1


def test_a_double_tap_is_one_move_and_a_turn_buzzes(pages, server):
    table, _, bo = dice_game(server)
    spy = "window.buzzes = 0; navigator.vibrate = () => buzzes++; delete Navigator.prototype.userActivation"
    page = pages.seat(bo, script=spy)
    said = []
    page.on("request", lambda request: request.url.endswith("/say") and said.append(request))
    page.wait_for_function("() => buzzes === 1")
    button(page, "Roll").evaluate("button => { button.click(); button.click() }")
    expect(page.get_by_role("img", name=re.compile("The dice show"))).to_be_visible()
    assert (len(said), table.view["throws"]) == (1, 1)


def test_a_lost_connection_is_said_and_the_seat_and_draft_stay(pages, server):
    table, _, bo = dice_game(server, dice="real")
    page = pages.seat(bo)
    page.get_by_label("Say anything").fill("3 4")
    server.kill()
    expect(page.get_by_role("alert")).to_contain_text("can't reach the host")
    server.start()
    expect(page.get_by_role("alert")).to_be_empty(timeout=15_000)
    page.keyboard.press("Enter")
    eventually(lambda: table.view["dice"] == [3, 4])


def test_trouble_at_the_door_is_told_with_a_way_out(pages, server):
    table, ana, _ = dice_game(server)

    def tries(code, name):
        page = pages.open(f"/join/{code}")
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        return page

    lost = tries("0001", "Cy")
    expect(lost.get_by_role("alert")).to_contain_text("No room has that code")
    expect(lost.get_by_role("link", name="Try another code")).to_be_visible()
    assert not serious_findings(lost)
    double = tries(server.code, "bo")
    expect(double.get_by_role("alert")).to_contain_text("is taken")
    tap(double, "That's me: ask for my seat")
    expect(double.get_by_role("alert")).to_contain_text("ADMIT Bo")
    tap(pages.seat(ana), "It's really them")
    expect(button(double, "Roll")).to_be_visible()
    table.moves("lock")
    expect(tries(server.code, "Cy").get_by_role("alert")).to_contain_text("locked")
    table.moves("unlock")
    for number in range(14):
        server.web(f"Guest {chr(65 + number)}x")
    expect(tries(server.code, "Cy").get_by_role("alert")).to_contain_text("full at 16")


def test_the_page_is_light_loads_nothing_from_outside_and_puts_no_token_in_an_address(pages, server):
    _, _, bo, _ = grabbing(server)
    page = pages.seat(bo)
    page.locator(".pool use").first.wait_for()
    page.evaluate("document.fonts.ready")
    loaded = dict(
        page.evaluate(
            "performance.getEntries().filter(e => e.decodedBodySize).map(e => [e.name, e.transferSize])"
        )
    )
    assert len(loaded) > 10 and sum(loaded.values()) < 150_000
    assert sum(url.endswith("/things.svg") for url in loaded) == 1
    assert all(url.startswith(server.url) and bo.token not in url.partition("#")[0] for url in loaded)
    assert bo.token not in page.url + server.log


def test_a_question_has_buttons_that_go_when_it_lapses(make_server, tmp_path, browser):
    with_models(tmp_path / "models", "meaning")
    server = make_server()
    table, ana = server.open(), server.web("Ana")
    table.moves("add Bo Cy")
    with closing(Pages(browser, server)) as pages:
        page = pages.seat(ana)

        def asks():
            page.get_by_label("Say anything").fill("my uber is here, night all")
            page.keyboard.press("Enter")
            expect(page.get_by_role("status")).to_contain_text("Leave the room?")

        asks()
        tap(page, "No")
        expect(page.get_by_role("status")).to_contain_text("forget it")
        asks()
        table.moves("go")
        expect(button(page, "OK")).to_have_count(0)
        asks()
        assert spills(page) == [] and serious_findings(page) == []
        tap(page, "OK")
        expect(page.get_by_role("heading", name="You've left")).to_be_visible()
