"""From slider to new picture in real JupyterLab: each explorer beside `interact` with pyplot.

Both sides get their numbers and their marks from the same functions, and take turns in one kernel.
The peer shows the picture alone, without the explorer's sentence and table of numbers.
"""

from statistics import median

from in_lab import opened

from cardgames import explore
from cardgames.analysis.written import aligned

TARGET = 0.5
PAUSE_MS = 120  # so that one move's last messages do not hold up the next

PEER = """
from dataclasses import replace
import ipywidgets, matplotlib.pyplot as plt
from cardgames import explore
from cardgames.display.charts import canvas

def peer(explorer):
    def show(**settings):
        chart = replace(explorer.chart_for(**settings), note="")
        with plt.rc_context(canvas.STYLE):
            figure = plt.figure(dpi=canvas.DPI)
            canvas.lay_out(figure, chart)
            for axes, panel in zip(figure.axes, chart.panels):
                panel.draw(axes)
            plt.show()

    controls = {}
    for name, control in explorer.controls.items():
        control.unobserve(explorer._follow, "value")
        is_slider = "Slider" in type(control).__name__
        controls[name] = control if is_slider else ipywidgets.fixed(control.value)
    ipywidgets.interact(show, **controls)
"""

# One step of a slider, turning back at its ends. Stops the clock on a new, loaded picture.
STEP = """async (output, index) => {
    const handle = output.querySelectorAll(".noUi-handle")[index];
    const at = name => Number(handle.getAttribute(`aria-value${name}`));
    if (at("now") <= at("min")) handle.dataset.key = "ArrowRight";
    if (at("now") >= at("max")) handle.dataset.key = "ArrowLeft";
    const old = output.querySelector("img");
    const loaded = new Promise((resolve, reject) => {
        const watcher = new MutationObserver(() => {
            const image = output.querySelector("img");
            if (!image || image === old) return;
            watcher.disconnect();
            if (image.complete) resolve();
            else image.addEventListener("load", resolve);
        });
        watcher.observe(output, { childList: true, subtree: true });
        setTimeout(() => reject(new Error("No new picture came.")), 30000);
    });
    const start = performance.now();
    handle.dispatchEvent(new KeyboardEvent("keydown", { key: handle.dataset.key ?? "ArrowLeft" }));
    await loaded;
    return performance.now() - start;
}"""


def measure(notebook, name, moves):
    """For each slider of one explorer: its label, and our and the peer's median milliseconds."""
    first = 1 + 2 * explore.__all__.index(name)
    outputs = [notebook.output(first), notebook.output(first + 1)]
    for index, output in enumerate(outputs, first):
        notebook.run(index)
        output.locator("img").wait_for()
    for index, label in enumerate(outputs[0].locator(".widget-slider label").all_inner_texts()):
        times = [], []
        for _ in range(moves):
            for output, taken in zip(outputs, times, strict=True):
                output.locator("img").scroll_into_view_if_needed()
                notebook.page.wait_for_timeout(PAUSE_MS)
                taken.append(output.evaluate(STEP, index))
        yield label, *map(median, times)
    notebook.command("notebook:clear-all-cell-outputs")


def main(moves=15):
    """Print a row for every slider of every explorer."""
    cells = [PEER]
    for name in explore.__all__:
        cells += [f"explore.{name}()", f"peer(explore.{name}())"]
    rows = [["Slider", "Explorer, ms", "interact, ms", "Ratio", f"At most {TARGET}"]]
    with opened(cells) as notebook:
        for name in explore.__all__:
            for label, ours, peer in measure(notebook, name, moves):
                figures = f"{ours:.0f}", f"{peer:.0f}", f"{ours / peer:.2f}"
                rows.append(
                    [f"{name}: {label}", *figures, "yes" if ours <= TARGET * peer else "NO"]
                )
    print(aligned(rows))


if __name__ == "__main__":
    main()
