"""Pages in the Chromium found on PATH."""

from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support import seeded
from tests.support.parts import program

SCREEN, PHONE = {"width": 1920, "height": 1080}, {"width": 360, "height": 740}
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
PATIENCE = 30_000
# The time between two taps is the test's to say, and not the machine's.
TAPS_CLOCK = "window.tapsAt = 0; Object.defineProperty(Event.prototype, 'timeStamp', { get: () => tapsAt })"

expect.set_options(timeout=PATIENCE)


@contextmanager
def chromium(*flags):
    path = program(
        "chromium", "chromium-browser", "google-chrome", advice="Install Chromium: apt-get install chromium"
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])
        yield browser
        browser.close()


class Pages:
    """Each page is a device of its own. Whatever their consoles complain of is kept in `errors`."""

    def __init__(self, browser, server, **how):
        self.browser, self.server, self._how = browser, server, how
        self.errors, self._contexts = [], []

    def open(self, path, size=PHONE, script=None):
        context = self.browser.new_context(viewport=size, **self._how)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(TAPS_CLOCK)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        if script:
            page.add_init_script(script)
        page.goto(self.server.url + path)
        return page

    def screen(self, **how):
        return self.open(f"/screen/{self.server.code}#{self.server.table.token}", SCREEN, **how)

    def seat(self, guest, **how):
        return self.open(f"/join/{guest.code}#{guest.token}", **how)

    def join(self, name):
        page = self.open(f"/join/{self.server.code}")
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Join").click()
        page.get_by_role("button", name="Menu").wait_for()
        return page

    def close(self):
        for context in self._contexts:
            context.close()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, name):
    """As a person does who means it: once a double tap is over. A bare click comes at once after the last."""
    page.evaluate("tapsAt += 1000")
    (button(page, name) if isinstance(name, str) else name).click()


def watch(page, selector):
    """For what shows only a moment. It gives a function that lists these elements' texts, as they stood each time."""
    seen = page.evaluate_handle(
        """(selector) => {
          const seen = [];
          function note() {
            const texts = [...document.querySelectorAll(selector)].map((element) => element.textContent);
            if (JSON.stringify(texts) !== JSON.stringify(seen.at(-1))) seen.push(texts);
          }
          note();
          const changes = { subtree: true, childList: true, attributes: true, characterData: true };
          new MutationObserver(note).observe(document, changes);
          return seen;
        }""",
        selector,
    )
    return seen.json_value


def is_in_sight(target):
    """Whole, on the screen, and under nothing."""
    return target.evaluate(
        """(element) => {
          const { left, right, top, bottom } = element.getBoundingClientRect();
          return [top + 3, bottom - 3].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
        }"""
    )


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    return [
        (found["id"], found["nodes"][0]["html"])
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]


def spills(page):
    """What sticks out of the big screen's stage or of a seat, or out of a phone sideways."""
    return page.evaluate(
        """() => [...document.querySelectorAll(".stage, .seat, main")].flatMap((box) => {
          const outer = box.getBoundingClientRect();
          const parts = box.matches("main") ? "button, h1" : ":scope > :not(.confetti, .title, .landed)";
          return [...box.querySelectorAll(parts)]
            .filter((child) => {
              const inner = child.getBoundingClientRect();
              const over = box.matches("main") ? 0 : Math.max(outer.top - inner.top, inner.bottom - outer.bottom);
              return inner.width && Math.max(over, outer.left - inner.left, inner.right - outer.right) > 12;
            }).map((child) => child.outerHTML.slice(0, 120));
        })"""
    )


@pytest.fixture(name="server")
def server_for_a_file(shared_server, request):
    """As `server`, where each test opens a room of its own."""
    (shared_server.home / seeded.TEST_NAME).write_text(request.node.name, encoding="utf-8")
    return shared_server
