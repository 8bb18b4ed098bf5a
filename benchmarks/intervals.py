"""How often a spread's 95% interval holds the true value: python benchmarks/intervals.py

The truth is the spread of 50,000 deals, and each sample is drawn from those deals.
"""

import numpy as np
from sizes import sized, some

from cardgames import bots, simulate
from cardgames.analysis.estimate import spread
from cardgames.games import GAMES

SIZES = (30, 50, 100, 300, 1000)
DEALS = sized(50_000, 200)
SAMPLES = sized(2000, 5)

if __name__ == "__main__":
    rng = np.random.default_rng(2027)
    print(f"Share of {SAMPLES:,} samples of so many deals, give or take 1 point")
    print(" " * 24, *(f"{size:6}" for size in SIZES))
    for game in some(GAMES):
        for bot in ("random", "greedy", "careful"):
            scores = simulate(game(), getattr(bots, bot), deals=DEALS, seed="cover").scores[:, 0]
            truth, shares = scores.std(), []
            for size in SIZES:
                found = [spread(rng.choice(scores, size)) for _ in range(SAMPLES)]
                shares.append(np.mean([e.low <= truth <= e.high for e in found if e.has_interval]))
            print(f"{game.__name__:16}{bot:8}", *(f"{share:6.1%}" for share in shares), flush=True)
