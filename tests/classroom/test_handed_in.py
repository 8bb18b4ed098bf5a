import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames.analysis.result_lines import Result, result_line
from cardgames.classroom.handed_in import read_lines

ONA, JONAS = (result_line("a king", k, 30, student=name) for name, k in [("Ona", 7), ("Jonas", 9)])

BOTH = {
    "typed": "Ona: 7 of 30\n\nJonas: 9/30\n",
    "typed pairs": "Ona: 7,30\nJonas - 9;30",
    "sentences": "Ona: I was stuck 7 times out of 30!\nJonas: got 9 iš 30 (30%)",
    "no colon": "Ona 7 of 30\r\nJonas\u00a09\u00a0/\u00a030",
    "WhatsApp": "[04/01/2027, 10:31:05] Ona: 7/30\n1/4/27, 10:32\u202fAM - Jonas: 9,30",
    "Teams": "[1/4 10:31 AM] Ona\n7/30\n[10:32] Jonas\n9 of 30",
    "Discord": "Ona — Today at 10:31\n7/30\nJonas — 04.01.2027 10:32\n9 30",
    "Telegram": "Ona, [04.01.2027 10:31]\n7 из 30\n\nJonas, [04.01.2027 10:32]\n9/30",
    "Zoom": "10:31:05 From Ona to Everyone:\n\t7/30\n10:31:09 From Jonas to Everyone: 9 of 30",
    "cells": "Ona\t7\t30\t23%\nJonas\t9\t30\t30%",
    "CSV": '\ufeffstudent,hits,trials\n"Ona",7,30\n,,\nJonas,9.0,30.0',
    "semicolons": "sep=;\nVardas;Sėkmės;Bandymai;%\nOna;7;30;23,3\nJonas;9;30;30",
    "other order": "Deals played,Name,Deals stuck\n30,Ona,7\n30,Jonas,9",
    "unknown headings": "Name,Kings,Cards\nOna,7,30\nJonas,9,30",
    "hits and misses": "name,stuck,not stuck\nOna,7,23\nJonas,9,21",
    "a form": 'Timestamp,Your name,Answer\n1/4/2027 10:31:05,Ona,7/30\n1/4/2027 10:32,Jonas,"9,30"',
    "Markdown": "| name | hits | n |\n|---|---|---|\n| Ona | 7 | 30 |\n| Jonas | 9 | 30 |",
    "result lines": f'[10:31] O: {ONA} done\n"{JONAS}",',
    "result lines run together": f"{ONA} {JONAS}",
    "wrapped result lines": f"{ONA}\n{JONAS}".replace("a king", "a\r\nking"),
}


def found(text):
    return [
        line.result and (line.result.student, line.result.hits, line.result.n)
        for line in read_lines(text)
    ]


@pytest.mark.parametrize("text", BOTH.values(), ids=BOTH)
def test_every_source_gives_the_same_results(text):
    assert found(text) == [("Ona", 7, 30), ("Jonas", 9, 30)]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("7,30", ("", 7, 30)),
        ('"7,30"', ("", 7, 30)),
        ('"7","30"', ("", 7, 30)),
        ("I got 7 of 30", ("", 7, 30)),
        ("0 of 1,000", ("", 0, 1000)),
        ("12,7 of 30", ("12", 7, 30)),
        ("1 of 3 in 20 seconds", ("", 1, 3)),
        ("No,Name,Kings,Draws\n1,Ona,7,30", None),
        ("12: 7/30", ("12", 7, 30)),
        ("Student 3 is 7 of 30", ("", 7, 30)),
        ("id,hits,n\n12,7,30", ("12", 7, 30)),
        ('"Ona; Jonas",7,30', ("Ona; Jonas", 7, 30)),
    ],
)
def test_one_result(text, result):
    assert found(text) == [result]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "no count"),
        ("23%", "no count"),
        ("7.5 of 30", "no count"),
        ("Ona: -7 of 30", "no count"),
        ("6-7 of 30", "no count"),
        ("Ona 7:30", "no count"),
        ("Class 7, 2027", "no count"),
        ("30 of 7", "more hits than trials"),
        ("7 of 30 or 8 of 30", "not clear"),
        ("is it 1 in 4?", "not clear"),
        ("12,7,30", "headings"),
        ("Ona,30-Jul", "date"),
        ("7/30/2027", "date"),
        ("name,result\nOna,7/30/2027", "date"),
        ("name,hits,n\nOna,,30", "no count"),
        ("name,hits,n\nOna,286,1,000", "more cells"),
        ("name,a,b,c\nOna,1,7,30", "Head the columns"),
        ("name,class,hits\nOna,9,7", "Head the columns"),
        ("name,yes,no\nOna,7,23", "Head the columns"),
        ("Ona,7/30,100", "not clear"),
        (ONA[:-2], "Copy it again"),
        (ONA[12:], "Copy it again"),
        ("7 of 30" + "!" * 2000, "2,000 characters"),
    ],
)
def test_a_doubtful_line_is_named_and_not_guessed(text, cause):
    [line] = read_lines(text)
    assert (line.result, line.number) == (None, len(text.splitlines()))
    assert cause in line.problem


def test_a_cell_may_hold_a_line_break():
    text = 'Name,Hits,Misses,Note\n"Big\nOwl",7,23,\nFox,9,21,"two\r\n""odd"" lines"\r\nElk,5,25,'
    found = [(line.number, line.result) for line in read_lines(text)]
    counts = {2: (7, 30, "Big Owl"), 4: (9, 30, "Fox"), 6: (5, 30, "Elk")}
    assert found == [(number, Result(*count)) for number, count in counts.items()]


def test_headings_hold_when_the_first_student_gave_nothing():
    results = [line.result for line in read_lines("Name,Hits,Misses\nOwl\nFox,9,21")]
    assert results == [None, Result(9, 30, "Fox")]


def test_a_title_is_not_a_result():
    assert found("Class 7/8\nname,hits,n\nOna,7,30\n9 of 30") == [None, ("Ona", 7, 30), ("", 9, 30)]


PIECES = ["7", "30", "1,000", " of ", "name", "hits", "n", "[result", "10:31", *'\n\t ,;:/|"[]-.']


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_sound_results_or_reasons(text):
    for line in read_lines(text):
        assert 0 <= line.result.hits <= line.result.n if line.result else line.problem


@given(
    st.lists(st.tuples(st.integers(0, 2000), st.integers(2000, 9999)), min_size=1),
    st.sampled_from([" of ", "/", ";", ",", "\t"]),
    st.sampled_from(["", "Ona: ", "[10:31, 04/01/2027] Ona: "]),
)
def test_counts_are_read_back(counts, between, before):
    text = "\n".join(f"{before}{hits}{between}{n}" for hits, n in counts)
    assert [result[1:] for result in found(text)] == counts
