"""Asking a game's plain functions for their answers, and checking each before a table holds it."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from cardgames.language import Text, verbatim

T = TypeVar("T")


class RuleError(ValueError):
    """A changed rule that no deal can be played by."""


def answer(rule: Callable[..., T], *question: Any) -> T:
    """What `rule` says. It is asked twice, since a table would freeze a random answer."""
    try:
        first, second = rule(*question), rule(*question)
    except RuleError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise RuleError(f"{_call(rule, question)} failed with {cause}") from error
    if first != second and repr(first) != repr(second):  # nan differs from itself
        raise RuleError(
            f"{_call(rule, question)} gave {first!r} and then {second!r}. "
            "A rule must give the same answer every time."
        )
    return first


def reject(rule: Callable[..., Any], question: tuple[Any, ...], got: Any, wanted: str) -> NoReturn:
    """Raise the error for a rule that answered `got`."""
    hint = " Is a `return` missing?" if got is None else ""
    raise RuleError(f"{_call(rule, question)} gave {got!r}, but it must give {wanted}.{hint}")


def steps(value: Any, low: int, high: int, per_unit: int = 1) -> int | None:
    """`value * per_unit` if that is whole and `value` is from `low` to `high`, or else None."""
    try:
        fits = low <= value <= high and value * per_unit % 1 == 0
    except TypeError:
        return None
    return int(value * per_unit) if fits else None


def whole(rule: Callable[..., Any], *question: Any, low: int, high: int, per_unit: int = 1) -> int:
    """The number that `rule` gives, counted in halves if `per_unit` is 2."""
    value = answer(rule, *question)
    counted = steps(value, low, high, per_unit)
    if counted is None:
        kind = "a whole number" if per_unit == 1 else "a whole number or a half"
        reject(rule, question, value, f"{kind} from {low} to {high}")
    return counted


def points(rule: Callable[..., Any], *question: Any) -> int:
    """The points that `rule` gives or takes."""
    return whole(rule, *question, low=-999, high=999)


def refusal(rule: Callable[..., Any], *question: Any) -> Text | None:
    """The sentence with which `rule` refuses, or None if it does not."""
    reason = answer(rule, *question)
    if reason is None or isinstance(reason, Text):
        return reason
    if not (isinstance(reason, str) and reason):
        reject(rule, question, reason, "None to allow the card, or a sentence that says why not")
    return verbatim(reason)


def _call(rule: Callable[..., Any], question: tuple[Any, ...]) -> str:
    return f"{getattr(rule, '__qualname__', 'The rule')}({', '.join(map(repr, question))})"
