"""The site: its build, its downloads, its start beside bare Pyodide, its cells and its sliders.

python benchmarks/site.py [START ...]    # all pages, or those whose names start so
"""

import shutil
import sys
import tarfile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import unquote

import nbformat
import psutil
import sliders
from in_lab import opened
from playwright.sync_api import sync_playwright
from sizes import sized, some

from cardgames.analysis.formatting import aligned
from cardgames.running.lessons import START, lessons_in
from cardgames.running.site import build, downloads

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
from conftest import NOTEBOOKS, LessonPage, host

ROUNDS = sized(3, 1)
CONTROL = "document.querySelector('.cg-output :is(button, input)') && performance.now()"
# Pyodide as it comes, in a worker, with NumPy as the site has it but not compressed.
BARE_WORKER = """
    import { loadPyodide } from "./pyodide.mjs";
    const numpy = fetch("numpy.tar").then((reply) => reply.arrayBuffer());
    const pyodide = await loadPyodide();
    pyodide.unpackArchive(await numpy, "tar");
    pyodide.runPython("import numpy");
    postMessage("done");
"""
BARE_PAGE = """<script>
    new Worker("worker.js", { type: "module" }).onmessage = () =>
        (document.body.innerHTML = "<p class=cg-output><button></button>");
</script>"""
# Times each cell from when Python takes it up, and notes the longest task of the page's own thread.
WATCH = """
    Object.assign(window, { waits: [], freeze: 0 });
    new PerformanceObserver((tasks) => {
        freeze = Math.max(freeze, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
    // Has the worker note its WebAssembly memory, which is Python's heap and never shrinks.
    const noteHeap = `{ const start = WebAssembly.instantiateStreaming;
        WebAssembly.instantiateStreaming = async (code, imports) => {
            const made = await start(code, imports);
            self.heap = imports.env.memory ?? made.instance.exports.memory;
            return made;
        } }`;
    window.Blob = class extends Blob {
        constructor(parts, options) {
            super(parts[0].includes?.("loadPyodide") ? [noteHeap, ...parts] : parts, options);
        }
    };
    window.Worker = class extends Worker {
        asked = [];
        constructor(...given) {
            super(...given);
            this.addEventListener("message", ({ data }) => {
                if (!data.startsWith('{"done"')) return;
                const cell = this.asked.shift();
                if (cell) waits.push([performance.now() - this.since, cell]);
                this.since = performance.now();
            });
        }
        postMessage(request) {
            if (!this.asked.length) this.since = performance.now();
            this.asked.push(request.cell);
            super.postMessage(request);
        }
    };
"""


def write_bare(folder):
    shutil.copytree(downloads.package("pyodide"), folder)
    with tarfile.open(folder / "numpy.tar", "w") as archive:
        for name in downloads.package_files("numpy"):
            archive.add(downloads.package("numpy") / name, name)
    (folder / "worker.js").write_text(BARE_WORKER)
    (folder / "index.html").write_text(BARE_PAGE)


def first_control(page, server, path):
    """The seconds from the link to a live control, and the bytes that the host has sent."""
    server.asked.clear()
    page.goto(f"{server.url}/{path}", wait_until="commit")
    seconds = page.wait_for_function(CONTROL, polling=20, timeout=90_000).json_value() / 1000
    sent = [server.folder / unquote(path[1:]) for path, code in server.asked if code == 200]
    return seconds, sum(file.stat().st_size for file in sent)


def starts(browser, server, names):
    rows = [["First visit", "MB", "Next lesson, kB", "Site, s", "Bare Pyodide, s", "Ratio"]]
    for name in names:
        times = [], []
        for turn in range(ROUNDS):
            with browser.new_page() as page:
                times[1].append(first_control(page, server, "bare/index.html")[0])
            with browser.new_page() as page:
                seconds, size = first_control(page, server, f"course/{name}.html")
                times[0].append(seconds)
                if turn == 0:
                    following = "06-and-or" if name != "06-and-or" else "05-counting"
                    _, more = first_control(page, server, f"course/{following}.html")
        ours, bare = map(median, times)
        figures = f"{size / 1e6:.1f} {more / 1e3:.0f} {ours:.2f} {bare:.2f} {ours / bare:.2f}"
        rows.append([name, *figures.split()])
    print(aligned(rows), flush=True)


def tab_memory():
    """The private bytes of Chromium's largest renderer, which runs the page and its worker."""
    processes = psutil.Process().children(recursive=True)
    renderers = [one for one in processes if "--type=renderer" in " ".join(one.cmdline())]
    return max(one.memory_full_info().uss for one in renderers)


def cells(browser, server, names):
    rows = [["Every cell", "Slowest", "Its wait, s", "Freeze, ms", "Heap, MB", "Tab, MB"]]
    for name in names:
        with browser.new_page() as page:
            page.set_default_timeout(120_000)
            page.add_init_script(WATCH)
            page.goto(f"{server.url}/course/{name}.html?everything=1")
            LessonPage(page, name).wait_for_cells()
            (wait, cell), freeze = max(page.evaluate("waits")), page.evaluate("freeze")
            heap = page.workers[0].evaluate("heap.buffer.byteLength")
            figures = f"{wait / 1000:.2f} {freeze:.0f} {heap / 1e6:.0f} {tab_memory() / 1e6:.0f}"
            rows.append([name, cell, *figures.split()])
    with browser.new_page() as page:
        first_control(page, server, "bare/index.html")
        rows.append(["Bare Pyodide", "", "", "", "", f"{tab_memory() / 1e6:.0f}"])
    print(aligned(rows), flush=True)


def slide(notebook, server, names):
    """Each slider on the site, taking turns with `interact` in JupyterLab."""
    lessons = server.folder / "lessons"
    lessons.mkdir()
    code = ["from cardgames import explore", *(f"explore.{name}()" for name in names)]
    cells = list(map(nbformat.v4.new_code_cell, code))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), lessons / "sliders.ipynb")
    (lessons / "sliders.exercises.py").write_text("EXERCISES = []")
    build(lessons / "sliders.ipynb", server.folder / "sliders")
    lesson = LessonPage(notebook.page.context.browser.new_page(), "sliders")
    lesson.page.goto(f"{server.url}/sliders/")
    lesson.wait_for_cells()
    rows = [["Slider", "Site, ms", "interact, ms", "Ratio"]]
    for index, name in enumerate(names, 1):
        notebook.run(index)
        outputs = lesson.output(index), notebook.output(index)
        labels = outputs[0].locator("label:has([type=range]) span").all_inner_texts()
        for slider, label in enumerate(labels):
            times = [], []
            for _ in range(sliders.MOVES):
                for output, taken in zip(outputs, times, strict=True):
                    output.locator("img, .cg-picture").scroll_into_view_if_needed()
                    output.page.wait_for_timeout(sliders.PAUSE_MS)
                    taken.append(output.evaluate(sliders.STEP, slider))
            ours, peer = map(median, times)
            rows.append([f"{name}: {label}", f"{ours:.0f}", f"{peer:.0f}", f"{ours / peer:.2f}"])
    print(aligned(rows))


def main(chosen):
    """Print every figure, for the pages whose names start with one of `chosen`, or for all."""
    names = [path.stem for path in lessons_in(NOTEBOOKS) if path.stem != "glossary"]
    names = some(name for name in names if name.startswith(tuple(chosen) or ""))
    explorers = some(sliders.NAMES)
    peers = [sliders.PEER, *(f"peer(explore.{name}())" for name in explorers)]
    with TemporaryDirectory() as scratch, host(Path(scratch)) as server:
        write_bare(server.folder / "bare")
        start = perf_counter()
        build(NOTEBOOKS / START, server.folder / "course")
        print(f"The build takes {perf_counter() - start:.1f} s.", flush=True)
        with sync_playwright() as playwright:
            path = shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
            starts(browser, server, names[::4])
            cells(browser, server, names)
        with opened(peers) as notebook:
            slide(notebook, server, explorers)


if __name__ == "__main__":
    main(sys.argv[1:])
