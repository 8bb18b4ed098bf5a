"""The widgets that write a lesson's hand-in line, and that take such lines back."""

from collections import Counter
from typing import Any, ClassVar
from unicodedata import normalize

import traitlets

from cardgames.classroom.course import exercise_files, load
from cardgames.classroom.work.lines import LONGEST_LINE, find_work_lines, work_line
from cardgames.classroom.work.records import LATE_GUESS, Work
from cardgames.display.host import lesson_name, lesson_prefix
from cardgames.display.widget import Json, Widget

TOO_LONG = "This line is longer than some chats allow. If yours cuts it short, send it by email."


class AskingWidget(Widget):
    """A widget whose script sends what the browser keeps, and shows Python's reply.

    It holds no work itself, so a rerun, a restart or a second tab finds the same as before.
    """

    files: ClassVar[tuple[str, ...]] = "asking.js", "work.css"
    form: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, **form: object) -> None:
        super().__init__(form=form)
        self.on_msg(self._receive)

    def reply(self, request: Json) -> Json:
        """The answer to a request from the browser. A ValueError is shown as its message."""
        raise NotImplementedError

    def _receive(self, _: object, message: Json, __: object) -> None:
        try:
            reply = self.reply(message["request"])
        except ValueError as error:
            reply = {"problem": str(error)}
        except Exception as error:  # Left alone, it would go to a log that nobody reads.
            reply = {"problem": f"Something broke: {error!r}"}
        self.send({"id": message["id"], "reply": reply})


class RestoreBox(AskingWidget):
    """Takes one student's hand-in lines, and brings their work back."""

    files = "../../display/static/owner.js", "widgets.js"
    text = "Bring back your work: paste your hand-in lines."

    def reply(self, request: Json) -> Json:
        """Whose the `pasted` lines are, and what they change among that student's `entries`."""
        works = _one_students_work(request["pasted"])
        before = request.get("entries", {})
        after = dict(before)
        for work in works:
            # The line comes first for its guesses to stand, and last for its results to stand.
            after |= work.merged(Work.from_store("", work.lesson, after)).merged(work).stored()
        return {
            "owner": next((work.owner for work in reversed(works) if work.owner), ""),
            "student": works[-1].student,
            "lessons": sorted({work.lesson for work in works}),
            "changes": {key: stored for key, stored in after.items() if stored != before.get(key)},
        }


class HandInBox(RestoreBox):
    """Shows the hand-in line of this notebook, which follows the work as it is done."""

    text = "Hand in your work: type your name, and copy one line for your teacher."

    def __init__(self) -> None:
        self.lesson = lesson_name()
        super().__init__(prefix=lesson_prefix(), line_key=f"line/{self.lesson}")

    def reply(self, request: Json) -> Json:
        if "pasted" in request:
            return super().reply(request)
        work = Work.from_store(request["student"], self.lesson, request["entries"])
        line = work_line(work)
        warning = TOO_LONG if len(line) > LONGEST_LINE else ""
        return {"line": line, "holds": _holds(work), "left": _not_tried(work), "warning": warning}

    def try_controls(self) -> None:
        """Write a line and take it back, for `cardgames check`."""
        self.reply({"pasted": self.reply({"student": "Owl", "entries": {}})["line"]})


def _one_students_work(text: str) -> list[Work]:
    found = find_work_lines(text)
    if not found:
        raise ValueError("There is no hand-in line here. It starts with [work and ends with ].")
    for number, line in enumerate(found, 1):
        if line.problem:
            raise ValueError(f"Line {number} of {len(found)}: " * (len(found) > 1) + line.problem)
    works = [line.work for line in found if line.work]
    # Lines with one id are one student's, however the name is spelt in them.
    latest = {work.owner or work.student: work.student for work in works if work.student}
    names = {normalize("NFKC", name).casefold(): name for name in latest.values()}
    if len(names) > 1:
        first, second, *_ = names.values()
        raise ValueError(
            f"These lines have different names, such as {first} and {second}. "
            "Paste only the lines with your name."
        )
    return works


def _not_tried(work: Work) -> str:
    path = exercise_files().get(work.lesson)
    left = [str(one.number) for one in load(path).exercises if not work.record(one)] if path else []
    return f"Not tried yet: exercise{'s' * (len(left) > 1)} {', '.join(left)}." if left else ""


def _holds(work: Work) -> list[str]:
    """What `work` holds, such as "2 exercises right"."""
    records = work.records.values()
    right = Counter(one["right"] for one in records if "tries" in one and not one["opened"])
    counts = [
        (right[True], "exercise right", "exercises right"),
        (right[False], "exercise not right yet", "exercises not right yet"),
        (sum(one.get("opened", 0) for one in records), "solution opened", "solutions opened"),
        (sum("guess" in one and one != LATE_GUESS for one in records), "guess", "guesses"),
        (work.finished, "finished part or puzzle", "finished parts and puzzles"),
        (len(work.results), "result to pool", "results to pool"),
    ]
    return [f"{n} {one if n == 1 else many}" for n, one, many in counts if n]
