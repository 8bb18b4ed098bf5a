"""Finds the students' results in text from a chat or a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from cardgames.analysis.result_lines import RESULT_LINE, Result, read_result_line
from cardgames.analysis.typed import (
    NUMBER_CELL,
    OF,
    WHOLE,
    checked_count,
    read_count,
    tidy,
    whole_number,
)

LONGEST_LINE = 2_000
MOST_TITLES = 2

# A column's job is the first of these that has a word of its heading.
HEADINGS = {
    "": r"%|per ?cent\w*|share|rate|proportion|frequency|date|timestamp",
    "student": r"(?:sur)?names?|students?|pupils?|id|vardas|pavardė|mokinys|имя|фамилия|ученик",
    "question": r"question|klausimas|вопрос",
    "rules": r"rules?|game|taisyklės|правила",
    "misses": r"miss(?:es|ed)?|failures?|losses|lost|not|no \w+",
    "hits": r"hits?|success(?:es)?|stuck|wins?|won|yes|k|sėkm\w+|успех\w*",
    "trials": r"trials?|tries|attempts|deals|hands|games|draws|total|of|iš|из|n|bandym\w+|попыт\w+",
}
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?"
_DATE = r"\d{1,4}(?:/\d\d?/|\.\d\d?\.|-\d\d?-)\d{1,4}"
_STAMP = re.compile(
    rf"\[[^\[\]]*{_TIME}[^\[\]]*\]|(?:(?:{_DATE}|today|yesterday)(?:,? | at |T))?{_TIME}|{_DATE}",
    re.IGNORECASE,
)
_COUNT = re.compile(
    rf"(?<![\w/])(?<!\d[.,-])(?<!^-)(?<![ :;,]-)({WHOLE})(?: [^\W\d]+){{0,2}}?{OF}({WHOLE})"
    r"(?![\w%]|[./]\d)",
    re.IGNORECASE,
)
_QUOTED = r'"(?:[^"]|"")*+"'
_QUOTED_CELL = re.compile(rf"(?m)^{_QUOTED}(?=[,;\t])|(?<=[,;\t]){_QUOTED}(?=[,;\t\r]|$)")
_INNER_BREAK = "\x1f"
_NUMBER_CELL = re.compile(NUMBER_CELL)
_TURNED_DATE = re.compile(rf"\b\d\d?-[^\W\d]{{3}}\b|\b[^\W\d]{{3}}-\d\d\b|{_DATE}")


class Line(NamedTuple):
    """A line of what was handed in, with its `result` or else the `problem` with it."""

    number: int
    text: str
    result: Result | None = None
    problem: str = ""


class Columns(NamedTuple):
    """What a row of headings says about the rows below it."""

    delimiter: str
    jobs: list[str]


def read_lines(text: str) -> list[Line]:
    """Every line of `text` but blank lines, headings, and a chat's lines of name and time."""
    rows = list(_rows(text))
    lines: list[Line] = []
    columns, sender = None, ""
    for (number, row), (_, below) in zip(rows, [*rows[1:], (0, "")], strict=False):
        if max(len(row), len(below)) > LONGEST_LINE:
            below = ""
        if len(row) > LONGEST_LINE:
            lines.append(Line(number, row, None, f"It is over {LONGEST_LINE:,} characters long."))
        elif headings := _columns(row, below, is_first=not (lines or columns)):
            if columns is None and sum(bool(line.result) for line in lines) <= MOST_TITLES:
                lines = list(map(_above_headings, lines))
            columns = headings
        elif name := _sender(row, below):
            sender = name
        else:
            try:
                lines += [Line(number, row, result) for result in _results(row, columns, sender)]
            except ValueError as error:
                lines.append(Line(number, row, None, str(error)))
            sender = ""
    return lines


def _rows(text: str) -> Iterator[tuple[int, str]]:
    """Each row that is not blank, with its line number. A cell or a result line may span lines."""

    def joined(found: re.Match[str]) -> str:
        return _INNER_BREAK.join(found[0].splitlines())

    text = RESULT_LINE.sub(lambda line: joined(line) if line[0].count("|") == 5 else line[0], text)
    number = 1
    for row in _QUOTED_CELL.sub(joined, text).splitlines():
        if not re.fullmatch(r"(?:sep=)?[ ,;|\"-]*", tidy(row)):
            yield number, row.replace(_INNER_BREAK, " ")
        number += 1 + row.count(_INNER_BREAK)


def _above_headings(line: Line) -> Line:
    """`line`, unless it could be a sheet's title, such as "Class 7/8"."""
    if not line.result or RESULT_LINE.search(line.text) or re.search(r"\d of \d", line.text):
        return line
    return Line(line.number, line.text, None, "It stands above the headings, like a title.")


def _delimiter(row: str) -> str:
    unquoted = re.sub(r'"[^"]*"', "", row)
    return next((mark for mark in "\t;|" if mark in unquoted), ",")


def _cells(row: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True))
    # A spreadsheet may guard a cell as '7/30 or ="7/30", to keep it from turning into a date.
    return [tidy(cell).strip("'=\"") for cell in cells]


def _columns(row: str, below: str, is_first: bool) -> Columns | None:
    """The columns, if `row` holds headings for the row `below`, or at the top of a sheet."""
    delimiter = _delimiter(row)
    cells = _cells(row, delimiter)
    if "[" in row or any(_NUMBER_CELL.fullmatch(cell) or _COUNT.search(cell) for cell in cells):
        return None
    jobs = [_job(cell.replace("_", " ")) for cell in cells]
    known = set(jobs) - {"", "other"}
    fits = sum(map(bool, cells)) > 1 and (is_first or len(_cells(below, delimiter)) > 1)
    return Columns(delimiter, jobs) if fits and (len(known) > 1 or "student" in known) else None


def _job(heading: str) -> str:
    for job, words in HEADINGS.items():
        if re.search(rf"(?<!\w)(?:{words})(?!\w)", heading, re.IGNORECASE):
            return job
    return "other"


def _sender(row: str, below: str) -> str:
    """The name in a line such as "Owl — Today at 10:31", which a chat puts above a message."""
    stamp = _STAMP.search(tidy(row))
    # "Owl 7:30" might be a mistyped count, so it is reported and not passed over.
    if not stamp or re.fullmatch(r"\d+:\d+", stamp[0]) or _STAMP.search(tidy(below)):
        return ""
    rest = _STAMP.sub("", tidy(row)).strip(" ,:-")
    return "" if re.search(r"[\d:;,]", rest) or ":" not in stamp[0] else _name(rest)


def _results(row: str, columns: Columns | None, sender: str) -> Iterator[Result]:
    if "[result" in row.lower() or ("|" in row and "]" in row and "[" not in row):
        for part in re.split(r"(?i)(?=\[result)", row)[1:] or [row]:
            yield read_result_line(part)
    elif columns and not row.startswith("[") and len(cells := _cells(row, columns.delimiter)) > 1:
        yield _from_cells(cells, columns.jobs)
    else:
        yield _from_message(row, sender)


def _from_cells(cells: list[str], jobs: list[str]) -> Result:
    """The result in a row of cells, each under a heading with one of the `jobs`."""
    if any(cells[len(jobs) :]):
        raise ValueError("It has more cells than there are headings.")

    def under(*wanted: str) -> list[str]:
        return [cell for cell, job in zip(cells, jobs, strict=False) if job in wanted and cell]

    def numbers(job: str) -> list[int]:
        found = filter(None, map(_NUMBER_CELL.fullmatch, under(job)))
        return [whole_number(number[1]) for number in found]

    labels = [" ".join(under(job)) for job in ("student", "question", "rules")]
    # The hits are often headed by what was counted, such as "Kings".
    hits = numbers("hits" if "hits" in jobs else "other")
    trials = numbers("trials")
    if "trials" not in jobs and "misses" in jobs:
        trials = [sum(hits) + misses for misses in numbers("misses")]
    elif "trials" not in jobs and "hits" not in jobs:
        hits, trials = hits[:1], hits[1:]
    if len(hits) == len(trials) == 1:
        return Result(*checked_count(hits[0], trials[0]), *labels)
    answers = under("hits", "trials", "other")
    counts = [count for cell in answers for count in _counts(cell)]
    if len(counts) == 1:
        return Result(*counts[0], *labels)
    if len(counts) + len(numbers("hits") + numbers("trials") + numbers("other")) > 1:
        raise ValueError("Its numbers are unclear. Head the columns student, hits and trials.")
    raise _no_count(" ".join(answers))


def _from_message(row: str, sender: str) -> Result:
    """The result in a chat message, or in a row of cells with no headings."""
    text = _STAMP.sub("", tidy(row.strip().replace("\t", ";"))).strip(" ,;|")
    text = text.removeprefix("- ")
    found = list(_COUNT.finditer(text))
    # In "Owl,7/30,100" a comma could end a cell or mark thousands.
    if len(found) > 1 or (found and re.search(r"\?|,\d[^,]*,\d{3}\b", text)):
        raise ValueError("It is not clear what its result is. Leave one count, like 7 of 30.")
    if found:
        return Result(*_counts(text)[0], _name(text[: found[0].start()]) or sender)
    before, rest = re.split(r"(.*(?::| - ))", text)[-2:] if re.search(":| - ", text) else ("", text)
    cells = [cell for cell in _cells(rest, _delimiter(rest)) if cell]
    numbers = [cell for cell in cells if _NUMBER_CELL.fullmatch(cell)]
    name = _name(before) or " ".join(cell for cell in cells if re.match(r"[^\W\d]", cell)) or sender
    if len(cells) == 1 and re.fullmatch(r"\d+[ ,;] ?\d+", cells[0]):
        return Result(*read_count(cells[0]), name)
    if len(cells) == 2 and _NUMBER_CELL.fullmatch(cells[0]) and _COUNT.fullmatch(cells[1]):
        return Result(*_counts(cells[1])[0], cells[0])
    if len(numbers) > 2:
        raise ValueError("It has too many numbers. Add the headings student, hits and trials.")
    if len(numbers) < 2:
        raise _no_count("" if ":" in row else row)
    return Result(*read_count(";".join(numbers)), name)


def _counts(text: str) -> list[tuple[int, int]]:
    """The counts written out in `text`, or the one that it is, as "7;30"."""
    if re.fullmatch(r"\d+ ?[;,] ?\d+", text):
        return [read_count(text)]
    return [read_count(";".join(pair)) for pair in _COUNT.findall(text)]


def _name(before: str) -> str:
    """The student's name in the text `before` their count, or "" if it is just a sentence."""
    name, colon, _ = re.sub(r"(?i)^from (.*) to everyone", r"\1", before.strip()).partition(":")
    marked = colon or name.endswith(("-", ",", ";", "|", '"'))
    words = re.sub(r'[,;|"]', " ", name).strip(" -").split()
    return " ".join(words) if marked or not any(word[0].islower() for word in words) else ""


def _no_count(text: str) -> ValueError:
    if _TURNED_DATE.search(text):
        return ValueError(
            "It has a date and no count. A spreadsheet makes 7/30 a date: use 7 of 30."
        )
    return ValueError("It has no count. Write two whole numbers, like 7 of 30.")
