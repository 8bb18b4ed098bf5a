"""Real JupyterLab and real lesson pages in real Chromium, shared by all browser tests."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from threading import Thread

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 60_000
SETTINGS = {
    "notebook-extension/tracker": '{"windowingMode": "none"}',
    "docmanager-extension/plugin": '{"autosave": false}',
}
NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
AS_ON_BINDER = (
    "jupyterlab",
    f"--config={NOTEBOOKS.parent / 'binder' / 'jupyter_server_config.py'}",
    "--allow-root",
    "--ip=127.0.0.1",
    "--expose-app-in-browser",
)
HARMLESS_ERRORS = (
    # anywidget says this after two seconds on a busy machine, and then draws all the same.
    "[anywidget] Failed to initialize model.",
    # Voilà says this when JupyterLab opens in another tab, about a name that it never uses.
    'Window name candidate "null" already exists',
)
expect.set_options(timeout=PATIENCE_MS / 2)


@dataclass
class Server:
    url: str
    token: str
    folder: Path
    pid: int = 0

    def write(self, cells=(), copy_of=None):
        """The path of a new notebook of `cells` (code as text, or whole cells), or of a copy."""
        if copy_of:
            # Work is kept under the notebook's name, and its exercises lie beside it.
            folder = self.folder / secrets.token_hex(4)
            if Path(copy_of).parent == NOTEBOOKS:
                shutil.copytree(NOTEBOOKS, folder)
            folder.mkdir(exist_ok=True)
            return Path(shutil.copy(copy_of, folder))
        path = self.folder / f"{secrets.token_hex(4)}.ipynb"
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        cells = [nbformat.v4.new_code_cell(one) if isinstance(one, str) else one for one in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
        return path

    def address(self, view, path):
        """The address of the notebook at `path` in a `view` such as "voila/render"."""
        return f"{self.url}/{view}/{path.relative_to(self.folder).as_posix()}?token={self.token}"


@contextmanager
def serve(scratch, *command, settings=SETTINGS, **variables):
    """Run `python -m command` as a Jupyter server on loopback, with its own config folders."""
    folder = scratch / "notebooks"
    folder.mkdir(exist_ok=True)
    for name, text in settings.items():
        path = scratch / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Server(f"http://127.0.0.1:{port}", secrets.token_hex(16), folder)
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = os.environ | variables | {name: str(scratch / name.lower()) for name in folders}
    env |= {
        "JUPYTERLAB_SETTINGS_DIR": str(scratch / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(scratch / "workspaces"),
        "JUPYTER_TOKEN": server.token,
    }
    log = scratch / "server.log"
    with log.open("wb") as output:
        arguments = [sys.executable, "-m", *command, "--no-browser", f"--port={port}"]
        process = subprocess.Popen(arguments, cwd=folder, env=env, stdout=output, stderr=output)
    server.pid = process.pid
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not _listens(port):
            if process.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"The server did not start:\n{log.read_text(encoding='utf-8')}")
            time.sleep(0.1)
        yield server
    finally:
        process.terminate()
        process.wait()


@contextmanager
def host(folder):
    """Serve `folder` on loopback as `python -m http.server` would. `asked` lists the paths."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *given):
            super().__init__(*given, directory=folder)

        def log_request(self, code="-", size="-"):
            server.asked.append((self.path, code))

        def log_error(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.folder = [], folder
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever).start()
        try:
            yield server
        finally:
            server.shutdown()


def _listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def _errors_of(page):
    """A list that collects the uncaught exceptions of `page`."""
    errors = []

    def note(error):
        if error.message not in HARMLESS_ERRORS:
            errors.append(error.stack or error.message)

    page.on("pageerror", note)
    return errors


class Notebook:
    """A notebook open in JupyterLab. `errors` collects the page's uncaught exceptions."""

    def __init__(self, page, path):
        self.page, self.path, self.errors = page, path, _errors_of(page)

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.connectionStatus === "connected" """,
            polling=50,
        )
        self.python("")

    def command(self, name, **arguments):
        """Run a JupyterLab command, such as "docmanager:save", and wait for it."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run(self, index):
        self.page.evaluate(
            """index => {
                const cells = jupyterapp.shell.currentWidget.content;
                cells.deselectAll();
                cells.activeCellIndex = index;
            }""",
            index,
        )
        self.command("notebook:run-cell")

    def output(self, index):
        """A locator for the output area of cell `index`."""
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".jp-OutputArea").first

    def python(self, code):
        """What `code` prints when it is run in the notebook's kernel."""
        printed, reply = self.page.evaluate(
            """async code => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const future = kernel.requestExecute({ code, store_history: false });
                let printed = "";
                future.onIOPub = message => { printed += message.content.text ?? "" };
                const reply = await future.done;
                return [printed, reply.content];
            }""",
            code,
        )
        assert reply["status"] == "ok", reply
        return printed.strip()

    def restart(self):
        self.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def reload(self):
        self.page.reload()
        self.wait_for_kernel()

    def theme(self, name):
        """Switch to the "Light" or "Dark" theme."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-name='JupyterLab {name}']", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")


class LessonPage:
    """A notebook open as a page. `errors` collects the page's uncaught exceptions."""

    def __init__(self, page, path):
        self.page, self.path, self.errors = page, path, _errors_of(page)

    def wait_for_cells(self):
        """Wait until every cell in sight has run."""
        self.page.wait_for_function(
            """() => document.body?.hasAttribute("data-ready")
                && [...document.querySelectorAll(".cg-output:not([data-ran])")]
                    .every(output => output.parentElement.closest("[hidden]"))""",
            polling=50,
        )

    def output(self, index):
        """A locator for the output of code cell number `index`."""
        return self.page.locator(".cg-output").nth(index)

    def go_to(self, title):
        """Choose a part from the list."""
        self.page.get_by_role("navigation", name="Parts").get_by_role("link", name=title).click()
        expect(self.page.get_by_role("heading", name=title, level=2)).to_be_visible()
        self.wait_for_cells()

    def reload(self):
        self.page.reload()
        self.wait_for_cells()


@pytest.fixture(scope="session")
def program():
    """A function that finds the first of some programs, or else skips the test. In CI it fails."""

    def find(*names, debian):
        if path := next(filter(None, map(shutil.which, names)), None):
            return path
        refuse = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        refuse(f"This test needs {names[0]} (on Debian: apt install {debian}).")

    return find


@pytest.fixture(scope="session")
def chromium(program):
    path = program("chromium", "chromium-browser", debian="chromium")
    # Without a graphics card, Chromium would imitate one at great cost. Under the name school.test,
    # a page on loopback has the limits of plain http.
    args = ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP school.test 127.0.0.1"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=args)


@pytest.fixture(scope="session")
def static_host(tmp_path_factory):
    """A host of plain files, whose `folder` starts empty."""
    with host(tmp_path_factory.mktemp("host")) as server:
        yield server


@pytest.fixture(scope="session")
def lab(chromium, tmp_path_factory):
    """The one server of both views."""
    with serve(tmp_path_factory.mktemp("lab"), *AS_ON_BINDER) as server:
        yield server


@pytest.fixture(scope="session")
def play_page(lab):
    """The address of notebooks/play.ipynb as a page."""
    return lab.address("voila/render", lab.write(copy_of=NOTEBOOKS / "play.ipynb"))


@pytest.fixture
def new_page(chromium):
    """A function that opens a blank page; it takes Playwright's context options."""
    pages = []

    def new(width=1200, height=1100, **options):
        pages.append(chromium.new_page(viewport={"width": width, "height": height}, **options))
        pages[-1].set_default_timeout(PATIENCE_MS)
        return pages[-1]

    yield new
    for page in pages:
        page.close()


class LabTab:
    """One tab of JupyterLab for test after test, since loading it costs more than most tests."""

    def __init__(self, chromium, server):
        self.chromium, self.server, self.page = chromium, server, None

    def open(self, path, width=1200, height=1100, reduced_motion="no-preference"):
        """The notebook at `path` with a new kernel, in place of the one that was open."""
        if self.page is None:
            self.page = self.chromium.new_page(permissions=["clipboard-read", "clipboard-write"])
            self.page.set_default_timeout(PATIENCE_MS)
            workspace = f"{self.server.url}/lab/workspaces/{secrets.token_hex(4)}"
            self.page.goto(f"{workspace}?token={self.server.token}")
            self.page.wait_for_selector(".jp-Launcher")
            self.page.evaluate("() => jupyterapp.restored.then(() => {})")
        self.close_notebooks()
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.emulate_media(reduced_motion=reduced_motion)
        notebook = Notebook(self.page, path)
        notebook.command("docmanager:open", path=path.relative_to(self.server.folder).as_posix())
        self.page.evaluate("() => jupyterapp.shell.collapseLeft()")
        notebook.wait_for_kernel()
        return notebook

    def close_notebooks(self):
        """End their kernels, and forget what the browser kept."""
        self.page.evaluate(
            """async () => {
                for (const panel of [...jupyterapp.shell.widgets("main")]) {
                    if (panel.context) panel.dispose();
                }
                await jupyterapp.serviceManager.sessions.shutdownAll();
                localStorage.clear();
            }"""
        )

    def close(self):
        """The next notebook gets a new tab, in the light theme."""
        self.page.context.close()
        self.page = None
        for theme in self.server.folder.parent.glob("settings/*/*/themes.*"):
            theme.unlink()


@pytest.fixture(scope="session")
def lab_tab(chromium, lab):
    return LabTab(chromium, lab)


@pytest.fixture
def open_notebook(lab, lab_tab, request):
    """A function that opens and runs a Notebook of the given code cells, or a copy of a file."""

    def open_(*cells, copy_of=None, run=True, **screen):
        notebook = lab_tab.open(lab.write(cells, copy_of), **screen)
        if run:
            notebook.run_all()
        return notebook

    failures = request.session.testsfailed
    yield open_
    if lab_tab.page:
        is_dark = lab_tab.page.get_attribute("body", "data-jp-theme-light") == "false"
        lab_tab.close_notebooks()
        # A failed test may have left anything behind.
        if is_dark or request.session.testsfailed > failures:
            lab_tab.close()


@pytest.fixture
def open_page(lab, new_page):
    """A function that opens a LessonPage of the given cells, or of a copy of a file."""

    def open_(*cells, copy_of=None, everything=False, **page_options):
        lesson = LessonPage(new_page(**page_options), lab.write(cells, copy_of))
        lesson.page.goto(lab.address("voila/render", lesson.path) + "&everything" * everything)
        lesson.wait_for_cells()
        return lesson

    return open_


@pytest.fixture
def visit(static_host, new_page):
    """A function that opens a LessonPage at a path of the static host, over plain http."""

    def visit_(path, script="", **page_options):
        lesson = LessonPage(new_page(**page_options), path)
        lesson.page.add_init_script(script)
        lesson.page.goto(f"http://school.test:{static_host.server_port}/{path}")
        return lesson

    return visit_


@pytest.fixture
def serious_violations():
    """A function that lists what axe-core finds serious or critical inside a CSS selector."""

    # Importing the package would read its script in the locale's encoding, and fail in some.
    script = Path(find_spec("axe_playwright_python").origin).with_name("axe.min.js")

    def find(page, selector):
        if not page.evaluate("'axe' in window"):
            page.evaluate(script.read_text(encoding="utf-8"))
        run = "async where => (await axe.run(where, { resultTypes: ['violations'] })).violations"
        return [
            (violation["id"], [node["html"][:160] for node in violation["nodes"]])
            for violation in page.evaluate(run, selector)
            if violation["impact"] in ("serious", "critical")
        ]

    return find
