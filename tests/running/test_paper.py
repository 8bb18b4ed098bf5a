"""`cardgames paper`: the pages that it writes, and the games that it reads."""

import re
from dataclasses import replace
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames import GAMES, Bridge125, ElevenAndAHalf, HundredAndOne, ObstacleRace
from cardgames.classroom import exercises_by_notebook, handouts
from cardgames.classroom.course import load
from cardgames.language import LANGUAGES
from cardgames.running.command import main
from cardgames.running.lessons import new_lesson
from cardgames.running.paper import paper, read_game


def seen(page):
    """The words on a page."""
    return unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", page, flags=re.S))


def read(path):
    return seen(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_command_prints_the_rules_that_the_table_shows(tmp_path, capsys, language):
    folder = tmp_path / "new" / "hand-outs"
    main(["paper", str(folder), "--language", language, "--game", "101", "draw=one"])
    [path] = folder.glob("rules-*")
    assert path.name == f"rules-hundred-and-one-{language}.html"
    assert path.name in capsys.readouterr().out
    for line in HundredAndOne(draw="one").rule_sheet():
        assert (line.rule or "") + line.under(None).say(language) in read(path)
    assert (handouts.MACHINE_TRANSLATION.say(language) in read(path)) == (language != "en")


def test_every_exercise_is_on_a_worksheet_and_only_the_key_has_its_answer(tmp_path):
    written = paper(tmp_path)
    assert sorted(written) == sorted(tmp_path.iterdir())
    assert len(written) == len(GAMES) + len(exercises_by_notebook()) + 1
    key = read(tmp_path / "answer-key.html")
    for notebook, exercises in exercises_by_notebook().items():
        sheet = read(tmp_path / f"worksheet-{notebook}.html")
        for one in exercises:
            assert one.text.replace("`", "") in sheet
            assert one.working.replace("`", "") not in sheet
            assert one.working.replace("`", "") in key
            assert (one.answer_code or f"{one.title}: {one.answer_text.replace('`', '')}") in key


def test_each_version_of_a_teachers_worksheet_has_its_own_key(tmp_path):
    notebook, source = new_lesson(tmp_path / "mine" / "hearts")
    paper(tmp_path, HundredAndOne(), versions=3, lessons=[notebook, "07-without-replacement"])
    assert len(list(tmp_path.glob("worksheet-*"))) == 2 * 3
    versions = [load(source).exercises[-1].version(n) for n in range(3)]
    for letter, own in zip("ABC", versions, strict=True):
        sheet = read(tmp_path / f"worksheet-hearts-{letter}.html")
        key = read(tmp_path / f"answer-key-{letter}.html")
        assert f"Hearts, version {letter}" in sheet and f"version {letter}" in key
        assert [one for one in versions if one.question in sheet] == [own]
        assert [one for one in versions if one.answer_text in key] == [own]


def test_a_worksheet_beside_house_rules_says_which_rules_it_assumes(tmp_path):
    def sheets(game):
        pages = paper(tmp_path, game, lessons=["04-hundred-and-one", "05-counting"])
        return list(map(read, pages[1:3]))

    about_101, other = sheets(HundredAndOne(king_draws=6))
    assert "assume the standard rules" in about_101 and "assume the standard rules" in other
    assert "draws 4 cards" in about_101 and "draws 4 cards" not in other
    assert "standard rules" not in "".join(sheets(HundredAndOne(players=3)))


def test_a_second_run_replaces_its_own_pages_but_not_an_edited_one(tmp_path):
    sheet, *_, key = paper(tmp_path, HundredAndOne())
    paper(tmp_path, HundredAndOne(king_draws=6))
    assert "draws 6 cards" in read(sheet)
    key.write_bytes(key.read_bytes().replace(b"Answer key", b"Answers for 9B"))
    with pytest.raises(ValueError, match=r"answer-key\.html has your own edits"):
        paper(tmp_path, HundredAndOne())
    assert "Answers for 9B" in read(key)
    assert "draws 6 cards" in read(sheet)


def test_markup_in_a_students_words_stays_text():
    class Mine(HundredAndOne):
        def refusal(self, card, top, named):
            """<script>x < y & z</script>"""

    one = next(iter(exercises_by_notebook().values()))[0]
    marked = [replace(one, question="`<script>x < y & z</script>`")]
    pages = handouts.worksheet("<b>", marked), handouts.answer_key("<b>", [("<b>", marked)])
    for page in (handouts.rule_page(Mine()), *pages):
        assert "<script>x < y & z</script>" in seen(page)
        assert "<script>" not in page and "<b>" not in page


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--language", "de"], "language must be 'en', 'lt' or 'ru'"),
        (["--game", "poker"], "'poker' is not the name of one game. Begin with eleven-and-a-half"),
        (["--game", "101", "pentagon"], "not the name of one game"),
        (["--game", "players=3"], "No game is named"),
        (["--game", "101", "jokers=2"], "no option 'jokers'"),
        (["--game", "101", "players=9"], "from 2 to 6"),
        (["--game", "101", "players=two"], "whole number"),
        (["--game", "101", "players=2.5"], "whole number"),
        (["--game", "101", "players=2", "players=3"], "each option once"),
        (["--game", "101", "players=2", "draw"], "Cannot read 'draw'"),
        (["--game", "101", "x" * 3000], "not the name of one game"),
    ],
    ids=lambda given: str(given)[:30],
)
def test_a_wrong_choice_is_named_and_nothing_is_written(tmp_path, arguments, cause):
    with pytest.raises(SystemExit, match=cause):
        main(["paper", str(tmp_path / "out"), *arguments])
    assert list(tmp_path.iterdir()) == []


def test_wrong_arguments_in_python(tmp_path):
    with pytest.raises(TypeError, match="PathLike"):
        paper(HundredAndOne())
    with pytest.raises(TypeError, match="the class HundredAndOne"):
        paper(tmp_path, HundredAndOne)
    with pytest.raises(ValueError, match="is a file"):
        paper(__file__)
    with pytest.raises(ValueError, match="Did you mean '05-counting'"):
        paper(tmp_path, lessons=["counting"])
    with pytest.raises(ValueError, match="from 1 to 26"):
        paper(tmp_path, versions=0)


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        ("eleven", ElevenAndAHalf()),
        ("Eleven and a Half jokers=2 trumps=Last", ElevenAndAHalf(jokers=2, trumps="last")),
        ("eleven-and-a-half trumps=none", ElevenAndAHalf()),
        ("101 king_skips=yes", HundredAndOne(king_skips=True)),
        ("bridge 125 players=2", Bridge125(2)),
        ("obstacle-race obstacles=55", ObstacleRace(obstacles=[55])),
        ("obstacle obstacles=11,22,33 backward_jumps=no", ObstacleRace(4, [11, 22, 33], False)),
    ],
)
def test_reads_a_game_as_people_type_it(typed, game):
    assert read_game(typed) == game


PIECES = ["101", "obstacle", "players", "obstacles", "title", "=", " ", ",", "(", "]", "3", "-"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join))
def test_any_text_is_a_game_or_a_message(text):
    try:
        assert isinstance(read_game(text), GAMES)
    except ValueError as error:
        assert re.search(r"Begin with|Give each|must|no option", str(error))
