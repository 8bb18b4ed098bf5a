"""The stored notebooks read well with no kernel, and leave the check nothing to pass over."""

import re
from pathlib import Path

import nbformat
import pytest

from cardgames.display.host import WIDGET_VIEW
from cardgames.running.check.prose import has_marks, problems
from cardgames.running.storage import KERNEL

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
REFRESH = "Run: cardgames refresh"


@pytest.fixture(params=sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.name)
def notebook(request):
    return nbformat.read(request.param, as_version=4)


def code(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def outputs(notebook):
    return [output for cell in code(notebook) for output in cell.outputs]


def test_is_valid_and_holds_nothing_of_one_machine(notebook):
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec == KERNEL, REFRESH
    assert not any("execution" in cell.metadata for cell in notebook.cells), REFRESH


def test_no_cell_is_skipped_or_ignored(notebook):
    # Plain nbval takes what `interact` draws inside its widget for an output of the cell.
    for cell in (one for one in code(notebook) if "@interact" not in one.source):
        marks = " ".join([cell.source, *cell.metadata.get("tags", [])])
        assert not re.search(r"(?i)nbval|pytest.validate|raises.exception|skip-execution", marks)


def test_no_dead_widget_is_stored(notebook):
    assert "widgets" not in notebook.metadata, REFRESH
    assert not any(WIDGET_VIEW in output.get("data", {}) for output in outputs(notebook)), REFRESH


def test_no_error_or_warning_is_stored(notebook):
    for output in outputs(notebook):
        assert output.output_type != "error"
        assert output.get("name") != "stderr", output.text


def test_outputs_survive_in_an_untrusted_notebook(notebook):
    for output in outputs(notebook):
        data = output.get("data", {})
        assert set(data) <= {"text/plain", "text/markdown", "text/html", "image/png"}
        assert not re.search(
            r" at 0x|<svg|<script", data.get("text/plain", "") + data.get("text/html", "")
        )


def test_links_stay_in_the_folder(notebook):
    # A learner's copy holds this folder alone, so a link out of it would be dead there.
    assert [cell.id for cell in notebook.cells if "](.." in cell.source] == []


def test_numbers_in_the_prose_are_marked(notebook):
    # `check` asks this only of a notebook that has a mark already.
    prose = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    if not any(map(has_marks, prose)):
        assert [line for cell in prose for line in problems(cell, {}, all_marked=True)] == []
