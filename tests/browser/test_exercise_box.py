"""Exercises and predictions, answered in real JupyterLab."""

import nbformat
from playwright.sync_api import expect

from cardgames.classroom import exercise

SETUP = "from cardgames.classroom import exercise, predict"


def test_a_student_answers_with_keyboard_and_mouse(open_notebook, serious_violations):
    names = ("stuck-at-11", "who-miscounted", "write-is-stuck")
    nb = open_notebook(SETUP, *(f'exercise("{name}")' for name in names), 'predict("Yes", "No")')
    typed, chosen, coded, guess = map(nb.output, range(1, 5))
    chance, choice, function = map(exercise, names)

    def answer(text):
        typed.get_by_label("Your answer").fill(text)
        nb.page.keyboard.press("Enter")
        return expect(typed.get_by_role("status"))

    wrong, hint = next(iter(chance.mistakes.items()))
    answer(str(wrong)).to_have_text(f"Not yet. {hint}")
    answer("<b>$1$</b>").to_contain_text("'<b>$1$</b>' is not a number")
    answer(f"{float(chance.answer):.1%}").to_contain_text("✓ Right")

    assert chance.working not in nb.page.content()
    typed.get_by_role("button", name="Show the solution").press("Enter")
    expect(typed).to_contain_text(chance.working)
    nb.page.keyboard.press("x")  # JupyterLab's key for cutting a cell
    typed.get_by_role("button", name="Hide the solution").click()
    expect(typed).not_to_contain_text(chance.working)

    chosen.get_by_role("button", name="Check").click()
    expect(chosen.get_by_role("status")).to_have_text("Choose one first.")
    chosen.get_by_label(choice.answer).check()
    chosen.get_by_role("button", name="Check").click()
    expect(chosen.get_by_role("status")).to_contain_text("✓ Right")

    coded.get_by_role("button", name="Show the solution").click()
    expect(coded.locator("pre")).to_have_text(function.answer_code)

    guess.get_by_label("No").check()
    guess.get_by_role("button", name="Lock it in").click()
    expect(guess.get_by_role("status")).to_contain_text("You said: No.")
    expect(guess.get_by_label("Yes")).to_be_disabled()

    for theme in ("Dark", "Light"):
        nb.theme(theme)
        assert serious_violations(nb.page, ".cg-box") == []

    nb.command("docmanager:save")
    saved = nbformat.read(nb.path, as_version=4)
    assert len(saved.cells) == 5
    assert saved.cells[1].outputs[0].data["text/plain"] == repr(chance)
    assert chance.working not in nbformat.writes(saved)
    assert nb.errors == []
