"""Moves a second of every game through every interface, beside OpenSpiel's Crazy Eights.

Each row times the peer just before our own run, in processor time, and keeps the best of three
for both. Ours includes shuffling, dealing and scoring; both count players' moves alone.
"""

import os
import random
import subprocess
import sys
from pathlib import Path
from time import process_time

import pyspiel
from last_release import last_release
from sizes import sized, some
from workloads import any_move, our_share, own_loop, simulated, student

from cardgames import (
    GAMES,
    ElevenAndAHalf,
    HundredAndOne,
    ObstacleRace,
    Pentagon,
    bots,
    pack,
)
from cardgames.games.shedding import Effect, Shedding


class CrazyEights(Shedding):
    """The peer's game, as near as house rules come. docs/speed.md lists what differs."""

    pack = pack(52)

    def is_wild(self, card):
        return card.rank == "8"

    def effect(self, card):
        if card.rank == "2":
            return Effect(draws=2, skips=True)
        return Effect(skips=card.rank == "Q", reverses=card.rank == "A")

    def penalty(self, card):
        return 50 if card.rank == "8" else card.pips or 10


PEER = pyspiel.load_game(
    "crazy_eights", {"players": 4, "use_special_cards": True, "reshuffle": True}
)
FOUR = [kind(players=4) for kind in GAMES]
OTHERS = [
    ElevenAndAHalf(players=2, jokers=3, trumps="first"),
    ElevenAndAHalf(players=6),
    ElevenAndAHalf(players=10, jokers=8, trumps="last", joker_names_trumps=True),
    ObstacleRace(players=6, obstacles=range(5, 120, 7)),
    HundredAndOne(players=2, draw="one", six="any"),
    HundredAndOne(players=6, seven_draws=2, king_draws=6, cover_eight=True),
    Pentagon(players=2),
]


def in_cpp():
    players = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    states = [PEER.new_initial_state() for _ in range(2000)]
    start = process_time()
    for seed, state in enumerate(states):
        pyspiel.evaluate_bots(state, players, seed)
    return peer_rate(states, process_time() - start)


def in_python():
    states = [PEER.new_initial_state() for _ in range(500)]
    start = process_time()
    for state in states:
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
    return peer_rate(states, process_time() - start)


def peer_rate(states, seconds):
    return sum(step.player >= 0 for state in states for step in state.full_history()) / seconds


EVERY = [*FOUR, CrazyEights(players=4), *OTHERS]
MANY, SOME, FEW = sized((200_000, 10_000, 100), (20, 20, 10))
WORK = [
    (f"random, {MANY:,} deals", EVERY, (simulated, bots.random, MANY), in_cpp),
    (f"random, {SOME:,} deals", EVERY, (simulated, bots.random, SOME), in_cpp),
    (f"careful, {MANY:,} deals", FOUR, (simulated, bots.careful, MANY), in_cpp),
    (f"random, {FEW} deals", FOUR, (simulated, bots.random, FEW), in_python),
    (f"view.rng.choice, {SOME:,} deals", FOUR, (simulated, any_move, SOME), in_python),
    (f"a student's bot, {SOME:,} deals", FOUR, (simulated, student, SOME), in_python),
    ("the same without the bot's own time", FOUR, (our_share, student, SOME), in_python),
    ("deal.play() in a loop", FOUR, (own_loop, FEW // 2), in_python),
]
# None of these may be slower than in the last release.
SINCE_RELEASE = [
    f"simulated(game, bots.random, {MANY}, seed=2027)",
    f"simulated(game, bots.random, {FEW}, seed=2027)",
    f"own_loop(game, {FEW // 2})",
]
TIMING = """
from cardgames import {kind}, bots
from workloads import *
game = {kind}(players=4)
print(max({call} for _ in range(3)))
"""


def rate_in(tree, kind, call):
    """The best rate of the package in `tree`."""
    command = [sys.executable, "-c", TIMING.format(kind=kind.__name__, call=call)]
    env = os.environ | {"PYTHONPATH": str(tree)}
    return float(subprocess.check_output(command, cwd=Path(__file__).parent, env=env))


def report(ours, theirs, name):
    print(f"{ours / 1e6:7.3f} M /{theirs / 1e6:6.3f} M ={ours / theirs:7.3f}×  {name}", flush=True)


def main():
    """Print a row for every game in every kind of work."""
    for name, games, (run, *arguments), peer in WORK:
        print(f"\n{name}, beside OpenSpiel {'in C++' if peer is in_cpp else 'from Python'}")
        for game in some(games):
            rates = [(peer(), run(game, *arguments)) for _ in some(range(3))]
            theirs, ours = map(max, zip(*rates, strict=True))
            report(ours, theirs, repr(game))
    with last_release() as released:
        for call in SINCE_RELEASE:
            print(f"\n{call}, beside the last release")
            for kind in some(GAMES):
                trees = Path(__file__).parents[1], released
                report(*(rate_in(tree, kind, call) for tree in trees), kind.__name__)


if __name__ == "__main__":
    main()
