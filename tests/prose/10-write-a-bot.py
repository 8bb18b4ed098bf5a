"""The numbers in "Write a bot"."""

from cardgames import Card
from cardgames.analysis.estimate import mean
from cardgames.analysis.written import figure, percent

GIVEN = ["45 minutes", "10 deals", "wins 7", "7 of 10", "exactly 7 wins", "on a total of 11"]


def claims(nb):
    game = nb.game
    ace, jack, queen, king = (figure(game.value(Card(f"{rank}S"))) for rank in "AJQK")
    limit = max(total for total in range(20) if not game.refusal(Card("KS"), total))
    yield f"An ace adds {ace}, a jack {jack}, a queen {queen} and a king {king}"
    yield from (f"{words} {limit}" for words in ("above", "exactly", "making", "makes", "make"))

    chance = nb.lucky / 2**10
    assert mean(nb.contests).low < chance < mean(nb.contests).high
    yield f"{2**10:,} equally likely ways"
    yield f"{percent(chance)} of the time, about 1 time in {1 / chance:.0f}"

    few, _, many = nb.leads.values()
    assert few.low < 0 < few.high and many.high < 0
    yield from (f"After {few.n} deals, nothing", f"After {many.n:,} deals there is no doubt")
    yield f"worse, by about {-many.value:.0f} points"
    assert nb.shown("pusher").low == nb.shown("pusher").high == 0

    kings, queens, aces = nb.ideas.values()
    assert kings.high < 0 < min(queens.low, aces.low)
    yield f"beats greedy by about {aces.value:.0f} points"
    # The target can be met by following the clue, and the lesson's own bot does not meet it.
    clue = " ".join(rank for rank, _ in nb.forced.most_common(3))
    assert aces.value < 8 < nb.lead(nb.spends(clue)).value
    yield "a lead above 8"
    yield f"{len(nb.clones)} identical bots"
    assert nb.shown("exam").lead("my bot", "greedy").low > 0
