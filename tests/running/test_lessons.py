import json
import shutil
from pathlib import Path

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder
from nbformat.v4 import new_code_cell, new_notebook, new_output

from cardgames.running import lessons
from cardgames.running.command import main


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The notebooks of a package that was installed from a wheel, seen from an empty folder."""
    package = tmp_path / "site-packages" / "cardgames"
    for name in (lessons.START, "bots/first.py", ".ipynb_checkpoints/old.ipynb"):
        path = package / "notebooks" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("original", encoding="utf-8")
    monkeypatch.setattr(lessons.course, "PACKAGE", package)
    monkeypatch.setattr(lessons.course, "COURSE", package / "notebooks")
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    monkeypatch.chdir(tmp_path)
    return package / "notebooks"


def files(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in folder.rglob("*")
        if path.is_file() and path.name != lessons.RECORD
    }


def test_copying_again_keeps_edits_and_restores_what_is_missing(installed, tmp_path, capsys):
    mine = tmp_path / "my lessons" / "autumn"
    main(["lessons", str(mine)])
    (mine / lessons.START).write_text("my notes", encoding="utf-8")
    (mine / "bots" / "first.py").unlink()
    main(["lessons", str(mine)])
    assert files(mine) == {lessons.START: "my notes", "bots/first.py": "original"}
    assert f"Kept your {lessons.START}" in capsys.readouterr().out


def write(path, source, **cell):
    path.parent.mkdir(exist_ok=True, parents=True)
    nbformat.write(new_notebook(cells=[new_code_cell(source, **cell)]), path)


def run_and_save(path):
    """Changes the notebook as JupyterLab does when a learner goes through it with Shift+Enter."""
    notebook = nbformat.read(path, 4)
    notebook.metadata.language_info = {"name": "python", "version": "3.12.1"}
    notebook.cells[0].update(execution_count=7, outputs=[new_output("stream", text="mine")])
    notebook.cells[0].metadata.update(tags=[], scrolled=True)
    notebook.cells.append(new_code_cell())
    path.write_text(nbformat.writes(notebook), encoding="utf-8", newline="\r\n")


@pytest.fixture(params=["this release", "the first release"])
def home(request, installed, tmp_path, monkeypatch):
    """A learner's copy of a course of two lessons, as either release made it."""
    for name in (lessons.START, "01.ipynb"):
        write(installed / name, "old")
    home = lessons.notebook_to_open().parent
    if request.param == "the first release":
        record = (home / lessons.RECORD).rename(tmp_path / "first.json")
        monkeypatch.setattr(lessons, "FIRST_RELEASE", record)
    return home


@pytest.mark.parametrize("inside", [False, True])
def test_unedited_copies_are_corrected(installed, home, monkeypatch, capsys, inside):
    run_and_save(home / lessons.START)
    write(installed / lessons.START, "new")
    write(installed / "01.ipynb", "old", outputs=[new_output("stream", text="corrected")])
    for name in ("bots/first.py", "01.exercises.py"):
        (installed / name).write_text("new", encoding="utf-8")
    if inside:
        monkeypatch.chdir(home)
    lessons.notebook_to_open()
    assert files(home).items() <= files(installed).items()
    assert "01.exercises.py" in files(home)
    assert capsys.readouterr().out.endswith(f"{lessons.START}, 01.ipynb, bots/first.py\n")


def test_a_copy_that_is_up_to_date_keeps_the_learners_outputs(home, capsys):
    run_and_save(home / lessons.START)
    write(home / "01.ipynb", "my answer")
    before = files(home)
    lessons.notebook_to_open()
    assert (files(home), capsys.readouterr().out) == (before, "")


def test_edited_copies_are_kept_and_each_correction_is_told_once(installed, home, capsys):
    write(home / lessons.START, "my answer")
    (home / "01.ipynb").write_text("{ damaged", encoding="utf-8")
    (home / "bots/first.py").write_text("my bot", encoding="utf-8")
    before = files(home)
    for correction in ("new", "newer"):
        write(installed / lessons.START, correction)
        write(installed / "01.ipynb", correction)
        (installed / "bots/first.py").write_text(correction, encoding="utf-8")
        for told in (3, 0):
            lessons.notebook_to_open()
            assert capsys.readouterr().out.count("There is a newer one") == told
    assert files(home) == before


def test_the_first_releases_copies_are_still_recognised(tmp_path):
    # Its record holds fingerprints, so the way that they are worked out can never change.
    record = json.loads(lessons.FIRST_RELEASE.read_bytes())
    copy = Path(shutil.copy(Path(__file__).with_name("play-0.1.0.json"), tmp_path / lessons.PLAY))
    run_and_save(copy)
    assert lessons.fingerprint(copy) == record[lessons.PLAY]["cells"]


@pytest.mark.parametrize("inside", [".", "site-packages/cardgames/notebooks"])
def test_a_learner_never_works_in_the_installed_files(installed, tmp_path, monkeypatch, inside):
    monkeypatch.chdir(inside)
    assert lessons.notebook_to_open().parent == tmp_path / "home" / "cardgames-lessons"
    assert lessons.START in files(lessons.notebook_to_open().parent)


@pytest.mark.parametrize("folder", [".", "notebooks"])
def test_lessons_in_the_current_folder_come_first(installed, tmp_path, folder):
    main(["lessons", folder])
    assert lessons.notebook_to_open().parent.samefile(folder)
    assert not (tmp_path / "home").exists()


def test_a_teachers_own_lesson_opens_where_it_is(installed, tmp_path):
    for name in ("mine.ipynb", "mine.exercises.py", "teacher.ipynb"):
        (tmp_path / name).touch()
    assert lessons.lessons_in(tmp_path) == [lessons.notebook_to_open()] == [tmp_path / "mine.ipynb"]
    assert lessons.notebook_to_open(lessons.PLAY).is_relative_to(tmp_path / "home")


def test_a_lesson_of_ones_own_does_not_open_in_place_of_the_course(installed, tmp_path):
    main(["lessons", "notebooks"])
    for name in ("mine.ipynb", "mine.exercises.py"):
        (tmp_path / name).touch()
    assert lessons.notebook_to_open() == tmp_path / "notebooks" / lessons.START


@pytest.mark.parametrize("damaged", ["[]", "null", '{"00-start.ipynb": 3}', "{"])
def test_a_damaged_record_loses_no_edit(home, damaged):
    write(home / lessons.START, "my answer")
    (home / lessons.RECORD).write_text(damaged)
    before = files(home)
    lessons.notebook_to_open()
    assert files(home) == before


def test_the_wheel_carries_every_notebook():
    root = Path(__file__).parents[2]
    shipped = {
        Path(file.distribution_path) for file in WheelBuilder(str(root)).recurse_included_files()
    }
    needed = [
        *(f"notebooks/{path.name}" for path in lessons.lessons_in(root / "notebooks")),
        "running/first_release.json",
        "running/template.ipynb",
    ]
    assert {Path("cardgames", name) for name in needed} <= shipped
