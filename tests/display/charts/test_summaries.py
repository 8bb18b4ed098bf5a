import pytest

from cardgames import (
    GAMES,
    ElevenAndAHalf,
    HundredAndOne,
    Pentagon,
    advise,
    bots,
    charts,
    compare,
    simulate,
)
from cardgames.display.charts.estimates import advice_chart, comparison_chart, results_chart


def assert_shows(panel, estimates):
    values, rows = panel.points("dot")
    assert dict(zip(rows, values, strict=True)) == dict(enumerate(e.value for e in estimates))
    assert panel.whiskers == [end for e in estimates for end in (e.low, e.high)]
    assert panel.words == [e.brief if e.low < e.high else e.formatted(e.value) for e in estimates]


def test_results_show_each_seats_mean_spread_and_wins(drawn):
    results = simulate(ElevenAndAHalf(), [bots.greedy, bots.random, bots.random], 300, seed=1)
    chart = results_chart(results)
    for panel, estimates in enumerate([results.means, results.spreads, results.win_rates]):
        assert_shows(drawn(chart, panel), estimates)
    assert chart.panels[0].y.names == ["Seat 0: greedy", "Seat 1: random", "Seat 2: random"]
    assert "300 deals" in chart.note
    assert chart.note.startswith("The game is Eleven and a Half for 3 players. ")


def test_advice_shows_the_best_move_first(drawn):
    advice = advise(ElevenAndAHalf().position("KS 8H 3D", "4C", 1).view(0), 1, deals=300)
    chart = advice_chart(advice)
    assert_shows(drawn(chart), list(advice.moves.values()))
    assert chart.panels[0].y.names[0] == advice.best.label
    assert str(advice.assumption) in chart.note


def test_a_comparison_shows_the_paired_gap_beside_zero(drawn):
    comparison = compare(HundredAndOne(), [bots.random, bots.greedy], 300, seed=1)
    chart, gap = comparison_chart(comparison), comparison.behind["random"]
    assert_shows(drawn(chart), list(comparison.means.values()))
    assert drawn(chart, 1).whiskers == [0, 0, gap.low, gap.high]
    assert drawn(chart, 1).points("rule")[0] == [0, 0]
    assert chart.title == "greedy is better."


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", GAMES)
def test_the_smallest_results_of_every_game_show_themselves(kind):
    game = kind()
    deal = game.deal(seed=1)
    for shown in (
        simulate(game, deals=1, seed=1),
        advise(deal.view(deal.turn), seed=1, deals=10),
        compare(game, [bots.greedy, bots.greedy], deals=2, seed=1),
    ):
        sent, _ = shown._repr_mimebundle_()
        assert sent["text/plain"] == repr(shown)
        assert sent["image/png"].startswith("iVBOR")


def test_results_side_by_side(drawn):
    results = {"101": simulate(HundredAndOne(), deals=80, seed=1)}
    results["Pentagon"] = simulate(Pentagon(), deals=80, seed=1)
    lengths = drawn(charts.side_by_side(results, "?")).points("dot")[0]
    assert lengths == pytest.approx([one.moves.mean() for one in results.values()])
    results["matches"] = simulate(Pentagon(), matches=2, seed=1)
    with pytest.raises(ValueError, match="mix deals and matches"):
        charts.side_by_side(results, "?")
    with pytest.raises(TypeError, match="must be a Results"):
        charts.side_by_side({"101": HundredAndOne()}, "?")
