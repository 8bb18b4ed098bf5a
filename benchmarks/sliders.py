"""From slider to new picture in real JupyterLab: each explorer beside `interact` with pyplot.

Both sides get their numbers and their marks from the same functions, and take turns in one kernel.
The peer shows the panels alone, without the explorer's legend, words and table of numbers. It is
handed the finished layout, so it does not pay for matplotlib's layout engine at each move.

Each figure is the median of nine moves, or of as many as the command line says.
"""

import sys
from inspect import getmembers, isfunction
from statistics import median

from in_lab import opened
from sizes import sized, some

from cardgames import explore
from cardgames.analysis.formatting import aligned

MOVES = sized(9, 1)
TARGET = 0.15
PAUSE_MS = 120  # so that one move's last messages do not hold up the next
NAMES = [
    name
    for name, explorer in getmembers(explore, isfunction)
    if any(control.kind == "slider" for control in explorer().controls.values())
]

PEER = """
from dataclasses import replace
import ipywidgets, matplotlib.pyplot as plt
from cardgames import explore
from cardgames.display import painter

def peer(explorer):
    def show(**settings):
        picture = replace(explorer.chart_for(**settings), title="", note="").picture(720)
        painter.paint(picture._replace(plots=picture.plots[:-1]), plt.figure())
        plt.show()

    ipywidgets.interact(show, **{
        name: ipywidgets.SelectionSlider(options=control.options, index=control.start)
        if control.kind == "slider" else ipywidgets.fixed(control.value)
        for name, control in explorer.controls.items()
    })
"""

# One step of a slider, turning back at its ends. The clock stops once a new picture is laid out.
STEP = """async (output, index) => {
    const ours = output.querySelectorAll("input[type=range]")[index];
    const handle = ours ?? output.querySelectorAll(".noUi-handle")[index];
    const [now, max] = ours
        ? [ours.value, ours.max]
        : [handle.ariaValueNow, handle.ariaValueMax];
    if (+now === 0) handle.dataset.key = "ArrowRight";
    if (+now === +max) handle.dataset.key = "ArrowLeft";
    const key = handle.dataset.key ?? "ArrowLeft";
    const old = output.querySelector("img, .cg-picture");
    const loaded = new Promise((resolve, reject) => {
        const watcher = new MutationObserver(() => {
            const image = output.querySelector("img, .cg-picture");
            if (!image || image === old) return;
            watcher.disconnect();
            if (image.complete !== false) resolve(image.getBoundingClientRect());
            else image.addEventListener("load", resolve);
        });
        watcher.observe(output, { childList: true, subtree: true });
        setTimeout(() => reject(new Error("No new picture came.")), 30000);
    });
    const start = performance.now();
    ours?.stepUp(key === "ArrowLeft" ? -1 : 1);
    handle.dispatchEvent(ours ? new Event("input") : new KeyboardEvent("keydown", { key }));
    await loaded;
    return performance.now() - start;
}"""


def measure(notebook, name, moves):
    """For each slider of one explorer: its label, and our and the peer's median milliseconds."""
    first = 1 + 2 * NAMES.index(name)
    outputs = [notebook.output(first), notebook.output(first + 1)]
    for index, output in enumerate(outputs, first):
        notebook.run(index)
        output.locator("img, .cg-picture").wait_for()
    for index, label in enumerate(
        outputs[0].locator("label:has([type=range]) span").all_inner_texts()
    ):
        times = [], []
        for _ in range(moves):
            for output, taken in zip(outputs, times, strict=True):
                output.locator("img, .cg-picture").scroll_into_view_if_needed()
                notebook.page.wait_for_timeout(PAUSE_MS)
                taken.append(output.evaluate(STEP, index))
        yield label, *map(median, times)
    notebook.command("notebook:clear-all-cell-outputs")


def main(moves=MOVES):
    """Print a row for every slider of every explorer."""
    cells = [PEER]
    for name in NAMES:
        cells += [f"explore.{name}()", f"peer(explore.{name}())"]
    rows = [["Slider", "Explorer, ms", "interact, ms", "Ratio", f"At most {TARGET}"]]
    with opened(cells) as notebook:
        for name in some(NAMES):
            for label, ours, peer in measure(notebook, name, moves):
                figures = f"{ours:.0f}", f"{peer:.0f}", f"{ours / peer:.2f}"
                rows.append(
                    [f"{name}: {label}", *figures, "yes" if ours <= TARGET * peer else "NO"]
                )
    print(aligned(rows))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
