"""What the host makes of a recording's candidates, with no recogniser."""

import pytest

from host.rules.moves import Sender
from host.service import recordings
from host.store import rooms
from host.talk.telling.memory import Line
from voice.hints import Candidate, Heard


@pytest.fixture
def hears(party):
    """Takes each candidate's words, with its chance. The answer is what was understood, or "asks", and the reply."""

    def hear(chances, *, overheard=True, over=False):
        chances = {chances: 0.98} if isinstance(chances, str) else chances
        heard = Heard.among(tuple(Candidate(*each) for each in chances.items()))

        def work(tx):
            visit = party.host.service.visit(tx, rooms.id_of(tx, party.code))
            recording = recordings.Recording(heard, visit.room.waits, overheard, over)
            turn, reply = recordings.answer(visit, Sender(table=True), recording)
            return turn and ("asks" if turn.question else turn.understood), reply

        return party.host.service.hear(work)

    # By chance a chip could sound more like the words than the one that a test means.
    party.host.service.choose_seed_and_code = lambda: ("spoken", "4821")
    party.open(dice="real").moves("add Ana Bo Cy Dmitri Zoë", "go Ana")
    return hear


@pytest.fixture
def one_die(party, hears):
    party.table.moves("2 2", "Cy and Ana", "Ana 6")
    party.wait(6)


def say_last(party, text):
    def work(tx):
        visit = party.host.service.visit(tx, rooms.id_of(tx, party.code))
        visit.saved.memory.lines, visit.saved.memory.latest = [Line(99, text)], 1
        visit.save()

    party.store.write(work)


def last_line(party):
    return party.table.view["lines"][-1]["text"]


@pytest.mark.parametrize(
    ("words", "dice"),
    [
        ("Snake eyes!", [1, 1]),
        ("Boxcars!", [6, 6]),
        ("Four one, thumbs!", [1, 4]),
        ("Oh no, three four again.", [3, 4]),
    ],
)
def test_people_call_their_dice_as_they_like(party, hears, words, dice):
    assert hears(words)[0] == "dice" and sorted(party.table.view["dice"]) == dice


def test_a_pick_and_a_loser_are_heard_in_a_sentence(party, hears):
    hears("Four, one.")
    assert hears({"Ball was last.": 0.5, "Bo was last.": 0.4}) == ("asks", "Was Bo last? Say OK.")
    assert hears({"Ball was last.": 0.4, "Bo was last.": 0.5})[0] == "loser"
    party.table.moves("2 2")
    assert hears("Give them to Dmitri.")[0] == "give" and party.table.view["waiting_on"] == ["Dmitri"]


def test_the_host_answers_a_question_and_takes_a_correction(party, hears):
    assert "Ana" in hears("Host, who is the three man?")[1] and "Ana" in last_line(party)
    hears("Two, six.")
    assert hears("Host, no, I said three five.")[0] == "dice" and party.table.view["dice"] == [3, 5]


def test_candidates_that_make_the_same_move_add_up(hears):
    assert hears({"Three, four again.": 0.4, "3, 4.": 0.3, "Oh, three and four.": 0.25})[0] == "dice"


def test_a_move_that_cannot_be_made_gives_way_to_one_that_can(hears, one_die):
    assert hears({"nine": 0.4, "five": 0.35}) == ("asks", "Was that 5? Say OK.")


def test_a_sure_mistake_is_told_to_whoever_pressed_the_button(hears, one_die):
    understood, reply = hears({"nine": 0.9, "five": 0.08}, overheard=False)
    assert understood is None and "1 to 6" in reply


def test_a_faint_guess_is_asked_about_only_where_somebody_pressed_the_button(hears, one_die):
    assert hears({"four": 0.1}) == (None, "")
    assert hears({"two": 0.1}, overheard=False)[0] == "asks"
    assert "didn't catch" in hears({"one": 0.02}, overheard=False)[1]


@pytest.mark.parametrize("reply", ["Yeah.", "OK", "four"])
def test_a_question_is_settled_by_a_yes_or_by_saying_it_again(party, hears, one_die, reply):
    assert hears({"four": 0.6, "one": 0.2})[0] == "asks" and last_line(party) == "Was that 4?"
    assert hears({reply: 0.7})[0] == "dice" and 4 in party.table.view["dice"]


def test_two_tries_that_each_would_pass_are_worth_a_question(hears, one_die):
    assert hears({"four": 0.25}) == (None, "")
    assert hears({"four": 0.25})[0] == "asks"


def test_a_first_try_is_forgotten_in_time(party, hears, one_die):
    hears({"four": 0.25})
    party.wait(31)
    assert hears({"four": 0.25}) == (None, "")


def test_after_a_no_the_next_best_guess_is_asked_about(hears, one_die):
    assert hears({"four": 0.5, "five": 0.3})[1].startswith("Was that 4?")
    assert hears("No.")[0] is None
    assert hears({"four": 0.5, "five": 0.2})[1].startswith("Was that 5?")


@pytest.mark.parametrize("is_typed", [False, True])
def test_no_and_another_number_answers_the_question_and_takes_nothing_back(party, hears, one_die, is_typed):
    hears({"four": 0.6})
    throws = party.table.view["throws"]
    assert (party.table.says("no, five")["understood"] if is_typed else hears("No, five.")[0]) == "dice"
    assert 5 in party.table.view["dice"] and party.table.view["throws"] == throws + 1


def test_a_stray_yeah_long_after_a_question_is_no_answer_but_the_button_still_is(party, hears, one_die):
    hears({"four": 0.6})
    party.wait(15)
    assert hears("Yeah.") == (None, "")
    assert party.table.says("ok")["understood"] == "dice"


def test_the_host_does_not_answer_its_own_question(hears, one_die):
    hears({"four": 0.6})
    assert hears("Was that four?") == hears("four", over=True) == (None, "")
    assert hears({"Was that for?": 0.5, "That's four.": 0.45}) == (None, "")


@pytest.mark.parametrize(
    ("dice", "line", "heard"),
    [
        ("host", "Your roll, Bo.", "To roll, Bo."),
        ("host", "Bo, roll.", "Q, roll."),
        ("host", "Anyone can tell me, or Bo can just roll on.", "Host, roll on."),
        ("real", "That's 5 2: Ana owes 1 sip.", "S5-2."),
        ("real", "That's 5 2: Ana owes 1 sip.", "Its five, two."),
    ],
)
def test_the_hosts_words_with_one_misheard_at_their_edge_make_no_move(party, hears, dice, line, heard):
    party.table.says(f"set dice {dice}")
    say_last(party, line)
    assert hears(heard, over=True)[0] in (None, "asks") and party.table.view["throws"] == 0


@pytest.mark.parametrize("heard", ["And two.", "It shows two."])
def test_the_hosts_die_is_not_taken_for_the_next(party, hears, one_die, heard):
    say_last(party, "Ana shows 2.")
    assert hears(heard, over=True)[0] in (None, "asks")


def test_another_throw_counts_over_the_host_though_it_says_both_numbers(party, hears):
    say_last(party, "A 5 and a 2: Ana owes 1 sip.")
    assert hears("Two and one.", over=True)[0] == "dice"


def test_an_answer_in_the_hosts_own_words_is_no_echo(party, hears):
    hears("Four, one.")
    say_last(party, "Who was last? Tell me who was last.")
    assert hears("Cy was last.", over=True)[0] == "loser"


def test_over_the_host_only_a_sure_call_counts(hears):
    assert hears({"Two, six.": 0.5}, over=True) == (None, "")
    assert hears("Two, six.", over=True)[0] == "dice"


def test_the_hosts_own_words_are_known_when_it_says_a_name_otherwise(party, hears):
    party.table.moves("Bo: say my name like Bartholomew", "4 1")
    assert hears({"Bo was last.": 0.6})[0] == "asks"
    assert hears({"Was Bartholomew last?": 0.4, "Yes, Bo.": 0.55}) == (None, "")


@pytest.mark.parametrize(
    "words", ["Wait!", "Roll it, already, you coward.", "We left at three, four hours ago."]
)
def test_party_talk_passes(hears, words):
    assert hears(words) == (None, "")


def test_the_words_of_what_passed_are_not_stored(party, hears):
    hears({"My secret is out.": 0.7, "Three, four.": 0.1})
    memory = party.store.read(lambda tx: party.host.service.look(tx, rooms.id_of(tx, party.code))).row.memory
    assert b'"chances"' in memory and b"secret" not in memory


def test_a_groan_or_a_stray_no_takes_no_throw_back(party, hears):
    hears("Two, six.")
    assert hears("Oh no, three, five.")[0] == "dice" and party.table.view["throws"] == 2
    assert hears("No, four, six.") == ("asks", "Was that 4 and 6? Say OK.")
    assert hears("Yes.")[0] == "dice" and party.table.view["throws"] == 3


def test_a_name_or_the_wake_word_is_matched_by_sound_and_asked_about(party, hears):
    assert hears("Post, skip it.") == ("asks", "Skip this turn? Say OK.")
    party.table.moves("4 1")
    assert hears("Ball was last.") == ("asks", "Was Bo last? Say OK.")
    assert hears("Ball!") == hears("The ball was in the last box.") == (None, "")


def test_a_thing_is_matched_by_sound(party, hears):
    deck = b'{"scenarios": ["The moon is here."], "things": ["kazoo", "fez", "baguette"]}'
    party.table.moves("play 3 things")
    party.table.ask("PUT", "/deck?name=ours", data=deck)
    party.table.moves("go Ana")
    assert hears("Bo, the cause who.")[0] == "asks"
    assert hears("Yes.")[0] == "grab" and party.table.column("things")["Bo"] == ["kazoo"]


def test_after_host_and_a_pause_the_next_words_are_for_the_host(party, hears):
    assert hears("Okay, host.") == (None, "")
    assert hears("Skip.")[0] == "skip" and hears("Skip.") == (None, "")
    hears("Pay host!")
    party.wait(7)
    assert hears("Skip.") == (None, "")


def test_a_guessed_wake_word_does_not_make_the_host_answer(hears):
    assert hears("Most score.") == (None, "")


def test_a_faint_guess_in_earlier_talk_does_not_spare_a_lone_number_its_question(hears, one_die):
    hears({"four": 0.05})
    assert hears({"four": 0.8})[0] == "asks"


@pytest.mark.parametrize(("reply", "dice"), [("Yes.", [3, 5]), ("No, four six.", [4, 6])])
def test_a_faint_correction_is_asked_about_and_stays_a_correction(party, hears, reply, dice):
    hears("Two, six.")
    assert hears({"No, three five.": 0.4}, overheard=False) == ("asks", "Was that 3 and 5? Say OK.")
    assert hears(reply, overheard=False)[0] == "dice"
    assert (party.table.view["dice"], party.table.view["throws"]) == (dice, 1)


def test_a_faint_correction_of_a_score_is_asked_about(party, hears):
    party.table.moves("play 3 things", "set things free", "go Ana")
    if party.table.view["phase"] == "scenario":
        party.table.moves("Ana: The moon has rolled into the garden.")
    party.table.moves("Bo: sock, oar, jam", "Cy: fez, dog, kite", "whistle", "Bo aloud", "Cy aloud", "1")
    scored = party.table.view["awards"][0]["name"]
    assert hears({"No, two.": 0.4}, overheard=False) == ("asks", f"Score {scored} 2? Say OK.")
    assert hears("Yes.", overheard=False)[0] == "count"
    assert [(each["name"], each["count"]) for each in party.table.view["awards"]] == [(scored, 2)]


def test_a_garbled_wake_word_is_worth_a_question_before_any_move(hears):
    assert hears("Post, can we take that last one back?")[0] == "asks"


@pytest.mark.parametrize("words", ["Cy.", "It was Cy.", "That would be Cy.", "Cy is the judge."])
def test_the_table_names_the_first_judge(party, hears, words):
    party.table.moves("play 3 things")
    understood = hears(words)[0]
    assert (hears("Yes.")[0] if understood == "asks" else understood) == "go"
    assert party.table.view["judge"] == "Cy"


def test_a_long_grab_is_heard_and_a_plan_with_no_name_goes_to_the_holder_of_its_things(party, hears):
    things = ["cheese wheel", "alarm clock", "leaf blower", "fez", "kazoo", "baguette"]
    party.table.moves("play 3 things")
    party.table.ask("PUT", "/deck?name=ours", json={"scenarios": ["The moon is here."], "things": things})
    party.table.moves("go Ana")
    grabbed = hears("Bo will have the cheese wheel, the alarm clock and the leaf blower, please.")[0]
    assert (hears("Yes.")[0] if grabbed == "asks" else grabbed) == "grab"
    party.wait(6)
    assert hears("That alarm clock is ugly.") == (None, "")
    assert hears("I bribe the moon with the cheese wheel and wake it with the alarm clock.")[0] == "plan"
