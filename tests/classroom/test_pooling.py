from fractions import Fraction
from zipfile import ZipFile

import pytest

from cardgames.analysis.estimate import share
from cardgames.analysis.result_lines import result_line
from cardgames.classroom.pooling import pool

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
        "Counted: line 1 (7 of 30), line 2 (7 of 30), line 5 (30 of 100)\n"
        "Left out line 3: sorry, late\n"
        "    It has no count. Write two whole numbers, like 7 of 30."
    )
    assert "is outside" in repr(pool(["7 of 300"], Fraction(2, 7)))


CLASSES = {
    "talk": "Owl: 7 of 30\nFox: 9 of 30\nElk: I am on part 5 of 6",
    "talk after a result": "Owl: 7 of 30\nFox: 9 of 30\nFox: so about 1 in 3",
    "a fraction after a result": "Owl: 7 of 30\nFox: 9 of 30\nFox: 1/3",
    "a day above the chat": "1/4\nOwl: 7/30\nFox: 9/30",
    "a day that is no day of the count": "Owl: 7/30\nFox: 9/30\nDue: 1/14",
    "days and times for names": "Mon 10:31\n7 of 30\nMon 10:32\n9 of 30",
    "trimmings": "Owl: 7 of 30 hands 👍\nFox: **9 of 30**",
    "a numbered form": "ID,Email,Name,Result\n1,anonymous,,7 of 30\n2,anonymous,,9 of 30",
    "an anonymous form": '"Timestamp","Your result"\n"2027/01/04 10:31:02 AM GMT+2","7 of 30"\n'
    '"2027/01/04 10:31:40 AM GMT+2","9 of 30"',
    "its rows alone": '"2027/01/04 10:31:02 AM GMT+2","7 of 30"\n2027/01/04 10:31:40,9 of 30',
    "Lithuanian": "Ežys;7 iš 30\nLapė;9 iš 30".encode("cp1257"),
    "Russian totals": "Сова;7;30\nЛиса;9;30\nИтого;16;60".encode("cp1251"),
    "totals on top": "Class 9b;16;60\nOwl;7;30\nFox;9;30",
    "an average": "Who,Hits,Trials\nOwl,7,30\nFox,9,30\nAverage,8,30",
    "Telegram": "Owl, [05.01.2027 10:32]\n7 of 30\nFox, [5 Jan 2027 at 10:33:01]:\n9 of 30",
    "a quiz that is not marked": "Timestamp,Username,Result,Result [Score]\n"
    "2027/01/05 10:31,owl,7 of 30,-- / 1\n2027/01/05 10:32,fox,9 of 30,-- / 1",
    "dates and times": "Owl 1/4 10:31 AM\n7 of 30\nFox 1/4 10:32 AM\n9 of 30",
}


@pytest.mark.parametrize("content", CLASSES.values(), ids=CLASSES)
def test_only_the_results_are_counted(content, tmp_path):
    path = tmp_path / "class.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    assert [(one.hits, one.n) for one in pool(path).results] == [(7, 30), (9, 30)]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Nr,Name,Frequency,Trials\n1,Owl,7,30\n2,Fox,9,30", {"frequency": "hits"}),
        ("Имя;Да;Нет\nСова;7;23\nЛиса;9;21", {"Да": "hits", "Нет": "misses"}),
        ("Who,Before,After\nOwl,1/30,7/30\nFox,2/30,9/30", {"After": "count"}),
    ],
)
def test_unclear_columns_are_asked_about_and_an_argument_answers(text, columns):
    with pytest.raises(ValueError, match=r"Which of the columns .* columns=\{"):
        pool(text)
    assert pool(text, columns=columns).estimate == share(16, 60)


def test_the_marks_of_a_quiz_are_never_pooled():
    quiz = "Timestamp,Score,Name,Result\n10:31,1 / 1,Owl,7 stuck\n10:32,0 / 1,Fox,9 stuck"
    for trials in (None, 30):
        with pytest.raises(ValueError, match="Which of the columns"):
            pool(quiz, trials=trials)
    answered = pool(quiz, columns={"Result": "hits"}, trials=30, include=[2, 3])
    assert answered.estimate == share(16, 60)


@pytest.mark.parametrize(
    "text", ["Name,How many hands were stuck?\nOwl,7\nFox,9", "Owl: 7\nFox: 9"]
)
def test_hits_alone_are_asked_about_and_the_teacher_gives_the_trials(text):
    with pytest.raises(ValueError, match=r"(?s)How many trials did everyone have.*trials=30"):
        pool(text)
    assert "Counted: Owl (7 of 30), Fox (9 of 30)" in repr(pool(text, trials=30))


def test_those_who_sent_no_count_are_named():
    chat = "Owl: 7 of 30\nOwl: done\nElk: what do we count?\nsorry, late\nFox: on part 5 of 6"
    assert pool(chat).sent_none == ["Elk", "Fox"]


def test_the_exact_value_and_the_title_come_with_the_lines():
    lines = [result_line("stuck?", 7, 30, rules="Game(a=1)", seed=n, exact=0.25) for n in (1, 2)]
    assert (pool(lines).exact, pool(lines).chart.title) == (0.25, "Stuck?")
    assert pool(lines, exact="1/3").exact == Fraction(1, 3)


def test_a_zip_file_is_to_be_unzipped(tmp_path):
    with ZipFile(tmp_path / "form.csv.zip", "w") as archive:
        archive.writestr("form.csv", SHEET)
    with pytest.raises(ValueError, match="Unzip"):
        pool(str(tmp_path / "form.csv.zip"))


def test_the_teacher_has_the_last_word_on_a_line():
    chat = "Owl: 7 of 30\nFox: I got 9 of 30\nElk: 1 of 30\nOwl: 5 of 30"
    assert "include=[1]" in repr(pool(chat))
    assert pool(chat, include=[1, 2], exclude=[3]).estimate == share(21, 90)


@pytest.mark.parametrize("written", [line("owl", 7, seed=1), f"Owl: {line(3, 7, seed=1)}"])
def test_a_student_with_a_result_line_and_a_bare_count_is_pointed_out(written):
    pooled = pool([written, "Owl: 7 of 30", "Fox: 9 of 30"])
    assert pooled.estimate == share(16, 60)
    assert "Owl has a result line too, in line 1" in left_out(pooled)[2]


def test_an_outsized_result_is_pointed_out():
    assert pool("Owl: 7 of 30\nFox: 9 of 30\nElk: 70 of 3000").warnings == [
        "Check Elk: 3,000 trials is far more than the usual 30, and 98% of the pool."
    ]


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
    assert "Counted: Živilė Šimkutė (7 of 30), Kęstutis Ąžuolas (9 of 30)" in repr(pool(path))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"handed_in": ""}, "no results"),
        ({"handed_in": "hello"}, "line 1: hello"),
        ({"handed_in": "missing.csv"}, "no file"),
        ({"handed_in": 7}, "must be a str"),
        ({"handed_in": "7/30\n" * 20_001}, "limit"),
        ({"handed_in": "7/30", "exact": 28.6}, "between 0 and 1"),
        ({"handed_in": "7/30", "about": "kings"}, "No result line has 'kings'"),
        ({"handed_in": "7/30\nhello", "include": [2]}, "Line 2 holds no result"),
        ({"handed_in": "a,b\n7,30", "columns": {"c": "hits"}}, "The headings are 'a', 'b'"),
        ({"handed_in": "a,b\n7,30", "columns": {"a": "kings"}}, "role of 'a'"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        pool(**arguments)
