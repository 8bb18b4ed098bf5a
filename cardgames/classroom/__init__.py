"""Exercises, class codes, pooling, the tournament and hand-outs."""

from cardgames.classroom.course import exercise, exercises_by_notebook
from cardgames.classroom.exercises.prediction import predict

__all__ = ["exercise", "exercises_by_notebook", "predict"]
