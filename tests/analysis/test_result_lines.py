import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames.analysis.result_lines import Result, read_result_line, result_line


def test_the_format_stays_as_students_have_it():
    line = result_line("stuck at 11½", 7, 30, rules="Game(players=3)", student="Ona", seed=7)
    assert line == "[result | Ona | stuck at 11½ | Game(players=3) | deals 6abf4a82 | 7 of 30]"
    assert read_result_line(f"10:31 Ona: {line} thanks") == Result(
        7, 30, "Ona", "stuck at 11½", "Game(players=3)", "deals 6abf4a82"
    )


def test_only_the_question_and_the_count_are_needed():
    assert read_result_line(result_line("an ace", 0, 1)) == Result(0, 1, question="an ace")


def test_a_cut_line_is_refused():
    line = result_line("an ace", 7, 300, student=12, seed=0)
    for end in range(len(line)):
        with pytest.raises(ValueError, match="Copy it again"):
            read_result_line(line[:end])


def test_an_impossible_count_is_not_written():
    with pytest.raises(ValueError, match="more hits than trials"):
        result_line("an ace", 31, 30)


@given(st.text(), st.text(), st.text(), st.integers(0, 30))
def test_no_name_can_break_the_line(question, rules, student, hits):
    line = result_line(question, hits, 30, rules=rules, student=student)
    result = read_result_line(line)
    assert (len(line.splitlines()), result.hits, result.n) == (1, hits, 30)


def test_a_line_carries_the_exact_chance_if_it_is_known():
    line = result_line("an ace", 7, 30, exact=2 / 7)
    assert line == "[result | - | an ace | - | - | 7 of 30 (exact 0.285714)]"
    assert read_result_line(line) == Result(7, 30, question="an ace", exact=0.285714)
