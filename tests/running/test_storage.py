import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from cardgames.running.command import main
from cardgames.running.storage import WIDGET_VIEW, strip_on_save


def write(path, *cells):
    nbformat.write(new_notebook(cells=[new_code_cell(cell) for cell in cells]), path)
    return path


def test_a_save_keeps_the_picture_and_drops_the_widget():
    still = {"text/plain": "Table", "image/png": "AAAA"}
    output = new_output("display_data", {**still, WIDGET_VIEW: {"model_id": "1"}})
    bar = new_output("display_data", {WIDGET_VIEW: {"model_id": "2"}})
    notebook = new_notebook(cells=[new_code_cell(outputs=[bar, output])], metadata={"widgets": {}})
    strip_on_save(model={"type": "notebook", "content": notebook}, path="a.ipynb")
    assert (notebook.cells[0].outputs[0].data, notebook.metadata) == (still, {})


def test_other_files_are_saved_as_they_are():
    model = {"type": "file", "content": "metadata"}
    strip_on_save(model=model, path="a.txt")
    assert model == {"type": "file", "content": "metadata"}


def test_refresh_stores_the_same_file_every_time(tmp_path, monkeypatch, capsys):
    path = write(tmp_path / "00-start.ipynb", "import ipywidgets\nipywidgets.IntText(3)", "'Q♥'")
    monkeypatch.chdir(tmp_path)
    main(["refresh"])
    first = path.read_bytes()
    main(["refresh", path.name])
    assert path.read_bytes() == first
    assert capsys.readouterr().out == "00-start.ipynb: refreshed\n00-start.ipynb: unchanged\n"
    assert [cell.outputs[0].data for cell in nbformat.read(path, 4).cells] == [
        {"text/plain": "IntText(value=3)"},
        {"text/plain": "'Q♥'"},
    ]


def test_a_notebook_that_fails_is_left_alone_and_the_rest_are_refreshed(tmp_path, capsys):
    broken, sound = write(tmp_path / "a.ipynb", "1", "1 / 0"), write(tmp_path / "b.ipynb", "2")
    garbled = tmp_path / "c.ipynb"
    garbled.write_text("<<<<<<< HEAD", encoding="utf-8")
    before = broken.read_bytes()
    with pytest.raises(SystemExit, match=r"Not refreshed: a.ipynb, c.ipynb"):
        main(["refresh", str(broken), str(garbled), str(sound)])
    assert "ZeroDivisionError" in capsys.readouterr().err
    assert broken.read_bytes() == before
    assert nbformat.read(sound, 4).cells[0].execution_count == 1


@pytest.mark.parametrize(("words", "cause"), [([], "no lessons"), (["x.ipynb"], "not a notebook")])
def test_refresh_says_what_is_missing(words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=cause):
        main(["refresh", *words])
