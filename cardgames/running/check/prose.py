"""Compares the numbers in a notebook's prose with the Python in the marks beside them.

    stuck with probability 28.6%<!--= exact -->, in less than 10%<!-- given --> of the deals

docs/checking.md has every form.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from textwrap import dedent
from typing import Any

import numpy as np

from cardgames.classroom.exercises.grammar import NUMBER_WORDS, read_number

SPELT = {word: str(n) for word, n in NUMBER_WORDS.items()}
SPELT |= {"hundred": "100", "thousand": "1000", "half": "1/2", "twice": "2"}

PIECES = re.compile(
    r"<!--\s*(?P<kind>=|check\b|given\b)(?P<code>.*?)-->"
    # The rest is not prose: comments, code, link targets, tags, addresses.
    r"|<!--.*?-->|(?P<ticks>`+).*?(?P=ticks)|\]\([^)]*\)|</?[a-zA-Z][^>]*>|\w+://\S+",
    re.S,
)
NUMBER = re.compile(
    r"(?<![\w.])(?>[-−+]?(?:\d+(?:[.,/\u00a0\u202f]\d+)*[¼-¾⅐-⅞]?|[¼-¾⅐-⅞])(?:\s?%)?)(?![♣♦♥♠])"
    rf"|\b(?:{'|'.join(SPELT)})\b",
    re.I,
)
THOUSANDS = re.compile(r"[-−+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
CONFIDENCE = re.compile(r"95\s?% (confidence )?interval")


def has_marks(markdown: str) -> bool:
    """Whether `markdown` has a mark that is worked out."""
    return any(piece["kind"] == "=" for piece in PIECES.finditer(markdown))


def problems(markdown: str, names: dict[str, Any], *, all_marked: bool) -> Iterator[str]:
    """What is untrue in one cell. With `all_marked`, a result with no mark is a problem too."""
    for prose, kind, code in _stretches(markdown):
        numbers = list(NUMBER.finditer(prose))
        covered = 0
        try:
            if kind == "check":
                exec(dedent(code).strip(), names)
            elif kind == "given":
                covered = 1
            elif kind == "=":
                covered = len(numbers)  # A mark that raises is problem enough.
                covered, untruth = _compare(prose, numbers, eval(f"({code}\n)", names))
                if untruth:
                    yield f"“{_ending(prose)}” {untruth}, by <!--={code}-->"
        except Exception as error:
            yield f"{_failing_line(code, error)} raises {error!r}, after “{_ending(prose)}”"
        for number in numbers[: len(numbers) - covered] if all_marked else ():
            if _is_result(number):
                yield (
                    f"“{_ending(prose[: number.end()])}” has no mark. After {number[0]}, write "
                    "<!--= the Python that gives it --> or, if you chose it, <!-- given -->"
                )


def _stretches(markdown: str) -> Iterator[tuple[str, str, str]]:
    """Each mark's kind and code, after the prose that leads up to it. The last has no mark."""
    prose, start = "", 0
    for piece in PIECES.finditer(markdown):
        prose += markdown[start : piece.start()]
        start = piece.end()
        if piece["kind"]:
            yield prose, piece["kind"], piece["code"]
            prose = ""
        else:
            prose += " "
    yield prose + markdown[start:], "", ""


def _compare(prose: str, numbers: list[re.Match[str]], value: Any) -> tuple[int, str]:
    """How many of the last `numbers` the `value` accounts for, and what is wrong, if anything."""
    if isinstance(value, bool | np.bool_):
        return 0, "" if value else "is not true"
    if isinstance(value, str):
        is_said = bool(value) and re.search(
            rf"(?<![\w.]){re.escape(_plain(value))}\W*$", _plain(prose), re.I
        )
        return len(NUMBER.findall(value)), "" if is_said else f"should end in “{value}”"
    values = list(value) if np.iterable(value) else [value]
    if not 0 < len(values) <= len(numbers):
        return len(numbers), f"has {len(numbers)} numbers since the last mark, not {len(values)}"
    pairs = zip((number[0] for number in numbers[-len(values) :]), values, strict=True)
    stale = [
        f"says {said}, and the library gives {_written_like(said, found)}"
        for said, found in pairs
        if not _agrees(said, float(found))
    ]
    return len(values), "; ".join(stale)


def _agrees(said: str, found: float) -> bool:
    """Whether `said` is `found`: exactly if it is a fraction, or else rounded to its digits."""
    digits = SPELT.get(said.lower(), said.replace(",", "") if THOUSANDS.fullmatch(said) else said)
    distance = abs(float(read_number(digits).value) - found)
    if re.search(r"[/¼-¾⅐-⅞]", digits):
        return distance < 1e-12
    step = 10.0 ** -(_decimals(digits) + 2 * ("%" in digits))
    # 12.5% may be rounded either way, but a total of 11½ is neither 11 nor 12.
    return distance < step / 2 * (1 + (1e-9 if step < 1 else -1e-9))


def _written_like(said: str, found: Any) -> str:
    if "%" in said:
        return f"{float(found):.{_decimals(said)}%}"
    return str(found) if isinstance(found, Fraction) and "/" in said else f"{float(found):,.6g}"


def _decimals(number: str) -> int:
    found = re.search(r"[.,](\d+)", number)
    return len(found[1]) if found else 0


def _is_result(number: re.Match[str]) -> bool:
    """Whether `number` looks worked out. Whole numbers, and 2.1 in a heading, are mostly names."""
    if "%" in number[0]:
        return not CONFIDENCE.match(number.string, number.start())
    in_heading = number.string[: number.start()].rpartition("\n")[2].startswith("#")
    return not in_heading and bool(re.search(r"\d[.,/]\d", re.sub(r",\d{3}\b", "", number[0])))


def _plain(text: str) -> str:
    return " ".join(text.replace("*", "").split())


def _ending(prose: str) -> str:
    words = _plain(prose).split()
    return "… " * (len(words) > 10) + " ".join(words[-10:])


def _failing_line(code: str, error: Exception) -> str:
    lines, frame = dedent(code).strip().splitlines() or [""], error.__traceback__
    inner = frame and frame.tb_next
    line = inner.tb_lineno if inner and inner.tb_frame.f_code.co_filename == "<string>" else 1
    return f"`{lines[min(line, len(lines)) - 1].strip()}`"
