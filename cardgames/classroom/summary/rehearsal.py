"""A made-up class, on which to try the class summary."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from cardgames.classroom.course import exercise_files, load
from cardgames.classroom.exercises import Exercise
from cardgames.classroom.work import Work, work_line

_ANIMALS = (
    "Owl Fox Elk Lynx Hare Wolf Bear Crow Mole Otter Stork Bison Swan Toad Wren "
    "Badger Beaver Crane Deer Eagle Finch Goat Heron Lark Moth Newt Pike Robin Seal Yak"
)
NICKNAMES = tuple(_ANIMALS.split())


def made_up_class(lesson: str, students: Mapping[str, Sequence[str]]) -> str:
    """A chat in which each of the `students` hands in `lesson`, with their result lines in it."""
    content, rng = load(exercise_files()[lesson]), Random(lesson)
    ease = [rng.uniform(0.25, 0.9) for _ in content.exercises]
    chat = []
    for student, results in students.items():
        work = Work(student, lesson, owner=rng.randbytes(6).hex())
        for prediction in content.predictions:
            work = work.guessed(prediction, rng.choice(prediction.choices or ["No idea"]))
        for exercise, chance in zip(content.exercises, ease, strict=True):
            if rng.random() < 0.08 * exercise.number:
                continue
            for answer in _tries(exercise, chance, rng):
                work = work.answered(exercise, answer)
            if rng.random() < 0.5:
                work = work.opened_solution(exercise)
        for line in results:
            work = work.with_result(line)
        chat.append(f"{student}: {work_line(work)}")
    return "\n".join(chat)


def _tries(exercise: Exercise, chance: float, rng: Random) -> Iterator[object]:
    """Up to two tries, each right with that `chance`, and otherwise a usual mistake."""
    for _ in range(2):
        is_right = rng.random() < chance or not exercise.mistakes
        answer = exercise.answer if is_right else rng.choice(list(exercise.mistakes))
        typed = " of ".join(map(str, answer)) if type(answer) is tuple else str(answer)
        yield answer if callable(answer) else typed
