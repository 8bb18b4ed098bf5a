"""Exercises on the rules of Eleven and a Half."""

from collections.abc import Callable

from cardgames import Card, Cards, ElevenAndAHalf, Move, odds, read_cards
from cardgames.analysis.formatting import figure, percent
from cardgames.classroom.exercises import (
    Count,
    Number,
    Prediction,
    WhichCards,
    WhichMove,
    WriteFunction,
    hands,
    nearest,
    playable,
    vary,
)

game = ElevenAndAHalf()


def trick_cost(cards: Cards) -> int:
    return sum(game.penalty(card) for card in cards)


def each(rule: Callable[[Card], float], cards: Cards) -> str:
    """What `rule` gives for each of the `cards`, written as a sum."""
    return " + ".join(figure(rule(card)) for card in cards)


@vary(total=range(6, 11), hand=hands(game.pack, 7))
def may_play(total: int = 8, hand: Cards | str = "4S 5H JC QD KS AH 9C") -> WhichCards:
    deal = game.position(hand, total=total, seed=1)
    held, fit = deal.hands[0], playable(deal)
    return WhichCards(
        name="eleven-may-play",
        question=f"Eleven and a Half. The total is {total} and you hold {held}. "
        "Which cards may you play?",
        answer=fit,
        deal=deal,
        mistakes={
            Cards(card for card in fit if total + game.value(card) < 12): "A card that makes "
            "exactly 12 fits too, even if you do not want to play it.",
            Cards(card for card in fit if card.rank not in ("K", "Q")): "What do a king and a "
            "queen add to the total?",
            Cards(card for card in held if card in fit or card.rank == "J"): "One picture card is "
            "not like the others. What does a jack add?",
        },
        working=f"There is room for {12 - total} more. A king adds 0, a queen ½, an ace 1 and a "
        "jack 11. A card that makes exactly 12 still fits.",
    )


@vary(table=hands("2C 2S 3C 3H 4D 5S 6H AS AD QH QC KD KS", 5))
def add_up(table: Cards | str = "QH 3C KD AS 6H") -> Number | None:
    cards = read_cards(table)
    total, ranks = sum(map(game.value, cards)), [card.rank for card in cards]
    if total >= 12:
        return None
    return Number(
        name="eleven-total",
        question=f"Eleven and a Half. The table holds {cards}. What is the total?",
        answer=total,
        mistakes={
            total - ranks.count("Q") / 2: "A king adds nothing, but a queen adds a little.",
            total + 10 * ranks.count("A"): "An ace is 1 in this game. It is the jack that is 11.",
            trick_cost(cards): "That is what these cards cost. What do they add up to?",
        },
        working=f"A queen is ½, a king 0 and an ace 1: {each(game.value, cards)}.",
    )


@vary(
    others=["7S KD 3C", "4H 6C", "KS 5D 2H 3S", "KH 8C KC 2D", "10D KS", "9C AD", "KC KH KS 6D 4S"]
)
def take_the_trick(others: str = "7S KD 3C") -> Number:
    trick = read_cards([others, "AH QS QD"])
    return Number(
        name="eleven-trick",
        question=f"Eleven and a Half. The table holds {trick[:-1]}, and you have to play "
        f"{trick[-1:]}. That makes 12. How many penalty points do you get?",
        answer=trick_cost(trick),
        unit="points",
        mistakes={
            12: "That is the total. A card's cost is not always what it adds.",
            trick_cost(trick[:-1]): "Your own card is part of the trick too.",
            sum(map(ElevenAndAHalf(ace_penalty=20).penalty, trick)): "An ace costs only 1.",
        },
        working=f"Kings and queens cost 20 each, and an ace 1: {each(game.penalty, trick)}.",
    )


a_king = odds.count(game.pack, game.hand_size, lambda card: card.rank == "K").at_least(1)
HOW_OFTEN = {f"About {n} hands in 100": n / 100 for n in (10, 25, 45, 70)}

PREDICTIONS = (
    Prediction(
        name="king-in-seven",
        question="You get seven cards from a pack of 52. How often is there a king among them?",
        choices=list(HOW_OFTEN),
        work_out=lambda: (nearest(a_king, HOW_OFTEN), f"{percent(a_king)} of hands"),
    ),
)


NAMES = ("twos", "threes", "fours", "fives", "sixes", "sevens")
TOO_BIG = {2: "three", 3: "four", 4: "five", 5: "six", 6: "seven"}


@vary(room=TOO_BIG.keys())
def pack_fits(room: int = 4) -> Count:
    total, size = 11.5 - room, len(game.pack)
    fit = sum(not game.refusal(card, total) for card in game.pack)
    *smaller, largest = ("queens", "aces", *NAMES[: room - 1])
    return Count(
        name="eleven-pack-fits",
        question=f"Eleven and a Half. The total is {figure(total)}. How many of the cards in a "
        "whole pack fit, out of how many?",
        answer=(fit, size),
        mistakes={
            (fit // 4, size): "Each of those comes in four suits.",
            (fit - 8, size): "Did you count the kings and the queens?",
            (fit + 4, size): f"That is four too many. Does a {TOO_BIG[room]} fit? Does a jack?",
        },
        working=f"There is room for {room}½ more. Kings, {', '.join(smaller)} and {largest} fit, "
        "and each comes in four suits.",
    )


NUMBERS = {3: "three", 4: "four", 5: "five", 6: "six"}


@vary(table=["2C 3D", "2C 4D", "3C 5D"], suit=["H", "D"])
def trap(table: str = "3C 4D", suit: str = "S") -> WhichMove | None:
    total = int(sum(map(game.value, read_cards(table))))
    to_11, to_12 = f"{11 - total}{suit}", f"{12 - total}C"
    if to_11 in table:
        return None
    deal = game.position(f"2H {to_11} {to_12} KD", table, others=["AD 6S 9H"], seed=1)

    def traps(move: Move) -> bool:
        after = deal.play(move)
        return after.turn == 1 and all(after.play(reply).scores[1] for reply in after.legal_moves)

    (answer,) = filter(traps, deal.legal_moves)
    return WhichMove(
        name="eleven-trap",
        question=f"Eleven and a Half. The total is {total} and you hold {deal.hands[0]}. You know "
        f"that the next player holds {deal.hands[1]}. Which card makes them take the trick at "
        "once?",
        answer=answer,
        deal=deal,
        mistakes={
            to_12: "That makes 12, so you would take the trick yourself.",
            "2H": f"That makes {total + 2}. Their ace then makes {total + 3}, which is safe.",
            "KD": f"That leaves {total}. Their ace then makes {total + 1}, which is safe.",
        },
        working=f"The {NUMBERS[11 - total]} makes 11. Then only their ace fits, so they must play "
        "it and make 12.",
    )


EXERCISES = (
    pack_fits,
    may_play,
    add_up,
    take_the_trick,
    trap,
    WriteFunction(
        name="write-trick-cost",
        question="Python. Write `trick_cost(cards)`, which returns the penalty for taking those "
        "cards in Eleven and a Half. `game.penalty(card)` is what one card costs.",
        answer=trick_cost,
        cases=[(read_cards(cards),) for cards in ("5S 7H", "JD AC", "KS 10H 2D", "JH QS KD QC")],
        mistakes={
            lambda cards: sum(map(game.value, cards)): "That is what the cards add to the total. "
            "Use `game.penalty`, not `game.value`.",
            lambda cards: game.penalty(cards[0]): "That is the first card alone. Is your `return` "
            "inside the loop?",
            lambda cards: game.penalty(cards[-1]): "That is the last card alone. Add each cost "
            "to those before it, with `+=`.",
        },
        working="Ask what each card costs, and add up the answers. A loop with `+=` is as good.",
    ),
)
