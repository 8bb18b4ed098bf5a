"""Headings and tags decide a page's parts, and what is folded or left out in each view."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from cardgames.running.page import outline, rendering

FOLDED = "<details>\n<summary>Check it</summary>\n\nIt is **six**.\n\n</details>"


def tagged(source, *tags, new=new_code_cell):
    return new(source, metadata={"tags": list(tags)})


def lesson(*prose):
    return new_notebook(cells=[*map(new_markdown_cell, prose), new_code_cell("hand_in()")])


def html(*cells):
    config = {"baseUrl": "/user/ann/", "fullStaticUrl": "/user/ann/voila/static"}
    context = {"config": config, "start": None, "course": None, "theme": ""}
    page = rendering.render(new_notebook(cells=cells), "mine", path="my own/mine.ipynb", **context)
    return page[page.index("<body") : page.index('<script type="module"')]


def test_prose_is_cut_at_headings_but_not_at_code_that_looks_like_one():
    notebook = lesson("# Title\n\n## 1. Guess (3 min)\nOne\n```\n## no\n```\n## Ёлка", "## Guess")
    _, *parts = outline.parts(notebook)
    assert [(part.name, part.title, part.minutes) for part in parts] == [
        ("guess", "Guess", 3),
        ("ёлка", "Ёлка", None),
        ("guess-2", "Guess", None),
    ]
    assert "## no" in parts[0].cells[0]["source"]


def test_a_part_keeps_its_key_when_it_is_moved_renumbered_or_timed_anew():
    guess, count = rendering.part_keys(lesson("## 1. Guess (3 min)", "## 2. Count"), "mine")
    edited = lesson("## 1. New", "## 2. Count (9 min)", "## 3. Guess")
    assert rendering.part_keys(edited, "mine")[1:] == [count, guess]
    assert guess != count


def test_a_reworded_part_keeps_its_key_by_naming_its_old_heading():
    reworded = lesson("## 1. Have a go\n<!-- was: 4. Guess (3 min) -->")
    assert rendering.part_keys(reworded, "mine") == rendering.part_keys(lesson("## Guess"), "mine")
    assert outline.parts(reworded)[1].name == "have-a-go"


def test_code_counts_as_changed_once_it_differs_from_what_was_refreshed():
    def changed():
        return [cell.source for cell in notebook.cells if outline.is_changed(cell, notebook)]

    notebook = lesson("## One")
    notebook.cells.append(tagged("starter", "edit"))
    assert changed() == ["starter"]
    outline.prepare(notebook)
    assert changed() == []
    notebook.cells[-1].source = "while True: pass"
    notebook.cells.append(new_code_cell("added"))
    assert changed() == ["while True: pass", "added"]


def test_cards_and_code_are_kept_from_a_browser_s_translation():
    page = html(new_markdown_cell("Play 10♠ or `QH`. ![the K♥](k.png)"))
    assert '<span translate="no">10♠</span> or <code translate="no">QH' in page
    assert 'alt="the K♥"' in page


def test_lab_folds_scenes_answers_and_later_parts():
    notebook = lesson("## One", "## Two")
    notebook.cells += [tagged("# Cards", "scene"), tagged("6", "answer")]
    outline.prepare(notebook)
    nbformat.validate(notebook)
    one, two, _, scene, answer = (cell.metadata for cell in notebook.cells)
    assert (one, two) == ({}, {"jp-MarkdownHeadingCollapsed": True})
    assert scene["jupyter"] == {"source_hidden": True}
    assert answer["jupyter"] == {"outputs_hidden": True}


def test_a_notebook_that_is_no_lesson_keeps_its_own_folds():
    cells = [new_markdown_cell("## One"), new_markdown_cell("## Two"), new_code_cell("1")]
    cells[2].metadata.jupyter = {"source_hidden": True}
    outline.prepare(new_notebook(cells=cells))
    assert [cell.metadata.get("jupyter") for cell in cells] == [None, None, {"source_hidden": True}]
    assert cells[1].metadata == {}


def test_a_page_lists_only_code_that_is_tagged_for_it_and_no_stored_output():
    plain = new_code_cell("plain_code", outputs=[new_output("stream", text="stored_output")])
    task = tagged("code_to_write", "edit")
    page = html(
        plain,
        tagged("hidden_cards", "scene", "teach"),
        tagged("code_to_read", "teach"),
        task,
        tagged("Press a key", "notebook-only", new=new_markdown_cell),
        new_markdown_cell("Six<!--= checked_number -->."),
    )
    for left_out in ("plain_code", "stored_output", "hidden_cards", "Press a", "checked_number"):
        assert left_out not in page
    assert "code_to_read" in page
    assert "code_to_write</textarea>" in page
    assert "/user/ann/lab/tree/my%20own/mine.ipynb" in page


def test_the_plan_says_which_cells_use_a_students_code():
    task = tagged("def bot(view): ...\nrival = 1", "edit")
    sources = {
        "def lead(): return play(bot)": True,
        "lead()": True,
        "def other(bot): return bot, 'rival'": False,
        "%time print(1)": False,
        "rival = 2": False,
        "rival": False,
    }
    [part] = rendering.plan(new_notebook(cells=[task, *map(new_code_cell, sources)]), "x")["parts"]
    assert [cell["uses"] == [task.id] for cell in part["cells"][1:]] == list(sources.values())


def test_a_notebook_with_no_code_is_one_page_to_read():
    prose = new_markdown_cell("# Words\n\n## Complement\n\n## Outcome")
    assert 'data-layout="whole"' in html(prose)
    assert 'data-layout="parts"' in html(prose, new_code_cell("1"))


def test_only_a_cell_that_is_all_folded_is_an_answer():
    page = html(new_markdown_cell(FOLDED), new_markdown_cell(f"{FOLDED}\n\nMore.\n\n{FOLDED}"))
    assert page.count('data-answer="Check it"') == 1
    assert page.count("<summary>Check it") == 2
    assert page.count("<strong>six</strong>") == 3
