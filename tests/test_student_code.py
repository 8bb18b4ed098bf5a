"""A slip in a bot or a rule shows the student's own line and a sentence, and no frame of ours."""

import subprocess
import sys
import time

import pytest
from IPython.core.interactiveshell import InteractiveShell

from cardgames import (
    ElevenAndAHalf,
    HundredAndOne,
    ObstacleRace,
    compare,
    read_move,
    simulate,
    student_code,
)
from cardgames.analysis.lineup import BotError, ask
from cardgames.classroom import exercise

BOT = "def bot(view):\n    {}\nsimulate(ElevenAndAHalf(), bot, deals=50, seed=1)"
RULE = "class Mine(HundredAndOne):\n    def effect(self, card):\n        {}\nMine()"


@pytest.fixture(scope="module")
def shell():
    made = InteractiveShell.instance()
    made.run_cell("from cardgames import Effect, ElevenAndAHalf, HundredAndOne, simulate")
    yield made
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    ("cell", "line", "shown", "advice"),
    [
        (BOT, "return max(view.legal_moves, key=lambda m: m.card.rank)", None, "write `move.rank`"),
        (BOT, "view.legal_moves[0]", "def bot(view):", "Is a `return` missing?"),
        (BOT, "print(view.legal_moves[0])", "def bot(view):", "`print` only shows"),
        (BOT, "return max(view.legal_moves, key=view.game.value)", None, "has no card"),
        (BOT, "while view.hand: pass", None, "never end"),
        (RULE, "while card: pass", None, "never end"),
        (BOT, "return view.hnad[0]", None, "AttributeError"),
        (RULE, "return Effect(skip=True)", None, "An Effect has no skip=. Write skips=."),
        (RULE, "return Effect(draws=-1)", None, "from 0 to 36"),
        (RULE, "Effect()", "def effect(self, card):", "Is a `return` missing?"),
    ],
)
def test_what_a_notebook_shows(shell, capsys, monkeypatch, cell, line, shown, advice):
    if "while" in line:
        monkeypatch.setattr(student_code, "MOST_SECONDS", 0.3)
    assert not shell.run_cell(cell.format(line)).success
    said = "Line" + capsys.readouterr().out.partition("Line")[2]
    assert said.splitlines()[1].strip() == (shown or line)
    assert advice in said
    assert ".py" not in said and len(said.splitlines()) <= 6


def test_a_print_in_a_bot_or_a_rule_does_not_flood(capsys):
    def chatty(view):
        print("thinking", view.hand)
        return view.legal_moves[0]

    class Loud(HundredAndOne):
        def penalty(self, card):
            print(card)
            return 1

    game = ElevenAndAHalf()
    for run in lambda: simulate(game, chatty, 99), lambda: compare(game, [chatty] * 2, 99), Loud:
        run()
        *lines, note = capsys.readouterr().out.splitlines()
        assert (len(lines), note) == (20, "… Only the first 20 lines of print() are shown.")


def test_a_move_has_its_cards_rank_and_suit():
    moves = map(read_move, ["7H+1", "QH>S", "pass", ">S"])
    assert [(m.rank, m.suit, m.pips) for m in moves] == [
        ("7", "H", 7),
        ("Q", "H", None),
        *[(None, None, None)] * 2,
    ]


@pytest.mark.parametrize("typed", ["Q♥ −3 7♠", "qh -3, 7s", "queen of hearts (-3); 7 ♠"])
def test_several_moves_as_people_type_them(typed):
    deal = ObstacleRace(3).position("QH 9C", total=20, others=["7S 8S"], seed=1)
    assert deal.after(typed) == deal.after(["QH-3", "7S"])


def test_several_moves_with_named_suits_and_actions():
    deal = HundredAndOne(2).position("QH 9C", "9H", others=["7D"], stock="8D JS", seed=1)
    assert deal.after("Q♥ → ♠, Draw draw J♠") == deal.after(["QH>S", "draw", "draw", "JS"])
    with pytest.raises(ValueError, match="Cannot read"):
        deal.after("QH>S drew")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(student_code, "MOST_SECONDS", 0.3)


def endless(*_):
    while True:
        try:  # noqa: SIM105
            len(_)
        except Exception:
            pass


@pytest.mark.parametrize("name", ["write-is-stuck", "beat-careful"])
def test_an_endless_loop_in_an_exercise_is_stopped_at_the_students_line(impatient, name):
    message = exercise(name).check(endless).message
    assert message.splitlines()[0].endswith("in endless:")
    assert "never end" in message


def test_an_endless_loop_at_a_table_is_stopped(impatient):
    with pytest.raises(BotError, match="never end"):
        ask(endless, ElevenAndAHalf().deal(seed=1))


def test_many_slow_calls_are_not_an_endless_loop(impatient):
    def slow(view):
        time.sleep(0.004)
        return view.legal_moves[0]

    game = ElevenAndAHalf()
    with student_code.time_limit(results := []):
        for _ in range(40):
            results.append(ask(slow, game.deal(seed=1)))
            time.sleep(0.05)
    assert len(results) == 40


def test_bots_play_where_no_thread_can_start():
    code = """import threading
def refuse(self): raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
from cardgames import *
print(len(simulate(ElevenAndAHalf(), lambda view: view.legal_moves[0], 3).scores))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "3\n"


@pytest.mark.parametrize("name", ["write-is-stuck", "beat-careful"])
def test_print_in_place_of_return_is_shown_and_explained(capsys, name):
    verdict = exercise(name).check(lambda *_: print("my answer"))
    assert "Write `return`" in verdict.message
    assert "my answer" in capsys.readouterr().out


def test_a_later_cell_says_that_the_students_cell_failed_or_did_not_run(shell, capsys, tmp_path):
    lesson = tmp_path / "lesson.ipynb"
    lesson.write_text('{"cells": [{"metadata": {"tags": ["edit"]}, "source": "a, unrun = 1, 2"}]}')
    shell.custom_exceptions = ()
    student_code.explain_missing_names(lambda: lesson)
    shell.run_cell("failed = (", store_history=True)
    for name, is_explained in ("failed", True), ("unrun", True), ("misspelt", False):
        capsys.readouterr()
        assert not shell.run_cell(f"print({name})", store_history=True).success
        said = capsys.readouterr().out
        assert ("the cell that makes it" in said) == is_explained == ("NameError" not in said)
