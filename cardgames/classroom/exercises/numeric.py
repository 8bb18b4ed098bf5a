"""Exercises whose answer is a number, a probability or a count."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import floor, log10

from cardgames import checks
from cardgames.analysis import exactly
from cardgames.analysis.result_lines import checked_count
from cardgames.classroom.exercises import arithmetic, grammar
from cardgames.classroom.exercises.arithmetic import Reading, significant
from cardgames.classroom.exercises.base import TRY_AGAIN, Exercise
from cardgames.language import number


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Number(Exercise):
    """A number. Its `unit`, a plural such as "metres", may be typed after it.

    With a `tolerance`, an answer is right when it is within that distance.
    """

    unit: str = ""
    tolerance: float = 0

    def validate(self) -> None:
        for value in (self.answer, *self.mistakes):
            _exact(value)
        if exactly("The tolerance", self.tolerance) < 0:
            raise ValueError("The tolerance is a distance, so it cannot be negative.")
        super().validate()

    @property
    def exact(self) -> Fraction:
        """The answer as a fraction."""
        return _exact(self.answer)

    def read(self, answer: object) -> Reading:
        comma_is_decimal = self.exact.denominator > 1 and abs(self.exact) < 1000
        return grammar.read_number(answer, self.question, self.unit, comma_is_decimal)

    def matches(self, given: Reading, wanted: Fraction | float) -> bool:
        exact = _exact(wanted)
        if self.tolerance:
            return abs(given.value - exact) <= _exact(self.tolerance)
        # Only a power of ten rounds a whole number or a half. 12 must not pass for 11½.
        if given.agrees(exact) and (exact * 2 % 1 or re.search(r"\de", given.arithmetic)):
            return True
        # A square root, or a float from Python, is wrong in its last digits.
        is_whole = given.value.denominator == exact.denominator == 1
        return abs(given.value - exact) <= (0 if is_whole else abs(exact) / 10**12)

    def doubt(self, answer: object) -> str:
        given = self.read(answer)
        for other in given.others:
            if self.matches(other, self.answer) or self._is_near(other):
                return f"That reads as {given}. If you meant {other.written}, write it so."
        if self._is_near(given):
            return "That is near. Give more digits or a fraction, and round only at the end."
        return ""

    def _is_near(self, given: Reading) -> bool:
        """Whether `given` could be the answer, rounded too far or too early."""
        gap = abs(given.value - self.exact)
        if given.step and (self.exact * 2 % 1 or abs(self.exact) >= 1000):
            is_rounding = any(significant(self.exact, n) == given.value for n in range(1, 9))
            has_digits = given.digits >= 2 or "…" in given.arithmetic
            if is_rounding or (has_digits and gap < given.step and self.exact * 2 % 1):
                return True
        # In a calculation, the errors of several rounded numbers add up.
        has_rounded = re.search(r"\.\d\d|[1-9]\.\d|\d\d ?%", given.arithmetic)
        return bool(has_rounded) and gap <= abs(self.exact) / (50 if given.step else 20)

    @property
    def hides_a_mistake(self) -> bool:
        return any(self.check(_shown(_exact(wrong), 0)) for wrong in self.mistakes)

    @property
    def answer_text(self) -> str:
        digits = _shown(self.exact, max(2, _places(_exact(self.tolerance))))
        if not self.exact * 2 % 1 and "×" not in digits:
            digits = number(self.exact)  # type: ignore[arg-type]
        return f"{digits} {self.unit.removesuffix('s') if self.exact == 1 else self.unit}".strip()

    @property
    def how_to_answer(self) -> str:  # type: ignore[override]
        return f"Your answer, in {self.unit}" if self.unit else "Your answer, as a number"


class Probability(Number):
    """A chance, typed as a fraction, a decimal or a percentage."""

    how_to_answer = "Your answer, as a fraction, a decimal or a percentage"

    def read(self, answer: object) -> Reading:
        return grammar.read_probability(answer, self.question)

    def nudge(self, given: Reading) -> str:
        if self.matches(given, 1 - self.exact):
            return "That is the chance that it does not happen. Take it away from 1."
        return TRY_AGAIN

    @property
    def answer_text(self) -> str:
        if self.exact.denominator == 1:
            return f"{self.exact}, or {self.exact * 100}%"
        # Enough digits that a chance near 1 does not look certain.
        share = f"{_shown(self.exact * 100, max(1, _places(100 - self.exact * 100) - 1))}%"
        return share if self.exact.denominator > 10_000 else f"{self.exact}, or {share}"


class Count(Exercise):
    """So many of so many. The answer is a pair: (7, 30)."""

    how_to_answer = "Your answer, written like 7 of 30"

    def validate(self) -> None:
        checks.instance("The answer", self.answer, tuple, "the pair (7, 30)")
        super().validate()

    def read(self, answer: object) -> tuple[int, int]:
        if isinstance(answer, tuple | list):
            answer = " of ".join(map(str, answer[:3]))
        elif isinstance(answer, str):
            answer = re.sub(r"^\s*([\d.]+)(?: ?[,;|] ?|\s+)([\d.]+)\s*$", r"\1 over \2", answer)
        text = grammar.read_number(answer, self.question).arithmetic
        sides = re.split("over" if "over" in text else "[/÷]", text)
        counts = [arithmetic.work_out(side).value for side in sides]
        if len(counts) != 2 or any(count % 1 for count in counts):
            raise ValueError("A count is two whole numbers. Write it like 7 of 30.")
        return checked_count(*map(int, counts))

    def show(self, given: tuple[int, int]) -> str:
        return "{} of {}".format(*given)

    def nudge(self, given: tuple[int, int]) -> str:
        if Fraction(*given) == Fraction(*self.answer):
            return "The share is right. Give the two counts themselves, without cancelling."
        if given[1] == self.answer[1]:
            return f"It is out of {given[1]}, yes. Count the first number again."
        return "Start with the second number: how many are there in all?"


def _exact(value: object) -> Fraction:
    """`value` as a fraction. A float such as 6.022e23 means just the digits that were written."""
    exact = exactly("The answer, and each mistake,", value)
    return Fraction(str(value) if isinstance(value, float) and "e" in str(value) else exact)


def _places(value: Fraction) -> int:
    """The decimal places that show two significant digits of `value`."""
    return 1 - floor(log10(abs(value) or 1))


def _shown(value: Fraction, places: int) -> str:
    """`value` to so many `places` and two significant digits or more: "about 3.70", or "1.2"."""
    rounded = arithmetic.rounded(value, places)
    return "about " * (rounded != value) + arithmetic.in_print(rounded)
