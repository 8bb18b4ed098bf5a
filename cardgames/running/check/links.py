"""Finds the links in a notebook's prose that lead to no file, or to no heading in it."""

import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import mistune
from nbformat import NotebookNode

from cardgames.running.storage import read_notebook

TO_HTML = mistune.Markdown(mistune.HTMLRenderer(escape=False, allow_harmful_protocols=True))
# An address with a scheme, or from the server's root, is not a file beside the notebook.
LINK = re.compile(r"""<(?:a|img)\b[^>]*?\b(?:href|src)=(["'])(?![\w+.-]+:|/)(.*?)\1""")
ANCHOR = re.compile(r"""<h\d[^>]*>(.*?)</h\d>|\b(?:id|name)=["'](.*?)["']""", re.S)


def dead_links(notebook: NotebookNode, path: Path) -> Iterator[tuple[int, str]]:
    """What is wrong with each dead link of the notebook at `path`, after its cell's place."""
    for place, html in _prose(notebook):
        for _, link in LINK.findall(html):
            address, _, anchor = unescape(link).partition("#")
            name, anchor = unquote(address.partition("?")[0]), unquote(anchor)
            target = path.parent / name if name else path
            if not target.exists():
                yield place, f"The link to {name} is dead: there is no such file."
            elif anchor and target.suffix == ".ipynb" and _letters(anchor) not in _anchors(target):
                yield place, f"The link to {name}#{anchor} is dead: there is no such heading."


def _prose(notebook: NotebookNode) -> Iterator[tuple[int, str]]:
    for place, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            yield place, re.sub(r"(?s)<!--.*?-->", "", str(TO_HTML(cell.source)))


def _anchors(path: Path) -> set[str]:
    pages = [html for _, html in _prose(read_notebook(path))]
    found = (heading or name for html in pages for heading, name in ANCHOR.findall(html))
    return {_letters(unescape(re.sub(r"<.*?>", "", anchor))) for anchor in found}


def _letters(anchor: str) -> str:
    # JupyterLab and GitHub make different anchors of a heading's case and punctuation.
    return re.sub(r"[\W_]", "", anchor).casefold()
