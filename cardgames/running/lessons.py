"""The lessons as files: finding them, keeping a learner's copy up to date, and adding one."""

import json
import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from cardgames.classroom import course
from cardgames.running.page.outline import REFRESHED
from cardgames.running.storage import read_notebook, write_atomically

START = "00-start.ipynb"
PLAY = "play.ipynb"
# The course's notebooks that have no exercises. Anyone's notebook may lie beside them.
OTHER_PAGES = (START, PLAY, "glossary.ipynb", "teacher.ipynb")
# In a copy's folder. For each file: "cells", the `fingerprint` of the original that it came from,
# "bytes", a digest of all of that original, and "told", the newer one that was last announced.
RECORD = ".cardgames-copies.json"
# The record that release 0.1.0 would have written.
FIRST_RELEASE = Path(__file__).with_name("first_release.json")

Record = dict[str, dict[str, str]]


def lessons_in(folder: Path) -> list[Path]:
    """The notebooks with exercises beside them, and in a copy of the course all of its own."""
    ours = OTHER_PAGES if (folder / START).is_file() else ()
    return [
        path
        for path in sorted(folder.glob("*.ipynb"))
        if path.name in ours or path.with_suffix(course.SUFFIX).exists()
    ]


def checked_in(folder: Path) -> list[Path]:
    """The notebooks that are safe to run unasked: lessons, and those that `refresh` has stored."""
    lessons, mark = lessons_in(folder), f'"{REFRESHED}":'.encode()
    notebooks = sorted(folder.glob("[!.]*.ipynb"))
    return [path for path in notebooks if path in lessons or mark in path.read_bytes()]


def lessons_here() -> Path | None:
    """The current folder or its `notebooks`, if it holds lessons that are not the installed ones.

    Where both do, it is the one with the start page.
    """
    found = [
        folder
        for folder in (Path.cwd(), Path.cwd() / "notebooks")
        if lessons_in(folder) and not folder.resolve().is_relative_to(course.PACKAGE)
    ]
    return max(found, key=lambda folder: (folder / START).is_file(), default=None)


def notebook_to_open(name: str = START) -> Path:
    """The notebook `name` among the lessons here, or else in the learner's copy, kept up to date.

    Where a teacher's own lessons have no start page, the first of them stands in for it.
    """
    here, home = lessons_here(), Path.home() / "cardgames-lessons"
    if here and here.resolve() != home.resolve():
        if (here / name).is_file():
            return here / name
        if name == START:
            return lessons_in(here)[0]
    for line in update_lessons(home):
        print(line, flush=True)
    return home / name


def copy_lessons(folder: Path) -> tuple[list[str], list[str]]:
    """The files copied to `folder`, and those left as they were because they differ there."""
    record = _read_record(folder)
    copied, kept = [], []
    for name, original in _original_files():
        if not (folder / name).exists():
            record[name] = _copy(original, folder / name)
            copied.append(name)
        elif (folder / name).read_bytes() != original.read_bytes():
            kept.append(name)
    _write_record(folder, record)
    return copied, kept


def update_lessons(folder: Path) -> list[str]:
    """Adds what `folder` lacks and replaces old, unedited copies. Returns what to tell the user."""
    _, differing = copy_lessons(folder)
    record = _read_record(folder)
    replaced, edited = [], []
    for name, original in _original_files():
        known = record.setdefault(name, {})
        if known.get("bytes") == _digest(original.read_bytes()):
            continue
        newest = fingerprint(original)
        if name not in differing:
            record[name] = _entry(original)
        elif fingerprint(folder / name) in (known.get("cells"), newest):
            record[name] = _copy(original, folder / name)
            replaced.append(name)
        elif newest not in (known.get("cells"), known.get("told")):
            known["told"] = newest
            edited.append(name)
    _write_record(folder, record)
    updated = [f"Updated, since you had not edited them: {', '.join(replaced)}"] if replaced else []
    return updated + [
        f"Kept your edited {name}. There is a newer one: to get it, rename yours and start again."
        for name in edited
    ]


def new_lesson(path: Path) -> list[Path]:
    """Writes a small working lesson at `path`, and returns its notebook and its exercise file."""
    stem = path.name.strip().removesuffix(".ipynb")
    if not re.fullmatch(r"[^\W_](?:[\w .,-]{0,58}\w)?", stem):
        raise ValueError(
            "A lesson's name has up to 60 letters, digits, spaces and hyphens, as in my-lesson. "
            f"{stem!r} will not do."
        )
    notebook, exercises = path.with_name(f"{stem}.ipynb"), path.with_name(stem + course.SUFFIX)
    for there in (notebook, exercises):
        if there.exists() or there.is_symlink():
            raise ValueError(f"{there} is already there. Choose another name.")
    if (course.COURSE / notebook.name).exists():
        raise ValueError(f"The course has a lesson called {stem}. Choose another name.")

    words = re.split(r"[-_ ]+", stem)
    title, prefix = " ".join(words), "-".join(words).lower()
    path.parent.mkdir(parents=True, exist_ok=True)
    for target, suffix in ((notebook, ".ipynb"), (exercises, course.SUFFIX)):
        text = Path(__file__).with_name(f"template{suffix}").read_text(encoding="utf-8")
        text = text.replace("LESSON", prefix).replace("TITLE", title[0].upper() + title[1:])
        target.write_text(text, encoding="utf-8", newline="\n")
    return [notebook, exercises]


def fingerprint(path: Path) -> str:
    """A digest of what a person writes in the file. Running and saving it changes nothing."""
    if path.suffix != ".ipynb":
        return _digest(path.read_bytes().replace(b"\r\n", b"\n"))
    try:
        cells = read_notebook(path).cells
    except ValueError:  # Damaged, which is an edit too: its owner may want to repair it.
        return _digest(path.read_bytes())
    # Shift+Enter on the last cell adds an empty one.
    written = [(c.cell_type, c.source, c.metadata.get("tags", [])) for c in cells if c.source]
    return _digest(json.dumps(written).encode())


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def _original_files() -> Iterator[tuple[str, Path]]:
    for original in sorted(course.COURSE.rglob("*")):
        name = original.relative_to(course.COURSE)
        if original.is_file() and not any(part.startswith((".", "__")) for part in name.parts):
            yield name.as_posix(), original


def _entry(original: Path) -> dict[str, str]:
    return {"cells": fingerprint(original), "bytes": _digest(original.read_bytes())}


def _copy(original: Path, copy: Path) -> dict[str, str]:
    copy.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(copy, original.read_bytes())
    return _entry(original)


def _read_record(folder: Path) -> Record:
    """The folder's record. One that is missing or damaged reads as the first release's."""
    try:
        entries = json.loads((folder / RECORD).read_bytes()).items()
        return {name: {**entry} for name, entry in entries}
    except (FileNotFoundError, ValueError, AttributeError, TypeError):
        return dict(json.loads(FIRST_RELEASE.read_bytes()))


def _write_record(folder: Path, record: Record) -> None:
    if record != _read_record(folder):
        write_atomically(folder / RECORD, json.dumps(record, indent=1).encode())
