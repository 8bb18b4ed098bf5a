from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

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
    monkeypatch.setattr(lessons, "PACKAGE", package)
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    monkeypatch.chdir(tmp_path)
    return package / "notebooks"


def files(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in folder.rglob("*")
        if path.is_file()
    }


def test_copying_again_keeps_edits_and_restores_what_is_missing(installed, tmp_path, capsys):
    mine = tmp_path / "my lessons" / "autumn"
    main(["lessons", str(mine)])
    (mine / lessons.START).write_text("my notes", encoding="utf-8")
    (mine / "bots" / "first.py").unlink()
    main(["lessons", str(mine)])
    assert files(mine) == {lessons.START: "my notes", "bots/first.py": "original"}
    assert f"Kept your {lessons.START}" in capsys.readouterr().out


def test_a_file_is_not_a_folder(installed):
    with pytest.raises(SystemExit, match="is a file"):
        main(["lessons", str(installed / lessons.START)])


@pytest.mark.parametrize("inside", [".", "site-packages/cardgames/notebooks"])
def test_a_learner_never_works_in_the_installed_files(installed, tmp_path, monkeypatch, inside):
    monkeypatch.chdir(inside)
    assert lessons.working_folder() == tmp_path / "home" / "cardgames-lessons"
    assert lessons.START in files(lessons.working_folder())


@pytest.mark.parametrize("folder", [".", "notebooks"])
def test_lessons_in_the_current_folder_come_first(installed, tmp_path, folder):
    main(["lessons", folder])
    assert lessons.working_folder().samefile(folder)
    assert not (tmp_path / "home").exists()


def test_the_wheel_carries_every_notebook():
    root = Path(__file__).parents[2]
    shipped = {
        Path(file.distribution_path) for file in WheelBuilder(str(root)).recurse_included_files()
    }
    notebooks = {"cardgames" / path.relative_to(root) for path in root.glob("notebooks/*.ipynb")}
    assert Path("cardgames", "notebooks", lessons.START) in notebooks
    assert notebooks <= shipped
