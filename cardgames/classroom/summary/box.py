"""The teacher's inbox: one form that shows a class's exercises, guesses and counts."""

from base64 import b64decode
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from cardgames import checks
from cardgames.classroom import inbox
from cardgames.classroom.exercises import Prediction
from cardgames.classroom.exercises.grammar import read_probability
from cardgames.classroom.inbox import Line
from cardgames.classroom.pooling import count_lines, judge, topics
from cardgames.classroom.students import Student, namesakes
from cardgames.classroom.summary.findings import AnswerGroup, ExerciseSummary, summary_of
from cardgames.classroom.summary.mark_book import mark_book
from cardgames.classroom.work import Outcome, plain
from cardgames.classroom.work.widgets import AskingWidget
from cardgames.display.charts.widget import ChartWidget
from cardgames.display.widget import Json

QUESTIONS = inbox.WHICH_COLUMNS, inbox.NO_TRIALS


class SummaryBox(AskingWidget, ChartWidget):
    """Sums up and pools what is pasted or uploaded. It opens with `text` and the `exact` value.

    While it is empty, a button offers the `example`. The browser holds the text and the teacher's
    choices, and sends them with each request, so a reload loses nothing.
    """

    files = "../teacher.js", "views.js", "box.js", "../teacher.css"
    text = "Paste the class's lines or add a CSV file, to see its answers, guesses and counts."

    def __init__(self, text: str = "", exact: object = None, *, example: str = "") -> None:
        checks.instance("text", text, str, '"Owl: 7 of 30"')
        self.opening: Json = {"text": text, "exact": "" if exact is None else str(exact)}
        self.opening |= {"projector": False, "tab": "", "lesson": "", "about": "", "trials": ""}
        self.opening |= {"columns": {}, "choices": {}, "joins": {}}
        super().__init__(opening=self.opening, example=str(example), most=inbox.MOST_CHARACTERS)

    def try_controls(self) -> None:
        """Shows the example, for `cardgames check`."""
        self.view(self.opening | {"text": self.form["example"]})

    def reply(self, request: Json) -> Json:
        if "file" in request:
            return {"text": inbox.file_text(b64decode(request["file"]))}
        return self.view(request)

    def view(self, state: Json) -> Json:
        """What to show for the form's `state`. For the projector it holds no student's name."""
        trials = int(state["trials"]) if state["trials"].strip().isdecimal() else None
        lines, sheets = inbox.read(state["text"], state["columns"], trials)
        summary, named = summary_of(lines, state["joins"]), not state["projector"]
        lessons = {one.name: one for one in summary.lessons}
        fullest = max(reversed(summary.lessons), key=lambda one: len(one.students), default=None)
        lesson = lessons.get(state["lesson"], fullest)
        view = self._counts(count_lines(lesson.lines if lesson else lines), state, named)
        if lesson:
            view["lessons"] = [[one.name, one.title] for one in summary.lessons]
            view["lesson"] = {
                "name": lesson.name,
                "title": lesson.title,
                "exercises": [_exercise(one, named) for one in lesson.exercises],
                "predictions": [_prediction(*one, named) for one in lesson.predictions],
            } | _who(lesson.students, named)
        if not named:
            return view
        columns = [pair for one in sheets for pair in zip(one.headings, one.roles, strict=True)]
        return view | {
            "columns": columns,
            "question": next((one.problem for one in lines if one.problem in QUESTIONS), ""),
            "namesakes": [list(map(_student, group)) for group in namesakes(summary.students)],
            "joined": [_student(one) for one in summary.students if len(one.ids) > 1],
            "notes": summary.notes,
            "mark_book": mark_book(summary),
        }

    def _counts(self, lines: Sequence[Line], state: Json, named: bool) -> Json:
        """Draws the class's dots, and returns the rest of what there is to say about its counts."""
        known, keys, chosen = topics(lines), _keys(lines), state["choices"]
        view: Json = {"topics": [[one, plain(one, 150)] for one in known]}
        try:
            exact = read_probability(state["exact"]).value if state["exact"].strip() else None
        except ValueError as error:
            exact, view["problem"] = None, f"The exact value: {error}"
        choices = {at: chosen[key] for at, key in enumerate(keys) if key in chosen}
        pooled = judge(lines, state["about"] if state["about"] in known else "", choices, exact)
        if pooled.results:
            self.show(replace(pooled.dot_plot(named), note=". ".join(pooled.findings)))
        view["pooled"] = len(pooled.results)
        if not named:
            return view
        shown = [_line(line, key) for line, key in zip(pooled.lines, keys, strict=True)]
        return view | {"lines": shown, "warnings": pooled.warnings, "sent_none": pooled.sent_none}


def _keys(lines: Sequence[Line]) -> list[str]:
    """What the choice for each line is kept under. After an edit it never falls on another line."""
    seen, keys = Counter[int](), []
    for line in lines:
        checksum = crc32(line.text.encode(errors="replace"))
        seen[checksum] += 1
        keys.append(f"{checksum} {seen[checksum]}")
    return keys


def _line(line: Line, key: str) -> Json:
    text = f"Line {line.number}: {line.name if line.work else plain(line.text, 90)}"
    count = line.result and f"{line.result.hits} of {line.result.n}"
    shown = {"key": key, "text": text, "name": line.name, "count": count}
    return shown | {"problem": plain(line.problem, 300), "is_typed": bool(line.typed)}


def _student(student: Student) -> Json:
    numbers = plain(", ".join(str(line.number) for line in student.lines), 40)
    where = f"line{'s' * (len(student.lines) > 1)} {numbers}"
    return {"text": f"{student.label}, {where}", "ids": sorted(student.ids)}


def _exercise(summary: ExerciseSummary, named: bool) -> Json:
    exercise, wrong = summary.exercise, summary.wrong
    return {
        "title": exercise.title,
        "question": exercise.question,
        "solution": exercise.solution,
        "need": summary.need,
        "outcomes": [{"text": one.value, **_who(summary.students(one), named)} for one in Outcome],
        "wrong": [_group(one, named) for one in wrong[:3]],
        "kinds_of_wrong": len(wrong),
    }


def _prediction(prediction: Prediction, guesses: list[AnswerGroup], named: bool) -> Json:
    if not prediction.choices:
        # One student's own words may say who they are, or be nothing to show a class.
        shown = [one for one in guesses if named or one.students[1:]][:6]
        others = [name for one in guesses[len(shown) :] for name in one.students]
        guesses = shown + [AnswerGroup("Other guesses", others)] * bool(others)
    try:
        choice, words = prediction.truth
    except Exception as error:  # A fault in a teacher's own function must not hide the class.
        choice, words = "", f"The work_out of {prediction.name!r} failed: {error!r}"
    groups = [_group(one, named) | {"right": one.text == choice} for one in guesses]
    return {"question": prediction.question, "truth": words, "guesses": groups}


def _group(group: AnswerGroup, named: bool) -> Json:
    return {"text": group.text, "mistake": group.mistake, **_who(group.students, named)}


def _who(students: Sequence[str], named: bool) -> Json:
    return {"count": len(students), "names": list(students) if named else []}
