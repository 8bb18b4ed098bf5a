"""Lets go of the widgets that a cell made the last time it was run."""

from typing import Any

import IPython
import ipywidgets

# For each cell: the request that last ran it, and the widgets made since.
_made_by: dict[str, tuple[str, list[Any]]] = {}


def close_on_rerun(widget: Any) -> None:
    """Close `widget` when the running cell makes one again. ipywidgets would keep it for ever."""
    shell = IPython.get_ipython()
    request = getattr(shell, "parent_header", None) or {}
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        last_run, widgets = _made_by.get(cell, (run, []))
        while widgets and last_run != run:
            _close(widgets.pop())
        _made_by[cell] = run, [*widgets, widget]


def _close(widget: Any) -> None:
    own = getattr(widget, "layout", None), getattr(widget, "style", None)
    for part in (*getattr(widget, "children", ()), *own):
        if isinstance(part, ipywidgets.Widget):
            _close(part)
    widget.close()
