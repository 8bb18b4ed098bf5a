import csv
import textwrap
from io import StringIO

import pytest

from cardgames.analysis.estimate import share
from cardgames.analysis.result_lines import result_line
from cardgames.classroom.course import load
from cardgames.classroom.pooling import pool
from cardgames.classroom.summary.box import SummaryBox
from cardgames.classroom.summary.findings import summarise
from cardgames.classroom.summary.mark_book import mark_book
from cardgames.classroom.summary.rehearsal import NICKNAMES, made_up_class
from cardgames.classroom.work import Outcome, Work, work_line

DICE = """
from fractions import Fraction
from cardgames.classroom.exercises import Number, Prediction, Probability

EXERCISES = [
    Number(name="faces", question="How many faces?", answer=6, working="Count."),
    Probability(name="two-sixes", question="Two sixes?", answer=Fraction(1, 36), working="Times.",
                mistakes={Fraction(1, 3): "You added."}),
    Number(name="unreached", question="How many pips?", answer=21, working="Add."),
]
PREDICTIONS = [
    Prediction(name="sum", question="Likeliest sum?", choices=["6", "7"],
               work_out=lambda: ("7", "One throw in six.")),
    Prediction(name="wait", question="Throws until a six?", work_out=lambda: ("", "Six.")),
]
"""


@pytest.fixture
def dice(tmp_path, monkeypatch):
    """A teacher's own lesson, in the folder that the notebook runs in."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dice.exercises.py").write_text(DICE, encoding="utf-8")
    return load(tmp_path / "dice.exercises.py")


@pytest.fixture
def work(dice):
    def work(student, *answers, lesson="dice", owner=None):
        done = Work(student, lesson, owner=f"id of {student}" if owner is None else owner).answered(
            dice.exercises[0], "6"
        )
        for answer in answers:
            done = done.answered(dice.exercises[1], answer)
        return done

    return work


@pytest.fixture
def lines(dice, work):
    total, wait = dice.predictions
    sixes = [result_line("A six?", hits, 30, seed=hits) for hits in (7, 9)]
    works = [
        work("Owl", "1/36").guessed(total, "7").guessed(wait, "Owl says 3").with_result(sixes[0]),
        work("Fox", "1/3", "33.3%", "1/36").guessed(total, "6").with_result(sixes[1]),
        work("Elk", "1/3", "1/2").opened_solution(dice.exercises[1]).guessed(total, "6"),
        work("Yak", "1/3", "50%", "1/12").with_result(sixes[1]),
        work("Wren"),
    ]
    return list(map(work_line, works))


def outcomes(exercise):
    return [exercise.students(outcome) for outcome in Outcome]


def test_the_summary_says_who_did_what_with_the_hardest_exercise_first(lines):
    [lesson] = summarise(lines).lessons
    hardest = lesson.exercises[0]
    assert [one.exercise.name for one in lesson.exercises] == ["two-sixes", "faces", "unreached"]
    assert outcomes(hardest) == [["Owl"], ["Fox"], ["Elk"], ["Yak"], ["Wren"]]
    assert hardest.wrong == [
        ("1/3", ["Elk", "Fox", "Yak"], "You added."),
        ("1/2", ["Elk", "Yak"], ""),
        ("1/12", ["Yak"], ""),
    ]
    assert lesson.predictions[0][1] == [("6", ["Elk", "Fox"], ""), ("7", ["Owl"], "")]


def test_the_counts_in_the_lines_are_pooled_and_the_same_deals_count_once(lines):
    [pooled] = summarise(lines).pools
    assert pooled.estimate == pool(lines).estimate == share(16, 60)


def as_form(lines):
    file = StringIO()
    rows = [["2027/01/04 10:31:02 AM GMT+2", line] for line in lines]
    csv.writer(file).writerows([["Timestamp", "Your line"], *rows])
    return file.getvalue()


@pytest.mark.parametrize(
    "hand_in",
    [
        lambda lines: "\n".join(f"[10:31] Someone: here {line}\nthanks!" for line in lines),
        lambda lines: "\r\n".join(textwrap.fill(line, 40) for line in lines),
        lambda lines: as_form(textwrap.fill(line, 60) for line in lines),
        as_form,
        " ".join,
    ],
)
def test_a_chat_a_form_and_wrapped_lines_give_the_same_summary(lines, hand_in):
    assert repr(summarise(hand_in(lines))) == repr(summarise(lines))


def test_a_damaged_line_is_named_and_the_rest_count(lines):
    summary = summarise([lines[0], "", lines[1][:-20], lines[2]])
    assert summary.lessons[0].students == ["Elk", "Owl"]
    [note] = summary.notes
    assert note.startswith("Left out line 3: [work | Fox")


@pytest.mark.parametrize("order", [1, -1])
def test_a_student_who_hands_in_twice_counts_once_with_their_furthest_work(work, order):
    lines = [work_line(work("Owl", "1/3")), work_line(work("Owl", "1/3", "1/36"))][::order]
    summary = summarise(lines)
    assert outcomes(summary.lessons[0].exercises[0]) == [[], ["Owl"], [], [], []]


def book(summary):
    return list(csv.reader(StringIO(mark_book(summary).removeprefix("\ufeff"))))


def test_one_id_is_one_student_whatever_the_names(work):
    names = {"a": "Owl", "b": "owl", "c": "Owl (2)", "d": "Owl #1"}
    summary = summarise([work_line(work(name, owner=id_)) for id_, name in names.items()])
    assert sorted(row[0] for row in book(summary)[1:]) == ["Owl #1", "Owl #2", "Owl (2)", "owl #3"]
    summary = summarise([work_line(work(name, owner="a")) for name in ("Olw", "Owl")])
    assert summary.lessons[0].students == ["Owl"]
    assert summary.notes == ["The work of Owl came under several names: Olw, Owl."]


def test_namesakes_keep_their_own_marks_across_lessons_and_their_senders_tell_them_apart(work):
    sent = [
        ("Ona", work("Owl", "1/36", owner="a")),
        ("Jonas", work("Owl", owner="b")),
        ("Jonas", work("Owl", "1/36", owner="b", lesson="revision")),
        ("Ona", work("Owl", owner="a", lesson="revision")),
    ]
    _, *rows = book(summarise([f"[10:31] {sender}: {work_line(one)}" for sender, one in sent]))
    assert [(row[0], row[1], row[5], row[-1]) for row in rows] == [
        ("Owl (Jonas)", "1", "2", "Jonas"),
        ("Owl (Ona)", "2", "1", "Ona"),
    ]


def test_the_teacher_joins_two_ids_and_an_opened_solution_stays_opened(work, dice):
    phone = work("Owl", "1/3", owner="a").opened_solution(dice.exercises[1])
    box = SummaryBox(f"{work_line(phone)}\n{work_line(work('Owl', '1/36', owner='b'))}")
    [[first, second]] = box.reply(box.opening)["namesakes"]
    joined = box.reply(box.opening | {"joins": {second["ids"][0]: first["ids"][0]}})
    assert (joined["namesakes"], joined["lesson"]["names"]) == ([], ["Owl"])
    assert [one["count"] for one in joined["lesson"]["exercises"][0]["outcomes"]] == [0, 0, 1, 0, 0]


@pytest.mark.parametrize(
    ("senders", "students"),
    [
        (["", ""], ["Owl"]),
        (["", "Ona: ", "ona: "], ["Owl"]),
        (["Ona: ", "Jonas: ", "Ona: "], ["Owl (Jonas)", "Owl (Ona)"]),
        (["", "Ona: ", "Jonas: ", ""], ["Owl", "Owl (Jonas)", "Owl (Ona)"]),
    ],
)
def test_lines_with_no_id_join_by_name_unless_their_senders_differ(work, senders, students):
    line = work_line(work("Owl", owner=""))
    assert summarise([sender + line for sender in senders]).lessons[0].students == students


def test_of_one_students_hand_in_lines_the_lower_count_stands(work):
    counts = [result_line("A six?", hits, n, seed=1) for hits, n in [(867, 3000), (5, 30)]]
    lines = [work_line(work("Owl").with_result(count)) for count in counts]
    assert summarise(lines).pools[0].estimate == pool(lines).estimate == share(5, 30)
    assert pool(lines[::-1]).estimate == share(867, 3000)


def test_result_lines_and_typed_counts_are_pooled_with_the_hand_in_lines(lines):
    text = "\n".join([*lines, result_line("A six?", 4, 30, seed="other"), "Newt: 3 of 30"])
    assert summarise(text).pools[0].estimate == pool(text).estimate == share(23, 120)
    assert pool(text).sent_none == ["Elk", "Fox", "Wren"]


@pytest.mark.parametrize("copy", ["dice-Copy1", "Copy of dice", "dice-Owl", "Dice (2)"])
def test_a_copied_notebook_is_the_same_lesson_and_another_may_borrow_exercises(work, copy):
    lessons = {"Owl": "dice", "Fox": copy, "Elk": "indices"}
    summary = summarise([work_line(work(name, lesson=one)) for name, one in lessons.items()])
    found = [(one.name, one.students, len(one.exercises)) for one in summary.lessons]
    assert (found, summary.notes) == ([("dice", ["Fox", "Owl"], 3), ("indices", ["Elk"], 1)], [])


def test_a_missing_file_of_exercises_is_named(lines, tmp_path):
    [note] = summarise(lines, tmp_path / "elsewhere").notes
    assert "put dice.exercises.py in the folder" in note


def test_the_mark_book_has_a_row_a_student_and_their_text_stays_text(work):
    works = [work("=1+1", "1/3"), work("Rūta, K", "1/36"), work("007", lesson="revision")]
    headings, *rows = book(summarise([f"@me: {work_line(one)}" for one in works]))
    assert headings[:3] == ["Student", "dice: right, of 3", "dice: Exercise 1 (faces)"]
    assert rows == [
        ["'007", "", "", "", "", "1", "right at once", "'@me"],
        ["'=1+1", "1", "right at once", "not right yet", "not tried", "", "", "'@me"],
        ["Rūta, K", "2", "right at once", "right at once", "not tried", "", "", "'@me"],
    ]


def test_no_name_reaches_the_projector_view(lines):
    box = SummaryBox("\n".join([*lines, lines[0], lines[1][:-9], "Wren: hello"]))
    named, nameless = (
        str([box.reply(box.opening | {"projector": on}), box.drawn, box.chart])
        for on in (False, True)
    )
    for name in ("Owl", "Fox", "Elk", "Yak", "Wren"):
        assert name in named
        assert name not in nameless
    assert "You added." in nameless
    assert "One throw in six." in nameless


def test_a_truth_that_cannot_be_worked_out_hides_nothing_else(lines, tmp_path):
    (tmp_path / "dice.exercises.py").write_text(DICE.replace('("", "Six.")', "1 / 0"), "utf-8")
    box = SummaryBox("\n".join(lines))
    sound, broken = box.reply(box.opening)["lesson"]["predictions"]
    assert (sound["truth"], "ZeroDivisionError" in broken["truth"]) == ("One throw in six.", True)


def test_the_made_up_class_shows_every_outcome():
    summary = summarise(made_up_class("05-counting", dict.fromkeys(NICKNAMES, ())))
    [lesson] = summary.lessons
    assert (lesson.title, len(lesson.students)) == ("Counting and the long run", 30)
    seen = {one.outcome for each in lesson.exercises for one in each.answers.values()}
    assert (seen, summary.notes) == (set(Outcome), [])
