"""Venn diagrams, two-way tables, trees and lists of hands, against counts made by brute force."""

from itertools import permutations, product

import numpy as np
import pytest

from cardgames import charts, pack
from cardgames.display.marks import Line

CARDS = pack(36)
EVENTS = {"a heart": lambda card: card.suit == "H", "a nine": lambda card: card.rank == "9"}
HEARTS, NINES = ({card.label for card in CARDS if where(card)} for where in EVENTS.values())
KING = {"a king": lambda card: card.rank == "K"}


def test_each_card_of_a_venn_diagram_lies_in_its_own_rings(drawn):
    panel = drawn(charts.venn(CARDS, EVENTS, "?"))
    rings = [np.transpose(line[:2]) for line in panel.of(Line)]
    assert [panel.cards_inside(ring) for ring in rings] == [HEARTS, NINES]
    assert len(panel.cards_inside(panel.outlines[0])) == 36


@pytest.mark.parametrize(
    ("shade", "count"),
    {
        "and": 1,
        "or": 12,
        "first": 9,
        "second": 4,
        "not first": 27,
        "only first": 8,
        "neither": 24,
    }.items(),
)
def test_the_shaded_cards_are_counted(shade, count):
    note = charts.venn(CARDS, EVENTS, "?", shade=shade).note
    assert f" {count}/36 = " in note
    assert ("9 + 4 − 1 = 12" in note) == (shade == "or")


def test_a_crowded_ring_says_how_many_cards_it_leaves_out(drawn):
    panel = drawn(charts.venn(pack(52), {"any": bool, "also any": bool}, "?"))
    (more,) = (int(word) for word in panel.words if word.startswith("+"))
    assert len(panel.cards_inside(panel.outlines[0])) + more == 52


def test_a_two_way_table_holds_its_cards_and_totals(drawn):
    chart = charts.two_way_table([c for c in CARDS if c != "9H"], EVENTS, "?", given="not a heart")
    assert chart.numbers == [
        ["", "a nine", "not a nine", "Total"],
        ["a heart", "0", "8", "8"],
        ["not a heart", "3", "24", "27"],
        ["Total", "3", "32", "35"],
    ]
    assert "a nine is then 3/27 = 11.1%. Among all the cards it is 3/35" in chart.note
    panel = drawn(chart)
    cells = [panel.cards_inside(outline) for outline in panel.outlines]
    assert HEARTS - NINES in cells
    assert NINES - HEARTS in cells


@pytest.mark.parametrize("put_back", [False, True])
@pytest.mark.parametrize("cards", ["KS KH 2C 3C 4C", "KS 2C 3C", "2C 3C 4C"])
def test_each_path_of_a_tree_has_its_share_of_the_ways_to_draw(drawn, cards, put_back):
    ways = product(cards.split(), repeat=3) if put_back else permutations(cards.split(), 3)
    paths = [", ".join("yes" if card[0] == "K" else "no" for card in way) for way in ways]
    chart = charts.tree(cards, KING, "?", drawn=3, put_back=put_back, at_least=1)
    rows = {path: chance.split()[0] for path, _, chance in chart.numbers[1:]}
    assert rows.keys() >= set(paths)
    assert rows == {path: f"{paths.count(path)}/{len(paths)}" for path in rows}
    assert f"{sum('yes' in path for path in paths)}/{len(paths)} = " in chart.note
    assert {word.split()[0] for word in drawn(chart).words} >= set(rows.values())


def test_a_tree_of_two_events_adds_the_paths_to_the_second():
    chart = charts.tree(CARDS, EVENTS, "?")
    assert chart.numbers[3] == ["no, yes", "27/36 × 3/27", "3/36 = 8.3%"]
    assert "a nine is (1 + 3)/36 = 4/36" in chart.note


def test_combinations_lists_every_hand_once(drawn):
    chart = charts.combinations("AS KH QC JD 9H", 2, "?", holding="as")
    assert len({frozenset(cards.split()) for _, cards in chart.numbers[1:]}) == 10
    assert "(5 × 4) ÷ (2 × 1). The chance of holding A♠ is 4/10" in chart.note
    assert drawn(chart).words.count("A♠") == 4


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: charts.venn(CARDS, KING, "?"), "two questions"),
        (lambda: charts.venn(CARDS, [bool, bool], "?"), "must be a dict"),
        (lambda: charts.venn(CARDS, EVENTS, "?", shade="xor"), "'and', 'or'"),
        (lambda: charts.venn(pack(packs=2), EVENTS, "?"), "1 to 60 cards"),
        (lambda: charts.venn(CARDS, KING | {"a heart": "H"}, "?"), "function of one card"),
        (lambda: charts.two_way_table(CARDS, EVENTS, "?", given="red"), "'not a nine'"),
        (lambda: charts.tree(CARDS, KING, "?", drawn=4), "from 1 to 3"),
        (lambda: charts.tree(CARDS, EVENTS, "?", drawn=2), "give one event"),
        (lambda: charts.combinations(CARDS, 2, "?"), "630 hands"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()
