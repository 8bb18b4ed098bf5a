"""What a notebook's headings and tags say: its parts, and what stays folded in each view."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any
from zlib import crc32

Cell = dict[str, Any]
Notebook = dict[str, Any]

SCENE, TEACH, EDIT, ANSWER, NOTEBOOK_ONLY = "scene", "teach", "edit", "answer", "notebook-only"
# The key in a code cell's metadata under which `cardgames refresh` stores the code's checksum.
REFRESHED = "cardgames-checksum"
FENCE_OR_HEADING = re.compile(
    r"^```.*?^```|<!--.*?-->|^## +(?P<heading>[^\n]+)(?:\s*<!-- *was: *(?P<was>[^\n]*?) *-->)?",
    re.M | re.S,
)
HEADING = re.compile(r"(?:\d+\. +)?(?P<title>.*?)(?: +\((?P<minutes>\d+) min\))?")
COMMENTS = r"(?>\s|<!--.*?-->)*"
FOLDED = re.compile(
    rf"{COMMENTS}<details>\s*<summary>(?>(?P<label>.*?)</summary>(?P<text>.*?)</details>){COMMENTS}",
    re.S,
)


@dataclass
class Part:
    """The cells under one `## heading`.

    Its `name`, in addresses, is the title without its number. Work is `kept_as` that name or,
    where `<!-- was: Old title -->` follows the heading, as the name of the old title.
    """

    heading: str = ""
    name: str = ""
    kept_as: str = ""
    title: str = ""
    minutes: int | None = None
    heading_cell: str = ""
    cells: list[Cell] = field(default_factory=list)


def cell_id(cell: Cell) -> str:
    """The id of `cell`. Notebooks from before format 4.5 have none, so their text stands in."""
    return str(cell.get("id") or checksum(cell))


def checksum(cell: Cell) -> str:
    """Some hex digits that change when the source of `cell` does."""
    return f"{crc32(cell['source'].encode()):x}"


def is_changed(cell: Cell, notebook: Notebook) -> bool:
    """Whether `cell` may hold a student's own code, and not what `cardgames refresh` last ran."""
    if any(REFRESHED in one["metadata"] for one in notebook["cells"]):
        is_code: bool = cell["cell_type"] == "code"
        return is_code and checksum(cell) != cell["metadata"].get(REFRESHED)
    return EDIT in tags(cell)


def tags(cell: Cell) -> list[str]:
    """The tags of `cell`."""
    return list(cell["metadata"].get("tags", ()))


def is_answer(cell: Cell) -> bool:
    """Whether `cell` gives an answer away: it is tagged so, or is prose folded in <details>."""
    folded = cell["cell_type"] == "markdown" and FOLDED.fullmatch(cell["source"])
    return bool(folded) or ANSWER in tags(cell)


def calls(cell: Cell, function: str) -> bool:
    """Whether the code of `cell` calls the `function` of this name."""
    return cell["cell_type"] == "code" and bool(re.search(rf"\b{function}\(", cell["source"]))


def on_page(cells: list[Cell]) -> list[Cell]:
    """Those of `cells` that a page shows or runs."""
    return [one for one in cells if one["cell_type"] != "raw" and NOTEBOOK_ONLY not in tags(one)]


def is_lesson(notebook: Notebook) -> bool:
    """Whether `notebook` has a line to hand in, and so parts to finish."""
    return any(calls(cell, "hand_in") for cell in notebook["cells"])


def parts(notebook: Notebook) -> list[Part]:
    """The opening, which has no heading, and then each part. Prose is cut at its headings."""
    found, names = [Part()], Counter[str]()
    for cell in notebook["cells"]:
        if cell["cell_type"] != "markdown" or NOTEBOOK_ONLY in tags(cell) or is_answer(cell):
            found[-1].cells.append(cell)
            continue
        start = 0
        for match in FENCE_OR_HEADING.finditer(cell["source"]):
            if match["heading"]:
                _add_prose(found[-1], cell, cell["source"][start : match.start()])
                found.append(_part(match["heading"].strip(), match["was"], cell, names))
                start = match.end()
        _add_prose(found[-1], cell, cell["source"][start:])
    return found


def prepare(notebook: Notebook) -> None:
    """Collapses scenes, answers and later parts for JupyterLab, and marks the code as refreshed."""
    lesson, headings = is_lesson(notebook), 0
    for cell in notebook["cells"]:
        metadata = cell["metadata"]
        if lesson:
            # What was opened or closed while the lesson was being written is not meant.
            for folded in ("jupyter", "collapsed", "jp-MarkdownHeadingCollapsed"):
                metadata.pop(folded, None)
        if cell["cell_type"] == "code":
            metadata[REFRESHED] = checksum(cell)
        if SCENE in tags(cell):
            metadata.setdefault("jupyter", {})["source_hidden"] = True
        if ANSWER in tags(cell) and cell["cell_type"] == "code":
            metadata["collapsed"] = metadata.setdefault("jupyter", {})["outputs_hidden"] = True
        if lesson and cell["cell_type"] == "markdown" and cell["source"].startswith("## "):
            headings += 1
            if headings > 1:
                metadata["jp-MarkdownHeadingCollapsed"] = True


def _part(heading: str, old_heading: str | None, cell: Cell, names: Counter[str]) -> Part:
    title, minutes = _read_heading(heading)
    name = _name(title)
    names[name] += 1
    if names[name] > 1:
        name += f"-{names[name]}"
    kept_as = _name(_read_heading(old_heading)[0]) if old_heading else name
    return Part(heading, name, kept_as, title, minutes, cell_id(cell))


def _read_heading(heading: str) -> tuple[str, int | None]:
    read = HEADING.fullmatch(heading)
    assert read, "every line matches"
    return read["title"], int(read["minutes"]) if read["minutes"] else None


def _name(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower())) or "part"


def _add_prose(part: Part, cell: Cell, source: str) -> None:
    if source.strip():
        part.cells.append(cell | {"source": source})
