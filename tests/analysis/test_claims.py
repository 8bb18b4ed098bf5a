"""Each claim in a reason holds in its position, as the rules and plain play show."""

from itertools import permutations

import numpy as np
import pytest

from cardgames import ElevenAndAHalf, HundredAndOne, ObstacleRace, advise, bots, review, simulate
from cardgames.analysis import reasons
from cardgames.analysis.bots import HeuristicBot, read_opponents
from cardgames.analysis.sampling import sample_deals
from cardgames.engine.tactics import MAXIM
from cardgames.engine.words import signed
from cardgames.games.tactics import counting, eleven, shedding
from cardgames.language import Text

GAMES = [ElevenAndAHalf(), ObstacleRace(), HundredAndOne()]


def choices(game, count):
    """So many positions with a choice, from deals between random players."""
    results = simulate(game, bots.random, deals=count, seed=3)
    points = (p for number in range(count) for p in results.deal(number).steps)
    return [p for _, p in zip(range(count), (p for p in points if p.legal_moves[1:]), strict=False)]


class Tried:
    """What one move does, read from the deal after it."""

    def __init__(self, deal, move):
        self.move, self.seat, self.after = move, deal.turn, deal.play(move)
        self.before, view = deal.view(self.seat), self.after.view(self.seat)
        self.points, self.total = view.scores[self.seat] - self.before.scores[self.seat], view.total
        self.kept, self.cost = (
            view.hand,
            move.card and getattr(deal.game, "penalty", len)(move.card),
        )
        self.drawn = sum(view.hand_sizes) - sum(self.before.hand_sizes) + 1

    @property
    def step(self):
        return self.total - self.before.total

    @property
    def gap(self):
        goals = [*self.before.game.obstacles, 120]
        return min(goal for goal in goals if goal > self.total) - self.total

    @property
    def fitting(self):
        game, move = self.before.game, self.move
        return sum(not game.refusal(card, move.card, move.named) for card in self.kept)

    def holds(self, suit):
        return sum(card.suit == suit and card.rank != "Q" for card in self.kept)


SMALL = ["A", "2", "3"]
# Each claim, as a test of the advised move `a`, the other move `b` and the sentence's values.
CLAIMS = {
    eleven.MAKE_A_HALF: lambda a, b: a.move.rank == "Q" != b.move.rank and a.before.total % 1 == 0,
    eleven.SPEND_SMALL: lambda a, b: b.move.rank not in SMALL[: SMALL.index(a.move.rank) + 1],
    eleven.KEEP_KINGS: lambda a, b: b.move.rank == "K" != a.move.rank,
    eleven.MAKE_IT_HIGH: lambda a, b: a.total > b.total,
    eleven.KEEPS_ESCAPE: lambda a, b: b.move.rank == "K" and b.move.card in a.kept,
    eleven.TAKES_NOW: lambda a, b, n: a.points == n > 0 == b.points,
    eleven.OTHER_TAKES: lambda a, b, n: b.points == n > 0 == a.points,
    counting.SPEND_LONG: lambda a, b: a.step >= 7 > b.step,
    counting.STOP_CLOSE: lambda a, b: a.gap <= 2 < b.gap,
    counting.KEEP_QUEENS: lambda a, b: b.move.rank == "Q" and b.move.card in a.kept,
    counting.SCORES_LESS: lambda a, b, less, more: (
        (less, more) == (signed(a.points), signed(b.points)) and a.points <= b.points
    ),
    counting.SCORES_MORE: lambda a, b, total, instead, more, less: (
        (total, instead, more, less) == (a.total, b.total, signed(a.points), signed(b.points))
        and a.points > b.points
    ),
    shedding.KEEP_QUEENS: lambda a, b: b.move.rank == "Q" and b.move.card in a.kept,
    shedding.PLAY_AGAIN: lambda a, b: a.after.turn == a.seat and b.move.rank not in "68",
    shedding.SHED_COSTLY: lambda a, b: a.cost > b.cost,
    shedding.NAME_LONGEST: lambda a, b: a.holds(a.move.named) > a.holds(b.move.named),
    shedding.SAVES_WILD: lambda a, b, wild: wild.rank == "Q" and wild in a.kept,
    shedding.NAMES_LONGER: lambda a, b, more, fewer: (
        a.holds(a.move.named) == more > fewer == a.holds(b.move.named)
    ),
    shedding.NO_COVER: lambda a, b: b.after.legal_moves == ("draw",) and b.after.turn == b.seat,
    shedding.KEEPS_TURN: lambda a, b, n: a.after.turn == a.seat != b.after.turn and a.fitting == n,
    shedding.MAKES_DRAW: lambda a, b, more, fewer: a.drawn == more > fewer == b.drawn,
    shedding.SHEDS_MORE: lambda a, b, more, fewer: a.cost == more > fewer == b.cost,
    shedding.SUITS_YOU: lambda a, b, more, fewer: a.fitting == more > fewer == b.fitting,
    shedding.SKIPS: lambda a, b, n: (
        a.after.turn == (a.seat + 2) % 4 != b.after.turn
        and n == a.before.hand_sizes[(a.seat + 1) % 4]
    ),
}


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_plain_claim_holds_in_a_thousand_positions(game):
    tests, met = {text.english: test for text, test in CLAIMS.items()}, set()
    for deal in choices(game, 1000):
        view = deal.view(deal.turn)
        moves = view.rng.sample(view.legal_moves, min(len(view.legal_moves), 3))
        for a, b in permutations([Tried(deal, move) for move in moves], 2):
            drawback = game.tactics.drawback(view, a.move, b.move)
            said = [drawback, *game.tactics.advantages(view, a.move, b.move)]
            for text in (text for text in said if isinstance(text, Text)):
                claim = text.values["maxim"] if text.english == MAXIM.english else text
                assert tests[claim.english](a, b, **claim.values), (view, a.move, b.move, claim)
                met.add(claim.english)
            if game.highest_wins and a.points < max(b.points, 0):
                assert drawback or a.points > b.points  # then the advantage gives both scores
    assert {maxim.words.english for maxim in game.tactics.maxims.values()} <= met


def sentences(text):
    parts = [part for part in text.values.values() if isinstance(part, Text)]
    return [text, *(inner for part in parts for inner in sentences(part))]


def happened(event, deal, move):
    """Whether a forecast's event happens when the deal goes on as the hint assumes."""
    game, seat, players = deal.game, deal.turn, deal.game.players
    me, start = HeuristicBot("me", "", game.tactics.style_against("greedy")), deal.play(move)
    now, moves = start, event.values.get("moves", players)
    while not now.is_over and (
        now.turn != seat
        if game == HundredAndOne()
        else len(now.history) < len(start.history) + moves
    ):
        now = now.play((me if now.turn == seat else bots.greedy)(now.view(now.turn)))
    points = np.roll(np.subtract(now.view(0).scores, start.view(0).scores), -seat)
    others_hold = [sum(d.hand_sizes) - d.hand_sizes[seat] for d in (deal, now)]
    return {
        eleven.YOU_PAY.english: points[0] > 0,
        eleven.OTHERS_PAY.english: points[1:].any(),
        counting.YOU_GAIN.english: points[0] > 0,
        counting.YOU_LOSE.english: points[0] < 0,
        counting.NEXT_GAINS.english: points[1] > 0,
        counting.NEXT_PAYS.english: points[1] < 0,
        counting.OTHERS_GAIN.english: max(points[1:]) > 0,
        counting.OTHERS_LOSE.english: min(points[1:]) < 0,
        shedding.YOU_CAN_PLAY.english: any(reply.card for reply in now.legal_moves),
        shedding.OTHERS_DRAW.english: others_hold[1] > others_hold[0],
    }[event.english]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_the_chances_in_reasons_come_true_in_real_deals(game):
    said, true = [], []
    for number in range(80):
        deal = game.deal(seed=4, number=number)
        while not deal.is_over and (len(deal.history) < number % 16 or not deal.legal_moves[1:]):
            deal = deal.play(bots.greedy(deal.view(deal.turn)))
        if deal.is_over:
            continue
        view = deal.view(deal.turn)
        sample = sample_deals(view, 1, 300, read_opponents(bots.greedy, view))
        move, other = view.rng.sample(view.legal_moves, 2)
        for text in sentences(reasons.Reasons(view, sample, move, []).against(other)):
            if text.english == reasons.CHANCES.english:
                for tried, chance in ((move, "chance"), (other, "instead")):
                    said.append(text.values[chance].values["value"] / 100)
                    true.append(happened(text.values["event"], deal, tried))
    said, true = np.array(said), np.array(true)
    assert len(said) > 20
    for band in (said < 0.5, said >= 0.5):
        error = np.sqrt(2 * np.sum(said[band] * (1 - said[band])) + 1)
        assert abs(true[band].sum() - said[band].sum()) < 3 * error


def test_no_obstacle_is_mentioned_after_the_last_and_a_lost_point_is_admitted():
    race = ObstacleRace()
    assert "obstacle later" not in repr(advise(race.position("7S AH KD", total=106).view(0), 1))
    reason = str(advise(race.position("8S 9H 10D", total=75).view(0), 1).reason)
    assert "scores −1" in reason


def test_queen_down_is_set_against_queen_up():
    race, held = ObstacleRace(3), ["QH", "JC", "7D", "8C", "8D", "10C", "10D", "10H", "10S"]
    deal = race.position(held[:3], total=96, gone=[c for c in race.pack if c not in held], seed=2)
    reason = str(advise(deal.view(0), 1, opponents=bots.greedy).reason)
    assert reason.startswith("For now, Q♥−3 scores 0 and Q♥+3 would score +1. Chance that")


@pytest.mark.parametrize("opponents", [None, bots.random], ids=repr)
def test_the_review_lists_just_what_the_hints_call_clearly_worse(opponents):
    deal = simulate(ObstacleRace(), bots.random, deals=1, seed=6).deal(0)
    costs = {
        step: advise(point.view(0), opponents=opponents).behind[move]
        for step, (point, (seat, move)) in enumerate(zip(deal.steps, deal.history, strict=False))
        if seat == 0
    }
    found = {mistake.step: mistake.cost for mistake in review(deal, 0, opponents=opponents)}
    assert found == {step: cost for step, cost in costs.items() if cost.low > 0} != {}
