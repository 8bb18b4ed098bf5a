"""The hand-in line: what it holds, how long it gets, and what it survives."""

import csv
import io
import json
import random
import textwrap
import zlib
from base64 import b32encode
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from cardgames import HundredAndOne
from cardgames.analysis.result_lines import Result, result_line
from cardgames.classroom import exercise, exercises_by_notebook, restore_work
from cardgames.classroom.exercises import Choice, Probability, WriteFunction
from cardgames.classroom.exercises.prediction import Prediction
from cardgames.classroom.work import Outcome, Work, Wrong, find_work_lines, work_line
from cardgames.classroom.work.records import FINISHED, LATE_GUESS, Attempts, Try
from cardgames.display.host import short_id

SAMPLES = json.loads(Path(__file__).with_name("work_lines.json").read_text(encoding="utf-8"))


def double(n):
    return 2 * n


WORDS = {"question": "Well?", "working": "So."}
CHANCE = Probability(
    name="chance", answer=Fraction(3, 13), mistakes={Fraction(1, 4): "Count again."}, **WORDS
)
SUIT = Choice(name="suit", choices=("Clubs", "Hearts", "Spades"), answer="Hearts", **WORDS)
CODE = WriteFunction(
    name="code", answer=double, cases=[(3,)], mistakes={lambda n: n * n: "A square."}, **WORDS
)
STUCK = Prediction(
    name="stuck", question="Stuck?", choices=("Often", "Seldom"), work_out=lambda: ("Often", "Yes.")
)
RESULT = result_line("stuck hands", 7, 30, rules="3 cards", student=4, seed="oak")
OWL = (
    Work("Pelėda Сова", "05-counting", {"0a1b2c": FINISHED}, "0123456789ab")
    .answered(CHANCE, "1/4")
    .answered(CHANCE, "0,5")
    .answered(CHANCE, "23%")
    .answered(SUIT, "Hearts")
    .answered(CODE, lambda n: n**2)
    .opened_solution(CODE)
    .guessed(STUCK, "Seldom")
    .with_result(RESULT)
)
LINE = work_line(OWL)


def read(text):
    [found] = find_work_lines(text)
    assert found.problem == ""
    return found.work


@pytest.mark.parametrize("line", [LINE, SAMPLES["a lesson"], SAMPLES["format 2"]])
def test_a_line_holds_all_that_the_summary_needs(line):
    work = read(line)
    assert (work.student, work.lesson, work.finished) == ("Pelėda Сова", "05-counting", 1)
    assert work.answers(CHANCE) == (Outcome.LATER, [("1/4", "Count again."), ("0,5", "")])
    assert work.answers(SUIT) == (Outcome.AT_ONCE, [])
    assert work.answers(CODE) == (Outcome.SOLUTION, [("", "A square.")])
    assert work.answers(replace(CHANCE, name="other")) == (Outcome.NOT_TRIED, [])
    assert work.guess(STUCK) == "Seldom"
    assert work.results == [Result(7, 30, work.student, "stuck hands", "3 cards", "deals 1a4cb739")]


def test_a_stored_line_with_no_work_opens():
    assert read(SAMPLES["no work"]) == Work("Owl", "my lesson")


def test_a_line_is_judged_by_the_lesson_as_it_is_now():
    work = read(LINE)
    assert (
        work.answers(replace(CHANCE, answer=Fraction(1, 4), mistakes={})).outcome is Outcome.AT_ONCE
    )
    assert work.answers(replace(CHANCE, answer=Fraction(1, 9))).outcome is Outcome.NOT_YET
    reordered = replace(SUIT, choices=("Diamonds", "Spades", "Clubs", "Hearts"), question="New?")
    assert work.answers(reordered).outcome is Outcome.AT_ONCE
    assert work.answers(replace(SUIT, answer="Clubs")).wrong == [Wrong("Hearts", "")]
    assert work.guess(replace(STUCK, choices=("Never", "Seldom", "Often"))) == "Seldom"


def test_only_format_2_says_whose_work_it_is():
    assert [read(SAMPLES[name]).owner for name in ("a lesson", "format 2")] == ["", OWL.owner]


def test_a_result_keeps_its_exact_value():
    work = Work("Owl", "x").with_result(result_line("kings", 7, 30, exact=0.25))
    assert read(work_line(work)).results[0].exact == 0.25
    assert Work.from_store("Owl", "x", work.stored()) == work


def tidied(n):
    return n + n


@pytest.mark.parametrize(
    ("before", "now", "wrong"),
    [
        (CODE, replace(CODE, answer=tidied), lambda n: n),
        (SUIT, replace(SUIT, choices=("Club", "Heart", "Spades"), answer="Heart"), "Clubs"),
    ],
    ids=["function", "choice"],
)
def test_a_verdict_stands_where_its_text_is_not_there(before, now, wrong):
    blank = Work("Owl", "x")
    missed = blank.answered(before, wrong)
    works = [blank.answered(before, before.answer), missed.answered(before, before.answer), missed]
    outcomes = [read(work_line(work)).answers(now).outcome for work in works]
    assert outcomes == [Outcome.AT_ONCE, Outcome.LATER, Outcome.NOT_YET]


def test_a_verdict_stands_where_its_text_can_no_longer_be_read():
    record = Attempts((Try("three in thirteen or so?!", ""),), right=True)
    assert not CHANCE.check(record.tries[0].text).attempt
    assert record.answers(CHANCE).outcome is Outcome.AT_ONCE


def test_old_wording_leads_to_the_new():
    work = Work("Owl", "x").answered(SUIT, "Clubs").guessed(STUCK, "Seldom")
    suit = replace(SUIT, choices=("Club", "Hearts"), was={"Clubs": "Club"})
    stuck = replace(STUCK, choices=("Often", "Rarely"), was={"Seldom": "Rarely"})
    assert (work.answers(suit).wrong, work.guess(stuck)) == ([("Club", "")], "Rarely")
    assert work.answered(suit, "Club") == work


def test_a_reworded_hint_adds_no_try():
    work = Work("Owl", "x").answered(CHANCE, "1/4")
    assert work.answered(replace(CHANCE, mistakes={Fraction(1, 4): "Look."}), "1/4") == work


def test_the_later_count_stands_however_small():
    first, corrected = (
        Work("Owl", "x").with_result(result_line("kings", *count))
        for count in [(867, 3000), (5, 30)]
    )
    assert first.merged(corrected) == corrected


def test_an_opened_solution_stays_opened():
    opened, right = (
        Work("Owl", "x").opened_solution(CHANCE),
        Work("Owl", "x").answered(CHANCE, "3/13"),
    )
    for work in (opened.merged(right), right.merged(opened)):
        assert work.answers(CHANCE).outcome is Outcome.SOLUTION


def test_the_first_guess_that_counts_stands():
    often, seldom = (Work("Owl", "x").guessed(STUCK, guess) for guess in STUCK.choices)
    late = Work("Owl", "x", {short_id(STUCK.name): LATE_GUESS})
    assert late.merged(often).merged(seldom).merged(late).guess(STUCK) == "Often"


def in_a_sheet(line):
    sheet = io.StringIO()
    csv.writer(sheet).writerows([["Time", "Line"], ["10:31", textwrap.fill(line, 60), "7 of 30"]])
    return sheet.getvalue()


@pytest.mark.parametrize(
    "mangle",
    [
        str.lower,
        in_a_sheet,
        lambda line: f"[10:31] Owl: here it is „{line}“ thanks\n[10:32] Fox: 7 of 30",
        lambda line: textwrap.indent(textwrap.fill(line, 17), "> ").replace("\n", "\r\n"),
        lambda line: "\u200b".join(textwrap.wrap(line, 50)),
        lambda line: line.replace("CGW2-", "CGW2–").replace(" ", "\xa0"),
        lambda line: line.encode("ascii", "replace").decode(),
        lambda line: line[line.index("CGW") : -1] + "\nFox: 7 of 30",
        lambda line: line.replace("[", r"\[").replace("]", r"\]").replace("|", r"\|"),
    ],
)
def test_a_line_survives_its_journey(mangle):
    assert read(mangle(LINE)) == OWL


def test_a_line_survives_a_break_at_any_place():
    assert all(read(f"{LINE[:at]}\n{LINE[at:]}") == OWL for at in range(len(LINE)))


def test_every_slip_and_every_cut_is_noticed():
    start = LINE.index("CGW2-") + 5
    slips = [
        LINE[:at] + "AB"[LINE[at] == "A"] + LINE[at + 1 :] for at in range(start, len(LINE) - 1)
    ]
    cuts = [LINE[:at] for at in range(len("[work |"), len(LINE) - 1)]
    for line in slips + cuts:
        text = f"{line}\nFox: 7 of 30\n{LINE}"
        broken, whole = find_work_lines(text)
        assert "cut short or mistyped" in broken.problem
        assert text[broken.start : broken.end] == line
        assert whole.work == OWL


def test_a_later_format_asks_for_an_upgrade():
    assert "format 3" in find_work_lines(LINE.replace("CGW2", "CGW3"))[0].problem


@pytest.mark.parametrize(
    "content",
    [
        {},
        ["Owl", 5, {}, {}, [], []],
        ["Owl", "x", {"a": [0, 0, [1, 2]]}, {}, [], []],
        ["Owl", "x", {}, {}, [], [[31, 30, "q", "r", ""]]],
        ["Owl", "x", {}, {}, [], [[3, 30, "q", "r", "", 1.5]]],
        ["Owl", "x", {}, {}, [], [[3, 30, "q", "r", "", "1"]]],
        ["Owl" * 100_000, "x", {}, {}, [], []],
    ],
)
def test_a_right_checksum_on_nonsense_is_refused(content):
    body = zlib.compress(json.dumps(content).encode(), wbits=-15)
    letters = b32encode(body + zlib.crc32(body).to_bytes(4)).decode().rstrip("=")
    assert "mistyped" in find_work_lines(f"CGW1-{letters}]")[0].problem


@pytest.mark.parametrize(
    "name", ["=1+1", "a] | [b", "CGW1-AAAA", "*_Owl_*", "🦉", "Ann-Marie O'Neil"]
)
def test_any_name_comes_back(name):
    assert read(work_line(Work(name, name))) == Work(name, name)


def crowded(exercises, guesses, parts, results, letters="абвгдежзийклмнопрстуфхцчшщыэюя"):
    """Work in which nothing repeats, so that it cannot be compressed."""
    rng = random.Random(1)

    def noise(length):
        return "".join(rng.choices(letters, k=length))

    def tries():
        return tuple(Try(noise(200), short_id(noise(9))[:4]) for _ in range(6))

    records = [Attempts(tries(), n % 2 == 0, n % 3 == 0).record() for n in range(exercises)]
    records += [{"done": True, "guess": [noise(200), ""]} for _ in range(guesses)] + [
        FINISHED
    ] * parts
    work = Work(noise(40), noise(30), {short_id(noise(9)): one for one in records})
    for n in range(results):
        work = work.with_result(result_line(noise(60), n, 100 + n, rules=noise(60), seed=n))
    return work


def test_a_long_lesson_fits_even_with_answers_that_cannot_be_compressed():
    assert len(work_line(crowded(exercises=12, guesses=4, parts=15, results=0))) <= 990


@pytest.mark.parametrize("size", [6, 20, 60])
def test_shortening_loses_no_outcome_no_part_and_no_result(size):
    at_once, later, wrong = map(exercise, ("fits-at-10", "one-card-fits", "stuck-at-11"))
    work = crowded(size, size // 3, size, size // 3).answered(at_once, "K Q A 2")
    for answer in ("12/52", "13/52", "8/52"):
        work = work.answered(later, answer).answered(wrong, answer)
    back = read(work_line(work))
    outcomes = [back.answers(one).outcome for one in (at_once, later, wrong)]
    assert outcomes == [Outcome.AT_ONCE, Outcome.LATER, Outcome.NOT_YET]
    assert (back.records.keys(), set(back.results)) == (work.records.keys(), set(work.results))


def test_every_lesson_fits_with_each_mistake_and_two_results():
    question = "deals won against careful opponents"
    table = result_line(question, 2, 5, rules=HundredAndOne(), seed=1)
    explorer = result_line("How often are 7 cards stuck at 11½?", 7, 30, rules="52 cards", seed=2)
    for lesson, exercises in exercises_by_notebook().items():
        parts = {short_id(str(n)): FINISHED for n in range(10)}
        work = Work("Александра Константинопольская", lesson, parts)
        work = work.with_result(table).with_result(explorer).guessed(STUCK, "Often")
        for one in (one for one in exercises if not one.answer_code):
            for answer in [*list(one.mistakes)[:2], one.answer_text]:
                work = work.answered(one, str(answer))
        back = read(work_line(work))
        assert back.records.keys() == work.records.keys()
        for one in exercises:
            (outcome, wrong), before = back.answers(one), work.answers(one)
            assert outcome == before.outcome
            assert [each.mistake for each in wrong] == [each.mistake for each in before.wrong]


def test_answers_too_long_for_the_line_keep_their_verdicts():
    work = crowded(exercises=8, guesses=0, parts=0, results=0, letters="abcdefghij")
    work = work.answered(CHANCE, "0.25" + "0" * 50).answered(CHANCE, "0." + "230769" * 8)
    assert read(work_line(work)).answers(CHANCE) == (Outcome.LATER, [("", "Count again.")])


def restored(text, entries):
    return restore_work().reply({"pasted": text, "entries": entries})


def test_lines_restore_into_an_empty_browser():
    other = Work(OWL.student.upper(), "06-and-or").answered(SUIT, "Clubs")
    reply = restored(f"{LINE}\n{work_line(other)}", {})
    assert reply["changes"] == OWL.stored() | other.stored()
    assert (reply["owner"], reply["lessons"]) == (OWL.owner, ["05-counting", "06-and-or"])


def test_lines_with_one_id_may_spell_the_name_in_two_ways():
    assert restored(LINE + work_line(replace(OWL, student="Owl")), {})["student"] == "Owl"


def test_an_older_line_takes_nothing_from_newer_work():
    older = work_line(Work(OWL.student, OWL.lesson).answered(CHANCE, "1/4"))
    assert restored(older, OWL.stored())["changes"] == {}
    assert restored(LINE + older, {})["changes"] == OWL.stored()


def test_a_shortened_line_takes_nothing_from_the_work_that_it_came_from():
    work = crowded(exercises=8, guesses=2, parts=3, results=0)
    assert restored(work_line(work), work.stored())["changes"] == {}


def test_a_line_brings_back_its_guess_and_its_count():
    here = Work("", OWL.lesson).guessed(STUCK, "Often")
    here = here.with_result(RESULT.replace("7 of 30", "90 of 300"))
    assert restored(LINE, here.stored())["changes"] == OWL.stored()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("hello", "no hand-in line"),
        (LINE + LINE[:-9], "Line 2 of 2: This hand-in line is cut short"),
        (LINE + work_line(Work("Fox", "x")), "different names"),
    ],
    ids=["talk", "cut", "two students"],
)
def test_a_doubtful_paste_restores_nothing(text, said):
    with pytest.raises(ValueError, match=said):
        restored(text, {})
