"""The options of a table that are not about the game: people, names, bots and language."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from numbers import Integral
from typing import Any, Self

from cardgames import checks
from cardgames.analysis import Bot, bots
from cardgames.engine import Game
from cardgames.language import LANGUAGES, Text

LEVELS: dict[str, Bot] = {"easy": bots.random, "medium": bots.careful, "hard": bots.coach}
BOT_NAMES = {
    bots.random: Text("the easy bot"),
    bots.greedy: Text("a simple bot"),
    bots.careful: Text("the medium bot"),
}
HOME_MADE = "home-made"
PAUSES_MS = {"slow": 2200, "steady": 1100, "quick": 250}
LONGEST_NAME = 20
ANIMALS = (
    Text("Fox"),
    Text("Owl"),
    Text("Wolf"),
    Text("Hare"),
    Text("Lynx"),
    Text("Elk"),
    Text("Otter"),
    Text("Swan"),
    Text("Crow"),
    Text("Mole"),
)
TOO_MANY_NAMES = Text("There are {names} names for {seats} seats. Give at most {seats}.")
LONG_NAME = Text("A name may have at most {most} characters. Put commas between names.")


@dataclass(frozen=True)
class Preferences:
    """The options of `play`, checked. They last from one match to the next."""

    people: tuple[int, ...] = (0,)
    names: tuple[str, ...] = ()
    opponents: str | Bot = "medium"
    pace: str = "steady"
    language: str = "en"
    odds: bool = True
    projector: bool = False
    english_animals: bool = False  # so that a table agrees with the text of its lesson

    def __post_init__(self) -> None:
        allowed: dict[str, Any] = {"language": LANGUAGES, "pace": PAUSES_MS}
        allowed |= {"odds": (True, False), "projector": (True, False)}
        if not callable(self.opponents):
            allowed["opponents"] = LEVELS
        for name, choices in allowed.items():
            object.__setattr__(self, name, checks.one_of(name, getattr(self, name), choices))

    def updated(self, changes: Mapping[str, Any], game: Game[Any], first: int = 0) -> Self:
        """A copy with `changes` as a user gives them. A number of people sit from seat `first`."""
        people = read_people(changes.get("people", self.people), game.players, first)
        names = self.names[: game.players]
        if "names" in changes:
            names = read_names(changes["names"], game.players, len(people))
        return replace(self, **{**changes, "people": people, "names": names})

    def saved(self) -> dict[str, Any]:
        """The preferences as a saved line holds them: a home-made bot is only named as such."""
        chosen = {name: value for name, value in vars(self).items() if name != "english_animals"}
        return chosen | {"opponents": self.level}

    @property
    def bot(self) -> Bot:
        """The bot in every seat without a person."""
        return LEVELS[self.opponents] if isinstance(self.opponents, str) else self.opponents

    @property
    def level(self) -> str:
        """What the opponents are called in a result line."""
        return self.opponents if isinstance(self.opponents, str) else HOME_MADE

    def name(self, seat: int) -> str:
        """The name given to `seat`, or "" if it has none."""
        return self.names[seat] if seat < len(self.names) else ""

    def seat_names(self, players: int) -> list[str]:
        """Each seat's given name, or else an animal. A repeated name is numbered."""
        language = "en" if self.english_animals else self.language
        names: dict[str, str] = {}
        for seat in range(players):
            name = wanted = self.name(seat) or ANIMALS[seat % len(ANIMALS)].say(language)
            numbers = count(2)
            while name.casefold() in names:
                name = f"{wanted} {next(numbers)}"
            names[name.casefold()] = name
        return [*names.values()]


def read_people(people: object, players: int, first: int) -> tuple[int, ...]:
    """The seats meant by a list of seats, or by a number of people who sit from `first` on."""
    if isinstance(people, Integral):
        places = range(checks.whole("people", people, 0, players))
        return tuple(sorted((first + place) % players for place in places))
    seats = checks.listed("people, unless it is a whole number,", people, "[0, 2]")
    return tuple(sorted({checks.whole("A seat in people", s, 0, players - 1) for s in seats}))


def read_names(names: object, players: int, people: int) -> tuple[str, ...]:
    """The names in a list or a text. Spaces separate them only if that gives each person one."""
    if isinstance(names, str):
        parted = re.split("[,;\n]", names.rstrip(",; \n"))
        names = names.split() if not parted[1:] and len(names.split()) == people else parted
    listed = checks.listed("names", names, "['Ona', 'Ben']")
    tidy = tuple(" ".join(checks.instance("A name", name, str, "'Ona'").split()) for name in listed)
    if len(tidy) > players:
        raise ValueError(TOO_MANY_NAMES(names=len(tidy), seats=players))
    if any(len(name) > LONGEST_NAME for name in tidy):
        raise ValueError(LONG_NAME(most=LONGEST_NAME))
    return tidy
