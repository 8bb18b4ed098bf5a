"""Which pictures count as the same. The notebook beside this file was stored by matplotlib 3.9."""

from base64 import b64encode
from io import BytesIO

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure

from cardgames import charts, read_cards
from cardgames.display.pictures import cards_picture
from cardgames.running.check import RECORD, drawing, outputs

HEIGHTS = np.arange(1.0, 41)
DRAW = {
    "bars": lambda axes, heights: axes.bar(range(40), heights),
    "line": lambda axes, heights: axes.plot(heights),
    "dots": lambda axes, heights: axes.scatter(range(40), heights),
    "area": lambda axes, heights: axes.fill_between(range(40), heights),
    "steps": lambda axes, heights: axes.stairs(heights),
    "pie": lambda axes, heights: axes.pie(heights),
    "grid": lambda axes, heights: axes.imshow(heights.reshape(5, 8)),
}


def output(png, **record):
    stored = {"data": {"image/png": b64encode(png).decode()}, "metadata": {RECORD: record}}
    outputs.sign_picture(stored)
    return stored


def chart(kind, heights=HEIGHTS, **style):
    with matplotlib.rc_context(style):
        figure, file = Figure((3, 2), layout="constrained"), BytesIO()
        axes = figure.add_subplot(title="Stuck hands", xlabel="Cards")
        DRAW[kind](axes, heights)
        figure.savefig(file)
        return output(file.getvalue(), **drawing.record(figure))


def hand(cards):
    return output(cards_picture(read_cards(cards)).png(), **drawing.record(read_cards(cards)))


def differ(old, new):
    return bool(list(outputs.differences([old], [new])))


@pytest.mark.parametrize("kind", DRAW)
def test_another_font_passes_and_one_value_five_percent_too_large_fails(kind):
    stored = chart(kind)
    in_another_font = chart(kind, **{"font.family": "STIXGeneral", "font.size": 13})
    assert stored["data"] != in_another_font["data"]
    assert not differ(stored, in_another_font)
    assert differ(stored, chart(kind, np.where(HEIGHTS == 20, 21, HEIGHTS)))


def test_one_of_our_charts_fails_with_another_value_or_title():
    def ours(heights=HEIGHTS, title="Stuck hands"):
        made = charts.bars(dict(enumerate(heights)), title)
        return output(charts.png(made), **drawing.record(made))

    assert not differ(ours(), ours(HEIGHTS + 1e-14))
    assert differ(ours(), ours(np.where(HEIGHTS == 20, 21, HEIGHTS)))
    assert differ(ours(), ours(title="Free hands"))


def test_last_digits_do_not_count():
    ties = np.r_[0, HEIGHTS[1:] + 0.125]
    assert not differ(chart("bars", ties + 1e-14), chart("bars", ties - 1e-14))


def test_a_swapped_chart_fails_in_the_code_or_in_the_file():
    bars, line = chart("bars"), chart("line")
    assert differ(bars, line)
    assert differ(bars | {"data": line["data"]}, bars)


def test_a_picture_that_is_gone_or_new_fails():
    assert differ(chart("line"), {}) and differ({}, chart("line"))


@pytest.mark.parametrize("other", ["QD 7S 2C", "QH 7C 2C", "QH 7S"])
def test_another_card_fails(other):
    assert differ(hand("QH 7S 2C"), hand(other))


def test_the_same_cards_on_another_felt_fail(monkeypatch):
    stored = hand("QH 7S 2C")
    assert not differ(stored, hand("QH 7S 2C"))
    monkeypatch.setattr("cardgames.display.pictures.FELT", "#000080")
    assert differ(stored, hand("QH 7S 2C"))
