"""Exercises on "and", "or" and independence."""

from collections.abc import Callable
from fractions import Fraction

from cardgames import Card, Cards, HundredAndOne, ObstacleRace, odds, pack, read_cards
from cardgames.classroom.exercises import (
    Choice,
    Count,
    Prediction,
    Probability,
    WhichCards,
    WriteFunction,
    hands,
    nearest,
    playable,
    vary,
)

game, race = HundredAndOne(), ObstacleRace()


def chance(where: Callable[[Card], bool]) -> Fraction:
    """The chance that `where` holds for one card of 101's pack."""
    return odds.count(game.pack, 1, where)[1]


def independent(first: Callable[[Card], bool], second: Callable[[Card], bool]) -> bool:
    """Whether the chance of both is the product of the two chances."""
    return chance(lambda card: first(card) and second(card)) == chance(first) * chance(second)


def is_heart(card: Card) -> bool:
    """Whether `card` is a heart."""
    return card.suit == "H"


def is_picture(card: Card) -> bool:
    """Whether `card` is a jack, a queen or a king."""
    return card.rank in ("J", "Q", "K")


def chance_of_either(cards: Cards, suit: str, rank: str) -> float:
    wanted = [card for card in cards if card.suit == suit or card.rank == rank]
    return len(wanted) / len(cards)


PACK = len(game.pack)
totals = odds.total(race.pack, 2, lambda card: max(map(race.amount, race.choices(card))))
PAIRS = len(race.pack) * (len(race.pack) - 1)
EVENTS = {
    "It is a heart. It is red.": (is_heart, lambda c: c.suit in ("H", "D")),
    "It is a heart. It is a spade.": (is_heart, lambda c: c.suit == "S"),
    "It is red. It is a king.": (lambda c: c.suit in ("H", "D"), lambda c: c.rank == "K"),
    "It is a king. It is a picture card.": (lambda c: c.rank == "K", is_picture),
}


SUITS = {"club": "C", "diamond": "D", "heart": "H", "spade": "S"}
GROUPS = {
    "a picture card (jack, queen or king)": ("J", "Q", "K"),
    "an ace": ("A",),
    "a six or a seven": ("6", "7"),
    "a number card (six to ten)": ("6", "7", "8", "9", "10"),
    "a jack, queen, king or ace": ("J", "Q", "K", "A"),
}


@vary(suit=SUITS.keys(), group=GROUPS.keys())
def suit_or_rank(suit: str = "spade", group: str = next(iter(GROUPS))) -> Count:
    first = {card for card in game.pack if card.suit == SUITS[suit]}
    second = {card for card in game.pack if card.rank in GROUPS[group]}
    both = Cards(card for card in game.pack if card in first & second)
    return Count(
        name="spade-or-picture",
        question="The pack for 101 runs from six to ace in four suits. How many of its cards are "
        f"a {suit} or {group}, out of how many?",
        answer=(len(first | second), PACK),
        mistakes={
            (len(first) + len(second), PACK): "You have counted some cards twice. Which cards "
            "are on both lists?",
            (len(first ^ second), PACK): f'"Or" includes "both", so {both[-1:]} counts, once.',
            (len(both), PACK): 'That is "and". For "or", one of the two is enough.',
        },
        working=f"There are {len(first)} {suit}s, and {len(second)} cards on the second list. "
        f"Both lists have {both}, so take {len(both)} away from the sum.",
    )


@vary(top=["10C", "7D", "JH", "9S"], hand=hands(game.pack, 6))
def go_on(top: str = "10C", hand: Cards | str = "6C 10H QD KS 9D AC") -> WhichCards | None:
    if top in read_cards(hand):
        return None
    deal, pile = game.position(hand, table=top, seed=1), Card(top)
    fit = playable(deal)
    matching = Cards(card for card in fit if card.suit == pile.suit or card.rank == pile.rank)
    return WhichCards(
        name="go-on-ten-of-clubs",
        question=f"In 101, the top card is {deal.table} and you hold {deal.hands[0]}. "
        "Which cards may you play?",
        answer=fit,
        deal=deal,
        mistakes={
            matching: "Those match the suit or the rank. Which rank goes on anything?",
            Cards(card for card in fit if card.rank != pile.rank): "A card of the same rank fits "
            "too.",
        },
        working="A card fits if it has the same suit, or the same rank, or is a queen. One reason "
        "is enough.",
    )


NINE = Card("9H")
rest = Cards(card for card in game.pack if card != NINE)
fit = sum(not game.refusal(card, NINE, None) for card in rest)
SHAPES = {"All totals are equally likely": 0, "One hill, in the middle": 1, "Several hills": 3}


def shape_of_totals() -> tuple[str, str]:
    """How many hills the totals of two cards make, and where."""
    tops = [total for total in totals if totals[total - 1] < totals[total] > totals[total + 1]]
    return nearest(len(tops), SHAPES), f"The tops are at {', '.join(map(str, tops))}"


PREDICTIONS = (
    Prediction(
        name="cards-on-nine",
        question="The top card is 9♥. How many different cards could be played on it?",
        choices=["17", "16", "15", "14"],
        work_out=lambda: (str(fit), f"{fit} of the other {len(rest)} cards"),
    ),
    Prediction(
        name="two-card-totals",
        question=f"Two cards from a shuffled pack add up to a total from {min(totals)} to "
        f"{max(totals)}. We draw a bar for the chance of each total. What shape do the bars make?",
        choices=list(SHAPES),
        work_out=shape_of_totals,
    ),
)


@vary(size=[32, 36, 52], top=["7C", "10S", "7D", "10H"])
def fit_on(size: int = 36, top: str = "9H") -> Count:
    card, queen = Card(top), Card(f"Q{top[-1]}").label
    suit = next(name for name, letter in SUITS.items() if letter == card.suit)
    rank = {"7": "seven", "9": "nine", "10": "ten"}[top[:-1]]
    others = [one for one in pack(size) if one != card]
    fit = sum(not game.refusal(one, card, None) for one in others)
    where = "In 101" if size == PACK else f"In 101 with a pack of {size}"
    return Count(
        name="fit-on-nine",
        question=f"{where}, {card.label} is on the pile. A card fits if it is a {suit}, a {rank} "
        "or a queen. How many of the other cards of the pack fit, out of how many?",
        answer=(fit, size - 1),
        mistakes={
            (fit + 1, size): f"{card.label} is on the pile, so leave it out of both numbers.",
            (fit, size): "The number that fit is right. How many cards are not on the pile?",
            (fit + 1, size - 1): f"One too many. Did you count {card.label}, or count {queen} "
            "twice?",
            (fit + 2, size - 1): f"{card.label} is on the pile, and {queen} is only one card.",
            (fit - 3, size - 1): f"Those are the {suit}s and the {rank}s. Queens fit too.",
        },
        working=f"Without {card.label} there are {size // 4 - 1} {suit}s. Add the 3 other {rank}s, "
        f"and the 3 queens that are not {suit}s.",
    )


SECOND = {
    "nine": ("9",),
    "picture card": ("J", "Q", "K"),
    "number card": ("6", "7", "8", "9", "10"),
}


@vary(suit=SUITS.keys(), kind=SECOND.keys())
def suit_and_rank(suit: str = "heart", kind: str = "nine") -> Probability:
    first = [card for card in rest if card.suit == SUITS[suit]]
    second = [card for card in rest if card.rank in SECOND[kind]]
    both = Cards(card for card in first if card in second)
    one, other = Fraction(len(first), len(rest)), Fraction(len(second), len(rest))
    mistakes = {
        one * other: "That is right only for independent events. Which card would it be?",
        one + other: 'That is "or". The card must be both.',
    }
    if suit == "heart" and "9" in SECOND[kind]:
        mistakes[Fraction(len(both) + 1, len(rest))] = "Which card is both, and where is it?"
    return Probability(
        name="heart-and-nine",
        question=f"9♥ is on the pile. The other {len(rest)} cards of 101 include {len(first)} "
        f"{suit}s and {len(second)} {kind}s. You take one of them. What is the probability that "
        f"it is a {suit} and a {kind}?",
        answer=Fraction(len(both), len(rest)),
        mistakes=mistakes,
        working=f"List the cards that are both: {both}. That is {len(both)} of {len(rest)}."
        if both
        else "Only 9♥ is both, and it is on the pile.",
    )


SMALL = {1: "ace", 2: "jack", 3: "queen", 4: "king"}


@vary(total=[3, 5, 6, 7])
def two_cards_make(total: int = 4) -> Probability:
    pairs = [(first, total - first) for first in SMALL if total - first in SMALL]
    ways = [4 * (4 - (first == second)) for first, second in pairs]
    mistakes = {
        Fraction(1, len(totals)): "The totals are not equally likely. Count pairs of cards.",
        Fraction(16 * len(pairs), len(race.pack) ** 2): "That puts the first card back before the "
        "second is dealt. It stays out.",
    }
    (low, high), twin = (SMALL[amount] for amount in pairs[0]), SMALL[total // 2]
    if total % 2 == 0:
        mistakes[Fraction(16 * len(pairs), PAIRS)] = f"After one {twin}, how many {twin}s are left?"
    one_order = sum(ways[: (len(ways) + 1) // 2])
    mistakes[Fraction(one_order, PAIRS)] = f"The {low} and the {high} can come in either order."
    if total % 2 == 0:
        found = f"{'An' if low == 'ace' else 'A'} {low} and a {high} make {total}."
        mistakes[Fraction(32, PAIRS)] = f"{found} So does another pair."
    listed = (f"{SMALL[a]} then {SMALL[b]} has 4 × {4 - (a == b)}" for a, b in pairs)
    return Probability(
        name="two-cards-make-4",
        question=f"Two cards are dealt from the {len(race.pack)} of Obstacle Race. An ace adds 1, "
        "a jack 2, a queen 3, a king 4, and the rest 7 or more. What is the chance that they add "
        f"up to {total}?",
        answer=totals[total],
        mistakes=mistakes,
        working=f"Count the ways: {', '.join(listed)}. These are mutually exclusive, so add them: "
        f"{sum(ways)} of the {PAIRS} ways to deal two cards in order.",
    )


@vary(bus=[10, 20, 25, 30], train=[15, 35, 40, 60])
def late_for_school(bus: int = 20, train: int = 30) -> Probability:
    first, second = Fraction(bus, 100), Fraction(train, 100)
    both = first * second
    a, b, a_and_b, a_or_b = (f"{float(p):g}" for p in (first, second, both, first + second - both))
    return Probability(
        name="exam-bus-or-train",
        question="Exam question. A is the event that Ona's bus is late, and B is the event that "
        f"Tom's train is late. A and B are independent, with P(A) = {a} and P(B) = {b}. Find "
        "P(A ∪ B), the probability that at least one of the two is late.",
        answer=first + second - both,
        mistakes={
            first + second: "That counts twice the days when both are late. Subtract P(A ∩ B).",
            both: "That is P(A ∩ B): both are late. One of them is enough.",
            first + second - 2 * both: 'That is exactly one. "At least one" includes both.',
            1 - both: "That is the probability that they are not both late.",
        },
        working=f"A and B are independent, so P(A ∩ B) = P(A) × P(B) = {a} × {b} = {a_and_b}.\n"
        f"P(A ∪ B) = P(A) + P(B) − P(A ∩ B) = {a} + {b} − {a_and_b} = {a_or_b}.",
    )


EXERCISES = (
    fit_on,
    suit_and_rank,
    go_on,
    suit_or_rank,
    two_cards_make,
    Choice(
        name="which-are-independent",
        question="One card is picked from a whole pack. Which two events are independent?",
        choices=list(EVENTS),
        answer=next(words for words, pair in EVENTS.items() if independent(*pair)),
        mistakes={
            "It is a heart. It is red.": "If you hear that it is a heart, do you know its colour?",
            "It is a heart. It is a spade.": "Those are mutually exclusive, not independent. If "
            "it is a heart, you know that it is not a spade.",
            "It is a king. It is a picture card.": "Hearing that it is a picture card makes a king "
            "much more likely.",
        },
        working="Half of the pack is red, and half of the kings are red. So hearing that the card "
        "is a king tells you nothing about its colour. In the other pairs, knowing one event "
        "changes the chance of the other.",
    ),
    WriteFunction(
        name="write-chance-of-either",
        question="Python. Write `chance_of_either(cards, suit, rank)`: the chance that one card "
        "picked from `cards` has that suit or that rank. Each card has a `card.suit` such as "
        '`"H"` and a `card.rank` such as `"9"`.',
        answer=chance_of_either,
        cases=[
            (cards, suit, rank)
            for cards in (read_cards("9H 9S KH 6C"), read_cards("AS 7D 7C"), game.pack)
            for suit, rank in (("H", "9"), ("S", "7"), ("D", "Q"))
        ],
        mistakes={
            lambda cards, suit, rank: (
                sum((card.suit == suit) + (card.rank == rank) for card in cards) / len(cards)
            ): "A card with both the suit and the rank is being counted twice.",
            lambda cards, suit, rank: cards.count(rank + suit) / len(cards): 'That is "and". '
            "One of the two is enough.",
            lambda cards, suit, rank: chance_of_either(cards, suit, rank) * len(cards): "That is "
            "the count. Divide it by the number of cards.",
        },
        working="Go through the cards once, and keep each one that passes either test. That way "
        "no card can be counted twice.",
    ),
    late_for_school,
)
