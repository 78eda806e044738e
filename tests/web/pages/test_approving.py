"""The approver's page, the leader's queue, and what a writer is shown of words that are held."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.browser import button, is_in_sight, serious_findings, spills, tap
from tests.support.party import eventually
from tests.web.pages.evening import UNHURRIED, past_a_blank, write_plan


def answer(page, words, label):
    return button(page.locator(".queue li:not(.over)", has_text=words), label)


def path_of(link):
    return "{0.path}#{0.fragment}".format(urlsplit(link))


def test_a_teacher_scans_the_link_answers_and_finds_the_page_again(pages, server):
    table, screen = server.open("3man", approve=True), pages.screen()
    tap(screen, "Not playing? Give the OKs"), tap(screen, "Show the link")
    link = path_of(screen.get_by_label("The approver's link").input_value())
    assert not serious_findings(screen)
    page = pages.open(link)
    expect(screen.get_by_text("A device has the approver's page open.")).to_be_visible()
    expect(screen.get_by_label("The approver's link")).to_have_count(0)

    server.web("Anabel"), server.web("Bodger"), server.web("Cyrus")
    answer(page, "Anabel", "OK").dblclick()
    tap(page, answer(page, "Cyrus", "No"))
    expect(page.locator(".queue small b")).to_have_text(["✓ Passed", "", "Sent back"])
    assert not serious_findings(page) and not spills(page)
    expect(screen.locator(".seat .name")).to_have_text(["Anabel", "Admiral", "Professor"])
    assert table.view["approval"]["waiting"] == 1 and "Bodger" not in screen.content()

    page.goto(server.url)
    page.get_by_role("link", name="The approver's page").click()
    expect(page.locator(".queue li")).to_contain_text(["Bodger"])
    assert pages.errors == []
    expect(pages.open(link).get_by_role("heading")).to_have_text("That link is spent")
    tap(screen, "Replace it with a new link")
    expect(page.get_by_role("heading")).to_have_text("This page is closed")


def test_a_writer_is_told_what_waits_and_gets_their_words_back(pages, server):
    table = server.open("3things", approve=True, family=True, judge="room", **UNHURRIED)
    ana, bo, cy = (server.web(name) for name in ("Ana", "Bo", "Cy"))
    ana.moves("ok", "ok", "go"), past_a_blank(table)
    for guest in (ana, bo, cy):
        guest.moves("any")
    page, watcher = pages.seat(bo), server.watcher()
    notice, first = page.locator(".held-back"), page.locator(".plan textarea").first

    write_plan(page, "I stab the teacher"), tap(page, "Send my plan")
    expect(notice).to_contain_text("a bit much for a family room")
    expect(first).to_have_value("I stab the teacher")
    write_plan(page, "I tame a quokka"), tap(page, "Send my plan")
    expect(notice).to_have_text("Your plan is waiting for an OK from Ana.")
    expect(page.get_by_role("heading", name="Waiting for plans and their OKs")).to_be_visible()
    assert is_in_sight(notice) and page.get_by_text("Your plan is in.").count() == 0

    ana.moves("no")
    expect(notice).to_contain_text("didn't get an OK")
    page.reload()
    expect(first).to_have_value("I tame a quokka")
    assert not serious_findings(page)
    write_plan(page, "I dig a hole"), tap(page, "Send my plan")
    eventually(lambda: ana.view["to_approve"]), ana.moves("ok")
    expect(page.get_by_text("Your plan is in.")).to_be_visible()
    table.moves("skip")
    for shown in (str(each.view) for each in (table, watcher, cy)):
        assert "I dig a hole" in shown and "quokka" not in shown and "stab the" not in shown
    assert pages.errors == []


def test_a_leader_passes_one_with_a_double_tap_and_nothing_that_is_cut_off(pages, server):
    table = server.open("3man", approve=True)
    ana, bo = server.web("Ana"), server.web("Bodger")
    rule = "no pointing at anybody who has rolled since the last time that the kettle boiled over"
    server.web("Cyrus"), bo.presses("rule", text=rule)
    page = pages.seat(ana)
    desk = page.locator(".desk")
    button(desk, "OK").dblclick(delay=60)
    expect(desk).to_contain_text("Cyrus")
    tap(page, button(desk, "No"))
    expect(button(desk, "Read it")).to_be_visible()
    assert button(desk, "OK").count() == 0 and list(table.column("name")) == ["Ana", "Bodger", "Admiral"]
    tap(page, "Read it"), tap(page, answer(page, rule, "OK"))
    eventually(lambda: table.view["proposals"])

    link = table.ask("POST", "/approver/link").json["link"]
    server.follow(link.replace("/approver/", "/join/")).ask("POST", "/approver")
    expect(desk).to_have_count(0)
    tap(page, "Close"), tap(page, "Menu")
    page.get_by_label("A new rule").last.press_sequentially("no elbows\n")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".held")).to_have_text("Your rule is waiting for an OK.")
    assert pages.errors == []
