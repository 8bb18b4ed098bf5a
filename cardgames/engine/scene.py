"""What a game asks its table to show, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from cardgames.cards import Card
from cardgames.engine import words
from cardgames.language import Text, verbatim


@dataclass(frozen=True)
class Meter:
    """A total on its way to `limit`: a gauge, or a track if it has `marks`."""

    total: float
    limit: int
    marks: tuple[int, ...] = ()


@dataclass(frozen=True)
class InForce:
    """The suit to follow, or the rank where that will do too."""

    suit: str
    rank: str | None = None


@dataclass(frozen=True)
class Scene:
    """The middle of the table. `notes` are short facts, such as trumps or a duty to cover."""

    focus: Meter | InForce | None
    notes: tuple[Text, ...] = ()
    has_stock: bool = True


@dataclass(frozen=True)
class Option:
    """A house rule: the keyword `name`, its `label`, and the `values` that a control offers."""

    name: str
    label: Text
    values: dict[Any, Text]

    @classmethod
    def of_numbers(cls, name: str, label: Text, numbers: Iterable[int]) -> Self:
        """An option that is one of `numbers`."""
        return cls(name, label, {number: verbatim(number) for number in numbers})

    @classmethod
    def yes_or_no(cls, name: str, label: Text) -> Self:
        """An option that is on or off."""
        return cls(name, label, {False: words.NO, True: words.YES})


@dataclass(frozen=True)
class ScoreLine:
    """One step in working out a seat's score: what it is for, its cards and its points."""

    label: Text
    cards: tuple[Card, ...]
    points: int
