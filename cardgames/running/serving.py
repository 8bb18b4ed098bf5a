"""One Jupyter server that shows each notebook twice: in JupyterLab, and as a page."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from traitlets.config import Config

from cardgames.display.host import HAS_SAVE_HOOK
from cardgames.running import storage

EXTENSIONS = str(Path(__file__).parent / "page" / "extensions")


def configure(config: Any) -> None:
    """Adds the page view and the save hook to the `config` of any Jupyter server."""
    config.ServerApp.jpserver_extensions.update({"cardgames.running.page.server": True})
    config.ContentsManager.pre_save_hook = storage.strip_on_save
    # Kernels inherit this. With the hook in place, a chart may be a widget.
    os.environ[HAS_SAVE_HOOK] = "1"
    config.LabApp.extra_labextensions_path = [EXTENSIONS]
    config.VoilaConfiguration.extra_labextensions_path = [EXTENSIONS]


def serve(folder: Path, notebook: str, options: list[str], *, as_page: bool = False) -> None:
    """Serves `folder` until it is stopped, opening `notebook` in JupyterLab or as a page."""
    from jupyterlab.labapp import LabApp

    # Given as configuration and not as options, so that the user's own options win.
    config = Config()
    config.ServerApp.root_dir = str(folder)
    config.ServerApp.allow_root = True
    config.LabApp.default_url = f"/{'voila/render' if as_page else 'lab/tree'}/{quote(notebook)}"
    configure(config)
    LabApp.initialize_server(options, config=config).start()  # type: ignore[no-untyped-call]
