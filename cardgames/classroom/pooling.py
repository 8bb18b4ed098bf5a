"""Pools a class's results into one estimate, and names every line that it leaves out."""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from pathlib import Path
from reprlib import repr as brief

from charset_normalizer import from_bytes
from IPython.display import display

from cardgames import checks
from cardgames.analysis.estimate import Estimate, share
from cardgames.analysis.result_lines import Result
from cardgames.analysis.typed import read_probability, tidy
from cardgames.analysis.written import percent
from cardgames.classroom.handed_in import Line, read_lines
from cardgames.classroom.plain import plain
from cardgames.display import charts

MOST_CHARACTERS = 500_000
MOST_LINES = 5_000
SUMS = re.compile(r"(?:class |grand )?(?:totals?|sum|all|average|mean)|iš viso|итого|всего")


@dataclass(frozen=True, repr=False)
class Pool:
    """The `results` that count, and the lines `left_out`, each with its `problem`."""

    results: tuple[Result, ...]
    left_out: tuple[Line, ...]
    exact: Fraction | None = None

    @property
    def estimate(self) -> Estimate:
        """All the hits as a share of all the trials."""
        return share(sum(r.hits for r in self.results), sum(r.n for r in self.results))

    @property
    def topic(self) -> str:
        """The question and the rules, if any result says what they were."""
        return next(filter(None, map(_topic, self.results)), "")

    @property
    def chart(self) -> charts.Chart:
        """The dot plot."""
        title = plain(self.topic, 150) or "What did the class find?"
        return charts.dots([(r.hits, r.n) for r in self.results], title, exact=self.exact)

    def __repr__(self) -> str:
        estimate, n = self.estimate, len(self.results)
        lines = [self.topic, f"{n} result{'s' * (n > 1)} pooled: {estimate}"]
        if self.exact is not None:
            where = "inside" if estimate.low <= self.exact <= estimate.high else "outside"
            lines.append(f"The exact value, {percent(self.exact)}, is {where} the interval.")
        return "\n".join(filter(None, [*lines, _report(self.left_out)]))

    def _ipython_display_(self) -> None:
        # As two outputs, since a notebook hides the text that comes with a picture.
        display(self.chart)  # type: ignore[no-untyped-call]
        print(self)


def pool(handed_in: object, exact: object = None, *, about: str = "") -> Pool:
    """The pool of the results in pasted text or a CSV file, beside the `exact` probability.

    Of several questions or rule sets it takes the commonest that has the words `about`.
    """
    value = None if exact is None else read_probability(exact).value
    lines = _without_sums(_without_decimals(read_lines(_text(handed_in))))
    lines = _one_topic(lines, checks.instance("about", about, str, '"jokers=2"'))
    lines = _without_duplicates(lines)
    results = tuple(line.result for line in lines if line.result)
    left_out = tuple(line for line in lines if not line.result)
    if not results:
        advice = "There are no results to pool. Give one a line, like 7 of 30."
        raise ValueError(f"{advice}\n{_report(left_out)}".strip())
    if len(results) > charts.trials.MOST_DOTS:
        raise ValueError(f"A pool takes {charts.trials.MOST_DOTS:,} results at most. Give fewer.")
    return Pool(results, left_out, value)


def file_text(content: bytes) -> str:
    """The text of a saved file."""
    _within_limit(len(content))
    text = from_bytes(content).best()
    if text is None:
        raise ValueError("This file is not text. In the spreadsheet, choose Save As and then CSV.")
    return str(text)


def _text(handed_in: object) -> str:
    if isinstance(handed_in, str) and re.fullmatch(r"(?i).+\.(csv|tsv|txt|xlsx?|ods)", handed_in):
        handed_in = Path(handed_in)
    if isinstance(handed_in, PathLike):
        path = Path(handed_in).expanduser()
        if not path.is_file():
            raise ValueError(f"There is no file {path.resolve()}. Put it there, or paste its text.")
        with path.open("rb") as file:
            handed_in = file_text(file.read(MOST_CHARACTERS + 1))
    if isinstance(handed_in, list | tuple) and all(isinstance(line, str) for line in handed_in):
        handed_in = "\n".join(handed_in)
    if not isinstance(handed_in, str):
        wanted = 'text such as "7 of 30", a list of such lines, or the name of a CSV file'
        raise TypeError(f"The results must be {wanted}, not {brief(handed_in)}.")
    _within_limit(len(handed_in), len(handed_in.splitlines()))
    return handed_in


def _within_limit(characters: int, lines: int = 0) -> None:
    if characters > MOST_CHARACTERS or lines > MOST_LINES:
        most = f"{MOST_LINES:,} lines and {MOST_CHARACTERS:,} characters"
        raise ValueError(f"That is too much to pool: the limit is {most}. Give just the results.")


def _without_decimals(lines: list[Line]) -> list[Line]:
    """The lines, leaving out "0,23" unless someone else clearly had 23 trials."""
    unsure = {line for line in lines if re.search(r"(?<![\d,])0,\d+$", line.text.strip(' "'))}
    sizes = {line.result.n for line in lines if line.result and line not in unsure}
    return [
        _leave(line, f"It could be a decimal. If it is a count, write 0 of {line.result.n}.")
        if line.result and line in unsure and not line.result.hits and line.result.n not in sizes
        else line
        for line in lines
    ]


def _without_sums(lines: list[Line]) -> list[Line]:
    """The lines, leaving out a spreadsheet's row of totals."""
    kept, counted, hits, n = [], 0, 0, 0
    for line in lines:
        if result := line.result:
            adds_up = counted > 2 and (result.hits, result.n) == (hits, n)
            if adds_up or SUMS.fullmatch(result.student.lower().strip(" :")):
                line = _leave(line, "It is a total or an average, not one student's result.")
            else:
                counted, hits, n = counted + 1, hits + result.hits, n + result.n
        kept.append(line)
    return kept


def _one_topic(lines: list[Line], about: str) -> list[Line]:
    """The lines, leaving out those of other questions and rule sets."""
    topics = Counter(_key(_topic(line.result)) for line in lines if line.result)
    del topics[""]
    wanted = [topic for topic, _ in topics.most_common() if _key(about) in topic]
    if about and not wanted:
        raise ValueError(f"No result line has {brief(about)} in its question or rules.")

    def judged(line: Line) -> Line:
        topic = _topic(line.result) if line.result else ""
        if topic and _key(topic) != wanted[0]:
            return _leave(line, f"It is for another question or rule set: {topic}.")
        if line.result and not topic and len(wanted) > 1:
            return _leave(
                line, 'It does not say which question it is for. Choose one with "about".'
            )
        return line

    return list(map(judged, lines))


def _without_duplicates(lines: list[Line]) -> list[Line]:
    """The lines, keeping the longest run on the same deals, and a student's last typed count."""
    keys = {place: _sample(line.result) for place, line in enumerate(lines) if line.result}
    best: dict[str, tuple[int, int]] = {}
    for place, line in enumerate(lines):
        if line.result:
            rank = (line.result.n if line.result.deals else 0, place)
            best[keys[place]] = max(rank, best.get(keys[place], rank))
    kept = list(lines)
    for place, key in keys.items():
        line, other = lines[place], lines[best[key][1]]
        if not key or other is line or not line.result or not other.result:
            continue
        if _key(line.result.student) == _key(other.result.student) != "":
            why = f"A duplicate: line {other.number} is from {other.result.student} too."
            why += "" if line.result.deals else " If they are two students, change one name."
        else:
            why = (
                f"A duplicate: line {other.number} used the same deals, so they are one sample. "
                "Students get their own deals from the class code with their number."
            )
        kept[place] = _leave(line, why)
    return kept


def _sample(result: Result) -> str:
    """What two lines share if they are the same sample, or "" if there is no telling."""
    return f"[{_key(result.deals)}]" if result.deals else _key(result.student)


def _topic(result: Result) -> str:
    return ", ".join(filter(None, [result.question, result.rules]))


def _key(text: str) -> str:
    """`text` without what a chat may change: case, spaces, quotes and marks of emphasis."""
    return re.sub(r"[\s'\"‘“”_*\\]", "", tidy(text).casefold())


def _leave(line: Line, problem: str) -> Line:
    return Line(line.number, line.text, None, problem)


def _report(left_out: tuple[Line, ...]) -> str:
    """Each line that was left out, with the reason below it."""
    return "\n".join(
        f"Left out line {line.number}: {plain(line.text, 70)}\n    {plain(line.problem, 300)}"
        for line in left_out
    )
