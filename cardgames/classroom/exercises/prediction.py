"""A question on which a student commits to a guess before the lesson gives the answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any, SupportsFloat

from cardgames import checks
from cardgames.classroom.exercises.base import checked_choices
from cardgames.displayable import Displayable


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Prediction(Displayable):
    """Takes one guess among its `choices`, or with none a typed one.

    `work_out` returns the right choice and the truth in words. Only the teacher's summary and
    the checks call it, so it may simulate. `was` maps the old wording of a choice to its new one.
    """

    name: str = ""
    question: str = ""
    choices: Sequence[str] = ()
    was: Mapping[str, str] = field(default_factory=dict)
    work_out: Callable[[], tuple[str, str]] | None = None

    def __post_init__(self) -> None:
        if self.choices:
            object.__setattr__(self, "choices", checked_choices(self.choices, self.was.values()))
        if self.name and not (self.question and callable(self.work_out)):
            raise TypeError(
                f"The prediction {self.name!r} needs a question, and a function that gives the "
                'right choice and the truth, as in work_out=lambda: ("Yes", "7 of 10 deals do.").'
            )

    @cached_property
    def truth(self) -> tuple[str, str]:
        """The right choice and the truth in words, worked out on first use."""
        if self.work_out is None:
            raise ValueError("Only a named prediction has a truth.")
        choice, words = self.work_out()
        if self.choices and choice not in self.choices:
            offered = checks.either(map(repr, self.choices))
            raise ValueError(
                f"The right choice of {self.name!r} must be {offered}, not {choice!r}."
            )
        return choice, words

    def __repr__(self) -> str:
        asked = f"{self.question}\n" if self.question else ""
        return f"Your prediction: {asked}{' / '.join(self.choices) or '…'}"

    def _display_(self) -> Any:
        return import_module("cardgames.classroom.exercises.box").PredictionBox(self)


def nearest(value: SupportsFloat, choices: Mapping[str, SupportsFloat]) -> str:
    """The one of the `choices` whose number is nearest to `value`."""
    return min(choices, key=lambda choice: abs(float(choices[choice]) - float(value)))
