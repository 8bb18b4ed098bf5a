"""Rules of thumb for the three main games, as a person might play. The coach was not tuned on them.

They are plain functions, so the coach meets them as strangers.
"""

from cardgames import ElevenAndAHalf, HundredAndOne, ObstacleRace


def by_mark(mark):
    """A bot that makes the move with the highest mark, and draws lots among equals."""

    def bot(view):
        return max(view.legal_moves, key=lambda move: (mark(view, move), view.rng.random()))

    bot.__name__ = mark.__name__
    return bot


@by_mark
def small_first(view, move):
    """Pass, keep kings to the last, avoid 12, play an ace, two or three, or else go high."""
    if move.card is None:
        return (2,)
    total = view.game.total_after(move.card, view.total)
    return move.rank != "K", total != 12, move.rank in ("A", "2", "3"), total


@by_mark
def cheap_tricks(view, move):
    """Pass, avoid 12, and lay the card that adds least to the cost of the trick."""
    if move.card is None:
        return (2,)
    return view.game.total_after(move.card, view.total) != 12, -view.game.penalty(move.card)


@by_mark
def far_from_trouble(view, move):
    """Score the most, and then stop as far as possible from the next obstacle."""
    game, total = view.game, view.total + view.game.amount(move)
    ahead = [goal - total for goal in (*game.obstacles, game.finish) if goal > total]
    return game.points(view.total, total), min(ahead, default=0)


@by_mark
def mixed_hand(view, move):
    """Score the most, and then play a rank of which you hold most."""
    total = view.total + view.game.amount(move)
    return view.game.points(view.total, total), sum(card.rank == move.rank for card in view.hand)


@by_mark
def attack(view, move):
    """Keep queens, hurt the next player if you can, and stay in your longest suit."""
    effect = view.game.effect(move.card)
    in_suit = sum(card.suit == (move.named or move.suit) for card in view.hand)
    return move.rank != "Q", effect.draws + effect.skips, in_suit


@by_mark
def long_suit(view, move):
    """Keep queens, stay in your longest suit, and then shed the most points."""
    in_suit = sum(card.suit == (move.named or move.suit) for card in view.hand)
    return move.rank != "Q", in_suit, view.game.penalty(move.card)


RULES_OF_THUMB = {
    ElevenAndAHalf(): (small_first, cheap_tricks),
    ObstacleRace(): (far_from_trouble, mixed_hand),
    HundredAndOne(): (attack, long_suit),
}
