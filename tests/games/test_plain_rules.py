"""The engine and plain_rules.py play the same deals, under every combination of options."""

import random
from itertools import product

import pytest

from cardgames import ElevenAndAHalf, HundredAndOne, ObstacleRace

from . import plain_rules


class Referee:
    """Makes a random move in both versions of a deal, once they agree on the legal ones."""

    def __init__(self, game, seed, totals=(0,)):
        self.random = random.Random(seed)
        self.pack = self.random.sample(game.pack, len(game.pack))
        self.dealer = self.random.randrange(game.players)
        self.totals = self.random.choices(totals, k=game.players)
        self.deal = game.deal(seed, order=self.pack, dealer=self.dealer, totals=self.totals)

    def choose(self, seat, moves):
        assert (self.deal.turn, set(self.deal.legal_moves)) == (seat, set(moves)), self.deal
        move = self.random.choice(moves)
        self.deal = self.deal.play(move)
        return move

    def shuffle(self, cards):
        """The order of a new stock is chance, so it is read from the engine's last move."""
        order = self.deal._batch.cards.order[0, -len(cards) :]
        stock = [self.deal.game.numbering.moves[number].card for number in order]
        assert sorted(stock) == sorted(cards)
        return stock

    def check(self, scores):
        assert self.deal.is_over, self.deal
        assert list(self.deal.scores) == scores, self.deal


def games(kind, players, in_turn=()):
    """Every combination of the options, except that those `in_turn` take their values in turn."""
    values = {option.name: [*option.values] for option in kind().house_rules}
    crossed = [name for name in values if name not in in_turn]
    for number, chosen in enumerate(product(*map(values.get, crossed)), start=players):
        others = {name: values[name][number % len(values[name])] for name in in_turn}
        yield number, kind(players, **dict(zip(crossed, chosen, strict=True)), **others)


@pytest.mark.parametrize("players", ElevenAndAHalf.seat_range)
def test_eleven_and_a_half(players):
    for seed, game in games(ElevenAndAHalf, players, in_turn=["jokers"]):
        for again in range(3):
            r = Referee(game, 100 * seed + again)
            r.check(plain_rules.eleven_and_a_half(game, r.pack, r.dealer, r.choose))


@pytest.mark.parametrize("players", ObstacleRace.seat_range)
def test_obstacle_race(players):
    crowded = ObstacleRace(players, obstacles=range(1, 120, 3), target=4)
    for seed, game in [*games(ObstacleRace, players), (0, crowded)]:
        for again in range(10):
            r = Referee(game, 100 * seed + again, totals=(0, game.target - 1))
            r.check(plain_rules.obstacle_race(game, r.pack, r.dealer, r.totals, r.choose))


@pytest.mark.parametrize("players", HundredAndOne.seat_range)
def test_hundred_and_one(players):
    for seed, game in games(HundredAndOne, players, in_turn=["seven_draws", "king_draws"]):
        r = Referee(game, seed, totals=(0, 30))
        r.check(plain_rules.hundred_and_one(game, r.pack, r.dealer, r.totals, r.choose, r.shuffle))
