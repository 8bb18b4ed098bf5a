from copy import deepcopy

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from cardgames.display.host import WIDGET_VIEW
from cardgames.running.storage import WIDGET_STATE, strip_on_save

PICTURE = {"text/plain": "Table", "image/png": "AAAA"}


def shown(model_id, data=PICTURE, **mark):
    return new_output("display_data", {**data, WIDGET_VIEW: {"model_id": model_id, **mark}})


def saved(outputs, models):
    metadata = {"widgets": {WIDGET_STATE: {"state": deepcopy(models)}}}
    notebook = new_notebook(cells=[new_code_cell(outputs=outputs)], metadata=metadata)
    strip_on_save(model={"type": "notebook", "content": notebook}, path="a.ipynb")
    return notebook


def test_a_save_keeps_our_picture_and_drops_our_widget():
    models = {"a": {"layout": "IPY_MODEL_part"}, "part": {}}
    notebook = saved([shown("bar", {}, cardgames=True), shown("a", cardgames=True)], models)
    assert [output.data for output in notebook.cells[0].outputs] == [PICTURE]
    assert notebook.metadata == {}


def test_other_widgets_keep_their_views_and_state():
    ours = {"a": {"layout": "IPY_MODEL_shared"}}
    theirs = {"b": {"layout": "IPY_MODEL_shared"}, "shared": {}, "link": {}}
    notebook = saved([shown("a", cardgames=True), shown("b")], ours | theirs)
    assert [output.data for output in notebook.cells[0].outputs] == [PICTURE, shown("b").data]
    assert notebook.metadata.widgets[WIDGET_STATE].state == theirs


@pytest.mark.parametrize("model", [{"type": "file", "content": "metadata"}, {"type": "notebook"}])
def test_anything_else_is_saved_as_it_is(model):
    before = dict(model)
    strip_on_save(model=model, path="a")
    assert model == before
