"""The controls of the explorers. Each checks the argument that it starts from."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar

import ipywidgets
import traitlets

from cardgames import checks
from cardgames.analysis import studies, thumbs
from cardgames.analysis.written import figure
from cardgames.engine.game import Game

G = TypeVar("G", bound=Game[Any])
DEALS = (100, 150, 200, 300, 500, 700, 1000, 1500, 2000, 3000, studies.DEALS)


class Presses(ipywidgets.Button):  # type: ignore[misc]
    """A button whose `value` counts its presses."""

    value = traitlets.Int(0)

    def __init__(self, description: str) -> None:
        super().__init__(description=description)
        self.on_click(lambda _: self.set_trait("value", self.value + 1))


def slider(label: str, name: str, value: object, low: int, high: int) -> Any:
    """A slider over whole numbers, which starts at the `value` that was passed as `name`."""
    return ipywidgets.IntSlider(checks.whole(name, value, low, high), low, high, description=label)


def steps(label: str, name: str, value: float | Fraction, options: Mapping[str, object]) -> Any:
    """A slider over the labelled `options`."""
    if value not in options.values():
        raise ValueError(f"{name} must be {checks.either(options)}, not {figure(value)}.")
    index = [*options.values()].index(value)
    return ipywidgets.SelectionSlider(options=[*options.items()], index=index, description=label)


def choice(label: str, value: object, options: Mapping[str, object]) -> Any:
    """A drop-down list of the labelled `options`."""
    return ipywidgets.Dropdown(options=[*options.items()], value=value, description=label)


def count(label: str, name: str, value: object, counts: Sequence[int] = DEALS) -> Any:
    """A slider over ever larger numbers of deals or hands."""
    start = checks.whole(name, value, counts[0], counts[-1])
    return steps(label, name, start, {f"{n:,}": n for n in sorted({*counts, start})})


def players(game: Game[Any]) -> Any:
    """The numbers of players that `game` allows."""
    return choice("Players", game.players, {str(n): n for n in game.seat_range})


def bots() -> Any:
    """The bots that play thousands of deals in a moment."""
    quick = {bot.__name__: bot for bot in (thumbs.random, thumbs.greedy, thumbs.careful)}
    return choice("Bots", thumbs.careful, quick)


def house_rule(game: Game[Any], name: str) -> Any:
    """The values of one of the game's house rules. "" is None, which a list takes for no choice."""
    option = next(option for option in game.house_rules if option.name == name)
    words = {str(text): "" if value is None else value for value, text in option.values.items()}
    start = getattr(game, name)
    return choice(str(option.label), "" if start is None else start, words)


def game_or(usual: G, game: object, kind: type[G] | None = None) -> G:
    """`game` if it is of the same `kind` as the `usual` one, which stands in for None."""
    if game is None:
        return usual
    return checks.instance("game", game, kind or type(usual), repr(usual))
