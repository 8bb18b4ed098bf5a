"""What all our widgets share: their scripts, what a notebook stores of them, and their end."""

from base64 import b64encode
from inspect import getfile
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import IPython

from cardgames.display.host import WIDGET_VIEW, is_page, joined
from cardgames.display.marks import Picture

Json = dict[str, Any]  # what a widget and its script send each other

# For each cell: the request that last ran it, and the widgets made since.
_made_by: dict[str, tuple[str, list[Any]]] = {}


def running_cell() -> str:
    """The id of the cell that is running, or "" if nothing says."""
    return _running_request().get("metadata", {}).get("cellId") or ""


class Widget(anywidget.AnyWidget):
    """Drawn by the scripts and styles in `files`, and closed when its cell reruns.

    A saved notebook has no kernel, so GitHub shows and nbval compares its repr and its picture.
    For `cardgames check`, a widget may also have `first_state()` and `try_controls()`.
    """

    # Paths from the folder of the class's module. A subclass's files are added to its bases'.
    files: ClassVar[tuple[str, ...]] = "static/dom.js", "static/store.js", "static/theme.css"
    text: Any = ""

    def __init_subclass__(cls, exports: str = "render") -> None:
        """Joins the scripts into one module, which `exports` these functions to anywidget."""
        if "files" in vars(cls):  # anywidget also makes a subclass for each instance
            bases = [base for base in reversed(cls.__mro__) if "files" in vars(base)]
            paths = [Path(getfile(b)).parent / name for b in bases for name in vars(b)["files"]]
            cls._css = joined(*(path for path in paths if path.suffix == ".css"))
            cls._esm = joined(*(path for path in paths if path.suffix == ".js"))
            cls._esm += f"export default {{ {exports} }};"
        super().__init_subclass__()

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        _close_on_rerun(self)

    def __repr__(self) -> str:
        """What the widget shows, as text that is the same on every run."""
        return str(self.text)

    def stored_picture(self) -> Picture | None:
        """What the widget shows, as a picture, or None if the text will do."""
        return None

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:  # type: ignore[override]
        # A page is never saved, and drawing would keep its reader waiting.
        stored = None if is_page() else self.stored_picture()
        picture = {"image/png": b64encode(stored.png()).decode("ascii")} if stored else {}
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        is_ours = {"cardgames": True}  # which the save hook looks for
        return {"text/plain": repr(self), **picture, WIDGET_VIEW: view | is_ours}


def _running_request() -> dict[str, Any]:
    """The message that asked the kernel to run this cell. Outside a kernel it is empty."""
    return getattr(IPython.get_ipython(), "parent_header", None) or {}


def _close_on_rerun(widget: Widget) -> None:
    """Close `widget` when the running cell makes one again. ipywidgets would keep it for ever."""
    if cell := running_cell():
        run = _running_request()["header"]["msg_id"]
        last_run, widgets = _made_by.get(cell, (run, []))
        while widgets and last_run != run:
            old = widgets.pop()
            old.layout.close()
            old.close()
        _made_by[cell] = run, [*widgets, widget]
