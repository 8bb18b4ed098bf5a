from collections import Counter

import numpy as np
import pytest

from cardgames import GAMES, ObstacleRace, Pentagon, bots, compare


@pytest.mark.parametrize("game", [kind(n) for kind in GAMES for n in kind.seat_range[:3]], ids=repr)
def test_careful_beats_greedy(game):
    found = compare(game, [bots.greedy, bots.careful], deals=20_000, seed=11)
    if game == Pentagon(players=3):  # where no rule of thumb that we tried does better
        assert found.lead("careful", "greedy").high > 0
        return
    assert found.winner == "careful"
    assert found.lead("careful", "greedy").low > 0 > found.lead("greedy", "careful").high


@pytest.mark.parametrize("count", [2, 3, 7])
def test_every_bot_plays_every_deal_from_every_seat(count):
    opened = Counter()

    def spy(name):
        def bot(view):
            if len(view.hand) == 8:
                opened[name, view.seat, view.hand] += 1
            return view.legal_moves[0]

        return bot

    found = compare(ObstacleRace(), {name: spy(name) for name in range(count)}, deals=5, seed=1)
    assert (len(opened), set(opened.values())) == (count * 4 * 5, {1})
    assert len({(seat, hand) for _, seat, hand in opened}) == 4 * 5
    assert found.winner is None


def test_equal_bots_cannot_be_told_apart_95_times_in_100():
    whole = compare(ObstacleRace(), [bots.random, bots.random], deals=100_000, seed=1)
    assert whole.names == ("random", "random (2)")
    parts = [type(whole)(whole.game, whole.names, s) for s in np.split(whole.scores, 1000)]
    assert 0.93 < np.mean(["cannot tell" in part.verdict for part in parts]) < 0.97
