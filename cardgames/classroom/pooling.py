"""Pools a class's results into one estimate, and names every line that it counts or leaves out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from reprlib import repr as brief
from statistics import median_low, multimode

from IPython.display import display

from cardgames import checks
from cardgames.analysis import percent
from cardgames.analysis.estimate import Estimate, share
from cardgames.analysis.result_lines import MOST_TRIALS, Result
from cardgames.classroom import inbox
from cardgames.classroom.exercises.grammar import read_probability
from cardgames.classroom.inbox import Line, comparable
from cardgames.classroom.students import identify
from cardgames.classroom.work import plain
from cardgames.display import charts

_TOTAL = re.compile(
    r"(?i)(?:^|[,;\t|\"])\s*(?:(?:class |grand )?(?:totals?|sum|all|average|mean)"
    r"|(?:iš )?viso|vidurkis|итого|всего|среднее)\s*[:,;\t|\"]"
)


@dataclass(frozen=True, repr=False)
class Pool:
    """The `lines` that were handed in, of which those with no `problem` count."""

    lines: tuple[Line, ...]
    exact: Fraction | float | None = None

    @cached_property
    def counted(self) -> list[tuple[str, Result]]:
        """Each result that counts, with the name on its dot."""
        return [(line.name, result) for _, line, result in _counting(self.lines)]

    @property
    def results(self) -> tuple[Result, ...]:
        """The results that count."""
        return tuple(result for _, result in self.counted)

    @property
    def left_out(self) -> tuple[Line, ...]:
        """The lines that do not count. One with a typed count can be included all the same."""
        return tuple(line for line in self.lines if line.problem)

    @property
    def sent_none(self) -> list[str]:
        """The students who are named in the lines, and who sent no count that is pooled."""
        counting = [line for _, line, _ in _counting(self.lines)]
        counted = {comparable(name) for line in counting for name in (line.student, line.sender)}
        others = {comparable(line.student): line.student for line in self.left_out if line.student}
        return [others[key] for key in sorted(others.keys() - counted)]

    @property
    def estimate(self) -> Estimate:
        """All the hits as a share of all the trials."""
        results = self.results
        return share(sum(one.hits for one in results), sum(one.n for one in results))

    @property
    def findings(self) -> list[str]:
        """The estimate, and where the exact value lies."""
        estimate, n = self.estimate, len(self.results)
        told = [f"{n} result{'s' * (n > 1)} pooled: {estimate}"]
        if self.exact is not None:
            where = "inside" if estimate.low <= self.exact <= estimate.high else "outside"
            told.append(f"The exact value, {percent(self.exact)}, is {where} the interval.")
        return told

    @property
    def warnings(self) -> list[str]:
        """A sentence for each result with at least four times the usual trials, or a quarter."""
        sizes = [one.n for one in self.results]
        usual, total = median_low(sizes or [0]), sum(sizes)
        return [
            f"Check {name}: {one.n:,} trials is far {'more' if one.n > usual else 'fewer'} than "
            f"the usual {usual:,}, and {percent(one.n / total, 0)} of the pool."
            for name, one in self.counted
            if not usual / 4 < one.n < usual * 4
        ]

    @property
    def chart(self) -> charts.Chart:
        """The dot plot, with each student's name."""
        return self.dot_plot(named=True)

    def dot_plot(self, named: bool) -> charts.Chart:
        """The dot plot under its question, with or without the names."""
        questions = (plain(one.question, 150) for one in self.results if one.question)
        title = next(questions, "What did the class find?")
        counts = [(one.hits, one.n) for one in self.results]
        names = [plain(name, 40) for name, _ in self.counted if named]
        return charts.dots(counts, title[:1].upper() + title[1:], exact=self.exact, names=names)

    def __repr__(self) -> str:
        counted = ", ".join(f"{name} ({one.hits} of {one.n})" for name, one in self.counted)
        told = [*(plain(one, 300) for one in topics(self.lines)), *self.findings]
        return "\n".join([*told, f"Counted: {counted}", *self.warnings, *_left_out(self)])

    def _ipython_display_(self) -> None:
        # As two outputs, since a notebook hides the text that comes with a picture.
        display(self.chart)  # type: ignore[no-untyped-call]
        print(self)


def pool(
    handed_in: object,
    exact: object = None,
    *,
    about: str = "",
    columns: Mapping[str, str] | None = None,
    trials: int | None = None,
    include: Iterable[int] = (),
    exclude: Iterable[int] = (),
) -> Pool:
    """The pool of the results in pasted text or a CSV file, beside the `exact` probability.

    Of several questions or rule sets it takes the commonest that has the words `about`.
    `columns` gives headings their roles, and `trials` is what everyone had who gave only hits.
    `include` and `exclude` take the numbers of lines.
    """
    value = None if exact is None else read_probability(exact).value
    trials = None if trials is None else checks.whole("trials", trials, 1, MOST_TRIALS)
    given = checks.instance("columns", columns or {}, dict, '{"Kings": "hits"}').items()
    roles = {one: checks.one_of(f"The role of {one!r}", role, inbox.ROLES) for one, role in given}
    lines, sheets = inbox.read(inbox.pasted_text(handed_in), roles, trials)
    if any(line.problem == inbox.WHICH_COLUMNS for line in lines):
        headings = ", ".join(repr(one) for sheet in sheets for one in sheet.headings if one)
        raise ValueError(
            f"{inbox.WHICH_COLUMNS} The headings are {headings}. Say so with "
            'columns={"A heading": "hits", "Another": "trials"}. '
            'A column can also be "misses", a "count" such as 7 of 30, or "ignore".'
        )
    lines = count_lines(identify(lines, {})[0])
    wanted = dict.fromkeys(checks.listed("include", include, "[3]"), True)
    wanted |= dict.fromkeys(checks.listed("exclude", exclude, "[3]"), False)
    numbers = [line.number if line.result else None for line in lines]
    if strays := wanted.keys() - set(numbers):
        raise ValueError(f"Line {strays.pop()!r} holds no result to include or exclude.")
    choices = {at: wanted[number] for at, number in enumerate(numbers) if number in wanted}
    pooled = judge(lines, str(about), choices, value)
    if not pooled.results:
        advice = "There are no results to pool. Give one a line, like 7 of 30."
        raise ValueError("\n".join([advice, *_left_out(pooled)]))
    return pooled


def count_lines(lines: Iterable[Line]) -> list[Line]:
    """The `lines`, with one for each count in a hand-in line."""
    found = []
    for line in lines:
        counts = [line._replace(result=one) for one in line.work.results] if line.work else [line]
        found += counts or [line._replace(problem="It holds no count.")]
    return found


def judge(
    lines: Sequence[Line],
    about: str = "",
    choices: Mapping[int, bool] | None = None,
    exact: Fraction | None = None,
) -> Pool:
    """The pool of `lines`, with a problem on each one that must not count.

    `choices` says, by place in `lines`, which typed counts the teacher wants in and which out.
    """
    judged, choices = list(lines), choices or {}
    for at, is_in in choices.items():
        if lines[at].typed or not is_in:
            judged[at] = lines[at]._replace(problem="" if is_in else "You left it out.")
    other_topics = partial(_other_topics, known=topics(lines), about=about)
    for rule in (other_topics, _unlike_counts, _totals, _sent_both_ways, _replaced, _same_deals):
        for at, problem in list(rule(judged)):
            if not (lines[at].typed and choices.get(at)):
                judged[at] = lines[at]._replace(problem=problem)
    carried = multimode(one.exact for *_, one in _counting(judged) if one.exact is not None)
    return Pool(tuple(judged), carried[0] if carried and exact is None else exact)


def topics(lines: Sequence[Line]) -> list[str]:
    """The questions and rule sets of the results that may count, the commonest first."""
    named = [result.topic for *_, result in _counting(lines) if result.topic]
    spellings = {comparable(topic): topic for topic in reversed(named)}
    return [spellings[key] for key, _ in Counter(map(comparable, named)).most_common()]


def _counting(lines: Sequence[Line]) -> list[tuple[int, Line, Result]]:
    """The place, the line and the result of each line that has no problem."""
    return [(at, one, one.result) for at, one in enumerate(lines) if one.result and not one.problem]


def _unlike_counts(lines: Sequence[Line]) -> Iterator[tuple[int, str]]:
    """The counts such as "0,23" and "1/14", unless many in the class had that many trials."""
    found = _counting(lines)
    decimals = {at for at, line, _ in found if re.fullmatch(r"0,\d+", line.typed)}
    usual = multimode(one.n for at, _, one in found if at not in decimals)
    for at, line, one in found:
        may_be_date = one.n <= 31 and re.fullmatch(r"\d+ ?[/, ] ?\d+", line.typed)
        if one.n not in usual and (at in decimals or may_be_date):
            yield at, "It could be a decimal, a date or a fraction."


def _totals(lines: Sequence[Line]) -> Iterator[tuple[int, str]]:
    """The rows that are called a total, or add up all those above them, or all the others."""
    typed = [(at, one) for at, line, one in _counting(lines) if line.typed]
    halves = sum(one.hits for _, one in typed) / 2, sum(one.n for _, one in typed) / 2
    above = hits = n = 0
    for at, one in typed:
        sums = [(hits, n)] * (above > 1) + [halves] * (len(typed) > 2)
        if (one.hits, one.n) in sums or _TOTAL.search(lines[at].text):
            yield at, "It looks like a total or an average, not one student's result."
        else:
            above, hits, n = above + 1, hits + one.hits, n + one.n


def _other_topics(lines: Sequence[Line], known: list[str], about: str) -> Iterator[tuple[int, str]]:
    every, words = list(map(comparable, known)), comparable(about)
    wanted = [words] if words in every else [topic for topic in every if words in topic]
    if about and not wanted:
        raise ValueError(f"No result line has {brief(about)} in its question or rules.")
    for at, _, result in _counting(lines):
        if result.topic and comparable(result.topic) not in wanted[:1]:
            yield at, f"It is for another question or rule set: {result.topic}."
        elif not result.topic and len(wanted) > 1:
            yield at, "It does not say which of the questions it is for."


def _sent_both_ways(lines: Sequence[Line]) -> Iterator[tuple[int, str]]:
    """The typed counts of students who have a result line too."""
    written = {
        comparable(name): line.number
        for _, line, result in _counting(lines)
        for name in (line.sender, result.student)
        if name and not line.typed
    }
    for at, line, result in _counting(lines):
        if line.typed and (other := written.get(comparable(result.student))):
            yield at, f"{line.name} has a result line too, in line {other}. Are these other deals?"


def _replaced(lines: Sequence[Line]) -> Iterator[tuple[int, str]]:
    """All but each student's last count. Result lines from other deals are further samples."""
    last: dict[str, Line] = {}
    for at, line, result in reversed(_counting(lines)):
        if result.student and (line.work or not result.deals):
            later = last.setdefault(comparable(result.student), line)
            if later is not line:
                why = f"is from {later.name} too, and the last count stands."
                yield at, f"A duplicate: line {later.number} {why}"


def _same_deals(lines: Sequence[Line]) -> Iterator[tuple[int, str]]:
    """All but the longest run on the same deals."""
    longest: dict[str, Line] = {}
    advice = "Each student needs their own number with the class code."
    for at, line, result in sorted(_counting(lines), key=lambda one: (-one[2].n, -one[0])):
        best = longest.setdefault(comparable(result.deals), line)
        if result.deals and best is not line:
            yield at, f"A duplicate: line {best.number} used the same deals ({best.name}). {advice}"


def _left_out(pooled: Pool) -> Iterator[str]:
    for line in pooled.left_out:
        yield f"Left out line {line.number}: {plain(line.text, 70)}\n    {plain(line.problem, 300)}"
    if countable := [line.number for line in pooled.left_out if line.typed]:
        yield f"To count such a line all the same, give its number: include={countable[:1]}."
    if any(line.problem == inbox.NO_TRIALS for line in pooled.lines):
        yield "If everyone had the same number of trials, say so: trials=30."
