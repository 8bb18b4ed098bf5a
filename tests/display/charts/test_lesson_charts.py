from base64 import b64decode
from fractions import Fraction
from io import BytesIO

import matplotlib
import numpy as np
import pytest
from PIL import Image
from pytest import approx

from cardgames import odds, pack
from cardgames.analysis.estimate import Estimate, share
from cardgames.display import charts, marks

JACKS = odds.count(pack(32), 2, lambda card: card.rank == "J")
JACK_CHANCES = [189 / 248, 7 / 31, 3 / 248]
STUCK = {"no king": {"stuck": 10, "not stuck": 30}, "a king": {"not stuck": 60}}
EVERY_KIND = {
    "bars": lambda: charts.bars({"up": [1, 2], "down": -3}, "Up or down?", y="Points"),
    "chances": lambda: charts.chances({"a": {1: 0.5}, "b": {1: share(7, 30)}}, "Which?"),
    "intervals": lambda: charts.intervals({"one": [3], "few": [1, 2]}, "How near?", exact=2),
    "distribution": lambda: charts.distribution(JACKS, at_least=1),
    "histogram": lambda: charts.histogram([0, 0, 1], "How often?", exact=JACKS),
    "long_run": lambda: charts.long_run([True], "Settling?", exact=0.5),
    "dots": lambda: charts.dots([(0, 30)], "Our class"),
    "calibration": lambda: charts.calibration([0.2, 1], [False, True], "True?"),
    "narrow interval": lambda: charts.intervals({"Given no king": share(1370, 5546)}, "?"),
    "many totals": lambda: charts.distribution(odds.total(pack(52), 3, lambda c: c.pips or 0)),
    "log": lambda: charts.long_run([1, 0] * 5000, "Settling?", exact=0.5, log=True),
    "large": lambda: charts.bars({1: 1e9, 2: -3e8, 40: 5}, "A long title " * 9, x="far " * 20),
    "tiny": lambda: charts.histogram([0.1] * 999 + [0.1001], "?"),
    "thin areas": lambda: charts.two_way(
        {
            "rare one": {"a": 1},
            "rarer": {"b": 1},
            "usual": {"a": 90},
            "rarest of them all": {"b": 1},
        },
        "?",
    ),
    "two_way": lambda: charts.two_way(STUCK, "Given what?"),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("make", EVERY_KIND.values(), ids=EVERY_KIND)
def test_a_chart_is_a_small_png_beside_its_title_and_numbers(make):
    chart = make()
    sent, metadata = chart._repr_mimebundle_()
    assert metadata["image/png"]["alt"].startswith(chart.title)
    assert sent.keys() == {"text/plain", "image/png"}
    assert sent["text/plain"] == repr(make())
    assert sent["text/plain"].startswith(chart.title)
    assert all(cell in sent["text/plain"] for row in chart.numbers for cell in row)
    assert 2000 < len(b64decode(sent["image/png"])) < 25_000


@pytest.mark.parametrize("width", [326, 680])
@pytest.mark.parametrize("make", EVERY_KIND.values(), ids=EVERY_KIND)
def test_no_words_collide_or_leave_the_picture(collisions, make, width):
    assert collisions(make(), width) == []


def test_the_picture_of_a_distribution_has_bars_as_high_as_its_chances(drawn):
    panel = drawn(charts.distribution(JACKS))
    image = Image.open(BytesIO(b64decode(JACKS._repr_mimebundle_()[0]["image/png"])))
    (left, top, width, height), x, y, _ = panel.plot
    is_coloured = np.ptp(np.asarray(image.convert("RGB"), int)[round(top) :], axis=2) > 60
    columns = [round(left + width * (hits + 0.2 - x.low) / (x.high - x.low)) for hits in JACKS]
    tops = 1 - is_coloured[:, columns].argmax(axis=0) / height
    assert tops * y.high == approx(JACK_CHANCES, abs=0.006)
    assert panel.words == ["mean 0.25", "76.2%", "22.6%", "1.2%"]


def test_a_figure_is_made_of_matplotlibs_own_parts_in_the_units_of_the_data():
    figure = charts.chances({"few": share(7, 30), "all": 1}, "?", x="Hands").figure()
    axes = figure.gca()
    bars, errors = axes.containers
    assert bars.datavalues == approx([7 / 30, 1])
    assert errors.lines[2][0].get_segments()[0][:, 1] == approx([0.118, 0.409], abs=0.001)
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("Hands", "Chance")
    before = figure._repr_png_()
    axes.set_ylim(0, 2)
    assert figure._repr_png_() != before


def test_at_least_picks_out_its_bars_and_adds_them_up(drawn):
    chart = charts.distribution(JACKS, "Any jacks?", at_least=1)
    assert [list(series) for series in drawn(chart).bars] == [[1, 2], [0]]
    assert "at least 1 is 23.8%" in chart.note


def test_bars_show_numbers_estimates_and_the_means_of_results(drawn):
    chart = charts.bars({"a": Fraction(5, 2), "b": Estimate(-1, -3, 1, 9), "c": [1, 3] * 50}, "?")
    panel = drawn(chart)
    assert panel.bars == [{0: 2.5, 1: -1, 2: 2}]
    assert panel.whiskers == approx([-3, 1, 1.8, 2.2], abs=0.01)
    assert chart.numbers[2] == ["b", "−1.00 (−3.00 to 1.00)"]
    assert "“b” has 9 results and “c” has 100." in chart.note


def test_series_keep_their_own_labels_and_differ_in_more_than_colour(drawn):
    panel = drawn(charts.chances({"x": {"a": 0.1, "b": 0.2}, "y": {"b": 0.3}}, "?"))
    assert panel.bars == [{-0.19: 0.1, 0.81: 0.2}, {1.19: 0.3}]
    assert len({series.hatch for series in panel.of(marks.Bars)}) == 2


def test_intervals_lie_in_rows_beside_the_exact_value(drawn):
    few, many = share(7, 30), share(860, 3000)
    panel = drawn(charts.intervals({"30": few, "3,000": many}, "?", exact=Fraction(2, 7)))
    assert panel.points("dot") == [[7 / 30, 860 / 3000], [0, 1]]
    assert panel.whiskers == [few.low, few.high, many.low, many.high]
    assert panel.points("rule")[0] == [2 / 7] * 2


def test_a_histogram_stands_beside_the_exact_chances(drawn):
    panel = drawn(charts.histogram([0, 0, 0, 1], "?", exact=JACKS))
    assert panel.bars == [{0: 0.75, 1: 0.25, 2: 0}]
    assert panel.points("exact")[1] == approx(JACK_CHANCES)


@pytest.mark.parametrize(
    "results",
    [np.arange(-300, 700), np.linspace(0, 1, 1000), [0.1] * 999 + [0.1001], [1, 2] * 500 + [9999]],
)
def test_a_histogram_of_many_values_loses_none(drawn, results):
    (heights,) = drawn(charts.histogram(results, "?")).heights
    assert len(heights) <= 60
    assert sum(heights) == approx(1)


def test_a_histogram_names_its_ranges():
    rows = charts.histogram(range(100), "?").numbers
    assert [rows[1][0], rows[-1][0]] == ["0 to 4", "95 or more"]
    assert all(row[1].startswith("5.0% ") for row in rows[1:])


def test_a_long_run_follows_the_share_so_far_inside_its_band(drawn):
    panel = drawn(charts.long_run([1, 0, 0, 1], "?", exact=0.5))
    assert panel.points("line") == [[1, 2, 3, 4], [1, 1 / 2, 1 / 3, 1 / 2]]
    (band,) = panel.of(marks.Band)
    assert [one[-1] for one in band[:3]] == approx([10, 0.190, 0.810], abs=0.001)


def test_dots_stack_up_and_pool_by_tries_not_by_student(drawn):
    chart = charts.dots([(1, 10), (3, 30), (30, 60)], "?", exact=0.3)
    panel = drawn(chart)
    assert panel.points("dot") == [[0.1, 0.1, 0.5], [1, 2, 1]]
    assert panel.points("exact")[0] == [0.34]
    assert "34 of 100" in chart.note


def test_each_area_is_the_chance_of_both_things(drawn):
    chart = charts.two_way(STUCK, "?")
    areas = [np.ptp(one.outline, axis=0).prod() for one in drawn(chart).of(marks.Shape) if one.edge]
    assert areas == approx([0.1, 0.3, 0, 0.6])
    assert chart.numbers[1] == ["no king", "stuck", "10.0%", "25.0%", "100%"]


def test_a_dark_matplotlib_style_does_not_whiten_the_words():
    with matplotlib.rc_context({"text.color": "white", "axes.facecolor": "black"}):
        styled = charts.png(charts.distribution(JACKS))
    assert styled == charts.png(charts.distribution(JACKS))


def test_labels_stay_text_and_long_ones_stay_apart(drawn):
    chart = charts.bars({r"$\nope$": 1, "x" * 50 + "1": 2, "x" * 50 + "2": 3}, r"$\frac$")
    assert drawn(chart).heights == [[1, 2, 3]]
    assert charts.png(chart).startswith(b"\x89PNG")


def test_a_long_word_under_a_bar_is_slanted_and_not_dropped(drawn):
    names = [f"HundredAndOne{n}" for n in range(8)]
    ticks = drawn(charts.bars(dict.fromkeys(names, 1), "?")).plot.x.ticks
    assert [words for _, words in ticks] == names


def test_labels_that_are_numbers_stand_at_their_true_places(drawn):
    assert drawn(charts.chances({0: 0.1, 48: 1, 44: 0.5}, "?")).bars == [{0: 0.1, 44: 0.5, 48: 1}]
    assert drawn(charts.bars({"0": 1, 44: 2}, "?")).bars == [{0: 1, 1: 2}]


def test_sample_sizes_are_told_in_the_order_of_the_rows():
    rows = {"all": share(9, 20_000), "some": share(9, 300), "few": share(9, 40)}
    note = charts.intervals(rows, "?").note
    assert note.endswith("“all” has 20,000 results, “some” has 300 and “few” has 40.")


def test_an_axis_is_logarithmic_only_on_request(drawn):
    runs = [charts.long_run([1, 0] * 50, "?", exact=0.5, **log) for log in ({}, {"log": True})]
    assert [run.figure().axes[0].get_xscale() for run in runs] == ["linear", "log"]


def test_a_thin_area_has_its_label_and_the_note_compares_the_columns(drawn):
    table = {"heart": {"nine": 0, "other": 8}, "not a heart": {"nine": 3, "other": 24}}
    chart = charts.two_way(table, "?")
    assert {"nine: 11.1%", "other: 88.9%", "other: 100%"} < set(drawn(chart).words)
    assert "“nine” is 0%. Given “not a heart”, the chance of “nine” is 11.1%." in chart.note


@pytest.mark.parametrize("width", [326, 680])
def test_no_name_on_a_dot_plot_covers_another(drawn, collisions, width):
    names = [f"Student {n}" for n in range(30)]
    chart = charts.dots([(6 + n % 7, 30) for n in range(30)], "?", names=names)
    panel = drawn(chart, width=width)
    assert panel.words == names
    assert collisions(chart, width) == []
    assert chart.numbers[1] == ["Student 0", "6 of 30", "20.0%"]


def test_calibration_sets_what_happened_against_what_was_said(drawn):
    said, happened = [0.3, 0.34, 0.32, 0.32, 1], [True, False, False, False, True]
    panel = drawn(charts.calibration(said, happened, "?"))
    assert panel.points("dot") == [approx([0.32, 1]), [0.25, 1]]
    assert panel.points("rule") == [[0, 1], [0, 1]]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: charts.bars([1, 2], "?"), "must be a dict"),
        (lambda: charts.bars({}, "?"), "from 1 to 60"),
        (lambda: charts.bars({"a": "3"}, "?"), "'a' must be a number"),
        (lambda: charts.bars({"a": float("nan")}, "?"), "finite"),
        (lambda: charts.bars({"a": []}, "?"), "is empty"),
        (lambda: charts.bars({"a": {"x": 1}, "b": 2}, "?"), "series 'b' must be a dict"),
        (lambda: charts.bars({n: {"x": 1} for n in range(7)}, "?"), "from 1 to 6"),
        (lambda: charts.bars({"a": 1}, None), "title must be text"),
        (lambda: charts.chances({"a": 28.6}, "?"), "from 0 to 1"),
        (lambda: charts.intervals({"a": [True, False]}, "?", exact=28.6), "from 0 to 1"),
        (lambda: charts.distribution([1, 2]), "must be a Distribution"),
        (lambda: charts.distribution(JACKS, at_least="one"), "at_least must be a number"),
        (lambda: charts.histogram(["a"], "?"), "list of numbers"),
        (lambda: charts.histogram([[1], [2, 3]], "?"), "list of numbers"),
        (lambda: charts.histogram([1, None], "?"), "list of numbers"),
        (lambda: charts.histogram([[1, 2], [3, 4]], "?"), "several columns"),
        (lambda: charts.bars({"all seats": [[1, 2], [3, 4]]}, "?"), "several columns"),
        (lambda: charts.histogram(JACKS, "?"), "charts.distribution"),
        (lambda: charts.histogram([1], "?", exact=0.5), "must be a Distribution"),
        (lambda: charts.long_run([0, 2], "?", exact=0.5), "True or False"),
        (lambda: charts.dots([(31, 30)], "?"), "more hits than trials"),
        (lambda: charts.dots([7, 9], "?"), r"such as \(7, 30\)"),
        (lambda: charts.dots([], "?"), "from 1 to 1,000"),
        (lambda: charts.dots([(1, 2)], "?", names=["a", "b"]), "one name for each"),
        (lambda: charts.calibration([30], [True], "?"), "from 0 to 1"),
        (lambda: charts.calibration([0.3], [True, False], "?"), "one entry for each"),
        (lambda: charts.two_way({"a": 1}, "?"), "must be a dict"),
        (lambda: charts.two_way({"a": {"b": -1}}, "?"), "not negative"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()
