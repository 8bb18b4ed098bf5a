from base64 import b64decode

from cardgames.display.host import WIDGET_VIEW
from cardgames.display.marks import Label, sheet
from cardgames.display.widget import Widget

PICTURE = sheet(40, 20, [Label(20, 10, "Hi")])


class Greeting(Widget):
    def __repr__(self):
        return "Hello " * 30

    def stored_picture(self):
        return PICTURE


def test_a_widget_sends_its_whole_text_and_its_picture_beside_the_view():
    widget = Greeting()
    sent = widget._repr_mimebundle_(include=None, exclude=None)
    assert sent["text/plain"] == "Hello " * 30
    assert b64decode(sent["image/png"]) == PICTURE.png()
    assert sent[WIDGET_VIEW]["model_id"] == widget.model_id
