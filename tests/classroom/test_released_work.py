"""Work from release 0.2.0 gives the same marks, guesses and finished parts in today's lessons.

That release wrote released_work.json, which must never be edited. For every lesson it holds the
lines and the browser's store of students who between them made every guess and every usual mistake.
If a test here fails, list the old wording or rename the question: see docs/writing-a-lesson.md.
"""

import json
from pathlib import Path

import nbformat
import pytest

from cardgames.classroom.course import COURSE, exercise_files, load
from cardgames.classroom.work import Work, find_work_lines
from cardgames.display.host import finished_key
from cardgames.running.page.rendering import plan

RELEASED = json.loads(Path(__file__).with_name("released_work.json").read_text(encoding="utf-8"))
# The exercises, predictions, parts and puzzles that each lesson has dropped on purpose.
DROPPED = {}

each_lesson = pytest.mark.parametrize("lesson", RELEASED)


def still_there(lesson, names):
    return [name for name in names if name not in DROPPED.get(lesson, ())]


def works(lesson):
    """Each student's record in the file, with their work from the line and from the store."""
    for student in RELEASED[lesson]["students"]:
        [found] = find_work_lines(student["line"])
        yield student, found.work
        yield student, Work.from_store("Owl", lesson, student["store"])


@each_lesson
def test_the_marks_are_the_same(lesson):
    exercises = {one.name: one for one in load(exercise_files()[lesson]).exercises}
    names = still_there(lesson, RELEASED[lesson]["exercises"])
    for student, work in works(lesson):
        outcomes = {name: work.answers(exercises[name]).outcome.value for name in names}
        assert outcomes == dict.fromkeys(names, student["outcome"])
        assert [(one.question, one.n) for one in work.results] == [("stuck hands", 30)]


@each_lesson
def test_the_guesses_are_the_same(lesson):
    predictions = {one.name: one for one in load(exercise_files()[lesson]).predictions}
    for student, work in works(lesson):
        for name in still_there(lesson, student["guesses"]):
            prediction, guess = predictions[name], student["guesses"][name]
            assert work.guess(prediction) == prediction.was.get(guess, guess), name


@each_lesson
def test_the_same_parts_and_puzzles_are_finished(lesson):
    notebook = nbformat.read(COURSE / f"{lesson}.ipynb", as_version=4)
    parts = RELEASED[lesson]["parts"]
    today = [part["key"] for part in plan(notebook, lesson)["parts"]]
    puzzles = still_there(lesson, RELEASED[lesson]["puzzles"])
    code = "".join(cell.source for cell in notebook.cells)
    assert [name for name in still_there(lesson, parts) if parts[name] not in today] == []
    assert [name for name in puzzles if f'task="{name}"' not in code] == []
    keys = {*parts.values(), *(finished_key(name, lesson) for name in puzzles)}
    for _, work in works(lesson):
        assert keys <= work.stored().keys()
