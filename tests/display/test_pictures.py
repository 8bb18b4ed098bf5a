from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from cardgames import GAMES, Card, Cards, ElevenAndAHalf, Match, Move, bots, pack
from cardgames.display import faces


def png(shown):
    return b64decode(shown._repr_mimebundle_()[0]["image/png"])


def test_a_card_has_as_many_pips_as_its_number():
    for card in pack():
        signs = [mark for mark in faces.face(card) if mark[0] == card.suit]
        assert card.pips is None or len(signs) - 2 == card.pips


def test_every_card_and_move_has_a_picture_of_its_own():
    shown = [*pack(jokers=1), *map(Move, ["QH+3", "QH-3", "QH>S", ">S", "draw"])]
    assert len({png(one) for one in shown}) == len(shown)


@pytest.mark.parametrize(("code", "is_red"), [("10H", True), ("10S", False)])
def test_a_suit_is_drawn_in_its_colour(code, is_red):
    colours = Image.open(BytesIO(png(Card(code)))).convert("RGB").getcolors()
    assert any(red > 150 and green < 60 for _, (red, green, _) in colours) == is_red


def test_no_cards_show_as_text_alone():
    assert Cards()._repr_mimebundle_() == {"text/plain": "(no cards)"}


def test_a_deals_picture_shows_no_hand_and_a_views_shows_one():
    game = ElevenAndAHalf()
    one = game.position("KS QH", "9H", seed=1)
    same_hand, other_hand = game.position("KS QH", "9H", seed=2), game.position("2S 3H", "9H", 1)
    assert png(one) == png(other_hand) != png(game.position("KS QH", "8H", seed=1))
    assert png(same_hand.view(0)) == png(one.view(0)) != png(other_hand.view(0))


@pytest.mark.parametrize("kind", GAMES)
def test_pictures_are_small_enough_to_store(kind):
    match = Match(kind(players=kind.seat_range[-1]), seed=1, deals=1)
    unplayed = png(match)
    while not match.is_over:
        match.play(bots.random(match.deal.view(match.deal.turn)))
    middle = match.deal.steps[len(match.deal.steps) // 2]
    assert png(match) != unplayed
    for shown in (match.game, match, match.deal, middle, middle.view(0)):
        assert len(png(shown)) < 20_000
