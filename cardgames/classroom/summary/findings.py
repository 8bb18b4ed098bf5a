"""What a class did in its lessons, from the students' hand-in lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from cardgames.classroom.course import SUFFIX, Folder, exercise_files, load
from cardgames.classroom.exercises import Exercise, Number, Prediction
from cardgames.classroom.handouts import title_of
from cardgames.classroom.inbox import Line, comparable, pasted_text, read
from cardgames.classroom.pooling import Pool, count_lines, judge, topics
from cardgames.classroom.students import Student, identify
from cardgames.classroom.work import Answers, Outcome, Work, Wrong, plain
from cardgames.classroom.work.records import Attempts, Task
from cardgames.display.host import short_id

# Those who did not try add nothing, or an exercise that nobody reached would always come first.
NEED = {Outcome.LATER: 1, Outcome.SOLUTION: 2, Outcome.NOT_YET: 2}


class AnswerGroup(NamedTuple):
    """An answer or a guess, the `students` who gave it, and the known `mistake` behind it."""

    text: str
    students: list[str]
    mistake: str = ""


@dataclass(frozen=True)
class ExerciseSummary:
    """An `exercise`, and each student's `answers` to it."""

    exercise: Exercise
    answers: Mapping[str, Answers]

    def students(self, outcome: Outcome) -> list[str]:
        """The students who had that `outcome`."""
        return [name for name, one in self.answers.items() if one.outcome is outcome]

    @property
    def need(self) -> int:
        """A score for how much the class needs to go over the exercise."""
        return sum(NEED.get(one.outcome, 0) for one in self.answers.values())

    @property
    def wrong(self) -> list[AnswerGroup]:
        """The wrong answers, commonest first, each in its commonest spelling."""
        groups: dict[Hashable, dict[str, Wrong]] = defaultdict(dict)
        for name, answers in self.answers.items():
            for wrong in answers.wrong:
                if wrong.text or wrong.mistake:
                    groups[wrong.mistake or self._meaning(wrong.text)].setdefault(name, wrong)
        found = []
        for group in groups.values():
            text, mistake = Counter(group.values()).most_common(1)[0][0]
            found.append(AnswerGroup(plain(text, 200), list(group), mistake))
        return sorted(found, key=lambda one: -len(one.students))

    def _meaning(self, text: str) -> Hashable:
        """A value that is equal for equal answers: 1/2 and 50%, or one hand in two orders."""
        try:
            given = self.exercise.read(text)
        except (TypeError, ValueError):
            return comparable(text)
        if not getattr(given, "order_matters", True):
            return frozenset(given)
        return given.value if isinstance(self.exercise, Number) else str(given)


@dataclass(frozen=True)
class LessonSummary:
    """One lesson's `students`, and its `exercises` with the one to go over first at the front.

    Its `lines` are all that came in, apart from the hand-in lines of other lessons.
    """

    name: str
    title: str
    students: list[str]
    exercises: list[ExerciseSummary]
    predictions: list[tuple[Prediction, list[AnswerGroup]]]
    lines: list[Line]


@dataclass(frozen=True, repr=False)
class ClassSummary:
    """The `lessons` that were handed in, and `notes` on the `lines` that need a look."""

    lessons: list[LessonSummary]
    students: list[Student]
    lines: list[Line]
    notes: list[str]

    @property
    def pools(self) -> list[Pool]:
        """A pool of the counts for each question, the commonest first."""
        lines = count_lines(self.lines)
        known = topics(lines)
        pools = [judge(lines, topic) for topic in known] if known[1:] else [judge(lines)]
        return [one for one in pools if one.results]

    def __repr__(self) -> str:
        told = []
        for lesson in self.lessons:
            told.append(f"{lesson.title}: {len(lesson.students)} handed in")
            for one in lesson.exercises:
                counts = Counter(answers.outcome for answers in one.answers.values())
                outcomes = ", ".join(f"{counts[o]} {o.value}" for o in Outcome if counts[o])
                told.append(f"  {one.exercise.name}: {outcomes}")
        told += [f"{one.chart.title} {one.findings[0]}" for one in self.pools]
        return "\n".join([*told, *self.notes]) or "No hand-in lines."


def summarise(handed_in: object, folder: Folder = None) -> ClassSummary:
    """The summary of the hand-in lines and the results in pasted text or a CSV file.

    A teacher's own exercises are looked for in `folder`, by default that of the notebook.
    """
    return summary_of(read(pasted_text(handed_in))[0], {}, folder)


def summary_of(lines: list[Line], joins: Mapping[str, str], folder: Folder = None) -> ClassSummary:
    """The summary of `lines`, in which the teacher `joins` some ids into one student."""
    files = exercise_files(folder)
    lines, students = identify(lines, joins)
    notes = [
        f"Left out line {line.number}: {plain(line.text, 90)}\n{line.problem}"
        for line in lines
        if line.is_written and line.problem
    ]
    for one in students:
        given = [line.work.student for line in one.lines if line.work]
        names = {comparable(name): name for name in given if name}
        if len(names) > 1:
            called = plain(", ".join(names.values()), 200)
            notes.append(f"The work of {one.label} came under several names: {called}.")
    notebooks = {line.work.lesson for line in lines if line.work}
    original = {name: _original(name, files) for name in notebooks}
    lessons = []
    for name in sorted(set(original.values())):
        own = [line for line in lines if not line.work or original[line.work.lesson] == name]
        lessons.append(_lesson(name, own, files, notes))
    return ClassSummary(lessons, students, lines, notes)


def _original(notebook: str, files: Mapping[str, Path]) -> str:
    """The lesson whose name stands in that of `notebook`, as in "Copy of 05-counting-Owl"."""
    words = re.sub(r"[\W_]+", " ", f" {notebook} ".casefold())
    named = [one for one in files if re.sub(r"[\W_]+", " ", f" {one} ".casefold()) in words]
    return max(named, key=len, default=notebook)


def _lesson(
    name: str, lines: list[Line], files: Mapping[str, Path], notes: list[str]
) -> LessonSummary:
    works: dict[str, Work] = {}
    for work in (line.work for line in lines if line.work):
        works[work.student] = works[work.student].merged(work) if work.student in works else work
    works = {student: works[student] for student in sorted(works, key=comparable)}
    tasks = _tasks(name, list(works.values()), files, notes)
    exercises = [_judged(one, works) for one in tasks if isinstance(one, Exercise)]
    exercises.sort(key=lambda one: -one.need)
    guessed = [(one, _guesses(one, works)) for one in tasks if isinstance(one, Prediction)]
    guessed = [(one, groups) for one, groups in guessed if any(each.students for each in groups)]
    title = plain(title_of(files[name]) if name in files else name, 80)
    return LessonSummary(name, title, list(works), exercises, guessed, lines)


def _judged(exercise: Exercise, works: Mapping[str, Work]) -> ExerciseSummary:
    """Judges each student's tries. Many have the same ones, which are judged only once."""
    tries = {name: Attempts.read(work.record(exercise)) for name, work in works.items()}
    answers = {one: one.answers(exercise) for one in set(tries.values())}
    return ExerciseSummary(exercise, {name: answers[one] for name, one in tries.items()})


def _guesses(prediction: Prediction, works: Mapping[str, Work]) -> list[AnswerGroup]:
    """Every choice in its order, or the typed guesses with the commonest first."""
    groups = {comparable(one): AnswerGroup(one, []) for one in prediction.choices}
    for name, work in works.items():
        if guess := work.guess(prediction):
            group = groups.setdefault(comparable(guess), AnswerGroup(plain(guess, 200), []))
            group.students.append(name)
    return sorted(groups.values(), key=lambda one: 0 if prediction.choices else -len(one.students))


def _tasks(
    lesson: str, works: Sequence[Work], files: Mapping[str, Path], notes: list[str]
) -> list[Task]:
    """The lesson's own exercises and predictions, and those that it borrows from others."""
    tasks: dict[str, Task] = {}
    records = {id_: one for work in works for id_, one in work.records.items()}
    tried = {id_ for id_, one in records.items() if "tries" in one}
    for name in sorted(files, key=lambda name: name != lesson):
        try:
            every: list[Task] = list(chain(*load(files[name])))
        except ValueError as error:
            notes.append(str(error))
            continue
        found = {short_id(one.name): one for one in every}
        tasks = {id_: one for id_, one in found.items() if name == lesson or id_ in records} | tasks
        if tried <= tasks.keys():
            break
    else:
        notes.append(
            "Some exercises are not known here, and are left out. If the lesson is your own, "
            f"put {plain(lesson, 60)}{SUFFIX} in the folder of this notebook."
        )
    return list(tasks.values())
