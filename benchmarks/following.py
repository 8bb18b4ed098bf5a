"""How the time of `game.follow` grows with the story: python benchmarks/following.py"""

from time import process_time

from sizes import sized, some

from cardgames import GAMES, ElevenAndAHalf, Pentagon, bots, simulate

SEED = 2027
GAMES_TIMED = [
    *(kind() for kind in GAMES),
    ElevenAndAHalf(players=10, jokers=8),
    Pentagon(players=4, by_rank=False),
]


def seconds(point):
    view, times = point.view(0), []
    for _ in range(3):
        start = process_time()
        point.game.follow(view.hand, view.history, point.steps[0].table)
        times.append(process_time() - start)
    return min(times)


if __name__ == "__main__":
    print("The longest of 300 random deals: ms a move over its first quarter, its half, and all")
    for game in some(GAMES_TIMED):
        results = simulate(game, bots.random, deals=sized(300, 3), seed=SEED)
        steps = results.deal(int(results.moves.argmax())).steps
        lengths = [(len(steps) - 1) // part for part in (4, 2, 1)]
        each = " ".join(f"{1000 * seconds(steps[n]) / n:5.2f}" for n in lengths)
        print(f"{each}  {lengths[-1]:4} moves  {game!r}", flush=True)
