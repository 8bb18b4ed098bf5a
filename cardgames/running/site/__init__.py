"""Builds the course as a folder of plain files, whose pages run their Python in the browser."""

import gzip
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from html import unescape
from importlib.metadata import distribution
from os import cpu_count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote, urlsplit

from cardgames.classroom.course import PACKAGE, exercise_files
from cardgames.language import LANGUAGES, compiled_catalogue
from cardgames.running.lessons import START, lessons_in
from cardgames.running.page import outline, rendering
from cardgames.running.page.outline import Notebook
from cardgames.running.site import downloads
from cardgames.running.site.downloads import Files
from cardgames.running.site.kernel import Json, richest
from cardgames.running.storage import read_notebook

STATIC = Path(__file__).parent / "static"
INDEX = "index.html"
# Names the build, so that a cached page can tell that it is old, and lists the files written.
RECORD = "build.json"
# Of the commands, only the two modules that run a page's cells go into the browser.
NOT_PACKED = re.compile(r"notebooks/|locale/|running/(?!site/(kernel|trial)\.py)")
LINK = re.compile(r'(<(?:a|img)\b[^<>]*? (?:href|src)=")([^"#?]+)')
TRIAL_SECONDS = 300
STORED_NOTE = "<small>This cannot run in a browser, so it is shown as it was stored.</small>"


def build(start: Path, folder: Path) -> list[str]:
    """Writes to `folder` the lessons beside the notebook `start`. Returns what to tell the user."""
    notebooks, wanted = {}, lessons_in(start.parent)
    for path in wanted:  # It grows by the notebooks of this folder to which these link.
        notebooks[path.stem] = notebook = dict(read_notebook(path))
        linked = {start.parent / f"{name}.ipynb" for name in rendering.linked_lessons(notebook)}
        wanted += sorted(linked.intersection(start.parent.iterdir()).difference(wanted))
    if "index" in notebooks and start.stem != "index":
        raise ValueError(f"The site's {INDEX} is its start page, so rename index.ipynb.")
    site = Site(start.parent, notebooks)
    for name, trial in zip(notebooks, _try_pages(site.course, notebooks), strict=True):
        site.add_page(name, trial["packages"], trial["failed"])
    site.files[INDEX] = site.files[f"{start.stem}.html"]
    _write(site.files, folder)
    return site.notes


class Site:
    """The `files` of a site as they are gathered, and `notes` on what could not be included."""

    def __init__(self, lessons: Path, notebooks: dict[str, Notebook]) -> None:
        self.lessons, self.notebooks = lessons, notebooks
        licence = distribution("cardgames-notebooks").read_text("licenses/LICENSE")
        self.files: Files = {"licences/cardgames.txt": (licence or "").encode()}
        self.notes: list[str] = []
        self.bundles: dict[str, Json] = {}
        self.course = _course(lessons, notebooks)
        self._add_bundle("course", self.course)

    def add_page(self, name: str, packages: list[str], failed: dict[str, str]) -> None:
        """Adds a notebook's page, which needs `packages`, and whose `failed` cells cannot run."""
        packages = ["pyodide", "python", "course", *packages]
        for package in set(packages) - self.bundles.keys():
            self._add_bundle(package, downloads.package_files(package))
        notebook = self.notebooks[name]
        site = {
            "bundles": [self.bundles[one] for one in packages],
            "stored": self._stored_outputs(name, failed),
            "worker": (STATIC / "worker.js").read_text(encoding="utf-8"),
        }
        course = None
        if f"{name}.ipynb" == START:
            keys = {one: rendering.part_keys(self.notebooks[one], one) for one in self.notebooks}
            course = {one: keys[one] for one in rendering.linked_lessons(notebook) if keys.get(one)}
        page = rendering.render(
            notebook,
            name,
            course,
            python=(STATIC / "outputs.js", STATIC / "python.js"),
            site=site,
            config={"baseUrl": "./"},
            start=INDEX if Path(START).stem in self.notebooks else None,
            typesetter=lambda: self._add_shared("mathjax", ".js", downloads.typesetter()),
        )
        # What follows the text is scripts, whose strings are no links.
        text, end, scripts = page.partition("</main>")
        text = LINK.sub(lambda link: link[1] + self._follow(name, link[2]), text)
        self.files[f"{name}.html"] = (text + end + scripts).encode()

    def _add_bundle(self, name: str, files: Files) -> None:
        """Packs `files` with gzip: one line of JSON with their names and sizes, then their bytes.

        The name ends in ".bin", since some hosts would unpack a ".gz" on the way.
        """
        sizes = json.dumps([(path, len(content)) for path, content in files.items()])
        packed = gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), 6, mtime=0)
        self.bundles[name] = {"url": self._add_shared(name, ".bin", packed), "size": len(packed)}

    def _add_shared(self, name: str, suffix: str, content: bytes) -> str:
        """Adds a file that is named after its content, so that no cache can mix two builds."""
        path = f"shared/{name}-{_digest(content)}{suffix}"
        self.files[path] = content
        if name in downloads.VERSIONS:
            self.files[f"licences/{name}.txt"] = downloads.licence(name)
        return path

    def _stored_outputs(self, name: str, failed: dict[str, str]) -> dict[str, list[Json]]:
        stored = {}
        for cell in rendering.code_cells(self.notebooks[name]):
            key, outputs = outline.cell_id(cell), cell["outputs"]
            # A cell that was stored with an error is meant to raise it.
            if key not in failed or any(output["output_type"] == "error" for output in outputs):
                continue
            shown = [richest(_without_widget(output)) for output in outputs]
            stored[key] = [*shown, richest({"text/html": STORED_NOTE})] if shown else []
            instead = "Its stored output is shown" if shown else "It has no stored output to show"
            first_line = cell["source"].strip().partition("\n")[0]
            self.notes.append(
                f"{name}.ipynb: the cell `{first_line}` cannot run in a browser. {instead}. "
                f"({failed[key]})"
            )
        return stored

    def _follow(self, name: str, link: str) -> str:
        """What `link` on the page `name` becomes. A file that it leads to is added to the site."""
        if urlsplit(link).scheme or link.startswith("/") or link == INDEX:
            return link
        path, root = (self.lessons / unquote(unescape(link))).resolve(), self.lessons.resolve()
        if path.parent == root and path.suffix == ".ipynb" and path.stem in self.notebooks:
            return INDEX if path.name == START else f"{link.removesuffix('.ipynb')}.html"
        if path.is_file() and path.is_relative_to(root):
            content = self.files[path.relative_to(root).as_posix()] = path.read_bytes()
            return f"{link}?{_digest(content)}"
        self.notes.append(f"{name}.ipynb: its link to {link} leads to no file in {root}.")
        return link


def _course(lessons: Path, notebooks: dict[str, Notebook]) -> Files:
    """Our package, with each lesson's exercises, title and code where a wheel has its course."""
    package = downloads.files_in(PACKAGE)
    files = {path: content for path, content in package.items() if not NOT_PACKED.match(path)}
    for language in sorted(LANGUAGES.keys() - {"en"}):
        files[f"locale/{language}.mo"] = compiled_catalogue(language)
    for path in exercise_files(lessons).values():
        files[f"notebooks/{path.name}"] = path.read_bytes()
    for name, notebook in notebooks.items():
        title = {"cells": [{"source": cell["source"]} for cell in notebook["cells"][:1]]}
        files[f"notebooks/{name}.ipynb"] = json.dumps(title).encode()
        files[f"notebooks/{name}.code.json"] = json.dumps(rendering.code(notebook)).encode()
    return {f"cardgames/{path}": content for path, content in files.items()}


def _try_pages(course: Files, notebooks: dict[str, Notebook]) -> list[Json]:
    """What trial.py finds on each page, among a copy of the `course`."""

    def try_page(name: str) -> Any:
        cells = rendering.code_cells(notebooks[name])
        notebook = Path(scratch, "cardgames", "notebooks", f"{name}.ipynb")
        try:
            printed = subprocess.check_output(
                [sys.executable, "-m", "cardgames.running.site.trial", notebook],
                input=json.dumps([(outline.cell_id(one), one["source"]) for one in cells]).encode(),
                cwd=scratch,
                timeout=TRIAL_SECONDS,
            )
        except subprocess.SubprocessError:
            raise ValueError(
                f"A cell of {name}.ipynb ended Python, or was still running after {TRIAL_SECONDS} "
                "seconds. Mend it, or tag it notebook-only."
            ) from None
        return json.loads(printed.splitlines()[-1])

    with TemporaryDirectory() as scratch, ThreadPoolExecutor(cpu_count()) as pool:
        _put(course, Path(scratch))
        return list(pool.map(try_page, notebooks))


def _without_widget(output: Json) -> Json:
    data = output.get("data") or {"text/plain": output.get("text", "")}
    return {mime: content for mime, content in data.items() if not mime.startswith("application/")}


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def _write(files: Files, folder: Path) -> None:
    """Puts `files` in place of an earlier build's, and leaves all else in `folder` alone."""
    try:
        earlier = {folder / name for name in json.loads((folder / RECORD).read_bytes())["files"]}
        earlier.add(folder / RECORD)
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        earlier = set()
    ours, there = {folder / name for name in (*files, RECORD)}, set(folder.rglob("*"))
    if in_the_way := sorted(ours & there - earlier):
        raise ValueError(
            f"{in_the_way[0]} is not from an earlier build, so nothing was written. "
            "Name a new or empty folder."
        )
    # Each page learns the name of its build only now, since that is a digest of them all.
    build = _digest(b"".join(files[name] for name in sorted(files)))
    for page in [name for name in files if name.endswith(".html")]:
        files[page] = files[page].replace(b'data-site=""', f'data-site="{build}"'.encode(), 1)
    _put(files | {RECORD: json.dumps({"build": build, "files": sorted(files)}).encode()}, folder)
    for path in earlier & there - ours:
        path.unlink()


def _put(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
