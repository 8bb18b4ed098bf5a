import pickle

import numpy as np
import pytest

from cardgames import (
    ElevenAndAHalf,
    HundredAndOne,
    ObstacleRace,
    advise,
    bots,
    review,
    simulate,
)
from cardgames.analysis import estimate
from cardgames.analysis.playouts import style_chances


def test_scores_that_are_certain_come_out_exactly():
    advice = advise(ObstacleRace().position("7S 8S 9S", total=113, seed=1).view(0), seed=1)
    assert {move: score.value for move, score in advice.moves.items()} == {
        "7S": 3,
        "8S": -3,
        "9S": -3,
    }
    assert (advice.best, advice.tied, advice.behind["8S"].low) == ("7S", (), pytest.approx(6))
    assert str(advice.reason) == "7♠ makes 120 and scores +3. 8♠ would make 121 and score −3."


def test_a_line_of_play_that_is_forced_is_scored_exactly():
    game = ElevenAndAHalf(players=2)
    deal = game.position("3H 2H", "9C", seed=1)
    advice = advise(deal.view(0), seed=1)
    assert advice.moves["3H"].value == pytest.approx(12)  # takes the trick, and then goes out
    assert advice.moves["3H"].n >= 2000


def test_equal_moves_cannot_be_told_apart():
    advice = advise(ElevenAndAHalf().position("5H 5S JC", "2C", seed=1).view(0), seed=1)
    assert {advice.best, *advice.tied} == {"5H", "5S"}
    assert "cannot tell" in repr(advice)


def test_advice_depends_on_the_view_and_not_on_the_shuffle():
    views = [HundredAndOne().position("QS 9C 8H", "9H", seed).view(0) for seed in (1, 2)]
    assert advise(views[0], seed=5, deals=300) == advise(views[1], seed=5, deals=300)


def test_only_the_seat_on_turn_can_be_advised():
    with pytest.raises(ValueError, match=r"Use deal.view\(0\)"):
        advise(ObstacleRace().deal(seed=1).view(2))
    with pytest.raises(TypeError, match="must be a View"):
        advise(ObstacleRace().deal(seed=1))


def test_a_review_finds_the_costly_move():
    deal = ObstacleRace().position("7S 8S", total=113, seed=1).play("8S")
    ((step, played, better, cost, _),) = review(deal, 0)
    assert (step, played, better, cost.value) == (0, "8S", "7S", pytest.approx(6))
    assert review(deal.previous.play("7S"), 0) == ()


def test_the_coach_plays_in_a_batch_as_it_does_alone():
    game = HundredAndOne(players=3)
    deal = simulate(game, [bots.coach, bots.greedy, bots.greedy], deals=5, seed=1).deal(3)
    for point, (seat, move) in zip(deal.steps, deal.history, strict=False):
        assert seat != 0 or bots.coach(point.view(0)) == move


def test_the_coach_beats_greedy():
    game = ObstacleRace()
    coach, greedy = (
        simulate(game, [bot, *[bots.greedy] * 3], deals=60, seed=5).scores[:, 0]
        for bot in (bots.coach, bots.greedy)
    )
    assert estimate.mean(coach - greedy).low > 0.3


def test_greedy_in_each_family():
    def move(deal):
        return bots.greedy(deal.view(deal.turn))

    assert move(ElevenAndAHalf().position("3H 2H KH", "9C")) == "2H"
    assert move(ElevenAndAHalf().position("2H", others=["3H"]).play("2H")) == "pass"
    assert move(ObstacleRace().position("AS 7S 8S", total=48)) == "7S"
    assert move(HundredAndOne().position("QS 9C 10H JH", "9H")) == "10H"
    assert move(HundredAndOne().position("QS QC 10D JD AS", "9H")).named == "D"
    ties = {move(ObstacleRace().position("AS JS", total=20, seed=seed)) for seed in range(20)}
    assert ties == {"AS", "JS"}


def test_an_opening_queen_is_advised_on_its_suits():
    deals = (HundredAndOne().deal(seed=seed) for seed in range(100))
    deal = next(deal for deal in deals if deal.legal_moves[1:])
    assert set(advise(deal.view(deal.turn), deals=50).moves) == set(deal.legal_moves)


@pytest.mark.parametrize("game", [ElevenAndAHalf(), ObstacleRace()], ids=repr)
def test_a_stranger_is_known_by_their_moves(game):
    seated = [bots.random, bots.greedy, *[bots.careful] * (game.players - 2)]
    results = simulate(game, seated, deals=30, seed=1)
    views = [results.deal(number).previous.view(0) for number in range(30)]
    like_greedy = np.mean([style_chances(*view.source)[:, 0] for view in views], axis=0)
    assert like_greedy[1] > 0.65 and like_greedy[2] < 0.3  # from 0.5 at the start


def test_a_bot_follows_the_maxims_that_it_is_given():
    view = ElevenAndAHalf().position("QH AS 9C KD 10S", "2C").view(0)
    chosen = [bots.with_maxims(*names)(view) for names in (["high"], ["small"], ["small", "half"])]
    assert chosen == ["9C", "AS", "QH"]
    assert pickle.loads(pickle.dumps(bots.with_maxims("small")))(view) == "AS"
    with pytest.raises(ValueError, match="'half', 'small', 'kings' or 'high'"):
        bots.with_maxims("aces")(view)


def test_a_variant_has_no_maxims_since_they_may_be_wrong_for_it():
    class BigQueens(ElevenAndAHalf):
        def value(self, card):
            return 10 if card.rank == "Q" else super().value(card)

    assert BigQueens().tactics.maxims == {} != ElevenAndAHalf(jokers=2).tactics.maxims
