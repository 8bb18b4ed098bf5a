"""Works out school arithmetic exactly. Nothing that is typed is run, and every step is bounded."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from math import comb, factorial, perm, sqrt

MOST_BITS = 4096  # in any step of a calculation
MOST_THINGS = 500  # in a factorial or a combination

_THOUSANDS = r"(?<![\d.,])[1-9]\d{0,2}(?:(?:[, ']\d{3})+|(?:\.\d{3}){2,})(?!\d)"
_NUMBER = re.compile(
    r"(?=\.?\d)(?P<whole>\d*)(?:\.(?P<decimals>\d*)(?:\((?P<period>\d+)\))?)?(?P<dots>…)?"
    r"(?:e(?P<power>[-+]?\d{1,3}))?(?P<percent> ?%)?"
)
_TOKEN = re.compile(rf"{_NUMBER.pattern}|over|[cp]\((?=[^()]*;)|\S")
_SHOWN = {"*": " × ", "÷": " ÷ ", "+": " + ", "-": " − ", ";": ", ", "c": "C", "p": "P"}


@dataclass(frozen=True)
class Reading:
    """The `value` of a typed number or calculation, and its `arithmetic` in the parser's signs."""

    value: Fraction
    arithmetic: str
    step: Fraction = Fraction(0)  # what its last digit is worth, if it may have been rounded
    digits: int = 0  # how many of its digits are significant
    others: tuple["Reading", ...] = ()  # what else the same text can mean

    def agrees(self, exact: Fraction) -> bool:
        """Whether this is `exact` rounded to two digits or more, or a long row of its digits."""
        missing = (exact - self.value) * (-1 if self.value < 0 else 1)
        is_cut_short = self.digits >= 5 or "…" in self.arithmetic
        is_close = abs(missing) <= self.step / 2 or (is_cut_short and 0 <= missing < self.step)
        return self.digits >= 2 and is_close

    @property
    def written(self) -> str:
        """The arithmetic as a textbook prints it."""
        sides = [
            "".join(_SHOWN.get(token, token.upper().replace(" ", "")) for token in _tokens(side))
            for side in self.arithmetic.split("over")
        ]
        text = "/".join(f"({s})" if sides[1:] and re.search("[ /]", s) else s for s in sides)
        return re.sub(r"(^|[(^]|[×÷+−] ) − ", r"\1−", text).strip().replace("E", " × 10^")

    def __str__(self) -> str:
        """What the student is shown: "38/85 ≈ 0.447"."""
        if re.fullmatch(r"-? ?[\d.]+(?:(?<=[1-9]\d)…)?(?:e[-+]?\d+)?", self.arithmetic):
            return self.written
        shown = significant(self.value, 6)
        if shown != self.value:
            shown = rounded(self.value, places=2, least_digits=3)
        return f"{self.written} {'=' if shown == self.value else '≈'} {in_print(shown)}"


def significant(value: Fraction, digits: int) -> Decimal:
    """`value` rounded to so many significant `digits`. A half rounds up, as at school."""
    return Context(digits, ROUND_HALF_UP).divide(value.numerator, value.denominator)


def rounded(value: Fraction, places: int, least_digits: int = 2) -> Decimal:
    """`value` to so many decimal `places`, or to six digits if it is very large or very small."""
    size = significant(value, 30).adjusted() + 1
    return significant(value, max(size + places, least_digits) if -6 < size <= 15 else 6)


def in_print(number: Decimal) -> str:
    """`number` as a decimal, or with a power of ten if it is very large or very small."""
    text = f"{number:f}" if -7 < number.adjusted() < 15 else f"{number.normalize():e}"
    return re.sub(r"e\+?", " × 10^", text).replace("-", "−")


def work_out(arithmetic: str) -> Reading:
    """The value of a number, or of a calculation such as "1 - 48/52 * 47/51"."""
    text = re.sub(_THOUSANDS, lambda found: re.sub(r"\D", "", found[0]), arithmetic)
    text = re.sub(r"(?<![\d.,/^])(\d+) (\d+/\d+)", r"(\1+\2)", text.replace(",", "."))
    text = re.sub(r"^(-? ?[\d.…]+) ?\* ?10\^\(?(-?\d{1,3})\)?$", r"\1e\2", text)
    try:
        tokens = _tokens(text)[::-1]
        value = _expression(tokens)
        if tokens:
            raise SyntaxError
    except (SyntaxError, IndexError, ValueError, RecursionError):
        raise ValueError(
            "Cannot work out that answer. Write one number, or a calculation like 4/52 * 3/51."
        ) from None
    except ZeroDivisionError:
        raise ValueError("That divides by zero.") from None
    except OverflowError:
        raise ValueError("The numbers in that are too big to work out.") from None
    # A rounded number stays as rough with a sign before it, or when it is taken from a whole.
    alone = _NUMBER.fullmatch(re.sub(r"^(?:(?:1|100 ?%)\s*-|[-+])\s*", "", text))
    return replace(_number(alone), value=value, arithmetic=text) if alone else Reading(value, text)


def _tokens(text: str) -> list[str]:
    return [found[0] for found in _TOKEN.finditer(text)]


def _number(found: re.Match[str]) -> Reading:
    whole, decimals, period, dots, power, percent = found.groups("")
    units = Fraction(int(whole + decimals or 0))
    step = Fraction(10) ** (int(power or 0) - len(decimals) - 2 * bool(percent))
    digits = len((whole + decimals).lstrip("0"))
    if dots and digits == 1:  # One digit says too little to be cut short, so 0.3… recurs.
        period = decimals[-1:]
    if period:
        units += Fraction(int(period), 10 ** len(period) - 1)
    return Reading(units * step, found[0], step if dots or not period else Fraction(0), digits)


def _whole(number: Fraction, most: int = MOST_THINGS) -> int:
    if number.denominator != 1:
        raise SyntaxError
    if abs(number) > most:
        raise OverflowError
    return int(number)


def _bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


# How tightly each sign binds, and what it does. "/" binds tighter than "÷", so 7/8 ÷ 1/8 is 7.
_OPERATORS: dict[str, tuple[int, Callable[[Fraction, Fraction], Fraction]]] = {
    "over": (1, operator.truediv),
    "+": (2, operator.add),
    "-": (2, operator.sub),
    "*": (3, operator.mul),
    "÷": (3, operator.truediv),
    "/": (4, operator.truediv),
    "c": (5, lambda n, k: Fraction(comb(_whole(n), _whole(k)))),
    "p": (5, lambda n, k: Fraction(perm(_whole(n), _whole(k)))),
    "^": (7, lambda base, power: base ** _whole(power, MOST_BITS // _bits(base))),
}


def _expression(tokens: list[str], tighter_than: int = 0) -> Fraction:
    """Takes operands and the signs between them from the end of `tokens`, and gives their value."""
    value = _operand(tokens)
    while tokens and tokens[-1] in _OPERATORS and _OPERATORS[tokens[-1]][0] > tighter_than:
        binding, operation = _OPERATORS[sign := tokens.pop()]
        value = operation(value, _expression(tokens, binding - (sign == "^")))
        if _bits(value) > MOST_BITS:
            raise OverflowError
    return value


def _operand(tokens: list[str]) -> Fraction:
    token = tokens.pop()
    if found := _NUMBER.fullmatch(token):
        value = _number(found).value
    elif token in ("-", "+", "√"):
        value = _expression(tokens, 6)
        return Fraction(sqrt(value)) if token == "√" else -value if token == "-" else value
    elif token == "(":
        value = _up_to(")", tokens)
    elif token in ("c(", "p("):
        value = _OPERATORS[token[0]][1](_up_to(";", tokens), _up_to(")", tokens))
    else:
        raise SyntaxError
    if tokens[-1:] == ["%"]:  # after a bracket, which is how 33⅓% arrives
        tokens.pop()
        value /= 100
    if is_factorial := tokens[-1:] == ["!"]:
        tokens.pop()
        value = Fraction(factorial(_whole(value)))
    # The times sign may be left out, as in 2(15 + 10) and 3!5!.
    if tokens and (tokens[-1][-1] in "(√" or (is_factorial and _NUMBER.match(tokens[-1]))):
        tokens.append("*")
    return value


def _up_to(end: str, tokens: list[str]) -> Fraction:
    value = _expression(tokens)
    if tokens.pop() != end:
        raise SyntaxError
    return value
