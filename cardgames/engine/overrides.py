"""Catching the changes to a game that Python would accept and the engine would never see."""

import warnings
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from inspect import isabstract, isfunction, signature
from types import CodeType
from typing import Any

from cardgames import checks
from cardgames.engine.tabulate import RuleError
from cardgames.language import verbatim


def adopt(variant: type[Any]) -> None:
    """Check a student's subclass of a game now, and its rules whenever one is made."""
    parent: Any = variant.__mro__[1]
    if isabstract(parent):
        return  # a new game, whose missing methods Python itself reports
    own = {name: value for name, value in vars(variant).items() if not name.startswith("_")}
    _check_overrides(variant, parent, own)
    _check_new_names(variant, parent, own)
    if isinstance(title := own.get("title", variant.__name__), str):
        variant.title = verbatim(title)
    check_options = variant.__post_init__

    def check_all(game: Any) -> None:
        check_options(game)
        if type(game) is variant:
            _try_rules(game, parent, [name for name in own if name in parent.card_rules])

    variant.__post_init__ = check_all


def _check_overrides(variant: type[Any], parent: Any, own: dict[str, Any]) -> None:
    options = parent.__dataclass_fields__.keys() - variant.__annotations__.keys()
    for name, value in own.items():
        old = getattr(parent, name, None)
        if name in options:
            made = f"{variant.__name__}({name}=...)"
            raise RuleError(f"{name} is an option, so set it when you make the game: {made}.")
        if getattr(old, "__final__", False):
            rules = checks.either(parent.card_rules)
            raise RuleError(f"{name} is worked out from the rules. Override {rules}.")
        if isfunction(old):
            wanted = list(signature(old).parameters)
            try:
                signature(getattr(variant, name)).bind(*wanted)
            except TypeError:
                line = f"def {name}({', '.join(wanted)}):"
                raise RuleError(f"{name} is a function. Write `{line}`") from None
        elif old is not None and isfunction(value):
            raise RuleError(f"{name} is a value and not a function. Write `{name} = ...`")


def _check_new_names(variant: type[Any], parent: Any, own: dict[str, Any]) -> None:
    codes = [value.__code__ for value in vars(variant).values() if isfunction(value)]
    used = {name for code in codes for name in _names_in(code)}
    changes_something = any(hasattr(parent, name) for name in own)
    for name in own:
        if not hasattr(parent, name) and name not in used:
            known = [*parent.card_rules, *parent.__dataclass_fields__]
            if not changes_something or get_close_matches(name, known, cutoff=0.8):
                raise RuleError(
                    f"{parent.__name__} has no rule called {name}, so {variant.__name__}.{name} "
                    f"would change nothing. Override {checks.either(parent.card_rules)}."
                )


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _try_rules(game: Any, parent: Any, rules: list[str]) -> None:
    """Make a first move, which tabulates the rules, and warn of any that change no answer."""
    differs: dict[str, bool] = {}

    def watched(name: str) -> Callable[..., Any]:
        own, old = getattr(game, name), getattr(parent, name)

        def rule(*question: Any) -> Any:
            answer = own(*question)
            try:
                differs[name] = differs.get(name, False) or answer != old(game, *question)
            except Exception:  # the old rule has no answer, say for a new kind of card
                differs[name] = True
            return answer

        rule.__qualname__ = f"{type(game).__name__}.{name}"
        return rule

    vars(game).update({name: watched(name) for name in rules})
    try:
        deal = game.deal(seed=0)
        deal.play(deal.legal_moves[0])
    finally:
        for name in rules:
            del vars(game)[name]
    for name in rules:
        if differs.get(name) is False:
            warnings.warn(
                f"{type(game).__name__}.{name} always gives the same answer as before, so it "
                'changes nothing. Ranks are text, such as "9", "10" and "J", and suits are "C", '
                '"D", "H" and "S".',
                stacklevel=4,
            )
