"""Each page tells the truth, and a tap does what it showed."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, is_in_sight, serious_findings, spills, tap, watch
from tests.support.party import eventually
from tests.web.pages.evening import at_one_laptop, dice_game, grabbing, past_a_blank, pitching

SENTENCE = "I use it to distract the beast while I run for the nearest exit"
SIDEWAYS = {"width": 740, "height": 360}


def send_plan(guest, text=SENTENCE):
    assert guest.presses("plan", fields=dict.fromkeys(guest.column("things")[guest.name], text))["understood"]


def test_each_sees_what_they_themselves_are_to_drink(pages, server):
    table, ana, bo = dice_game(server, dice="real", sip_cap=8)
    screen, capped, sober = pages.screen(), pages.seat(ana), pages.seat(bo)
    bo.moves("sober", "1 2"), ana.moves("5 5")
    expect(capped.locator(".yours b")).to_have_text("You drink 2, then water")
    expect(screen.locator(".dealt b")).to_have_text("Ana drinks 2, then water")
    assert "Ana drinks 2" in " ".join(line["text"] for line in table.view["lines"][-3:])
    bo.moves("4 6")
    expect(capped.locator(".yours b")).to_have_text("You drink water")
    expect(sober.locator(".yours b")).to_have_text("You take 1 point")
    bo.moves("4 5")
    expect(capped.locator(".yours b")).to_have_text("Earlier: you drink water")


def test_the_top_step_is_the_winners_and_a_vote_is_seen_to_count(pages, server):
    table, *guests = grabbing(server, ("Ana", "Bo", "Cy", "Di"), laps=1)
    ana, bo, cy, di = guests
    for judge in guests:
        past_a_blank(table)
        for player in (each for each in guests if each is not judge):
            player.moves("any", "aloud")
        for _ in range(3):
            judge.moves("1" if table.view["pitcher"] in ("Ana", "Bo") else "0")
    screen, voter = pages.screen(), pages.seat(cy)
    for page in (screen, voter):
        expect(page.get_by_text("Ana and Bo are tied for the most rations")).to_be_visible()
    send_plan(ana), send_plan(bo), tap(voter, "Bo")
    expect(voter.get_by_text("Your vote for Bo is in.")).to_be_visible()
    di.moves("Ana")
    expect(screen.locator(".podium .won b")).to_have_text(["Ana", "Bo"])
    di.moves("undo", "Bo")
    expect(screen.locator(".podium .won b")).to_have_text(["Bo"])
    expect(screen.locator(".podium b").first).to_have_text("Bo")
    expect(voter.locator(".roster li").first).to_contain_text("Bo")
    assert not spills(screen)


def test_each_verdict_has_its_moment(pages, server):
    _, ana, bo, cy = pitching(server)
    bo.moves("aloud"), cy.moves("aloud")
    screen, page = pages.screen(), pages.seat(bo)
    screen.locator(".pitch").wait_for()
    verdicts = watch(screen, ".verdict")
    ana.presses("count", players=["Bo"], numbers=[2], text="Bold, and quite wrong"), ana.moves("1")
    expect(screen.locator(".verdict")).to_contain_text("Cy gets 1 ration")
    assert re.search("Bo gets 2 rations.*Bold, and quite wrong.*Cy gets 1 ration", str(verdicts()))
    expect(page.locator(".verdict")).to_have_text(re.compile("You get 2 rations.*Bold, and quite wrong"))
    assert not serious_findings(page) + serious_findings(screen) + spills(screen)


def test_the_judge_sees_all_three_sentences_of_every_plan(pages, server):
    _, ana, bo, cy = pitching(server)
    send_plan(bo, SENTENCE * 6), send_plan(cy)
    page = pages.seat(ana)
    tap(page, "Give 0 rations")  # It is far down.
    expect(page.get_by_role("heading", name="for Cy")).to_be_visible()
    parts = page.locator(".rulings small")
    expect(parts).to_have_text([SENTENCE] * 3)
    assert all(map(is_in_sight, parts.all())) and page.locator("main").evaluate("main => main.scrollTop") == 0


def test_the_last_racers_second_tap_is_no_roll(pages, server):
    table, ana, bo = dice_game(server, dice="real", race="buttons")
    page = pages.seat(bo)
    button(page, "Menu").wait_for()
    bo.moves("1 4"), ana.moves("tap 300"), table.moves("set dice host")
    box = button(page, "Tap!").bounding_box()
    place = (box["x"] + box["width"] / 2, box["y"] + box["height"] - 30)
    page.mouse.click(*place)
    button(page, "Roll").wait_for()
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).textContent", list(place)) == "Roll"
    page.mouse.click(*place)
    page.wait_for_timeout(200)
    assert sent == [] and table.view["throws"] == 1


def test_with_real_dice_the_host_invents_no_throw_that_cannot_be_corrected(pages, server):
    table, ana, bo = dice_game(server, dice="real")
    roller, three_man = pages.seat(bo), pages.seat(ana)
    bo.moves("1 4"), tap(roller, "Nobody: roll on")
    roller.get_by_role("group", name="First die").wait_for()
    assert table.view["throws"] == 1
    bo.moves("1 2"), table.moves("skip")
    tap(three_man, three_man.get_by_role("button", name=re.compile(r"Undo Ana's \d and \d")))
    three_man.get_by_role("group", name="First die").wait_for()
    assert (table.view["phase"], table.column("sips")["Ana"]) == ("hard_way", 0)


@pytest.mark.parametrize("trick", ["reload", "pause", "tap 0"])
def test_the_slow_racer_loses_whatever_they_try(pages, server, trick):
    table, ana, bo = dice_game(server, dice="real", race="buttons")
    page = pages.seat(ana)
    button(page, "Menu").wait_for()
    bo.moves("1 4", "tap 900")
    button(page, "Tap!").wait_for()
    if trick == "tap 0":
        page.get_by_label("Say anything").press_sequentially("tap 0\n")
    else:
        page.reload() if trick == "reload" else ana.moves("pause", "resume")
        eventually(lambda: button(page, "Tap!").is_visible())
        tap(page, "Tap!")
    expect(page.locator(".times")).to_have_text(re.compile(r"Bo 0.90 s, Ana \d"))
    assert table.column("sips") == {"Ana": 1, "Bo": 0}


def test_the_picker_lets_go_of_one_who_steps_away(pages, server):
    table, _, bo = dice_game(server, dice="real")
    cy = server.web("Cy")
    bo.moves("2 2")
    page = pages.seat(bo)
    tap(page, "Cy"), cy.moves("away")
    expect(button(page, "Give both dice")).to_be_disabled()
    tap(page, "Ana"), tap(page, "Give both dice")
    eventually(lambda: table.view["waiting_on"] == ["Ana"])


def test_a_tap_after_a_lost_reply_is_a_new_move(pages, server):
    table, _, bo = dice_game(server, dice="real")
    page = pages.seat(bo)

    def loses_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/say", loses_the_reply)
    tap(page, "Throw for me")
    expect(page.get_by_role("status")).to_contain_text("can't reach")
    assert table.view["throws"] == 1
    page.unroute("**/say"), bo.moves("undo")
    expect(page.get_by_role("img", name="No throw yet")).to_be_visible()
    tap(page, "Throw for me")
    eventually(lambda: table.view["throws"] == 1)


def test_two_different_buttons_at_once_are_two_moves(pages, server):
    table, _, bo, _ = grabbing(server)
    page = pages.seat(bo)
    page.locator(".pool button").first.click()
    button(page, "Pick for me").click()
    eventually(lambda: len(table.column("things")["Bo"]) == 3)


def test_on_a_narrow_phone_the_chips_stay_put_and_one_scrolled_under_the_thumb_counts(pages, server):
    table, _, bo, _ = grabbing(server)
    page = pages.seat(bo, size={"width": 300, "height": 740})
    chips, heading = page.locator(".pool button"), page.locator(".grabbing")
    chips.first.wait_for(), page.evaluate("document.fonts.ready")
    height, box = heading.bounding_box()["height"], chips.first.bounding_box()
    row, place = chips.nth(2).bounding_box()["y"] - box["y"], (box["x"] + 20, box["y"] + 20)
    page.mouse.click(*place), page.mouse.wheel(0, row)
    page.wait_for_function("row => document.querySelector('main').scrollTop > row - 2", arg=row)
    page.mouse.click(*place)
    expect(heading).to_contain_text("Grab 1 Thing")
    assert len(table.column("things")["Bo"]) == 2 and heading.bounding_box()["height"] == height


def test_the_caption_stops_waiting_for_one_who_has_moved(pages, server):
    _, _, bo, cy, _ = grabbing(server, ("Ana", "Bo", "Cy", "Di"))
    bo.moves("any")
    caption = pages.screen().locator(".caption")
    expect(caption).to_contain_text("Cy")
    cy.moves("any")
    expect(caption).to_have_text("Waiting on Di.")


def test_no_reply_or_notice_covers_or_moves_the_main_button(pages, server):
    table, _, bo = dice_game(server)
    page = pages.seat(bo)
    roll = button(page, "Roll")
    place = roll.bounding_box()
    page.get_by_label("Say anything").press_sequentially("rules\n")
    expect(page.get_by_role("status")).to_contain_text("Doubles")
    assert is_in_sight(roll) and roll.bounding_box() == place and not serious_findings(page)
    tap(page, "More")
    expect(page.get_by_role("dialog")).to_contain_text("ends the turn")
    (
        tap(page, "Close"),
        page.route("**/api/**", lambda route: route.abort()),
        page.evaluate("dispatchEvent(new Event('online'))"),
    )
    expect(page.get_by_role("alert")).to_contain_text("can't reach")
    assert is_in_sight(roll) and roll.bounding_box() == place and table.view["throws"] == 0


def test_a_sheet_shows_its_refusal_and_goes_once_its_move_is_made(pages, server):
    _, _, bo = dice_game(server)
    screen, page = pages.screen(), pages.seat(bo)
    tap(screen, "Menu")
    screen.get_by_label("Friends with no phone").press_sequentially("Ana\n")
    refusal = screen.get_by_text("Ana is taken")
    assert is_in_sight(refusal) and not serious_findings(screen)
    button(screen, "Finish the game").dblclick()
    expect(button(screen, "Sure? Tap again")).to_be_visible()
    tap(screen, "Sure? Tap again")
    eventually(lambda: is_in_sight(screen.get_by_role("heading", name="Everybody wins!")))
    for name in ("Menu", "Leave the room", "Sure? Tap again"):
        tap(page, name)
    eventually(lambda: is_in_sight(button(page, "I'm back")))


IS_WHOLE = """(element, word) => {
  const text = [...element.childNodes].find((node) => node.textContent.includes(word));
  const range = new Range();
  range.setStart(text, text.textContent.indexOf(word));
  range.setEnd(text, range.startOffset + word.length);
  return range.getClientRects().length === 1 && element.scrollWidth <= element.clientWidth + 1;
}"""


def test_long_things_fit(pages, server):
    long = "life size cardboard cutout of a very famous wrestling star"
    _, _, bo, _ = grabbing(server, things="free")
    bo.presses("grab", words=["marshmallows", long])
    screen, page = pages.screen(), pages.seat(bo)
    for chips in (page.locator(".hand button span"), screen.locator(".held .chip")):
        expect(chips).to_have_count(2)
        chips.page.evaluate("document.fonts.ready")
        assert chips.first.evaluate(IS_WHOLE, "marshmallows") and chips.last.evaluate(IS_WHOLE, "star")
    assert not spills(screen) + spills(page)


def test_a_long_house_rule_fits_also_on_a_phone_held_sideways(pages, server):
    words = (
        "the roller makes a very long toast to the person on their left, and everybody has to stand up for it"
    )
    table, _, bo = dice_game(server, dice="real")
    table.moves(f"rule 4 5 say {words}"), bo.moves("4 5")
    screen, page = pages.screen(), pages.seat(bo, size=SIDEWAYS)
    assert is_in_sight(screen.locator(".says")) and is_in_sight(page.locator(".says")) and not spills(screen)
    assert is_in_sight(button(page, "Throw for me"))
    table.moves("set dice host")
    assert is_in_sight(button(page, "Roll"))


def test_no_button_slides_under_the_pointer_as_the_pickers_change(pages, server):
    table = at_one_laptop(server, "3things", "Ana, Bo, Bartholomew Longname, Di")
    screen = pages.screen()
    place = button(screen, "Whistle").bounding_box()
    tap(screen, "Pick for Bo")
    button(screen, "Pick for Bartholomew Longname").wait_for()
    assert button(screen, "Whistle").bounding_box() == place and table.view["phase"] == "grab"
