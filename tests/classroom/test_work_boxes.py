"""What Python replies to the boxes and the hand-in widget, given what a browser keeps."""

from dataclasses import replace
from fractions import Fraction

import pytest

from cardgames.analysis.result_lines import result_line
from cardgames.classroom import exercise, hand_in, predict
from cardgames.classroom.exercises import Number, Probability
from cardgames.classroom.exercises.box import ExerciseBox, PredictionBox, VerdictNote
from cardgames.classroom.exercises.prediction import Prediction, nearest
from cardgames.classroom.work import Outcome, find_work_lines
from cardgames.classroom.work.records import Attempts, guess_in
from cardgames.display.host import finished_key, result_entry, work_key

CHANCE = Probability(name="chance", question="Well?", working="So.", answer=Fraction(3, 13))


def after(*requests, task=CHANCE, record=None):
    """The last reply, when each request goes to a new box with only the record carried over."""
    for request in requests:
        reply = ExerciseBox(task).reply(request | {"record": record})
        record = reply["record"]
    return reply


def outcome(reply, task=CHANCE):
    return Attempts.read(reply["record"]).answers(task).outcome


WRONG, RIGHT, OPEN = {"checked": "1/2"}, {"checked": "3/13"}, {"showing": True}


@pytest.mark.parametrize(
    ("requests", "expected"),
    [
        ([{}], Outcome.NOT_TRIED),
        ([{"checked": ""}, {"checked": "3//13"}, RIGHT], Outcome.AT_ONCE),
        ([RIGHT, OPEN, WRONG], Outcome.AT_ONCE),
        ([WRONG, RIGHT], Outcome.LATER),
        ([{"checked": f"1/{n}"} for n in range(5, 25)] + [RIGHT], Outcome.LATER),
        ([WRONG], Outcome.NOT_YET),
        ([OPEN, {}, RIGHT], Outcome.SOLUTION),
    ],
)
def test_the_outcome(requests, expected):
    assert outcome(after(*requests)) is expected


def test_showing_a_box_again_adds_no_try():
    assert after(WRONG, WRONG, {}, WRONG) == after(WRONG)


def test_the_solution_is_sent_only_while_it_is_asked_for():
    assert after(OPEN)["working"].startswith("So.\n\nAnswer: 3/13")
    box = ExerciseBox(CHANCE)
    hidden = [box.form, box.first_state(), box._repr_mimebundle_(), after(OPEN, WRONG)]
    assert "3/13" not in str(hidden)


def test_a_tick_goes_when_the_exercise_changes():
    changed = replace(CHANCE, answer=Fraction(1, 9))
    reply = after({}, task=changed, record=after(RIGHT)["record"])
    assert (reply["checked"], reply["tone"], reply["record"]["right"]) == ("3/13", "hint", False)
    reply = after({"checked": "1/9"}, task=changed, record=reply["record"])
    assert outcome(reply, changed) is Outcome.LATER


def test_another_like_it_leaves_the_record_alone():
    task = replace(CHANCE, versions=lambda n: replace(CHANCE, question="And?", answer=1 / (n + 1)))
    other, first = task.version(1), after(WRONG, task=task)["record"]
    request = {"version": 1, "checked": str(other.answer), "showing": True}
    reply = after(request, task=task, record=first)
    assert reply["asked"]["question"] == other.question != task.question
    assert (reply["tone"], reply["record"]) == ("right", first)
    assert other.check(other.answer)._display_().form["key"] != work_key(task.name)


def test_a_function_checked_in_a_cell_is_kept_once():
    task = exercise("write-is-stuck")
    assert task.check(lambda hand, total: ...)._display_() is None
    record = None
    for function in (lambda hand, total: True, task.answer):
        note = task.check(function)._display_()
        assert isinstance(note, VerdictNote)
        record = note.reply({"record": record})["record"]
        assert note.reply({"kept": True}) == note.reply({"record": None}) == {}
    reply = after({}, task=task, record=record)
    assert (outcome(reply, task), reply["message"]) == (Outcome.LATER, "You have solved this.")


def test_a_right_answer_that_is_not_text_stays_right():
    task = exercise("pack-fits-at-9")
    record = VerdictNote(task.check(task.answer), task).reply({})["record"]
    assert outcome(after({}, task=task, record=record), task) is Outcome.AT_ONCE


def test_the_hand_in_names_the_exercises_that_are_left(monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "05-counting.ipynb")
    task = exercise("stuck-at-11")
    entries = {work_key(task.name): after(WRONG, task=task)["record"]}
    left = hand_in().reply({"student": "Owl", "entries": entries})["left"]
    assert left.startswith("Not tried yet: exercises 1, 2, ")
    assert str(task.number) not in left


def test_a_fault_shows_in_the_box(monkeypatch):
    box, sent = ExerciseBox(Number(name="n", question="Well?", working="So.", answer=1)), []
    monkeypatch.setattr(box, "send", sent.append)
    monkeypatch.setattr(Number, "matches", lambda *_: 1 / 0)
    box._receive(box, {"id": 1, "request": {"checked": "1"}}, [])
    assert sent[0]["reply"]["problem"].startswith("Something broke: ZeroDivisionError")


@pytest.mark.parametrize("choices", [(), ("a half", "a third")])
def test_a_prediction_keeps_its_first_guess(choices):
    reply = {"record": None}
    for guess in (" ", "a third", "a half"):
        box = PredictionBox(predict(*choices))
        reply = box.reply({"record": reply["record"], "checked": guess})
    assert (reply["checked"], reply["locked"]) == ("a third", True)


def test_a_guess_made_after_reading_on_is_not_handed_in():
    box = PredictionBox(predict("Yes", "No"))
    record = box.reply({"checked": "No", "late": True})["record"]
    reply = box.reply({"checked": "No", "record": record})
    assert "not handed in" in reply["message"]
    assert guess_in(reply["record"], box.prediction) == ""


def test_the_truth_is_worked_out_only_when_it_is_asked_for():
    choices, calls = {"Seldom": 0.1, "Often": 0.9}, []

    def work_out():
        calls.append(1)
        return nearest(Fraction(2, 3), choices), "It happens in 2 of 3 deals."

    stuck = Prediction(name="stuck", question="Stuck?", choices=list(choices), work_out=work_out)
    stuck._repr_mimebundle_()
    assert not calls
    assert stuck.truth == ("Often", "It happens in 2 of 3 deals.")


def test_a_broken_prediction_is_refused():
    with pytest.raises(ValueError, match="No prediction is called"):
        predict("Will it rain?")
    with pytest.raises(TypeError, match="Each choice"):
        predict(1, 2)
    with pytest.raises(ValueError, match="2 to 26 choices"):
        predict(*map(str, range(27)))
    with pytest.raises(TypeError, match="work_out="):
        Prediction(name="rain", choices=("Yes", "No"))
    with pytest.raises(ValueError, match="right choice of 'rain'"):
        _ = Prediction(
            name="rain", question="Rain?", choices=("Yes", "No"), work_out=lambda: ("Maybe", "")
        ).truth


def test_the_line_holds_the_work_of_this_notebook(monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "/home/ann/My lesson 1.2.ipynb")
    entries = {
        work_key("chance"): after(RIGHT)["record"],
        work_key("chance", "another"): after(WRONG)["record"],
        finished_key("chance"): {"done": True},
    }
    for n in (10, 30):
        entry = result_entry(result_line("kings", 7, n))
        entries[entry["key"]] = entry["value"]
    reply = hand_in().reply({"student": "Owl", "entries": entries})
    work = find_work_lines(reply["line"])[0].work
    assert (work.lesson, work.answers(CHANCE).outcome) == ("My lesson 1.2", Outcome.AT_ONCE)
    assert [(one.student, one.n) for one in work.results] == [("Owl", 30)]
    assert reply["holds"] == ["1 exercise right", "1 finished part or puzzle", "1 result to pool"]


def test_a_line_that_cannot_be_short_keeps_everything_and_says_so():
    entry = result_entry(result_line("big", 1, 2, rules=" ".join(str(7**n) for n in range(70))))
    reply = hand_in().reply({"student": "Owl", "entries": {entry["key"]: entry["value"]}})
    assert "longer than some chats allow" in reply["warning"]
    assert [one.question for one in find_work_lines(reply["line"])[0].work.results] == ["big"]
