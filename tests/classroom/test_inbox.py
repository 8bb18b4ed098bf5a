import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames.analysis.result_lines import Result, result_line
from cardgames.classroom import inbox

ONA, JONAS = (result_line("a king", k, 30, student=name) for name, k in [("Ona", 7), ("Jonas", 9)])

BOTH = {
    "typed": "Ona: 7 of 30\n\nJonas: 9/30\n",
    "typed pairs": "Ona: 7,30\nJonas - 9;30",
    "sentences": "Ona: 7 times out of 30!\nJonas: 9 iš 30 (30%)",
    "odd spaces": "Ona : 7 of 30 \nJonas:\u00a09\u00a0/\u00a030",
    "WhatsApp": "[04/01/2027, 10:31:05] Ona: 7/30\n1/4/27, 10:32\u202fAM - Jonas: 9,30",
    "Teams": "[1/4 10:31 AM] Ona\n7/30\n[10:32] Jonas\n9 of 30",
    "Discord": "Ona — Today at 10:31\n7/30\nJonas — 04.01.2027 10:32\n9 30",
    "Telegram": "Ona, [04.01.2027 10:31]\n7 из 30\n\nJonas, [04.01.2027 10:32]\n9/30",
    "Telegram 2": "Ona, [5 Jan 2027 at 10:31:01]:\n7,30\nJonas, [5 Jan 2027 at 10:33:01]:\n9,30",
    "Zoom": "10:31:05 From Ona to Everyone:\n\t7/30\n10:31:09 From Jonas to Everyone: 9 of 30",
    "cells": "Ona\t7\t30\t23%\nJonas\t9\t30\t30%",
    "CSV": '\ufeffstudent,hits,trials\n"Ona",7,30\n,,\nJonas,9.0,30.0',
    "semicolons": "sep=;\nVardas;Sėkmės;Bandymai;%\nOna;7;30;23,3\nJonas;9;30;30",
    "other order": "Deals,Name,Hits\n30,Ona,7\n30,Jonas,9",
    "no headings": "Ona,7,30\nJonas, 9, 30",
    "a date beside each name": "Ona 1/4 10:31 AM\n7 of 30\nJonas 1/4 10:32 AM\n9 of 30",
    "a label under the name": "Ona 10:31 AM\nResult: 7 of 30\nJonas 10:32 AM\nResult: 9 of 30",
    "a column of dates": "Date,Name,Hits,Trials\n1/4,Ona,7,30\n1/4,Jonas,9,30",
    "a chat below a sheet": "Trials,Name,Hits\n30,Ona,7\nJonas: 9,30",
    "two sheets": "Trials,Name,Hits\n30,Ona,7\nName;Result\nJonas;9 of 30",
    "hits and misses": "name,hits,misses\nOna,7,23\nJonas,9,21",
    "a form": 'Timestamp,Your name,Answer\n1/4/2027 10:31:05,Ona,7/30\n1/4/2027 10:32,Jonas,"9,30"',
    "Markdown": "| name | hits | n |\n|---|---|---|\n| Ona | 7 | 30 |\n| Jonas | 9 | 30 |",
    "result lines": f'[10:31] O: {ONA} done\n"{JONAS}",',
    "result lines run together": f"{ONA} {JONAS}",
    "wrapped result lines": f"{ONA}\n{JONAS}".replace("a king", "a\r\nking"),
}


def read(text):
    return inbox.read(text)[0]


def found(text):
    return [
        None if line.problem else (line.result.student, line.result.hits, line.result.n)
        for line in read(text)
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
        ("0 of 1,000", ("", 0, 1000)),
        ("12: 7/30", ("12", 7, 30)),
        ("Student 3: 7 of 30", ("Student 3", 7, 30)),
        ("🦉 Owl - 7 of 30", ("🦉 Owl", 7, 30)),
        ("Anonymous: 7 of 30", ("", 7, 30)),
        ("student,hits,n\n12,7,30", ("12", 7, 30)),
        ("First name,Surname,Hits,n\nBig,Owl,7,30", ("Big Owl", 7, 30)),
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
        ("7 of 30; 8 of 30", "not clear"),
        ("is it 1 of 4?", "talk"),
        ("Fox: 1 in 3", "talk"),
        ("Page 5 of 6", "talk"),
        ("sorry, 5 of 6", "talk"),
        ("Elk: 2 of 3 of us are done", "talk"),
        ("the part that I am on: 5 of 6", "talk"),
        ("Name,Result\nElk,still on part 5 of 6", "talk"),
        ("name,hits,misses,n\nOna,7,22,30", "do not add up"),
        ("12,7,30", "no count"),
        ("Ona,30-Jul", "date"),
        ("7/30/2027", "date"),
        ("name,result\nOna,7/30/2027", "date"),
        ("name,hits,n\nOna,,30", "no count"),
        ("name,hits,n\nOna,286,1,000", "more cells"),
        ("Ona,7/30,100", "talk"),
        (ONA[:-2], "Copy it again"),
        (ONA[12:], "talk"),
        ("7 of 30" + "!" * 200_000, "talk"),
    ],
)
def test_a_doubtful_line_is_named_and_not_guessed(text, cause):
    [line] = read(text)
    assert line.number == len(text.splitlines())
    assert cause in line.problem


@pytest.mark.parametrize(
    "text",
    [
        "Name,Kings,Cards\nOna,7,30",
        "name,class,hits\nOna,9,7",
        "Who;Yes;No\nOna;7;23",
        "Name,Day,Kings,Draws\nOna,1/4,7,30",
        "Name,Day,Kings\nOna,1/4,7",
        'Name,Result\nOna,"23,33"',
        "Name,Score\nOna,1 / 1",
        "Name,Score,Result\nOna,1 / 1,seven",
        "Name,Score,Result\nOna,1 of 1,7",
        "Name,First try,Second try\nOna,7 of 30,9 of 30",
    ],
)
def test_unclear_headings_are_a_question(text):
    assert [line.problem for line in read(text)] == [inbox.WHICH_COLUMNS]


def test_a_cell_may_hold_a_line_break():
    text = 'Name,Hits,Misses,Note\n"Big\nOwl",7,23,\nFox,9,21,"two\r\n""odd"" lines"\r\nElk,5,25,'
    found = [(line.number, line.result) for line in read(text)]
    counts = {2: (7, 30, "Big Owl"), 4: (9, 30, "Fox"), 6: (5, 30, "Elk")}
    assert found == [(number, Result(*count)) for number, count in counts.items()]


def test_headings_hold_when_the_first_student_gave_nothing():
    results = [line.result for line in read("Name,Hits,Misses\nOwl\nFox,9,21")]
    assert results == [None, Result(9, 30, "Fox")]


def test_a_title_is_not_a_result():
    assert found("Class 7/8\nname,hits,n\nOna,7,30\n9 of 30") == [None, ("Ona", 7, 30), ("", 9, 30)]


PIECES = ["7", "30", "1,000", " of ", "name", "hits", "n", "[result", "10:31", *'\n\t ,;:/|"[]-.']


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_sound_results_or_reasons(text):
    for line in read(text):
        assert 0 <= line.result.hits <= line.result.n if line.result else line.problem


@given(
    st.lists(st.tuples(st.integers(0, 2000), st.integers(2000, 9999)), min_size=1),
    st.sampled_from([" of ", "/", ";", ",", "\t"]),
    st.sampled_from(["", "Ona: ", "[10:31, 04/01/2027] Ona: "]),
)
def test_counts_are_read_back(counts, between, before):
    text = "\n".join(f"{before}{hits}{between}{n}" for hits, n in counts)
    assert [result[1:] for result in found(text)] == counts


def test_a_count_below_a_heading_that_we_cannot_read_is_not_given_to_the_last_sender():
    first, _, second = read("Ona 10:31\n7 of 30\nJonas, sausio 5 d. 10.33\n9 of 30")
    assert (first.student, first.problem, second.student) == ("Ona", "", "")
    assert "whether Ona or someone else" in second.problem


@pytest.mark.parametrize(
    ("before", "sender"),
    [
        ("[10:31] Ona K: here is mine ", "Ona K"),
        ("Ona — Today at 10:31\nhere is mine\n", "Ona"),
        ("Ona\t", "Ona"),
        ("Timestamp,First name,Surname,Line\n2027/01/05 10:31,Ona,K,", "Ona K"),
        ("Name,Line\nJonas,absent\n[10:31] Ona: ", "Ona"),
        ("Hi, here is mine ", ""),
        ("", ""),
    ],
)
def test_the_sender_is_the_name_in_the_chat_or_the_form(before, sender):
    assert read(before + ONA)[-1].sender == sender
