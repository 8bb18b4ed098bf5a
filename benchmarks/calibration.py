"""Whether the odds panel's chances come true: python benchmarks/calibration.py [PANELS [SEED]]"""

import gc
import sys
from random import Random
from statistics import median
from time import process_time

import numpy as np
from sizes import IS_TINY, sized, some

from cardgames import GAMES, bots, outlook, simulate
from cardgames.analysis.calibration import banded
from cardgames.analysis.estimate import Estimate

SEED = 4051  # the sampler was developed on seeds below 100
PANELS = sized(2000, 20)
MOST_ERRORS = 3.5


def can_play(deal):
    return any(move.card for move in deal.legal_moves)


def endings(deal):
    """The totals before and after each card of the next player, who first draws if they must."""
    if deal.legal_moves == ("draw",):
        deal = deal.play("draw")
    total = deal.view(0).total
    return [(total, total + deal.game.amount(move)) for move in deal.legal_moves]


def must_make_twelve(deal):
    total, after = deal.view(0).total, deal.game.total_after
    return all(move.card and after(move.card, total) == 12 for move in deal.legal_moves)


# What really happened, read from the deal after the move without the panel's own code.
TRUTHS = {
    "Next player is stuck": lambda deal: not can_play(deal),
    "Next player must make 12": must_make_twelve,
    "Next player can answer": can_play,
    "Next player can land": lambda deal: any(
        end in (*deal.game.obstacles, 120) for _, end in endings(deal)
    ),
    "Next player must jump": lambda deal: all(
        end > 120 or deal.game.jumped(start, end) for start, end in endings(deal)
    ),
    "Next player must reach 51": lambda deal: all(end >= 51 for _, end in endings(deal)),
}


def turns(game, bot, count, seed):
    """About `count` turns with their deals' numbers, two to a deal on average.

    Each turn has the same chance to be taken. A fixed number a deal would favour short deals.
    """
    results, lots = simulate(game, bot, count // 2, seed), Random(seed)
    every = [
        (number, point)
        for number in range(count // 2)
        for point in results.deal(number).steps
        if can_play(point)
    ]
    return [turn for turn in every if lots.random() < count / len(every)]


def forecasts(point, found):
    """Each chance of a panel that no rule settles, and whether it came true.

    Cards that leave the same position, such as 5♥ and 5♠, repeat a forecast. It counts once.
    """
    truths = {}
    for move, answers in found.moves.items():
        after = point.play(move)
        if "bridge" in after.legal_moves:
            after = after.play("pass")
        for question, chance in answers.items():
            if isinstance(chance, Estimate) and chance.share and not getattr(chance, "because", 0):
                truths.setdefault((question, chance.value), TRUTHS[str(question)](after))
    return [(said, happened) for (_, said), happened in truths.items()]


def measure(points, opponents):
    """The band that is furthest out, and a line of figures."""
    rows, seconds, sizes = [], [], []
    for number, point in points:
        gc.freeze()  # Or a panel is charged with sweeping the thousand deals that are kept here.
        start = process_time()
        found = outlook(point.view(point.turn), opponents=opponents)
        seconds.append(process_time() - start)
        rows += [(said, happened, number) for said, happened in forecasts(point, found)]
        sizes += {getattr(a, "n", 0) for row in found.moves.values() for a in row.values()} - {0}
    said, happened, deals = map(np.array, zip(*rows, strict=True))
    worst = max(banded(said, happened, deals), key=lambda band: abs(band.standard_errors))
    return worst, (
        f"{len(rows):5} chances; worst band said {worst.said:5.1%}, happened "
        f"{worst.happened.value:5.1%}, {worst.standard_errors:+.1f} standard errors; Brier "
        f"{np.mean((said - happened) ** 2):.3f}; least n {min(sizes, default=0):4}; "
        f"{1000 * median(seconds):.0f} ms median, {1000 * max(seconds):.0f} at worst"
    )


def main(panels=PANELS, seed=SEED):
    """Print the worst band with and without `opponents`. Fail if one with them is too far out."""
    failed = []
    for game in some(kind() for kind in GAMES):
        for bot in (bots.random, bots.greedy, bots.careful):
            points = turns(game, bot, panels, seed)
            worst, line = measure(points, bot)
            print(f"{game!r} against {bot!r}, {len(points)} panels\n  told     {line}")
            print(f"  not told {measure(points, None)[1]}", flush=True)
            if abs(worst.standard_errors) > MOST_ERRORS:
                failed.append(f"{game!r} against {bot!r}")
    if failed and not IS_TINY:  # A few panels say nothing about calibration.
        sys.exit(f"More than {MOST_ERRORS} standard errors out: {', '.join(failed)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
