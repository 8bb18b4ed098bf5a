"""nbval, with the checks that it lacks: `pytest -p cardgames.running.check.plugin`.

It extends nbval's own classes, which are no promised interface. So pyproject.toml bounds nbval.
"""

import os
import re
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pytest
from nbval.plugin import IPyNbCell, IPyNbFile, coalesce_streams

from cardgames.running.check import outputs, runner
from cardgames.running.storage import read_notebook

# `cardgames check` takes none of the settings or plugins that a folder or a machine may have.
OPTIONS = "--noconftest --assert=plain -p nbval.plugin -p no:terminal -p no:cacheprovider -s"
ENVIRONMENT = {"PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, Any]:
    """Collects notebooks, in place of nbval, which with `--nbval` would run each a second time."""
    found = yield
    return [Notebook.from_parent(parent, path=file_path)] if file_path.suffix == ".ipynb" else found


class Notebook(IPyNbFile):  # type: ignore[misc]
    """One notebook, run once: a test for each code cell, and one for the rest."""

    def collect(self) -> Iterator[pytest.Item]:
        self.stored = read_notebook(self.path)
        if runner.foreign_language(self.stored):
            return
        places = (at for at, cell in enumerate(self.stored.cells) if cell.cell_type == "code")
        for place, item in zip(places, super().collect(), strict=True):
            cell = self.stored.cells[place]
            name = f"cell {place + 1}"
            yield Cell.from_parent(self, name=name, cell_num=place, cell=cell, options=item.options)
        yield Whole.from_parent(self, name="prose and links")

    def setup(self) -> None:
        self.sanitize_patterns.update(runner.ACCIDENTS)
        self.setup_sanitize_files()
        self.run = runner.run(self.stored, self.path)

    def was_run(self, place: int) -> bool:
        """Whether the run got past the cell at `place`."""
        return self.run.stopped_at is None or place < self.run.stopped_at

    def is_unstored(self, place: int) -> bool:
        """Whether the cell lacks what `refresh` stores, as when it was last run in JupyterLab."""
        old, new = self.stored.cells[place], self.run.notebook.cells[place]
        if new.cell_type != "code" or not self.was_run(place):
            return False
        if old.execution_count is None:
            return bool(new.outputs)
        return outputs.has_records(new.outputs) and not outputs.has_records(old.outputs)


class Cell(IPyNbCell):  # type: ignore[misc]
    """A code cell. `cell_num` is its place among all the cells."""

    repr_failure = pytest.Item.repr_failure

    def runtest(self) -> None:
        notebook, place = self.parent, self.cell_num
        problems = notebook.run.problems.get(place, [])
        if not problems and not notebook.was_run(place):
            pytest.skip("an earlier cell failed")
        is_compared = self.options["check"] and self.cell.execution_count is not None
        changes = list(self._changes()) if is_compared and notebook.was_run(place) else []
        if changes:
            changes.append(f"If the change is right, accept it: {_refresh_command(self.path)}")
        if problems or changes:
            _fail(outputs.failure(self.path, notebook.stored, place, problems + changes))

    def _changes(self) -> Iterator[str]:
        cells = self.cell, self.parent.run.notebook.cells[self.cell_num]
        old, new = (coalesce_streams(cell.outputs) for cell in cells)
        if not self.compare_outputs(new, old):
            yield f"The text differs.\n{outputs.diff(outputs.text(old), outputs.text(new))}"
        if not self.parent.is_unstored(self.cell_num):
            yield from outputs.differences(old, new)

    def format_output_compare(self, *_: object) -> None:
        """Leaves nbval's account of a difference out, since `_changes` gives one."""


class Whole(pytest.Item):
    """The numbers and links in the prose, and whether there are stored outputs to compare with."""

    def runtest(self) -> None:
        notebook: Any = self.parent
        cells = notebook.stored.cells
        failures = [
            outputs.failure(self.path, notebook.stored, place, problems)
            for place, problems in sorted(notebook.run.problems.items())
            if cells[place].cell_type != "code"
        ]
        if unstored := [str(at + 1) for at in range(len(cells)) if notebook.is_unstored(at)]:
            failures.append(
                f"{self.path.name}, cell {', '.join(unstored)}: there is nothing to compare with, "
                "since refresh did not store these outputs.\n"
                f"  Look at them, then run: {_refresh_command(self.path)}"
            )
        if failures:
            _fail("\n\n".join(failures))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name}::{self.name}"


def _fail(message: str) -> None:
    pytest.fail(message, pytrace=False)


def _refresh_command(path: Path) -> str:
    """The command that stores the notebook's outputs, as it is typed in the current folder."""
    name = str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    quote = '"' if re.search(r"[^\w./-]", name) else ""
    return f"cardgames refresh {quote}{name}{quote}"


def check(path: Path) -> str:
    """Says that the notebook passed, or raises a ValueError that tells every failure."""
    if language := runner.foreign_language(read_notebook(path)):
        return f"{path.name}: not checked, since it is in {language} and not in Python"
    session = _Session(path.absolute())
    with patch.dict(os.environ, ENVIRONMENT):
        status = pytest.main(
            ["-c", os.devnull, "--rootdir", session.path.anchor, *OPTIONS.split()], [session]
        )
    if status == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    if status != pytest.ExitCode.OK:
        raise ValueError("\n\n".join([f"{path.name}: failed", *session.failures]) + "\n")
    return f"{path.name}: passed"


class _Session:
    """The hooks by which pytest collects one notebook, and keeps its `failures`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.failures: list[str] = []

    def pytest_configure(self, config: pytest.Config) -> None:
        config.option.color = "no"  # nbval reads this option of the terminal's.

    def pytest_collection(self, session: pytest.Session) -> bool:
        # Not given as an argument, in which pytest would read a meaning into "[" and "::".
        session.items = list(Notebook.from_parent(session, path=self.path).collect())
        session.testscollected = len(session.items)
        return True

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed and report.longreprtext not in self.failures:
            self.failures.append(report.longreprtext)

    def pytest_internalerror(self, excrepr: object) -> None:
        self.failures.append(str(excrepr))
