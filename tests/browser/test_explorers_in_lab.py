"""Charts, explorers and the progress bar in real JupyterLab, and on a page."""

import re

import nbformat
from playwright.sync_api import expect

from cardgames import explore

IMPORT = "from cardgames import *"
TO_AND_FRO = """async (output, changes) => {
    for (let change = 0; change < changes; change++) {
        const [slider, hand] = [output.querySelector("[type=range]"), 1 + (change % 2)];
        slider.value = hand - 1;
        slider.dispatchEvent(new Event("input"));
        for (let waits = 0; !output.textContent.includes(`a hand of ${hand} `); waits++) {
            if (waits > 6000) throw new Error(`Change ${change} brought no new chart.`);
            await new Promise(resolve => setTimeout(resolve, 5));
        }
    }
}"""
COLLISIONS = """output => {
    const lines = [...output.querySelectorAll("tspan")];
    function overlap(one, two) {
        const [a, b] = [one.getBoundingClientRect(), two.getBoundingClientRect()];
        return Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 3;
    }
    const covered = (one, n) => lines.slice(0, n).some(two => overlap(one, two));
    return lines.filter(covered).map(line => line.textContent);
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
    expect(output.get_by_role("img")).to_have_attribute(
        "aria-label", re.compile("no card fit.*28.6%")
    )
    picture = output.locator(".cg-chart-picture")
    before = picture.screenshot()
    output.evaluate(
        """output => {
            window.blank = 0;
            (function watch() {
                if (!output.querySelector(".cg-picture")?.clientHeight) window.blank++;
                requestAnimationFrame(watch);
            })();
        }"""
    )
    slider = output.get_by_role("slider", name="Cards in hand")
    for _ in range(6):
        slider.press("ArrowDown")
    expect(output.get_by_role("status")).to_contain_text("a hand of 1 is stuck 84.6%")
    expect(slider).to_be_focused()
    assert picture.screenshot() != before
    assert notebook.page.evaluate("blank") == 0
    output.get_by_text("The numbers").click()
    expect(output.get_by_role("row", name="Hand of 1 at 11 76.9%")).to_be_visible()
    with notebook.page.expect_response(
        lambda response: response.request.method == "PUT" and "/api/contents/" in response.url
    ):
        slider.press("Control+s")
    assert notebook.errors == []


def test_slider_changes_and_reruns_leave_memory_and_the_page_flat(open_notebook):
    notebook = open_notebook(IMPORT, "explore.answering(hand=2)")
    output = notebook.output(1)
    expect(output.get_by_role("status")).to_contain_text("a hand of 2 ")

    def census(changes):
        output.evaluate(TO_AND_FRO, changes)
        return output.locator("*").count(), *map(int, notebook.python(CENSUS).split())

    census(10)
    elements, widgets, objects = census(2)
    later = census(40)
    assert later[:2] == (elements, widgets)
    assert later[2] - objects < 400
    for _ in range(3):
        notebook.run(1)
    expect(output.get_by_role("status")).to_contain_text("a hand of 2 ")
    assert census(2)[1] == widgets
    assert notebook.errors == []


def test_a_class_code_gives_a_line_and_a_bad_one_a_message(open_notebook):
    output = open_notebook(IMPORT, "explore.long_run('<b>Aces</b>?', where=bool)").output(1)
    output.get_by_label("Class code, if").fill("?!")
    expect(output.get_by_role("alert")).to_contain_text("needs a letter or digit")
    output.get_by_label("Class code, if").fill("tiger")
    expect(output.get_by_role("button", name="Shuffle again")).to_be_enabled()
    output.get_by_label("Your number", exact=True).fill("7")
    line = output.get_by_label("Your result")
    expect(line).to_have_value(re.compile(r"\[result \| 7 \| <b>Aces</b>\?.*10 of 10"))
    expect(output.get_by_role("alert")).to_be_hidden()
    expect(output.get_by_role("button", name="Shuffle again")).to_be_disabled()
    output.get_by_role("button", name="Copy").click()
    expect(output.get_by_role("button", name="Copied")).to_be_visible()
    assert '[10,10,"<b>Aces</b>?"' in output.page.evaluate("Object.values(localStorage).join()")


def test_charts_follow_the_theme_pass_axe_and_reopen_as_pictures(open_notebook, serious_violations):
    cells = ["explore.house_rules()", "explore.long_run()", "charts.bars({'a': 1}, 'Still?')"]
    notebook = open_notebook(IMPORT, *cells)
    pictures = notebook.page.locator(".cg-chart svg")
    expect(pictures).to_have_count(len(cells))
    for summary in notebook.page.get_by_text("The numbers", exact=True).all():
        summary.click()
    assert serious_violations(notebook.page, ".cg-widget") == []
    light = pictures.last.locator("text").first.evaluate("text => getComputedStyle(text).fill")
    notebook.theme("Dark")
    expect(pictures.last.locator("text").first).not_to_have_css("fill", light)
    assert serious_violations(notebook.page, ".cg-widget") == []
    notebook.theme("Light")
    expect(pictures.last.locator("text").first).to_have_css("fill", light)
    assert notebook.errors == []
    notebook.command("docmanager:save")
    reopened = open_notebook(copy_of=notebook.path, run=False)
    for index in (1, 3):
        expect(reopened.output(index).locator("img")).to_be_visible()


def test_on_a_phone_each_explorer_fits_one_screen_and_no_words_collide(open_page):
    cells = [f"explore.{name}()" for name, made in vars(explore).items() if callable(made)]
    lesson = open_page(IMPORT, *cells, "read_cards('10H KS')", width=390, height=664)
    tree = lesson.output(1 + cells.index("explore.tree()"))
    tree.get_by_label("Cards drawn").select_option(label="3")
    expect(tree).to_contain_text("3rd card")
    for index, cell in enumerate(cells, 1):
        output = lesson.output(index)
        expect(output.get_by_role("img")).to_have_attribute("viewBox", re.compile(r"0 0 3\d\d "))
        controls, picture = (
            output.locator(part).bounding_box() for part in (".cg-controls", "svg")
        )
        assert picture["y"] + picture["height"] - controls["y"] <= 664, cell
        assert output.evaluate(COLLISIONS) == [], cell

    rules = lesson.output(1 + cells.index("explore.house_rules()"))
    rules.get_by_label("Rules A: 101: which rule").select_option(label="Players")
    rules.get_by_label("Players").first.select_option(label="2")
    expect(rules.get_by_role("status")).to_contain_text("Rules A are 101 for 2 players")

    hand = lesson.output(len(cells) + 1).locator("[translate=no]").get_by_role("img", name="K♠")
    expect(hand.locator("text")).to_have_text(["10", "10", "K", "K"])
    assert lesson.page.evaluate("document.documentElement.scrollWidth") <= 390
    assert lesson.errors == []


def test_an_explorer_survives_a_reload_and_goes_at_start_afresh(open_page):
    lesson = open_page(IMPORT, "explore.long_run()")
    output, kept = lesson.output(1), "Object.keys(localStorage).filter(key => /:work\\//.test(key))"
    output.get_by_role("slider").press("End")
    output.get_by_label("Class code, if").fill("tiger")
    expect(output.get_by_role("button", name="Shuffle again")).to_be_enabled()
    output.get_by_label("Your number", exact=True).fill("7")
    line = re.compile(r"\[result \| 7 .* of 10,?000")
    expect(output.get_by_label("Your result")).to_have_value(line)
    lesson.reload()
    expect(output.get_by_label("Your result")).to_have_value(line)
    expect(output.get_by_label("Class code, if")).to_have_value("tiger")
    assert len(lesson.page.evaluate(kept)) == 1

    lesson.page.get_by_role("button", name="Start afresh").first.click()
    expect(output.get_by_role("status")).to_contain_text("in 10. ")
    expect(output.get_by_label("Your result")).to_have_count(0)
    for label in ("Class code, if", "Your number"):
        expect(output.get_by_label(label)).to_have_value("")
    assert lesson.page.evaluate(kept) == []
    assert lesson.errors == []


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
