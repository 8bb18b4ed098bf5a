"""What Jupyter gives a cell, for the Python in a browser: outputs, `display` and our widgets.

IPython, ipywidgets and anywidget would take longer to import there than NumPy and all our own code.
So this module stands in for the little of them that a page uses. python.js is its other end.
"""

import ast
import io
import json
import linecache
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from itertools import count
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import traitlets

from cardgames.display.host import HAS_SAVE_HOOK, WIDGET_VIEW
from cardgames.student_code import CodeError, explain, own_line

Json = dict[str, Any]

# The kinds of output that a page can show, the richest first.
MIME_TYPES = (WIDGET_VIEW, "text/html", "image/svg+xml", "image/png", "image/jpeg", "text/plain")
MOST_PRINTED = 10_000  # characters from one cell, so that a loop that prints cannot fill the page


class Kernel:
    """Runs the cells of one notebook, and passes messages between its widgets and the page."""

    current: "Kernel"

    def __init__(self, notebook: str, post: Callable[[str], object]) -> None:
        Kernel.current = self
        self._post, self._runs = post, count()
        self.widgets: dict[str, AnyWidget] = {}
        self.parent_header: Json = {}
        # Dataclasses and `inspect` look for a class's module by its name.
        sys.modules["__main__"] = ModuleType("__main__")
        self.user_ns = vars(sys.modules["__main__"])
        self.user_ns["display"] = display
        os.chdir(Path(notebook).parent)
        os.environ.update(
            {"JPY_SESSION_NAME": notebook, "SERVER_SOFTWARE": "voila", HAS_SAVE_HOOK: "1"}
        )
        _provide("anywidget", AnyWidget=AnyWidget)
        shown = _provide("IPython.display", display=display, HTML=HTML, Markdown=Markdown)
        _provide("IPython", get_ipython=lambda: self, display=shown)

    def post(self, **message: object) -> None:
        """Sends `message` to the page."""
        self._post(json.dumps(message))

    def receive(self, text: str) -> bool:
        """Does what the page asks for in the JSON `text`, and returns whether all went well."""
        request = json.loads(text)
        error = None
        if "code" in request:
            error = self.run(**request)
        elif widget := self.widgets.get(request["widget"]):
            try:
                widget.receive(request)
            except Exception:  # As in Jupyter, it goes to a log: here the browser's console.
                traceback.print_exc()
        self.send_states()
        return error is None

    def send_states(self) -> None:
        """Sends the page whatever has changed in any widget."""
        for widget in self.widgets.values():
            widget.send_state()

    def run(self, code: str, cell: str, past_errors: bool = False) -> BaseException | None:
        """Runs a cell and shows its last value. Returns its first error, if it has one."""
        name = f"<cell {next(self._runs)}>"
        self.parent_header = {"header": {"msg_id": name}, "metadata": {"cellId": cell}}
        linecache.cache[name] = len(code), None, code.splitlines(keepends=True), name
        errors: list[BaseException] = []
        statements: list[ast.stmt] = []
        with redirect_stdout(_Stream("stdout")), redirect_stderr(_Stream("stderr")):
            with _showing_error(errors):
                statements = ast.parse(code, name).body
            for statement in statements:
                with _showing_error(errors):
                    is_value = statement is statements[-1] and not code.rstrip().endswith(";")
                    self._execute(statement, name, is_value)
                if errors and not past_errors:
                    break
        return errors[0] if errors else None

    def _execute(self, statement: ast.stmt, name: str, is_shown: bool) -> None:
        if is_shown and isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), name, "eval"), self.user_ns)
            if value is not None:
                display(value)
        else:
            exec(compile(ast.Module([statement], []), name, "exec"), self.user_ns)


class AnyWidget(traitlets.HasTraits):
    """A widget that `_esm` draws. The page gets its traits tagged `sync` after each request."""

    _esm, _css = "", ""
    layout = SimpleNamespace(close=lambda: None)
    hold_sync = nullcontext
    _ids = count()

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.model_id = str(next(self._ids))
        self._listeners: list[Callable[..., object]] = []
        self._on_page: Json = {}
        self._synced = self.trait_names(sync=True)
        Kernel.current.widgets[self.model_id] = self
        Kernel.current.post(widget=self.model_id, script=self._esm, style=self._css)

    def receive(self, message: Json) -> None:
        """Takes from the page either new values of traits, or a message of the widget's own."""
        if "state" in message:
            self._on_page |= message["state"]
            with self.hold_trait_notifications():
                for name, value in message["state"].items():
                    self.set_trait(name, value)
        else:
            for listener in self._listeners:
                listener(self, message["content"], [])

    def on_msg(self, listener: Callable[..., object]) -> None:
        self._listeners.append(listener)

    def send(self, content: object) -> None:
        self.send_state()
        Kernel.current.post(widget=self.model_id, content=content)

    def send_state(self) -> None:
        now = {name: getattr(self, name) for name in self._synced}
        if changed := {
            name: now[name] for name in now if self._on_page.get(name, ...) != now[name]
        }:
            self._on_page |= changed
            Kernel.current.post(widget=self.model_id, state=changed)

    def close(self) -> None:
        Kernel.current.widgets.pop(self.model_id, None)

    def _repr_mimebundle_(self, **_: object) -> Json:
        return {WIDGET_VIEW: {"model_id": self.model_id}}


class HTML:
    """Shows `data` as HTML."""

    def __init__(self, data: str) -> None:
        self.data = data

    def _repr_html_(self) -> str:
        return self.data


class Markdown(HTML):
    """Shows `data` as Markdown."""

    def _repr_html_(self) -> str:
        import mistune

        return str(mistune.html(self.data))


def display(*values: Any) -> None:
    """Shows each of `values` in the richest way that it offers."""
    for value in values:
        kind = type(value)
        if hasattr(kind, "_ipython_display_"):
            value._ipython_display_()
            continue
        data = value._repr_mimebundle_() if hasattr(kind, "_repr_mimebundle_") else {}
        if hasattr(kind, "_repr_html_"):
            data = {"text/html": value._repr_html_()}
        data = data[0] if isinstance(data, tuple) else data
        Kernel.current.send_states()
        Kernel.current.post(output=richest(data or {"text/plain": repr(value)}))


def richest(data: Json) -> Json:
    """The one form of an output that the page shows, with its text for a screen reader."""
    mime = next((mime for mime in MIME_TYPES if mime in data), "text/plain")
    return {"mime": mime, "data": data.get(mime, ""), "text": data.get("text/plain", "")}


class _Stream(io.TextIOBase):
    def __init__(self, name: str) -> None:
        self._mime, self._room = f"application/vnd.jupyter.{name}", MOST_PRINTED

    def write(self, text: str) -> int:
        if self._room > 0:
            shown = text[: self._room]
            self._room -= len(text)
            if self._room <= 0:
                shown += "\n… The rest of what was printed is left out.\n"
            Kernel.current.post(output={"mime": self._mime, "data": shown})
        return len(text)


@contextmanager
def _showing_error(errors: list[BaseException]) -> Iterator[None]:
    """Shows an error as the student's own line and one sentence, and adds it to `errors`."""
    try:
        yield
    except BaseException as error:  # A student's code may raise anything, and exit() does.
        errors.append(error)
        if isinstance(error, CodeError):
            lines = error._render_traceback_()
        elif isinstance(error, SyntaxError) and error.text:
            lines = [f"Line {error.lineno}:\n    {error.text.strip()}", explain(error)]
        else:
            lines = [own_line(error), explain(error)]
        _Stream("stderr").write("\n".join(filter(None, lines)))


def _provide(name: str, **contents: object) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(contents)
    return module
