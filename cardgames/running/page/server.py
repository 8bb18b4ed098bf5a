"""A Jupyter server extension: a page's HTML, its kernel, and what JupyterLab asks about it."""

import asyncio
import os
import posixpath
from pathlib import Path, PurePosixPath
from time import monotonic
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

import nbformat
from jupyter_core.utils import ensure_async
from jupyter_server.auth.decorator import allow_unauthenticated, authorized, ws_authenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.base.websocket import WebSocketMixin
from jupyter_server.utils import ApiPath
from tornado.ioloop import IOLoop
from tornado.web import HTTPError, authenticated
from tornado.websocket import WebSocketHandler
from voila.configuration import VoilaConfiguration
from voila.utils import get_page_config

from cardgames.running.lessons import START
from cardgames.running.page import outline, rendering

SECONDS_TO_COME_BACK = 120  # for which a kernel waits after its page's connection has dropped
PAGE_HAS_LEFT = 1000, 1001  # the codes with which a browser closes a socket on purpose
KERNEL_HAS_ENDED = 4000  # our own closing code, which kernel.js knows too
# The kernel imports these while the browser is still loading its scripts.
IMPORTS = "from cardgames import charts, explore, play; import cardgames.classroom.exercises.box"
WARM_UP = f"--IPKernelApp.exec_lines=exec({IMPORTS!r}, {{}})"

# For the id of each page's kernel, the latest socket that has asked for it.
_leases: dict[str, "KernelLease"] = {}


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # Extensions load in alphabetical order, so that a notebook's address comes here, and every
    # other address under voila/ still goes to Voilà.
    routes = [
        (rf"{server.base_url}voila/render/(.+\.ipynb)", PageHandler),
        (rf"{server.base_url}cardgames/kernel/(.+\.ipynb)", KernelLease),
        (rf"{server.base_url}cardgames/lab\.js", LabScriptHandler),
    ]
    server.web_app.add_handlers(".*$", routes)
    # Only on the public Binder, which has no accounts, may a browser offer the work that it keeps
    # under another base address. On a school's hub that work is another user's.
    launcher = f".{urlsplit(os.environ.get('BINDER_LAUNCH_HOST', '')).hostname}"
    page_config = server.web_app.settings.setdefault("page_config_data", {})
    page_config["cardgamesOnBinder"] = launcher.endswith(".mybinder.org")


class PageHandler(JupyterHandler):
    """Sends the page with all its prose, or with `?plan` what JupyterLab needs of the lesson."""

    auth_resource = "contents"

    @authenticated
    @authorized
    async def get(self, path: str) -> None:
        file = PurePosixPath(path)
        notebook = await _fetch_notebook(self.contents_manager, file)
        course = await _fetch_course(self.contents_manager, file, notebook)
        self.set_header("Cache-Control", "no-store")
        if "plan" in self.request.arguments:
            return await self.finish(rendering.plan(notebook, file.stem, course))
        voila = VoilaConfiguration(parent=self.serverapp)
        config = get_page_config(self.base_url, self.settings, self.log, voila)
        # With neither set, Voilà uses the MathJax that it ships, and not one from the internet.
        config |= {"fullMathjaxUrl": None, "mathjaxConfig": None}
        config["cardgamesOnBinder"] = self.settings["page_config_data"]["cardgamesOnBinder"]
        contents: Any = self.contents_manager
        has_start = await ensure_async(contents.file_exists(str(file.with_name(START))))
        self.xsrf_token  # noqa: B018  # Sets the cookie that a hub wants with every later request.
        page = rendering.render(
            notebook,
            file.stem,
            path=path,
            config=config,
            start=START if has_start else None,
            course=course,
            theme=self.get_argument("theme", voila.config.VoilaConfiguration.get("theme", "")),
        )
        await self.finish(page)


class LabScriptHandler(JupyterHandler):
    """Sends the script of our JupyterLab extension, which is as public as any static file."""

    @allow_unauthenticated
    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.finish(rendering.lab_script())


class KernelLease(WebSocketMixin, WebSocketHandler, JupyterHandler):
    """Starts a kernel, and sends its id with the code to run, which may name hidden cards.

    The kernel ends when the page closes this socket. If the connection only drops, the kernel
    waits for the page to open a new socket with `?kernel=ID`.
    """

    auth_resource = "kernels"

    @ws_authenticated
    @authorized
    async def get(self, *args: Any, **kwargs: Any) -> None:
        await super().get(*args, **kwargs)

    def open(self, path: str) -> None:
        super().open()
        kernel_id = self.get_argument("kernel", "")
        if not kernel_id:
            IOLoop.current().spawn_callback(self._lease, str(uuid4()), path)
        elif kernel_id in _leases:
            _leases[kernel_id].close()
            _leases[kernel_id] = self
            self.write_message({"kernelId": kernel_id})
        else:
            self.close(KERNEL_HAS_ENDED)

    async def _lease(self, kernel_id: str, path: str) -> None:
        kernels: Any = self.kernel_manager
        _leases[kernel_id] = self
        try:
            await self._start(kernel_id, path)
            kernel = kernels.get_kernel(kernel_id)
            # A kernel that came back by itself would know nothing of the page's widgets.
            kernel.stop_restarter()
            notebook = await _fetch_notebook(self.contents_manager, PurePosixPath(path))
            if self.ws_connection:
                await self.write_message({"kernelId": kernel_id, **rendering.code(notebook)})
                await _wait_while_needed(kernel_id, kernel)
        finally:
            _leases.pop(kernel_id).close(KERNEL_HAS_ENDED)
            if kernel_id in kernels and not kernels.get_kernel(kernel_id).shutting_down:
                await ensure_async(kernels.shutdown_kernel(kernel_id, now=True))

    async def _start(self, kernel_id: str, path: str) -> None:
        name = self.get_argument("name", "")
        if name not in self.kernel_spec_manager.find_kernel_specs():
            name = self.kernel_manager.default_kernel_name
        # What JupyterLab and Voilà would tell a kernel.
        file = str(Path(self.kernel_manager.root_dir, path))
        env = {"JPY_SESSION_NAME": file, "SERVER_SOFTWARE": "voila", "VOILA_KERNEL_ID": kernel_id}
        await self.kernel_manager.start_kernel(
            kernel_id=kernel_id,
            kernel_name=name,
            path=ApiPath(posixpath.dirname(path)),
            env=os.environ | env,
            extra_arguments=[WARM_UP] if name == "python3" else [],
        )


async def _wait_while_needed(kernel_id: str, kernel: Any) -> None:
    """Returns when the kernel has died, or its page has left or has not come back in time."""
    last_seen = monotonic()
    while await ensure_async(kernel.is_alive()):
        socket = _leases[kernel_id]
        if socket.ws_connection:
            last_seen = monotonic()
        elif socket.close_code in PAGE_HAS_LEFT or monotonic() > last_seen + SECONDS_TO_COME_BACK:
            return
        await asyncio.sleep(0.25)


async def _fetch_notebook(contents: Any, file: PurePosixPath) -> outline.Notebook:
    """The notebook in `file`, read through the server's own contents manager."""
    # Read as a notebook, it would log a warning about stored outputs that no page uses.
    model = await ensure_async(contents.get(str(file), type="file", format="text"))
    try:
        return dict(nbformat.reads(model["content"], as_version=4))
    except (ValueError, nbformat.ValidationError) as error:
        raise HTTPError(400, "%s is not a notebook that can be read.", file.name) from error


async def _fetch_course(
    contents: Any, file: PurePosixPath, notebook: outline.Notebook
) -> dict[str, list[str]] | None:
    """If `notebook` is the start page: for each lesson that it links to, the keys of its parts."""
    if file.name != START:
        return None
    course = {}
    for link in rendering.linked_lessons(notebook):
        linked = file.parent / f"{link}.ipynb"
        try:
            keys = rendering.part_keys(await _fetch_notebook(contents, linked), linked.stem)
        except HTTPError:  # A lesson that was moved or broken must not take the map with it.
            continue
        if keys:
            course[linked.stem] = keys
    return course
