"""Exercises on drawing without replacement."""

from fractions import Fraction

from cardgames import Card, Cards, odds, pack, read_cards
from cardgames.analysis.formatting import figure, percent
from cardgames.classroom.exercises import (
    Choice,
    Number,
    Prediction,
    Probability,
    WriteFunction,
    hands,
    nearest,
    vary,
)


def is_king(card: Card) -> bool:
    """Whether `card` is a king."""
    return card.rank == "K"


def king_next(gone: Cards) -> Fraction:
    """The chance of a king from a pack of 52 without the cards that are `gone`."""
    return odds.count([card for card in pack(52) if card not in gone], 1, is_king)[1]


def chance_of_none(size: int, wanted: int, drawn: int) -> float:
    chance = 1.0
    for gone in range(drawn):
        chance *= (size - wanted - gone) / (size - gone)
    return chance


usual = king_next(Cards())


GONE = "7C 2D KH 9S AS 4H JD 10C 3S QD 8H 5C"
KINDS = {
    "king": is_king,
    "heart": lambda card: card.suit == "H",
    "red card": lambda card: card.suit in ("D", "H"),
    "picture card": lambda card: card.rank in ("J", "Q", "K"),
}


@vary(gone=hands(pack(52), 12) + hands(pack(52), 9) + hands(pack(52), 15))
def after_some_cards(gone: Cards | str = GONE) -> Probability | None:
    seen = read_cards(gone)
    kings, left = 4 - sum(map(is_king, seen)), 52 - len(seen)
    if kings == 0:
        return None
    return Probability(
        name="king-next",
        question=f"These {len(seen)} cards have been turned over from a pack of 52: {seen}. "
        "What is the chance that the next card is a king?",
        answer=king_next(seen),
        mistakes={
            usual: "That is for a full pack. These cards have not been put back.",
            Fraction(4, left): "Look through the cards again. Are all the kings still to come?",
            Fraction(kings, 52): "The number of kings is right. How many cards are left?",
        },
        working=f"{left} cards are left, and they hold {kings} of the 4 kings.",
    )


@vary(size=[52, 36, 32], kind=KINDS.keys())
def two_of_a_kind(size: int = 52, kind: str = "king") -> Probability:
    hits = sum(map(KINDS[kind], pack(size)))
    first = Fraction(hits, size)
    return Probability(
        name="two-kings",
        question=f"You are dealt two cards from a pack of {size}. "
        f"What is the chance of two {kind}s?",
        answer=odds.count(pack(size), 2, KINDS[kind])[2],
        mistakes={
            first**2: f"That is with replacement. The first {kind} stays in your hand.",
            first * 2: "You need the first and the second, so multiply. Adding is for 'or'.",
            first * Fraction(hits - 1, size): f"One {kind} fewer, yes. There is also "
            "one card fewer.",
            first * Fraction(hits, size - 1): f"One card fewer, yes. There is also "
            f"one {kind} fewer.",
        },
        working=f"The first is a {kind} with chance {hits}/{size}. Then {hits - 1} {kind}s are "
        f"left among {size - 1} cards, so multiply by {hits - 1}/{size - 1}.",
    )


@vary(kind=KINDS.keys())
def wait_for_one(kind: str = "heart") -> Number:
    cards = pack(36)
    hits = sum(map(KINDS[kind], cards))
    gap = Fraction(len(cards) - hits, hits + 1)
    return Number(
        name="wait-for-a-heart",
        question=f"The {len(cards)} cards of 101 include {hits} {kind}s. You turn cards over "
        f"until the first {kind}. How many do you turn on average, counting the {kind}?",
        answer=odds.wait(cards, KINDS[kind]).mean,
        unit="cards",
        mistakes={
            Fraction(len(cards), hits): "That is the wait if every miss is put back. Try the "
            f"gaps, and remember that there is one more gap than there are {kind}s.",
            gap: f"That is the first gap. Count the {kind} too.",
        },
        working=f"The {hits} {kind}s cut the other {len(cards) - hits} cards into {hits + 1} "
        f"gaps, of {figure(gap)} cards on average. Add 1 for the {kind} itself.",
    )


@vary(size=[52, 36, 32], kind=KINDS.keys())
def exactly_one(size: int = 32, kind: str = "king") -> Probability:
    is_hit = KINDS[kind]
    hits = sum(map(is_hit, pack(size)))
    counted = odds.count(pack(size), 2, is_hit)
    return Probability(
        name="exactly-one-of-two",
        question=f"A pack of {size} cards has {hits} {kind}s. You are dealt two cards. Draw the "
        f"tree on paper. What is the probability of exactly one {kind}?",
        answer=counted[1],
        mistakes={
            counted[1] / 2: f"That is one path. The {kind} can come first or second.",
            odds.count(pack(size), 2, is_hit, put_back=True)[1]: "That is with replacement. How "
            "many cards are left for the second branch?",
            counted.at_least(1): f"That includes the path with two {kind}s.",
            Fraction(2 * hits, size): "Multiply along each path first. The other card must miss.",
        },
        working=f"Yes then no is {hits}/{size} × {size - hits}/{size - 1}. No then yes is "
        f"{size - hits}/{size} × {hits}/{size - 1}. Add the two paths.",
    )


after_twenty = king_next(Cards(card for card in pack(52) if not is_king(card))[:20])
a_king = odds.count(pack(52), 7, is_king).at_least(1)
SHARES = {"About 30%": 0.3, "About 45%": 0.45, "About 60%": 0.6, "About 90%": 0.9}
PLACES = {"The very first card": 1, "Around card 7": 7, "Around card 13": 13}


def first_king() -> tuple[str, str]:
    """The likeliest place of the first king in a shuffled pack."""
    waits = odds.wait(pack(52), is_king)
    place = max(waits, key=waits.__getitem__)
    return nearest(place, PLACES), f"Card {place}, in {percent(waits[place])} of shuffles"


PREDICTIONS = (
    Prediction(
        name="who-is-right",
        question="Who is right that a king is now more likely than usual?",
        choices=["Only Owl", "Only Wolf", "Both", "Neither"],
        work_out=lambda: (
            "Only Owl" if after_twenty > usual else "Neither",
            f"Owl's chance rises from {percent(usual)} to {percent(after_twenty)}. Wolf's stays "
            f"at {percent(a_king)}.",
        ),
    ),
    Prediction(
        name="after-three-bad",
        question="Three hands in a row had no king. How often does the next hand have one?",
        choices=list(SHARES),
        work_out=lambda: (nearest(a_king, SHARES), f"{percent(a_king)}, as always"),
    ),
    Prediction(
        name="first-king",
        question="You shuffle a pack of 52, and turn cards over until the first king. In which "
        "place is that king most likely to be?",
        choices=[*PLACES, "All places are equally likely"],
        work_out=first_king,
    ),
)


@vary(gone=[8, 12, 16, 24, 30, 36])
def after_misses(gone: int = 20) -> Probability:
    chance = king_next(Cards(card for card in pack(52) if not is_king(card))[:gone])
    return Probability(
        name="king-after-twenty",
        question=f"Owl has turned over {gone} cards from a pack of 52, and none was a king. What "
        "is the probability that the next card is a king?",
        answer=chance,
        mistakes={
            usual: "That is for a full pack. How many cards are left?",
            Fraction(4, gone): "Divide by the cards that are left, not by those that have gone.",
            chance / 4: "That is for one king. How many kings are left?",
        },
        working=f"All the kings are among the 52 − {gone} cards that are left.",
    )


WORDS = {1: "one king", 2: "two kings", 3: "three kings", 4: "Four", 6: "Six", 9: "Nine"}


@vary(misses=[4, 6, 9], kings=[1, 3])
def is_it_due(misses: int = 6, kings: int = 2) -> Choice:
    shuffled = "The pack has just been shuffled, after five deals in which you got no king."
    missed = f"{WORDS[misses]} cards have been turned over, and none was a king."
    half_way = f"Half of the pack has been turned over, with {WORDS[kings]} in it."
    chances = {shuffled: usual, missed: Fraction(4, 52 - misses), half_way: Fraction(4 - kings, 26)}
    answer = max(chances, key=chances.__getitem__)
    hints = {
        shuffled: "That is the gambler's fallacy. The shuffle puts every card back.",
        missed: "That does raise the chance. Work out the fraction for the half pack too.",
        half_way: "Fewer cards are left, but fewer kings too. Work out the fraction.",
    }
    return Choice(
        name="is-it-due",
        question="A pack has 52 cards. When is the next card most likely to be a king?",
        choices=list(chances),
        answer=answer,
        mistakes={choice: hint for choice, hint in hints.items() if choice != answer},
        working=f"After a shuffle it is 4/52, or {percent(usual)}, whatever came before. Half way "
        f"it is {4 - kings}/26, or {percent(chances[half_way])}. After {misses} misses it is "
        f"4/{52 - misses}, or {percent(chances[missed])}.",
    )


@vary(red=range(4, 9), blue=range(3, 7))
def two_socks(red: int = 5, blue: int = 3) -> Probability | None:
    if red == blue:
        return None
    size = red + blue
    pairs, reds, blues = size * (size - 1), red * (red - 1), blue * (blue - 1)
    return Probability(
        name="exam-two-socks",
        question=f"Exam question. A drawer holds {red} red socks and {blue} blue socks. Ona takes "
        "two socks at random, one after the other, without replacement. Find the probability "
        "that they are the same colour.",
        answer=Fraction(reds + blues, pairs),
        mistakes={
            Fraction(red**2 + blue**2, size**2): "That is with replacement. The first sock stays "
            "out of the drawer.",
            Fraction(reds, pairs): "That is two red socks. Which other path gives a match?",
            Fraction(reds + blues, size**2): "One sock of that colour fewer, yes. There is also "
            "one sock fewer in all.",
            Fraction(reds * blues, pairs**2): "Multiply along each path, but add the two paths.",
        },
        working="Let A be the event that the first sock is red, and B that the second is red. "
        "P(B | A) is the probability of B once A has happened.\n"
        f"P(A ∩ B) = P(A) × P(B | A) = {red}/{size} × {red - 1}/{size - 1} = {reds}/{pairs}.\n"
        f"In the same way, P(both blue) = {blue}/{size} × {blue - 1}/{size - 1} = {blues}/{pairs}."
        f"\nThe two paths are mutually exclusive, so add them: {reds + blues}/{pairs}.",
    )


EXERCISES = (
    after_misses,
    exactly_one,
    after_some_cards,
    two_of_a_kind,
    is_it_due,
    wait_for_one,
    WriteFunction(
        name="write-chance-of-none",
        question="Python. A pack has `size` cards, and `wanted` of them are the ones you want. "
        "Write `chance_of_none(size, wanted, drawn)`: the chance that a hand of `drawn` cards has "
        "none of them.",
        answer=chance_of_none,
        cases=[(52, 4, 1), (52, 4, 2), (52, 4, 7), (52, 8, 7), (35, 14, 5), (5, 2, 4)],
        mistakes={
            lambda size, wanted, drawn: (1 - wanted / size) ** drawn: "That puts each card back. "
            "After every card, the top and the bottom of the fraction both go down by 1.",
            lambda *case: 1 - chance_of_none(*case): "That is the chance of at least one.",
        },
        working="Multiply one fraction for each card: the misses that are left, over the cards "
        "that are left.",
    ),
    two_socks,
)
