"""Exercises on Eleven and a Half with jokers and trumps."""

from fractions import Fraction

from cardgames import Card, Cards, ElevenAndAHalf, bots, odds, pack, read_cards, simulate
from cardgames.analysis.formatting import figure
from cardgames.classroom.exercises import (
    Count,
    Number,
    Prediction,
    Probability,
    WhichCards,
    WriteFunction,
    hands,
    nearest,
    playable,
    vary,
)

game = ElevenAndAHalf(jokers=2, trumps="last")


def cost(card: Card, trumps: str) -> int:
    if card.suit == trumps:
        return 2 * game.penalty(card)
    return game.penalty(card)


@vary(table=["9H JK KH", "4H 3C JK", "KH 2D 6H JK", "AH 5S JK KD", "7H JK KC", "QH 8D 2H JK"])
def trump_trick(table: str = "9H JK KH") -> Number:
    deal = ElevenAndAHalf(jokers=2, trumps="first").position("QS 5D", table=table, seed=1)
    trick = [*deal.table, Card("QS")]
    plain, paid = sum(map(game.penalty, trick)), deal.play("QS").scores[0]
    return Number(
        name="trumps-trick",
        question=f"Eleven and a Half. Hearts are trumps, the table holds {deal.table}, and you "
        "make 12 with Q♠. What does the trick cost you?",
        answer=paid,
        unit="points",
        mistakes={
            plain: "That is its cost without trumps. Look for the hearts.",
            2 * plain: "Only the hearts are doubled, not the whole trick.",
            paid + game.penalty(Card("JK")): "A joker has no suit, so it is never a trump.",
            paid - game.penalty(Card("QS")): "Your own queen is part of the trick too.",
        },
        working="Hearts are doubled, and the other cards are not: "
        + " + ".join(str(cost(card, "H")) for card in trick)
        + ".",
    )


@vary(size=[52, 36, 32], jokers=[2, 3, 4])
def hearts_are_trumps(size: int = 52, jokers: int = 2) -> Probability:
    how_many = {2: "two", 3: "three", 4: "four"}[jokers]
    return Probability(
        name="trumps-hearts",
        question=f"Eleven and a Half. You add {how_many} jokers to a pack of {size}, and the first "
        "card shows trumps. Before anyone has seen a card, what is the chance that hearts will "
        "be trumps?",
        answer=odds.count(pack(size, jokers), 1, lambda card: card.suit == "H")[1],
        mistakes={
            Fraction(1, 4): "That would be right without jokers. How many cards are there now?",
            Fraction(size // 4 + jokers, size + jokers): "A joker does not count as a heart: it "
            "means no trumps.",
        },
        working=f"Each of the {size + jokers} cards is as likely to be turned up as any other, "
        f"and {size // 4} of them are hearts.",
    )


@vary(jokers=[2, 3, 4, 6, 8])
def pack_fits(jokers: int = 4) -> Count:
    cards = pack(52, jokers)
    fit = sum(not game.refusal(card, 11.5) for card in cards)
    return Count(
        name="jokers-pack-fits",
        question=f"Eleven and a Half. You add {jokers} jokers to a pack of 52. How many of the "
        "cards fit on a total of 11½, out of how many?",
        answer=(fit, len(cards)),
        mistakes={
            (fit, 52): "The jokers make the pack bigger too.",
            (fit - jokers, len(cards)): "Kings, queens and jokers all fit.",
        },
        working=f"The 4 kings, the 4 queens and the {jokers} jokers fit. The pack has 52 + "
        f"{jokers} cards.",
    )


# How many more points trumps add than jokers.
COSTLIER = {"Two jokers": -10, "Trumps": 10, "About the same": 0}


def jokers_or_trumps() -> tuple[str, str]:
    plain, jokers, trumps = (
        simulate(rules, bots.greedy, deals=5000, seed=1).scores[:, 0].mean()
        for rules in (ElevenAndAHalf(), ElevenAndAHalf(jokers=2), ElevenAndAHalf(trumps="last"))
    )
    return nearest(trumps - jokers, COSTLIER), (
        f"Trumps add {trumps - plain:.0f} points a deal and two jokers {jokers - plain:.0f}, "
        "in 5,000 deals of greedy bots"
    )


PREDICTIONS = (
    Prediction(
        name="jokers-or-trumps",
        question="Which adds more penalty points to a deal: two jokers, or trumps?",
        choices=list(COSTLIER),
        work_out=jokers_or_trumps,
    ),
)


@vary(others=hands("KS KH KD QH QS QC AD AS 2C 2H 3D", 4))
def on_a_joker(others: Cards | str = "KS QH AD 2C") -> WhichCards | None:
    held = read_cards(others)
    ranks = [card.rank for card in held]
    if ranks.count("K") != 1 or ranks.count("Q") != 1:
        return None
    deal = game.position(["JK", *held], table="3S JK", seed=1)
    fit = playable(deal)
    return WhichCards(
        name="jokers-may-play",
        question=f"Eleven and a Half with jokers. The table holds {deal.table} and you hold "
        f"{deal.hands[0]}. Which cards may you play? Write JK for a joker.",
        answer=fit,
        deal=deal,
        mistakes={
            Cards(card for card in fit if card != "JK"): "One more card always fits, whatever the "
            "total.",
            Cards(card for card in fit if card.rank != "Q"): "Those are the safe cards. One more "
            "fits, though it takes the trick.",
            deal.hands[0]: "The total is not 3. What did the joker on the table do to it?",
        },
        working="The joker on the table made the total 11½. Your king and your joker leave it "
        "there, and your queen makes 12. The other two cards would go above 12.",
    )


@vary(played=["3C JK QD 4H 2S", "5H JK KD QS 7C", "JK QC 2D AH QH", "4D JK JK QH 8S KC"])
def after_jokers(played: str = "6C JK KD JK") -> Number:
    cards, totals = read_cards(played), [0.0]
    for card in cards:
        totals.append(game.total_after(card, totals[-1] % 12))
    plain = sum(game.value(card) for card in cards if card != "JK")
    taken = "Whoever makes 12 takes the trick, and the next card starts from 0. " * (12 in totals)
    return Number(
        name="jokers-total",
        question=f"Eleven and a Half with jokers. The cards {cards} were played, in that order. "
        "What is the total?",
        answer=totals[-1],
        mistakes={
            plain: "A joker does change the total.",
            plain + 11.5 * cards.count("JK"): "A joker does not add 11½. It makes the total 11½.",
        },
        working=f"A joker makes the total 11½, and a king adds nothing. {taken}Card by card, the "
        f"total is {', '.join(map(figure, totals[1:]))}.",
    )


EXERCISES = (
    pack_fits,
    on_a_joker,
    after_jokers,
    trump_trick,
    hearts_are_trumps,
    WriteFunction(
        name="write-trump-cost",
        question="Python. Write `cost(card, trumps)`, which returns what one card costs in Eleven "
        'and a Half. `trumps` is "C", "D", "H" or "S", and so is `card.suit`. '
        "`game.penalty(card)` is the plain cost.",
        answer=cost,
        cases=[(card, suit) for card in dict.fromkeys(game.pack) for suit in "HS"],
        mistakes={
            lambda card, trumps: game.penalty(card): "No card was doubled. Compare `card.suit`, "
            "not the whole card, with `trumps`.",
            lambda card, trumps: 2 * game.penalty(card): "Every card was doubled. Only trumps are.",
            lambda card, trumps: cost(card, "H"): "Hearts are not always trumps. Use `trumps`.",
        },
        working="A trump costs twice its plain cost. A joker's suit is None, which is never "
        "trumps, so it needs no line of its own.",
    ),
)
