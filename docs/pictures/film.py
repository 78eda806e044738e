"""The README's moving picture: a short game on a real server, as the big screen and a phone show it."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from host.talk.lettering import font
from tests.support.browser import Pages, chromium, tap
from tests.support.models import with_models
from tests.support.party import Server

# `partyhost serve` with a fixed seed, because the plans answer the card and use the chips that it deals.
SEEDED = """
from host.cli import main
from host.service.core import Service
Service.choose_seed_and_code = lambda _: ("film 14", "4821")
main()
"""
CARD = "You lied on your resume. The lion-taming show starts in one minute."
ANAS_PLAN = {
    "laser pointer": "A lion is just a big cat.",
    "fake mustache": "That wasn't my resume.",
    "lawyer": "He goes in first.",
}
RIVALS = {
    "Bo": (
        "gorilla suit, banana, stilts",
        "In the gorilla suit I am a colleague. I eat the banana, and resign on stilts.",
    ),
    "Cy": (
        "lasagna, bagpipes, hot sauce",
        "Lasagna worked on Garfield. Failing that, bagpipes and hot sauce.",
    ),
}

# Small windows, so that their words can be read in a README's column. Sizes are in CSS pixels.
SCREEN, PHONE = {"width": 1024, "height": 576}, {"width": 344, "height": 576}
MARGIN, BEZEL, TITLE, SCALE = 16, 6, 58, 1.25
BACKDROP, CASE, INK = "#fff4dc", "#0d0718", "#22123b"
LARGEST_BYTES = 1_500_000


class Film:
    def __init__(self, screen):
        self.screen, self.frames, self.durations = screen, [], []

    def shoot(self, title, seconds, phone, owner):
        self.screen.wait_for_timeout(1300)  # Dice and cards come to rest.
        shots = [Image.open(io.BytesIO(page.screenshot())) for page in (self.screen, phone)]
        self.frames.append(_side_by_side(shots, (title, f"{owner}'s phone")))
        self.durations.append(round(seconds * 1000))

    def save(self, path):
        first, *rest = self.frames
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0, quality=82)
        assert path.stat().st_size < LARGEST_BYTES, "The picture is too heavy for a README."


def _side_by_side(shots, titles):
    margin, bezel, top = (round(size * SCALE) for size in (MARGIN, BEZEL, TITLE))
    width = margin + sum(shot.width + 2 * bezel + margin for shot in shots)
    frame = Image.new("RGB", (width, top + shots[0].height + 2 * bezel + margin), BACKDROP)
    draw, left = ImageDraw.Draw(frame), margin
    for shot, title, size in zip(shots, titles, (34, 26), strict=True):
        right, bottom = left + shot.width + 2 * bezel, top + shot.height + 2 * bezel
        draw.rounded_rectangle((left, top, right, bottom), 2 * bezel, CASE)
        frame.paste(shot, (left + bezel, top + bezel))
        draw.text(((left + right) / 2, top - margin), title, INK, font(round(size * SCALE)), "ms")
        left = right + margin
    return frame


def _play(pages):
    server = pages.server
    table = server.open("3man", deck="classic", dice="real")
    film = Film(pages.open(f"/screen/{server.code}#{table.token}", SCREEN))
    tap(film.screen, "Not now")  # The offer of a better voice.
    ana = pages.open(f"/join/{server.code}", PHONE)
    ana.get_by_label("Your name").fill("Ana")
    film.shoot("Friends scan the code, text or call", 2, ana, "Ana")
    tap(ana, "Join")
    ana.get_by_role("button", name="Menu").wait_for()
    guests = {name: server.web(name) for name in ("Bo", "Cy", "Grandma")}
    film.shoot("Friends scan the code, text or call", 2, ana, "Ana")

    table.moves("go Grandma")
    tap(ana, ana.get_by_role("button", name="3", exact=True).first)
    tap(ana, ana.get_by_role("button", name="5", exact=True).last)
    film.shoot("3 Man: the host calls every roll", 3.5, ana, "Ana")

    table.moves("finish", "play 3 things", "go Grandma")
    assert table.view["scenario"] == CARD, "The deal has changed: write new plans for its card and chips."
    for name, (things, _) in RIVALS.items():
        guests[name].moves(things)
    *first, last = ANAS_PLAN
    for thing in first:
        tap(ana, ana.get_by_role("button", name=thing))
        ana.wait_for_timeout(600)  # The list scrolls, so a quicker tap would count as a double one.
    film.shoot("3 Things: a disaster, and three Things to grab", 4, ana, "Ana")
    tap(ana, ana.get_by_role("button", name=last))
    for place, words in enumerate(ANAS_PLAN.values()):
        ana.locator(".plan textarea").nth(place).fill(words)
    ana.locator(".plan").evaluate("(form) => form.scrollIntoView()")
    film.shoot("Say how they save your life", 3.5, ana, "Ana")

    tap(ana, "Send my plan")
    for name, (_, plan) in RIVALS.items():
        guests[name].moves(plan)
    grandma = pages.seat(guests["Grandma"], size=PHONE)
    for thing in ("laser pointer", "lawyer"):
        tap(grandma, grandma.get_by_role("button", name=thing))
    grandma.get_by_label("A remark").fill("I'd know you anywhere, dear.")
    film.shoot("The host reads it out, and a friend judges", 4.5, grandma, "Grandma")
    tap(grandma, "Give 2 rations")
    film.shoot("The verdict: a ration for each Thing that works", 4, ana, "Ana")

    guests["Grandma"].moves("Bo 0", "Cy 1")
    table.moves("finish")
    film.screen.locator(".epilogue.said").wait_for()
    film.shoot("A winner, and an award for everybody", 4.5, ana, "Ana")
    return film


def make(path):
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        with_models(Path(home) / "models", "meaning")
        server = Server(home, command=(sys.executable, "-c", SEEDED, "serve", "--host", "127.0.0.1"))
        pages = Pages(browser, server, device_scale_factor=SCALE)
        try:
            film = _play(pages)
        finally:
            pages.close()
            server.stop()
        assert not pages.errors, pages.errors
    film.save(path)
