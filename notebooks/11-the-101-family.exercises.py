"""Exercises on the relatives of 101."""

from typing import Any

from cardgames import (
    Bridge125,
    Card,
    Cards,
    Deal,
    HundredAndOne,
    Pentagon,
    bots,
    read_cards,
    simulate,
)
from cardgames.analysis.formatting import percent
from cardgames.classroom.exercises import (
    Choice,
    Number,
    Prediction,
    WhichCards,
    WriteFunction,
    hands,
    nearest,
    playable,
    vary,
)
from cardgames.games.shedding import Shedding

family: dict[str, Shedding[Any]] = {
    "101": HundredAndOne(2),
    "Pentagon": Pentagon(2),
    "Bridge 125": Bridge125(2),
}


def answers(game: Any, top: Card) -> int:
    others = [card for card in game.pack if card != top]
    return sum(game.refusal(card, top, None) is None for card in others)


def offered(game: Shedding[Any], hand: Cards | str) -> Deal:
    """A position of `game` in which `hand` must answer the ten of hearts."""
    return game.position(hand, table="10H", seed=1)


HAND = "10S 7H QC JD AH"
HANDS = hands([card for card in Pentagon().pack if card != "10H"], 6)


@vary(hand=HANDS)
def in_pentagon(hand: Cards | str = HAND) -> WhichCards:
    deal = offered(Pentagon(), hand)
    return WhichCards(
        name="pentagon-may-play",
        question=f"Pentagon for two. The top card is {deal.table} and you hold {deal.hands[0]}. "
        "Which cards may you play?",
        answer=playable(deal),
        deal=deal,
        mistakes={
            playable(offered(HundredAndOne(), hand)): "That would be right in 101. In Pentagon "
            "only sixes match by rank.",
            Cards(card for card in playable(deal) if card.rank != "Q"): "Pentagon has a wild "
            "card, just as 101 has.",
        },
        working="You must play the same suit, so any heart fits. A queen goes on anything.",
    )


@vary(hand=HANDS)
def in_bridge(hand: Cards | str = HAND) -> WhichCards:
    deal = offered(Bridge125(), hand)
    return WhichCards(
        name="bridge-may-play",
        question=f"Bridge 125. The top card is {deal.table} and you hold {deal.hands[0]}. "
        "Which cards may you play?",
        answer=playable(deal),
        deal=deal,
        mistakes={
            playable(offered(HundredAndOne(), hand)): "That would be right in 101. Which rank is "
            "wild in Bridge 125?",
            Cards(card for card in playable(deal) if card.rank != "10"): "Unlike Pentagon, Bridge "
            "125 lets you match the rank.",
        },
        working="A heart matches the suit and a ten the rank. Jacks are wild, and queens plain.",
    )


CHANGES = {"About the same": 1, "About two thirds as long": 2 / 3, "About a third as long": 1 / 3}


def length(game: Shedding[Any]) -> float:
    return float(simulate(game, bots.greedy, deals=5000, seed=1).moves.mean())


def longest() -> tuple[str, str]:
    moves = {name: length(game) for name, game in family.items()}
    words = ", ".join(f"{mean:.0f} in {name}" for name, mean in moves.items())
    return max(moves, key=moves.__getitem__), f"Mean moves in 5,000 deals: {words}"


def by_rank() -> tuple[str, str]:
    old, new = length(Pentagon()), length(Pentagon(by_rank=True))
    return nearest(new / old, CHANGES), f"From {old:.0f} moves to {new:.0f}, in 5,000 deals"


def most_skill() -> tuple[str, str]:
    shares = {}
    for name, game in family.items():
        won = simulate(game, [bots.greedy, bots.random], deals=5000, seed=1).wins
        shares[name] = won[won.any(axis=1), 0].mean()
    best = max(shares, key=shares.__getitem__)
    return best, f"In 5,000 deals of {best}, greedy has {percent(shares[best], 0)} of the wins"


PREDICTIONS = (
    Prediction(
        name="longest-relative",
        question="With two players, which game takes the most moves to finish a deal?",
        choices=list(family),
        work_out=longest,
    ),
    Prediction(
        name="pentagon-by-rank",
        question="How long will a deal of Pentagon be, if the same rank fits too?",
        choices=list(CHANGES),
        work_out=by_rank,
    ),
    Prediction(
        name="most-skill",
        question="In which game does the greedy bot beat a random player most often?",
        choices=list(family),
        work_out=most_skill,
    ),
)


@vary(cards=hands([card for card in Pentagon().pack if card.rank not in ("J", "Q")], 3))
def dearest(cards: Cards | str = "QS 9H 8C") -> Choice | None:
    hand = read_cards(cards)
    costs = {name: sum(map(game.penalty, hand)) for name, game in family.items()}
    answer, second, _ = sorted(costs, key=costs.__getitem__, reverse=True)
    if costs[answer] == costs[second]:
        return None
    hints = dict.fromkeys(costs, "Look up each card in each game, and add up the costs.")
    if "QS" in hand:
        hints["101"] = "The eight does cost most in 101. But look up what the queen costs in each."
        hints["Bridge 125"] = "The queen costs more there than in 101, but even more elsewhere."
    return Choice(
        name="family-dearest",
        question=f"Someone goes out while you hold {hand}. In which game do you pay most?",
        choices=tuple(family),
        answer=answer,
        mistakes={name: hint for name, hint in hints.items() if name != answer},
        working="You pay " + ", ".join(f"{cost} in {name}" for name, cost in costs.items()) + ".",
    )


@vary(held=["KS JD", "AS AD JC", "8S JH", "AC QD JS", "10C KD JD"])
def stakes(held: str = "AS JD") -> Number:
    # Seat 2 holds the rest of the pack, so the seven's draw renews the stock.
    size, game = len(read_cards(held)), Bridge125()
    deal = game.position("7H", "9H", 1, others=[held], hand_sizes=[1, size, 34 - size]).play("7H")
    hand, score = deal.hands[1], deal.scores[1]
    return Number(
        name="bridge-stakes",
        question=f"Bridge 125. The deal ends with {hand} in your hand, and the stock was renewed "
        "once. What do you pay?",
        answer=score,
        unit="points",
        mistakes={
            score // 2: "That is the cost of the cards. What does a renewed stock do to it?",
            score + 20: "A jack costs 20 only in a hand of nothing but jacks.",
        },
        working=", ".join(f"{card.label} costs {game.penalty(card)}" for card in hand)
        + ". One renewal doubles the sum.",
    )


EXERCISES = (
    in_pentagon,
    in_bridge,
    dearest,
    stakes,
    WriteFunction(
        name="write-answers",
        question="Python. Write `answers(game, top)`, which counts the other cards of `game.pack` "
        "that may go on `top` in a game of the 101 family. "
        "`game.refusal(card, top, None)` is None if the card may go there.",
        answer=answers,
        cases=[(game, Card(top)) for game in family.values() for top in ("9H", "6S", "KD")],
        mistakes={
            lambda game, top: answers(game, top) + 1: "One too many. The top card is in "
            "`game.pack` too, and it cannot go on itself.",
            lambda game, top: len(game.pack) - 1 - answers(game, top): "Those are the cards that "
            "are refused. Count the others.",
        },
        working="Leave out the top card itself, and count those that are not refused. Try it on "
        "9♥ in each game, and you will see why Pentagon takes so long.",
    ),
)
