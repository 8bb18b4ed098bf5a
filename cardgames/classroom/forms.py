"""Forms whose fields Python lists while it reads them, so that one field can depend on another."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

from cardgames.classroom.work.widgets import AskingWidget
from cardgames.display.table.settings import rule_fields
from cardgames.display.widget import Json
from cardgames.engine import Game
from cardgames.games import GAMES

T = TypeVar("T")


class Fields:
    """The fields of a form, in the order in which they are asked for, and the browser's answers."""

    def __init__(self, answers: Json) -> None:
        self.answers, self.listed = answers, list[Json]()

    def text(self, name: str, label: str, usual: str = "", **more: str) -> str:
        """Adds a text field, and returns what stands in it."""
        typed = str(self.answers.get(name, usual))
        self.listed.append({"name": name, "label": label, "value": typed, **more})
        return typed.strip()

    def menu(self, name: str, label: str, options: Mapping[T, object], usual: T, **more: str) -> T:
        """Adds a menu of `options` with their words, and returns the chosen one or the `usual`."""
        named = {one: (str(one), str(words)) for one, words in options.items()}
        # A browser may have kept the choice by its words, as release 0.2.0 did.
        chosen = next((one for one in options if self.answers.get(name) in named[one]), usual)
        more = {"name": name, "label": label, "value": str(chosen), **more}
        self.listed.append({**more, "options": [*named.values()]})
        return chosen

    def game(self, *left_out: str) -> Game[Any]:
        """Adds menus for a game and its options, and returns that game. Each keeps its choices."""
        kinds = {kind.__name__: kind for kind in GAMES}
        titles = {name: kind.title for name, kind in kinds.items()}
        kind, options = kinds[self.menu("game", "Game", titles, GAMES[0].__name__)], {}
        for rule in rule_fields(game_of(kind)):
            if rule.name not in left_out:
                name, label = f"{kind.title} {rule.name}", str(rule.label)
                options[rule.name] = self.menu(name, label, rule.menu, rule.value, group="rules")
        return game_of(kind, **options)


@lru_cache(maxsize=8)
def game_of(kind: Any, **options: Any) -> Game[Any]:
    """A game, cached because making one is slow and a form is read after every key."""
    return kind(**options)  # type: ignore[no-any-return]


class Form(AskingWidget):
    """A form that shows what `made_from` makes of its fields."""

    def made_from(self, fields: Fields) -> Json:
        """What to show under the fields. It asks `fields` for each choice that it needs."""
        raise NotImplementedError

    def reply(self, request: Json) -> Json:
        fields = Fields(request)
        try:
            return self.made_from(fields) | {"fields": fields.listed}
        except ValueError as error:
            return {"problem": str(error), "fields": fields.listed}
