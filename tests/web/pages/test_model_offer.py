from playwright.sync_api import expect

from tests.support.browser import button, tap


def test_the_offer_is_made_once_and_stays_in_the_menu(pages, server):
    server.open()
    screen = pages.screen()
    expect(screen.locator(".model-offer")).to_contain_text("A more natural voice and better listening?")
    expect(screen.locator(".model-offer")).to_contain_text("357 MB")
    tap(screen, "Not now")
    screen.reload()
    tap(screen, "Menu")
    tap(screen, "Voice and listening")
    expect(button(screen, "Download")).to_have_count(2)
    assert screen.locator(".model-offer").count() == 0 and pages.errors == []


def test_progress_shows_during_play_and_a_failure_says_what_to_do(pages, server):
    table = server.open()
    model = {"name": "piper", "purpose": "a voice", "megabytes": 64, "may_fetch": True}
    model |= {"ready": False, "percent": None, "trouble": None}

    def answer(route):
        if route.request.method == "POST":
            model.update(percent=40, trouble=None)
        route.fulfill(json={"models": [model]})

    screen = pages.open("/healthz")
    screen.route(
        "**/models**", lambda route: answer(route) if "/api/" in route.request.url else route.fallback()
    )
    screen.goto(f"{server.url}/screen/{server.code}#{table.token}")
    tap(screen, "Download")
    table.moves("add Ana, Bo", "go")
    expect(button(screen, "Downloading 40%")).to_be_visible()
    model.update(percent=None, trouble="Check the connection.")
    tap(screen, "Download failed")
    expect(screen.get_by_role("dialog")).to_contain_text("Check the connection.")
    tap(screen, "Try again")
    expect(screen.get_by_role("progressbar")).to_have_attribute("value", "40")
