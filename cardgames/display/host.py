"""What our server and its kernels must agree on. It loads no widget, so a server may import it."""

import os
from pathlib import Path

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# The environment variable that a server with our save hook passes on to its kernels.
HAS_SAVE_HOOK = "CARDGAMES_SERVER"


def running_notebook() -> Path:
    """The notebook that this kernel runs, as Jupyter names it, or an empty path."""
    return Path(os.environ.get("JPY_SESSION_NAME", ""))


def is_page() -> bool:
    """Whether this Python runs a lesson's page, and not a notebook."""
    return os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


def joined(*paths: Path) -> str:
    """The text of the files at `paths`, one after another."""
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
