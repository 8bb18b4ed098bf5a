"""The fields under Settings, and what their answers mean."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from cardgames import checks
from cardgames.display.table import words
from cardgames.display.table.preferences import Preferences, read_names
from cardgames.engine.chance import class_code
from cardgames.engine.game import Game
from cardgames.engine.match import Match
from cardgames.games import GAMES
from cardgames.language import LANGUAGES, Text, verbatim

Json = dict[str, Any]


class Refused(Exception):
    """Something that the table will not do, with the reason as a Text."""


@dataclass(frozen=True)
class Field:
    """A menu of `choices`, or without them a line of text."""

    name: str
    label: Text
    value: object
    choices: Mapping[Any, Text] | None = None

    @property
    def menu(self) -> dict[Any, Text]:
        """The choices, with the present value among them even if it was set in Python."""
        choices = dict(self.choices or {})
        listed = self.value if isinstance(self.value, tuple | int | float) else str(self.value)
        return choices if self.value in choices else choices | {self.value: verbatim(listed)}

    def drawn(self, say: Callable[[Text], str]) -> Json:
        """The field as the browser takes it."""
        field: Json = {"name": self.name, "label": say(self.label), "value": self.value}
        if self.choices is not None:
            options = [*map(say, self.menu.values())]
            field |= {"options": options, "value": [*self.menu].index(self.value)}
        return field

    def read(self, answer: object) -> Any:
        """The value that the browser's `answer` stands for."""
        if self.choices is None:
            return checks.instance(str(self.label), answer, str, "'tiger'").strip()
        return [*self.menu][checks.whole(str(self.label), answer, 0, len(self.menu) - 1)]


def game_field(game: Game[Any]) -> Field:
    """The choice of game."""
    return Field("game", words.GAME, type(game), {kind: kind.title for kind in GAMES})


def preference_fields(wishes: Preferences, game: Game[Any]) -> list[Field]:
    """What may change in the middle of a match."""
    levels: dict[Any, Text] = dict(words.LEVELS)
    if callable(wishes.opponents):
        levels[wishes.opponents] = words.OWN_BOT
    languages = {
        code: verbatim(name) if code == "en" else words.MACHINE_TRANSLATED(language=name)
        for code, name in LANGUAGES.items()
    }
    return [
        Field("opponents", words.OPPONENTS, wishes.opponents, levels),
        Field("pace", words.PACE, wishes.pace, words.PACES),
        Field("people", words.PEOPLE, len(wishes.people), _numbers(range(game.seat_range.stop))),
        Field("names", words.NAMES, ", ".join(wishes.names)),
        Field("language", words.LANGUAGE, wishes.language, languages),
        Field("projector", words.PROJECTOR, wishes.projector, words.SWITCH),
    ]


def changed(wishes: Preferences, game: Game[Any], answers: Json) -> Preferences:
    """The preferences after `answers` to some of their fields."""
    values = _values(preference_fields(wishes, game), answers)
    if "people" in values:
        values["people"] = tuple(range(values["people"]))
    if "names" in values:
        values["names"] = read_names(values["names"], game.seat_range[-1])
    return replace(wishes, **values)


def match_fields(match: Match) -> list[Field]:
    """What takes a new match to change."""
    game = match.game
    lengths: dict[Any, Text] = {(None, None): words.TO_TARGET}
    lengths |= {(n, None): words.DEALS(n=n) for n in (1, 3, 5, 10)}
    lengths |= {(None, n): words.MINUTES(n=n) for n in (10, 20, 60)}
    if (match.deals, match.minutes) not in lengths:
        limits = [words.DEALS(n=match.deals)] if match.deals else []
        limits += [words.MINUTES(n=match.minutes)] if match.minutes else []
        lengths[match.deals, match.minutes] = verbatim(limits)
    return [
        Field("players", words.LABELS["players"], game.players, _numbers(game.seat_range)),
        *(Field(o.name, o.label, getattr(game, o.name), o.values) for o in game.house_rules),
        Field("length", words.LENGTH, (match.deals, match.minutes), lengths),
        Field("code", words.CLASS_CODE, ""),
        Field("student", words.STUDENT, ""),
    ]


def new_match(match: Match, answers: Json) -> tuple[Match, int | None]:
    """The match that `answers` to the fields of `match` ask for, and the student's number."""
    options = _values(match_fields(match), answers)
    deals, minutes = options.pop("length", (match.deals, match.minutes))
    code, typed = options.pop("code", ""), options.pop("student", "").strip("#№. ")
    if typed and not (typed.isdecimal() and len(typed) < 10):
        raise Refused(words.BAD_STUDENT)
    if typed and not code:
        raise Refused(words.CODE_NEEDED)
    student = int(typed) if typed else None
    game = replace(match.game, **options)  # type: ignore[type-var]
    seed = class_code(code, student) if code else None
    return Match(game, seed, deals=deals, minutes=minutes), student


def _values(fields: list[Field], answers: Json) -> Json:
    return {
        field.name: field.read(answers[field.name]) for field in fields if field.name in answers
    }


def _numbers(numbers: range) -> dict[int, Text]:
    return {number: verbatim(number) for number in numbers}
