import html
import io
import re
from urllib.parse import urlsplit

import pytest
from PIL import Image
from sqlalchemy import select

from host.phone import gsm
from host.service.limits import DAY
from host.store import rooms
from host.store.schema import metadata, recaps
from host.talk import lettering, recap_picture
from host.talk.night import Chapter, Plan, Standing
from host.talk.recap import Recap
from tests.web.pages.evening import pitching

PLAN = 'I <script>alert("boo")</script> & run'


def finished(party, **options):
    """A game of dice that is over."""
    table = party.open("3man", **options)
    ana, bo = party.web("Ana"), party.sms("Bo")
    table.moves("go Ana", "finish")
    return table, ana, bo


def with_night(party, *chapters, keep_last=True):
    def work(tx):
        visit = party.host.service.visit(tx, rooms.id_of(tx, party.code))
        visit.saved.memory.night[: -1 if keep_last else None] = chapters
        visit.save()

    party.store.write(work)


def get(party, link, method="GET"):
    return party.ask(method, urlsplit(link).path)


def asked(guest):
    answer = guest.ask("GET", "/recap")
    assert answer.status == 200, answer.body
    return answer.json


def kept(party):
    return party.store.read(lambda tx: tx.rows(select(recaps)))


def test_it_is_made_shared_updated_and_deleted(make_party, database_url):
    party = make_party(DATABASE_URL=database_url)
    table, ana, _ = finished(party)
    assert kept(party) == []
    first = asked(ana)
    link, delete_link = first["link"], first["delete_link"]
    assert asked(table) == first and set(first) == {"link", "delete_link", "days", "awards", "plans"}
    picture = get(party, f"{link}.png").body
    assert Image.open(io.BytesIO(picture)).size == (1200, 630)
    assert asked(ana) == first and kept(party)[0].picture == picture

    table.moves("add Zed", "again", "finish")
    assert b"Zed" not in get(party, link).body
    assert asked(ana)["link"] == link and b"Zed" in get(party, link).body
    assert get(party, f"{link}.png").body != picture

    assert b'method="post"' in get(party, delete_link).body and get(party, link).status == 200
    assert get(party, link.replace("/recap/", "/recap/delete/"), "POST").status == 404
    assert delete_link.rpartition("/")[2].encode() not in get(party, link).body
    assert get(party, delete_link, "POST").status == 200 and kept(party) == []
    assert asked(ana)["link"] != link
    for gone in (link, f"{link}.png", f"{link}.html", f"{link}.svg", delete_link):
        answer = get(party, gone)
        assert answer.status == 404 and b"This recap has gone" in answer.body


def test_it_outlives_the_room_by_30_days_with_no_number_or_token(party):
    _, ana, bo = finished(party)
    tokens = re.findall(r"/(\w{32})\b", bo.says("recap") + ana.says("recap", id="1")["reply"])
    stored = str(party.store.read(lambda tx: [tx.rows(select(each)) for each in metadata.tables.values()]))
    assert len(set(tokens)) == 2 and not any(token in stored for token in tokens)
    link = asked(ana)["link"]
    party.wait(29 * DAY, step=10 * DAY)
    assert party.store.read(rooms.ids) == [] and bo.address[-7:] not in str(kept(party))
    assert b"for 1 more day." in get(party, link).body
    party.now += DAY
    assert get(party, link).status == 404
    party.host.timers.fire_due()
    assert kept(party) == []


def test_the_word_gives_the_links_on_every_channel_that_can_show_them(party):
    table, ana, bo = finished(party)
    recap, cy = asked(table), party.call("Cy")
    answers = (ana.says("Recap!"), ana.presses("recap"), table.says("can we see the recap"))
    assert {answer["understood"] for answer in answers} == {"recap"}
    bo.says("status")
    for reply in (text := bo.says("RECAP"), *(answer["reply"] for answer in answers)):
        assert re.findall(r"https://\S+", reply) == [recap["link"], recap["delete_link"]]
    assert gsm.segments(text) <= 2
    assert "text recap" in cy.says("recap") and "/recap/" not in str(table.view)
    table.moves("kick Bo", "kick Ana")
    assert "/recap/" not in bo.says("recap") and ana.ask("GET", "/recap").status == 403


def test_it_counts_only_once_a_game_is_over_and_reserves_nothing(party):
    table, guest = party.open(), party.web("Recap")
    for words in ("add Bo", "go"):
        table.moves(words)
        assert guest.ask("GET", "/recap").error == (409, "no_recap_yet")
        assert guest.says("recap")["understood"] != "recap"
        assert guest.presses("recap")["understood"] is None
    table.moves("finish")
    assert party.ask("GET", f"/api/rooms/{party.code}/recap").status == 401 and kept(party) == []
    assert table.says("recap")["understood"] == "recap"


def test_the_page_and_its_copy_hold_the_night_escaped(party):
    table, *_ = finished(party)
    plans = [
        Plan(1, "Ana", 1, "A <b>flood</b>.", ["fez"], PLAN, count=0, judge="Bo", remark="<i>No</i>"),
        Plan(2, '"><Bo>', 1, "A <b>flood</b>.", ["kite"], "I fly off", cheers=2, count=1),
        Plan(1, "Ana", 0, "Bees.", ["mop"], ""),
    ]
    with_night(
        party, Chapter(1, "Tales", plans, [Standing("Ana", 1, "1", True, "<u>", "So.")], "All <s>ank.")
    )
    recap = asked(table)
    assert recap["plans"][0] == {
        "name": "Ana",
        "scenario": "A <b>flood</b>.",
        "things": ["fez"],
        "plan": PLAN,
    }
    assert len(recap["plans"]) == 2
    page, copy = get(party, recap["link"]), get(party, recap["link"] + ".html")
    for answer in (page, copy):
        text = answer.body.decode()
        assert (
            not re.search("<(script|i|u|s|Bo)>|<b>flood", text)
            and "noindex" in answer.headers["x-robots-tag"]
        )
        words = html.unescape(text)
        assert words.index("I fly off") < words.index(PLAN) < words.index("Tie-break") < words.index("<s>ank")
    assert f'property="og:image" content="{recap["link"]}.png"' in page.body.decode()
    assert "attachment" in copy.headers["content-disposition"]
    assert not re.search(rb"href=|src=|url\((?!data:)", copy.body)


def test_plans_are_the_whole_nights_and_awards_the_last_games(party):
    table, ana, bo, cy = pitching(party)
    for guest in (bo, cy):
        guest.presses("plan", fields={table.column("things")[guest.name][0]: f"{guest.name} floats away"})
    card = table.view["scenario"]
    ana.moves("3", "1")
    table.moves("finish", "add Di", "play 3 man", "finish")
    recap = asked(cy)
    assert [(plan["name"], plan["scenario"]) for plan in recap["plans"]] == [("Bo", card), ("Cy", card)]
    assert sorted(award["name"] for award in recap["awards"]) == ["Ana", "Bo", "Cy", "Di"]
    page = html.unescape(get(party, recap["link"]).body.decode())
    assert all(plan["plan"] in page for plan in recap["plans"]) and "gave it 3 of 3" in page
    assert all(award["title"] in page and award["why"] in page for award in recap["awards"])


def test_a_game_with_no_chapter_still_has_its_winners_and_score(party):
    table, *_ = finished(party)
    with_night(party, keep_last=False)
    recap = asked(table)
    page = get(party, recap["link"]).body.decode()
    assert (recap["awards"], recap["plans"]) == ([], []) and "Everybody wins!" in page and "Bo 0" in page
    assert get(party, recap["link"] + ".png").content_type == "image/png"


def test_family_masks_what_was_written_before_it(party):
    table, *_ = finished(party)
    with_night(party, Chapter(1, "Tales", [Plan(1, "Ana", 1, "Oh shit.", ["shit"], "Shit happens")]))
    table.moves("family on")
    recap = asked(table)
    assert recap["plans"][0]["plan"] == "bleep happens"
    assert b"shit" not in get(party, recap["link"]).body.lower()


def test_a_fault_is_logged_without_the_link(party, monkeypatch, caplog):
    link = asked(finished(party)[0])["link"]
    monkeypatch.setattr(recap_picture, "draw", lambda recap: 1 / 0)
    assert get(party, f"{link}.png").status == 500
    assert "ZeroDivisionError" in caplog.text and link.rpartition("/")[2] not in caplog.text


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Zoë 🎲", "Zoë"), ("Łukasz", "Lukasz"), ("Даша", "Dasha"), ("李明", "LiMing"), ("🦄", "unicorn")],
)
def test_a_name_is_drawn_in_letters_that_the_font_has(name, drawn):
    assert lettering.drawable(name) == drawn


@pytest.mark.parametrize("players", [0, 1, 16])
def test_long_words_stay_inside_the_picture(players):
    names = ["W" * 24] * players
    plan = Plan(1, "W" * 24, 1, "Wow " * 200, [], "W" * 1600, cheers=3)
    recap = Recap([Chapter(1, "W" * 80, [plan])], names, names[:3])
    picture = Image.open(io.BytesIO(recap_picture.draw(recap)))
    margins = [(0, 505, 50, 630), (1150, 505, 1200, 630), (592, 120, 610, 480)]
    assert [len(picture.crop(margin).getcolors()) for margin in margins] == [1, 1, 1]
