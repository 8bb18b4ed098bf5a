"""Running a beginner's Python: a short error with their own line, and no endless loop or print."""

import io
import json
import linecache
import os
import re
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager, suppress
from functools import cache
from inspect import unwrap
from pathlib import Path
from typing import Any, TextIO

import numpy as np

MOST_LINES = 20  # that a student's function may print in one run
MOST_SECONDS = 3.0  # of computing, in one call of a student's function
# The folders of this package, of the standard library and of installed packages.
_LIBRARIES = tuple(map(os.path.dirname, (__file__, os.__file__, np.__path__[0])))
_NO_CARD = (
    "A pass or a draw has no card, so its .card is None: write `move.rank` or `move.suit` to "
    "compare it, and test `if move.card:` before you ask for its value."
)


class CodeError(ValueError):
    """A mistake in a student's code. Raise it `from` their error, or give their `function`."""

    def __init__(self, message: str, function: object = None) -> None:
        super().__init__(message)
        self.function = function

    def with_line(self, label: str = "") -> str:
        """The student's own line, if there is one, and then the `label` and the message."""
        line = own_line(self.__cause__) or own_line(self.function) or own_line(self)
        return f"{line}\n{label}{self}".lstrip()

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of the traceback."""
        return self.with_line(f"{type(self).__name__}: ").splitlines()


def own_line(blamed: object) -> str:
    """The student's line at which an error arose or a function begins, or "" if there is none."""
    places = []
    if isinstance(blamed, BaseException):
        places = [(frame.f_code, line) for frame, line in traceback.walk_tb(blamed.__traceback__)]
    elif callable(blamed) and (code := getattr(unwrap(blamed), "__code__", None)):
        places = [(code, code.co_firstlineno)]
    for code, line in reversed(places):
        line = line or code.co_firstlineno  # The jump back in a loop may have no line.
        source = linecache.getline(code.co_filename, line).strip()
        is_theirs = not code.co_filename.startswith(_LIBRARIES)
        if source and is_theirs and not code.co_filename.endswith(".exercises.py"):
            inside = "" if code.co_name.startswith("<") else f", in {code.co_name}"
            return f"Line {line}{inside}:\n    {source}"
    return ""


def explain(error: BaseException) -> str:
    """What Python said, with a sentence on what to do where the slip is a known one."""
    if isinstance(error, CodeError):
        return str(error)
    said = traceback.format_exception_only(error)[-1].strip()
    if "truth value of an array" in said:
        return f"{said.partition('. ')[0]}. A turn runs many deals at once: use cases(), not `if`."
    no_card = re.search("'NoneType' .* '(rank|suit|pips)'|^KeyError: None$", said)
    return f"{said}. {_NO_CARD}" if no_card else said


def missing_return(function: object) -> str:
    """What to tell the author of a `function` that has returned None."""
    if "print" in getattr(getattr(function, "__code__", None), "co_names", ()):
        return "`print` only shows a value. Write `return` to give it as the answer."
    return "Is a `return` missing?"


def explain_missing_names(notebook: Callable[[], Path]) -> None:
    """Makes a Jupyter kernel explain a NameError that another cell of `notebook()` has caused."""

    def show(shell: Any, kind: type, error: NameError, trace: object, **_: object) -> None:
        sources = shell.user_ns.get("In", [])[:-1]
        with suppress(OSError, ValueError):
            cells = json.loads(notebook().read_bytes())["cells"]
            edited = [cell for cell in cells if "edit" in cell["metadata"].get("tags", ())]
            sources += ["".join(cell["source"]) for cell in edited]
        makes_it = rf"^(?:def|class) {error.name}\b|^(?:\w+, *)*{error.name}(?:, *\w+)* *=(?!=)"
        if not re.search(makes_it, "\n".join(sources), re.MULTILINE):
            return shell.showtraceback()  # type: ignore[no-any-return]
        explained = CodeError(
            f"This cell needs {error.name}, but the cell that makes it has failed or has not been "
            "run. Run that cell until it shows no error. Then run this one again."
        )
        shell.showtraceback((CodeError, explained, trace))

    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell and hasattr(shell, "set_custom_exc") and not shell.custom_exceptions:
        shell.set_custom_exc((NameError,), show)


class _Stop(BaseException):
    """What the watchdog raises inside a loop. A student's `except Exception` lets it through."""


# For each open `time_limit`: its thread, and its list of results.
_watched: dict[object, tuple[int, Sized]] = {}


@contextmanager
def time_limit(results: Sized = ()) -> Iterator[None]:
    """Raises a CodeError if the block runs for some seconds without adding to `results`."""
    _start_watchdog()
    _watched[block := object()] = threading.get_ident(), results
    try:
        yield
    except _Stop as stop:
        raise CodeError(
            f"a time-out: it was still running after {MOST_SECONDS:g} seconds. "
            "Does one of its loops never end?"
        ).with_traceback(stop.__traceback__) from None
    finally:
        del _watched[block]


@cache
def _start_watchdog() -> None:
    with suppress(RuntimeError):  # A browser has no threads. There the Stop button ends a loop.
        threading.Thread(target=_watchdog, name="watchdog", daemon=True).start()


def _watchdog() -> None:
    """Stops each block that has stalled. Unlike tracing, a thread costs the block no time."""
    import ctypes

    stalled: dict[tuple[object, int], float] = {}
    while True:
        before = time.process_time()
        time.sleep(MOST_SECONDS / 12)
        # Waiting counts a quarter, so that a busy server does not stop sound code.
        spent = max(time.process_time() - before, MOST_SECONDS / 48)
        steps = {(block, len(done)): thread for block, (thread, done) in _watched.copy().items()}
        # A step is timed from the first look that finds it.
        stalled = {step: stalled.get(step, -spent) + spent for step in steps}
        for step, thread in steps.items():
            if stalled[step] > MOST_SECONDS and step[0] in _watched:
                stalled[step] = 0
                stop = ctypes.py_object(_Stop)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), stop)


class PrintLimit(io.TextIOBase):
    """Inside `with`, only the first lines printed get through. One limit may be entered often."""

    def __init__(self) -> None:
        self._shown, self._is_full = "", False
        self._screen: TextIO = sys.stdout

    def __enter__(self) -> "PrintLimit":
        self._screen, sys.stdout = sys.stdout, self
        return self

    def __exit__(self, *_: object) -> None:
        sys.stdout = self._screen

    def __reduce__(self) -> tuple[Any, ...]:
        return PrintLimit, ()

    def write(self, text: str) -> int:
        for line in () if self._is_full else text.splitlines(keepends=True):
            self._is_full = (
                self._shown.count("\n") >= MOST_LINES or len(self._shown) > 200 * MOST_LINES
            )
            if self._is_full:
                self._screen.write(f"… Only the first {MOST_LINES} lines of print() are shown.\n")
                break
            self._screen.write(line)
            self._shown += line
        return len(text)
