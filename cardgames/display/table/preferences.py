"""How the people at a table want it, apart from the game and its deals."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from cardgames import checks
from cardgames.analysis import bots
from cardgames.analysis.lineup import Bot
from cardgames.language import LANGUAGES, SEAT, Text

LEVELS: dict[str, Bot] = {"easy": bots.random, "medium": bots.careful, "hard": bots.coach}
PAUSES_MS = {"slow": 2200, "steady": 1100, "quick": 250}
LONGEST_NAME = 20


@dataclass(frozen=True)
class Preferences:
    """The arguments of `play`, checked. They last from one match to the next."""

    people: tuple[int, ...]
    opponents: str | Bot
    names: tuple[str, ...]
    language: str
    odds: bool
    projector: bool
    pace: str

    def __post_init__(self) -> None:
        allowed: dict[str, Any] = {"language": LANGUAGES, "pace": PAUSES_MS}
        allowed |= {"odds": (True, False), "projector": (True, False)}
        if not callable(self.opponents):
            allowed["opponents"] = LEVELS
        for name, choices in allowed.items():
            object.__setattr__(self, name, checks.one_of(name, getattr(self, name), choices))

    @property
    def bot(self) -> Bot:
        """The bot in every seat without a person."""
        return LEVELS[self.opponents] if isinstance(self.opponents, str) else self.opponents

    @property
    def level(self) -> str:
        """What the opponents are called in a result line."""
        return self.opponents if isinstance(self.opponents, str) else "home-made"

    def name(self, seat: int) -> str:
        """The name given to `seat`, or "" if it has none."""
        return self.names[seat] if seat < len(self.names) else ""

    def seat_names(self, players: int) -> list[str]:
        """What each seat is called on the table."""
        return [self.name(seat) or SEAT(number=seat).say(self.language) for seat in range(players)]

    def voice(self, players: int) -> Callable[[Text], str]:
        """A function that says a Text in this language, with these names."""
        names = self.seat_names(players)
        return lambda text: text.say(self.language, names)


def read_people(people: object, players: int, first: int) -> tuple[int, ...]:
    """The seats meant by a list of seats, or by a number of people who sit from `first` on."""
    if isinstance(people, Integral):
        count = checks.whole("people", people, 0, players)
        return tuple(sorted((first + place) % players for place in range(count)))
    seats = checks.listed("people, unless it is a whole number,", people, "[0, 2]")
    return tuple(sorted({checks.whole("A seat in people", s, 0, players - 1) for s in seats}))


def read_names(names: object, players: int) -> tuple[str, ...]:
    """The names in a list, or in one text with commas, from seat 0 on."""
    if isinstance(names, str):
        names = names.replace(";", ",").rstrip(", ").split(",")
    listed = checks.listed("names", () if names is None else names, "['Owl', 'Fox']")
    tidy = tuple(" ".join(checks.instance("A name", name, str, "'Owl'").split()) for name in listed)
    if len(tidy) > players:
        raise ValueError(
            f"There are {len(tidy)} names for {players} seats. Give at most {players}."
        )
    if any(len(name) > LONGEST_NAME for name in tidy):
        raise ValueError(f"A name may have at most {LONGEST_NAME} characters. Put commas between.")
    return tidy
