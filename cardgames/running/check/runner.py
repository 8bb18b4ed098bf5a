"""Runs a notebook under the probe, for `refresh` to store and for `check` to compare."""

import asyncio
import os
import re
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from signal import SIGINT
from subprocess import DEVNULL
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbclient.output_widget import OutputWidget
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, NbvalKernelspecManager
from nbval.plugin import find_comment_markers, find_metadata_tags

from cardgames.display.host import HAS_SAVE_HOOK
from cardgames.running.check import RECORD, links, outputs
from cardgames.running.page.outline import prepare
from cardgames.running.storage import KERNEL, read_notebook, strip, write_atomically

SECONDS_A_CELL = 300
# nbval's words for a cell's options, and nbclient's.
TAGS = {"skip": "skip-execution", "check_exception": "raises-exception"}
LAST_CELL = """__import__("IPython").display.publish_display_data(
    {{"application/json": {{"problems": [*get_ipython().cardgames_probe.problems({!r})]}}}}
)"""


@dataclass(frozen=True)
class Run:
    """The `notebook` with fresh outputs, and by cell the `problems` that storing cannot mend.

    `stopped_at` is the cell that failed, if one did.
    """

    notebook: NotebookNode
    problems: dict[int, list[str]]
    stopped_at: int | None

    def got_past(self, place: int) -> bool:
        """Whether the cell at `place` ran to its end."""
        return self.stopped_at is None or place < self.stopped_at


def refresh(path: Path) -> str:
    """Runs the notebook, stores its outputs and says how it went. One that fails is kept."""
    before = path.read_bytes()
    stored = read_notebook(path)
    if language := foreign_language(stored):
        return f"{path.name}: left alone, since it is in {language} and not in Python"
    done = run(stored, path)
    notebook = done.notebook
    failures = {at: outputs.failure(path, notebook, at, said) for at, said in done.problems.items()}
    if done.stopped_at is not None:
        raise ValueError(f"{failures[done.stopped_at]}\n{path.name} is unchanged.")

    # Python's version and the cells' timings would change the file from machine to machine.
    notebook.metadata.language_info = {"name": "python"}
    if notebook.metadata.get("kernelspec", KERNEL)["name"] == KERNEL["name"]:
        notebook.metadata.kernelspec = KERNEL
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
    prepare(notebook)
    after = (nbformat.writes(notebook) + "\n").encode()

    if path.read_bytes() != before:
        raise ValueError(f"{path.name} was saved while it ran, and is kept as saved. Try again.")
    if after != before:
        write_atomically(path, after)
    outcome = f"{path.name}: {'unchanged' if after == before else 'refreshed'}"
    if failures:
        outcome += ", but check will fail until you correct this:"
    return "\n".join([outcome, *(failures[at] for at in sorted(failures))])


def options(cell: NotebookNode) -> dict[str, bool]:
    """What nbval's tags and comments say of `cell`: whether to `check` it, `skip` it and so on."""
    return dict([*find_metadata_tags(cell.metadata), *find_comment_markers(cell.source)])


def foreign_language(notebook: NotebookNode) -> str | None:
    """The language of `notebook`, unless it is Python."""
    kernel = notebook.metadata.get("kernelspec", {})
    language = kernel.get("language") or notebook.metadata.get("language_info", {}).get("name")
    return None if not language or language.lower().startswith("python") else str(language)


def run(stored: NotebookNode, path: Path) -> Run:
    """Runs a copy of the notebook that is `stored` at `path`, in this installation's Python."""
    notebook = deepcopy(stored)
    problems: dict[int, list[str]] = defaultdict(list)
    for place, problem in links.dead_links(stored, path):
        problems[place].append(problem)
    for cell in notebook.cells:
        extra = [tag for option, tag in TAGS.items() if options(cell).get(option)]
        cell.metadata.tags = [*cell.metadata.get("tags", []), *extra]
    notebook.cells.append(new_code_cell(LAST_CELL.format([*map(_for_probe, notebook.cells)])))

    client = _Client(notebook, path.parent)
    # As in JupyterLab, this tells a notebook its own name, and so which exercises are its own.
    environment = os.environ | {"JPY_SESSION_NAME": str(path.absolute())}
    # Otherwise a set would print in another order on each run.
    environment["PYTHONHASHSEED"] = "0"
    # A terminal in our JupyterLab has this, which would turn charts into widgets.
    environment.pop(HAS_SAVE_HOOK, None)
    stopped_at = None
    try:
        client.execute(cleanup_kc=True, env=environment, stderr=DEVNULL, stdout=DEVNULL)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        stopped_at = min(client.place, len(stored.cells) - 1)
        problems[stopped_at].append(_cause(error, in_a_cell=stopped_at == client.place))
    else:
        for place, problem in notebook.cells[-1].outputs[-1].data["application/json"]["problems"]:
            problems[place].append(problem)
    notebook.cells.pop()
    for cell, before in zip(notebook.cells, stored.cells, strict=True):
        cell.metadata = deepcopy(before.metadata)
        for output in cell.get("outputs", ()):
            outputs.sign_picture(output)
            outputs.drop_accidents(output)
    notebook.metadata = deepcopy(stored.metadata)
    strip(notebook, others_too=True)
    return Run(notebook, dict(problems), stopped_at)


class _SilentOutput(OutputWidget):
    """Sends the kernel nothing. A message during a cell can make nbclient miss the cell's end."""

    def sync_state(self) -> None:
        pass


class _Client(NotebookClient):
    """nbclient's client, with the probe in its kernel. `place` is that of the running cell."""

    def __init__(self, notebook: NotebookNode, folder: Path) -> None:
        super().__init__(
            notebook,
            kernel_name=CURRENT_ENV_KERNEL_NAME,
            extra_arguments=[
                "--ext=cardgames.running.check.probe",
                "--InteractiveShell.xmode=Plain",
                "--HistoryManager.hist_file=:memory:",
            ],
            timeout=SECONDS_A_CELL,
            record_timing=False,
            coalesce_streams=True,
            resources={"metadata": {"path": folder}},
            on_notebook_start=self._start,
            on_cell_execute=self._before,
            on_cell_executed=self._after,
        )
        self.place = 0
        self.widget_registry = {"@jupyter-widgets/output": {"OutputModel": _SilentOutput}}
        self.create_kernel_manager().kernel_spec_manager = NbvalKernelspecManager()

    def _start(self, **_: object) -> None:
        # nbclient would take Ctrl-C for a dead kernel, and the next notebook would begin.
        with suppress(NotImplementedError):  # as on Windows, where it leaves Ctrl-C alone
            asyncio.get_running_loop().remove_signal_handler(SIGINT)

    def _before(self, cell_index: int, **_: object) -> None:
        self.place = cell_index

    def _after(self, cell: NotebookNode, **_: object) -> None:
        for output in cell.outputs:
            record = output.get("metadata", {}).get(RECORD, {})
            for model_id in record.pop("output_widgets", ()):
                held = self.comm_objects[model_id].outputs
                record["state"] += [*outputs.text(held), *outputs.recorded(held, "figure")]


def _for_probe(cell: NotebookNode) -> str | None:
    if cell.cell_type == "markdown":
        return str(cell.source)
    runs = cell.cell_type == "code" and TAGS["skip"] not in cell.metadata.tags
    return None if runs and cell.source.strip() else ""


def _cause(error: Any, in_a_cell: bool) -> str:
    subject = "The cell" if in_a_cell else "After the last cell, a control or a mark in the prose"
    if isinstance(error, CellTimeoutError):
        return f"{subject} ran for more than {SECONDS_A_CELL} seconds."
    if isinstance(error, DeadKernelError):
        return f"{subject} killed the kernel."
    traceback = re.sub(r"\x1b\[[\d;]*m", "", error.traceback).rpartition("-" * 18)[2]
    return f"{subject} raises an error.\n{traceback.strip()}"
