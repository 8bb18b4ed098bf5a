"""Two students at one browser, and one student at two."""

import json
from pathlib import Path

from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from cardgames.classroom import exercise
from cardgames.classroom.work import Outcome, find_work_lines

from .conftest import AS_ON_BINDER, LessonPage, serve

TESTS = Path(__file__).parents[1]
FIRST, SECOND = exercise("stuck-at-11"), exercise("one-card-fits")
LESSON = (
    new_markdown_cell("# Shared"),
    "from cardgames import ElevenAndAHalf, explore, play\n"
    "from cardgames.classroom import exercise, hand_in",
    new_markdown_cell("## 1. First"),
    f'exercise("{FIRST.name}")',
    new_markdown_cell("## 2. Second"),
    f'exercise("{SECOND.name}")',
    new_markdown_cell("## 3. Hand in"),
    "hand_in()",
)
TOYS = (
    "explore.long_run()",
    "start = ElevenAndAHalf().position('KS QH', '5C 6D', seed=1)\n"
    "play(start, task='never', goal=lambda deal: False, within=1, odds=False, pace='quick')",
)


class Browser:
    """What a student does in LESSON."""

    def __init__(self, lesson):
        self.lesson, self.page = lesson, lesson.page
        self.box = self.page.locator(".cg-part .cg-hand-in").first
        self.name = self.box.get_by_label("Your name")
        self.field = self.box.locator(".cg-work-line input")

    def press(self, label):
        self.box.get_by_role("button", name=label).first.click()

    def answer(self, task, text):
        box = self.page.locator(f'[data-task="{task.name}"]')
        box.get_by_role("textbox").fill(text)
        box.get_by_role("textbox").press("Enter")
        expect(box).to_have_attribute("data-done", "")

    def line(self):
        expect(self.field).to_be_visible()
        expect(self.box).to_have_attribute("aria-busy", "false")
        return self.field.input_value()

    def work(self):
        return find_work_lines(self.line())[0].work

    def paste(self, text):
        self.box.locator(".cg-restore").evaluate("details => { details.open = true }")
        self.box.get_by_label("Paste your line").fill(text)
        self.press("Bring back my work")


def outcomes(work):
    return [work.answers(one).outcome for one in (FIRST, SECOND)]


def test_two_students_share_one_browser(open_page, serious_violations):
    lesson = open_page(*LESSON, *TOYS, everything=True, width=390)
    page, at = lesson.page, Browser(lesson)
    code, number = page.get_by_label("Class code, if"), page.get_by_label("Your number", exact=True)
    slider, puzzle = page.get_by_role("slider").first, page.locator("[data-task=never]")
    start = slider.input_value()
    at.answer(FIRST, FIRST.answer_text)
    code.fill("tiger")
    number.fill("7")
    slider.press("End")
    moved = slider.input_value()
    at.name.press_sequentially("Olw")
    expect(at.box).to_contain_text("1 result to pool")
    at.name.blur()
    misspelt = at.work()

    at.name.fill("Owl")
    expect(at.field).to_be_hidden()
    assert serious_violations(page, ".cg-hand-in") == []
    at.press("New spelling")
    owls_line, owl = at.line(), at.work()
    assert (owl.student, owl.owner, len(owl.owner)) == ("Owl", misspelt.owner, 12)

    lesson.reload()
    for control, value in [(code, "tiger"), (number, "7"), (slider, moved)]:
        expect(control).to_have_value(value)
    puzzle.locator(".cg-held[data-value=QH]").press("Enter")
    expect(puzzle.get_by_role("button", name="Try again")).to_be_visible()

    at.name.fill("Fox")
    at.press("New student")
    expect(page.locator("[name=everything]")).not_to_be_checked()
    expect(page.get_by_role("heading", name="First", level=2)).to_be_visible()
    expect(page.locator("[data-task][data-done]")).to_have_count(0)
    lesson.go_to("Hand in")
    for control, value in [(code, ""), (number, ""), (slider, start)]:
        expect(control).to_have_value(value)
    expect(puzzle.locator(".cg-held")).to_have_count(2)
    expect(puzzle.get_by_role("button", name="Try again")).to_have_count(0)
    fox = at.work()
    assert (fox.student, fox.records) == ("Fox", {})
    assert fox.owner != owl.owner

    # A third student has answered, but has given no name, when Owl comes back.
    at.press("Start afresh")
    expect(page.get_by_role("heading", name="First", level=2)).to_be_visible()
    lesson.go_to("Second")
    at.answer(SECOND, "1/52")
    lesson.go_to("Hand in")
    at.paste(owls_line)
    expect(at.box).to_contain_text("work with no name on it")
    at.press("Only the line is mine")
    expect(page.get_by_role("heading", name="Second", level=2)).to_be_visible()
    lesson.go_to("Hand in")
    assert at.line() == owls_line
    expect(code).to_have_value("tiger")
    at.box.get_by_text("Earlier work", exact=True).click()
    at.press("Bring back the work")
    expect(page.locator(f"[data-task={SECOND.name}] input")).to_have_value("1/52")
    expect(at.name).to_have_value("")
    assert lesson.errors == []


def test_one_student_uses_two_browsers(open_page, new_page, lab):
    school = Browser(open_page(*LESSON))
    school.answer(FIRST, FIRST.answer_text)
    school.lesson.go_to("Hand in")
    school.name.fill("Owl")
    line, owner = school.line(), school.work().owner

    home = Browser(LessonPage(new_page(width=390), school.lesson.path))
    home.page.goto(lab.address("voila/render", school.lesson.path))
    home.lesson.go_to("Second")
    home.page.get_by_role("button", name="Show the solution").click()
    home.page.get_by_role("button", name="Hide the solution").wait_for()
    home.answer(SECOND, SECOND.answer_text)
    home.lesson.go_to("Hand in")
    home.paste(line[:-20])
    expect(home.box).to_contain_text("cut short")
    home.paste(line)
    home.press("Both are mine")
    expect(home.name).to_have_value("Owl")
    home.lesson.go_to("Hand in")
    assert (home.work().owner, outcomes(home.work())) == (
        owner,
        [Outcome.AT_ONCE, Outcome.SOLUTION],
    )

    # The ids are now the same, so nothing is asked.
    school.paste(home.line())
    expect(school.box).to_contain_text("Your work is back")
    school.lesson.go_to("Hand in")
    assert outcomes(school.work()) == [Outcome.AT_ONCE, Outcome.SOLUTION]
    assert school.lesson.errors == home.lesson.errors == []


def fill_store(page, base_url, entries):
    stored = {f"cardgames:{base_url}:{key}": json.dumps(value) for key, value in entries.items()}
    page.evaluate("stored => { Object.assign(localStorage, stored) }", stored)
    page.reload()


def test_the_store_of_the_last_release_opens_whole(open_page):
    released = json.loads((TESTS / "classroom" / "released_work.json").read_text(encoding="utf-8"))
    student = released["05-counting"]["students"][1]
    fox = {"name": "Fox", "at": 1, "entries": [["student", "Fox"], *student["store"].items()]}
    lesson = open_page(copy_of=TESTS.parent / "notebooks" / "05-counting.ipynb")
    fill_store(lesson.page, "/", student["store"] | {"student": "Owl 1", "set-aside": [fox]})
    at, old = Browser(lesson), find_work_lines(student["line"])[0].work
    lesson.go_to("Hand in")
    owl = at.work()
    assert (owl.student, outcomes(owl)) == ("Owl 1", [Outcome.LATER] * 2)
    assert owl.records.keys() >= old.records.keys()

    at.box.get_by_text("Earlier work").click()
    at.press("Bring back Fox’s work")
    expect(at.name).to_have_value("Fox")
    lesson.go_to("Hand in")
    assert outcomes(at.work()) == outcomes(owl)
    assert at.work().owner not in ("", owl.owner)


def test_only_binder_offers_the_work_under_another_address(lab, new_page, tmp_path):
    def header(server):
        page = new_page()
        page.goto(server.address("voila/render", server.write([new_markdown_cell("# Words")])))
        for base_url, name, time in [("/user/a/", "Fox", 1), ("/user/b/", "Owl", 2)]:
            fill_store(page, base_url, {"student": name, "setting/visited": time})
        page.wait_for_selector("body[data-ready]")
        return page.get_by_role("banner")

    expect(header(lab).get_by_role("button", name="bring back")).to_have_count(0)
    with serve(tmp_path, *AS_ON_BINDER, BINDER_LAUNCH_HOST="https://mybinder.org/") as binder:
        top = header(binder)
        top.get_by_role("button", name="Bring back Owl’s work").click()
        expect(top).to_contain_text("Owl’s work. Not you?")
        top.get_by_text("Menu").click()
        top.get_by_text("Earlier work").click()
        expect(top.get_by_role("button", name="Bring back")).to_contain_text("Fox’s work")
