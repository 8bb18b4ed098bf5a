"""What a widget leaves behind in a saved notebook."""

from typing import Any

from cardgames.display.bundles import Bundle, pictured

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Still:
    """Mixed in before a widget class, sends stable text and a still picture beside the live view.

    A saved notebook has no kernel behind it, so these are what GitHub shows and nbval compares.
    """

    def still_text(self) -> str:
        """What the widget shows, as text that is the same on every run."""
        raise NotImplementedError

    def still_picture(self) -> bytes | None:
        """What the widget shows, as a PNG, or None if the text will do."""
        return None

    def __repr__(self) -> str:
        return self.still_text()

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        return pictured(self, self.still_picture()) | live_view(self)


def live_view(widget: Any) -> Bundle:
    """The output that has a notebook show `widget` itself."""
    return {WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}}
