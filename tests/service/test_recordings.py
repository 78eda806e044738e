from tests.support.clips import encoded, noise, said, silence
from voice import audio
from voice.audio import Sound


def test_three_man_from_audio_alone(ears, party):
    table = party.open(dice="real")
    table.moves("add Sam Maria Peter")
    for words, understood in (
        ("Host, go with Sam.", "go"),
        ("Three and four.", "dice"),
        ("Five and one.", "dice"),
        ("Peter was last.", "loser"),
        ("Two and two.", "dice"),
        ("Sam and Peter.", "give"),
        ("Sam, six.", "dice"),
        ("Four.", "dice"),
        ("Host, finish the game.", "finish"),
    ):
        answer = table.speaks(said(words), "?open=1").json
        answer = table.speaks(said("Yes."), "?open=1").json if answer.get("asks") else answer
        assert answer["understood"] == understood, words
        party.wait(6)
    assert table.column("sips") == {"Sam": 1, "Maria": 0, "Peter": 8}


def test_the_speaker_looped_into_the_microphone_makes_no_move(ears, party):
    table = party.open()
    table.moves("add Ana Bo", "go Bo")
    heard = []
    for _ in range(5):
        version = table.view["version"]
        answer = table.speaks(table.listens().body, "?open=1").json
        assert answer["understood"] is None and not answer.get("asks") and table.view["version"] == version
        heard.append(answer["heard"])
        table.says("roll" if table.view["phase"] == "roll" else "skip")
    assert any(heard)  # A short line in eSpeak's voice may be too unclear to have any text.


def test_while_a_die_is_awaited_only_a_die_counts_once_and_is_read_back(ears, party):
    table = party.open(dice="real")
    ana, _, cy = (party.web(name) for name in ("Ana", "Bo", "Cy"))
    table.moves("go Ana", "2 2", "Ana and Cy")
    for recording in (said("nine"), said("pass the chips"), noise(), silence()):
        answer = ana.speaks(recording).json
        assert answer["understood"] is None and answer["reply"]
    mislabelled = encoded(said("six"), "mp4", "aac")
    first, again = (cy.speaks(mislabelled, "?id=7", "audio/webm").json for _ in range(2))
    assert (
        first == again and (first["understood"], first["heard"]) == ("dice", "six") and "6" in first["reply"]
    )
    assert table.view["waiting_on"] == ["Ana"]


def test_a_lone_number_out_of_a_long_clip_is_asked_about_at_most(ears, party):
    table = party.open(dice="real")
    table.moves("add Ana Bo Cy", "go Ana", "2 2", "Ana and Cy", "Ana 1")
    party.wait(6)
    clip = Sound(audio.decode(said("six"), 16000).samples + bytes(5 * 32000), 16000).wav()
    assert table.speaks(clip, "?open=1").json["understood"] is None
    assert table.speaks(clip).json["reply"].startswith("Was that 6?")


def test_without_a_model_audio_gets_one_sentence_and_typed_play_goes_on(party):
    table = party.open()
    assert table.speaks(b"\x01junk" * 20).error == (400, "not_audio")
    assert table.speaks(silence(62)).error == (413, "audio_too_long")
    refused = table.speaks(said("roll"))
    assert refused.error == (409, "no_model") and "partyhost models get" in refused.json["message"]
    assert table.ask("GET", "/listening").json["ready"] is False
    table.moves("add Ana Bo", "go", "roll")
