"""The package stays light to import, and each layer leans only on those before it."""

import ast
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


def layer(name):
    """The place of a module in LAYERS. Modules at the top of the package come before them all."""
    part = [*name.split("."), ""][1]
    return LAYERS.index(part) if part in LAYERS else -1


def imported(source, package):
    """The full name of everything that `source` imports, inside functions too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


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
    assert {module: names for module, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source", ["from cardgames import games", "from ..display import table", "import matplotlib"]
)
def test_an_import_out_of_order_is_noticed(source):
    assert out_of_order(source, "cardgames.engine")


def test_importing_the_package_loads_no_display_code_and_starts_no_thread():
    code = "import cardgames, sys, threading; print(threading.active_count(), *sys.modules)"
    threads, *loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert threads == "1"
    assert DISPLAY_LIBRARIES.isdisjoint(loaded)
