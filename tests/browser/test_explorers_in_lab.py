"""The explorers and the progress bar in real JupyterLab."""

import nbformat
from playwright.sync_api import expect

from cardgames import explore

IMPORT = "from cardgames import *"
TO_AND_FRO = """async (output, changes) => {
    for (let change = 0; change < changes; change++) {
        const [key, hand] = change % 2 ? ["ArrowRight", 2] : ["ArrowLeft", 1];
        output.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", { key }));
        for (let waits = 0; !output.textContent.includes(`a hand of ${hand} `); waits++) {
            if (waits > 6000) throw new Error(`Change ${change} brought no new chart.`);
            await new Promise(resolve => setTimeout(resolve, 5));
        }
    }
}"""
CENSUS = """
import gc, ipywidgets
gc.collect()
print(len(ipywidgets.widgets.widget._instances), len(gc.get_objects()))
"""


def test_a_slider_changes_the_one_picture_without_a_blank_frame(open_notebook):
    notebook = open_notebook(IMPORT, "explore.stuck()", "'below'")
    output = notebook.output(1)
    expect(output.get_by_role("status")).to_contain_text("28.6%")
    before = output.locator("img").screenshot()
    output.evaluate(
        """output => {
            window.blank = 0;
            (function watch() {
                if (!output.querySelector("img")?.naturalWidth) window.blank++;
                requestAnimationFrame(watch);
            })();
        }"""
    )
    slider = output.get_by_role("slider", name="Cards in hand")
    for _ in range(6):
        slider.press("ArrowDown")
    expect(output.get_by_role("status")).to_contain_text("a hand of 1 is stuck 84.6%")
    expect(slider).to_be_focused()
    assert output.locator("img").screenshot() != before
    assert notebook.page.evaluate("blank") == 0
    output.get_by_text("The numbers").click()
    expect(output.get_by_role("row", name="Hand of 1 at 11 76.9%")).to_be_visible()
    assert notebook.errors == []


def test_200_slider_changes_and_reruns_leave_memory_and_the_page_flat(open_notebook):
    notebook = open_notebook(IMPORT, "explore.answering(hand=2)")
    output = notebook.output(1)
    expect(output.get_by_role("status")).to_contain_text("a hand of 2 ")

    def census(changes):
        output.evaluate(TO_AND_FRO, changes)
        return output.locator("*").count(), *map(int, notebook.python(CENSUS).split())

    census(10)
    elements, widgets, objects = census(2)
    later = census(200)
    assert later[:2] == (elements, widgets)
    assert later[2] - objects < 1000
    for _ in range(3):
        notebook.run(1)
    expect(output.get_by_role("status")).to_contain_text("a hand of 2 ")
    assert census(2)[1] == widgets
    assert notebook.errors == []


def test_a_class_code_gives_a_line_and_a_bad_one_a_message(open_notebook):
    output = open_notebook(IMPORT, "explore.long_run('<b>Aces</b>?', where=bool)").output(1)
    output.get_by_label("Class code").fill("?!")
    expect(output.get_by_role("alert")).to_contain_text("needs a letter or digit")
    output.get_by_label("Class code").fill("tiger")
    output.get_by_label("Your number").fill("7")
    output.get_by_label("Your number").press("Enter")
    expect(output.locator("code")).to_contain_text("[result | 7 | <b>Aces</b>?")
    expect(output.locator(".cg-picture-error")).to_be_hidden()


def test_axe_finds_nothing_serious_in_either_theme(open_notebook, serious_violations):
    notebook = open_notebook(IMPORT, *(f"explore.{name}()" for name in explore.__all__))
    expect(notebook.page.locator(".cg-picture img")).to_have_count(len(explore.__all__))
    for summary in notebook.page.get_by_text("The numbers", exact=True).all():
        summary.click()
    assert serious_violations(notebook.page, ".cg-explorer") == []
    notebook.theme("Dark")
    assert serious_violations(notebook.page, ".cg-explorer") == []
    assert notebook.errors == []


def test_a_saved_explorer_reopens_as_a_picture(open_notebook):
    notebook = open_notebook(IMPORT, "explore.draws()")
    expect(notebook.output(1).get_by_role("slider")).to_be_visible()
    notebook.command("docmanager:save")
    reopened = open_notebook(copy_of=notebook.path, run=False).output(1)
    expect(reopened.locator("img")).to_be_visible()
    expect(reopened).not_to_contain_text("widget")


def test_a_long_run_shows_progress_and_leaves_nothing_when_interrupted(open_notebook):
    cell = """
try:
    simulate(HundredAndOne(), deals=1_000_000)
except KeyboardInterrupt:
    print("stopped")
"""
    notebook = open_notebook(IMPORT, cell, run=False)
    notebook.run(0)
    notebook.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
    output = notebook.output(1)
    expect(output).to_contain_text("of 1,000,000")
    notebook.command("notebook:interrupt-kernel")
    expect(output).to_have_text("stopped")
    notebook.command("docmanager:save")
    saved = nbformat.read(notebook.path, as_version=4).cells[1].outputs
    assert [one.output_type for one in saved] == ["stream"]
