"""A student's work in one lesson: a record for each exercise, guess, finished part and result.

A record is the JSON that the browser keeps: {done, tries, opened, right} for an exercise,
{done, guess} for a prediction, {done} for a part or a puzzle, and {result} for a count.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, NamedTuple

from cardgames.analysis.result_lines import Result, read_result_line
from cardgames.classroom.exercises import Exercise, Prediction, Verdict
from cardgames.display.host import lesson_prefix, result_id, short_id, stored_result

MOST_TRIES = 6

Task = Exercise | Prediction
Record = dict[str, Any]

FINISHED: Record = {"done": True}
# A guess made after the truth has shown: the task is done, and the teacher is told no guess.
LATE_GUESS: Record = {"done": True, "guess": ["", ""]}


class Outcome(Enum):
    """How an exercise went. The solution counts only if it was opened before a right answer."""

    AT_ONCE = "right at once"
    LATER = "right later"
    SOLUTION = "opened the solution"
    NOT_YET = "not right yet"
    NOT_TRIED = "not tried"


class Wrong(NamedTuple):
    """A wrong answer, and the hint of the usual mistake that it is. Either may be empty."""

    text: str
    mistake: str


class Answers(NamedTuple):
    """The `outcome` of an exercise, and the `wrong` answers on the way."""

    outcome: Outcome
    wrong: list[Wrong]


class Try(NamedTuple):
    """The `text` that was typed, and a `mark`: the checksum of a choice or of a mistake's hint.

    A choice and a function have no text, and a long hand-in line leaves the text out.
    """

    text: str
    mark: str

    def words(self, task: Task) -> str:
        """What was typed, or the choice in today's wording, or "" if neither is known."""
        reworded = task.was.get(_with_mark(self.mark, task.was), "")
        return self.text or _with_mark(self.mark, task.choices) or reworded


@dataclass(frozen=True)
class Attempts:
    """The `tries` at an exercise, whether its solution was `opened`, and if the last is `right`."""

    tries: tuple[Try, ...] = ()
    opened: bool = False
    right: bool = False

    @classmethod
    def read(cls, record: Record | None) -> Attempts:
        """The attempts that `record` holds, which may be none."""
        match record:
            case {"tries": tries, "opened": opened, "right": right}:
                return cls(tuple(Try(*one) for one in tries), opened, right)
        return cls()

    def record(self) -> Record:
        """The record of these attempts. It is empty if nothing has been done."""
        tries = list(map(list, self.tries))
        record = {"done": True, "tries": tries, "opened": self.opened, "right": self.right}
        return record if tries or self.opened else {}

    def answers(self, exercise: Exercise) -> Answers:
        """The outcome. A try keeps its verdict unless its words are there to judge again."""
        wrong: list[Wrong] = []
        outcome = Outcome.NOT_YET if self.tries else Outcome.NOT_TRIED
        for number, one in enumerate(self.tries, 1):
            verdict = exercise.check(words := one.words(exercise))
            if not verdict.attempt:
                was_right = self.right and number == len(self.tries)
                hint = _with_mark(one.mark, exercise.mistakes.values())
                verdict = Verdict(was_right, "", mistake=hint)
            if verdict.right:
                outcome = Outcome.LATER if wrong else Outcome.AT_ONCE
                break
            wrong.append(Wrong(words, verdict.mistake))
        return Answers(Outcome.SOLUTION if self.opened else outcome, wrong)

    def judged(self, exercise: Exercise) -> Attempts:
        """These attempts, with `right` brought up to date."""
        return replace(self, right=len(self.answers(exercise).wrong) < len(self.tries))

    def after(self, exercise: Exercise, verdict: Verdict) -> Attempts:
        """Adds a try, unless it cannot be read, repeats a wrong one, or follows a right one."""
        before = self.judged(exercise)
        if before.right or not verdict.attempt:
            return before
        if exercise.choices:
            new = Try("", _mark(exercise.read(verdict.given)))
        else:
            text = " ".join(verdict.given.split()) if isinstance(verdict.given, str) else ""
            new = Try(text, _mark(verdict.mistake))
        # Words are compared where there are any, because a reworded hint has a new mark.
        earlier = [one.words(exercise) or one for one in self.tries]
        if not verdict.right and (new.words(exercise) or new) in earlier:
            return before
        return replace(self, tries=(*self.tries[: MOST_TRIES - 1], new), right=verdict.right)

    def after_solution(self) -> Attempts:
        """Notes that the solution was opened, which costs nothing after a right answer."""
        return self if self.right else replace(self, opened=True)


def guess_record(guess: str, prediction: Prediction) -> Record:
    """The record of a `guess`: the text that was typed, or the mark of the choice."""
    return {"done": True, "guess": ["", _mark(guess)] if prediction.choices else [guess, ""]}


def guess_in(record: Record | None, prediction: Prediction) -> str:
    """The guess that `record` holds. It is empty if there is none, or its choice has gone."""
    return Try(*record["guess"]).words(prediction) if record and "guess" in record else ""


@dataclass(frozen=True)
class Work:
    """The `records` of a `student` in a `lesson`, each under the `short_id` of its name.

    `owner` is the random id that the student's browser gave them. Lines of format 1 have none.
    """

    student: str
    lesson: str
    records: Mapping[str, Record] = field(default_factory=dict)
    owner: str = ""

    @classmethod
    def from_store(cls, student: str, lesson: str, entries: Mapping[str, Any]) -> Work:
        """The work in `lesson` among the `entries` of a browser's store."""
        prefix = lesson_prefix(lesson)
        keys = [key for key in entries if key.startswith(prefix)]
        records = {key.removeprefix(prefix): entries[key] for key in keys}
        return cls(student, lesson, records, entries.get("owner", ""))

    def stored(self) -> dict[str, Record]:
        """The records as entries for a browser's store."""
        return {lesson_prefix(self.lesson) + id_: one for id_, one in self.records.items()}

    def record(self, task: Task) -> Record:
        """The record of `task`, which is empty if nothing was done on it."""
        return self.records.get(short_id(task.name), {})

    def answers(self, exercise: Exercise) -> Answers:
        """How `exercise` went."""
        return Attempts.read(self.record(exercise)).answers(exercise)

    def guess(self, prediction: Prediction) -> str:
        """The guess at `prediction`, or ""."""
        return guess_in(self.record(prediction), prediction)

    @property
    def results(self) -> list[Result]:
        """The results to pool, under the student's name."""
        counts = [one["result"] for one in self.records.values() if "result" in one]
        return [Result(hits, n, self.student, *others) for hits, n, *others in counts]

    @property
    def finished(self) -> int:
        """How many parts and puzzles are finished."""
        return list(self.records.values()).count(FINISHED)

    def merged(self, later: Work) -> Work:
        """This work joined with the same student's `later` work."""
        records = dict(self.records)
        for id_, record in later.records.items():
            records[id_] = _joined(records.get(id_, {}), record)
        return Work(later.student or self.student, later.lesson, records, later.owner or self.owner)

    def answered(self, exercise: Exercise, answer: object) -> Work:
        """The work after `answer` is checked."""
        after = Attempts.read(self.record(exercise)).after(exercise, exercise.check(answer))
        return self._with(short_id(exercise.name), after.record())

    def opened_solution(self, exercise: Exercise) -> Work:
        """The work after the solution is opened."""
        after = Attempts.read(self.record(exercise)).after_solution()
        return self._with(short_id(exercise.name), after.record())

    def guessed(self, prediction: Prediction, guess: str) -> Work:
        """The work after `guess`, which counts only if it is the first."""
        record = guess_record(guess, prediction)
        return self if self.guess(prediction) else self._with(short_id(prediction.name), record)

    def with_result(self, line: str) -> Work:
        """The work with the result in a result line."""
        result = read_result_line(line)
        return self._with(result_id(result), stored_result(result))

    def _with(self, id_: str, record: Record) -> Work:
        return replace(self, records={**self.records, id_: record}) if record else self


def _joined(earlier: Record, later: Record) -> Record:
    """The further attempts, the first guess, or the later result."""
    if "tries" in earlier and "tries" in later:
        return max(later, earlier, key=_progress) | {"opened": earlier["opened"] or later["opened"]}
    if "guess" in earlier and "guess" in later and earlier != LATE_GUESS:
        start, cut, _ = earlier["guess"][0].rpartition("…")  # A long line cuts a typed guess short.
        return later if cut and later["guess"][0].startswith(start) else earlier
    return later


def _progress(record: Record) -> tuple[int, ...]:
    # Counting the texts keeps a line that had no room for them from wiping them.
    return record["right"], len(record["tries"]), sum(bool(text) for text, _ in record["tries"])


def _mark(words: str) -> str:
    return words and short_id(words)[:4]


def _with_mark(mark: str, candidates: Iterable[str]) -> str:
    return next((words for words in candidates if _mark(words) == mark), "")
