"""The course keeps to docs/writing-a-lesson.md, so that each notebook reads right in both views."""

import re
from copy import deepcopy
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import median

import nbformat
import pytest

from cardgames.classroom.course import exercise_files, exercises_by_notebook, load
from cardgames.running.page import outline
from cardgames.running.page.outline import ANSWER, EDIT, NOTEBOOK_ONLY, SCENE, TEACH, tags

FOLDER = Path(__file__).parents[1] / "notebooks"
NOTEBOOKS = sorted(path.stem for path in FOLDER.glob("*.ipynb"))
LESSONS = [name for name in NOTEBOOKS if name[0].isdigit() and name != "00-start"]
ON_PROBABILITY = [name for name in LESSONS if "05" <= name < "11"]
FOR_THE_NOTEBOOK = (
    r"(?i)shift\+enter|run all|\brun (the|this|that|a|every) cell|\bcell (above|below)"
)

each_notebook = pytest.mark.parametrize("name", NOTEBOOKS)
each_lesson = pytest.mark.parametrize("name", LESSONS)


@cache
def read(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


def cells(name, kind=None):
    return [cell for cell in read(name).cells if kind in (None, cell.cell_type)]


def matching(name, kind, pattern):
    return [cell for cell in cells(name, kind) if re.search(pattern, cell.source, re.M)]


def shown(function, cells):
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    return re.findall(rf'^{function}\("([^"]+)"\)$', code, re.M)


@each_notebook
def test_cells_are_short(name):
    lengths = [len(cell.source.splitlines()) for cell in cells(name, "code")]
    assert max(lengths, default=0) <= 20
    unfolded = [one for one in cells(name, "code") if SCENE not in tags(one)]
    assert not unfolded or median(len(cell.source.splitlines()) for cell in unfolded) <= 3


@each_notebook
def test_tags_are_known_and_what_they_fold_is_stored(name):
    allowed = {
        "code": {SCENE, TEACH, EDIT, ANSWER, NOTEBOOK_ONLY, "nbval-ignore-output"},
        "markdown": {NOTEBOOK_ONLY},
    }
    assert [cell.id for cell in cells(name) if set(tags(cell)) - allowed[cell.cell_type]] == []
    folded = deepcopy(read(name))
    outline.prepare(folded)
    assert folded == read(name), "Run: cardgames refresh"


@each_notebook
def test_only_prose_for_the_notebook_speaks_of_running_cells(name):
    speaking = matching(name, "markdown", FOR_THE_NOTEBOOK)
    assert [cell.id for cell in speaking if NOTEBOOK_ONLY not in tags(cell)] == []


@each_notebook
def test_hidden_cards_are_in_scenes_and_a_scene_shows_only_a_comment(name):
    hiding = matching(name, "code", r"\b(others|stock)=")
    assert [cell.id for cell in hiding if SCENE not in tags(cell)] == []
    scenes = [cell for cell in cells(name) if SCENE in tags(cell)]
    assert [cell.id for cell in scenes if not cell.source.startswith("# ")] == []


@each_lesson
def test_headings_and_answers_have_cells_of_their_own(name):
    assert cells(name)[0].source.startswith("# ")
    assert [
        cell.id
        for cell in matching(name, "markdown", "^## ")
        if "\n" in re.sub(r"\n<!-- was: .*-->$", "", cell.source)
    ] == []
    folding = matching(name, "markdown", "<details>")
    assert [cell.id for cell in folding if not outline.is_answer(cell)] == []


@each_lesson
def test_no_output_stands_open_after_a_prediction(name):
    for part in outline.parts(read(name)):
        for cell, after in pairwise(part.cells):
            if cell["source"].startswith("predict("):
                sets_a_task = re.search(
                    r"\b(predict|exercise)\(|\btask=|Your task", after["source"]
                )
                assert outline.is_answer(after) or sets_a_task, after["id"]


@each_lesson
def test_every_prediction_and_exercise_is_shown_once_and_by_name(name):
    assert shown("exercise", cells(name)) == [one.name for one in exercises_by_notebook()[name]]
    file = exercise_files().get(name)
    predictions = [one.name for one in load(file).predictions] if file else []
    assert shown("predict", cells(name)) == predictions
    assert len(matching(name, "code", r"\bpredict\(")) == len(predictions)


@each_lesson
def test_it_ends_with_exercises_the_line_to_hand_in_and_the_way_on(name):
    parts = outline.parts(read(name))
    *_, exercises, hand_in = (part for part in parts if not part.title.startswith("Extra:"))
    assert (exercises.title, hand_in.title) == ("Exercises", "Hand in")
    assert 3 <= len(shown("exercise", exercises.cells)) <= 6
    assert any(outline.calls(cell, "hand_in") for cell in hand_in.cells)
    assert hand_in.cells[-1]["source"].startswith("**Next:** [")


@each_lesson
def test_a_function_exercise_has_a_starter_to_edit_that_does_not_pass(name):
    for one in exercises_by_notebook()[name]:
        if one.answer_code:
            (starter,) = matching(name, "code", re.escape(f'exercise("{one.name}").check('))
            assert EDIT in tags(starter)
            assert "✓" not in starter.outputs[-1].data["text/plain"]


def test_every_set_of_exercises_has_its_lesson_and_every_lesson_is_on_the_map():
    assert list(exercises_by_notebook()) == LESSONS
    prose = "\n".join(cell.source for cell in cells("00-start", "markdown"))
    for name in LESSONS:
        title = cells(name)[0].source.splitlines()[0].removeprefix("# ")
        assert f"| [{title}]({name}.ipynb) |" in prose


@pytest.mark.parametrize("name", ON_PROBABILITY)
def test_the_rule_is_stated_in_the_notation_of_an_exam(name):
    assert matching(name, "markdown", r"(?i)an exam\b.*\b[PE]\(|^> .*\bP\(")


@pytest.mark.parametrize("name", ON_PROBABILITY)
def test_every_table_and_explorer_comes_with_a_task(name):
    widgets = [
        before.source
        for before, cell in pairwise(cells(name))
        if cell.cell_type == "code" and re.search(r"^(play\(|explore\.)", cell.source, re.M)
    ]
    assert widgets
    assert [prose for prose in widgets if not re.search(r"\*\*Your task|\?\*\*", prose)] == []


@pytest.mark.parametrize("name", ON_PROBABILITY)
def test_it_says_what_it_is_for_fills_45_minutes_and_asks_for_a_prediction_first(name):
    for heading in ("Goal", "Time", "Before you start"):
        assert f"**{heading}" in cells(name)[0].source
    assert sum(part.minutes or 0 for part in outline.parts(read(name))) == 45
    code = "\n".join(cell.source for cell in cells(name, "code"))
    assert re.findall(r"\b(predict|play|simulate|compare)\(", code)[0] == "predict"
