"""Exercises whose answer is a Python function. `answer` and the `mistakes` are functions too."""

import ast
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from dis import get_instructions
from fractions import Fraction
from functools import cached_property
from inspect import getsource, isfunction, signature
from reprlib import repr as brief
from textwrap import dedent
from typing import Any

import numpy as np

from cardgames import checks
from cardgames.classroom.exercises.base import Exercise, WrongAnswer
from cardgames.student_code import PrintLimit, explain, missing_return, own_line, time_limit

UNWRITTEN = "Your function returns nothing yet. Replace the ... with code that returns the answer."


class Coded(Exercise):
    """An exercise whose answer is a function, which the solution shows as its source."""

    def __post_init__(self) -> None:
        if not isfunction(self.answer) or not self.answer.__name__.isidentifier():
            raise TypeError(
                f"Exercise {self.name!r}: its answer is shown as the solution, so it must be a "
                "function written with def."
            )
        super().__post_init__()

    @cached_property
    def answer_code(self) -> str:  # type: ignore[override]
        # Without its annotations, which name types that the student's notebook has not imported.
        source = whole = dedent(getsource(self.answer)).rstrip()
        for node in ast.walk(ast.parse(whole)):
            if isinstance(node, ast.arg) and node.annotation:
                source = source.replace(ast.get_source_segment(whole, node) or "", node.arg, 1)
            elif isinstance(node, ast.FunctionDef) and node.returns:
                returns = ast.get_source_segment(whole, node.returns)
                source = source.replace(f" -> {returns}:", ":", 1)
        return source

    def function(self, answer: object) -> Callable[..., Any]:
        """`answer`, if it is a function that takes the same arguments as the model."""
        name, parameters = self.answer.__name__, signature(self.answer).parameters.values()
        wanted = [one.name for one in parameters if one.default is one.empty]
        if not callable(answer):
            raise TypeError(
                f"This takes a function, not {brief(answer)}. "
                f"Give its name without quotes or brackets: check({name})."
            )
        try:
            signature(answer).bind(*wanted)
        except TypeError:
            raise TypeError(f"Your function must start: def {name}({', '.join(wanted)}):") from None
        return answer


def is_unwritten(function: Callable[..., object]) -> bool:
    """Whether `function` is still a starter: it names nothing, and can give no answer."""
    if not isfunction(function):
        return False
    loaded = (step.argval for step in get_instructions(function) if step.opname[:4] == "LOAD")
    return all(one in (None, ..., "NotImplementedError") for one in loaded)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class WriteFunction(Coded):
    """A function that gives what `answer` gives for each tuple of arguments in `cases`."""

    cases: Sequence[tuple[Any, ...]]

    def validate(self) -> None:
        cases = checks.listed("cases", self.cases, "[(1, 2), (3, 4)]")
        if not cases or not all(isinstance(case, tuple) for case in cases):
            raise ValueError("cases needs a tuple of arguments for each test: [(1,), (2,)].")
        super().validate()

    def read(self, answer: object) -> list[object]:
        function = self.function(answer)
        with PrintLimit():
            results = [self._result(function, case) for case in self.cases]
        if all(result is None or result is ... for result in results):
            advice = f"Your function returns nothing. {missing_return(function)}"
            raise ValueError(UNWRITTEN if is_unwritten(function) else advice)
        return results

    def matches(self, given: list[object], wanted: Callable[..., object]) -> bool:
        return all(map(_same, given, (self._result(wanted, case) for case in self.cases)))

    def praise(self, given: list[object]) -> str:
        return f"Right: your function passed all {len(given)} tests."

    def nudge(self, given: list[object]) -> str:
        tests = zip(self.cases, given, self.read(self.answer), strict=True)
        case, got, wanted = next(test for test in tests if not _same(*test[1:]))
        return f"{self._call(case)} should give {wanted!r}, but gives {got!r:.200}."

    def _result(self, function: Callable[..., object], case: tuple[Any, ...]) -> object:
        try:
            # Copies, or a function that empties a list would spoil every later check.
            arguments = [copy(one) if isinstance(one, list | dict | set) else one for one in case]
            with time_limit():
                result = function(*arguments)
                return list(result) if isinstance(result, Iterator) else result
        except NotImplementedError:
            return None
        except (Exception, SystemExit) as error:
            fault = f"{self._call(case)} stopped with {explain(error)}"
            raise WrongAnswer(f"{own_line(error)}\n{fault}".lstrip()) from error

    def _call(self, case: tuple[Any, ...]) -> str:
        return f"{self.answer.__name__}({', '.join(map(repr, case))})"


def _same(got: Any, wanted: Any) -> bool:
    """Whether `got` means `wanted`. A set has no order, and a float is a fraction."""
    if isinstance(got, np.generic | np.ndarray):
        got = got.tolist()
    if isinstance(wanted, bool):
        return isinstance(got, int) and got == wanted
    if isinstance(wanted, int | float | Fraction):
        slack = abs(wanted * 1e-9) or 1e-12
        return isinstance(got, int | float | Fraction) and wanted - slack < got < wanted + slack
    if isinstance(wanted, Mapping):
        has_keys = isinstance(got, Mapping) and got.keys() == wanted.keys()
        return has_keys and all(_same(got[key], wanted[key]) for key in wanted)
    if isinstance(wanted, list | tuple | set):
        if not isinstance(got, Collection) or isinstance(got, str) or len(got) != len(wanted):
            return False
        if isinstance(wanted, set) or not getattr(wanted, "order_matters", True):
            return sorted(map(str, got)) == sorted(map(str, wanted))
        return all(map(_same, got, wanted))
    return bool(got == wanted)
