"""Reads what a class hands in: a pasted chat, a spreadsheet or a form, one row at a time."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from cardgames import checks
from cardgames.analysis.result_lines import RESULT_LINE, Result, checked_count, read_result_line
from cardgames.classroom.exercises.grammar import tidy
from cardgames.classroom.work import Work, find_work_lines, plain

MOST_CHARACTERS = 2_000_000
MOST_LINES = 20_000
# Western cp1252 is missing on purpose: with it, Lithuanian is misread.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1251", "cp1257")

WHICH_COLUMNS = "Which of the columns hold the hits and the trials?"
NO_TRIALS = "A number alone is no count. How many trials did everyone have?"
NO_COUNT = "It has no count. Write two whole numbers, like 7 of 30."
TALK = "It may be talk and not a result. A result is a name and a count: Owl: 7 of 30."

# The roles that a column can have, each with the headings that say so.
ROLES = {
    "ignore": r"date|time|timestamp|data|дата|id|nr\.?",
    "student": r"(your |full |first |last )?(nick|sur|user)?name|(student|pupil)( name| number)?"
    r"|vardas|pavardė|mokinys|имя|фамилия|ученик",
    "hits": r"hits|successes|sėkmės|успехи",
    "trials": r"trials|tries|attempts|deals|hands|out of|n|bandymai|попытки",
    "misses": r"misses|failures",
    "count": r"(your )?(result|answer|count)|rezultatas|результат",
    "question": r"question|rules|klausimas|taisyklės|вопрос|правила",
}

_WHOLE = "|".join([*(rf"[1-9]\d{{0,2}}(?:[{mark}]\d{{3}}){{1,3}}" for mark in ",. '"), r"\d{1,12}"])
_NUMBER = rf"({_WHOLE})(?:[.,]00?)?"  # A spreadsheet may write 7 as 7.0 or 7,00.
_OF = r"(?: times)? ?(?:/|out of|of|in|iš|из) ?"
_COUNT = re.compile(rf"(?i)(?<![\w/-])(?<!\d[.,])({_WHOLE}){_OF}({_WHOLE})(?![\w%]|[./]\d)")
_PAIR = re.compile(rf"{_NUMBER} ?[;|] ?{_NUMBER}|(\d{{1,12}})(?: ?, ?| )(\d{{1,12}})")
# What may follow a count: a unit, its percentage, and signs or emoji.
_AFTER_COUNT = re.compile(r"(?: hands| deals)?(?: ?[(=;|,] ?[\d.,]{1,20} ?%)?[^\w?%]{0,20}$")

_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?(?: (?:GMT|UTC|[A-Z]{1,2}[DES]T)\b[-+:\d]*)?"
_DAY = r"\d{1,4}(?:[/.-]\d{1,4}){1,2}|today|yesterday|\b(?:mon|tues?|wed|thu|fri|\w{3,6}day)"
_STAMP = re.compile(rf"(?i)\[[^\[\]]*{_TIME}[^\[\]]*\]|(?:(?:{_DAY})(?:,? | at |T))?{_TIME}")
_DATE = re.compile(r"\b\d\d?-[^\W\d]{3}\b|\b[^\W\d]{3}-\d\d\b|\d([/.-])\d\d?\1\d")
# A name has up to four words. In "sorry, 5 of 6" the comma belongs to a sentence, and ends no name.
_NAME = r"\d+(?=: )|(?![\d./ -]+[:;,|])(?:[^\s:;,|?]+ ){0,3}?[^\s:;,|?]+"
_NAMED = re.compile(rf"({_NAME}) ?(:| - |[;|]|,(?! \d+ ?[^\d ,]))(.*)")
# A line that a widget wrote, whole or damaged. While a row is read, the mark stands in its place.
_WRITTEN, _MARK = re.compile(r"(?i)\[\s*(?:work|result)\s*\|[^\[\]]*\]?|CGW\d+-\w*"), "\ue000"
_FILE_NAME = re.compile(r"(?i).+\.([ct]sv|txt|xlsx?|ods|zip)")
_QUOTED = r'"(?:[^"]|"")*+"'
_QUOTED_CELL = re.compile(rf"(?m)^{_QUOTED}(?=[,;\t])|(?<=[,;\t]){_QUOTED}(?=[,;\t]|$)")


class Line(NamedTuple):
    """A hand-in line's `work`, a `result`, or neither. With a `problem` a result does not count.

    `typed` is a count as a student typed it. `is_written` says that a widget wrote the line.
    """

    number: int
    text: str
    result: Result | None = None
    problem: str = ""
    sender: str = ""
    typed: str = ""
    work: Work | None = None
    is_written: bool = False

    @property
    def student(self) -> str:
        """The name that the line gives, or else its sender's, or else the student's number."""
        named = self.work or self.result
        own = named.student if named else ""
        return plain((self.sender or f"Student {own}") if own.isdigit() else own or self.sender, 90)

    @property
    def name(self) -> str:
        """The student's name, or else the number of the line."""
        return self.student or f"line {self.number}"


class Sheet(NamedTuple):
    """A spreadsheet's `headings`, and the role of each column, or "" where it is not known."""

    delimiter: str
    headings: list[str]
    roles: list[str]

    def by_role(self, row: str) -> dict[str, str]:
        """The cells of `row` under their roles. A first name and a surname are joined."""
        found = dict.fromkeys(self.roles, "")
        for role, cell in zip(self.roles, _cells(row, self.delimiter), strict=False):
            found[role] = f"{found[role]} {cell}".strip()
        return found


def pasted_text(handed_in: object) -> str:
    """The text of a string, a list of lines or a file."""
    is_file_name = isinstance(handed_in, str) and _FILE_NAME.fullmatch(handed_in)
    if is_file_name or isinstance(handed_in, PathLike):
        path = Path(str(handed_in)).expanduser()
        if not path.is_file():
            raise ValueError(f"There is no file {path.resolve()}. Put it there, or paste its text.")
        return file_text(path.read_bytes())
    if isinstance(handed_in, list | tuple) and all(isinstance(line, str) for line in handed_in):
        return "\n".join(handed_in)
    return checks.instance("What was handed in", handed_in, str, '"Owl: 7 of 30" or "class.csv"')


def file_text(content: bytes) -> str:
    """The text of a saved file."""
    import chardet  # It is large, and pasted text does not need it.

    if content.startswith(b"PK\x03\x04"):
        raise ValueError(
            "This is a zip file or a workbook. Unzip a zip file, and add the CSV file inside it. "
            "Save a workbook as CSV UTF-8."
        )
    found = chardet.detect(content, max_bytes=MOST_CHARACTERS, include_encodings=ENCODINGS)
    if found["encoding"] is None:
        raise ValueError("This file is not text. In the spreadsheet, save it as CSV UTF-8.")
    return content.decode(found["encoding"], errors="replace")


def comparable(text: str) -> str:
    """`text` without what a chat may change: case, spaces, quotes and marks of emphasis."""
    return re.sub(r"[\s'\"‘“”_*\\]", "", tidy(text).casefold())


def read(
    text: str, columns: Mapping[str, str] | None = None, trials: int | None = None
) -> tuple[list[Line], list[Sheet]]:
    """The lines in `text`, and the spreadsheets that it holds.

    The teacher may give the roles of `columns` by heading, and the `trials` that everyone had.
    """
    whole = dict(_rows(text))
    # No row of counts is as long as this, and the cut keeps the patterns quick.
    rows = [(number, _WRITTEN.sub(_MARK, row)[:2_000]) for number, row in whole.items()]
    sheets = _sheets(rows, {comparable(one): role for one, role in (columns or {}).items()})
    lines: list[Line] = []
    sheet, sender, is_first, is_sure = None, "", False, True
    for (number, row), (_, below) in pairwise([*rows, (0, "")]):
        if number in sheets:
            sheet, sender = sheets[number], ""
        elif name := _sender(row, below):
            sheet, sender, is_first, is_sure = None, name, True, True
        else:
            sender = "" if _STAMP.match(row) else sender
            line = Line(number, whole[number], sender=sender if is_sure else "")
            found = _read_row(line, row, sheet, trials, is_first)
            if sender and found[0].typed and not found[0].student:
                doubt = f"It is not clear whether {plain(sender, 40)} or someone else sent it."
                found = [found[0]._replace(problem=doubt)]
            lines += found
            # A row with digits that we cannot read may be the next sender's name and time.
            is_sure = is_sure and not (found[0].problem and re.search(r"\d", row))
            is_first = False
    return lines, list(sheets.values())


def _rows(text: str) -> Iterator[tuple[int, str]]:
    """Each row that is not blank, with its number. A cell or a widget's line may be wrapped."""
    if len(text) > MOST_CHARACTERS or len(text.splitlines()) > MOST_LINES:
        most = f"{MOST_LINES:,} lines and {MOST_CHARACTERS:,} characters"
        raise ValueError(f"That is too much: the limit is {most}. Give one class at a time.")
    text, inner_break = "\n".join(text.splitlines()), "\r"
    spans = [(found.start, found.end) for found in find_work_lines(text)]
    spans += [found.span() for found in RESULT_LINE.finditer(text) if found[0].count("|") == 5]
    spans += [found.span() for found in _QUOTED_CELL.finditer(text)]
    letters = list(text)
    for start, end in spans:
        letters[start:end] = text[start:end].replace("\n", inner_break)
    number = 1
    for row in "".join(letters).split("\n"):
        if not re.fullmatch(r"(?:sep=)?[\s,;|\"\ufeff-]*", row):
            yield number, row.replace(inner_break, " ").lstrip("\ufeff")
        number += 1 + row.count(inner_break)


def _sheets(rows: Sequence[tuple[int, str]], chosen: Mapping[str, str]) -> dict[int, Sheet]:
    """Each spreadsheet, under the number of the row that holds its headings."""
    tops: list[int] = []
    for at, ((_, row), (_, below)) in enumerate(pairwise(rows)):
        # Within a sheet, "Owl,absent" looks like headings too, so only known ones start another.
        if _is_headings(row, "" if tops else below):
            tops.append(at)
    return {
        rows[top][0]: _sheet(rows[top][1], [row for _, row in rows[top + 1 : end]], chosen)
        for top, end in pairwise([*tops, len(rows)])
    }


def _is_headings(row: str, below: str) -> bool:
    cells = _cells(row)
    if sum(map(bool, cells)) < 2 or any(map(_is_value, cells)) or _STAMP.search(" ".join(cells)):
        return False
    values = _cells(below, _delimiter(row))
    fits = len(values) == len(cells) and any(map(_is_value, values)) and ": " not in row + below
    return fits or any(_role(cell) not in ("", "ignore", "count") for cell in cells)


def _sheet(top: str, rows: Sequence[str], chosen: Mapping[str, str]) -> Sheet:
    """The sheet below the headings `top`. A column gets a role only if there is no doubt of it."""
    headings, delimiter = _cells(top), _delimiter(top)
    given = [chosen.get(comparable(heading), "") for heading in headings]
    roles = [role or _role(heading) for role, heading in zip(given, headings, strict=True)]
    numbers: dict[int, list[str]] = {}
    for row in (row for row in rows if _MARK not in row):
        for at, cell in zip(range(len(roles)), _cells(row, delimiter), strict=False):
            if roles[at] not in ("ignore", "student", "question") and _has_number(cell):
                numbers.setdefault(at, []).append(cell)
    is_alone = len(numbers) == 1 and not {"trials", "misses"} & set(roles)
    for at, role in enumerate(roles):
        cells = numbers.get(at, [])
        counts = [found[0] for found in map(_COUNT.search, cells) if found]
        # 1/4 may be a date or a quiz's marks. So a column of counts needs two of three signs:
        # a known heading, no other column of numbers, and words as in "7 of 30".
        signs = bool(role) + is_alone + any("/" not in count for count in counts)
        if not given[at] and (role == "count" or (is_alone and cells)):
            are_counts = (counts or any(map(_DATE.search, cells))) and signs >= 2
            are_hits = is_alone and any(re.fullmatch(_NUMBER, cell) for cell in cells)
            roles[at] = "count" if are_counts else "hits" if are_hits else ""
    return Sheet(delimiter, headings, roles)


def _role(heading: str) -> str:
    words = heading.casefold().replace("_", " ").strip(" :?*")
    return next((role for role, names in ROLES.items() if re.fullmatch(names, words)), "")


def _delimiter(row: str) -> str:
    unquoted = re.sub(r'"[^"]*"', "", row)
    return next((mark for mark in "\t;|" if mark in unquoted), ",")


def _cells(row: str, delimiter: str = "") -> list[str]:
    cells = next(csv.reader([row], delimiter=delimiter or _delimiter(row), skipinitialspace=True))
    # A spreadsheet may guard a cell as '7/30 or ="7/30", to keep it from turning into a date.
    return [tidy(cell).strip("'=\"") for cell in cells]


def _is_value(cell: str) -> bool:
    is_number = re.fullmatch(_NUMBER, cell) or _PAIR.fullmatch(cell)
    return bool(is_number or _COUNT.search(cell)) or _MARK in cell


def _has_number(cell: str) -> bool:
    return bool(re.search(r"\b\d+\b", _STAMP.sub("", cell))) and "@" not in cell


def _count_in_cells(row: str, sheet: Sheet, trials: int | None) -> str:
    """The count in a row of `sheet`, as a student would have typed it."""
    if any(_cells(row, sheet.delimiter)[len(sheet.roles) :]):
        raise ValueError("It has more cells than there are headings.")
    cells = sheet.by_role(row)
    roles = sorted(role for role in sheet.roles if role in ("count", "hits", "misses", "trials"))
    if roles == ["count"] or (roles == ["hits"] and (trials or not _has_number(cells.get("", "")))):
        return cells[roles[0]]
    if " ".join(roles) not in ("hits trials", "hits misses", "hits misses trials"):
        is_empty = not any(_has_number(cells.get(role, "")) for role in ("", *roles))
        raise ValueError(NO_COUNT if is_empty else WHICH_COLUMNS)
    numbers = {role: _whole(cells[role]) for role in roles}
    if "misses" in numbers:
        both = numbers["hits"] + numbers["misses"]
        if numbers.setdefault("trials", both) != both:
            raise ValueError("Its hits and misses do not add up to its trials.")
    return "{hits} of {trials}".format_map(numbers)


def _sender(row: str, below: str) -> str:
    """The name in a row such as "Owl — Today at 10:31", which a chat puts above a message."""
    if not below or not (stamp := _STAMP.search(tidy(row))):
        return ""
    # "Owl 7:30" might be a mistyped count, unless a message follows it.
    if _STAMP.search(below) or (re.fullmatch(r"\d+:\d+", stamp[0]) and ": " in below):
        return ""
    name = _unstamped(row).rstrip(":, ")
    return name if re.fullmatch(r"[^\W\d][^:;,/\[]*", name) and not _is_value(name) else ""


def _unstamped(row: str) -> str:
    text = _STAMP.sub("", tidy(row.strip().replace("\t", ";"))).removeprefix('""').strip(" ,;|")
    return re.sub(r"(?i)^from (.*) to everyone", r"\1", re.sub("^- | -$", "", text))


def _read_row(
    line: Line, row: str, sheet: Sheet | None, trials: int | None, is_first: bool
) -> list[Line]:
    """The lines that a widget wrote in `row`, or else its typed count, or why it has neither."""
    width = len(_cells(row, sheet.delimiter)) if sheet else 0
    # A chat may be pasted below a sheet.
    if sheet and (width >= len(sheet.roles) or (width > 1 and ": " not in row)):
        cells = sheet.by_role(row)
        name, mark, words = cells.get("student", ""), ":", ""
    else:
        sheet, cells, text = None, {}, _unstamped(row).replace('"', "")
        named = _NAMED.fullmatch(text)
        has_name = named and not _COUNT.search(named[1])
        name, mark, words = named.groups() if named and has_name else ("", "", text)
        # Right below a sender, the "Result" of "Result: 7 of 30" is a label and no name.
        name = line.sender if is_first or not name else name
        # In "Owl,7/30,100" the second comma ends a cell too, and marks no thousands.
        words = words.replace(",", ";") if mark == "," else words
    name = "" if name.casefold() == "anonymous" else name.strip()
    # In "Sorry, here it is" the first word is no sender.
    line = line._replace(sender=name) if mark == ":" or words.strip() == _MARK else line
    if written := list(_written(line._replace(is_written=True))):
        return written
    try:
        words = _count_in_cells(row, sheet, trials) if sheet else words
        typed = _AFTER_COUNT.sub("", words.strip(" *_"))
        hits, n, is_talk = _count(typed, trials, in_cell=bool(sheet))
    except ValueError as error:
        return [line._replace(problem=str(error))]
    result = Result(hits, n, name, cells.get("question", ""))
    return [line._replace(result=result, sender=name, problem=TALK * is_talk, typed=typed)]


def _written(line: Line) -> Iterator[Line]:
    """The hand-in lines and the result lines in the text of `line`, whole or damaged."""
    for found in find_work_lines(line.text):
        yield line._replace(work=found.work, problem=found.problem)
    for part in re.split(r"(?i)(?=\[\s*result\s*\|)", line.text)[1:]:
        try:
            yield line._replace(result=read_result_line(part))
        except ValueError as error:
            yield line._replace(problem=str(error))


def _count(typed: str, trials: int | None, in_cell: bool) -> tuple[int, int, bool]:
    """The hits and the trials in `typed`, and whether other words stand around them."""
    counts = list(_COUNT.finditer(typed))
    if len(counts) > 1:
        raise ValueError("It is not clear what its result is. Leave one count, like 7 of 30.")
    if found := counts[0] if counts else _PAIR.fullmatch(typed):
        hits, n = map(_whole, filter(None, found.groups()))
        return *checked_count(hits, n), found[0] != typed or "in" in typed
    # In a chat, a number among words is most likely talk, and not worth a question about trials.
    words = r"(?:\D* )?(\d+)(?: \D*)?" if trials or in_cell else _NUMBER
    if found := re.fullmatch(_NUMBER, typed) or re.fullmatch(words, typed):
        if trials is None:
            raise ValueError(NO_TRIALS)
        return *checked_count(_whole(found[1]), trials), found[0] != found[1] and " " in typed
    raise ValueError(NO_COUNT + " A spreadsheet makes 7/30 a date." * bool(_DATE.search(typed)))


def _whole(cell: str) -> int:
    if not (found := re.fullmatch(_NUMBER, cell)):
        raise ValueError(NO_COUNT)
    return int(re.sub(r"\D", "", found[1]))
