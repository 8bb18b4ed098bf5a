"""Whole deals worked out by a separate, plain implementation of the rules."""

import json
from pathlib import Path

import pytest

import cardgames

CASES = json.loads(Path(__file__).with_name("deals.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']}: {case['shows']}")
def test_worked_deal(case):
    game = getattr(cardgames, case["game"])(**case["options"])
    deal = game.deal(order=case["order"], dealer=case["dealer"], totals=case["totals"])
    for entry in case["moves"].split():
        seat, move = entry.split(":")
        assert deal.turn == int(seat)
        deal = deal.play(move)
    assert deal.is_over
    assert list(deal.scores) == case["scores"]
