"""Each exercise of the course takes its answer as people type it, and knows its usual mistakes."""

from fractions import Fraction
from math import floor, log10

import pytest

from cardgames import read_cards, read_move
from cardgames.cards import SUIT_SIGNS
from cardgames.classroom import exercise, exercises_by_notebook
from cardgames.classroom.exercises import Choice, Count, Number, Probability, WhichCards, WhichMove

EVERY = [one for some in exercises_by_notebook().values() for one in some]
RANKS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack"}
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
HOLLOW = dict(zip("CDHS", "♧♢♡♤", strict=True))
each = pytest.mark.parametrize("one", EVERY, ids=lambda one: one.name)


def card_forms(card):
    if card.suit is None:
        return ["JK", "jk", "joker"] * 3
    rank, sign = card.rank, SUIT_SIGNS[card.suit]
    signs = [rank + sign, f"{rank.lower()} {sign}", sign + rank, rank + HOLLOW[card.suit]]
    words = f"{RANKS.get(rank, rank)} of {SUITS[card.suit]}"
    return [card.code, card.lower(), *signs, f"{rank}{sign}\ufe0f", words, card.replace("10", "T")]


def hand_forms(cards):
    spellings = list(zip(*map(card_forms, read_cards(cards)), strict=True))
    gaps = (" ", ", ", ";", "\n", "\n\n", "\xa0")
    return [gap.join(s[::-1]) for s in spellings for gap in gaps] or ["none", "None.", []]


def move_forms(move):
    move = read_move(move)
    cards = card_forms(move.card) if move.card else [""]
    if move.amount:
        amount = f"{move.amount:+d}"
        tails = [amount, f" {amount}", f" {amount}".replace("-", "−")]
    elif move.named:
        tails = [f">{move.named}", f" → {SUIT_SIGNS[move.named]}", f" {SUITS[move.named]}"]
    else:
        tails = [""] if move.card else [move.code, move.upper()]
    return [card + tail for card in cards for tail in tails]


def rounded(value, digits):
    places = max(digits - 1 - floor(log10(abs(value) or 1)), 0)
    return f"{float(round(value, places)):.{places}f}"


def number_forms(value, percentages):
    value, digits = Fraction(value), (2, 3, 5)
    above, below = value.as_integer_ratio()
    decimals = [rounded(value, n) for n in digits] if below > 2 else [f"{float(value):g}"]
    if percentages:
        decimals += [rounded(value * 100, n) + sign for n in digits for sign in ("%", " %")]
    forms = [f"{above}/{below}", f"{4 * above}/{4 * below}", *decimals]
    # "2,333" may mean thousands, and gets a message that says so.
    forms += [text.replace(".", ",") for text in decimals if text[0] == "0" or text[-4:-3] != "."]
    forms += [text[1:] for text in decimals if text.startswith("0.")]
    return [value, float(value), *forms, *(text.replace("-", "−") for text in forms)]


def forms(one, answer):
    """`answer` in every way that people type its kind."""
    if isinstance(one, Number):
        return number_forms(answer, isinstance(one, Probability))
    if isinstance(one, Count):
        return [answer, *(f"{answer[0]}{gap}{answer[1]}" for gap in (" of ", "/", ";", ",", "\t"))]
    if isinstance(one, WhichCards):
        return [answer, *hand_forms(answer)]
    if isinstance(one, WhichMove):
        return move_forms(answer)
    if isinstance(one, Choice):
        letter = "abcdefgh"[one.choices.index(answer)]
        return [answer, f" {answer.upper()} ", letter, letter.upper(), f"({letter})"]
    return [answer]


@each
def test_the_right_answer_passes_in_every_form(one):
    assert [(form, said) for form in forms(one, one.answer) if not (said := one.check(form))] == []


@each
def test_the_usual_mistakes_fail_with_their_hints(one):
    assert one.mistakes
    for wrong, hint in one.mistakes.items():
        for form in forms(one, wrong):
            verdict = one.check(form)
            assert (verdict.right, verdict.message) == (False, f"Not yet. {hint}"), form


@each
def test_what_the_solution_shows_is_accepted(one):
    if not one.answer_code:
        assert one.check(one.answer_text)
        assert one.check(one.solution.splitlines()[-1])


@pytest.mark.parametrize("one", [one for one in EVERY if one.versions], ids=lambda one: one.name)
def test_versions_are_new_questions_that_know_their_mistakes(one):
    versions = [one.version(n) for n in range(4)]
    assert len({version.text for version in versions}) == 4
    for version in versions[1:]:
        assert version.title == one.title
        assert version.check(version.answer)
        assert not version.check(one.answer)
        assert all(version.check(wrong).mistake for wrong in version.mistakes)


@each
def test_worksheets_differ_in_every_exercise_but_the_python(one):
    assert one.answer_code or len({one.version(n).text for n in range(3)}) == 3
    assert one.answer_code or one.choices or one.versions


@each
def test_nonsense_gets_a_message(one):
    for nonsense in ("", "  ", "<b>?</b>", "9" * 20_000, None, ..., object(), {}, lambda: 1 / 0):
        verdict = one.check(nonsense)
        assert not verdict
        assert 10 < len(verdict.message) < 400


@each
def test_what_is_stored_has_the_question_and_not_the_solution(one):
    assert one.question in repr(one)
    assert one.working not in repr(one)
    assert (one.answer_code or one.answer_text) in one.solution


def test_names_are_distinct_and_found_however_they_are_spaced():
    assert [exercise(one.name.upper().replace("-", " ")) for one in EVERY] == EVERY


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(ValueError, match="Did you mean 'stuck-at-11'"):
        exercise("stuck-at-111")
    with pytest.raises(ValueError, match="No exercise is called 3"):
        exercise(3)
