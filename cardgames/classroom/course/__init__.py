"""The exercises themselves: one module a notebook, each with a `NOTEBOOK` and its `EXERCISES`."""

from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from reprlib import repr as brief

from cardgames import checks
from cardgames.classroom.exercises import Exercise


@cache
def exercises_by_notebook() -> dict[str, tuple[Exercise, ...]]:
    """Every exercise, numbered, under its notebook's name ("05-counting"), in teaching order."""
    modules = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
    return {
        module.NOTEBOOK: tuple(replace(one, number=n) for n, one in enumerate(module.EXERCISES, 1))
        for module in sorted(modules, key=lambda module: module.NOTEBOOK)
    }


def exercise(name: str) -> Exercise:
    """The exercise called `name`. It shows itself with an answer box, and has `.check(answer)`."""
    if not isinstance(name, str):
        raise TypeError(f'An exercise has a name, such as "stuck-at-11", not {brief(name)}.')
    known = {one.name: one for some in exercises_by_notebook().values() for one in some}
    wanted = "-".join(name[:200].lower().replace("_", " ").split())
    if wanted not in known:
        nearest = checks.either(map(repr, get_close_matches(wanted, known, cutoff=0)))
        raise ValueError(f"No exercise is called {brief(name)}. Did you mean {nearest}?")
    return known[wanted]
