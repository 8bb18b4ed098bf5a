"""Exercises on the rules of Obstacle Race."""

from collections import Counter
from fractions import Fraction

from cardgames import Card, Cards, ObstacleRace, bots, odds, simulate
from cardgames.analysis.formatting import figure
from cardgames.classroom.exercises import (
    Number,
    Prediction,
    Probability,
    WhichCards,
    WhichMove,
    WriteFunction,
    hands,
    vary,
)

game = ObstacleRace()


def track(obstacles: tuple[int, ...] = game.obstacles) -> str:
    """The words that begin each question."""
    return f"Obstacle Race. The obstacles are {', '.join(map(str, obstacles))}."


def jumps(before: int, after: int) -> int:
    low, high = min(before, after), max(before, after)
    return sum(low < obstacle < high for obstacle in game.obstacles)


@vary(total=[51, 62, 73, 84, 95, 107], hand=hands(game.pack, 6))
def stay_safe(total: int = 84, hand: Cards | str = "AS JH KC 7D 9H QS") -> WhichCards | None:
    deal = game.position(hand, total=total, seed=1)
    scored = [(move.card, deal.play(move).scores[0]) for move in deal.legal_moves if move.card]
    safe = Cards(dict.fromkeys(card for card, points in scored if points >= 0))
    landing = Cards(card for card, points in scored if points > 0)
    if len(safe) == len(deal.hands[0]):
        return None
    ahead = min(obstacle for obstacle in game.obstacles if obstacle > total)
    return WhichCards(
        name="race-stay-safe",
        question=f"{track()} The total is {total} and you hold {deal.hands[0]}. "
        "Which cards can you play without losing a point?",
        answer=safe,
        mistakes={
            Cards(card for card in safe if card not in landing): "Landing on an obstacle is not "
            f"jumping it. Can you make {ahead}?",
            landing: "Landing gains a point. Which other cards simply lose nothing?",
            Cards(card for card in safe if card.rank != "Q"): "Try a queen, up or down. Does it "
            "cross an obstacle?",
        },
        working=f"The next obstacle is {ahead}, so a card that adds up to {ahead - total} stops "
        "before it or lands on it. A bigger card jumps it.",
    )


@vary(total=range(55, 64), obstacles=[(59, 62, 65, 68), (55, 61, 63, 64, 70), (60, 66, 67, 69)])
def can_land(total: int = 58, obstacles: tuple[int, ...] = game.obstacles) -> Probability | None:
    def lands(card: Card) -> bool:
        return any(total + amount in obstacles for amount in game.amounts(card))

    cards = list(filter(lands, game.pack))
    if not cards:
        return None
    ranks = ", ".join(dict.fromkeys(card.rank for card in cards))
    mistakes = {
        Fraction(len(cards), 52): "The right cards, but this game has a smaller pack.",
        Fraction(len(cards) // 4, 32): "You have counted ranks. Each rank comes in four suits.",
    }
    if len(cards) > 4:
        mistakes[Fraction(4, 32)] = "That is one rank. Try the others, and a queen going down."
    return Probability(
        name="race-can-land",
        question=f"{track(obstacles)} The total is {total}. Take one card at random from a whole "
        f"pack of {len(game.pack)}. What is the chance that it can land on an obstacle?",
        answer=odds.count(game.pack, 1, lands)[1],
        mistakes=mistakes,
        working=f"Try each rank, and the queen going down too. These land: {ranks}. A rank has "
        f"4 cards, so that is {len(cards)} of the {len(game.pack)}.",
    )


GAINS = ("Less than 1 point", "1 to 3 points", "More than 3 points")
HARDEST = (*map(str, game.obstacles[1:]), "All about the same")


def thinking_helps() -> tuple[str, str]:
    greedy, random = (
        simulate(game, [bot] + [bots.random] * 3, deals=5000, seed=1).scores[:, 0].mean()
        for bot in (bots.greedy, bots.random)
    )
    gain = float(greedy - random)
    return GAINS[(gain >= 1) + (gain > 3)], f"{gain:.1f} points a deal, in 5,000 deals of each"


def hardest_obstacle() -> tuple[str, str]:
    moves = simulate(game, bots.careful, deals=1000, seed=1).trace()
    steps = zip(moves.before.tolist(), moves.total.tolist(), strict=True)
    jumped = Counter(place for step in steps for place in game.jumped(*step))
    [(place, times)] = jumped.most_common(1)
    return figure(place), f"{figure(place)} is jumped {times} times in 1,000 deals of careful bots"


PREDICTIONS = (
    Prediction(
        name="thinking-helps",
        question="On average, how much more does the greedy bot score in a deal than the random "
        "bot?",
        choices=GAINS,
        work_out=thinking_helps,
    ),
    Prediction(
        name="hardest-obstacle",
        question="Four careful bots play Obstacle Race. Which obstacle do they jump most often?",
        choices=HARDEST,
        work_out=hardest_obstacle,
    ),
)


@vary(behind=[55, 77, 88], queen=["QS", "QD", "QC"])
def score_now(behind: int = 66, queen: str = "QH") -> WhichMove:
    total, ahead = behind + 3, behind + 11
    deal = game.position(f"{queen} 7C 9S KD", total=total, seed=1)
    look_back = "Is there an obstacle behind you?"
    return WhichMove(
        name="race-score-now",
        question=f"{track()} The total is {total} and you hold {deal.hands[0]}. Which move gains "
        "a point?",
        answer=max(deal.legal_moves, key=lambda move: deal.play(move).scores[0]),
        deal=deal,
        mistakes={
            f"{queen}+3": f"That makes {total + 3}. The queen has another way to go.",
            "7C": f"That makes {total + 7}, not {ahead}. {look_back}",
            "9S": f"That makes {total + 9}, and jumps {ahead}. {look_back}",
        },
        working=f"Nothing you hold reaches {ahead} exactly, but {total} − 3 = {behind}. Landing "
        "counts going down.",
    )


@vary(start=[(48, 55), (52, 56), (45, 53)], middle=[(64, 73), (85, 95)], end=[120, 122, 123])
def deal_score(
    start: tuple[int, int] = (48, 55), middle: tuple[int, int] = (64, 73), end: int = 121
) -> Number:
    first, jump, last = (game.points(*step) for step in (start, middle, (113, end)))
    if end > 120:
        mistakes = {
            first + jump: "The last card went above 120, and that is not free.",
            first + jump + jump: "Going above 120 costs more than jumping an obstacle.",
        }
    else:
        mistakes = {first + jump + 1: "Making exactly 120 gains more than an obstacle does."}
    mistakes[first + last] = f"Is there an obstacle between {middle[0]} and {middle[1]}?"
    mistakes[first + jump - last] = "Check the sign. Only exactly 120 gains 3."
    return Number(
        name="race-score",
        question=f"{track()} In one deal you take the total from {start[0]} to {start[1]}, later "
        f"from {middle[0]} to {middle[1]}, and finally from 113 to {end}. Your other cards score "
        "nothing. What is your score for the deal?",
        answer=first + jump + last,
        unit="points",
        mistakes=mistakes,
        working="Landing on an obstacle gains 1, and jumping one loses 1. Exactly 120 gains 3, and "
        f"going above it loses 3. So your moves score {figure(first)}, {figure(jump)} and "
        f"{figure(last)}.",
    )


EXERCISES = (
    score_now,
    stay_safe,
    deal_score,
    can_land,
    WriteFunction(
        name="write-jumps",
        question="Python. Write `jumps(before, after)`, which returns how many obstacles are "
        "jumped when the total of an Obstacle Race goes from `before` to `after`. "
        "They are in `game.obstacles`.",
        answer=jumps,
        cases=[(before, before + step) for before in range(48, 70) for step in (-3, 1, 4, 10)],
        mistakes={
            lambda before, after: jumps(before, after) * (before < after): "It works going up. "
            "But a queen can jump backwards, and then `after` is the smaller number.",
            lambda before, after: sum(before <= place <= after for place in game.obstacles): "To "
            "land on an obstacle, or to leave one, is not to jump it. Use `<` and not `<=`.",
        },
        working="Put the two totals in order, then count the obstacles that lie between them.",
    ),
)
