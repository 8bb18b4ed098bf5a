"""A count of hits in trials, and the one line of text that carries it to a pool."""

import re
from dataclasses import dataclass
from fractions import Fraction
from zlib import crc32

from cardgames import checks

# The brackets set the line apart from a chat's names and times, and show when it was cut short.
RESULT_LINE = re.compile(r"\[\s*result\s*\|([^\[\]]*)\]", re.IGNORECASE)
MOST_TRIALS = 10**9
_COUNT = re.compile(r"([0-9]{1,10}) of ([0-9]{1,10})(?: \(exact (0\.[0-9]{6}|1\.0{6})\))?")


@dataclass(frozen=True)
class Result:
    """A student's `hits` in `n` trials, and the `exact` chance of a hit if that is known.

    Equal `deals` mean that the same deals were used.
    """

    hits: int
    n: int
    student: str = ""
    question: str = ""
    rules: str = ""
    deals: str = ""
    exact: float | None = None

    @property
    def topic(self) -> str:
        """The question and the rules."""
        return ", ".join(filter(None, [self.question, self.rules]))


def result_line(
    question: str,
    hits: int,
    n: int,
    *,
    rules: object = "",
    student: object = "",
    seed: object = "",
    exact: float | Fraction | None = None,
) -> str:
    """The line "[result | student | question | rules | deals | 7 of 30 (exact 0.286000)]"."""
    count = "{} of {}".format(*checked_count(hits, n))
    count += "" if exact is None else f" (exact {float(exact):.6f})"
    deals = "" if seed in ("", None) else f"deals {crc32(str(seed).encode()):08x}"
    fields = ["" if field is None else str(field) for field in (student, question, rules, deals)]
    plain = [" ".join(field.translate(str.maketrans("[]|", "()/")).split()) for field in fields]
    return f"[result | {' | '.join(field or '-' for field in plain)} | {count}]"


def read_result_line(line: str) -> Result:
    """The result in a line that `result_line` wrote, wherever it stands in `line`."""
    found = RESULT_LINE.search(line)
    *labels, last = [" ".join(field.split()) for field in (found[1] if found else "").split("|")]
    if len(labels) != 4 or not (count := _COUNT.fullmatch(last)):
        raise ValueError("Part of this result line is missing. Copy it again, from [ to ].")
    hits, n = checked_count(int(count[1]), int(count[2]))
    # A hyphen stands for an empty field, and a chat may have made it a dash.
    student, question, rules, deals = ("" if text in "-–—" else text for text in labels)
    return Result(hits, n, student, question, rules, deals, float(count[3]) if count[3] else None)


def checked_count(hits: object, n: object) -> tuple[int, int]:
    """`hits` and `n`, if that many hits can come from that many trials."""
    n = checks.whole("The number of trials", n, 1, MOST_TRIALS)
    hits = checks.whole("The number of hits", hits, 0, MOST_TRIALS)
    if hits > n:
        raise ValueError(f"{hits} of {n} has more hits than trials. The hits come first: 7 of 30.")
    return hits, n
