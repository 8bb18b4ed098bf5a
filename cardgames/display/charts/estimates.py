"""Charts of estimates in rows, among them those of simulations, advice and comparisons."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import isfinite
from typing import Any

import numpy as np

from cardgames import checks
from cardgames.analysis import Advice, Estimate, estimate, exactly
from cardgames.analysis.explorer_data import one_seat_a_deal
from cardgames.analysis.formatting import figure, percent, which_is_better
from cardgames.analysis.simulation import UNITS, Comparison, Results
from cardgames.display.charts import inputs
from cardgames.display.charts.chart import Axis, Chart, Frame, Key, Panel, sentences
from cardgames.display.charts.inputs import Amount
from cardgames.display.marks import Dots, Label, Line, Mark, Whiskers
from cardgames.engine import CUT_SHORT_AFTER, Game

ROW_HEIGHT = 40
# A column's heading and the label of its axis, and then its amounts.
Columns = Mapping[tuple[str, str], Sequence[Amount]]
Ranking = Mapping[str, tuple[Estimate, Estimate | None]]  # each score, and its gap to the best


def intervals(
    values: Mapping[Any, Any],
    title: str,
    *,
    exact: float | Fraction | None = None,
    x: str = "",
    note: str = "",
) -> Chart:
    """A row for each Estimate or list of results in `values`, beside a line at `exact`."""
    rows = inputs.named_values("values", values, '{"30 deals": few, "3,000 deals": many}')
    shares = all_shares(rows.values())
    x = inputs.words("x", x) or ("Share" if shares else "Mean")
    line = None
    if exact is not None:
        line = inputs.chance("exact", exact) if shares else float(exactly("exact", exact))
    finding = "" if line is None else f"The exact value is {formatted(line, shares)}."
    return Chart(
        inputs.words("title", title),
        sentences(inputs.words("note", note), finding, precision(rows.values(), names=rows)),
        [["", x], *([name, in_full(amount, shares)] for name, amount in rows.items())],
        [_panel(list(rows.values()), list(rows), x, line, shares)],
        [] if line is None else [Key("Exact value", "rule")],
        ROW_HEIGHT * len(rows),
    )


def side_by_side(results: Mapping[Any, Results], title: str, *, note: str = "") -> Chart:
    """A row for each simulation: its length, and the mean and spread of one player's score."""
    given = inputs.labelled("results", results, '{"101": simulate(HundredAndOne())}')
    for name, one in given.items():
        checks.instance(f"The value of {name!r}", one, Results, "simulate(game)")
    if len(units := {one.unit for one in given.values()}) > 1:
        raise ValueError("These results mix deals and matches. Simulate all of them in one way.")
    unit = units.pop()
    scores = [one_seat_a_deal(one.scores) for one in given.values()]
    lengths = [estimate.mean(one.moves) for one in given.values()]
    columns: Columns = {
        ("Length", f"Moves in a {unit}"): lengths,
        ("Mean score", "Points for one player"): [*map(estimate.mean, scores)],
        ("Spread", "Standard deviation"): [*map(estimate.spread, scores)],
    }
    note = sentences(inputs.words("note", note), precision(lengths, UNITS[unit], given))
    return _table(inputs.words("title", title), note, list(given), columns)


def results_chart(results: Results) -> Chart:
    """Each seat's mean score, spread and share of wins."""
    game, unit = results.game, results.unit
    columns: Columns = {
        ("Mean score", f"Points in a {unit}"): results.means,
        ("Spread", "Standard deviation"): results.spreads,
        ("Wins", "Share won"): results.win_rates,
    }
    cut = results.cut_short
    note = sentences(
        f"The game is {game_in_words(game)}. {which_is_better(game.highest_wins)}.",
        "A shared win counts for each winner.",
        precision(results.means, UNITS[unit]),
        f"{cut:,} were cut short after {CUT_SHORT_AFTER} deals (C6)." if cut else "",
    )
    many = unit if len(results) == 1 else UNITS[unit]
    names = [inputs.label(f"Seat {n}: {name}") for n, name in enumerate(results.names)]
    return _table(f"How did each seat do in {len(results):,} {many}?", note, names, columns)


def advice_chart(advice: Advice) -> Chart:
    """The expected score of the best moves, and how far each is behind the best."""
    rows = {move.label: (score, advice.behind[move]) for move, score in advice.moves.items()}
    note = f"{advice.reason} {which_is_better(advice.game.highest_wins)}. {advice.assumption}"
    return _ranking(str(advice.verdict), note, "Expected score", rows, most=10)


def comparison_chart(comparison: Comparison) -> Chart:
    """Each bot's mean score, and how far it is behind the leader on the same deals."""
    rows = {name: (mean, comparison.behind.get(name)) for name, mean in comparison.means.items()}
    game, better = game_in_words(comparison.game), which_is_better(comparison.game.highest_wins)
    note = f"The game is {game}. Each bot plays in every seat. {better}."
    return _ranking(comparison.verdict, note, "Mean score", rows, most=40)


def formatted(amount: Amount, shares: bool) -> str:
    """The value of an amount as text."""
    if isinstance(amount, Estimate):
        return amount.formatted(amount.value)
    return percent(amount) if shares else figure(amount)


def in_full(amount: Amount, shares: bool) -> str:
    """An amount as text, with its interval if it is an estimate."""
    if isinstance(amount, Estimate) and amount.low < amount.high:
        return amount.brief
    return formatted(amount, shares)


def precision(amounts: Iterable[Amount], of: str = "results", names: Iterable[str] = ()) -> str:
    """The sample size of the estimates among `amounts`. Sizes that differ are given by name."""
    sizes = [amount.n if isinstance(amount, Estimate) else 0 for amount in amounts]
    if not any(sizes):
        return ""
    least, most = min(filter(None, sizes)), max(sizes)
    named = {name: f"{n:,}" for name, n in zip(names, sizes, strict=False) if n}
    start = "Lines and brackets give 95% intervals"
    if least == most:
        return f"{start}, from {most:,} {of}."
    if named and all(n in name.split() for name, n in named.items()):
        return f"{start}."
    if 0 < len(named) <= 6:
        first, *middle, last = (f"“{name}” has {n}" for name, n in named.items())
        return f"{start}. {', '.join([f'{first} {of}', *middle])} and {last}."
    return f"{start}. The smallest sample has {least:,} {of}, and the largest {most:,}."


def game_in_words(game: Game[Any]) -> str:
    """The game, its players, and each rule that is not as usual."""
    choices = {option.name: option for option in game.house_rules}
    changes = []
    for name, value in game.options.items():
        if name != "players" and value != getattr(type(game), name, None):
            option = choices.get(name)
            label = str(option.label) if option else name.replace("_", " ")
            words = option.values.get(value, value) if option else value
            changes.append(f"{label.lower()}: {words}")
    return f"{game.title} for {game.players} players" + f" ({'; '.join(changes)})" * bool(changes)


def ends(amounts: Iterable[Amount], axis: Axis | None = None) -> estimate.Floats:
    """Three rows: the values, and the low and high ends of their intervals, cut off at `axis`."""
    rows = [(a.value, a.low, a.high) if isinstance(a, Estimate) else (a, a, a) for a in amounts]
    found = np.array(rows, float).T
    if axis:
        found[1:] = found[1:].clip(axis.low, axis.high)
    return found


def all_shares(amounts: Collection[Amount]) -> bool:
    """Whether there are estimated shares, and nothing that could not be a share."""
    could_be = (a.share if isinstance(a, Estimate) else 0 <= a <= 1 for a in amounts)
    return all(could_be) and any(isinstance(amount, Estimate) for amount in amounts)


def _ranking(title: str, note: str, heading: str, rows: Ranking, most: int) -> Chart:
    """The first `most` of the `rows`."""
    names = list(rows)[:most]
    scores = [rows[name][0] for name in names]
    gaps: list[Amount] = [0, *(rows[name][1] or 0 for name in names[1:])]
    beaten = [isinstance(gap, Estimate) and gap.low > 0 for gap in gaps]
    columns: Columns = {
        (heading, "Points in a deal"): scores,
        ("Behind the best", "Points, on the same deals"): gaps,
    }
    note = sentences(
        note,
        precision(scores, "deals"),
        "A hollow dot is clearly behind." if any(beaten) else "",
        f"These are the best {most} of {len(rows)}." if len(rows) > most else "",
    )
    return _table(title, note, [*map(inputs.label, names)], columns, beaten)


def _table(
    title: str, note: str, names: list[str], columns: Columns, beaten: Sequence[bool] = ()
) -> Chart:
    """A table whose cells are drawn as well as written. A ranking's gaps get a line at zero."""
    panels, cells = [], []
    for place, ((heading, x), amounts) in enumerate(columns.items()):
        shares = all_shares(amounts)
        zero = 0 if beaten and place else None
        panels.append(_panel(amounts, names, x, zero, shares, beaten)._replace(heading=heading))
        cells.append([heading, *(in_full(amount, shares) for amount in amounts)])
    numbers = list(zip(["", *names], *cells, strict=True))
    return Chart(title, note, numbers, panels, height=ROW_HEIGHT * len(names))


def _panel(
    amounts: Sequence[Amount],
    names: Sequence[str],
    label: str,
    line: float | None,
    shares: bool,
    beaten: Sequence[bool] = (),
) -> Panel:
    """A row for each amount: a dot under its numbers, on its interval. `beaten` dots are hollow."""
    hollow, rows = np.array(beaten or [False] * len(amounts)), np.arange(len(amounts))
    seen = [n for n in (*ends(amounts).flat, line) if n is not None and isfinite(n)]
    margin = (max(seen) - min(seen) or (0.1 if shares else 2)) * 0.18
    low, high = min(seen) - margin, max(seen) + margin
    x = Axis(label, low, high)
    if shares:
        x = Axis(label, max(low, -0.03), min(high, 1.03), "percent")
    values, lows, highs = ends(amounts, x)

    def draw(frame: Frame) -> Iterator[Mark]:
        if line is not None:
            yield from frame.rule(line)
        elif low < 0 < high and not shares:
            yield Line([0, 0], [frame.y.low, frame.y.high], "soft ink", 1)
        yield Whiskers(rows, lows, highs, "series 0", 2.4, across=True)
        yield Dots(values[~hollow], rows[~hollow])
        yield Dots(values[hollow], rows[hollow], hollow=True)
        for row, amount in enumerate(amounts):
            y, words = row + 15 * frame.dy, in_full(amount, shares)
            yield frame.inside(Label(values[row], y, words, 11.5, backed=True))

    return Panel(x, Axis("", len(amounts) - 0.65, -0.7, names=names), draw)
