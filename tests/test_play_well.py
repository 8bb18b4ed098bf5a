"""The coach's figures that the lesson "Play well" stores are still what the coach achieves."""

from pathlib import Path

import nbformat
import pytest

from cardgames import bots, simulate
from cardgames.analysis.estimate import mean
from cardgames.analysis.playouts import leads

LESSON = Path(__file__).parents[1] / "notebooks" / "13-play-well.ipynb"


@pytest.mark.parametrize("name", ["eleven", "race", "hundred"])
def test_the_stored_figure_agrees_with_new_deals(name):
    names = {}
    for cell in nbformat.read(LESSON, as_version=4).cells:
        if cell.id in ("tools", "coach"):
            exec(cell.source, names)
    game = names[name]
    coach, plain = (
        simulate(game, [bot, *[bots.careful] * (game.players - 1)], 300, seed=8).scores
        for bot in (bots.coach, bots.with_maxims())
    )
    found, stored = mean(leads(game, coach - plain, 0)), names["COACH"][game]
    assert found.low < stored.high and stored.low < found.high, "Run benchmarks/coach.py lesson"
    assert found.low > 0
