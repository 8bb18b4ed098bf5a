from pathlib import Path

import nbformat

from cardgames import GAMES, Card, bots
from cardgames.analysis.written import figure

GIVEN = [
    *(f"| {minutes} |" for minutes in (25, 30, 35, 40, 45)),
    "each takes 45 minutes",
    "stuck at 11½",
]


def claims(nb):
    deal = nb.shown("first-game").deal
    game = deal.game
    ace, jack, queen, king = (figure(game.value(Card(rank + "S"))) for rank in "AJQK")
    yield f"an ace is {ace}, a jack {jack}, a queen {queen}, a king {king}"
    limit = deal.scene.focus.limit
    yield from (f"never go above {limit}", f"makes exactly {limit}", f"someone else make {limit}")
    yield f"race to {GAMES[1].finish}"
    assert len(GAMES) == 6

    # The map names every lesson as it names itself.
    for path in (Path(__file__).parents[2] / "notebooks").glob("[0-9]*.ipynb"):
        yield nbformat.read(path, as_version=4).cells[0].source.splitlines()[0].removeprefix("# ")

    # The newcomer moves first, and plain good sense is enough for the task.
    assert deal.turn == 0
    while not deal.is_over:
        deal = deal.play((bots.random if deal.turn else bots.greedy)(deal.view(deal.turn)))
    assert deal.winners == (0,)
