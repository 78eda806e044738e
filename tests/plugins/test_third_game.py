"""A game in a package of its own is installed and played, with no change to the project."""

import ast
import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

import host
from tests.support.browser import SCREEN, Pages, serious_findings, tap
from tests.support.packages import installed
from tests.support.party import ROOT, eventually

PACKAGE = Path(__file__).with_name("high_five")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return installed(PACKAGE, tmp_path_factory.mktemp("built"))


@pytest.fixture
def site(built, tmp_path):
    """A copy of what was installed, which a test may spoil."""
    return shutil.copytree(built, tmp_path / "site")


@pytest.fixture
def server(make_server, site):
    return make_server(PYTHONPATH=os.pathsep.join([str(ROOT), str(site)]))


def opens(front, server):
    tap(front, "Open a room")
    front.wait_for_url("**/screen/*")
    server.table = server.follow(front.url)
    server.code = server.table.code
    return server.table


def test_it_imports_only_what_is_offered():
    nodes = [node for file in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
    imports = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    of_the_host = [line for line in imports if line.split()[1].partition(".")[0] == "host"]
    assert of_the_host
    for line in of_the_host:
        assert set(line.removeprefix("from host import ").split(", ")) <= set(host.__all__)


def test_it_is_played_by_text_and_its_room_is_told_when_it_is_gone(server, site):
    ana = server.phone()
    code = server.code = ana.says("new high five Ana").split()[1]
    bo = server.sms("Bo")
    assert ana.says("set goal 99") == "Set goal to a whole number from 3 to 20."
    assert "I've set goal to 3." in ana.says("set target 3")
    assert "Text 1 or 2." in ana.says("go")
    assert ana.says("3") == "You can add only 1 or 2."
    assert "Ana makes it 2." in ana.says("2")
    ana.says("undo")
    assert "Ana makes it 1." in ana.says("1")
    assert "High five, Bo! That's 1 win tonight." in bo.says("2")
    eventually(lambda: "High five, Bo!" in " ".join(ana.inbox))
    ana.says("go Bo"), bo.says("1"), ana.says("1")
    assert "That's 2 wins tonight." in bo.says("1")

    screen, dice = server.follow(ana.says("screen")), server.open("3man", dice="real")
    dice.moves("add Cy Di", "go Cy")
    server.kill(), shutil.rmtree(site), server.start()
    gone = f"Room {code} plays a game that this host no longer has, so open a new room."
    assert ana.says("go") == screen.ask("GET", "").json["message"] == gone
    dice.moves("3 4")
    assert dice.view["dice"] == [3, 4] and b"High Five" not in server.ask("GET", "/").body


def test_it_is_chosen_and_played_on_the_pages(pages, server):
    screen = pages.open("/", SCREEN)
    for choice in ("Change the details", "We have real dice", "Family night", "High Five"):
        screen.get_by_text(choice).click()
    expect(screen.get_by_text("be the one to reach the goal")).to_be_visible()
    goals = screen.get_by_role("group", name="Count to")
    expect(goals.get_by_label("5")).to_be_checked()
    goals.get_by_label("7").check()
    options = opens(screen, server).view["options"]
    assert (options["goal"], options["family"], options["dice"]) == (7, True, "host")

    ana, bo = pages.join("Ana"), pages.join("Bo")
    tap(ana, "Start")
    for phone, total in ((ana, 0), (bo, 2), (ana, 4)):
        expect(screen.locator(".total")).to_have_text(f"{total} of 7")
        tap(phone, "Add 2")
    for page in (screen, bo):
        expect(page.locator(".total")).to_have_css("text-decoration-line", "underline")
        assert not serious_findings(page)
    tap(bo, "Add 1")
    expect(screen.get_by_role("heading", name="Bo won!")).to_be_visible()
    expect(screen.locator(".podium li").first).to_contain_text("Bo1 win")
    tap(screen, "Menu")
    screen.get_by_role("group", name="Count to").get_by_label("10").click()
    eventually(lambda: server.table.view["options"]["goal"] == 10)
    tap(ana, "Play 3 Man")
    expect(screen.locator(".felt")).to_have_css("display", "flex")
    assert pages.errors == []


def test_its_styles_apply_to_no_other_game(pages, server, site):
    (site / "high_five/static/base.css").write_text("h1 { font-style: italic }")
    table = server.open("3man")
    table.moves("add Ana Bo", "go Ana")
    screen = pages.screen()
    for page in (pages.open("/"), screen):
        expect(page.locator("h1")).to_have_css("font-style", "normal")
    table.moves("play high five")
    expect(screen.locator("h1.total")).to_have_css("font-style", "italic")
    table.moves("play 3 man")
    expect(screen.locator("h1:not(.total)")).to_have_css("font-style", "normal")


FAULTS = [
    {"front.js": "export const Art = () => null.broken;", "screen.js": "export const = ;"},
    {
        "front.js": "await new Promise(() => {});",
        "player.js": 'throw new Error("broken");',
        "screen.js": 'import "./lost.js";',
    },
]


@pytest.mark.parametrize("files", FAULTS, ids=["missing or miswritten", "hanging or throwing"])
def test_with_faulty_pages_it_gets_the_plain_ones_and_other_games_keep_theirs(pages, server, site, files):
    static = site / "high_five/static"
    shutil.rmtree(static), static.mkdir()
    for name, source in files.items():
        (static / name).write_text(source)
    screen = pages.open("/", SCREEN)
    expect(screen.locator(".art .die")).to_have_count(2)
    screen.get_by_text("High Five").click()
    table = opens(screen, server)
    ana = pages.seat(server.web("Ana"))
    table.moves("add Bo", "go Ana")
    expect(ana.get_by_role("heading", name="1 or 2")).to_be_visible(timeout=15_000)
    ana.get_by_label("Say anything").press_sequentially("2\n")
    expect(screen.locator(".stage h1")).to_contain_text("Bo, one or two?")
    table.moves("play 3 man")
    for page in (screen, ana):
        expect(page.locator(".throw")).to_be_visible()


# A program registers it by hand, with no pages, and with options of its own that are named like shared ones.
REGISTERS = """
from high_five import PLUGIN
from host import Option, OptionWords
from host.cli import main
from host.rules.game import GAMES
from host.talk.script import SCRIPTS

game, script = PLUGIN.game, PLUGIN.script
game.options |= {"dice": Option(1), "family": Option("none", choices=("none", "twins")), "deck": Option(False)}
script.option_words = {"dice": OptionWords("How many", amounts=[1, 2]), "family": OptionWords("Siblings")}
GAMES["five"], SCRIPTS["five"] = game, script
main()
"""


def test_a_game_registered_by_hand_is_offered_and_gets_no_pick_made_for_another(browser, make_server):
    command = (sys.executable, "-c", REGISTERS, "serve", "--host", "127.0.0.1")
    server = make_server(command=command, PYTHONPATH=os.pathsep.join([str(ROOT), str(PACKAGE)]))
    with closing(Pages(browser, server)) as pages:
        screen = pages.open("/", SCREEN)
        for choice in ("Change the details", "We have real dice", "Family night", "High Five", "twins"):
            screen.get_by_text(choice).click()
        expect(screen.get_by_text("Family night")).to_have_count(0)
        expect(screen.get_by_role("group", name="How many").get_by_label("1")).to_be_checked()
        table = opens(screen, server)
        assert [table.view["options"][name] for name in ("dice", "family", "deck")] == [1, "twins", False]
        table.moves("add Ana Bo", "go Ana", "Ana: 2")
        expect(screen.locator(".stage h1")).to_contain_text("Bo, one or two?")
        assert pages.errors == []
