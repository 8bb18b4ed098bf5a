import pytest

from cardgames import Match, bots, read_cards


@pytest.fixture
def stacked():
    """A deal whose pack starts with the given cards."""

    def deal(game, top, **seating):
        rest = list(game.pack)
        for card in read_cards(top):
            rest.remove(card)
        return game.deal(order=[*read_cards(top), *rest], **seating)

    return deal


@pytest.fixture
def all_but():
    """The game's pack without the given cards."""
    return lambda game, cards: [card for card in game.pack if card not in read_cards(cards)]


@pytest.fixture
def whole_match():
    """A match played to its end by the greedy bot."""

    def play(game, seed, **limits):
        match = Match(game, seed, **limits)
        while not match.is_over:
            match.play(bots.greedy(match.deal.view(match.deal.turn)))
        return match

    return play
