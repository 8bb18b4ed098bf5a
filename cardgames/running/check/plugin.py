"""Compares a new run of a notebook with the stored one, for `cardgames check` and for pytest.

`pytest -p cardgames.running.check.plugin` makes a test of each code cell, and one of the prose.
"""

import re
from collections.abc import Generator, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pytest
from nbformat import NotebookNode

from cardgames.running.check import outputs, runner
from cardgames.running.storage import read_notebook


def check(path: Path) -> str:
    """Says that the notebook passed, or raises a ValueError that tells every failure."""
    stored = read_notebook(path)
    if language := runner.foreign_language(stored):
        return f"{path.name}: not checked, since it is in {language} and not in Python"
    if found := [failure for _, failure in failures(stored, runner.run(stored, path), path)]:
        raise ValueError("\n\n".join([f"{path.name}: failed", *found]) + "\n")
    return f"{path.name}: passed"


def failures(stored: NotebookNode, run: runner.Run, path: Path) -> Iterator[tuple[int | None, str]]:
    """Each failure in words, after the place of its code cell, or after None if it has none."""
    unstored = []
    for place, (old, new) in enumerate(zip(stored.cells, run.notebook.cells, strict=True)):
        is_code, changes = old.cell_type == "code", []
        if is_code and run.got_past(place):
            unstored += [str(place + 1)] * _is_unstored(old, new)
            changes = list(_changes(old, new))
        if changes:
            changes.append(f"If the change is right, accept it: {_refresh_command(path)}")
        if paragraphs := run.problems.get(place, []) + changes:
            yield place if is_code else None, outputs.failure(path, stored, place, paragraphs)
    if unstored:
        cause = "there is nothing to compare with, since refresh did not store these outputs."
        remedy = f"Look at them, then run: {_refresh_command(path)}"
        yield None, f"{path.name}, cell {', '.join(unstored)}: {cause}\n  {remedy}"


def _is_unstored(old: NotebookNode, new: NotebookNode) -> bool:
    """Whether a cell lacks what `refresh` stores, as when it was last run in JupyterLab."""
    if old.execution_count is None:
        return bool(new.outputs)
    return outputs.has_records(new.outputs) and not outputs.has_records(old.outputs)


def _changes(old: NotebookNode, new: NotebookNode) -> Iterator[str]:
    if old.execution_count is not None and runner.options(old).get("check", True):
        yield from outputs.text_differences(old.outputs, new.outputs)
        if not _is_unstored(old, new):
            yield from outputs.differences(old.outputs, new.outputs)


def _refresh_command(path: Path) -> str:
    """The command that stores the notebook's outputs, as it is typed in the current folder."""
    name = str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    quote = '"' if re.search(r"[^\w./-]", name) else ""
    return f"cardgames refresh {quote}{name}{quote}"


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, Any]:
    """Collects notebooks, in place of nbval, which with `--nbval` would run each a second time."""
    found = yield
    return [Notebook.from_parent(parent, path=file_path)] if file_path.suffix == ".ipynb" else found


class Notebook(pytest.File):
    """One notebook, which runs once for all its tests."""

    def collect(self) -> Iterator[pytest.Item]:
        self.stored = read_notebook(self.path)
        if runner.foreign_language(self.stored):
            return
        places = [at for at, cell in enumerate(self.stored.cells) if cell.cell_type == "code"]
        for place in (*places, None):
            name = "prose and links" if place is None else f"cell {place + 1}"
            yield pytest.Function.from_parent(self, name=name, callobj=partial(self._test, place))

    def setup(self) -> None:
        self.run = runner.run(self.stored, self.path)
        self.failures = list(failures(self.stored, self.run, self.path))

    def _test(self, place: int | None) -> None:
        if found := [failure for at, failure in self.failures if at == place]:
            pytest.fail("\n\n".join(found), pytrace=False)
        if place is not None and not self.run.got_past(place):
            pytest.skip("an earlier cell failed")
