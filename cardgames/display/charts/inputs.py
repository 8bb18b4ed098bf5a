"""Reads what a lesson or a student hands to a chart."""

from collections.abc import Mapping
from contextlib import suppress
from numbers import Real
from reprlib import repr as brief
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgames.analysis import estimate
from cardgames.analysis.distribution import exactly
from cardgames.analysis.estimate import Estimate
from cardgames.analysis.written import figure

Amount = float | Estimate
MOST_LABELS = 60
LONGEST_LABEL, LONGEST_WORDS = 36, 200


def words(name: str, text: object) -> str:
    """`text` on one line, as a title or the label of an axis."""
    if not isinstance(text, str):
        raise TypeError(f"{name} must be text in quotation marks, not {brief(text)}.")
    if len(text) > LONGEST_WORDS:
        raise ValueError(f"{name} can have up to {LONGEST_WORDS} letters, not {len(text):,}.")
    return " ".join(text.split())


def label(key: object, longest: int = LONGEST_LABEL) -> str:
    """A dict's key as the name of a bar, a row or a series."""
    if isinstance(key, Real) and not isinstance(key, bool):
        return figure(exactly("A label", key))
    text = " ".join(str(getattr(key, "label", key)).split())
    return text if len(text) <= longest else text[: longest - 1] + "…"


def labelled(name: str, values: object, example: str, most: int = MOST_LABELS) -> dict[str, Any]:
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


def sample(name: str, values: object) -> NDArray[Any]:
    """`values` as one flat array of numbers, or of True and False."""
    wanted = f"{name} must be a list of numbers, or of True and False, not {brief(values)}."
    if isinstance(values, str | Mapping) or not np.iterable(values):
        raise TypeError(wanted)
    found = None
    with suppress(TypeError, ValueError):
        found = np.asarray(values if isinstance(values, np.ndarray) else list(values))
        found = found.astype(float) if found.dtype == object else found
    if found is None or found.dtype.kind not in "biuf" or not np.isfinite(found).all():
        raise TypeError(wanted)
    if found.size == 0:
        raise ValueError(f"{name} is empty. A chart needs at least one result.")
    return found.ravel()


def amount(name: str, value: object) -> Amount:
    """A number, an Estimate, or the mean of a list of results."""
    if isinstance(value, Estimate):
        return value
    if np.iterable(value) and not isinstance(value, str):
        return estimate.mean(sample(name, value))
    return float(exactly(name, value))


def chance(name: str, value: object) -> float:
    """`value`, if it is a number from 0 to 1."""
    number = float(exactly(name, value))
    if not 0 <= number <= 1:
        raise ValueError(f"{name} must be from 0 to 1, such as 3/13 or 0.23, not {number:g}.")
    return number
