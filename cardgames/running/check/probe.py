"""The part that runs inside the notebook's kernel, as an IPython extension."""

import sys
from base64 import b64encode
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from string import ascii_uppercase
from typing import Any
from unittest.mock import patch

import ipywidgets

from cardgames.classroom.exercises import Exercise, Prediction
from cardgames.display.host import WIDGET_VIEW
from cardgames.running.check import PICTURES, RECORD, drawing, prose, widgets

# As many versions of an exercise as there can be worksheets.
VERSIONS = len(ascii_uppercase)


@dataclass
class CellRun:
    """What one code cell did: the names that it `bound`, and the objects and widgets it showed."""

    bound: dict[str, Any] = field(default_factory=dict)
    shown: list[Any] = field(default_factory=list)
    widgets: list[Any] = field(default_factory=list)


class Probe:
    """Watches the cells of one `shell` run, and describes their outputs."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.cells: list[CellRun] = []
        self._names: dict[str, Any] = {}
        self._format = shell.display_formatter.format
        shell.display_formatter.format = self.format
        shell.events.register("pre_run_cell", self._next_cell)

    def _next_cell(self, info: Any) -> None:
        if info.store_history:  # Magics such as %%capture run cells within a cell.
            before, self._names = self._names, dict(self.shell.user_ns)
            if self.cells:
                self.cells[-1].bound = {
                    name: value
                    for name, value in self._names.items()
                    if name not in before or before[name] is not value
                }
            self.cells.append(CellRun())

    def format(self, shown: Any, *args: Any, **options: Any) -> tuple[Any, Any]:
        """IPython's output for `shown`, with a record in its metadata of what text leaves out."""
        data, metadata = self._format(shown, *args, **options)
        self.cells[-1].shown.append(shown)
        record: dict[str, Any] = {}
        widget = None
        if WIDGET_VIEW in data:
            reference = f"IPY_MODEL_{data[WIDGET_VIEW]['model_id']}"
            widget = ipywidgets.widget_serialization["from_json"](reference, None)
            self.cells[-1].widgets.append(widget)
            record["state"] = list(widgets.first_state(widget))
            # What they hold is known only outside the kernel, where the runner puts it in.
            record["output_widgets"] = [
                part.model_id
                for part in widgets.parts(widget, "first_state")
                if isinstance(part, ipywidgets.Output)
            ]
        if data.keys() & set(PICTURES):
            record |= drawing.record(widget or shown)
        if answer := _answer(shown):
            # Encoded, so that nobody comes across it in the file or in a diff.
            record["answer"] = b64encode(answer.encode()).decode()
        return data, metadata | ({RECORD: record} if record else {})

    def problems(self, cells: list[str | None]) -> Iterator[tuple[int, str]]:
        """Each problem, after its place among `cells`: markdown, or None for a cell that ran."""
        places = [place for place, cell in enumerate(cells) if cell is None]
        runs = dict(zip(places, self.cells, strict=False))
        yield from _prose_problems(cells, runs)
        # Last, since this changes the widgets.
        for place, run in runs.items():
            for problem in [*self._solution_problems(run), *self._control_problems(run)]:
                yield place, problem

    def _solution_problems(self, run: CellRun) -> Iterator[str]:
        for shown in (one for one in run.shown if isinstance(one, Exercise)):
            for n in range(VERSIONS):
                if error := self._error_in(partial(shown.version, n)):
                    yield f"Making version {ascii_uppercase[n]} of the exercise raises {error!r}."
                    break
            if shown.answer_code:
                yield from self._model_problems(shown)

    def _model_problems(self, exercise: Exercise) -> Iterator[str]:
        names = dict(self.shell.user_ns)
        try:
            exec(exercise.answer_code, names)
            verdict = exercise.check(names[exercise.answer.__name__])
        except Exception as error:
            yield f"The solution raises {error!r} when it is pasted into the notebook."
        else:
            if not verdict:
                yield f"The solution fails when it is pasted into the notebook: {verdict}"
        for mistake, hint in exercise.mistakes.items():
            if exercise.check(mistake):
                yield f"One of the exercise's mistakes passes as right. Its hint: {hint}"

    def _control_problems(self, run: CellRun) -> Iterator[str]:
        for widget in run.widgets:
            for words, move in widgets.moves(widget):
                if error := self._error_in(move):
                    yield f"{words} raises {error!r}."
                    break

    def _error_in(self, move: Callable[[], object]) -> BaseException | None:
        errors = []

        def note(exc_info: Any = None, *_: object, **__: object) -> None:
            errors.append((exc_info or sys.exc_info())[1])

        # Buttons and `interact` catch what their functions raise, and have IPython show it.
        with patch.object(self.shell, "showtraceback", note):
            try:
                move()
            except Exception:
                note()
        return errors[0] if errors else None


def _answer(shown: object) -> str:
    """The truth of a prediction, or the worked solution and the hints of an exercise."""
    if isinstance(shown, Exercise):
        return "\n".join([shown.solution, *shown.mistakes.values()])
    return "\n".join(shown.truth) if isinstance(shown, Prediction) and shown.name else ""


def _prose_problems(cells: list[str | None], runs: dict[int, CellRun]) -> Iterator[tuple[int, str]]:
    # A name means what it did at that point of the notebook, or else what it comes to mean next.
    names = {name: value for run in reversed(runs.values()) for name, value in run.bound.items()}
    names["__name__"] = "__main__"  # What a check defines has a module, as in a cell.
    shown = {place: run.shown[-1] for place, run in runs.items() if run.shown}
    all_marked = any(prose.has_marks(cell) for cell in cells if cell)
    for place, markdown in enumerate(cells):
        if markdown is None:
            names |= runs[place].bound
            continue
        names["above"] = next((shown[at] for at in reversed(shown) if at < place), None)
        names["below"] = next((shown[at] for at in shown if at > place), None)
        for problem in prose.problems(markdown, names, all_marked=all_marked):
            yield place, problem


def load_ipython_extension(shell: Any) -> None:
    """Starts the probe, and leaves it where the runner's last cell finds it."""
    shell.cardgames_probe = Probe(shell)
