"""The page view: time to the first live widget, and the memory of the whole course."""

import shutil
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread
from time import perf_counter

import psutil
from last_release import last_release
from playwright.sync_api import sync_playwright
from sizes import sized, some

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
from conftest import NOTEBOOKS, LessonPage, serve

LIVE_WIDGET = ".jp-OutputArea-output.lm-Panel :is(button, input)"
PATIENCE_MS = 90_000
ROUNDS = sized(3, 1)


def resident(server):
    """The resident bytes of the server and its kernels, shared libraries counted in each."""
    total, process = 0, psutil.Process(server.pid)
    for one in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += one.memory_info().rss
    return total


def new_page(browser):
    page = browser.new_page(viewport={"width": 1200, "height": 900})
    page.set_default_timeout(PATIENCE_MS)
    return page


def memory(browser, server, paths):
    """Opens every notebook in one tab, wholly unfolded, and reloads each."""
    peak, over = [0], Event()

    def watch():
        while not over.wait(0.02):
            peak[0] = max(peak[0], resident(server))

    Thread(target=watch).start()
    try:
        with new_page(browser) as page:
            for path in paths:
                page.goto(server.address("voila/render", path) + "&everything")
                lesson = LessonPage(page, path)
                lesson.wait_for_cells()
                # A chart is drawn only once it is on the screen.
                for output in page.locator(".cg-output:visible").all():
                    output.scroll_into_view_if_needed()
                    page.wait_for_timeout(200)
                lesson.reload()
                print(f"peak so far {peak[0] / 1e6:4.0f} MB  {path.name}", flush=True)
            page.goto("about:blank")
            page.wait_for_timeout(2000)
            print(f"2 s after the last page: {resident(server) / 1e6:.0f} MB")
    finally:
        over.set()


def as_page(browser, server, name):
    """Seconds from the link to a control that works, with nothing in the browser's cache."""
    with new_page(browser) as page:
        start = perf_counter()
        page.goto(server.address("voila/render", server.folder / name), wait_until="commit")
        page.locator(LIVE_WIDGET).first.wait_for(state="attached")
        return perf_counter() - start


@contextmanager
def course(tree):
    """The `cardgames` command of the checkout in `tree`, serving a copy of its own lessons."""
    with TemporaryDirectory() as scratch:
        shutil.copytree(tree / "notebooks", Path(scratch, "notebooks"))
        command = ("cardgames", "--expose-app-in-browser")
        with serve(Path(scratch), *command, settings={}, PYTHONPATH=str(tree)) as server:
            yield server


def compare(browser, today, released, names):
    """Prints each lesson's median time as a page, beside its time in the last release."""
    for name in names:
        if not (released.folder / name).exists():
            page = median(as_page(browser, today, name) for _ in range(ROUNDS))
            print(f"page {page:.1f} s, and not in the last release  {name}", flush=True)
            continue
        rounds = [
            (as_page(browser, today, name), as_page(browser, released, name)) for _ in range(ROUNDS)
        ]
        page, before = map(median, zip(*rounds, strict=True))
        print(
            f"page {page:.1f} s / release {before:.1f} s = {page / before:.2f}  {name}", flush=True
        )


def main(starts):
    """Print every figure, for the notebooks whose names have one of these `starts`, or for all."""
    with course(NOTEBOOKS.parent) as today, sync_playwright() as playwright:
        paths = sorted(today.folder.glob("*.ipynb"))
        paths = some(path for path in paths if path.name.startswith(tuple(starts) or ""))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        memory(browser, today, paths)
        with last_release() as tree, course(tree) as released:
            compare(browser, today, released, [one.name for one in paths if one.name[0].isdigit()])


if __name__ == "__main__":
    main(sys.argv[1:])
