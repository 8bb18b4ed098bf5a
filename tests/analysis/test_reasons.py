"""A reason names the thing in which two moves differ, with its numbers."""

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
    compare,
    review,
)
from cardgames.analysis.bots import Opponents
from cardgames.analysis.reasons import Reasons
from cardgames.analysis.sampling import sample_deals
from cardgames.cards import Move

ELEVEN, RACE, ONE, FIFTY = ElevenAndAHalf(), ObstacleRace(), HundredAndOne(), FiftyOne()
NAMING = ElevenAndAHalf(2, jokers=1, trumps="last", joker_names_trumps=True)


def reason(deal, move, other):
    view = deal.view(deal.turn)
    reasons = Reasons(view, sample_deals(view, 1, 400, Opponents({})), Move(move), [other])
    return str(reasons.against(Move(other)))


def test_the_hint_says_why_not_the_move_that_tempts():
    advice = advise(ELEVEN.position("AS 4D 9C JH 10H", "2C", seed=1).view(0), seed=1)
    assert advice.best == "AS" and "9C" not in advice.tied
    assert str(advice.reason).startswith(
        "A♠ follows this maxim better than 9♣ does: “Spend aces, twos"
    )


def test_a_hint_goes_on_past_a_runner_up_that_is_the_same_move():
    advice = advise(RACE.position("7S 7H 8S", total=113, seed=1).view(0), seed=1)
    assert str(advice.reason) == "7♥ makes 120 and scores +3. 8♠ would make 121 and score −3."


def test_a_review_speaks_of_the_move_that_was_played():
    deal = RACE.position("7S AS 9S", total=113, seed=1).play("9S")
    (mistake,) = review(deal, 0, seed=1)
    assert str(mistake.reason) == "7♠ makes 120 and scores +3. 9♠ would make 122 and score −3."


@pytest.mark.parametrize(
    ("deal", "move", "other", "words"),
    [
        (ELEVEN.position("3H 2H", "KS 9C"), "2H", "3H", "a trick of 32 points"),
        (ELEVEN.position("3H 2H", "9C"), "3H", "2H", "takes the trick now, for 12 points"),
        (ELEVEN.position("KH 2H", "9C"), "2H", "KH", "keeps K♥ for later"),
        (ELEVEN.position("9H 9S 2C"), "9H", "9S", "no difference"),
        (RACE.position("QH KS", total=20), "KS", "QH+3", "Keep queens to the last."),
        (RACE.position("AH 8S", total=20), "8S", "AH", "Spend sevens to tens first."),
        (RACE.position("AH JS", total=15), "AH", "JS", "no simple reason"),
        (
            RACE.position("AH 8S", total=54),
            "8S",
            "AH",
            "For now, 8♠ scores −1 and A♥ would score +1",
        ),
        (FIFTY.position("AH 8S", total=45), "AH", "8S", "8♠ would make 53 and lose"),
        (FIFTY.position("KH 8S", total=49), "KH", "8S", "no difference"),
        (FIFTY.position("AH JS", total=45), "JS", "AH", "would lose: 8 against 4"),
        (FIFTY.position("10H KS", total=5), "KS", "10H", "count −1, while K♠ counts at least +4"),
        (ONE.position("QS 9C 8D", "9H"), "9C", "QS>D", "keeps Q♠, which goes on anything"),
        (ONE.position("QS 10C JC 8D", "9H"), "QS>C", "QS>D", "names: 2 against 1"),
        (ONE.position("6C 9D", "9C"), "9D", "6C", "6♣ must be covered"),
        (ONE.position("8H JH AH", "9H"), "8H", "JH", "play again, and 2 of your cards fit"),
        (ONE.position("KS 7S", "9S"), "KS", "7S", "after 7♠: 4 against 1"),
        (ONE.position("10S JS", "9S"), "10S", "JS", "than J♠: 10 against 2"),
        (ONE.position("9C 9D 6C", "9S"), "9C", "9D", "than on 9♦: 2 against 1"),
        (Pentagon(3).position("AS 10S", "9S"), "AS", "10S", "who has 2 cards, miss a turn"),
    ],
)
def test_the_thing_that_differs(deal, move, other, words):
    assert words in reason(deal, move, other)


def test_a_chance_is_a_reason_only_for_the_move_that_it_favours():
    deal, risk = ELEVEN.position("AD 4D JS", "AS"), "Chance that you take a trick in the next 3"
    assert risk in reason(deal, "AD", "4D") and "from 400 imagined deals" in reason(
        deal, "AD", "4D"
    )
    assert risk not in reason(deal, "4D", "AD")


def test_calling_bridge_is_weighed_by_what_the_hand_would_score():
    deal = Bridge125(2).position("9S JC JD", "9C 9D 9H", seed=1).play("9S")
    assert "your hand costs 40 points" in reason(deal, "bridge", "pass")
    assert "the 40 points in your hand" in reason(deal, "pass", "bridge")


def test_naming_trumps_is_weighed_by_the_tricks_taken():
    deal = NAMING.position("3H JK", "9C", others=["5S 6S"], seed=1).after("3H JK pass")
    assert "than in that of →♣: 3 against 9" in reason(deal, ">H", ">C")


def test_careful_beats_greedy_in_pentagon():
    assert compare(Pentagon(), [bots.greedy, bots.careful], deals=1500, seed=5).winner == "careful"
