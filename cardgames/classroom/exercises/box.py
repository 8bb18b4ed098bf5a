"""The answer box of an exercise or a prediction, and the text that a saved notebook keeps of it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from cardgames.classroom.exercises.base import Exercise
from cardgames.classroom.exercises.prediction import Prediction
from cardgames.display.bundles import Bundle
from cardgames.display.reruns import close_on_rerun
from cardgames.display.still import live_view

HERE = Path(__file__).parent
State = dict[str, Any]


class Box(anywidget.AnyWidget):
    """Shows a `form`. Each message from the page goes to `reply`, which updates the `state`."""

    _esm = (HERE / "box.js").read_text(encoding="utf-8")
    _css = (HERE / "box.css").read_text(encoding="utf-8")
    form: Any = traitlets.Dict().tag(sync=True)
    state: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, reply: Callable[[State, State], State], **form: object) -> None:
        super().__init__(form=form)
        close_on_rerun(self)
        self.reply = reply
        self.on_msg(lambda _, message, buffers: self.receive(message))

    def receive(self, message: State) -> None:
        """Act on {"answer": text} or {"solution": whether to show it}."""
        try:
            self.state = self.state | self.reply(message, self.state)
        except Exception as error:  # Left alone, it would go to a log that nobody reads.
            self.state = self.state | {"right": False, "message": f"Something broke: {error!r}"}


def exercise_box(exercise: Exercise) -> Box:
    """A box that checks answers. The solution reaches the page only when it is asked for."""

    def reply(message: State, state: State) -> State:
        if "answer" in message:
            verdict = exercise.check(message["answer"])
            told = {"right": verdict.right, "message": repr(verdict)}
            return told | {"answer": message["answer"], "tries": state.get("tries", 0) + 1}
        if not message["solution"]:
            return {"working": "", "code": ""}
        code = exercise.answer_code
        return {"working": exercise.working if code else exercise.solution, "code": code}

    return Box(
        reply,
        title=exercise.title,
        question=exercise.question,
        choices=list(exercise.choices),
        label=exercise.how_to_answer,
        button="Check",
        solution=["Show the solution", "Hide the solution"],
    )


def prediction_box(prediction: Prediction) -> Box:
    """A box that takes one guess and then locks."""

    def reply(message: State, state: State) -> State:
        if state.get("locked"):
            return {}
        if not (guess := message["answer"].strip()):
            return {"message": "Make a guess first. A wrong one costs nothing."}
        return {"answer": guess, "locked": True, "message": f"You said: {guess}. Now find out."}

    label = "" if prediction.choices else "Your best guess"
    choices = list(prediction.choices)
    return Box(reply, title="Your prediction", choices=choices, label=label, button="Lock it in")


def exercise_bundle(exercise: Exercise) -> Bundle:
    """The live box, beside the question alone for GitHub and a saved notebook."""
    lines = f"**{exercise.title}.** {exercise.text}".splitlines()
    stored = {"text/plain": repr(exercise), "text/markdown": "  \n".join(lines)}
    return {**stored, **live_view(exercise_box(exercise))}


def prediction_bundle(prediction: Prediction) -> Bundle:
    """The live box, beside its choices."""
    return {"text/plain": repr(prediction), **live_view(prediction_box(prediction))}
