"""Finds the exercises and predictions of a lesson, ours or a teacher's.

`NAME.exercises.py` lists those of `NAME.ipynb` as `EXERCISES` and `PREDICTIONS`.
"""

import linecache
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path
from reprlib import repr as brief
from traceback import walk_tb
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from cardgames import checks
from cardgames.classroom.exercises import Exercise, Prediction
from cardgames.display.host import running_notebook
from cardgames.student_code import CodeError, explain

SUFFIX = ".exercises.py"
PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the course inside the package, and a checkout has it beside the package.
COURSE = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"

Folder = str | os.PathLike[str] | None
Task = TypeVar("Task", Exercise, Prediction)


class Content(NamedTuple):
    """What one lesson's file defines."""

    exercises: tuple[Exercise, ...]
    predictions: tuple[Prediction, ...]


def exercise(name: str, lesson: str | None = None) -> Exercise:
    """The exercise called `name`. It shows itself with an answer box, and has `.check(answer)`.

    It is looked for beside the running notebook, then in its folder, then in the course.
    `lesson`, a notebook's name, says where to look instead.
    """
    return find(Exercise, name, lesson)  # type: ignore[type-abstract]


def exercises_by_notebook(folder: Folder = None) -> dict[str, tuple[Exercise, ...]]:
    """The exercises of the course and of `folder`, under each notebook's name ("05-counting")."""
    return {lesson: load(path).exercises for lesson, path in exercise_files(folder).items()}


def exercise_files(folder: Folder = None) -> dict[str, Path]:
    """Each lesson's file, in order of name. One in `folder` takes the place of the course's."""
    return dict(sorted((_files_in(COURSE) | _files_in(folder)).items()))


def exercise_file(lesson: str | os.PathLike[str]) -> Path:
    """The file of the `lesson` with this name, or whose notebook is at this path."""
    path = Path(lesson)
    name = path.name.removesuffix(".ipynb").removesuffix(SUFFIX)
    files = _files_in(path.parent) if path.parent.parts else exercise_files()
    if name not in files:
        raise ValueError(f"There is no {path.parent / name}{SUFFIX}.{_did_you_mean(name, files)}")
    return files[name]


def load(path: Path) -> Content:
    """What the exercise file at `path` defines now. It is run again only if it has changed."""
    return _run(path.absolute(), path.read_bytes())


def _files_in(folder: Folder) -> dict[str, Path]:
    if folder is None:
        folder = running_notebook().parent if running_notebook().is_absolute() else Path.cwd()
    paths = sorted(Path(folder).expanduser().glob(f"[!.]*{SUFFIX}"))
    return {path.name.removesuffix(SUFFIX): path for path in paths}


def find(kind: type[Task], name: str, lesson: str | None = None) -> Task:
    """The exercise or prediction called `name`, from the nearest file that has one."""
    word, wanted, known = kind.__name__.lower(), _slug(str(name)[:200]), set[str]()
    for paths in _places(wanted, lesson):
        defined = [(at, one) for at in paths for one in chain(*load(at)) if isinstance(one, kind)]
        found = {path.name: one for path, one in defined if _slug(one.name) == wanted}
        if len(found) > 1:
            first, second, *_ = found
            raise ValueError(
                f"Both {first} and {second} have the {word} {brief(name)}. Rename one, or say "
                f'which you mean: lesson="{second.removesuffix(SUFFIX)}".'
            )
        if found:
            return found.popitem()[1]
        known |= {one.name for _, one in defined}
    raise ValueError(
        f"No {word} is called {brief(name)}.{_did_you_mean(wanted, known)} "
        f"Those of your own NAME.ipynb go beside it, in NAME{SUFFIX}."
    )


def _places(wanted: str, lesson: str | None) -> Iterable[list[Path]]:
    """The groups of files to look in, nearest first, so that few need to be run."""
    if lesson is not None:
        yield [exercise_file(lesson)]
        return
    files = exercise_files()
    if running_notebook().stem in files:
        yield [files[running_notebook().stem]]
    spelled = "[-_ ]+".join(map(re.escape, wanted.split("-")))
    quoted = re.compile(f"[\"']{spelled}[\"']", re.IGNORECASE)
    likely = [path for path in files.values() if quoted.search(path.read_text("utf-8", "replace"))]
    here = _files_in(None).values()
    yield [path for path in likely if path in here]
    yield likely
    # A file may build its names, as in f"aces-{n}".
    yield list(files.values())


def _did_you_mean(name: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches  # It is slow to load in a browser.

    nearest = get_close_matches(name, known, cutoff=0)
    return f" Did you mean {checks.either(map(repr, nearest))}?" if nearest else ""


def _slug(name: str) -> str:
    return "-".join(re.sub("[-_]", " ", name.lower()).split())


@lru_cache(maxsize=64)
def _run(path: Path, source: bytes) -> Content:
    lesson = path.name.removesuffix(SUFFIX)
    # Dataclasses and `inspect` look for a class's module by its name.
    module = sys.modules[f"{lesson} exercises"] = ModuleType(f"{lesson} exercises")
    module.__file__ = str(path)
    linecache.checkcache(str(path))
    try:
        exec(compile(source, path, "exec"), vars(module))
        if not {"EXERCISES", "PREDICTIONS"} & vars(module).keys():
            raise ValueError("It must end with a list of its exercises: EXERCISES = [...].")
        exercises = _listed(module, "EXERCISES", Exercise)
        predictions = _listed(module, "PREDICTIONS", Prediction)
        names = Counter(_slug(one.name) for one in exercises + predictions)
        if twice := [name for name, count in names.items() if count > 1]:
            raise ValueError(f"The name {twice[0]!r} is used twice. Rename one.")
    except Exception as error:
        said = error if isinstance(error, TypeError | ValueError) else explain(error)
        lines = [n for at, n in walk_tb(error.__traceback__) if at.f_code.co_filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        raise CodeError(f"{path.name}{f', line {line}' if line else ''}: {said}") from error
    numbered = (replace(one, number=n, lesson=lesson) for n, one in enumerate(exercises, 1))
    return Content(tuple(numbered), tuple(predictions))


def _listed(module: ModuleType, name: str, kind: type) -> list[Any]:
    items = checks.listed(name, getattr(module, name, ()), "[first, second]")
    if strays := [one for one in items if not isinstance(one, kind)]:
        raise TypeError(f"{name} holds {brief(strays[0])}, which is no {kind.__name__.lower()}.")
    return items
