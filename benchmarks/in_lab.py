"""A notebook in real JupyterLab and Chromium, for the benchmarks that time a widget."""

import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
from conftest import Notebook, serve


@contextmanager
def opened(cells):
    """The notebook of these code cells, with the first one run."""
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    document = nbformat.v4.new_notebook(
        cells=[*map(nbformat.v4.new_code_cell, cells)], metadata={"kernelspec": kernel}
    )
    options = "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"
    with (
        TemporaryDirectory() as scratch,
        serve(Path(scratch), "jupyterlab", *options) as lab,
        sync_playwright() as playwright,
    ):
        path = lab.folder / "benchmark.ipynb"
        nbformat.write(document, path)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        notebook = Notebook(browser.new_page(viewport={"width": 1200, "height": 1400}), path)
        notebook.page.goto(f"{lab.url}/lab/tree/{path.name}?token={lab.token}")
        notebook.wait_for_kernel()
        notebook.run(0)
        yield notebook
