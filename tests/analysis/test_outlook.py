"""The odds panel: its questions, its exact counts, and the opponents that it is told of."""

from fractions import Fraction
from math import comb

import pytest

from cardgames import (
    Bridge125,
    ElevenAndAHalf,
    FiftyOne,
    HundredAndOne,
    ObstacleRace,
    Pentagon,
    advise,
    bots,
    outlook,
    review,
)
from cardgames.analysis.outlook import Exact

ANSWERS, DRAWS = "Next player can answer", "Draws to expect"


def answers(deal, move, **options):
    found = outlook(deal.view(0), 1, **options).moves[move]
    return {str(question): answer for question, answer in found.items()}


def test_a_plain_count_is_exact_and_shows_its_working():
    deal = HundredAndOne().position("9S 10C JC KD", "9H", hand_sizes=[4, 2, 5, 5])
    chance = answers(deal, "9S")[ANSWERS]  # 8 spades, 2 nines and 3 other queens
    assert chance.fraction == 1 - Fraction(comb(18, 2), comb(31, 2))
    assert repr(chance) == "67.1% (exactly 104/155)"
    assert [*map(str, chance.working)] == [
        "Seat 1 will hold 2 cards.",
        "Cards that fit: 13 of the 31 that you cannot see.",
        "The chance of holding none of them is 18/31 × 17/30 ≈ 33%.",
        "So the chance of at least one is 100% − 33% ≈ 67%.",
    ]


def test_being_forced_is_counted_in_two_steps():
    deal = ElevenAndAHalf().position("AS 9C 8C", "10C")
    forced = answers(deal, "AS")["Next player must make 12"]  # an ace, and no king or queen
    assert forced.fraction == Fraction(comb(40, 3) - comb(37, 3), comb(48, 3))


def test_a_card_drawn_before_playing_is_counted():
    deal = FiftyOne().position("AS 9C KS", total=49, hand_sizes=[3, 2, 2])
    lost = answers(deal, "AS")["Next player must reach 51"]  # three nines and four tens are safe
    assert lost.fraction == Fraction(comb(22, 3), comb(29, 3))
    assert answers(deal, "KS") == {"New total": 53, "Scores now": 1}


def test_a_clue_ends_the_plain_count_but_not_a_certainty():
    start = ObstacleRace(3).position("AC JC 7C", total=37, others=["8S 7S KS", "8H 9H KH"])
    deal = start.after("AC 8S KH")
    lands, jumps = "Next player can land", "Next player must jump"
    assert isinstance(answers(deal, "JC")[jumps], Exact)
    known = answers(deal, "JC", opponents=bots.greedy)
    assert known[jumps].n > 500 and known[lands].low < known[lands].high
    far = ObstacleRace(3).position("AC JC 7C", total=13, others=start.hands[1:]).after("AC 8S 8H")
    assert answers(far, "JC", opponents=bots.random)[lands].fraction == 0


def test_cards_from_a_new_stock_are_not_counted_among_the_unseen():
    game = HundredAndOne(players=2)
    held = ["KS", "9C", "JD", "10D"]
    pile = [card for card in game.pack if card not in (*held, "9S")]
    deal = game.position(held[:2], [*pile, "9S"], 1, others=[held[2:]])
    assert 0.8 < answers(deal, "KS")[ANSWERS].value < 0.95


def test_the_figures_are_about_the_player_who_is_hit():
    deal = HundredAndOne().position("KS 7S AS 8S 6S 8H", "9S", seed=1)
    king = answers(deal, "KS")
    assert 4 < king[DRAWS].value < 4.2
    assert "will hold 10 cards" in str(king[ANSWERS].working[0])
    for card, draws in (("7S", 1), ("AS", 0)):
        found = answers(deal, card)
        assert (repr(found[ANSWERS]), found[DRAWS]) == ("0% (misses a turn)", draws)
    assert answers(deal, "8S") == {"Points shed": 8, "Your cards that fit next": 5}
    assert answers(HundredAndOne().position("KS", "9S"), "KS") == {"Points shed": 4, DRAWS: 4}
    six = answers(Pentagon().position("6S 9S 9H", "JS"), "6S")
    assert (six[DRAWS], six["Your cards that fit next"]) == (2, 1)
    assert answers(Bridge125().position("8S 9H", "8C 8D 8H"), "8S")[DRAWS] == 2


def test_taking_the_trick_and_the_finish_are_not_overlooked():
    assert answers(ElevenAndAHalf().position("3S 2S", "9C"), "3S")["You take"] == 12
    near = answers(ObstacleRace().position("AS JS", total=118), "AS")
    assert near["Next player can land"].fraction == 1 - Fraction(comb(27, 2), comb(30, 2))
    assert near["Next player must jump"].fraction == Fraction(comb(23, 2), comb(30, 2))


def test_the_assumption_names_the_opponents():
    deal = ObstacleRace(3).position("7S 8S", total=113, seed=1)
    view, seated = deal.view(0), [bots.random, lambda view: view.legal_moves[0]]
    done = deal.play("8S")
    for found in (
        outlook(view, opponents=seated),
        advise(view, deals=10, opponents=seated),
        review(done, 0, opponents=[None, *seated]),
    ):
        assert "these players: Seat 1 (the random bot)." in repr(found)
        assert "A free choice by anyone else shows nothing." in repr(found)
    assert outlook(view, 1, opponents=bots.coach) == outlook(view, 1)


def test_advice_plays_the_deals_out_against_the_opponents():
    view = ObstacleRace().deal(seed=1).view(0)
    best = [
        max(score.value for score in advise(view, 1, deals=500, opponents=bot).moves.values())
        for bot in (bots.greedy, bots.random)
    ]
    assert best[1] > best[0] + 0.05  # random players leave more obstacles to land on


@pytest.mark.parametrize(
    ("opponents", "message"),
    [("careful", "bots.careful"), ([bots.greedy], "lists 1 for 4 seats"), ([1, 2, 3], "not 1")],
)
def test_opponents_that_are_no_bots_are_refused(opponents, message):
    with pytest.raises((TypeError, ValueError), match=message):
        outlook(ObstacleRace().deal(seed=1).view(0), opponents=opponents)
