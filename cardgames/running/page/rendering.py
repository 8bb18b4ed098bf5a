"""Turns a notebook into its page, and into what scripts know of it. No stored output is used."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from symtable import SymbolTable, symtable
from typing import Any
from urllib.parse import unquote

from jinja2 import Template
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from cardgames.display.host import finished_key, joined
from cardgames.running.page import outline
from cardgames.running.page.outline import Cell, Notebook

HERE = Path(__file__).parent
STATIC, SHARED = HERE / "static", HERE.parents[1] / "display" / "static"
BOTH_VIEWS = (SHARED / "dom.js", SHARED / "store.js", STATIC / "lesson.js", STATIC / "course.js")
PAGE = (SHARED / "owner.js", STATIC / "cells.js", STATIC / "parts.js", STATIC / "page.js")
LAB = (STATIC / "lab-lesson.js", STATIC / "lab.js")
STYLES = (SHARED / "theme.css", STATIC / "page.css", STATIC / "prose.css")
TEMPLATE: Template = Template(
    joined(HERE / "page.html"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)

# Code and cards, which a browser's own translation must leave alone. Other tags and formulas are
# matched only to be passed over.
NOT_FOR_TRANSLATION = re.compile(
    r"<(?P<code>code|pre)\b|<[^>]*>|\$[^$]*\$|(?P<card>\b(?:10|[2-9AKQJ])[♠♥♦♣])"
)

FORMULA = re.compile(r"\$|\\begin\{")

Course = dict[str, list[str]] | None


@dataclass
class Block:
    """One cell on the page. `answer` labels the button that unfolds it, if it starts folded."""

    id: str
    answer: str = ""
    prose: Markup | None = None
    listing: Markup | None = None
    to_edit: str | None = None


def render(
    notebook: Notebook,
    lesson: str,
    course: Course = None,
    python: tuple[Path, ...] = (STATIC / "kernel.js",),
    **context: Any,
) -> str:
    """The page of `notebook`, which is `lesson`.ipynb. The scripts `python` start its Python."""
    opening, *parts = outline.parts(notebook)
    blocks = {
        part.name: list(map(_block, outline.on_page(part.cells))) for part in (opening, *parts)
    }
    heading = re.search(r"<h1.*?>(.*?)<a ", "".join(one.prose or "" for one in blocks[""]))
    title = Markup(heading[1]).striptags() if heading else notebook["metadata"].get("title", lesson)
    every = [one for part in blocks.values() for one in part]
    has_code = any(one.prose is None for one in every)
    return TEMPLATE.render(
        title=title,
        has_heading=bool(heading),
        parts=parts,
        blocks=blocks,
        html=html,
        plan=plan(notebook, lesson, course),
        has_code=has_code,
        has_answers=any(one.answer for one in every),
        has_formulas=any(FORMULA.search(one.prose or "") for one in every),
        kernel_name=notebook["metadata"].get("kernelspec", {}).get("name", ""),
        script=Markup(joined(*BOTH_VIEWS, *python, *PAGE)),
        style=Markup(joined(*STYLES)),
        **context,
    )


def plan(notebook: Notebook, lesson: str, course: Course = None) -> dict[str, Any]:
    """The opening and the parts of `notebook`, with their cells, for the scripts of both views."""
    is_lesson, uses = outline.is_lesson(notebook), _tasks_used(notebook)
    parts = [
        {
            "id": f"part {part.kept_as}",
            "name": part.name,
            "key": finished_key(f"part {part.kept_as}", lesson)
            if is_lesson and part.name
            else None,
            "isExtra": part.title.startswith("Extra:"),  # The lesson can be finished without it.
            "headingCell": part.heading_cell,
            "handsIn": any(outline.calls(cell, "hand_in") for cell in part.cells),
            "cells": [
                {
                    "id": outline.cell_id(cell),
                    "answer": outline.is_answer(cell),
                    "isGuess": outline.calls(cell, "predict"),
                    "toEdit": outline.EDIT in outline.tags(cell),
                    "uses": uses.get(outline.cell_id(cell), []),
                }
                for cell in outline.on_page(part.cells)
            ],
        }
        for part in outline.parts(notebook)
    ]
    changed = [outline.cell_id(c) for c in notebook["cells"] if outline.is_changed(c, notebook)]
    return {"lesson": lesson, "parts": parts, "course": course, "changed": changed}


def part_keys(notebook: Notebook, lesson: str) -> list[str]:
    """Where the browser keeps that each part is finished, apart from the extra ones."""
    parts = plan(notebook, lesson)["parts"]
    return [part["key"] for part in parts if part["key"] and not part["isExtra"]]


def linked_lessons(notebook: Notebook) -> list[str]:
    """The notebooks to which `notebook` links, in order, as paths without ".ipynb"."""
    prose = "\n".join(cell["source"] for cell in notebook["cells"])
    return list(dict.fromkeys(map(unquote, re.findall(r"\]\(([^)]+)\.ipynb\)", prose))))


def code_cells(notebook: Notebook) -> list[Cell]:
    """The cells that a page runs."""
    return [cell for cell in outline.on_page(notebook["cells"]) if cell["cell_type"] == "code"]


def code(notebook: Notebook) -> dict[str, Any]:
    """The `code` of each output on the page, and the code that shows the hand-in line."""
    cells = code_cells(notebook)
    hand_in = next((cell["source"] for cell in cells if outline.calls(cell, "hand_in")), "")
    return {"code": [cell["source"] for cell in cells], "handIn": hand_in}


def lab_script() -> str:
    """The module that our JupyterLab extension loads."""
    style = json.dumps(joined(STATIC / "lab.css"))
    return f"const STYLE = {style};\n{joined(*BOTH_VIEWS, *LAB)}"


def _tasks_used(notebook: Notebook) -> dict[str, list[str]]:
    """For each code cell, the `edit` cells whose names it uses, directly or through others."""
    uses: dict[str, list[str]] = {}
    tasks_behind: dict[str, set[str]] = {}  # for each name that a cell has defined
    for cell in code_cells(notebook):
        with suppress(SyntaxError):  # Such a cell has no names to speak of, or is IPython's.
            key, names = outline.cell_id(cell), symtable(cell["source"], "cell", "exec")
            tasks = {task for name in _read(names) for task in tasks_behind.get(name, ())}
            uses[key] = sorted(tasks)
            if outline.EDIT in outline.tags(cell):
                tasks.add(key)
            assigned = [one.get_name() for one in names.get_symbols() if one.is_assigned()]
            tasks_behind |= dict.fromkeys(assigned, tasks)
    return uses


def _read(names: SymbolTable) -> set[str]:
    """The global names that some code reads, inside its functions too."""
    here = {
        one.get_name() for one in names.get_symbols() if one.is_referenced() and one.is_global()
    }
    return here.union(*map(_read, names.get_children()))


def _block(cell: Cell) -> Block:
    source, tags = cell["source"], outline.tags(cell)
    block = Block(outline.cell_id(cell))
    if outline.is_answer(cell):
        block.answer = "Show the answer"
    if cell["cell_type"] == "markdown":
        if folded := outline.FOLDED.fullmatch(source):
            block.answer, source = Markup(folded["label"]).striptags(), folded["text"]
        block.prose = html(source, cell.get("attachments"))
    else:
        block.to_edit = source if outline.EDIT in tags else None
        if outline.SCENE not in tags and (block.to_edit or outline.TEACH in tags):
            block.listing = Markup(IPythonRenderer().block_code(source, "python"))
    return block


def html(markdown: str, attachments: Any = None) -> Markup:
    """A cell's prose as HTML, without its comments."""
    renderer = IPythonRenderer(escape=False, attachments=attachments)
    # Comments hold the checks of a lesson's numbers, and those can name hidden cards.
    text = re.sub(r"<!--.*?-->", "", MarkdownWithMath(renderer).render(markdown), flags=re.S)
    return Markup(NOT_FOR_TRANSLATION.sub(_keep_untranslated, text))


def _keep_untranslated(found: re.Match[str]) -> str:
    if found["card"]:
        return f'<span translate="no">{found["card"]}</span>'
    return f'<{found["code"]} translate="no"' if found["code"] else found[0]
