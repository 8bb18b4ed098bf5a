"""The names on which a server, its kernels and the browser must agree.

docs/formats.md lists the keys of the browser's store. No widget is loaded here.
"""

import os
from pathlib import Path
from zlib import crc32

from cardgames.analysis.result_lines import Result, read_result_line

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# The environment variable that a server with our save hook passes on to its kernels.
HAS_SAVE_HOOK = "CARDGAMES_SERVER"


def running_notebook() -> Path:
    """The notebook that this kernel runs, as Jupyter names it, or an empty path."""
    return Path(os.environ.get("JPY_SESSION_NAME", ""))


def is_page() -> bool:
    """Whether this Python runs a lesson's page, and not a notebook."""
    return os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


def joined(*paths: Path) -> str:
    """The text of the files at `paths`, one after another."""
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def lesson_name() -> str:
    """The name of the notebook that this kernel runs, such as "05-counting"."""
    return running_notebook().stem or "notebook"


def short_id(name: str) -> str:
    """Six hex digits that stand for `name` in the store and in a hand-in line."""
    return f"{crc32(name.encode()):08x}"[:6]


def lesson_prefix(lesson: str | None = None) -> str:
    """What the keys of all work in `lesson` start with. By default it is this notebook."""
    return f"work/{lesson or lesson_name()}/"


def work_key(name: str, lesson: str | None = None) -> str:
    """The key of the exercise or prediction called `name`."""
    return lesson_prefix(lesson) + short_id(name)


def finished_key(name: str, lesson: str | None = None) -> str:
    """The key that holds {"done": true} once the part or puzzle called `name` is finished."""
    return work_key(f"finished {name}", lesson)


def result_id(result: Result) -> str:
    """The id of a question and its rules. A later result on them replaces the earlier one."""
    return short_id(f"result {result.question} | {result.rules}")


def stored_result(result: Result) -> dict[str, list[object]]:
    """What a browser keeps of `result`. The student's name is kept once, for all their work."""
    exact = [] if result.exact is None else [result.exact]
    return {"result": [result.hits, result.n, result.question, result.rules, result.deals, *exact]}


def result_entry(line: str) -> dict[str, object]:
    """The `key` and `value` to store, for a result line to go into the hand-in line."""
    result = read_result_line(line)
    return {"key": lesson_prefix() + result_id(result), "value": stored_result(result)}
