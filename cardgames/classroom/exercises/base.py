"""What every exercise has: a question, an answer, its usual mistakes, a solution and versions."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import import_module
from itertools import product
from math import prod
from random import Random
from reprlib import repr as brief
from string import ascii_lowercase
from typing import Any

from cardgames import checks
from cardgames.classroom.exercises.grammar import tidy
from cardgames.displayable import Displayable

MOST_COMBINATIONS = 100_000
TRY_AGAIN = "Try again, or open the solution."
_LEAD_IN = r"(?:(?:i think|i choose|it is|it's|(?:the |my )?answer(?: is)?|option|choice):? )*"
_BOX = "cardgames.classroom.exercises.box"  # which loads the widgets, so only when it is shown


@dataclass(frozen=True, repr=False)
class Verdict(Displayable):
    """Whether an answer is `right`, and the `message` for the student. True only when right.

    An answer that is blank, unreadable or in doubt is no `attempt`, and costs no try. `mistake` is
    the hint of the usual mistake that was made, if one was.
    """

    right: bool
    message: str
    attempt: bool = True
    mistake: str = ""
    exercise: "Exercise | None" = field(default=None, compare=False)
    given: object = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return f"✓ {self.message}" if self.right else self.message

    def _display_(self) -> Any:
        is_work = self.attempt and self.exercise
        return import_module(_BOX).VerdictNote(self, self.exercise) if is_work else None


class WrongAnswer(ValueError):
    """An answer that was understood, and showed itself to be wrong while it was being read."""


class MistakeIsRight(ValueError):
    """One of an exercise's usual mistakes gives its answer."""


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Exercise(ABC, Displayable):
    """One question. `mistakes` maps each usual wrong answer to its hint.

    The words are plain text, with `code` between backticks. `working` explains the answer.
    `was` maps the old wording of a choice to its new one, so that kept answers still find it.
    """

    name: str
    question: str
    answer: Any
    working: str
    mistakes: Mapping[Any, str] = field(default_factory=dict)
    choices: Sequence[str] = ()
    was: Mapping[str, str] = field(default_factory=dict)
    number: int = 0
    lesson: str = ""
    versions: "Callable[[int], Exercise] | None" = None

    answer_code = ""  # the model answer's source, where the answer is code
    how_to_answer = ""  # the label of the answer box, where there is something to type

    def __post_init__(self) -> None:
        try:
            for part in ("name", "question", "working"):
                if not checks.instance(part, getattr(self, part), str, '"Two kings"').strip():
                    raise ValueError(f"Its {part} is empty.")
            checks.instance("mistakes", self.mistakes, Mapping, '{12: "A hint."}')  # type: ignore[type-abstract]
            self.validate()
        except (TypeError, ValueError) as error:
            raise type(error)(f"Exercise {self.name!r}: {error}") from None

    def validate(self) -> None:
        """Raises an error if the answer that is shown would not pass, or a mistake would."""
        if self.choices and self.answer not in self.choices:
            raise ValueError("Only a Choice has choices.")
        if not (verdict := self.check(self.answer if self.answer_code else self.answer_text)):
            raise ValueError(f"Its own answer does not pass. {verdict.message}")
        for wrong, hint in self.mistakes.items():
            if self.matches(self.read(wrong), self.answer):
                raise MistakeIsRight(f"The mistake with the hint {hint!r} is the right answer.")

    def check(self, answer: object) -> Verdict:
        """The verdict on `answer`. One that cannot be read gets a message, not an error."""
        return replace(self._mark(answer), exercise=self, given=answer)

    def _mark(self, answer: object) -> Verdict:
        if answer is None or answer is ... or (isinstance(answer, str) and not answer.strip()):
            first = "Choose one first." if self.choices else "Give an answer first."
            return Verdict(False, first, attempt=False)
        try:
            given = self.read(answer)
        except WrongAnswer as wrong:
            return self._wrong(answer, str(wrong))
        except (TypeError, ValueError) as unreadable:
            return Verdict(False, str(unreadable), attempt=False)
        if self.matches(given, self.answer):
            return Verdict(True, self.praise(given))
        for usual, hint in self.mistakes.items():
            if self.matches(given, usual):
                return Verdict(False, f"Not yet. {hint}", mistake=hint)
        return self._wrong(answer, self.nudge(given))

    def _wrong(self, answer: object, hint: str) -> Verdict:
        if question := self.doubt(answer):
            return Verdict(False, f"{question} This has not cost you a try.", attempt=False)
        return Verdict(False, f"Not yet. {hint}")

    def reading(self, typed: str) -> str:
        """How `typed` is understood, or why it cannot be. It never says whether that is right."""
        try:
            return f"Read as: {self.show(self.read(typed))}" if typed.strip() else ""
        except ValueError as unreadable:
            return str(unreadable)

    def version(self, n: int) -> "Exercise":
        """Version `n`, the same every time. Version 0 is the lesson's own question.

        The others have new numbers, if it has `versions`, and their choices in another order.
        """
        if checks.whole("The version", n, 0, 10**9) == 0 or not (self.versions or self.choices):
            return self
        other = self.versions(n) if self.versions else self
        first = n % (len(other.choices) or 1)
        choices = [*other.choices[first:], *other.choices[:first]]
        name = f"{self.name}/{n}"
        return replace(other, name=name, choices=choices, number=self.number, lesson=self.lesson)

    @property
    def hides_a_mistake(self) -> bool:
        """Whether a usual mistake is so near the answer that it passes once it is rounded."""
        return False

    @abstractmethod
    def read(self, answer: object) -> Any:
        """What the student means by `answer`, or a ValueError or TypeError that they can read."""

    def matches(self, given: Any, wanted: Any) -> bool:
        """Whether what was read is `wanted`, which is the answer or one of the mistakes."""
        return bool(given == self.read(wanted))

    def show(self, given: Any) -> str:
        """What was read, as the student sees it under the answer box."""
        return str(given)

    def doubt(self, answer: object) -> str:
        """What to ask about an `answer` that did not pass, if the student may still be right."""
        return ""

    def praise(self, given: Any) -> str:
        """What to say of a right answer."""
        return f"Right: {self.answer_text}."

    def nudge(self, given: Any) -> str:
        """A hint for a wrong answer that is none of the usual mistakes."""
        return TRY_AGAIN

    @property
    def answer_text(self) -> str:
        """The answer as a student would write it."""
        return self.answer_code or self.show(self.read(self.answer))

    @property
    def title(self) -> str:
        """The heading: "Exercise 2"."""
        return f"Exercise {self.number}" if self.number else "Exercise"

    @property
    def text(self) -> str:
        """The question, with a lettered line for each choice."""
        lettered = zip(ascii_lowercase, self.choices, strict=False)
        return "\n".join([self.question, *(f"({letter}) {one}" for letter, one in lettered)])

    @property
    def solution(self) -> str:
        """The working, then the answer."""
        return f"{self.working}\n\n{self.answer_code or f'Answer: {self.answer_text}.'}"

    def __repr__(self) -> str:
        return f"{self.title}. {self.text}"

    def _display_(self) -> Any:
        return import_module(_BOX).ExerciseBox(self)


Maker = Callable[..., Exercise | None]


def vary(**values: Iterable[Any]) -> Callable[[Maker], Exercise]:
    """Turns a function that makes an exercise into that exercise, with versions.

    The function's defaults give the first question, and combinations of the `values` the others.
    It returns None for a combination that makes no good question.
    """
    options = {name: checks.listed(name, some, "[32, 36, 52]") for name, some in values.items()}
    if prod(map(len, options.values())) > MOST_COMBINATIONS:
        raise ValueError(f"vary takes at most {MOST_COMBINATIONS:,} combinations of values.")

    def decorate(make: Maker) -> Exercise:
        first = make()
        if not isinstance(first, Exercise):
            raise TypeError(f"With its defaults, {make.__name__} must return an exercise.")
        made, untried = [first], shuffled(product(*options.values()), Random(first.name))

        def version(n: int) -> Exercise:
            """Version `n`, made on first use. After the last they begin again at version 1."""
            while untried and len(made) <= n:
                with suppress(MistakeIsRight):
                    one = make(**dict(zip(options, untried[-1], strict=True)))
                    if one and _is_new(one, made) and not one.hides_a_mistake:
                        made.append(one)
                untried.pop()
            if len(made) == 1:
                raise ValueError(
                    f"No values make another version of {first.name!r}. Each needs a new "
                    "question and a new answer, which none of its mistakes may give."
                )
            return made[1 + (n - 1) % (len(made) - 1)]

        version(1)
        return replace(first, versions=version)

    return decorate


def _is_new(one: Exercise, made: list[Exercise]) -> bool:
    """Whether `one` asks something new, to which an answer just seen is not the answer."""
    if any(one.text == other.text for other in made):
        return False
    if one.choices:  # There are too few choices for each answer to differ from the last.
        return bool(one.answer != made[0].answer)
    return one.answer_text not in (made[0].answer_text, made[-1].answer_text)


def shuffled(items: Iterable[Any], rng: Random) -> list[Any]:
    """The `items` in an order that depends only on the seed of `rng`."""
    # Of Random's methods, only random() is promised to stay the same in later Pythons.
    return sorted(items, key=lambda _: rng.random())


class Choice(Exercise):
    """One of the `choices`, given by its words, its letter or both."""

    def validate(self) -> None:
        checked_choices(self.choices, [self.answer, *self.mistakes, *self.was.values()])
        super().validate()

    def read(self, answer: object) -> str:
        text = _bare(str(answer))
        lettered = dict(zip(ascii_lowercase, self.choices, strict=False))
        for choice in self.choices:  # The words come first, since a choice may itself be "A".
            if text == _bare(choice):
                return choice
        for letter, choice in lettered.items():
            words = re.escape(_bare(choice))
            if re.fullmatch(rf"{_LEAD_IN}(?:\(?{letter}[).:]?(?: {words})?|{words})", text):
                return choice
        offered = checks.either(map(repr, lettered))
        raise ValueError(f"{brief(answer)} is not one of the choices. Give {offered}.")

    def show(self, given: str) -> str:
        return f"({ascii_lowercase[self.choices.index(given)]}) {given.rstrip('.')}"


def checked_choices(choices: object, used: Iterable[object]) -> tuple[str, ...]:
    """`choices` as a tuple, if they are different texts that include all those `used`."""
    listed = checks.listed("choices", choices, '["Yes", "No"]')
    texts = tuple(checks.instance("Each choice", one, str, '"Yes"') for one in listed)
    if not 2 <= len(set(map(_bare, texts))) == len(texts) <= len(ascii_lowercase):
        raise ValueError(f"It needs 2 to {len(ascii_lowercase)} choices, all different.")
    if strays := [one for one in used if one not in texts]:
        raise ValueError(f"{strays[0]!r} is not among its choices. Copy the words exactly.")
    return texts


def _bare(words: str) -> str:
    return tidy(words).lower().rstrip(".")
