"""Pages in the Chromium found on PATH."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.parts import program

SCREEN, PHONE = {"width": 1920, "height": 1080}, {"width": 360, "height": 740}
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


@contextmanager
def chromium(*flags):
    path = program("chromium", "chromium-browser", "google-chrome", advice="Install Chromium: apt-get install chromium")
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
        context.set_default_timeout(15_000)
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
