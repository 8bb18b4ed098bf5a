from datetime import UTC, datetime
from fractions import Fraction

import pytest

from cardgames.analysis.estimate import share
from cardgames.analysis.result_lines import result_line
from cardgames.classroom.pooling import pool
from cardgames.classroom.pooling_box import INVITATION, PoolingBox

SHEET = "Vardas;Sėkmės;Bandymai\nŽivilė Šimkutė;7;30\nKęstutis Ąžuolas;9;30\n"


def line(student, hits, n=30, rules="Game(trumps='last')", seed=""):
    return result_line("stuck", hits, n, rules=rules, student=student, seed=seed)


def left_out(pooled):
    return {line.number: line.problem for line in pooled.left_out}


def test_the_pool_weighs_each_trial_alike_and_names_what_it_cannot_read():
    pooled = pool("7 of 30\n7 of 30\nsorry, late\n\n30 of 100", exact="2/7")
    assert pooled.estimate == share(44, 160)
    assert repr(pooled) == (
        "3 results pooled: 27.5% (95% interval 21.2% to 34.9%, n = 160)\n"
        "The exact value, 28.6%, is inside the interval.\n"
        "Left out line 3: sorry, late\n"
        "    It has no count. Write two whole numbers, like 7 of 30."
    )
    assert pooled.chart.numbers[1:] == [["23.3%", "2"], ["30.0%", "1"]]
    assert "is outside" in repr(pool(["7 of 300"], Fraction(2, 7)))


def test_a_decimal_comma_is_not_taken_for_a_count():
    pooled = pool("7,30\n0,30\nOna: 0,233")
    assert (pooled.estimate, list(left_out(pooled))) == (share(7, 60), [3])


def test_a_students_last_count_stands():
    pooled = pool("Ona: 7 of 30\nJonas: 7 of 30\nONA: 8 of 30")
    assert pooled.estimate == share(15, 60)
    assert "line 3 is from ONA too" in left_out(pooled)[1]


def test_the_same_deals_count_once_and_new_deals_count_again():
    lines = [line(1, 30, 100, seed=1), line(2, 7, seed=1), line(1, 9, seed=2), line(1, 9, seed=2)]
    pooled = pool(lines)
    assert pooled.estimate == share(39, 130)
    assert list(left_out(pooled)) == [2, 3]
    assert "line 1 used the same deals" in left_out(pooled)[2]


def test_rule_sets_are_never_mixed():
    lines = [
        line(1, 7),
        line(2, 1, rules="Game(jokers=2)"),
        line(3, 9, rules="Game(trumps=‘last’)"),
    ]
    pooled = pool([*lines, "5 of 30"])
    assert (pooled.estimate, list(left_out(pooled))) == (share(16, 60), [2, 4])
    assert "another question or rule set: stuck, Game(jokers=2)" in left_out(pooled)[2]
    assert pool([*lines, "5 of 30"], about="Jokers = 2").estimate == share(6, 60)
    assert pool([lines[0], "5 of 30"]).estimate == share(12, 60)


@pytest.mark.parametrize("name", ["Total", "Iš viso", ""])
def test_a_row_of_totals_is_not_a_student(name):
    pooled = pool(f"name,hits,n\nA,7,30\nB,8,30\nC,9,30\n{name},24,90")
    assert (pooled.estimate, list(left_out(pooled))) == (share(24, 90), [5])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1257"])
def test_a_file_as_a_spreadsheet_saves_it(encoding, tmp_path):
    path = tmp_path / "results.csv"
    path.write_text(SHEET, encoding=encoding, newline="\r\n")
    assert pool(path).estimate == pool(str(path)).estimate == share(16, 60)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"handed_in": ""}, "no results"),
        ({"handed_in": "hello"}, "line 1: hello"),
        ({"handed_in": "missing.csv"}, "no file"),
        ({"handed_in": 7}, "must be text"),
        ({"handed_in": "7/30\n" * 5001}, "limit"),
        ({"handed_in": "7/30\n" * 1001}, "1,000 results"),
        ({"handed_in": "7/30", "exact": 28.6}, "between 0 and 1"),
        ({"handed_in": "7/30", "about": "kings"}, "No result line has 'kings'"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        pool(**arguments)


def upload(box, content):
    file = {"name": "a.csv", "type": "", "size": 1, "last_modified": datetime.now(UTC)}
    box.upload.value = [{**file, "content": memoryview(content)}]


def test_the_box_pools_pasted_and_uploaded_results_together():
    box = PoolingBox(exact=Fraction(2, 7))
    assert (repr(box), box.still_picture()) == (INVITATION, None)
    box.pasted.value = "5 of 40"
    upload(box, b"7,30\r\n9,30\r\n")
    upload(box, b"7,30\r\n9,30\r\n")
    assert repr(box) == repr(pool("5/40\n7/30\n9/30", "2/7"))
    assert box.still_picture().startswith(b"\x89PNG")


def test_the_box_shows_errors_and_keeps_what_was_pasted():
    box = PoolingBox("7 of 30")
    upload(box, bytes(range(256)) * 9)
    assert "a.csv: This file is not text" in box.answer.value
    box.exact.value = "lots"
    box.button.click()
    assert "is not a number" in box.answer.value
    assert box.pasted.value == "7 of 30"


def test_pasted_text_stays_text():
    box = PoolingBox(line("<b>", 7, rules='"><b>$x^$') + "\n<b>\x1b[31mhello</b>")
    assert "&lt;b&gt;" in box.answer.value
    assert "<b>" not in box.answer.value
    assert "\x1b" not in repr(box)
