"""Notebooks keep their cells short, and end with exercises that do not give themselves away."""

import re
from itertools import pairwise
from pathlib import Path
from statistics import median

import nbformat
import pytest

from cardgames.classroom import exercises_by_notebook

FOLDER = Path(__file__).parents[1] / "notebooks"
NOTEBOOKS = sorted(path.stem for path in FOLDER.glob("*.ipynb"))
TEACHING = [name for name in NOTEBOOKS if name[0].isdigit() and name != "00-start"]
LESSONS = [name for name in TEACHING if "05" <= name < "11"]


def cells(name, kind=None):
    notebook = nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)
    return [cell for cell in notebook.cells if kind in (None, cell.cell_type)]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_cells_are_short(name):
    lengths = [len(cell.source.splitlines()) for cell in cells(name, "code")]
    assert max(lengths) <= 20
    assert median(lengths) <= 3 or name == "play"  # whose cells nobody sees


@pytest.mark.parametrize("name", TEACHING)
def test_ends_with_its_three_to_five_exercises(name):
    everything = cells(name)
    heading = [re.search(r"^## .*Exercises", cell.source, re.M) is not None for cell in everything]
    last = "\n".join(c.source for c in everything[heading.index(True) :] if c.cell_type == "code")
    shown = re.findall(r'^exercise\("([^"]+)"\)$', last, re.M)
    assert shown == [one.name for one in exercises_by_notebook()[name]]
    assert 3 <= len(shown) <= 5


@pytest.mark.parametrize("name", TEACHING)
def test_a_function_exercise_has_a_starter_that_does_not_pass(name):
    code = cells(name, "code")
    for one in exercises_by_notebook()[name]:
        if one.answer_code:
            (starter,) = [cell for cell in code if f'exercise("{one.name}").check(' in cell.source]
            assert "✓" not in starter.outputs[-1].data["text/plain"]


@pytest.mark.parametrize("name", LESSONS)
def test_every_table_and_explorer_in_a_lesson_comes_with_a_task(name):
    widgets = [
        before.source
        for before, cell in pairwise(cells(name))
        if cell.cell_type == "code" and re.search(r"^(play\(|explore\.)", cell.source, re.M)
    ]
    assert widgets
    assert [prose for prose in widgets if not re.search(r"\*\*Your task|\?\*\*", prose)] == []


def test_every_set_of_exercises_has_its_notebook():
    assert list(exercises_by_notebook()) == TEACHING


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_says_what_it_is_for_and_asks_for_a_prediction_first(name):
    for heading in ("Goal", "Time", "Before you start"):
        assert f"**{heading}" in cells(name)[0].source
    prose = "\n".join(cell.source for cell in cells(name, "markdown"))
    assert sum(map(int, re.findall(r"^## .*\((\d+) min\)$", prose, re.M))) == 45
    code = "\n".join(cell.source for cell in cells(name, "code"))
    assert re.findall(r"\b(predict|play|simulate|compare)\(", code)[0] == "predict"
