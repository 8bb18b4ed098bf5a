"""Reads what a lesson or a student hands to a chart."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from numbers import Real
from reprlib import repr as brief
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgames.analysis import Estimate, estimate, exactly, figure, odds
from cardgames.cards import Cards
from cardgames.reading import read_cards

Amount = float | Estimate
MOST_CARDS = 60
EVENTS_EXAMPLE = '{"a heart": is_heart, "a king": is_king}'


def words(name: str, text: object) -> str:
    """`text` on one line, as a title or the label of an axis."""
    if not isinstance(text, str):
        raise TypeError(f"{name} must be text in quotation marks, not {brief(text)}.")
    if len(text) > 200:
        raise ValueError(f"{name} can have up to 200 letters, not {len(text):,}.")
    return " ".join(text.split())


def is_number(key: object) -> bool:
    """Whether a dict's key is a number. True and False are not."""
    return isinstance(key, Real) and not isinstance(key, bool)


def label(key: object) -> str:
    """A dict's key as the name of a bar, a row or a series."""
    if is_number(key):
        return figure(exactly("A label", key))
    text = " ".join(str(getattr(key, "label", key)).split())
    return text if len(text) <= 36 else text[:35] + "…"


def labelled(name: str, values: object, example: str, most: int = 60) -> dict[str, Any]:
    """`values`, a dict that is not empty, with its keys as labels."""
    if not isinstance(values, Mapping):
        raise TypeError(f"{name} must be a dict such as {example}, not {brief(values)}.")
    if not 1 <= len(values) <= most:
        raise ValueError(f"{name} must have from 1 to {most} entries, not {len(values):,}.")
    found: dict[str, Any] = {}
    for key, value in values.items():
        text = label(key)
        # Two long names may be cut to one label, and neither may be lost.
        found[f"{text} ({len(found) + 1})" if text in found else text] = value
    return found


def sample(name: str, values: Any) -> NDArray[Any]:
    """`values` as one flat array of numbers, or of True and False."""
    found = None
    if not isinstance(values, Mapping):
        with suppress(TypeError, ValueError):
            found = np.asarray(values if isinstance(values, np.ndarray) else list(values))
            found = found.astype(float) if found.dtype == object else found
    if found is None or found.dtype.kind not in "biuf" or not np.isfinite(found).all():
        got = brief(values)
        raise TypeError(f"{name} must be a list of numbers, or of True and False, not {got}.")
    if found.size == 0:
        raise ValueError(f"{name} is empty. A chart needs at least one result.")
    if found.ndim > 1 and found[0].size > 1:
        # The scores of one deal depend on each other, so an interval over them all would be wrong.
        raise ValueError(f"{name} has several columns. Choose one, as in results.scores[:, 0].")
    return found.ravel()


def outcomes(name: str, values: object) -> NDArray[Any]:
    """`values` as one flat array of True and False."""
    found = sample(name, values)
    if not np.isin(found, (0, 1)).all():
        raise ValueError(f"{name} must all be True or False, such as `results.moves > 30`.")
    return found.astype(bool)


def named_values(name: str, values: object, example: str) -> dict[str, Amount]:
    """A dict of numbers and Estimates. A list of results stands for its mean."""
    found = labelled(name, values, example)
    for key, value in found.items():
        if np.iterable(value) and not isinstance(value, str):
            found[key] = estimate.mean(sample(f"The value of {key!r}", value))
        elif not isinstance(value, Estimate):
            found[key] = float(exactly(f"The value of {key!r}", value))
    return found


def cards(given: Any) -> Cards:
    """The cards of a diagram, in which each of them is drawn."""
    found = read_cards(given)
    if not 1 <= len(found) <= MOST_CARDS:
        raise ValueError(f"A diagram has room for 1 to {MOST_CARDS} cards, not {len(found):,}.")
    return found


def events(given: object, questions: object, most: int = 2) -> tuple[Cards, dict[str, list[bool]]]:
    """The `given` cards, and under each question's name whether it is true of each card."""
    found, named = cards(given), labelled("events", questions, EVENTS_EXAMPLE, most)
    for name in named:
        if not 0 < len(name) <= 18:
            raise ValueError(f"An event's name can have 1 to 18 letters, not {name!r}.")
    return found, {name: odds.which(found, where) for name, where in named.items()}


def chance(name: str, value: object) -> float:
    """`value`, if it is a number from 0 to 1."""
    number = float(exactly(name, value))
    if not 0 <= number <= 1:
        raise ValueError(f"{name} must be from 0 to 1, such as 3/13 or 0.23, not {number:g}.")
    return number


def span_in_words(low: float | Fraction | None, high: float | Fraction | None, least: Any) -> str:
    """A range such as "at least 1", or "" if it has no ends. No value is below `least`."""
    if high is None:
        return "" if low is None else f"at least {figure(low)}"
    if high == (least if low is None else low):
        return f"exactly {figure(high)}"
    return f"at most {figure(high)}" if low is None else f"{figure(low)} to {figure(high)}"
