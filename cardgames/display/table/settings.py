"""The fields under Settings, and what their answers mean."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from cardgames.display.table.preferences import Preferences
from cardgames.display.table.state import TableState
from cardgames.display.widget import Json
from cardgames.engine import Game, Match
from cardgames.games import GAMES
from cardgames.language import LANGUAGES, Text, verbatim
from cardgames.reading import Seed, class_code, read_student_number

LEVEL_NAMES = {"easy": Text("easy"), "medium": Text("medium"), "hard": Text("hard")}
PACES = {"slow": Text("slow"), "steady": Text("steady"), "quick": Text("quick")}
SWITCH = {False: Text("off"), True: Text("on")}
DEALS = Text("at most {n} deal", "at most {n} deals")
MINUTES = Text("at most {n} minute", "at most {n} minutes")
NEEDS_SEATS = Text("This match has only {seats} seats. Start a new match to seat {people}.")
TOO_MANY_PEOPLE = Text("There are {people} people for {seats} seats. Choose fewer people.")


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

    def drawn(self) -> Json:
        """The field as the browser takes it."""
        field: Json = {"name": self.name, "label": self.label, "value": self.value}
        if self.choices is not None:
            field |= {"options": [*self.menu.values()], "value": [*self.menu].index(self.value)}
        return field

    def read(self, answer: Any) -> Any:
        """The value that the browser's `answer` stands for."""
        return answer.strip() if self.choices is None else [*self.menu][answer]


def game_field(game: Game[Any]) -> Field:
    """The choice of game."""
    return Field("game", Text("Game"), type(game), {kind: kind.title for kind in GAMES})


def preference_fields(state: TableState) -> list[Field]:
    """The fields that take effect at once."""
    chosen = state.preferences
    levels: dict[Any, Text] = dict(LEVEL_NAMES)
    if callable(chosen.opponents):
        levels[chosen.opponents] = Text("your own bot")
    languages = {code: verbatim(name) for code, name in LANGUAGES.items()}
    people = _numbers(range(state.game.seat_range.stop))
    return [
        Field("language", Text("Language"), chosen.language, languages),
        Field("people", Text("People at this screen"), len(chosen.people), people),
        Field("names", Text("Names, with commas"), ", ".join(chosen.names)),
        Field("opponents", Text("Opponents"), chosen.opponents, levels),
        Field("pace", Text("Pace of the bots"), chosen.pace, PACES),
        Field("projector", Text("Projector mode"), chosen.projector, SWITCH),
    ]


def rule_fields(game: Game[Any]) -> list[Field]:
    """The menus for players, house rules and target. Each has the name of the game's option."""
    usual = getattr(type(game), "target", game.target)
    return [
        Field("players", Text("Players"), game.players, _numbers(game.seat_range)),
        *(Field(o.name, o.label, getattr(game, o.name), o.values) for o in game.house_rules),
        Field("target", Text("Target"), game.target, _numbers(usual * n for n in (1, 2, 4, 8))),
    ]


def match_fields(state: TableState, match: Match) -> list[Field]:
    """The fields that take effect with the next match."""
    lengths: dict[Any, Text] = {(None, None): Text("until the target")}
    lengths |= {(n, None): DEALS(n=n) for n in (1, 3, 5, 10)}
    lengths |= {(None, n): MINUTES(n=n) for n in (10, 20, 60)}
    if (match.deals, match.minutes) not in lengths:
        limits = [DEALS(n=match.deals)] if match.deals else []
        limits += [MINUTES(n=match.minutes)] if match.minutes else []
        lengths[match.deals, match.minutes] = verbatim(limits)
    student = "" if state.student is None else str(state.student)
    return [
        *rule_fields(match.game),
        Field("length", Text("Length of the match"), (match.deals, match.minutes), lengths),
        Field("code", Text("Class code, if any"), state.code),
        Field("student", Text("Student number, if any"), student),
    ]


def changed_preferences(state: TableState, answers: Json) -> Preferences:
    """The preferences after `answers` to some of their fields, for the match in play."""
    changes = _values(preference_fields(state), answers)
    if changes.get("people", 0) > state.game.players:
        raise ValueError(NEEDS_SEATS(people=changes["people"], seats=state.game.players))
    return state.preferences.updated(changes, state.game)


def new_match(state: TableState, match: Match, answers: Json, keeps_code: bool) -> TableState:
    """A new match like `match`, changed by the `answers` to any of the fields."""
    changes = _values(preference_fields(state), answers)
    options = _values(match_fields(state, match), answers)
    deals, minutes = options.pop("length", (match.deals, match.minutes))
    code, student = "", None
    if keeps_code or options.keys() & {"code", "student"}:
        code = options.pop("code", state.code)
        kept = state.student if code else None
        student = read_student_number(options.pop("student")) if "student" in options else kept
    game = match.game
    if "game" in answers:
        game, options = game_field(game).read(answers["game"])(), {}
    people = changes.get("people", len(state.people))
    enough = min(max(game.players, people), game.seat_range[-1])
    players: Any = options.setdefault("players", enough)
    if people > players:
        raise ValueError(TOO_MANY_PEOPLE(people=people, seats=players))
    if any(seat >= players for seat in state.people):
        changes["people"] = people
    game = replace(game, **options)  # type: ignore[type-var]
    match = Match(game, _seed(code, student), deals=deals, minutes=minutes)
    following = TableState(match, state.preferences.updated(changes, game))
    following.code, following.student = code, student
    return following


def _seed(code: str, student: int | None) -> Seed | None:
    if not code and student is not None:
        raise ValueError(Text("A student number needs a class code beside it."))
    try:
        return class_code(code, student) if code else None
    except ValueError:
        raise ValueError(Text("A class code is a short word or number, such as tiger.")) from None


def _values(fields: list[Field], answers: Json) -> Json:
    return {
        field.name: field.read(answers[field.name]) for field in fields if field.name in answers
    }


def _numbers(numbers: Iterable[int]) -> dict[int, Text]:
    return {number: verbatim(number) for number in numbers}
