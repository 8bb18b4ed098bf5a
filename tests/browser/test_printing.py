"""Chromium prints every rule sheet on one page."""

import re

import pytest

from cardgames import Bridge125, ElevenAndAHalf, FiftyOne, HundredAndOne, ObstacleRace, Pentagon
from cardgames.classroom.handouts import rule_page
from cardgames.language import LANGUAGES

WORDIEST = [
    ElevenAndAHalf(10, 8, "last", joker_names_trumps=True, ace_penalty=20, target=1000),
    ElevenAndAHalf(10, 8, "first", joker_names_trumps=True, ace_penalty=20, target=1000),
    ObstacleRace(5, obstacles=range(1, 120)),
    HundredAndOne(6, "one", 2, 6, True, "any", True, reset_at_limit=True, target=1000),
    HundredAndOne(6, "until", 2, 6, True, "match", True, reset_at_limit=True, target=1000),
    Pentagon(draw="one"),
    Bridge125(),
    FiftyOne(),
]


def pages(page, html, size):
    page.set_content(html)
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size)))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_a_rule_sheet_is_one_page(new_page, size, language):
    page = new_page()
    printed = {repr(game): pages(page, rule_page(game, language), size) for game in WORDIEST}
    assert printed == dict.fromkeys(printed, 1)


def test_a_second_page_would_be_noticed(new_page):
    assert pages(new_page(), rule_page(HundredAndOne()), "A5") > 1
