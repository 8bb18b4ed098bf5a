"""A class summary as a CSV file for a mark book."""

import csv
from io import StringIO

from cardgames.classroom.summary.findings import ClassSummary
from cardgames.classroom.work import Outcome


def mark_book(summary: ClassSummary) -> str:
    """A row for each student: the right answers and outcomes of each lesson, then the sender."""
    headings: list[object] = ["Student"]
    rows: dict[str, list[object]] = {one.label: [one.label] for one in summary.students}
    for lesson in summary.lessons:
        exercises = sorted(lesson.exercises, key=lambda one: one.exercise.number)
        titles = [f"{one.exercise.title} ({one.exercise.name})" for one in exercises]
        headings += [f"{lesson.title}: {one}" for one in [f"right, of {len(titles)}", *titles]]
        marks = {}
        for student in lesson.students:
            outcomes = [one.answers[student].outcome for one in exercises]
            right = outcomes.count(Outcome.AT_ONCE) + outcomes.count(Outcome.LATER)
            marks[student] = [right, *(outcome.value for outcome in outcomes)]
        for student, row in rows.items():
            row += marks.get(student, [""] * (1 + len(titles)))
    table = [[*headings, "Sent by"], *([*rows[one.label], one.senders] for one in summary.students)]
    file = StringIO()
    file.write("\ufeff")  # Without this mark, Excel reads the file in the computer's own encoding.
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(_as_text, row) for row in table)
    return file.getvalue()


def _as_text(cell: object) -> object:
    """`cell`, guarded if it is text that a spreadsheet could take for a formula or a number."""
    return f"'{cell}" if isinstance(cell, str) and cell and not cell[0].isalpha() else cell
