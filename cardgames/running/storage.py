"""Stores notebooks so that they read well with no kernel: pictures, and no dead widgets."""

from pathlib import Path
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
SECONDS_A_CELL = 300


def strip(notebook: dict[str, Any]) -> None:
    """Drops the widget views and state, which reopen as "Error displaying widget"."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET_VIEW, None)
        if "outputs" in cell:
            # A progress bar leaves an output with nothing in it, and only on a slow run.
            cell["outputs"] = [output for output in cell["outputs"] if output.get("data") != {}]


def strip_on_save(model: dict[str, Any], **_: object) -> None:
    """Jupyter's `pre_save_hook`: strips each notebook that a learner saves."""
    if model.get("type") == "notebook" and "content" in model:
        strip(model["content"])


def refresh(path: Path) -> bool:
    """Whether running the notebook changed its file. A notebook that fails is left as it was."""
    # Imported here, so that the server's hook costs no memory.
    import nbformat
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

    stored = path.read_text(encoding="utf-8")
    notebook = nbformat.reads(stored, as_version=4)
    try:
        NotebookClient(
            notebook,
            kernel_name=KERNEL["name"],
            timeout=SECONDS_A_CELL,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            resources={"metadata": {"path": path.parent}},
        ).execute()
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise ValueError(f"{path} did not run to its end, so it is unchanged.\n{error}") from None
    strip(notebook)
    # Python's version and the cells' timings would change the file from machine to machine.
    notebook.metadata.update(kernelspec=KERNEL, language_info={"name": "python"})
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
    fresh: str = nbformat.writes(notebook) + "\n"
    if fresh != stored:
        path.write_text(fresh, encoding="utf-8", newline="\n")
    return fresh != stored
