"""A box in which a student commits to a guess before a lesson gives the answer."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from cardgames import checks
from cardgames.shown import Shown

MOST_CHOICES = 12


@dataclass(frozen=True, repr=False)
class Prediction(Shown):
    """Shows its `choices`, or a line to type in, and keeps the guess on view once it is made."""

    choices: tuple[str, ...]

    def __repr__(self) -> str:
        return f"Your prediction: {' / '.join(self.choices) or '…'}"

    def _repr_mimebundle_(self, **_: object) -> Any:
        return import_module("cardgames.classroom.exercises.box").prediction_bundle(self)


def predict(*choices: str) -> Prediction:
    """A prediction among `choices`, or with none a typed one. The question goes in the prose."""
    if len(choices) == 1 or len(choices) > MOST_CHOICES:
        raise ValueError(
            f'predict takes 2 to {MOST_CHOICES} choices, as in predict("Yes", "No"), or none.'
        )
    return Prediction(tuple(checks.instance("Each choice", one, str, '"Yes"') for one in choices))
