"""A teacher's exercises are found just as the course's are."""

import pytest

from cardgames.classroom import exercise, exercises_by_notebook
from cardgames.classroom.course import COURSE

SOURCE = """from cardgames.classroom.exercises import Number
EXERCISES = [Number(name={name}, question="How many?", answer={answer}, working="So.")]
"""
TRAP = "raise SystemExit('this file was run')"


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a lesson's exercise file in the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)

    def write(lesson, name, answer=1):
        source = SOURCE.format(name=name, answer=answer)
        (tmp_path / f"{lesson}.exercises.py").write_text(source, encoding="utf-8")

    return write


def test_only_the_file_with_the_name_is_run_and_again_once_it_is_edited(write, tmp_path):
    write("mine", '"Šeši_kings"')
    for stray in ("mine.py", "exercises.py", "other.exercises.py", "._mine.exercises.py"):
        (tmp_path / stray).write_text(TRAP)
    assert exercise("šeši kings") is exercise("Šeši_kings")
    assert exercise("two-kings").lesson == "07-without-replacement"
    write("mine", '"Šeši_kings"', answer=2)
    assert exercise("šeši-kings").answer == 2


def test_a_name_may_be_worked_out(write):
    write("mine", 'f"aces-{1 + 1}"')
    assert exercise("aces-2").title == "Exercise 1"


def test_a_teachers_name_may_be_one_of_ours(write, tmp_path, monkeypatch):
    write("mine", '"two-kings"')
    assert exercise("two-kings").lesson == "mine"
    assert list(exercises_by_notebook())[-2:] == ["13-play-well", "mine"]

    ours = "07-without-replacement"
    (tmp_path / f"{ours}.exercises.py").write_bytes((COURSE / f"{ours}.exercises.py").read_bytes())
    with pytest.raises(ValueError, match='lesson="mine"'):
        exercise("two-kings")
    assert exercise("two-kings", lesson="mine").lesson == "mine"
    monkeypatch.chdir(tmp_path.parent)
    for lesson in ("mine", ours):
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / f"{lesson}.ipynb"))
        assert exercise("two-kings").lesson == lesson


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("'many'", "line 2: Exercise 'mine': .* must be a number"),
        ("many", "line 2: NameError"),
        ("1 1", "line 2: SyntaxError"),
    ],
)
def test_a_broken_file_names_its_line_and_spoils_no_other_lesson(write, answer, cause):
    write("broken", '"mine"', answer)
    with pytest.raises(ValueError, match=rf"broken\.exercises\.py, {cause}"):
        exercise("mine")
    assert exercise("two-kings").check("1/221")


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("EXERCISES *= 2", "used twice"),
        ("del EXERCISES", "list of its exercises"),
        ("EXERCISES.append(3)", "holds 3, which is no exercise"),
    ],
)
def test_a_wrong_list_is_refused(write, tmp_path, ending, cause):
    write("mine", '"mine"')
    with (tmp_path / "mine.exercises.py").open("a") as file:
        file.write(ending)
    with pytest.raises(ValueError, match=cause):
        exercise("mine")
