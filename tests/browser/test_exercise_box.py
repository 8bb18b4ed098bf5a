"""Answering, keeping and handing in work, in real JupyterLab and on a real page."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from cardgames.classroom import exercise
from cardgames.classroom.work import Outcome, find_work_lines

CHANCE, CHOICE, FUNCTION = map(exercise, ("stuck-at-11", "who-miscounted", "write-is-stuck"))
LESSON = (
    "from cardgames.classroom import exercise, hand_in, predict",
    'predict("Yes", "No")',
    'predict("Yes", "No")',
    *(f'exercise("{one.name}")' for one in (CHANCE, CHOICE, FUNCTION)),
    f'task = exercise("{FUNCTION.name}")\ntask.check(task.answer)',
    "hand_in()",
)
WRONG, HINT = next(iter(CHANCE.mistakes.items()))
OWN_EXERCISES = """
from cardgames.classroom.exercises import Number, Prediction

def doubling(n=0):
    words = {"name": "doubling", "question": f"What is twice {n + 3}?", "working": "Add."}
    return Number(answer=2 * n + 6, versions=doubling, **words)

EXERCISES = [doubling()]
PREDICTIONS = [Prediction(name="rain", question="How wet?", work_out=lambda: ("", "Very."))]
"""
CLIPBOARD = ["clipboard-read", "clipboard-write"]


class Student:
    """The widgets of LESSON in one tab."""

    def __init__(self, page):
        self.page = page
        self.guess, self.second_guess, self.typed, self.chosen, self.coded = (
            page.locator(".cg-box").nth(n) for n in range(5)
        )
        self.field = self.typed.get_by_label("Your answer")
        self.hand_in = page.locator(".cg-hand-in").first

    def answer(self, text):
        self.field.fill(text)
        self.field.press("Enter")
        return said(self.typed)

    def choose(self, box, choice, button):
        box.get_by_label(choice).check()
        press(box, button)
        return said(box)

    def copied_line(self):
        expect(self.hand_in).to_have_attribute("aria-busy", "false")
        press(self.hand_in, "Copy")
        expect(self.hand_in.get_by_role("button", name="Copied")).to_be_visible()
        return self.page.evaluate("navigator.clipboard.readText()")

    def sees_the_work(self):
        said(self.guess).to_contain_text("You said: No.")
        expect(self.guess.get_by_label("Yes")).to_be_disabled()
        expect(self.second_guess.get_by_label("Yes")).to_be_enabled()
        said(self.typed).to_contain_text("✓ Right")
        expect(self.field).to_have_value(str(CHANCE.answer))


def press(where, name):
    where.get_by_role("button", name=name).first.click()


def said(box):
    return expect(box.get_by_role("status").first)


def test_a_lesson_in_jupyterlab(open_notebook, serious_violations):
    nb = open_notebook(*LESSON)
    owl = Student(nb.page)
    said(owl.coded).to_have_text("You have solved this.")
    expect(nb.page.locator("[data-task][data-done]")).to_have_count(1)

    owl.choose(owl.guess, "No", "Lock it in").to_contain_text("You said: No.")
    owl.answer("no idea").not_to_be_empty()
    owl.field.fill("0,4")
    expect(owl.typed.locator(".cg-reading")).to_have_text("Read as: 0.4")
    owl.field.press("Shift+Enter")
    said(owl.typed).to_contain_text("has not cost you a try")
    expect(owl.field).to_be_focused()
    owl.answer(str(WRONG)).to_have_text(f"Not yet. {HINT}")
    owl.answer(str(CHANCE.answer)).to_contain_text("✓ Right")
    owl.field.press("End")
    owl.field.press("0")
    said(owl.typed).to_be_empty()
    owl.field.press("Backspace")
    expect(nb.page.locator("[data-task][data-done]")).to_have_count(3)

    assert CHOICE.working not in nb.page.content()
    owl.chosen.get_by_role("button", name="Show the solution").press("Enter")
    expect(owl.chosen).to_contain_text(CHOICE.working)
    nb.page.keyboard.press("x")  # JupyterLab's key for cutting a cell
    owl.choose(owl.chosen, CHOICE.answer, "Check").to_contain_text("✓ Right")

    owl.hand_in.get_by_label("Your name").press_sequentially("Сова")
    work = find_work_lines(owl.copied_line())[0].work
    assert (work.student, work.lesson) == ("Сова", nb.path.stem)
    assert work.answers(CHANCE) == (Outcome.LATER, [(str(WRONG), HINT)])
    assert work.answers(CHOICE).outcome is Outcome.SOLUTION
    assert work.answers(FUNCTION).outcome is Outcome.AT_ONCE

    for theme in ("Dark", "Light"):
        nb.theme(theme)
        assert serious_violations(nb.page, ".cg-widget") == []

    owl.field.press("Control+s")
    nb.page.wait_for_function("() => !jupyterapp.shell.currentWidget.context.model.dirty")
    saved = nbformat.read(nb.path, as_version=4)
    assert len(saved.cells) == len(LESSON)
    assert saved.cells[3].outputs[0].data["text/plain"] == repr(CHANCE)
    assert not re.search(f"{CHANCE.answer}|Сова|CGW", nbformat.writes(saved))

    tick = nb.output(6).get_by_text("✓ Right")
    expect(tick).to_be_visible()
    nb.page.locator(".jp-Cell .cm-content").nth(6).press("#")
    expect(tick).to_be_hidden()
    nb.page.keyboard.press("Backspace")

    nb.restart()
    nb.run_all()
    owl.sees_the_work()

    expect(owl.guess).to_contain_text("Сова’s work. Not you?")
    owl.guess.get_by_role("button", name="Start afresh").dblclick()
    expect(owl.guess.get_by_label("Yes")).to_be_enabled()
    expect(owl.field).to_have_value("")
    expect(nb.page.locator("[data-task][data-done]")).to_have_count(0)
    press(owl.guess, "Undo")
    owl.sees_the_work()
    assert find_work_lines(owl.copied_line())[0].work == work

    # A box whose kernel has gone says to run its cell again, and must let that key through.
    nb.restart()
    nb.run(0)
    owl.field.fill("1/8")
    owl.field.press("Shift+Enter")
    owl.field.press("Shift+Enter")
    expect(owl.typed.locator(".cg-reading")).to_have_text("Read as: 1/8 = 0.125")
    assert nb.errors == []


@pytest.fixture
def own_exercises(lab):
    path = lab.folder / "own.exercises.py"
    path.write_text(OWN_EXERCISES, encoding="utf-8")
    yield
    path.unlink()


def test_a_teachers_page_on_a_phone_in_both_views_at_once(
    open_page, own_exercises, lab, serious_violations
):
    cells = (*LESSON[:-2], 'predict("rain")', 'exercise("doubling")', "hand_in()")
    lesson = open_page(*cells, width=360, height=740, has_touch=True, permissions=CLIPBOARD)
    page, owl = lesson.page, Student(lesson.page)
    owl.guess.get_by_label("No").tap()
    owl.guess.get_by_role("button", name="Lock it in").tap()
    owl.answer(str(CHANCE.answer)).to_contain_text("✓ Right")

    rain, doubling = (page.locator(f"[data-task={name}]") for name in ("rain", "doubling"))
    rain.get_by_label("Your best guess").fill("<b>$1$</b>")
    press(rain, "Lock it in")
    said(rain).to_contain_text("You said: <b>$1$</b>.")
    press(doubling, "Try another like it")
    expect(doubling).to_contain_text("What is twice 4?")
    doubling.get_by_label("Your answer").fill("8")
    press(doubling, "Check")
    said(doubling).to_contain_text("✓ Right")
    expect(doubling).not_to_have_attribute("data-done", "")
    press(doubling, "Back to the first question")
    expect(doubling).to_contain_text("What is twice 3?")
    said(doubling).to_be_empty()

    with page.expect_popup() as opened:
        in_lab = lab.address("lab/workspaces/kept/tree", lesson.path)
        page.evaluate("url => { window.open(url) }", in_lab)
    twin = Student(opened.value)
    twin.page.set_viewport_size({"width": 1200, "height": 1100})
    twin.page.wait_for_function(
        "() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
    )
    twin.page.evaluate(
        "async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }"
    )
    twin.sees_the_work()
    twin.choose(twin.chosen, CHOICE.answer, "Check").to_contain_text("✓ Right")
    said(owl.chosen).to_contain_text("✓ Right")
    twin.page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")
    twin.page.close()

    owl.hand_in.get_by_label("Your name").fill("Owl")
    assert find_work_lines(owl.copied_line())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert "run the cell" not in page.locator("main").text_content()
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert serious_violations(page, ".cg-card-frame") == []
    assert lesson.errors == []
