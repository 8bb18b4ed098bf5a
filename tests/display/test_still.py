from base64 import b64decode

import ipywidgets

from cardgames.display.bundles import bundle
from cardgames.display.still import WIDGET_VIEW, Still


class Greeting(Still, ipywidgets.VBox):
    def still_text(self):
        return "Hello " * 30

    def still_picture(self):
        return b"picture"


def test_a_widget_sends_its_whole_text_and_its_picture_beside_the_view():
    widget = Greeting()
    sent = widget._repr_mimebundle_(include=None, exclude=None)
    assert sent["text/plain"] == "Hello " * 30
    assert b64decode(sent["image/png"]) == b"picture"
    assert sent[WIDGET_VIEW]["model_id"] == widget.model_id


def test_an_object_without_a_picture_shows_its_text():
    assert bundle([1, 2]) == {"text/plain": "[1, 2]"}
