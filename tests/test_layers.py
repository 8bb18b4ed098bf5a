"""The package stays light to import, and each layer leans only on those before it."""

import ast
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "cardgames"
LAYERS = ["engine", "games", "analysis", "display", "classroom", "running"]
DISPLAY_LIBRARIES = {"IPython", "PIL", "anywidget", "ipywidgets", "matplotlib"}
# These two gather the layers, for the user and for the command line.
MODULES = sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py", PACKAGE / "__main__.py"})
# The one way up: a card or a deal shows itself in a notebook by asking the display code.
UPWARD_HOOK = {"displayable.py": {"cardgames.display.outputs"}}


def layer(name):
    """The place of a module in LAYERS. Modules at the top of the package come before them all."""
    part = [*name.split("."), ""][1]
    return LAYERS.index(part) if part in LAYERS else -1


def imported(source, package):
    """The full name of everything that `source` imports, inside functions and by a string too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Constant) and re.fullmatch(r"cardgames(\.\w+)+", str(node.value)):
            yield node.value


def out_of_order(source, package):
    def too_late(name):
        library = name.split(".")[0]
        if library in DISPLAY_LIBRARIES:
            return layer(package) < LAYERS.index("display")
        return library == "cardgames" and layer(name) > layer(package)

    return list(filter(too_late, imported(source, package)))


def test_each_layer_imports_only_from_those_before_it():
    found = {
        path.relative_to(PACKAGE).as_posix(): out_of_order(
            path.read_text(encoding="utf-8"),
            ".".join(path.parent.relative_to(PACKAGE.parent).parts),
        )
        for path in MODULES
    }
    assert "cards.py" in found
    assert {module: set(names) for module, names in found.items() if names} == UPWARD_HOOK


def test_exercises_kept_work_pages_and_checks_know_nothing_of_cards():
    rooms = ("classroom/exercises", "classroom/work", "running/page", "running/check")
    knowing = {
        path.relative_to(PACKAGE).as_posix()
        for room in rooms
        for path in (PACKAGE / room).glob("*.py")
        for name in imported(path.read_text(encoding="utf-8"), "cardgames")
        if re.match(r"cardgames\.(cards|reading|engine|games)\b", name)
    }
    assert knowing == {"classroom/exercises/cards.py"}


@pytest.mark.parametrize(
    "source",
    [
        "from cardgames import games",
        "from ..display import table",
        "import matplotlib",
        "import_module('cardgames.display.table')",
    ],
)
def test_an_import_out_of_order_is_noticed(source):
    assert out_of_order(source, "cardgames.engine")


def test_importing_the_package_loads_no_display_code_and_starts_no_thread():
    code = "import cardgames, sys, threading; print(threading.active_count(), *sys.modules)"
    threads, *loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert threads == "1"
    assert DISPLAY_LIBRARIES.isdisjoint(loaded)
