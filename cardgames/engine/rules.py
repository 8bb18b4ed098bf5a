"""Reading a game's rules: asking its plain functions, and checking a student's subclass."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property, partial, update_wrapper
from inspect import get_annotations, getattr_static, isfunction, signature
from itertools import pairwise
from types import CodeType
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardgames import checks
from cardgames.engine.arrays import Ints, Points
from cardgames.language import Text, verbatim
from cardgames.reading import read_cards
from cardgames.student_code import CodeError, PrintLimit, explain, missing_return, time_limit

T = TypeVar("T")
SETTINGS = ("pack", "hand_size", "finish")
MATCH_RULES = ("new_total", "ends_match")


class RuleError(CodeError):
    """A changed rule that cannot work. The message says what to do."""


class FixedRule:
    """A student's rule that remembers its answers, so that changing a variable cannot alter it."""

    def __init__(self, rule: Callable[..., Any]) -> None:
        update_wrapper(self, rule)
        self._rule, self.__self__ = rule, getattr(rule, "__self__", None)
        self._answers: dict[tuple[Any, ...], Any] = {}
        self._spot_checks: list[tuple[Any, ...]] = []  # one question for each different answer

    def __call__(self, *question: Any, **named: Any) -> Any:
        question = signature(self._rule).bind(*question, **named).args if named else question
        if question not in self._answers:
            if any(self._rule(*asked) != self._answers[asked] for asked in self._spot_checks):
                raise RuleError(
                    f"{_call(self, question)} is a new question, and the rule has changed since "
                    "the game was made. Make the game again."
                )
            self._answers[question] = copy(answer(self._rule, *question))
        return self._answers[question]

    def agrees_with(self, old: Callable[..., Any]) -> bool:
        """Whether it has been asked, and has always answered as the `old` rule does."""
        try:
            return {old(*asked) == got for asked, got in self._answers.items()} == {True}
        except Exception:  # the old rule has no answer, say for a new kind of card
            return False

    def seal(self) -> dict[tuple[Any, ...], Any]:
        """Return the answers so far. The rule must now repeat them before it gives a new one."""
        self._spot_checks = [*{repr(got): asked for asked, got in self._answers.items()}.values()]
        return dict(self._answers)


class Grid:
    """A table with a row for each of `totals` and a column for each move: `grid[total, move]`."""

    def __init__(self, totals: range, rows: Sequence[Any] | NDArray[Any], dtype: Any) -> None:
        self.values = np.array(rows, dtype=dtype).ravel()
        self._starts = np.empty(len(totals), dtype=np.intp)  # a negative total counts from the end
        self._starts[totals] = np.arange(len(totals)) * len(rows[0])

    def __getitem__(self, at: tuple[Ints, Ints]) -> NDArray[Any]:
        cell: Ints = self._starts[at[0]] + at[1]
        return self.values.take(cell)


def answer(rule: Callable[..., T], *question: Any) -> T:
    """What `rule` says. It is asked twice, since a table would freeze a random answer."""
    try:
        first, second = rule(*question), rule(*question)
    except RuleError:
        raise
    except Exception as error:
        raise RuleError(f"{_call(rule, question)} failed with {explain(error)}") from error
    if first != second and repr(first) != repr(second):  # nan differs from itself
        reject(rule, question, first, f"the same answer every time, and then it gave {second!r}")
    return first


def reject(rule: Callable[..., Any], question: tuple[Any, ...], got: Any, wanted: str) -> NoReturn:
    """Raise the error for a rule that answered `got`."""
    hint = f" {missing_return(rule)}" if got is None else ""
    raise RuleError(f"{_call(rule, question)} gave {got!r}, but it must give {wanted}.{hint}", rule)


def in_units(value: Any, low: int, high: int, per_unit: int = 1) -> int | None:
    """`value * per_unit` if that is whole and `value` is from `low` to `high`, or else None."""
    try:
        fits = low <= value <= high and value * per_unit % 1 == 0
    except TypeError:
        return None
    return int(value * per_unit) if fits else None


def whole(rule: Callable[..., Any], *question: Any, low: int, high: int, per_unit: int = 1) -> int:
    """The number that `rule` gives, counted in halves if `per_unit` is 2."""
    value = answer(rule, *question)
    counted = in_units(value, low, high, per_unit)
    if counted is None:
        kind = "a whole number" if per_unit == 1 else "a whole number or a half"
        reject(rule, question, value, f"{kind} from {low} to {high}")
    return counted


def points(rule: Callable[..., Any], *question: Any) -> int:
    """The points that `rule` gives or takes."""
    return whole(rule, *question, low=-999, high=999)


def truth(rule: Callable[..., Any], *question: Any) -> bool:
    """The True or False that `rule` gives."""
    if (value := answer(rule, *question)) not in (True, False):
        reject(rule, question, value, "True or False")
    return bool(value)


def new_total(game: Any, total: int) -> int:
    """The match total that the game's `new_total` makes of `total`."""
    return whole(game.new_total, total, low=-(2**30), high=2**30)


def usual_totals(target: int) -> list[int]:
    """The match totals that rules are asked about when a game is made."""
    return sorted({*range(-200, min(target, 1000) + 200), *range(target - 200, target + 200)})


def for_each(function: Callable[[int], object], numbers: NDArray[Any]) -> Points:
    """A plain function of each of `numbers`, asked once about each that occurs."""
    distinct, which = np.unique(numbers, return_inverse=True)
    found = np.array([*map(function, distinct.tolist())], dtype=np.int32)
    return found[which].reshape(numbers.shape)


def refusal(rule: Callable[..., Any], *question: Any) -> Text | None:
    """The sentence with which `rule` refuses, or None if it does not."""
    reason = answer(rule, *question)
    if reason is None or isinstance(reason, Text):
        return reason
    if not (isinstance(reason, str) and reason):
        reject(rule, question, reason, "None to allow the card, or a sentence that says why not")
    return verbatim(reason)


def _call(rule: Callable[..., Any], question: tuple[Any, ...]) -> str:
    return f"{getattr(rule, '__qualname__', 'The rule')}({', '.join(map(repr, question))})"


def own_classes(kind: type) -> list[type]:
    """The classes of a game that a student wrote, mixins included."""
    ours = standard_game(kind).__mro__
    return [base for base in kind.__mro__ if base not in ours and "built_in" not in vars(base)]


def standard_game(kind: type) -> type:
    """The nearest of the library's own games among the bases of `kind`."""
    return next(base for base in kind.__mro__ if "built_in" in vars(base))


def overrides(game: Any, name: str) -> list[Any]:
    """The student's own versions of the function `name`. A standard rule has none."""
    found = [vars(base)[name] for base in own_classes(type(game)) if name in vars(base)]
    # A version that does not call the one before it, as with `super()`, hides all the earlier ones.
    last = next((n for n, rule in enumerate(found) if name not in _names_in(rule)), len(found))
    return found[: last + 1]


def prepare(kind: Any) -> None:
    """Make a subclass a frozen dataclass of its options, with those that its mixins set."""
    options = {"players": int} | dict(get_annotations(kind))
    if own_classes(kind):
        known = [field.name for field in fields(kind)] if is_dataclass(kind) else []
        for base in reversed(own_classes(kind)):
            options |= {name: object for name in known if name in vars(base)}
            options |= get_annotations(base)
        options.setdefault("target", int)
        for name in SETTINGS:  # read once, like the rules
            if isinstance(setting := getattr_static(kind, name, None), property) and setting.fget:
                setattr(kind, name, fixed := cached_property(setting.fget))
                fixed.__set_name__(kind, name)
        title = vars(kind).get("title", kind.__name__)
        kind.title = verbatim(title) if isinstance(title, str) else title
    kind.__annotations__, about = options, kind.__doc__
    dataclass(frozen=True, repr=False, eq=False)(kind)
    kind.__doc__ = about
    del kind.__setattr__, kind.__delattr__  # Game's own refusal says more


def check_class(kind: Any) -> None:
    """Raise RuleError if a student's classes define something that the game would not use."""
    parent = standard_game(kind)
    own = [(name, value) for base in own_classes(kind) for name, value in vars(base).items()]
    choices = checks.either([*(kind.card_rules or ["step"]), *MATCH_RULES])
    used = {name for name, _ in own if hasattr(parent, name) or name.startswith("_")}
    used |= set(kind.card_rules)
    while more := {n for name, value in own if name in used for n in _names_in(value)} - used:
        used |= more
    for name, value in own:
        old = getattr(parent, name, None)
        if name.startswith("_") or name == "title":
            continue
        if name in ("greedy", "careful"):
            raise RuleError(f"{name} belongs to a game's tactics. Put it in your tactics_type.")
        if name not in used:
            raise RuleError(
                f"{parent.__name__} has no rule called {name}, so {kind.__name__}.{name} would "
                f"change nothing. Override {choices}."
            )
        if getattr(old, "__final__", False):
            raise RuleError(f"{name} is worked out from the rules. Override {choices}.")
        if isfunction(old):
            wanted = list(signature(old).parameters)
            try:
                signature(value).bind(*wanted[isinstance(value, staticmethod) :])
            except TypeError:
                line = f"def {name}({', '.join(wanted)}):"
                raise RuleError(f"{name} is a function. Write `{line}`", value) from None
        elif hasattr(parent, name) and isfunction(value):
            raise RuleError(f"{name} is a value and not a function. Write `{name} = ...`", value)
        _check_order(kind, name)


def read_rules(game: Any) -> dict[str, object]:
    """Try out a student's rules, freeze them as FixedRules, and return their answers."""
    kind = type(game)
    if not own_classes(kind):
        return {}
    names = [name for name in (*kind.card_rules, *MATCH_RULES) if overrides(game, name)]
    rules = {name: FixedRule(getattr(game, name)) for name in names}
    vars(game).update(rules, pack=read_cards(game.pack))
    settings = {name: getattr(game, name) for name in SETTINGS if hasattr(game, name)}
    vars(game).update(settings)
    with PrintLimit():
        _try_out(game)
    for name, rule in rules.items():
        if rule.agrees_with(partial(getattr(standard_game(kind), name, lambda *_: None), game)):
            warnings.warn(
                f"{kind.__name__}.{name} always gives the same answer as before, so it changes "
                'nothing. Ranks are text, such as "9", "10" and "J", and suits are "C", "D", "H" '
                'and "S".',
                stacklevel=4,
            )
    return settings | {name: rule.seal() for name, rule in rules.items()}


def _try_out(game: Any) -> None:
    """Play some moves in two deals at once, and write the rule sheet, which asks every rule."""
    try:
        with time_limit():
            batch = game.deal(seed=0)._batch.take(np.zeros(2, dtype=np.intp))
            for _ in range(100 if overrides(game, "step") or overrides(game, "legal") else 1):
                if not batch.state.over.any():
                    batch.play(batch.pick(batch.legal()))
                    for name, part in vars(batch.state).items():
                        if np.shape(part)[:1] != (2,):
                            raise RuleError(f"state.{name} needs a value per deal: use cases().")
            batch.scores()
            game.rule_sheet()
    except RuleError:
        raise
    except Exception as error:
        raise RuleError(f"{type(game).__name__} failed with {explain(error)}") from error


def _check_order(kind: Any, name: str) -> None:
    """Refuse a mixin whose change is hidden by a class that stands before it."""
    owners, own = [base for base in kind.__mro__ if name in vars(base)], own_classes(kind)
    for place, (first, second) in enumerate(pairwise(owners), start=1):
        is_replaced = any(issubclass(owner, second) for owner in owners[:place])
        passes_on = first in own and "super" in _names_in(vars(first)[name])
        if second in own and not (is_replaced or passes_on):
            raise RuleError(
                f"{first.__name__}.{name} hides {second.__name__}.{name}. List mixins before the "
                f"game, let each function end in `super().{name}(...)`, and set a value only once."
            )


def _names_in(value: object) -> Iterator[str]:
    """Every name that a function, a property or a class's functions mention."""
    if isinstance(value, CodeType):
        yield from value.co_names
        parts = list(value.co_consts)
    elif isinstance(value, type):
        parts = list(vars(value).values())
    else:
        parts = [getattr(value, at, None) for at in ("__code__", "__wrapped__", "fget", "func")]
    for part in parts:
        yield from _names_in(part) if part is not None else ()
