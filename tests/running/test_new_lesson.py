"""`cardgames new` writes a lesson that works, and overwrites nothing."""

import pytest

from cardgames.classroom.course import load
from cardgames.running.command import main
from cardgames.running.lessons import new_lesson


def test_a_new_lesson_passes_the_checks_until_an_answer_changes(tmp_path):
    notebook, source = new_lesson(tmp_path / "9B" / "Širdžių lesson 2.b")
    assert notebook.name == "Širdžių lesson 2.b.ipynb"
    assert load(source).predictions[0].truth == ("About 6 times in 10", "58.6% of hands do.")
    main(["refresh", str(notebook)])
    main(["check", str(notebook)])
    source.write_bytes(source.read_bytes().replace(b"(52 - hearts, 52)", b"(40, 52)"))
    with pytest.raises(SystemExit, match="Failed"):
        main(["check", str(notebook)])


def test_at_the_top_of_a_clone_it_is_written_among_the_lessons(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cardgames.running.check.runner.refresh", print)
    main(["lessons", "notebooks"])
    main(["new", "mine"])
    assert [path.parent.name for path in tmp_path.rglob("mine.*")] == ["notebooks"] * 2


@pytest.mark.parametrize("there", ["mine.ipynb", "mine.exercises.py"])
def test_nothing_is_overwritten(tmp_path, there):
    (tmp_path / there).write_text("my work")
    with pytest.raises(ValueError, match="already there"):
        new_lesson(tmp_path / "mine.ipynb")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my work"]


@pytest.mark.parametrize("name", ["..", ".mine", 'a"b', "what?", "x" * 61, "05-counting"])
def test_a_name_that_would_not_work_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match=r"will not do|another name"):
        new_lesson(tmp_path / name)
    assert not list(tmp_path.iterdir())
