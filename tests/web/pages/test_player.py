import re

from playwright.sync_api import expect

from tests.support.browser import button, serious_findings, spills, tap
from tests.support.party import eventually

HOSTILE = "<img src=x onerror=a()>"


def dice_game(server, **options):
    table = server.open("3man", **options)
    ana, bo = server.web("Ana"), server.web("Bo")
    table.moves("go Ana")
    return table, ana, bo


def pitching(server, names=("Ana", "Bo", "Cy"), **options):
    table = server.open("3things", **options)
    guests = [server.web(name) for name in names]
    table.moves("go Ana")
    if table.view["phase"] == "scenario":
        guests[0].moves("The moon has rolled into the garden.")
    for guest in guests[1:]:
        guest.moves("any")
    return table, *guests


def test_draft_caret_and_focus_survive_an_update_and_the_draft_a_reload(pages, server):
    _, _, bo, cy = pitching(server)
    page = pages.seat(bo)
    box = page.locator("textarea").nth(1)
    box.press_sequentially("half a thought")
    box.press("ArrowLeft")
    cy.moves("aloud", "pause")
    expect(page.get_by_text("Paused.", exact=False).first).to_be_visible()
    assert box.evaluate("box => [box.value, box.selectionStart, box === document.activeElement]") == [
        "half a thought",
        13,
        True,
    ]
    page.reload()
    expect(box).to_have_value("half a thought")


def test_a_reload_shows_the_servers_deadline(pages, server):
    table, _, bo = dice_game(server, turn_seconds=60)
    page = pages.seat(bo)
    eventually(lambda: table.view["seconds_left"] < 56)
    page.reload()
    assert abs(int(page.get_by_role("timer").inner_text()) - table.view["seconds_left"]) < 2.5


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
    expect(page.get_by_role("alert")).to_contain_text("can't reach the host", timeout=15_000)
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


def test_the_slowest_button_loses_a_race(pages, server):
    table, ana, bo = dice_game(server, dice="real", race="buttons")
    quick, slow = pages.seat(bo), pages.seat(ana)
    button(slow, "Menu").wait_for()
    bo.moves("1 4")
    button(slow, "Tap!").wait_for()
    button(quick, "Tap!").click()
    assert not serious_findings(slow)
    slow.wait_for_timeout(1000)
    button(slow, "Tap!").click()
    eventually(lambda: table.column("sips") == {"Ana": 1, "Bo": 0})


def test_a_blank_card_and_made_up_things_go_by_keyboard(pages, server):
    table = server.open("3things", things="free")
    ana, bo, _ = (server.web(name) for name in ("Ana", "Bo", "Cy"))
    table.moves("go Ana")
    while table.view["phase"] != "scenario":
        table.moves("redraw")
    judge, player, screen = pages.seat(ana), pages.seat(bo), pages.screen()
    judge.get_by_label("Invent a disaster").press_sequentially("The moon is loose.")
    assert not serious_findings(judge) + serious_findings(screen)
    judge.keyboard.press("Tab")
    judge.keyboard.press("Enter")
    player.get_by_label("Make up a Thing").press_sequentially("wet sock\n")
    eventually(lambda: table.column("things")["Bo"] == ["wet sock"])


def test_what_players_write_stays_text(pages, server):
    table, ana, bo, cy = pitching(server, ("Ana", HOSTILE, "Cy"))
    bo.moves(f"{table.column('things')[HOSTILE][0]}: <script>a()</script> {HOSTILE}\nDONE")
    cy.moves("aloud")
    for page in (pages.screen(), pages.seat(ana)):
        expect(page.locator(".pitch")).to_contain_text(f"<script>a()</script> {HOSTILE}")
        assert page.locator("main img, main script").count() == 0
    assert pages.errors == []
    assert "script-src 'self';" in server.ask("GET", "/").headers["content-security-policy"]


def test_the_page_is_light_loads_nothing_from_outside_and_puts_no_token_in_an_address(pages, server):
    _, _, bo = dice_game(server)
    page = pages.seat(bo)
    button(page, "Roll").wait_for()
    page.evaluate("document.fonts.ready")
    loaded = dict(
        page.evaluate(
            "performance.getEntries().filter(e => e.decodedBodySize).map(e => [e.name, e.transferSize])"
        )
    )
    assert len(loaded) > 10 and sum(loaded.values()) < 100_000
    assert all(url.startswith(server.url) and bo.token not in url.partition("#")[0] for url in loaded)
    assert bo.token not in page.url + server.log


def test_sixteen_long_names_and_the_longest_plan_fit(pages, server):
    names = ["Ana", "W" * 24, *(f"{chr(66 + n)}ob Wolfeschlegelsteinha" for n in range(14))]
    table, ana, *others = pitching(server, names)
    screen, phone = pages.screen(), pages.seat(ana)
    for guest in others:
        guest.moves(("I run away from it very quickly. " * 49)[:1590] + "\nDONE")
    for phase, then in (("score", "finish"), ("over", "play 3 man"), ("roll", "finish"), ("over", "again")):
        screen.locator(f"main.in-{phase}").wait_for()
        assert not spills(screen) + spills(phone), phase
        table.moves(then)
