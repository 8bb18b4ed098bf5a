"""Reads notebooks, and stores them safely and so that they read well with no kernel."""

from pathlib import Path
from typing import Any

import nbformat
from jupyter_server.services.contents.fileio import atomic_writing

from cardgames.display.host import WIDGET_VIEW

WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def read_notebook(path: Path) -> nbformat.NotebookNode:
    """The notebook in `path`, or a ValueError that says why the file is none."""
    content = path.read_bytes()
    try:
        notebook: nbformat.NotebookNode = nbformat.reads(content.decode("utf-8-sig"), as_version=4)
        nbformat.validate(notebook, relax_add_props=True)
    except Exception as error:  # nbformat raises whatever the damage happens to cause
        cause = str(error).partition("\n")[0]
        raise ValueError(
            f"{path} is not a notebook that Jupyter saved, or it is damaged: {cause}"
        ) from None
    return notebook


def write_atomically(path: Path, content: bytes) -> None:
    """Puts `content` in `path`, or in the file that it links to, all at once or not at all."""
    with atomic_writing(str(path), text=False) as file:
        file.write(content)
        file.flush()  # A full disk must fail here, where the old file is still put back.


def strip_on_save(model: dict[str, Any], **_: object) -> None:
    """Jupyter's `pre_save_hook`: strips our widgets from each notebook that is saved."""
    if model.get("type") == "notebook" and "content" in model:
        strip(model["content"])


def strip(notebook: dict[str, Any], *, others_too: bool = False) -> None:
    """Drops our widgets' views and state, which reopen as "Error displaying widget"."""
    dropped, has_others = [], False
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            view = output.get("data", {}).get(WIDGET_VIEW)
            if view and (others_too or view.get("cardgames")):
                dropped.append(output["data"].pop(WIDGET_VIEW).get("model_id"))
            elif view:
                has_others = True
        if "outputs" in cell:
            # A progress bar leaves an output with nothing in it, and only on a slow run.
            cell["outputs"] = [output for output in cell["outputs"] if output.get("data") != {}]

    metadata = notebook.get("metadata", {})
    models = metadata.get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    for model_id in dropped:
        models.pop(model_id, None)
    if others_too or (dropped and not has_others):
        metadata.pop("widgets", None)
