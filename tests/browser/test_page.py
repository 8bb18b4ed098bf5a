"""The page view, and the same lesson in JupyterLab, as students and teachers use them."""

import json
import re
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from cardgames.classroom.work import find_work_lines
from cardgames.running.page import outline

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
START, COUNTING = NOTEBOOKS / "00-start.ipynb", NOTEBOOKS / "05-counting.ipynb"
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
PHONE = {"width": 360, "height": 700, "has_touch": True, "color_scheme": "dark"}
# A card's left edge is never covered by its neighbour.
EDGE = {"position": {"x": 10, "y": 30}}


def folded(text):
    return new_markdown_cell(f"<details>\n<summary>Check</summary>\n\n{text}\n\n</details>")


def small_lesson():
    return [
        new_markdown_cell("# Small\n\nHalf is $\\frac12$."),
        "import os\nfrom cardgames.classroom import hand_in, predict\nprint(os.getpid())",
        new_markdown_cell("## 1. Think"),
        new_markdown_cell("Why?" + "\n\nMore words." * 40),
        folded("Because."),
        new_markdown_cell("## 2. Guess"),
        new_markdown_cell("Which?" + "\n\nMore words." * 40),
        'predict("Yes", "No")',
        new_code_cell('print("It was" + " no.")', metadata={"tags": ["answer"]}),
        new_markdown_cell("## 3. Hand in"),
        "hand_in()",
    ]


def guess(page, choice):
    page.get_by_role("radio", name=choice).check()
    page.get_by_role("button", name="Lock it in").click()


def answer(page, name, text):
    box = page.locator(f'[data-task="{name}"]')
    box.get_by_role("textbox").fill(text)
    box.get_by_role("button", name="Check").click()
    expect(box).to_have_attribute("data-done", "")


def kernel_of(lesson):
    return psutil.Process(int(lesson.output(0).text_content()))


def kernels(server):
    reply = build_opener(ProxyHandler({})).open(f"{server.url}/api/kernels?token={server.token}")
    return {kernel["id"] for kernel in json.load(reply)}


def test_a_lesson_on_a_phone_from_first_line_to_hand_in(
    open_page, new_page, lab, serious_violations
):
    lesson = open_page(copy_of=COUNTING, **PHONE)
    page, main = lesson.page, lesson.page.get_by_role("main")

    def settle():
        """A widget or a chart that is drawn late moves what is about to be tapped."""
        lesson.wait_for_cells()
        page.wait_for_function(
            """late => [...document.querySelectorAll(late)]
                .every(one => !one.checkVisibility() || one.querySelector(".cg-widget, svg"))""",
            arg=".jp-OutputArea-output.lm-Panel, .cg-chart-picture",
        )

    def go_on():
        settle()
        # An answer that is still fading in has less contrast than it will have.
        page.evaluate("document.getAnimations().forEach(one => one.finish())")
        assert serious_violations(page, "body") == []
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        heading = main.get_by_role("heading", level=2).text_content()
        page.get_by_role("link", name="Next part").tap()
        expect(main.get_by_role("heading", level=2)).not_to_have_text(heading)
        settle()

    def unfold(label="Show the answer"):
        page.get_by_role("button", name=label).tap()
        settle()

    expect(page.get_by_role("link", name="Skip to: Play one hand")).to_be_visible()
    guess(page, "About 6 times")
    go_on()
    expect(page.get_by_text("The queen makes")).to_be_hidden()
    assert "AC 2D" not in page.request.get(lab.address("voila/render", lesson.path)).text()
    page.locator(".cg-held[data-value=QH]").tap(**EDGE)
    expect(page.get_by_text("The queen makes")).to_be_visible()
    go_on()
    expect(page.get_by_text("def fitting")).to_be_hidden()
    page.get_by_text("Show the Python").first.tap()
    expect(page.get_by_text("def fitting")).to_be_visible()
    answer(page, "one-card-fits", "12/52")
    expect(page.get_by_text("Aces no longer fit")).to_be_hidden()
    answer(page, "one-card-fits", "8/52")
    go_on()
    unfold()
    answer(page, "three-cards-stuck", "59.9%")
    expect(page.get_by_text("Stuck with probability 28.6%")).to_be_visible()
    go_on()
    unfold()
    unfold("What should I have seen?")
    go_on()
    guess(page, "More often")
    expect(page.get_by_text("Stuck on 7,080")).to_be_visible()
    go_on()
    answer(page, "fits-at-10", "K Q A 2")
    answer(page, "pack-fits-at-9", "20 of 52")
    answer(page, "stuck-at-11", "1/2")
    page.get_by_role("radio", name="Only the second").check()
    page.locator("[data-task=who-miscounted]").get_by_role("button", name="Check").tap()
    expect(page.get_by_role("textbox", name="Your Python")).to_be_visible()
    answer(page, "exam-lock-code", "1/2")
    go_on()
    main.get_by_role("textbox", name="Your name").fill("Owl")
    field = main.locator(".cg-copy-line:visible input")
    expect(field).to_have_value(re.compile(r"^\[work \| Owl \| 05-counting"))
    expect(page.locator(".cg-contents [data-finished]")).to_have_count(8)
    (found,) = find_work_lines(field.input_value())
    assert found.work.finished == 8 + 1  # and the puzzle
    assert serious_violations(page, "body") == []
    assert lesson.errors == []

    # On another computer the line brings the progress back, and the start page says what is next.
    other = new_page()
    other.goto(lab.address("voila/render", lesson.path.with_name(START.name)))
    other.get_by_text("Have you worked on another computer?").click()
    other.get_by_role("main").locator("textarea").fill(field.input_value())
    other.get_by_role("button", name="Bring back").click()
    expect(other.get_by_role("row", name="Counting and the long run")).to_contain_text("Finished")
    expect(other.locator(".cg-go-on")).to_contain_text("1 of")

    # The teacher pastes the chat, and sees this student's answers and guess.
    other.goto(lab.address("voila/render", lesson.path.with_name("teacher.ipynb")))
    other.get_by_role("navigation").get_by_role("link", name="See the class").click()
    summary = other.get_by_role("region", name="Inbox")
    summary.get_by_role("textbox", name="What the class handed in").fill(
        f"Here is mine!\n{field.input_value()}"
    )
    expect(summary).to_contain_text("1 student handed in")
    expect(summary.locator("article").first).to_contain_text("1/2")
    with other.expect_download() as download:
        summary.get_by_role("button", name="Download the mark book").click()
    _, row = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert row.startswith('"Owl","5","right later","right at once"')


def test_place_and_work_outlast_the_kernel_and_the_kernel_ends_with_the_tab(open_page, lab):
    lesson = open_page(*small_lesson(), height=600)
    page = lesson.page
    expect(page.locator("mjx-container")).to_be_visible()
    loaded = page.evaluate("performance.getEntriesByType('resource').map(one => one.name)")
    assert [url for url in loaded if not url.startswith(lab.url)] == []
    assert "token" not in page.url

    lesson.go_to("Guess")
    assert "It was no." not in page.content()
    guess(page, "Yes")
    expect(page.get_by_text("It was no.")).to_be_visible()
    page.wait_for_function("history.state?.cell")

    kernel_of(lesson).kill()
    with page.expect_navigation():
        page.get_by_role("button", name="Wake it up").click()
    expect(page.get_by_role("radio", name="Yes")).to_be_checked()
    expect(page.get_by_role("radio", name="Yes")).to_be_in_viewport()
    expect(page.get_by_text("It was no.")).to_be_visible()

    before_reload = kernel_of(lesson)
    lesson.reload()
    before_reload.wait(timeout=30)
    last = kernel_of(lesson)
    page.close()
    last.wait(timeout=30)


def test_skipping_opening_everything_and_starting_afresh(open_page):
    lesson = open_page(*small_lesson())
    page, finished = lesson.page, lesson.page.locator(".cg-contents [data-finished]")
    page.get_by_role("button", name="Check").press("Enter")
    expect(page.get_by_text("Because.")).to_be_visible()
    page.get_by_role("link", name="Next part").press("Enter")
    expect(page.get_by_role("heading", name="Guess")).to_be_focused()
    page.get_by_role("button", name="Skip this").click()
    expect(page.get_by_text("It was no.")).to_be_visible()
    page.get_by_role("link", name="Skip to: Hand in").click()
    expect(page.get_by_role("heading", name="Hand in")).to_be_visible()
    expect(finished).to_have_text(["Think"])

    page.get_by_text("Menu").click()
    menu, whose = page.locator(".cg-menu"), page.locator(".cg-whose")
    menu.get_by_role("textbox", name="Your name").fill("Owl")
    expect(whose).to_contain_text("Owl")
    whose.get_by_role("button", name="Start afresh").click()
    expect(page.get_by_role("heading", name="Think")).to_be_visible()
    expect(page.get_by_text("Because.")).to_be_hidden()
    page.get_by_text("Menu").click()
    menu.get_by_role("checkbox", name="Open everything").check()
    expect(page.get_by_text("Because.")).to_be_visible()
    expect(page.get_by_text("It was no.")).to_be_visible()
    expect(finished).to_have_count(0)
    assert lesson.errors == []


def test_a_guess_is_not_handed_in_once_its_truth_may_have_been_seen(open_page):
    lesson = open_page(
        new_markdown_cell("## Start"),
        'from cardgames.classroom import hand_in, predict\npredict("Early", "No")',
        'predict("Late", "No")',
        new_markdown_cell("## Middle"),
        'predict("Skipped", "No")',
        folded("No."),
        new_markdown_cell("## Truth\n\nNo."),
        new_markdown_cell("## Hand in"),
        "hand_in()",
    )

    def said(choice):
        box = lesson.page.locator("[data-task]", has_text=choice)
        guess(box, choice)
        return expect(box)

    # A link from the glossary asks first, and leaves the student's place where it was.
    page, start = lesson.page, lesson.page.url.partition("#")[0]
    page.goto("about:blank")
    page.goto(f"{start}#Truth")
    expect(page.get_by_role("button", name="Read it anyway")).to_be_visible()
    expect(page.get_by_role("main").get_by_text("No.").filter(visible=True)).to_have_count(0)
    page.goto(start)
    expect(page.get_by_role("heading", name="Start")).to_be_visible()
    for part in ("Middle", "Hand in", "Truth"):
        lesson.go_to(part)
    page.get_by_role("button", name="Go to the guess").click()
    said("Early").to_contain_text("Now find out")
    lesson.go_to("Truth")
    page.get_by_role("button", name="Read it anyway").click()
    lesson.reload()
    lesson.go_to("Start")
    said("Late").to_contain_text("not handed in")
    lesson.go_to("Middle")
    lesson.page.get_by_role("button", name="Skip this").click()
    said("Skipped").to_contain_text("not handed in")
    lesson.go_to("Hand in")
    expect(lesson.page.get_by_role("list", name="What is handed in")).to_contain_text("1 guess")


def test_a_newcomer_plays_a_card_on_the_start_page(open_page, serious_violations):
    start = open_page(copy_of=START)
    held = start.page.locator(".cg-held")
    expect(held).to_have_count(7)
    start.page.locator(".cg-held[data-fit=yes]").first.click(**EDGE)
    expect(held).to_have_count(6)
    assert serious_violations(start.page, "body") == []
    assert start.errors == []


def test_in_lab_a_lesson_goes_a_step_at_a_time_and_links_to_its_page(open_notebook, lab):
    notebook = open_notebook(copy_of=COUNTING, run=False)
    page, own_kernels = notebook.page, kernels(lab)
    puzzle = page.get_by_text("play the card that leaves").filter(visible=True)
    expect(puzzle).to_be_hidden()
    page.get_by_role("heading", name="Counting and the long run").click()
    for _ in range(6):
        page.keyboard.press("Shift+Enter")
    guess(page, "About 3 times")
    notebook.page.get_by_role("heading", name="Play one hand").click()
    page.keyboard.press("Shift+Enter")
    expect(puzzle).to_be_visible()
    for _ in range(2):
        page.keyboard.press("Shift+Enter")
    expect(page.locator(".cg-held[data-value=QH]")).to_be_visible()
    page.locator(".jp-Cell", has_text="4. Count the hands").get_by_text("cells hidden").click()
    expect(page.get_by_text("Compare it with your guess").filter(visible=True)).to_have_count(1)
    for hidden in ("AC 2D", "The queen makes", "The top card can be", "28.6%", "Jupyter news"):
        expect(page.get_by_text(hidden).filter(visible=True)).to_have_count(0)

    with page.expect_popup() as opened:
        page.get_by_role("button", name="Open as a page").click()
    # The page opens where the student is in the notebook.
    expect(opened.value.locator("[aria-current=step]")).not_to_contain_text("Guess first")
    opened.value.get_by_role("link", name="Guess first").click()
    expect(opened.value.get_by_role("radio", name="About 3 times")).to_be_checked()
    opened.value.close()
    assert notebook.python("print(game.hand_size)") == "7"
    assert own_kernels <= kernels(lab)
    assert notebook.errors == []


def test_in_lab_answers_wait_parts_finish_and_the_start_page_leads_on(open_notebook):
    notebook = open_notebook(*small_lesson(), run=False, height=800)
    page, finished = notebook.page, notebook.page.locator(".cg-finished h2")
    notebook.run_all()
    page.locator("[data-task]").scroll_into_view_if_needed()
    expect(page.locator(".cg-waits[data-ran]")).to_be_attached()
    expect(page.get_by_text("It was no.").filter(visible=True)).to_have_count(0)
    guess(page, "Yes")
    expect(page.get_by_text("Now find out")).to_be_visible()
    expect(page.get_by_text("It was no.").filter(visible=True)).to_have_count(1)
    page.locator("summary", has_text="Check").scroll_into_view_if_needed()
    expect(finished).to_contain_text(["Think", "Guess"])
    page.locator(".cg-hand-in").scroll_into_view_if_needed()
    expect(page.locator(".cg-hand-in")).to_contain_text("3 finished parts")

    start = notebook.path.with_name(START.name)
    prose = f"# Start\n\nHello.\n\n| Lesson |\n|---|\n| [Small]({notebook.path.name}) |"
    nbformat.write(new_notebook(cells=[new_markdown_cell(prose)], metadata=KERNEL), start)
    notebook.command("docmanager:open", path=start.name)
    expect(page.get_by_role("row", name="Small")).to_contain_text("Finished")
    expect(page.locator(".cg-go-on")).to_contain_text("1 of 1 lessons finished")

    notebook.command("docmanager:open", path=notebook.path.name)
    page.locator(".cg-hand-in").get_by_role("button", name="Start afresh").click()
    expect(page.locator(".cg-waits")).to_be_attached()
    page.locator(".cg-waits .jp-OutputPlaceholder").click()
    guess(page, "No")
    expect(page.get_by_text("not handed in")).to_be_visible()

    # After a restart, one cell is enough: what it needs from above runs first.
    notebook.restart()
    notebook.run(len(small_lesson()) - 1)
    assert notebook.python("print(predict.__name__)") == "predict"
    expect(page.locator(".cg-hand-in")).to_contain_text("Type your name")
    assert notebook.errors == []


def lesson_with_a_solution():
    return [
        new_markdown_cell("## Try"),
        "from cardgames.classroom import hand_in\n"
        "from cardgames.classroom.exercises import Number\n"
        'Number(name="six", question="Twice three?", answer=6, working="Add.")',
        new_code_cell('print("It is" + " six.")', metadata={"tags": ["answer"]}),
        new_markdown_cell("## Hand in"),
        "hand_in()",
    ]


def opened_the_solution(page):
    key = page.locator("[data-task=six]").get_attribute("data-key")
    return json.loads(page.evaluate("key => localStorage[`cardgames:/:${key}`]", key))["opened"]


@pytest.mark.parametrize("way", ["the page's button", "Open everything", "JupyterLab"])
def test_an_answer_waits_for_a_right_try_and_counts_as_the_solution(way, open_page, open_notebook):
    page = (open_notebook if way == "JupyterLab" else open_page)(*lesson_with_a_solution()).page
    shown = page.get_by_text("It is six.").filter(visible=True)
    answer(page, "six", "5")
    expect(shown).to_have_count(0)
    expect(page.locator(".cg-finished, .cg-contents [data-finished]")).to_have_count(0)
    assert not opened_the_solution(page)
    if way == "JupyterLab":
        page.locator(".cg-waits .jp-OutputPlaceholder").click()
    elif way == "Open everything":
        page.get_by_text("Menu").click()
        page.get_by_role("checkbox", name="Open everything").check()
    else:
        page.get_by_role("button", name="Show the solution, and read on").click()
    expect(shown).to_have_count(1)
    assert opened_the_solution(page)


def test_in_lab_changed_code_runs_only_when_asked_and_a_begun_lesson_comes_back(open_notebook):
    starter = new_code_cell("ran = 'starter'", metadata={"tags": ["edit"]})
    *first, heading, hand_in = lesson_with_a_solution()
    written = new_notebook(
        cells=[
            new_code_cell(one) if isinstance(one, str) else one
            for one in [*first, starter, heading, hand_in]
        ]
    )
    outline.prepare(written)
    notebook = open_notebook(*written.cells, run=False)
    page = notebook.page
    page.locator(".jp-Cell", has_text="starter").locator(".cm-content").fill("ran = 'changed'")
    page.locator(".jp-Cell", has_text="Hand in").get_by_text("hidden").click()
    notebook.run(len(written.cells) - 1)
    assert notebook.python("print('Number' in dir(), 'ran' in dir())") == "True False"
    answer(page, "six", "6")

    notebook.command("docmanager:save")
    notebook.restart()
    notebook.reload()
    expect(page.locator("[data-task=six]").get_by_role("textbox")).to_have_value("6")
    assert notebook.python("print('ran' in dir())") == "False"


def test_a_kernel_that_dies_as_it_starts_is_tried_once_more(lab, new_page, tmp_path):
    def visit(code):
        page = new_page()
        page.goto(lab.address("voila/render", lab.write([f"import os, pathlib\n{code}"])))
        return page

    dies_once = f"""mark = pathlib.Path({str(tmp_path / "has died")!r})
mark.exists() or (mark.touch(), os._exit(1))
print("Second time lucky")"""
    expect(visit(dies_once).locator(".cg-output")).to_have_text("Second time lucky")
    expect(visit("os._exit(1)").get_by_role("button", name="Wake it up")).to_be_visible()
