"""The one hook through which objects show themselves in a notebook."""

from importlib import import_module
from typing import Any


class Shown:
    """Gives a class its picture, loading the display code only when a notebook asks for it."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> Any:
        return import_module("cardgames.display.bundles").bundle(self)
