"""Reads a widget's first state, and works its controls.

A widget may do either itself, with a method `first_state()` that returns a small dict, or
`try_controls()`. Otherwise it is taken for the plain ipywidgets that it is made of.
"""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import ipywidgets

# ipywidgets 8 has no public name for the labels of a menu, so pyproject.toml bounds it.
SETTINGS = ("description", "min", "max", "step", "_options_labels", "disabled")
MOST_CHOICES = 12


def parts(widget: Any, method: str) -> Iterator[Any]:
    """`widget` and all that is in it, but not what is inside a widget that has this `method`."""
    yield widget
    if not hasattr(widget, method):
        for child in getattr(widget, "children", ()):
            yield from parts(child, method)


def first_state(widget: Any) -> Iterator[str]:
    """A line for each thing that a student meets in `widget`."""
    for part in parts(widget, "first_state"):
        if hasattr(part, "first_state"):
            for name, value in part.first_state().items():
                yield f"{name}: {json.dumps(value, ensure_ascii=False, default=str)}"
        elif isinstance(part, ipywidgets.ValueWidget | ipywidgets.Button):
            # What the browser is sent: a choice's value may be any object, but its index is not.
            state = part.get_state()
            told = (
                f"{name.rpartition('_')[2]}={state[name]!r}"
                for name in (*SETTINGS, "value", "index")
                if state.get(name) is not None and not isinstance(state[name], memoryview | bytes)
            )
            yield f"{type(part).__name__}: {', '.join(told)}"


def moves(widget: Any) -> Iterator[tuple[str, Callable[[], object]]]:
    """Things that a student could do to `widget`, each in words and as a function."""
    for part in parts(widget, "try_controls"):
        if part.comm is None or getattr(part, "disabled", False):
            continue
        name = repr(getattr(part, "description", "") or type(part).__name__)
        if hasattr(part, "try_controls"):
            yield "Using its controls", part.try_controls
        elif isinstance(part, ipywidgets.Button):
            yield f"Pressing {name}", part.click
        elif hasattr(part, "options") and hasattr(part, "index"):
            for index in [*_other_choices(part), part.index]:
                yield f"Choosing option {index} of {name}", partial(setattr, part, "index", index)
        elif isinstance(part, ipywidgets.ValueWidget) and (values := _other_values(part)):
            for value in [*values, part.value]:
                yield f"Setting {name} to {value!r}", partial(setattr, part, "value", value)


def _other_choices(menu: Any) -> list[object]:
    count = len(menu.options)
    some = range(count) if count <= MOST_CHOICES else [0, count - 1]
    if isinstance(menu, ipywidgets.SelectionRangeSlider):
        return [(index, index) for index in some]
    return [(index,) if isinstance(menu.index, tuple) else index for index in some]


def _other_values(control: Any) -> list[object]:
    if isinstance(control.value, bool):
        return [not control.value]
    if hasattr(control, "min") and hasattr(control, "step"):
        ends = [control.min, control.max]
        if isinstance(control, ipywidgets.FloatLogSlider):
            return [control.base**end for end in ends]
        if isinstance(control.value, tuple):
            return [(end, end) for end in ends] + [tuple(ends)]
        return [end for end in ends if end is not None]
    return [control.value + 1] if isinstance(control.value, int | float) else []
