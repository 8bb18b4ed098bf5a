"""The page view: a Jupyter server extension that shows any notebook as a lesson with no code.

The server sends a notebook's prose at once. The browser then asks for a kernel, and runs cells only
as far as the student has come. Voilà's front end draws their outputs and widgets.
"""

import os
from typing import Any
from urllib.parse import urlsplit


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    from cardgames.running.page import server as handlers

    # Extensions load in alphabetical order, so that a notebook's address comes here, and every
    # other address under voila/ still goes to Voilà.
    routes = [
        (rf"{server.base_url}voila/render/(.+\.ipynb)", handlers.PageHandler),
        (rf"{server.base_url}cardgames/kernel/(.+\.ipynb)", handlers.KernelLease),
        (rf"{server.base_url}cardgames/plan/(.+\.ipynb)", handlers.PlanHandler),
        (rf"{server.base_url}cardgames/lab\.js", handlers.LabScriptHandler),
    ]
    server.web_app.add_handlers(".*$", routes)
    # Only on the public Binder, which has no accounts, may a browser offer the work that it keeps
    # under another base address. On a school's hub that work is another user's.
    launcher = f".{urlsplit(os.environ.get('BINDER_LAUNCH_HOST', '')).hostname}"
    page_config = server.web_app.settings.setdefault("page_config_data", {})
    page_config["cardgamesOnBinder"] = launcher.endswith(".mybinder.org")
