"""A newcomer's first minute, done as the start page says."""

from pathlib import Path

from playwright.sync_api import expect

START = Path(__file__).parents[2] / "notebooks" / "00-start.ipynb"


def test_one_key_press_and_one_click_play_a_card(open_notebook):
    notebook = open_notebook(copy_of=START, run=False)
    output = notebook.output(1)
    expect(output.locator("img")).to_be_visible()

    notebook.page.locator(".jp-CodeCell .cm-content").click()
    notebook.page.keyboard.press("Shift+Enter")
    # A card's left edge is never covered by its neighbour.
    output.locator(".cg-held[data-fit=yes]").first.click(position={"x": 10, "y": 30})
    expect(output).to_contain_text("Seat 0 plays")
    assert notebook.errors == []
