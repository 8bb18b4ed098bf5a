"""The keys under which a browser keeps a student's work. docs/formats.md lists them."""

from zlib import crc32

from cardgames.analysis.result_lines import Result, read_result_line
from cardgames.display.host import running_notebook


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
