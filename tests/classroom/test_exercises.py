"""What each kind of exercise makes of near misses, odd input and broken functions."""

import sys
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames import ElevenAndAHalf, bots
from cardgames.classroom import exercise
from cardgames.classroom.exercises import (
    Choice,
    Count,
    Number,
    Probability,
    WhichCards,
    WhichMove,
    WriteFunction,
    vary,
)
from cardgames.classroom.exercises.box import ExerciseBox
from cardgames.classroom.exercises.coded import UNWRITTEN

WORDS = {"name": "test", "question": "?", "working": "So."}
CHANCE = Probability(answer=Fraction(3, 13), **WORDS)
TYPED = ["fits-at-10", "pack-fits-at-9", "stuck-at-11", "who-miscounted", "best-move-now"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("0.23", "Right: 3/13, or about 23.1%."),
        ("0.2", "That is near"),
        ("0.230", "That is near"),
        ("23.1", "add the sign"),
        ("10/13", "does not happen"),
        ("0.231%", "Try again"),
        ("3/0", "divides by zero"),
    ],
)
def test_a_probability_is_right_to_the_digits_given(typed, said):
    verdict = CHANCE.check(typed)
    assert said in verdict.message
    assert verdict.right == said.startswith("Right")


def test_a_half_may_not_be_rounded_and_a_unit_may_follow():
    total = Number(answer=11.5, unit="points", **WORDS)
    assert all(map(total.check, ["11½", "11,5 points", "11 1/2 Point", 11.5, np.float64(11.5)]))
    assert not any(map(total.check, ["11", "12", "11.5 cards", "points", True]))


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("fits-at-10", "KC 3D", "from 10 to 13"),
        ("fits-at-10", "KC KD", "K♦ is not in the hand."),
        ("fits-at-10", "KC", "there are more"),
        ("fits-at-10", "none", "There are some"),
        ("fits-at-10", "K Q A 9", "There is no 9"),
        ("what-a-draw-rules-out", "2C 3D", "3♦ is not one of them."),
        ("best-move-now", "QS", "Play Q♠ as one of these"),
        ("best-move-now", "AC", "Try again"),
        ("pack-fits-at-9", "10/26", "The share is right"),
        ("pack-fits-at-9", "19 of 52", "first number again"),
        ("pack-fits-at-9", "20 of 50", "how many are there in all"),
        ("who-miscounted", "e", "'a', 'b', 'c' or 'd'"),
    ],
)
def test_an_unusual_mistake_still_gets_a_useful_hint(name, typed, said):
    verdict = exercise(name).check(typed)
    assert not verdict
    assert said in verdict.message


@given(st.sampled_from([*TYPED, "fair-prize"]), st.text() | st.text("0123456789/.,%-+ofQSH()"))
def test_any_text_gets_a_verdict(name, typed):
    assert exercise(name).check(typed).message


def unfinished(*_):
    raise NotImplementedError


@pytest.mark.parametrize("name", ["write-is-stuck", "beat-careful"])
@pytest.mark.parametrize("stub", [lambda *_: None, lambda *_: ..., unfinished])
def test_a_starter_is_told_so(name, stub):
    assert exercise(name).check(stub).message == UNWRITTEN


@pytest.mark.parametrize(
    ("name", "function", "said"),
    [
        ("write-is-stuck", lambda hand, total: 1 / 0, "(5♠ 9♦ J♣, 0) stopped with ZeroDivision"),
        ("write-is-stuck", lambda hand, total: sys.exit(), "stopped with SystemExit"),
        ("write-is-stuck", lambda hand, total: "False", "should give False, but gives 'False'"),
        ("write-is-stuck", lambda hand: True, "def is_stuck(hand, total):"),
        ("write-is-stuck", True, "without quotes or brackets"),
        ("write-expected-value", lambda chances: 10**400, "should give"),
        ("write-expected-value", lambda chances: np.ones(3), "should give"),
        ("beat-careful", lambda view: view.hand[99], "raised IndexError"),
        ("beat-careful", lambda view: "take", "not legal"),
        ("beat-careful", bots.careful, "the whole interval must be above 0"),
    ],
)
def test_a_broken_function_gets_a_message(name, function, said):
    verdict = exercise(name).check(function)
    assert not verdict
    assert said in verdict.message


def test_a_function_may_be_written_in_other_ways():
    def emptying(chances):
        return sum(np.prod(chances.popitem()) for _ in range(len(chances)))

    def in_fractions(size, wanted, drawn):
        return np.prod([Fraction(size - wanted - n, size - n) for n in range(drawn)])

    assert all(exercise("write-expected-value").check(emptying) for _ in range(2))
    assert exercise("write-chance-of-none").check(in_fractions)


def test_a_failing_function_is_shown_its_own_line_and_none_of_ours(capsys):
    def chance_given(cards, question, clue):
        print(*range(99), sep="\n")
        return clue(cards)

    verdict = exercise("write-chance-given").check(chance_given)
    assert verdict.attempt
    assert verdict.message.splitlines()[1] == "    return clue(cards)"
    assert "AttributeError" in verdict.message
    assert len(capsys.readouterr().out.splitlines()) < 25


def in_order(cards: list[int], *, backwards: bool = False) -> list[int]:
    return sorted(cards, reverse=backwards)


def test_a_list_must_be_in_order_and_the_solution_has_no_annotations():
    one = WriteFunction(answer=in_order, cases=[([2, 1, 3],)], **WORDS)
    assert one.check(lambda cards: (1, 2, 3))
    assert not one.check(lambda cards: cards)
    assert one.answer_code.startswith("def in_order(cards, *, backwards = False):")


DEAL = ElevenAndAHalf().position("KS 9H", total=8, seed=1)


@pytest.mark.parametrize(
    ("kind", "parts", "cause"),
    [
        (Choice, {"choices": ["Yes", "No"], "answer": "yes"}, "not among its choices"),
        (Choice, {"choices": ["Yes", "yes"], "answer": "Yes"}, "all different"),
        (Choice, {"choices": "Yes, No", "answer": "Yes"}, "must be a list"),
        (Probability, {"answer": 1.2}, "between 0 and 1"),
        (Probability, {"answer": 0.5, "mistakes": {Fraction(1, 2): "No."}}, "is the right answer"),
        (Number, {"answer": "three"}, "must be a number"),
        (Number, {"answer": float("nan")}, "finite"),
        (Number, {"answer": 3, "mistakes": [2]}, "mistakes must be"),
        (Number, {"answer": 3, "question": " "}, "question is empty"),
        (Number, {"answer": 3, "choices": ["3", "4"]}, "Only a Choice"),
        (Count, {"answer": (30, 7)}, "more hits than trials"),
        (Count, {"answer": 7}, "the pair"),
        (WhichCards, {"answer": "ZZ"}, "Cannot read"),
        (WhichCards, {"answer": "KH", "deal": DEAL}, "not in the hand"),
        (WhichMove, {"answer": "9H", "deal": DEAL}, "not a legal move"),
        (WriteFunction, {"answer": lambda: 1, "cases": [()]}, "written with def"),
        (WriteFunction, {"answer": in_order, "cases": []}, "for each test"),
        (WriteFunction, {"answer": in_order, "cases": [(1,)]}, "own answer does not pass"),
    ],
)
def test_a_broken_exercise_is_refused_when_it_is_defined(kind, parts, cause):
    with pytest.raises((TypeError, ValueError), match=f"Exercise 'test': .*{cause}"):
        kind(**WORDS | parts)


def square(side=3):
    words = WORDS | {"question": f"What is {side} squared?"}
    return Number(answer=side**2, mistakes={2 * side: "Doubled."}, **words) if side != 5 else None


def test_versions_leave_out_poor_questions_and_do_not_depend_on_the_order_of_asking():
    forwards, backwards = (vary(side=range(1, 7))(square) for _ in range(2))
    answers = [forwards.version(n).answer for n in range(9)]
    assert answers == [backwards.version(n).answer for n in reversed(range(9))][::-1]
    assert answers[0] == forwards.answer == 9
    assert sorted(answers[:4]) == [1, 9, 16, 36]
    assert answers[4:7] == answers[1:4]


def test_versions_that_cannot_work_are_refused():
    with pytest.raises(ValueError, match="No values make another version"):
        vary(side=[2, 3, 5])(square)
    with pytest.raises(TypeError, match="argument 'size'"):
        vary(size=[1, 2])(square)


def test_another_version_never_shows_the_first_answer_for_free():
    box = ExerciseBox(vary(side=range(1, 7))(square))
    for version in range(1, 9):
        assert "Answer: 9." not in box.reply({"version": version, "showing": True})["working"]
    same_answer = ExerciseBox(replace(CHANCE, versions=lambda n: CHANCE))
    assert same_answer.reply({"version": 1, "showing": True})["record"]["opened"]


def test_typing_or_a_doubt_records_nothing():
    box = ExerciseBox(CHANCE)
    typed = box.reply({"text": "1/2"})
    assert (typed["reading"], typed["record"]) == ("Read as: 1/2 = 0.5", None)
    assert box.reply({"text": "0.2", "checked": "0.2"})["record"] is None
    assert box.reply({"text": "1/2", "checked": "1/2"})["record"]["tries"]
