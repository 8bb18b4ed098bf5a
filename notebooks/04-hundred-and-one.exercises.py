"""Exercises on the rules of 101."""

from cardgames import Card, Cards, HundredAndOne, bots, odds, read_cards, simulate
from cardgames.classroom.exercises import (
    Choice,
    Number,
    Prediction,
    WhichCards,
    WriteFunction,
    hands,
    playable,
    vary,
)

game = HundredAndOne()


def fits(card: Card, top: Card) -> bool:
    return card.rank == "Q" or card.suit == top.suit or card.rank == top.rank


attack = game.position("AS 9D", table="9S", others=["10S JD", "KS 9C", "JS 10D"], seed=1)
sizes = attack.after("AS KS").hand_sizes
PLAYERS = ("Fox", "Owl", "Wolf", "Hare")


@vary(top=["10D", "9C", "8H", "JS"], hand=hands(game.pack, 6))
def may_play(top: str = "10D", hand: Cards | str = "10S 8D QC KH 6C AD") -> WhichCards | None:
    if top in read_cards(hand):
        return None
    deal = game.position(hand, table=top, seed=1)
    fit, suit = playable(deal), Card(top).suit
    return WhichCards(
        name="101-may-play",
        question=f"In 101, the top card is {deal.table} and you hold {deal.hands[0]}. "
        "Which cards may you play?",
        answer=fit,
        deal=deal,
        mistakes={
            Cards(card for card in fit if card.suit == suit): "A card of the same suit fits. So "
            "does one of the same rank, and one rank is wild.",
            Cards(card for card in fit if card.rank != "Q"): "One rank goes on anything.",
            Cards(card for card in fit if card.rank != Card(top).rank): "A card of the same rank "
            "fits too, whatever its suit.",
        },
        working="A card fits if it matches the suit or the rank, and a queen is wild.",
    )


@vary(hand=hands(game.pack, 5))
def hand_cost(hand: Cards | str = "7C QC KD 9H AS") -> Number:
    cards = read_cards(hand)
    cost, ranks = sum(map(game.penalty, cards)), [card.rank for card in cards]
    return Number(
        name="101-hand-cost",
        question=f"In 101, someone goes out while you hold {cards}. What do you pay?",
        answer=cost,
        unit="points",
        mistakes={
            cost + 9 * ranks.count("9"): "One of those ranks costs nothing.",
            cost - 10 * ranks.count("A"): "In 101 the ace costs most of all.",
        },
        working=", ".join(f"{card.label} costs {game.penalty(card)}" for card in cards) + ".",
    )


LENGTHS = ("Under 100", "100 to 300", "Over 300")
DRAWERS = ("The player with one card", "The player with ten cards", "Both the same")


def longest_deal() -> tuple[str, str]:
    most = int(simulate(HundredAndOne(players=3), bots.greedy, deals=5000, seed=1).moves.max())
    return LENGTHS[(most >= 100) + (most > 300)], f"{most} moves, in 5,000 deals of greedy bots"


def mean_draws(held: int) -> float:
    """The mean number of draws for a hand of `held` cards that is stuck on 9♥."""
    top = Card("9H")
    misses = [card for card in game.pack if game.refusal(card, top, None)]
    unseen = [card for card in game.pack if card not in (top, *misses[:held])]
    return float(odds.wait(unseen, lambda card: card not in misses).mean)


def who_draws_longer() -> tuple[str, str]:
    one, ten = mean_draws(1), mean_draws(10)
    choice = DRAWERS[2 if one == ten else ten > one]
    return choice, f"{one:.2f} draws with one card and {ten:.2f} with ten, on average, on 9♥"


PREDICTIONS = (
    Prediction(
        name="longest-deal",
        question="How many moves will the longest of 5,000 deals of 101 take?",
        choices=LENGTHS,
        work_out=longest_deal,
    ),
    Prediction(
        name="who-draws-longer",
        question="Two players are stuck in 101. One holds one card, and the other holds ten. On "
        "average, who draws more cards?",
        choices=DRAWERS,
        work_out=who_draws_longer,
    ),
)


SUITS = {"C": "clubs", "D": "diamonds", "S": "spades"}


@vary(named=SUITS.keys(), hand=hands([card for card in game.pack if card != "QH"], 5))
def on_a_queen(named: str = "S", hand: Cards | str = "9H 7S QD 10C KS") -> WhichCards | None:
    deal = game.position(hand, table=f"QH>{named}", seed=1)
    held, fit = deal.hands[0], playable(deal)
    if all(card.rank == "Q" for card in fit):
        return None
    return WhichCards(
        name="101-after-a-queen",
        question=f"In 101, someone has played {deal.table} and named {SUITS[named]}. You hold "
        f"{held}. Which cards may you play?",
        answer=fit,
        deal=deal,
        mistakes={
            Cards(card for card in held if card.suit == named): "A queen goes on anything, even on "
            "another queen.",
            Cards(card for card in held if card in fit or card.suit == "H"): "The queen's own suit "
            "no longer matters. Only the named suit does.",
            Cards(card for card in held if card.suit == "H" or card.rank == "Q"): (
                f"{SUITS[named].title()} were named, so hearts no longer matter."
            ),
        },
        working="After a queen you need the named suit or another queen.",
    )


EXERCISES = (
    may_play,
    on_a_queen,
    hand_cost,
    Choice(
        name="101-who-draws",
        question="Fox, Owl, Wolf and Hare play 101, in that order. Fox plays A♠, and the next card "
        "played is K♠. Who has to draw four cards?",
        choices=PLAYERS,
        answer=PLAYERS[sizes.index(max(sizes))],
        mistakes={
            PLAYERS[0]: "The ace makes just one player miss their turn.",
            PLAYERS[1]: "Owl only misses a turn. So who plays the king?",
            PLAYERS[2]: "Owl misses a turn. So who plays the king, and who sits after them?",
        },
        working="The ace makes Owl miss a turn, so Wolf plays the king. The next player draws.",
    ),
    WriteFunction(
        name="write-fits",
        question="Python. Write `fits(card, top)`, which returns True if 101 lets the card go on "
        'a top card that is not a queen. A card has a `.suit`, such as "H", and a `.rank`, such '
        'as "Q".',
        answer=fits,
        cases=[(card, Card(top)) for top in ("9H", "KC") for card in game.pack if card != top],
        mistakes={
            lambda card, top: card.suit == top.suit or card.rank == top.rank: "Suit and rank are "
            'right. Queens fit too: their rank is "Q".',
            lambda card, top: card.rank == "Q" or card.suit == top.suit: "A card of the same rank "
            "fits too.",
            lambda card, top: card.rank == "Q": "Only queens fit. A card needs the suit `or` the "
            "rank, not the suit `and` the rank.",
        },
        working="There are three ways to fit, and any one is enough, so join them with `or`.",
    ),
)
