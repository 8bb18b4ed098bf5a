"""Exercises, predictions, handing in, pooling, the tournament and hand-outs."""

from importlib import import_module
from typing import Any

from cardgames.classroom.course import exercise, exercises_by_notebook, find
from cardgames.classroom.exercises import Prediction
from cardgames.display.host import running_notebook
from cardgames.student_code import explain_missing_names

__all__ = ["exercise", "exercises_by_notebook", "hand_in", "predict", "restore_work"]

explain_missing_names(running_notebook)


def predict(*choices: str) -> Prediction:
    """A box that locks in a guess: at the prediction of this name, or among these `choices`.

    With none, the guess is typed. Only a named prediction reaches the teacher's summary.
    """
    return find(Prediction, choices[0]) if len(choices) == 1 else Prediction(choices=choices)


def hand_in() -> Any:
    """The widget that ends a lesson: the student's name, and their work here as one line."""
    return import_module("cardgames.classroom.work.widgets").HandInBox()


def restore_work() -> Any:
    """The widget that brings back a student's work from any number of their hand-in lines."""
    return import_module("cardgames.classroom.work.widgets").RestoreBox()
