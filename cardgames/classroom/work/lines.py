"""A student's work as one line of text. docs/formats.md describes the format."""

import json
import re
import zlib
from typing import Any, NamedTuple

from cardgames.analysis.result_lines import Result, checked_count
from cardgames.checks import from_letters, to_letters
from cardgames.classroom.work.records import FINISHED, MOST_TRIES, Attempts, Try, Work
from cardgames.display.host import result_id, stored_result

FORMAT = 2
LONGEST_LINE = 990  # Some chats take only 1,000 characters in a message.
LONGEST_NAME = 40
_DAMAGED = "This hand-in line is cut short or mistyped. Copy it again, from [ to ]."

# Wrapping puts spaces, hyphens and invisible marks anywhere. A quoted mail adds ">", Markdown "\".
_NOISE = r"\s>\\\u00ad\u200b-\u200f\u2060\ufeff"
_DASH = r"\u2010-\u2015-"
_GAP = f"[{_NOISE}]*+"
_HEAD = _GAP.join([r"\[", *"work", r"\|"])
_CODE = _GAP.join([*"CGW", "(?P<version>[0-9]{1,4})", f"[{_DASH}]"])
_LETTERS = rf"(?P<letters>[A-Z0-9{_NOISE}{_DASH}]*+\]|[A-Z0-9]*)"
# The second form is a line that was cut before its code.
_LINE = re.compile(
    rf"(?:{_HEAD}[^\[\]]{{0,120}}?|\b){_CODE}{_LETTERS}|{_HEAD}[^\[\]\n]*\]?", re.IGNORECASE
)


class Found(NamedTuple):
    """A hand-in line at `text[start:end]`, with its `work` or else the `problem` with it."""

    start: int
    end: int
    work: Work | None
    problem: str = ""


def work_line(work: Work) -> str:
    """The line that hands in `work`. A long one leaves out long answers, and then all answers."""
    for longest_text in (200, 20, 0):
        if len(line := _line(work, longest_text)) <= LONGEST_LINE:
            break
    return line


def find_work_lines(text: str) -> list[Found]:
    """Every hand-in line in `text`, which may be a whole chat or spreadsheet."""
    found = []
    for line in _LINE.finditer(text):
        try:
            found.append(Found(*line.span(), _read(int(line["version"] or 1), line["letters"])))
        except ValueError as error:
            found.append(Found(*line.span(), None, str(error)))
    return found


def plain(text: str, most: int) -> str:
    """`text` on one line of `most` characters, with no control codes for a notebook to obey."""
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _line(work: Work, longest_text: int) -> str:
    student = plain(work.student, LONGEST_NAME)
    exercises, guesses, finished, results = {}, {}, [], []
    for id_, record in sorted(work.records.items()):
        match record:
            case {"tries": tries, "opened": opened, "right": right}:
                if not longest_text:
                    # The first try and the last say whether it was right at once, later or never.
                    tries = tries[:1] + tries[1:][-1:]
                # A text goes whole or not at all: half of one would be judged differently.
                short = [[text if len(text) <= longest_text else "", mark] for text, mark in tries]
                exercises[id_] = [int(opened), int(right), *short]
            case {"guess": [text, mark]}:
                guesses[id_] = [plain(text, max(longest_text, 10)), mark]
            case {"result": result}:
                results.append(result)
            case {"done": True}:
                finished.append(id_)
    content = [student, work.lesson, exercises, guesses, finished, results, work.owner]
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    letters = to_letters(zlib.compress(text.encode(), 9, wbits=-15))
    return f"[work | {_label(student)} | {_label(work.lesson)} | CGW{FORMAT}-{letters}]"


def _label(words: str) -> str:
    """`words` for people to tell lines apart by, with nothing that a chat or the reader acts on."""
    return plain(re.sub(r"(?i)[^\w-]|_|c\W*g\W*w", " ", words), 22) or "-"


def _read(version: int, letters: str | None) -> Work:
    if not 1 <= version <= FORMAT:
        raise ValueError(
            f"This hand-in line says it has format {version}, and this release reads formats up "
            f"to {FORMAT}. Copy it again, or upgrade cardgames."
        )
    try:
        body = from_letters(re.sub("[^A-Z0-9]", "", (letters or "").upper()))
        # The limit keeps a few letters from unpacking into more than memory holds.
        return _work(json.loads(zlib.decompressobj(wbits=-15).decompress(body, 200_000)), version)
    except (ValueError, TypeError, AttributeError, RecursionError, zlib.error):
        raise ValueError(_DAMAGED) from None


def _work(content: Any, version: int) -> Work:
    content = [*content, ""] if version == 1 else content
    student, lesson, exercises, guesses, finished, results, owner = content
    records = dict.fromkeys(_texts(*finished), FINISHED)
    for id_, (opened, right, *tries) in exercises.items():
        kept = tuple(Try(*_texts(*one)) for one in tries[:MOST_TRIES])
        records[id_] = Attempts(kept, bool(opened), bool(right)).record()
    for id_, (text, mark) in guesses.items():
        records[id_] = {"done": True, "guess": _texts(text, mark)}
    for hits, n, question, rules, deals, *exact in results:
        if not all(0 <= chance <= 1 for chance in exact):
            raise ValueError("A chance is between 0 and 1.")
        result = Result(*checked_count(hits, n), "", *_texts(question, rules, deals), *exact)
        records[result_id(result)] = stored_result(result)
    student, lesson, owner = _texts(student, lesson, owner)
    return Work(plain(student, LONGEST_NAME), lesson, records, owner)


def _texts(*values: Any) -> list[Any]:
    """The `values`, if each is text. Anyone can write a line with a right checksum."""
    return [value.encode().decode() for value in values]
