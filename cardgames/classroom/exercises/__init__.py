"""The kinds of exercise, and the box in which a student answers them."""

from cardgames.classroom.exercises.base import Exercise, Verdict
from cardgames.classroom.exercises.coded import WriteBot, WriteFunction
from cardgames.classroom.exercises.typed import (
    Choice,
    Count,
    Number,
    Probability,
    WhichCards,
    WhichMove,
    playable,
)

__all__ = [
    "Choice",
    "Count",
    "Exercise",
    "Number",
    "Probability",
    "Verdict",
    "WhichCards",
    "WhichMove",
    "WriteBot",
    "WriteFunction",
    "playable",
]
