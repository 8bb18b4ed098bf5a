"""Compares a cell's outputs (text, pictures, states and answers), and words each failure."""

import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from difflib import unified_diff
from io import BytesIO
from itertools import zip_longest
from pathlib import Path
from tempfile import NamedTemporaryFile
from textwrap import indent, shorten
from typing import Any
from zlib import crc32

import numpy as np
from nbformat import NotebookNode
from nbval.plugin import coalesce_streams
from PIL import Image

from cardgames.display.host import WIDGET_VIEW
from cardgames.running.check import PICTURES, RECORD

Outputs = Sequence[Any]
# Pictures other than figures are compared by the mean colours of squares this many pixels wide,
# which may differ by this many of 255 levels. Another engine for fonts moves them by up to 26.
SQUARE, LEVELS = 6, 40
# What differs on every run of any notebook: where an object or a cell's code happens to lie.
ACCIDENTS = {r" at 0x[0-9a-fA-F]+": "", r"(?m)^.*ipykernel_\d+[\\/]\d+\.py": "cell"}


def text(outputs: Outputs) -> list[str]:
    """The lines of text in `outputs`, in each of the forms that they have."""
    pieces = []
    for output in outputs:
        pieces += [output[key] for key in ("text", "ename", "evalue") if key in output]
        data = output.get("data", {})
        pieces += [data[kind] for kind in sorted(data) if kind not in (*PICTURES, WIDGET_VIEW)]
    return [line for piece in pieces for line in _without_accidents(str(piece)).splitlines()]


def drop_accidents(output: Any) -> None:
    """Takes the ACCIDENTS out of `output`, so that every run stores the same file."""
    for holder, key in ((output, "text"), (output.get("data", {}), "text/plain")):
        if key in holder:
            holder[key] = _without_accidents(holder[key])


def _without_accidents(words: str) -> str:
    for pattern, replacement in ACCIDENTS.items():
        words = re.sub(pattern, replacement, words)
    return words


def recorded(outputs: Outputs, key: str) -> list[str]:
    """The lines that the probe recorded of `outputs`: "figure", "state" or "answer"."""
    found = [_record(output)[key] for output in outputs if key in _record(output)]
    if key == "answer":
        found = [b64decode(answer).decode().splitlines() for answer in found]
    return [line for lines in found for line in lines]


def has_records(outputs: Outputs) -> bool:
    """Whether the probe recorded anything of `outputs`."""
    return any(map(_record, outputs))


def sign_picture(output: Any) -> None:
    """Ties a picture's description to the picture, which someone may later swap for another."""
    if "figure" in _record(output):
        _record(output)["checksum"] = crc32(_picture(output))


def text_differences(stored: Outputs, fresh: Outputs) -> Iterator[str]:
    """A paragraph if the text differs. As in nbval, the order of the streams does not count."""
    old, new = (
        text(sorted(coalesce_streams(outputs), key=lambda output: output.get("name", "")))
        for outputs in (stored, fresh)
    )
    if old != new:
        yield f"The text differs.\n{diff(old, new)}"


def differences(stored: Outputs, fresh: Outputs) -> Iterator[str]:
    """A paragraph for each way in which the `fresh` outputs differ, other than in their text."""
    for key, subject in (
        ("answer", "The answer, its worked solution or a hint"),
        ("state", "The widget's first state"),
    ):
        if (old := recorded(stored, key)) != (new := recorded(fresh, key)):
            yield f"{subject} differs.\n{diff(old, new)}"
    pictures = ([output for output in outputs if _picture(output)] for outputs in (stored, fresh))
    for before, after in zip_longest(*pictures):
        if before is None or after is None:
            yield "A picture is new." if before is None else "A picture is gone."
        elif how := _how_pictures_differ(before, after):
            both = _side_by_side(_image(before), _image(after))
            yield f"The picture differs. Old and new are side by side in {both}\n{how}"


def diff(old: list[str], new: list[str]) -> str:
    """The lines that differ, with - before the stored ones and + before the new ones."""
    return "\n".join(list(unified_diff(old, new, "stored", "now", n=1, lineterm=""))[:40])


def failure(path: Path, notebook: NotebookNode, place: int, paragraphs: list[str]) -> str:
    """The `paragraphs`, under the name of the lesson, the part and the cell at `place`."""
    cell = notebook.cells[place]
    prose = "\n".join(c.source for c in notebook.cells[: place + 1] if c.cell_type == "markdown")
    headings = re.findall(r"(?m)^##? +(.+)", re.sub(r"(?s)```.*?```|<!--.*?-->", "", prose))
    part = f", part “{headings[-1].strip()}”" if headings else ""
    beginning = shorten(cell.source.strip().partition("\n")[0], 70, placeholder=" …")
    where = f"{path.name}{part}, cell {place + 1}: {beginning}"
    return "\n".join([where, *(indent(paragraph, "  ") for paragraph in paragraphs)])


def _side_by_side(old: Image.Image, new: Image.Image) -> str:
    """The name of a temporary file that shows `old` on the left and `new` on the right."""
    both = Image.new("RGB", (old.width + 20 + new.width, max(old.height, new.height)), "grey")
    both.paste(old)
    both.paste(new, (both.width - new.width, 0))
    with NamedTemporaryFile(prefix="cardgames-", suffix=".png", delete=False) as file:
        both.save(file, "PNG")
    return file.name


def _how_pictures_differ(before: Any, after: Any) -> str:
    checksum = crc32(_picture(before))
    if _record(before).get("checksum", checksum) != checksum:
        return "The old one is not the picture that refresh stored."
    old, new = (recorded([one], "figure") for one in (before, after))
    if old != new:
        return diff(old, new)
    is_same = "figure" in _record(after) or _look_alike(before, after)
    return "" if is_same else "Its shapes or colours have changed."


def _look_alike(before: Any, after: Any) -> bool:
    old, new = _image(before), _image(after)
    if not np.allclose(old.size, new.size, rtol=0.03):
        return False
    size = max(old.width // SQUARE, 1), max(old.height // SQUARE, 1)
    squares = [np.asarray(one.resize(size, Image.Resampling.BILINEAR), int) for one in (old, new)]
    return bool(np.abs(squares[0] - squares[1]).max() <= LEVELS)


def _record(output: Any) -> Any:
    return output.get("metadata", {}).get(RECORD, {})


def _picture(output: Any) -> bytes:
    data = output.get("data", {})
    return b64decode(next((data[kind] for kind in PICTURES if kind in data), ""))


def _image(output: Any) -> Image.Image:
    picture = Image.open(BytesIO(_picture(output))).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
