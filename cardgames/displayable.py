"""The hook through which objects and long runs show themselves in a notebook."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import Any

Progress = Callable[[int, int], object]


class Displayable:
    """Shows in a notebook as its `_display_()`, beside its repr, which is what nbval compares."""

    __slots__ = ()

    def _display_(self) -> Any:
        """A Picture, a Chart, a widget or None. By default the display code chooses."""
        return import_module("cardgames.display.outputs").picture_of(self)

    def _repr_mimebundle_(self, **_: object) -> Any:
        return import_module("cardgames.display.outputs").bundle(repr(self), self._display_())


def reporting(progress: Progress | None) -> AbstractContextManager[Progress]:
    """What a long run tells of `(done, total)`: `progress` if given, or in a notebook a bar."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if progress is None and hasattr(shell, "kernel"):
        return import_module("cardgames.display.outputs").progress_bar()  # type: ignore[no-any-return]
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of (done, total), not {progress!r}.")
    return nullcontext(progress or (lambda done, total: None))
