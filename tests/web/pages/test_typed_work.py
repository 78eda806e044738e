"""Nothing that is typed is lost, and a form means exactly what it says."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SCREEN, button, tap
from tests.support.party import eventually
from tests.web.pages.evening import dice_game, grabbing, past_a_blank, pitching, to_a_blank, write_plan

PARTS = ("digs a tunnel", "hides my face", "squeaks for help")


def is_drafted(guest, text):
    return eventually(lambda: text in str(guest.view["drafts"]))


def plan_of(guest):
    return guest.column("plan")[guest.name]


def test_a_plan_counts_as_it_stands_when_time_is_up_though_the_phone_has_gone(pages, server):
    table, ana, bo, cy = pitching(server)
    page = pages.seat(bo)
    write_plan(page, *PARTS)
    is_drafted(bo, PARTS[2])
    page.close()
    assert all(PARTS[0] not in str(other.view) for other in (table, ana, cy))
    table.moves("skip")
    assert table.view["pitches"][0]["plan"] == "\n".join(
        map("{}: {}".format, table.column("things")["Bo"], PARTS)
    )


def test_a_card_a_thing_and_a_verdict_count_when_time_is_up(pages, server):
    table, ana, bo, cy = grabbing(server, things="free")
    to_a_blank(table)
    judge, player = pages.seat(ana), pages.seat(bo)
    judge.get_by_label("Invent a disaster").fill("The moon is lo")
    is_drafted(ana, "moon"), table.moves("skip")
    player.get_by_label("Make up a Thing").fill("wet sock")
    is_drafted(bo, "sock"), cy.moves("any"), table.moves("skip", "skip")
    assert (table.view["scenario"], table.column("things")["Bo"]) == ("The moon is lo", ["wet sock"])
    judge.locator(".rulings button").click()
    judge.get_by_label("A remark").fill("Damp, but fair")
    is_drafted(ana, "Damp"), table.moves("skip")
    assert [(award["count"], award["remark"]) for award in table.view["awards"]] == [(1, "Damp, but fair")]


@pytest.mark.parametrize("ending", ["Send, with 2 left blank", "I'll tell it in person"])
def test_no_button_drops_what_is_typed_and_the_form_opens_again(pages, server, ending):
    _, _, bo, _ = pitching(server)
    page = pages.seat(bo)
    write_plan(page, PARTS[0])
    tap(page, ending)
    expect(page.get_by_text("Your plan is in.")).to_be_visible()
    assert PARTS[0] in plan_of(bo)
    page.reload()
    tap(page, "Change my plan")
    expect(page.locator("textarea").first).to_have_value(PARTS[0])
    write_plan(page, "bites", *PARTS[1:])
    tap(page, "Send my plan")
    eventually(lambda: [line.split(": ")[1] for line in plan_of(bo).split("\n")] == ["bites", *PARTS[1:]])


def test_what_is_typed_offline_arrives_later(pages, server):
    _, _, bo, _ = pitching(server)
    page = pages.seat(bo)
    page.locator("textarea").first.wait_for()
    page.route("**/say", lambda route: route.abort())
    write_plan(page, PARTS[0])
    page.reload()
    expect(page.locator("textarea").first).to_have_value(PARTS[0])
    page.unroute("**/say")
    is_drafted(bo, PARTS[0])


def test_a_judge_who_steps_away_costs_a_writer_nothing(pages, server):
    table, ana, bo, *others = pitching(server, ("Ana", "Bo", "Cy", "Di"))
    page, things = pages.seat(bo), table.column("things")["Bo"]
    write_plan(page, PARTS[0])
    ana.moves("away", "back")
    assert table.view["judge"] == "Ana"
    ana.moves("leave")
    expect(page.locator(".standing")).to_contain_text("Bo judges")
    expect(page.locator("textarea").first).to_have_value(PARTS[0])
    tap(page, "Send, with 2 left blank")
    eventually(lambda: plan_of(bo))
    for other in others:
        other.moves("aloud")
    bo.moves("1", "1")
    assert table.view["pitches"][-1]["things"] == things and table.view["waiting_on"] == ["Cy"]


def test_a_plan_is_kept_for_one_who_leaves_and_comes_straight_back(pages, server):
    _, _, bo, *_ = pitching(server, ("Ana", "Bo", "Cy", "Di"))
    page = pages.seat(bo)
    write_plan(page, *PARTS)
    for name in ("Send my plan", "Menu", "Leave the room", "Sure? Tap again", "I'm back"):
        tap(page, name)
    expect(page.locator(".own")).to_contain_text(PARTS[2])


def test_undo_of_a_score_passes_over_a_late_plan(pages, server):
    table, ana, bo, cy = pitching(server)
    bo.moves("aloud"), table.moves("skip")
    judge, late = pages.seat(ana), pages.seat(cy)
    tap(judge, "Give 0 rations")
    expect(late.get_by_role("heading", name="You're up!")).to_be_visible()
    write_plan(late, *PARTS)
    tap(late, "Send my plan")
    eventually(lambda: plan_of(cy))
    tap(judge, "Menu"), tap(judge, "Undo the score for Bo")
    expect(judge.get_by_role("heading", name="Tap what works for Bo")).to_be_visible()
    assert table.view["awards"] == [] and PARTS[2] in plan_of(cy)


def test_a_rounds_last_score_is_mended_after_somebody_has_grabbed(pages, server):
    table, ana, bo, cy = pitching(server)
    bo.moves("aloud"), cy.moves("aloud"), ana.moves("1", "0")
    past_a_blank(table), cy.moves("any")
    judge = pages.seat(ana)
    judge.locator("main summary", has_text="Mend a score").click()
    tap(judge, "3 for Cy")
    eventually(lambda: cy.column("rations")["Cy"] == 3)
    assert len(table.column("things")["Cy"]) == 3


def test_a_card_and_a_thing_are_taken_word_for_word(pages, server):
    for card in ("What if the moon fell on your house?", "Call me Ishmael", "Time out"):
        table, ana, bo, _ = grabbing(server, things="free")
        to_a_blank(table)
        judge = pages.seat(ana)
        judge.get_by_label("Invent a disaster").fill(card)
        tap(judge, "Read it out")
        eventually(lambda: table.view["scenario"] == card)  # noqa: B023
    player = pages.seat(bo)
    player.get_by_label("Make up a Thing").press_sequentially("mac and cheese\n")
    eventually(lambda: table.column("things")["Bo"] == ["mac and cheese"])


def test_a_name_on_a_button_is_only_a_name(pages, server):
    table, _, bo = dice_game(server, dice="real")
    server.web("Call Me Al"), bo.moves("2 2")
    page = pages.seat(bo)
    tap(page, "Call Me Al"), tap(page, "Give both dice")
    eventually(lambda: table.view["waiting_on"] == ["Call Me Al"])
    assert list(table.column("sips")) == ["Ana", "Bo", "Call Me Al"]


def test_opening_a_room_waits_for_the_check_of_its_deck(pages, server):
    page, held = pages.open("/", SCREEN), []
    page.route("**/decks/check", lambda route: held.append(route))
    page.get_by_text("3 Things", exact=True).click()
    deck = {"name": "beach.txt", "mimeType": "text/plain", "buffer": b"The tide is coming in.\n"}
    page.get_by_label("Your own deck").set_input_files(deck)
    tap(page, "Open a room")
    button(page, "Opening...").wait_for()
    held[0].continue_()
    page.wait_for_url("**/screen/*")
    assert server.follow(page.url).view["options"]["deck"] == "beach"
