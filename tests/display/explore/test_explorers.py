"""What nbval cannot see: the explorers' callbacks, and the bars that they draw."""

import json
from collections import Counter
from math import comb

import numpy as np
import pytest
from pytest import approx

from cardgames import (
    Bridge125,
    ElevenAndAHalf,
    HundredAndOne,
    ObstacleRace,
    Pentagon,
    bots,
    class_code,
    explore,
    pack,
    simulate,
)
from cardgames.analysis.result_lines import read_result_line

EXPLORERS = [name for name, made in vars(explore).items() if callable(made)]


def move(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
    assert explorer.error == ""
    return explorer.chart


def on_screen(explorer, width):
    explorer.width = width
    return explorer


def values_of(control):
    return [value for _, value in control.options]


def sliders_of(explorer):
    return {name: c for name, c in explorer.controls.items() if c.kind == "slider"}


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
@pytest.mark.parametrize("name", EXPLORERS)
def test_every_control_changes_the_picture_and_its_words(name):
    explorer = on_screen(getattr(explore, name)(), 326)
    for key, control in explorer.controls.items():
        if control.options and not key.startswith("Rules B"):
            before = explorer.drawn
            values = values_of(control)
            wanted = "QH>S" if key == "top" else next(v for v in values if v != control.value)
            chart = move(explorer, **{key: 3 if key == "drawn" else wanted})
            after = explorer.drawn
            assert after["picture"] != before["picture"], key
            assert (after["note"], after["numbers"]) == (chart.note, chart.numbers)
            assert (after["note"], after["numbers"]) != (before["note"], before["numbers"]), key
    assert chart.title.endswith("?")
    assert chart.diagram or all(panel.x.label and panel.y.label for panel in chart.panels)


@pytest.mark.parametrize("name", EXPLORERS)
def test_no_slider_moves_an_axis(name):
    explorer = getattr(explore, name)()
    frames = {
        tuple(
            repr((name in ("binomial", "long_run") or p.x, p.y))
            for p in explorer.chart_for(**settings).panels
        )
        for key, slider in sliders_of(explorer).items()
        for settings in (explorer.settings | {key: value} for value in values_of(slider))
    }
    assert len(frames) == bool(sliders_of(explorer))


@pytest.mark.parametrize("name", EXPLORERS)
def test_an_explorer_leaves_a_picture_and_the_same_text_every_time(name):
    first, second = (getattr(explore, name)() for _ in range(2))
    sent = first._repr_mimebundle_()
    assert sent["text/plain"] == repr(second) == repr(first.chart)
    assert len(sent["image/png"]) < 32_000


def test_an_error_in_a_callback_shows_in_the_widget_until_it_is_put_right():
    explorer = explore.long_run()
    explorer.controls["code"].value = "?!"
    assert "needs a letter or digit" in explorer.error
    move(explorer, code="tiger")


def test_an_error_with_no_message_is_shown_by_its_kind():
    explorer = explore.venn()
    explorer.chart_for = lambda **_: next(iter([]))
    explorer.controls["shade"].value = "or"
    assert "StopIteration" in explorer.error


def test_a_chart_is_laid_out_for_the_width_of_its_screen():
    explorer = explore.stuck()
    wide, phone = (json.loads(on_screen(explorer, width).drawn["picture"]) for width in (700, 326))
    assert (wide["width"], phone["width"]) == (700, 326)
    assert phone["height"] > wide["height"]


@pytest.mark.parametrize("width", [326, 680])
@pytest.mark.parametrize("name", EXPLORERS)
def test_no_words_collide_with_the_controls_at_their_start_or_their_end(collisions, name, width):
    explorer = getattr(explore, name)()
    assert collisions(explorer.chart, width) == []
    ends = {key: c.options[-1][1] for key, c in explorer.controls.items() if c.options}
    assert collisions(explorer.chart_for(**explorer.settings | ends), width) == []


def test_a_control_refuses_a_value_that_it_does_not_have():
    explorer = explore.stuck()
    with pytest.raises(ValueError, match="packs must be 1 or 2"):
        explorer.controls["packs"].value = 3


@pytest.mark.parametrize(
    ("game", "student"), [(ElevenAndAHalf(), 7), (ElevenAndAHalf(), None), (HundredAndOne(), 0)]
)
def test_a_class_code_gives_the_games_own_hands_and_a_number_settles_them(drawn, game, student):
    hands = [game.deal(class_code("tiger", student), number=n).hands[0] for n in range(30)]
    has_king = np.cumsum([any(card.rank == "K" for card in hand) for hand in hands])
    explorer = explore.long_run(
        cards=game.pack, drawn=len(hands[0]), where=lambda card: card.rank == "K", hands=30
    )
    for shuffles in (0,) if student is None else (0, 3):
        typed = "" if student is None else f" {student}"
        chart = move(explorer, shuffles=shuffles, code="Tiger", student=typed)
        assert drawn(chart).points("line")[1] == approx(has_king / np.arange(1, 31))


@pytest.mark.parametrize("code", ["", "tiger"])
def test_shuffle_again_gives_new_hands_also_when_a_link_has_set_the_class_code(code):
    explorer = explore.long_run(hands=1000)
    assert len({move(explorer, shuffles=n, code=code).note for n in range(3)}) == 3


def test_the_long_run_closes_in_on_the_exact_chance(drawn):
    explorer, exact = explore.long_run(), comb(44, 7) / comb(52, 7)
    early = drawn(explorer.chart).points("line")[1]
    panel = drawn(move(explorer, hands=10_000))
    assert panel.points("rule")[1] == approx([exact] * 2)
    assert panel.points("dot")[1][0] == approx(exact, abs=0.014)
    assert panel.points("line")[1][:10] == early


@pytest.mark.parametrize(
    ("limits", "ways"), [({}, 118), ({"at_most": 0}, 378), ({"at_least": 1, "at_most": 1}, 112)]
)
def test_the_long_run_of_a_question_of_ones_own(drawn, limits, ways):
    explorer = explore.long_run(cards=pack(32), drawn=2, where=lambda c: c.rank == "J", **limits)
    panel = drawn(move(explorer, hands=10_000))
    assert panel.points("rule")[1][0] == approx(ways / 496)
    assert panel.points("dot")[1][0] == approx(ways / 496, abs=0.014)


def test_each_student_gets_their_own_hands_and_a_line_to_hand_in():
    explorer = explore.long_run(hands=1000)

    def result(**values):
        move(explorer, **values)
        return explorer.hand_in and read_result_line(explorer.hand_in["line"])

    assert not result(code="tiger")
    assert "Give your number" in explorer.chart.note
    one = result(student=1)
    assert one.exact == approx(comb(44, 7) / comb(52, 7), abs=0.001)
    assert explorer.chart.note.startswith(f"It happened {one.hits} times in 1,000")
    assert result(code=" TIGER ") == one
    two = result(student=2)
    assert one.deals != two.deals
    assert one.hits != two.hits
    assert explorer.hand_in["value"]["result"][:2] == [two.hits, 1000]
    explorer.controls["student"].value = "two"
    assert "whole number, such as 7" in explorer.error
    assert explorer.hand_in == {}


def test_the_binomial_stands_beside_drawing_without_replacement(drawn):
    chart = move(explore.binomial(), drawn=2, hits=2)
    back, kept = drawn(chart).heights
    assert back == approx([9 / 16, 6 / 16, 1 / 16])
    assert kept == approx([19 / 34, 13 / 34, 1 / 17])
    assert "1 × (13/52)² × (39/52)⁰" in chart.note
    assert "78 × 1 of 1,326 hands" in chart.note


@pytest.mark.parametrize("name", ["venn", "two_way_table", "tree", "combinations", "long_run"])
def test_the_notebook_check_can_work_every_control(name):
    explorer = getattr(explore, name)()
    first = explorer.chart
    assert explorer.first_state().keys() == explorer.controls.keys()
    explorer.try_controls()
    assert explorer.chart is not first


def test_stuck_by_total_hand_jokers_and_packs(drawn):
    explorer = explore.stuck()
    every, picked = drawn(explorer.chart).bars
    assert picked == {11.5: approx(comb(44, 7) / comb(52, 7))}
    assert (every[0], every[11]) == (0, approx(comb(40, 7) / comb(52, 7)))
    chart = move(explorer, total=11, hand=3, jokers=4, packs=2)
    assert drawn(chart).bars[1] == {11: approx(comb(80, 3) / comb(108, 3))}
    assert drawn(chart, 1).bars[0] == approx({n: comb(80, n) / comb(108, n) for n in range(1, 16)})


def test_stuck_follows_a_students_own_rule(drawn):
    class FreeJacks(ElevenAndAHalf):
        def value(self, card):
            return 0 if card.rank == "J" else super().value(card)

    assert drawn(explore.stuck(FreeJacks(), hand=1).chart).bars[1] == {11.5: approx(40 / 52)}


def test_penalties_are_those_of_the_chosen_rules(drawn):
    explorer = explore.penalties()
    chart = move(explorer, jokers=4, trumps="first")
    scores = simulate(ElevenAndAHalf(jokers=4, trumps="first"), bots.careful, 2500, seed=1).scores
    own = np.array([row[deal % 3] for deal, row in enumerate(scores)])
    second_bin_starts = int(chart.numbers[2][0].split()[0])
    assert drawn(chart).heights[1][0] == approx((own < second_bin_starts).mean())
    assert f"{own.mean():.2f}" in chart.note
    plain, same = drawn(move(explorer, jokers=0, trumps=None)).heights
    assert plain == same


@pytest.fixture(scope="module")
def race():
    """Each deal of a five-player race, as its steps (before, after)."""
    trace = simulate(ObstacleRace(players=5), bots.random, 5000, seed=1).trace()
    deals = [[] for _ in range(5000)]
    for deal, *step in zip(trace.deal, trace.before.tolist(), trace.total.tolist(), strict=True):
        deals[deal].append(step)
    return deals


@pytest.mark.parametrize("cards", [1, 9, 32])
def test_the_track_counts_each_deal_once_for_each_total(drawn, race, cards):
    plain, scoring = drawn(move(explore.track(), cards=cards, players=5, bot=bots.random)).bars
    landed = Counter(total for deal in race for total in {after for _, after in deal[:cards]})
    assert plain | scoring == approx(
        {total: landed[total] / len(race) for total in plain | scoring}
    )
    assert landed.keys() <= (plain | scoring).keys()
    assert cards == 1 or min(landed) < 0
    assert list(scoring) == [11, 55, 66, 77, 88, 99, 120]


def test_each_obstacles_landings_and_jumps(drawn, race):
    chart = move(explore.obstacles(), deals=500, players=5, bot=bots.random)
    steps, obstacles = [step for deal in race[:500] for step in deal], ObstacleRace().obstacles
    landings, jumps = drawn(chart).heights
    assert landings == approx([sum(after == o for _, after in steps) / 500 for o in obstacles])
    assert jumps == approx([sum(min(s) < o < max(s) for s in steps) / 500 for o in obstacles])


@pytest.mark.parametrize(("game", "sign"), [(ObstacleRace(), 1), (Pentagon(), -1)])
def test_a_better_seat_has_a_higher_bar(drawn, game, sign):
    scores = simulate(game, bots.careful, 300, seed=1).scores
    (bars,) = drawn(explore.seats(game, deals=300).chart).heights
    assert bars == approx(sign * (scores.mean(axis=0) - scores.mean()))


def test_answering_by_hand_size_top_card_and_game(drawn):
    explorer = explore.answering()
    assert drawn(explorer.chart).bars[1] == {5: approx(1 - 171 / 2728)}
    assert drawn(move(explorer, hand=1, top="QH>S")).bars[1] == {1: approx(11 / 35)}
    assert drawn(explore.answering(Pentagon(), hand=1).chart).bars[1] == {1: approx(11 / 35)}


def test_draws_leave_out_the_cards_in_hand(drawn):
    chart = explore.draws(hand=5).chart
    assert drawn(chart).heights[0][:2] == approx([14 / 30, 16 / 30 * 14 / 29])
    assert drawn(chart).points("rule")[0][0] == approx(31 / 15)


def test_house_rules_change_only_their_own_side(drawn):
    explorer = explore.house_rules(HundredAndOne(draw="one"), Bridge125(), deals=200)
    chart = move(explorer, **{"Rules A: seven_draws": 2})
    moves = simulate(HundredAndOne(draw="one", seven_draws=2), bots.careful, 200, seed=1).moves
    assert f"The mean number of moves is {moves.mean():.2f}" in chart.note
    assert "a seven makes the next player draw: 2" in chart.note
    others = simulate(Bridge125(), bots.careful, 200, seed=1).moves
    second_bin_starts = int(chart.numbers[2][0].split(": ")[1].split()[0])
    first_bars = [heights[0] for heights in drawn(chart).heights]
    assert first_bars == approx([(one < second_bin_starts).mean() for one in (moves, others)])


@pytest.mark.parametrize("total", [10.5, "10½"])
def test_a_total_may_be_typed(total):
    assert explore.stuck(total=total).settings["total"] == 10.5


def test_one_game_alone_stands_beside_its_nearest_relative():
    assert (
        "Rules B are Pentagon for 2 players (when stuck, draw: one card)"
        in explore.house_rules(Pentagon()).chart.note
    )
    assert "Rules B are 101" in explore.house_rules(Bridge125()).chart.note


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: explore.stuck(HundredAndOne()), "ElevenAndAHalf"),
        (lambda: explore.stuck(ElevenAndAHalf), "not the class"),
        (lambda: explore.stuck(total=12), "11 or 11½, not 12"),
        (lambda: explore.stuck(total="high"), "high"),
        (lambda: explore.stuck(hand=0), "from 1 to 15"),
        (lambda: explore.penalties(seed=1.5), "seed"),
        (lambda: explore.track("race"), "ObstacleRace"),
        (lambda: explore.obstacles(ObstacleRace(obstacles=[])), "no obstacles"),
        (lambda: explore.seats(deals=10**9), "from 100 to 5,000"),
        (lambda: explore.seats(3), "must be a Game"),
        (lambda: explore.draws(ObstacleRace()), "HundredAndOne"),
        (lambda: explore.house_rules(HundredAndOne(), "one"), "HundredAndOne"),
        (lambda: explore.long_run("Any aces?"), "where="),
        (lambda: explore.long_run(ElevenAndAHalf()), "where="),
        (lambda: explore.long_run(drawn=60), "from 0 to 52"),
        (lambda: explore.long_run(where=bool, at_least=3, at_most=2), "at_least"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()
