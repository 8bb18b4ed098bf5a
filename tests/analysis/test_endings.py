"""The search of endings, against a plain minimax that plays one `Deal` at a time."""

from random import Random

import numpy as np
import pytest

from cardgames import ElevenAndAHalf, HundredAndOne, ObstacleRace, advise, bots, review, simulate
from cardgames.analysis import playouts


def ending(game, hand, others, table="", **more):
    """A position in which every other card is gone."""
    in_play = " ".join([hand, table, *others]).split()
    gone = [card for card in game.pack if card not in in_play]
    return game.position(hand, table, 1, others=others, gone=gone, **more)


def random_ending(game, size, lots):
    table, *cards = lots.sample(list(game.pack), 1 + size * game.players)
    hand, *others = (" ".join(cards[seat :: game.players]) for seat in range(game.players))
    if isinstance(game, ObstacleRace):
        return ending(game, hand, others, total=lots.randrange(85, 112))
    return ending(game, hand, others, table)


def rating(game, scores, seat):
    """The seat's lead over the mean of the others, and then its own score."""
    own, sign = scores[seat], 1 if game.highest_wins else -1
    return round(sign * (own - (sum(scores) - own) / (game.players - 1)), 6), round(sign * own, 6)


def minimax(deal, bot=None):
    """The expected scores. Seat 0 seeks its lead, and so do the others unless they are a `bot`."""
    if deal.is_over:
        return np.array(deal.scores, dtype=float)
    after = {move: minimax(deal.play(move), bot) for move in deal.legal_moves}
    marks = {move: rating(deal.game, after[move], deal.turn) for move in after}
    if bot and deal.turn:
        heuristic = getattr(deal.game.tactics, bot.__name__)
        marks = {move: heuristic(deal.view(0).total, move) for move in after}
    return np.mean([after[move] for move in after if marks[move] == max(marks.values())], axis=0)


TRAP = ending(ElevenAndAHalf(2), "4C 4H KS", ["KC 3S 3C"], "8H")


def test_the_hint_expects_a_good_reply_and_says_that_it_is_exact():
    advice = advise(TRAP.view(0))
    assert {move: score.value for move, score in advice.moves.items()} == {
        "4C": 12,
        "4H": 12,
        "KS": 52,
    }
    assert advice.is_exact and "This is exact" in str(advice.verdict)
    said = advice.reason.say(names=["Fox", "Owl"])
    assert "After K♠, Owl plays K♣ and you must take 52." in said
    assert bots.coach(TRAP.view(0)) == "4C"
    assert "interval" not in repr(advice)


def test_a_named_opponent_plays_as_it_really_does():
    assert advise(TRAP.view(0), opponents=bots.greedy).best == "KS"


def test_the_review_is_exact_too():
    (mistake,) = review(TRAP.play("KS"), 0)
    assert (mistake.better, mistake.cost.value, mistake.cost.is_exact) == ("4C", 40, True)


@pytest.mark.parametrize("bot", [None, bots.greedy, bots.random], ids=repr)
@pytest.mark.parametrize("trumps", [None, "last"])
def test_hints_in_known_endings_agree_with_a_plain_minimax(bot, trumps):
    game, lots = ElevenAndAHalf(2, trumps=trumps), Random(1)
    for deal in (random_ending(game, 4, lots) for _ in range(25)):
        advice = advise(deal.view(0), deals=10, opponents=bot)
        truth = {move: minimax(deal.play(move), bot) for move in deal.legal_moves}
        best = max(rating(game, scores, 0) for scores in truth.values())
        assert advice.is_exact and rating(game, truth[advice.best], 0) == best
        for move, scores in truth.items():
            assert advice.moves[move].value == pytest.approx(scores[0])
            assert advice.behind[move].value == pytest.approx(
                best[0] - rating(game, scores, 0)[0], abs=1e-5
            )
        assert bot or rating(game, truth[bots.coach(deal.view(0))], 0) == best


@pytest.mark.parametrize("game", [ElevenAndAHalf(3), ObstacleRace(3)], ids=repr)
def test_with_three_players_each_seeks_their_own_lead(game):
    lots = Random(2)
    for deal in (random_ending(game, 2, lots) for _ in range(25)):
        moves = np.array([game.numbering.of_move[move] for move in deal.legal_moves])
        found = playouts.search(deal._batch.take(0 * moves), moves, {})
        truth = [minimax(deal.play(move)) for move in deal.legal_moves]
        assert found.scores == pytest.approx(np.array(truth))


def test_it_is_not_exact_with_a_hidden_hand_a_draw_or_too_many_lines(monkeypatch):
    assert not advise(ending(ElevenAndAHalf(3), "4C KS", ["KC", "3S"], "8H").view(0)).is_exact
    assert not advise(ending(HundredAndOne(2), "9C JH", ["KS KD"], "9H").view(0)).is_exact
    assert advise(ending(HundredAndOne(2), "9C JH", ["QS"], "9H").view(0)).is_exact
    monkeypatch.setattr(playouts, "MOST_POSITIONS", 10)
    assert "exact" not in repr(advise(TRAP.view(0)))


def test_the_coach_searches_a_known_hand_however_tight_its_clues():
    results = simulate(ElevenAndAHalf(2), bots.random, deals=60, seed=2)
    late = [p for k in range(60) for p in results.deal(k).steps[-8:] if p.legal_moves[1:]]
    known = [p.view(p.turn) for p in late if p.stock_size == 0]
    assert len(known) > 10
    for view in known:
        assert advise(view, deals=10).behind[bots.coach(view)].value == 0
