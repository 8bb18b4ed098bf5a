"""A trace answers a student's own question, here or in a spreadsheet."""

import csv
import io
import pickle

import pandas

from cardgames import ElevenAndAHalf, HundredAndOne, bots, simulate

RESULTS = simulate(ElevenAndAHalf(jokers=2), bots.random, deals=30, seed=1)
NAMES = ["step", "seat", "dealer", "hand_size", "move", "rank", "suit"]


def rows(trace):
    return list(zip(*(trace[name].tolist() for name in NAMES), strict=True))


def rows_of(deal):
    moves = enumerate(zip(deal.steps, deal.history, strict=False))
    return [
        (step, seat, deal.dealer, before.hand_sizes[seat], move, move.rank, move.suit)
        for step, (before, (seat, move)) in moves
    ]


def test_each_row_has_its_step_card_hand_size_and_dealer():
    trace = RESULTS.trace()
    assert rows(trace[trace.deal == 7]) == rows_of(RESULTS.deal(7))
    assert {"JK", None} < set(trace.rank)


def test_in_a_match_the_steps_start_again_under_each_dealer():
    results = simulate(HundredAndOne(), bots.greedy, matches=3, seed=1)
    trace, deals = results.trace(), results.match(2).finished
    assert rows(trace[trace.match == 2]) == [row for deal in deals for row in rows_of(deal)]


def test_a_trace_saves_as_csv(tmp_path):
    trace = RESULTS.trace()
    trace.to_csv(tmp_path / "moves.csv")
    assert (tmp_path / "moves.csv").read_bytes().decode() == trace.to_csv()
    saved = list(csv.DictReader(io.StringIO(trace.to_csv())))
    assert [row["move"] for row in saved] == trace.move.tolist()
    assert [float(row["total"]) for row in saved] == trace.total.tolist()
    assert {(row["played"], row["rank"]) for row in saved if row["move"] == "draw"} == {("0", "")}
    assert trace[trace.seat > 9].to_csv().strip() == ",".join(trace)


def test_a_trace_is_a_dict_of_columns_and_can_be_copied():
    trace = RESULTS.trace()
    assert isinstance(trace, dict)
    assert {len(column) for column in dict(trace).values()} == {len(trace)}
    assert rows(pickle.loads(pickle.dumps(trace))) == rows(trace)


def test_pandas_takes_a_trace():
    trace = RESULTS.trace()
    frame = pandas.DataFrame(trace)
    assert list(frame) == list(trace)
    assert frame.shape[0] == len(trace)
    assert (frame["rank"] == "K").sum() == (trace.rank == "K").sum() > 0
    assert frame.groupby("deal").step.max().tolist() == (RESULTS.moves - 1).tolist()
