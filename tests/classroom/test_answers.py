"""The checker marks the mathematics and not the typing, and a wrong answer never passes."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames.classroom import exercise
from cardgames.classroom.exercises import Number, Probability, WhichCards
from cardgames.classroom.exercises.grammar import read_number, read_probability

WORDS = {"name": "test", "question": "?", "working": "So."}

RIGHT = {
    "pack-fits-at-9": """20 of the 52 | 20 cards out of 52 | 20 of the 52 cards fit. | 5*4 of 52
        | twenty out of fifty-two | It's 20/52 | 20/52 = 5/13 | 20 in 52 (38%) | 5 × 4 / 52
        | 20 of 13*4 | 20 iš 52 | 20, 52 | 20.0;52.0 | 20 fit, out of 52
        | 20 out of the whole pack of 52""",
    "stuck-at-11": """40/52*39/51*38/50 | about 45% | 40/52 × 39/51 × 38/50 = 38/85 ≈ 0.447
        | (40*39*38)/(52*51*50) | 40x39x38 out of 52x51x50 | (40/52)(39/51)(38/50) | 1 - 47/85
        | C(40,3)/C(52,3) | 40C3 / 52C3 | 40 choose 3 over 52 choose 3 | comb(40, 3)/comb(52, 3)
        | 40!/37! ÷ (52!/49!) | roughly 45 percent | forty-five per cent | a 45% chance | ~0,45
        | 45% of the time | 38/85 (44.7%) | P = 38/85 | 38 in 85 | 100% - 55% | 1 − 0.553
        | The chance that none of them fits is 38/85. | 38/85, or about 44.7% | I think 0.45
        | 44,706% | approx. 45% | 38/85 or 45% | 40/52 · 39/51 · 38/50 | 59,280/132,600
        | there's a 45% chance | 38/85, 44.7% | [40*39*38]/[52*51*50] | zero point four five
        | nearly 45% | almost 0.45 | very close to 45% | 45% or so | more or less 45% | 45%ish
        | it comes to 38/85 | it works out at 44.7% | 0.447 (3 s.f.) | 0.45 to 2 d.p. | 45% likely
        | 45% to the nearest percent | therefore 38/85 | 0.45, correct to two decimal places
        | something like 45% | I calculated 44.7%, rounded up to 45% | почти 45%
        | just 45% | 45% of hands | 0.447058... | 38:85 | 45 proc. | 45 процентов | 0,447058…
        | 0.447058 | 0.44… | 38 : 85 | Ats.: 38/85 | Ответ: 0,447 | 45 procentai | 44,7 %.
        | 59 280/132 600 | P(40,3)/P(52,3) | A(40; 3) : A(52; 3) | 40P3/52P3 | 38/85 ≈ 0.4
        | P(A ∩ B) = P(A) × P(B) = 38/85 | p = 0.45""",
    "king-given-fits": "0.(3) | 0.3... | 0,(3) | 0.33… | 33.(3)% | 0.3 recurring | 33⅓%",
    "count-the-hands": """C(8; 3) | nCr(8,3) | 8!/(3!5!) | 8 nCr 3 | С(8;3) | C_8^3 | C₈³ | 8C3
        | 8!/(3! 5!) | 8·7·6 : (3·2·1) | 56 būdai | factorial(8)/(factorial(3)*factorial(5))""",
    "orders-of-five": "120 ways | 5! | 120 способов | 5! = 120 | 5 factorial | 120 orders",
    "eleven-trick": "71 taškas | 71 очко | x=71 | 71 taskas | 71 балл | the answer is 71",
    "exactly-two-hearts": "C(9,2)C(27,3)/C(36,5) | C(9; 2) · C(27; 3) : C(36; 5)",
    "two-hearts-put-back": "10*¼²*¾³ | 10(1/4)^2(3/4)^3 | 10 × 0.25² × 0.75³",
    "two-kings": """0.45% | 1 in 221 | one in two hundred and twenty-one | 4/52 times 3/51
        | P(two kings) = 1/221 | the probability of two kings is 0.0045 | 4.5e-3 | 6/1,326
        | 4.52 x 10^-3 | 4.5×10⁻³ | 4,52·10^(-3) | 4,525×10⁻³""",
    "four-of-five": "6/2^5 | 6 × (1/2)⁵ | 5*0.5**5 + 0.5**5 | (5+1)/32 | 18.75% | 19%",
    "exam-raffle": "E(X) = -0.6 | −€0.60 | -0,6 Eur | 280/200 - 2 euros",
    "exam-tasting": "p-value = 0.035 | P(X ≥ 7) = 9/256",
    "race-can-land": "a quarter | one in four | ¼ | one quarter | 25 %",
    "jokers-total": """eleven and a half | 11 and a half | 11 and 1/2 | The total is 11½.
        | 11 + 1/2 | 23/2 | eleven and one half | 11,5 | still 11.5""",
    "bridge-stakes": """50 pts | 50pts. | fifty points | I pay 50 | 50 penalty points | 2*(15+10+0)
        | (15 + 10) x 2 = 50 | Answer: 50 | "50" | 2(15+10) | 50 points!""",
    "how-many-deals": """1,600 | 1 600 deals | 1,600 deals in all | 100*4*4 | 100 × 4² | 1'600
        | sixteen hundred | one thousand six hundred | 1,600.0""",
    "race-score": "minus three | -3 points | 1 - 1 - 3 | negative 3 | a score of −3 | +1 -1 -3",
    "fair-prize": "7/8 ÷ 1/8 | seven | 7/8 divided by 1/8 | a prize of 7 points",
    "five-card-penalty": "28 1/3 | 28 and a third | 28,333 | 5 × 51/9 | about 28 points on average",
    "fits-at-10": """K Q 2 A | king, queen, two and the ace of spades | a k q 2 | A, K, Q and 2
        | a king, a queen, a two and an ace | I can play the 2, the queen, KC and A♠. | KQ2A
        | A K Q 2 | king queen 2 ace | 2 ♠ Q K A | K/Q/2/A | король, дама, туз, 2
        | K Q 2 and A are playable | (K, Q, 2, A) | K-Q-2-A | ['KC','QH','2S','AS']""",
    "101-may-play": "10, 8, Q and A | ten, eight of diamonds, queens, ace",
    "best-move-now": """Q-3 | q −3 | queen minus three | play the queen, down 3 | Q(-3)
        | the queen of spades -3""",
    "eleven-trap": "4 | the four | I would play the 4 of spades. | a four",
    "who-miscounted": "c | C. | (c) Only the second | c) only the second | The answer is (c)",
    "family-dearest": "Pentagon | it's Pentagon",
}
NOT_RIGHT = {
    "stuck-at-11": """not 38/85 | 38/85 or 1/2 | 1/2 or 38/85 | 38/85, 1/2 | maybe 45% | 45%?
        | it isn't 38/85 | less than 45% | over 45% | at least 45% | <45% | half of 38/85 | 45
        | 1 - 38/85 | 38/85 = 1/2 | 38/85 (or 1/2) | 44% to 45% | 44-45% | twice 38/85 | -45%
        | the chance is not 38/85 | 38/85 is wrong | 45% of 2 | 0.4 | 45/100 | ≠ 38/85
        | anything but 45% | 45% no | 40/52*39/52*38/52 | 38 and 85 | 0.9 - 0.45 | 38/85 and 1/2
        | it could be 45% | up to 45% | 45% ± 5 | 38/85; 1/2 | not nearly 45% | nowhere near 45%
        | nearly half | nearly 44% | 0.4 (1 d.p.) | 45% or less | 45% more likely | far from 45%
        | just over 45%""",
    "pack-fits-at-9": """20 or 21 of 52 | 20 do not fit out of 52 | 5 of 13 | 52 of 20 | 20
        | 20 of 52 or 16 of 52 | 20 of 52 miss | 20.4 of 52 | 20 and 52""",
    "jokers-total": "eleven | twelve | about 12 | 11 or a half | 11½ or 12 | eleven halves",
    "bridge-stakes": """50 cards | 50 thousand | minus 50 | 5 0 | 50 each | I gain 50 | 50%
        | fifty-one | 49 points 1 | half 50 | 50 or more | 50+ | 50k | 50 100 | fifteen""",
    "how-many-deals": "1.600 | 1,6 | 1 and 600 | 16,00 | 1,600,000 | 1600 more",
    "race-score": "Answer - 3 | Atsakymas – 3 | Ответ—3 | the answer is - 3 | 3",
    "heart-and-nine": "50-50 | fifty-fifty | 0.001",
    "king-given-fits": "0.3 | 0.(4) | 0.4... | 0.34... | 0.3(4) | 0.3 or 0.33",
    "gamble-for-120": "lose 0.9 | it costs 0.9 points | -0.9",
    "fits-at-10": """K Q 2 | a king, a queen and a two | k, q and a 2 | K Q 2 A 3 | not K Q 2 A
        | K Q 2 A or K Q | K Q 2 AH | all except K Q 2 A | all of them | none | the""",
    "best-move-now": "Q | Q+3 | not Q-3 | Q-3 or 9 | QH-3 | Q 3 | -3 | K-3 | Q-3?",
    "eleven-trap": "4 or 5 | 4 5 | 4H | don't play the 4 | anything but the four",
    "who-miscounted": "not c | b or c | (b) Only the second | c? | the answer is not c",
}

# Each of these may be right, so it gets a question and costs no try.
IN_DOUBT = {
    "three-cards-stuck": """44 × 43 × 42 divided by 52 × 51 × 50 | 0.713 x 42/50 | 0.6 | 0.598
        | 0.85 × 0.84 × 0.84 | 44*43*42/52*51*50""",
    "fair-prize": "Atsakymas – 7 | 0.88/0.13 | 7,000 | 7!",
    "how-many-deals": "1.600 | 2000",
    "51-safe-chance": "50/50 | 50-50 | fifty fifty",
    "two-hearts-put-back": "10*1/4^2*3/4^3",
    "eleven-may-play": "Д Т 4 К | K D T 4",
    "count-the-hands": "8*7*6/3*2*1 | 8!/3!5!",
    "stuck-at-11": "0.4 | 0.44 | 40% | 0.450 | 38/85 – 45%",
    "race-can-land": "1:3",
    "gamble-for-120": "0.5(3) + 0.2(-3)",
    "five-card-penalty": "30 | 28.5",
}
WRONG = {
    "stuck-at-11": "0.5 | 1/2 | 0.47 | 0.46 | 37/85 | 40/52*39/52*38/52",
    "how-many-deals": "1,200 | 1.200 | 1601 | 400",
    "jokers-total": "11 | 12",
    "bridge-stakes": "49 | 5*5/5*5",
    "eleven-may-play": "K Q 4 | K Q 4 A 2",
}


def cases(table):
    return [(name, typed.strip()) for name, line in table.items() for typed in line.split("|")]


def test_right_answers_pass_however_they_are_put():
    verdicts = {case: exercise(case[0]).check(case[1]) for case in cases(RIGHT)}
    assert {case: verdict for case, verdict in verdicts.items() if not verdict} == {}


def test_wrong_denied_and_hedged_answers_never_pass():
    assert [(name, typed) for name, typed in cases(NOT_RIGHT) if exercise(name).check(typed)] == []


@pytest.mark.parametrize(("name", "typed"), cases(IN_DOUBT))
def test_an_answer_in_doubt_costs_no_try(name, typed):
    verdict = exercise(name).check(typed)
    assert (verdict.right, verdict.attempt) == (False, False)


@pytest.mark.parametrize(("name", "typed"), cases(WRONG))
def test_a_plainly_wrong_answer_costs_a_try(name, typed):
    verdict = exercise(name).check(typed)
    assert (verdict.right, verdict.attempt) == (False, True)


@pytest.mark.parametrize(
    "typed", ["3/13", "12/52", "0.231", "0,231", ".231", "23.1%", "23,1 %", "3\xa0/\u200b 13", 0.23]
)
def test_a_probability_as_people_type_it(typed):
    assert Probability(answer=Fraction(3, 13), **WORDS).check(typed)
    assert float(read_probability(typed).value) == pytest.approx(3 / 13, abs=0.001)


@pytest.mark.parametrize(
    ("name", "typed", "shown"),
    [
        ("stuck-at-11", "38/85", "38/85 ≈ 0.447"),
        ("stuck-at-11", "about 45 proc.", "45% = 0.45"),
        ("stuck-at-11", "0,447", "0.447"),
        ("stuck-at-11", "4*3 out of 52*51", "(4 × 3)/(52 × 51) ≈ 0.00452"),
        ("stuck-at-11", "4,5×10⁻³", "4.5 × 10^-3"),
        ("fair-prize", "minus 28⅓", "−(28 + 1/3) ≈ −28.33"),
        ("fair-prize", "nCr(36,5)", "C(36, 5) = 376992"),
        ("fair-prize", "0.(3)", "0.(3) ≈ 0.333"),
        ("fair-prize", "0.447...", "0.447…"),
        ("fair-prize", "0.3...", "0.3… ≈ 0.333"),
        ("fair-prize", "1,600", "1600"),
        ("fair-prize", "52!", "52! ≈ 8.06582 × 10^67"),
        ("pack-fits-at-9", "5*4/52", "20 of 52"),
        ("fits-at-10", "king and two", "K♣ 2♠"),
        ("best-move-now", "queen down 3", "Q♠−3"),
    ],
)
def test_the_reading_is_shown(name, typed, shown):
    assert exercise(name).reading(typed) == f"Read as: {shown}"


@given(st.text("0123456789/.,%-+*^()!:;=c …", max_size=12))
def test_what_is_shown_means_what_was_typed(typed):
    try:
        reading = read_number(typed)
    except ValueError:
        return
    assert read_number(reading.written).value == reading.value


@pytest.mark.parametrize(
    ("parts", "right", "wrong"),
    [
        ({"answer": 6.022e23}, "6.022e23 | 6,022·10²³ | 6.02 x 10^23", "6.022e22 | 6.1e23 | 6e23"),
        ({"answer": 1.6e-19}, "1.6e-19 | 1.60×10⁻¹⁹", "0 | 1.7e-19"),
        ({"answer": 10**13}, "10^13 | 10 000 000 000 000", "10^13 + 1"),
        ({"answer": 9.81, "tolerance": 0.2, "unit": "m/s²"}, "10 | 9.7 m/s² | 9.61", "9.6 | 11"),
        ({"answer": 3.14159265, "tolerance": 1e-4}, "3.1416 | 355/113", "3.14 | 22/7"),
    ],
)
def test_a_teachers_number_may_be_large_or_have_a_tolerance(parts, right, wrong):
    one = Number(**parts, **WORDS)
    assert all(map(one.check, right.split("|")))
    assert not any(map(one.check, wrong.split("|")))


def test_a_rank_alone_needs_one_card_of_it_in_the_question():
    kings = WhichCards(**WORDS | {"question": "Which of K♠ K♥ 2♦ fit?"}, answer="KS KH")
    assert "more than one K" in kings.check("K").message
    assert kings.check("both kings")
    assert "Give the suit" in WhichCards(answer="AS", **WORDS).check("ace").message


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("9^9^9^9", "too big"),
        ("(9^999)^999", "too big"),
        ("99999!", "too big"),
        ("C(9999999, 99999)", "too big"),
        ("1/(2-2)", "divides by zero"),
        ("2^0.5", "Cannot work out"),
        ("(" * 150 + "1", "Cannot work out"),
        ("1 << 9", "Cannot work out"),
        ("print(1)", "Cannot tell what 'print' means"),
        ("1+" * 101, "200 characters"),
    ],
    ids=lambda text: text[:12],
)
def test_only_bounded_arithmetic_is_worked_out(typed, said):
    verdict = exercise("fair-prize").check(typed)
    assert said in verdict.message
    assert not verdict.attempt


def joined(sides):
    (left, first), sign, (right, second) = sides
    value = {"+": first + second, "-": first - second, "×": first * second}[sign]
    return f"({left} {sign} {right})", value


LEAVES = st.fractions(0, 60, max_denominator=60).map(lambda value: (str(value), value))


@given(
    st.recursive(
        LEAVES, lambda sums: st.tuples(sums, st.sampled_from("+-×"), sums).map(joined), max_leaves=8
    )
)
def test_arithmetic_is_exact(written):
    assert read_number(written[0]).value == written[1]


@given(st.fractions(0, 1, max_denominator=10**7), st.integers(-6, 6))
def test_the_answer_that_is_shown_passes_at_any_size(chance, power):
    for one in (
        Probability(answer=chance, **WORDS),
        Number(answer=(chance - Fraction(1, 3)) * Fraction(10) ** power, unit="points", **WORDS),
    ):
        assert one.check(one.solution.splitlines()[-1])


def test_a_small_or_nearly_certain_chance_is_shown_with_enough_digits():
    assert exercise("two-kings").answer_text == "1/221, or about 0.45%"
    assert not exercise("two-kings").check("0.5%")
    assert Probability(answer=Fraction(99_997, 100_000), **WORDS).answer_text == "99.997%"


def test_an_answer_says_whether_it_is_rounded():
    shown = [
        exercise(name).answer_text for name in ("queen-down", "five-card-penalty", "stuck-again")
    ]
    assert shown == ["1.2 points", "about 28.33 points", "3/4, or 75%"]
