"""Explorers of 101 and its relatives."""

from dataclasses import replace
from typing import Any

import ipywidgets
import numpy as np

from cardgames.analysis import estimate, studies, thumbs
from cardgames.analysis.written import figure, percent
from cardgames.cards import Move
from cardgames.display.charts import amounts, shapes
from cardgames.display.charts.bins import Bins
from cardgames.display.charts.chart import Axis, Chart
from cardgames.display.explore import controls
from cardgames.display.explore.widget import Explorer
from cardgames.engine import chance
from cardgames.games import HundredAndOne
from cardgames.games.shedding import Shedding

HANDS = range(1, 16)
# These two act on a match's totals, so single deals cannot show them.
MATCH_RULES = ("queen_bonus", "reset_at_limit")


def answering(game: Shedding[Any] | None = None, *, hand: int = 5) -> Explorer:
    """The exact chance of holding an answer to the top card, by size of hand."""
    start = _game(game)

    def chart(hand: int, top: Move) -> Chart:
        chances = studies.answering(start, top, HANDS)
        fits, misses = studies.answers(start, top)
        x = Axis("Cards in hand", 0.3, HANDS[-1] + 0.7, ticks=(*HANDS,))
        return Chart(
            "How often can a hand answer the top card?",
            f"{len(fits)} of the other {len(fits + misses)} cards may go on {top!r}, so a hand of "
            f"{hand} can answer {percent(chances[hand - 1])} of the time. This is exact for a hand "
            "dealt at random from those cards.",
            [[x.label, "Can answer"], *zip(map(str, HANDS), map(percent, chances), strict=True)],
            [shapes.picked_panel(HANDS, chances, hand, x, "Chance of an answer")],
        )

    return Explorer(chart, hand=_hand(hand), top=_top(start))


def draws(game: Shedding[Any] | None = None, *, hand: int = 5) -> Explorer:
    """The exact chance of each number of draws until a card fits, for a hand with no answer."""
    start = _game(game)

    def chart(hand: int, top: Move) -> Chart:
        waits = studies.draws(start, top, hand)
        fits, misses = studies.answers(start, top)
        x = Axis("Cards drawn, up to the one that fits", 0.3, HANDS[-1] + 0.7, ticks=(*HANDS,))
        # The largest hand has the tallest bar, so the slider never moves the axis.
        tallest = studies.draws(start, top, min(HANDS[-1], len(misses)))[1]
        y = amounts.bar_axis("Chance", [float(tallest)], True)
        return Chart(
            "How many draws until a card fits?",
            f"With {hand} in hand that miss on {top!r}, {len(fits)} of the "
            f"{len(fits + misses) - hand} unseen cards fit. Expect {figure(waits.mean)} draws; the "
            f"chance of 5 or more is {percent(waits.at_least(5))}. This is exact if every unseen "
            "card is as likely to come next, and the stock lasts.",
            [["Draws", "Chance"], *([str(n), percent(p, 2)] for n, p in waits.items())],
            [shapes.exact_panel(waits, x, y, least=0.01)],
        )

    return Explorer(chart, hand=_hand(hand), top=_top(start))


def house_rules(
    first: Shedding[Any] | None = None,
    second: Shedding[Any] | None = None,
    *,
    deals: int = 1000,
    seed: chance.Seed = 1,
) -> Explorer:
    """The length of a deal and a player's penalty under two sets of rules, on the same shuffles."""
    first, seed = _game(first), chance.read_seed(seed)
    if second is None:
        # The first house rule, the other way. A game that has none stands beside 101.
        changes = ({o.name: v} for o in first.house_rules for v in o.values)
        others = (replace(first, **change) for change in changes)  # type: ignore[type-var]
        second = next((other for other in others if other != first), None)
    games: dict[str, Any] = {"Rules A": first, "Rules B": _game(second)}
    rules = {
        side: {"players": controls.players(game)}
        | {
            o.name: controls.house_rule(game, o.name)
            for o in game.house_rules
            if o.name not in MATCH_RULES
        }
        for side, game in games.items()
    }

    def chart(deals: int, **chosen: Any) -> Chart:
        lengths, costs, told = {}, {}, []
        for side, game in games.items():
            options = {name: chosen[f"{side}: {name}"] for name in rules[side]}
            changed = replace(game, **options)
            told.append(f"{side} are {changed!r}.")
            moves, scores = studies.played(changed, thumbs.careful, seed)
            lengths[side], costs[side] = moves, studies.one_seat_a_deal(scores)
        panels, numbers = [], [["", *games]]
        for label, samples in {"Moves in a deal": lengths, "One player's penalty": costs}.items():
            # Bins and axis come from all the deals, so that the slider moves neither.
            bins = Bins.fitting(np.concatenate([*samples.values()]), 18, cut=0.98)
            tallest = max(bins.tally(one).max() / one.size for one in samples.values())
            y = amounts.bar_axis("Share of deals", [tallest + 0.06], True)
            shown = {side: one[:deals] for side, one in samples.items()}
            panel, (_, *rows) = shapes.histogram_panel(shown, bins, label, y=y)
            a, b = map(estimate.mean, shown.values())
            panels.append(panel)
            told.append(f"{label}: {a.brief} on average under A, {b.brief} under B.")
            numbers += [[f"{label}: {name}", *cells] for name, *cells in rows]
        last = "Each last bar takes in all that is higher. Careful bots play."
        return Chart(
            "How do house rules change a deal?",
            amounts.sentences(*told, last, amounts.precision([a], "deals")),
            numbers,
            panels,
            amounts.keys(games),
        )

    slider = controls.count("Deals", "deals", deals)
    columns = [
        ipywidgets.VBox([ipywidgets.Label(f"{side}: {games[side].title}"), *own.values()])
        for side, own in rules.items()
    ]
    named = {f"{side}: {name}": own[name] for side, own in rules.items() for name in own}
    return Explorer(chart, [*columns, slider], deals=slider, **named)


def _game(game: object) -> Shedding[Any]:
    return controls.game_or(HundredAndOne(), game, Shedding)


def _hand(hand: object) -> Any:
    return controls.slider("Cards in hand", "hand", hand, HANDS[0], HANDS[-1])


def _top(game: Shedding[Any]) -> Any:
    tops = studies.tops(game)
    plain = next((top for top in tops if top == "9H"), tops[0])
    return controls.choice("Top card", plain, {top.label: top for top in tops})
