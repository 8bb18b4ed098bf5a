"""Catching the changes to a game that Python would accept and the engine would never see."""

from difflib import get_close_matches
from inspect import isabstract
from typing import Any

from cardgames import checks
from cardgames.engine.tabulate import RuleError


def check_overrides(game: type[Any]) -> None:
    """Raise RuleError if the class `game` misspells a rule, or sets an option as an attribute."""
    parent = game.__mro__[1]
    if isabstract(parent):
        return  # a new game, whose missing methods Python itself reports
    own = {name: value for name, value in vars(game).items() if not name.startswith("_")}
    declared = vars(game).get("__annotations__", {})
    for name in own.keys() & getattr(parent, "__dataclass_fields__", {}).keys() - declared.keys():
        raise RuleError(
            f"{name} is an option, so set it when you make the game: {game.__name__}({name}=...)."
        )
    rules = checks.either(parent.card_rules)
    for name, value in own.items():
        if isinstance(getattr(parent, name, None), property) and callable(value):
            raise RuleError(f"{name} is a value and not a function. Write `{name} = ...`.")
        if name in parent.card_rules and not callable(value):
            raise RuleError(f"{name} is a function. Write `def {name}(self, ...):`.")
    new = [name for name, value in own.items() if callable(value) and not hasattr(parent, name)]
    used = {
        name
        for value in own.values()
        for name in getattr(getattr(value, "__code__", None), "co_names", ())
    }
    changes_something = any(hasattr(parent, name) for name in own)
    for name in set(new) - used:
        if not changes_something or get_close_matches(name, parent.card_rules, cutoff=0.75):
            raise RuleError(
                f"{parent.__name__} has no rule called {name}, so {game.__name__}.{name} would "
                f"change nothing. Override {rules}."
            )
