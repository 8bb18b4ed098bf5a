"""The boxes in which a student answers an exercise or makes a prediction.

A request holds the kept `record`, and the box's state: the `text` being typed, the answer last
`checked`, whether the solution is `showing`, which `version` is asked, and whether a guess comes
`late`, after its truth. The same request twice changes nothing more.
"""

from typing import Any

from cardgames.classroom.exercises import Exercise, Prediction, Verdict
from cardgames.classroom.work.records import LATE_GUESS, Attempts, guess_in, guess_record
from cardgames.classroom.work.widgets import AskingWidget
from cardgames.display.host import short_id, work_key
from cardgames.display.widget import Json, running_cell


class Box(AskingWidget):
    """A question that is kept under `name`."""

    files = "../../display/static/owner.js", "box.js"

    def __init__(self, task: Exercise | Prediction, name: str, **form: object) -> None:
        self.text = repr(task)
        super().__init__(name=name, key=work_key(name), **form)

    def first_state(self) -> Json:
        """What a student first meets, for `cardgames check`."""
        return {"label": self.form["asked"]["label"], "another like it": self.form["another"]}


class ExerciseBox(Box):
    """Checks answers. The solution reaches the browser only while it is asked for."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        has_versions = bool(exercise.versions)
        super().__init__(exercise, exercise.name, asked=_asked(exercise), another=has_versions)

    def reply(self, request: Json) -> Json:
        attempts = Attempts.read(request.get("record")).judged(self.exercise)
        version = request.get("version", 0) if self.exercise.versions else 0
        asked = self.exercise.version(version)
        checked = request.get("checked")
        checked = asked.was.get(checked or "", checked)
        if checked is None and attempts.tries and not version:
            checked = attempts.tries[-1].words(asked) or None
        reply: Json = {"asked": _asked(asked, version), "checked": checked}
        if checked is not None:
            verdict = asked.check(checked)
            reply |= {"message": repr(verdict), "tone": "right" if verdict else "hint"}
            attempts = attempts if version else attempts.after(asked, verdict)
        elif attempts.tries and not version:
            # The answer is not here to show, so it gets no tick.
            words = "You have solved this." if attempts.right else "Your last try was not right."
            reply |= {"message": words, "tone": "noted"}
        if asked.how_to_answer:
            typed = request.get("text", checked) or ""
            reply |= {"typed": typed, "reading": asked.reading(typed)}
        if request.get("showing"):
            code = asked.answer_code
            reply |= {"working": asked.working if code else asked.solution, "code": code}
            # Another version's solution counts too, if it shows the same answer.
            if asked.answer == self.exercise.answer:
                attempts = attempts.after_solution()
        return reply | {"record": attempts.record() or None}

    def try_controls(self) -> None:
        """Work each control, for `cardgames check`."""
        for version in (0, 1):
            self.reply({"checked": "1", "showing": True, "version": version})

    def _repr_mimebundle_(self, **_: object) -> Any:
        # GitHub wraps Markdown, and would show plain text on one long line.
        lines = f"**{self.exercise.title}.** {self.exercise.text}".splitlines()
        return super()._repr_mimebundle_() | {"text/markdown": "  \n".join(lines)}


class PredictionBox(Box):
    """Takes one guess and then locks."""

    def __init__(self, prediction: Prediction) -> None:
        self.prediction, self.choices = prediction, prediction.choices
        asked = {
            "title": "Your prediction",
            "question": prediction.question,
            "choices": list(self.choices),
            "label": "" if self.choices else "Your best guess",
        }
        # A cell's id stays the same when other cells are added or moved.
        place = " | ".join([running_cell(), *sorted(self.choices)])
        name = prediction.name or f"guess-{short_id(place)}"
        super().__init__(prediction, name, asked=asked, guess=True, another=False)

    def reply(self, request: Json) -> Json:
        checked, record = request.get("checked"), request.get("record")
        guess = kept = guess_in(record, self.prediction)
        if not kept and (not self.choices or checked in self.choices):
            guess = " ".join((checked or "").split())
        if not guess:
            message = "" if checked is None else "Make a guess first. A wrong one costs nothing."
            return {"checked": checked, "message": message, "record": None}
        is_late = not kept and (request.get("late") or record == LATE_GUESS)
        then = "You had read on, so this guess is not handed in." if is_late else "Now find out."
        return {
            "checked": guess,
            "locked": True,
            "message": f"You said: {guess.rstrip('.')}. {then}",
            "tone": "noted",
            "record": LATE_GUESS if is_late else guess_record(guess, self.prediction),
        }

    def try_controls(self) -> None:
        """Make a guess, for `cardgames check`."""
        self.reply({"checked": next(iter(self.choices), "1")})


class VerdictNote(AskingWidget, exports="initialize, render"):
    """Shows the verdict on an answer that was checked in a cell, and has the browser keep it."""

    files = ("verdict.js",)

    def __init__(self, verdict: Verdict, exercise: Exercise) -> None:
        self.verdict, self.exercise, self.is_kept = verdict, exercise, False
        self.text, tone = repr(verdict), "right" if verdict else "hint"
        super().__init__(key=work_key(exercise.name), message=self.text, tone=tone)

    def reply(self, request: Json) -> Json:
        # Once only, or an old output would be kept again for the next student at this browser.
        self.is_kept |= "kept" in request
        if self.is_kept:
            return {}
        attempts = Attempts.read(request.get("record"))
        return {"record": attempts.after(self.exercise, self.verdict).record()}


def _asked(exercise: Exercise, version: int = 0) -> Json:
    return {
        "title": exercise.title + ", another like it" * bool(version),
        "question": exercise.question,
        "choices": list(exercise.choices),
        "label": exercise.how_to_answer,
    }
