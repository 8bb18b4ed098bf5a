"""How well and how quickly the coach plays: python benchmarks/coach.py [DEALS [SEED]]"""

import sys
from statistics import median
from time import process_time

from cardgames import GAMES, ElevenAndAHalf, advise, bots, simulate
from cardgames.analysis import estimate

SEED = 2027  # the bots were tuned on seeds 1 and 3


def in_seat_0(game, bot, deals, seed):
    return simulate(game, [bot, *[bots.greedy] * (game.players - 1)], deals, seed).scores[:, 0]


def gain(game, scores, baseline):
    """Points a deal gained on the same deals, or for penalties the share of them saved."""
    if game.highest_wins:
        return estimate.mean(scores - baseline).brief
    saved = 1 - scores.mean() / baseline.mean()
    # The delta method: this has the mean `saved`, and the spread of the ratio.
    found = estimate.mean(saved + ((1 - saved) * baseline - scores) / baseline.mean())
    return f"{found.value:.1%} ({found.low:.1%} to {found.high:.1%})"


def hints(game):
    results = simulate(game, bots.careful, deals=5, seed=SEED)
    turns = [point for k in range(5) for point in results.deal(k).steps if point.legal_moves[1:]]
    seconds = []
    for point in turns[:: max(len(turns) // 25, 1)]:
        start = process_time()
        advise(point.view(point.turn))
        seconds.append(process_time() - start)
    print(f"{median(seconds):.2f} s median, {max(seconds):.2f} s at worst  {game!r}")


def main(deals=600, seed=SEED):
    """Print the time of a hint, then the coach's gains in seat 0 against greedy opponents."""
    for game in [*(kind() for kind in GAMES), ElevenAndAHalf(players=10, jokers=4), GAMES[3](6)]:
        hints(game)
    for game in (kind() for kind in GAMES):
        start = process_time()
        coach = in_seat_0(game, bots.coach, deals, seed)
        seconds = (process_time() - start) * 600 / deals
        greedy, careful = (in_seat_0(game, b, deals, seed) for b in (bots.greedy, bots.careful))
        print(f"\n{game!r}, {deals:,} deals, {seconds:.1f} s for each 600")
        print("  coach over greedy  ", gain(game, coach, greedy))
        print("  coach over careful ", gain(game, coach, careful))
        print("  careful over greedy", gain(game, careful, greedy), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
