import re


def three_man(party):
    table = party.open(dice="real")
    players = [party.sms(name) for name in ("Ana", "Bo", "Cy", "Di")]
    players[0].says("go Ana")
    for player in players:
        player.news()
    return table, *players


def test_with_no_speaker_texts_reach_whoever_must_act(party):
    _, ana, bo, cy, di = three_man(party)
    bo.says("3 5")
    assert "Ana takes 1" in ana.news()[0] and cy.news() == di.news() == []
    bo.says("2 4")
    assert "Your roll" in cy.news()[0] and ana.news() == di.news() == []


def test_texts_speak_in_points(party):
    _, ana, bo, *_ = three_man(party)
    ana.says("set spill on")
    for text in ("3 4", "4 6", "1 2", "spill", "rules", "score"):
        bo.says(text)
    assert not re.search("drink|sip", " ".join(text.body for text in party.twilio.texts), re.IGNORECASE)


def test_with_a_speaker_only_answers_and_nudges_are_texted(party):
    table, ana, bo, cy, _ = three_man(party)
    table.listens()
    assert bo.says("3 5") and bo.says("2 4")
    table.listens()
    assert ana.news() == cy.news() == []
    party.wait(75)
    assert "seconds left" in cy.news()[0]


def test_texts_take_over_when_the_speaker_stops_fetching(party):
    table, _, bo, cy, _ = three_man(party)
    table.listens(), bo.says("2 4")
    party.wait(21)
    assert "Your roll" in cy.news()[0]


def test_undo_withdraws_unsent_texts_and_corrects_sent_ones(party):
    table, ana, bo, cy, _ = three_man(party)
    party.sends = False
    bo.says("3 5"), bo.says("undo")
    party.sends = True
    party.settle()
    assert ana.news() == []
    bo.says("2 5"), bo.says("undo")
    assert ["takes 1" in text for text in cy.news()] == [True, False] and "Correction" in cy.inbox[-1]
    assert set(table.column("sips").values()) == {0}


def test_the_summary_tells_the_leader_what_the_texts_cost(party):
    _, ana, bo, *_ = three_man(party)
    assert re.search(r"\d+ segments, about \$0\.\d\d", ana.says("finish"))
    assert "$" not in bo.news()[-1]
