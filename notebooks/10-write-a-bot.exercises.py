"""Exercises on writing bots, and on telling skill from luck."""

from collections.abc import Callable
from fractions import Fraction

from cardgames import ElevenAndAHalf, Move, View, bots, compare, odds
from cardgames.analysis.formatting import figure, percent
from cardgames.classroom.exercises import (
    Choice,
    Number,
    Prediction,
    Probability,
    WhichMove,
    WriteBot,
    nearest,
    vary,
)

game = ElevenAndAHalf()


def challenger(view: View) -> Move:
    def mark(move: Move) -> float:
        if move.card is None:  # a pass
            return 100
        total = game.total_after(move.card, view.total)
        if total == 12:
            return -100
        return total + 20 * (move.card.rank in ("Q", "A", "2"))

    return max(view.legal_moves, key=mark)


def spends(rank: str) -> Callable[[View], Move]:
    """The bot that plays `rank` whenever that is safe, and otherwise plays as greedy does."""

    def bot(view: View) -> Move:
        usual = bots.greedy(view)
        safe = [
            move
            for move in view.legal_moves
            if move.card and move.rank == rank and game.total_after(move.card, view.total) < 12
        ]
        return safe[0] if safe and usual.card else usual

    return bot


READINGS = ("Your bot is better.", "The bots are equally good.", "These deals cannot tell.")
BETTER, EQUAL, CANNOT_TELL = READINGS


@vary(deals=range(3, 9))
def lucky_run(deals: int = 5) -> Probability:
    wins, most = odds.binomial(deals, 1 / 2), deals - 1
    return Probability(
        name="four-of-five",
        question=f"Two equally good bots play {deals} deals, with no ties. What is the chance "
        f"that yours wins at least {most} of them?",
        answer=wins.at_least(most),
        mistakes={
            wins[most]: f'"At least {most}" includes winning all {deals}.',
            Fraction(1, 2) ** most: f"That is winning the first {most}. The loss could come "
            "anywhere.",
            Fraction(2, len(wins)): "The numbers of wins are not equally likely. Count the "
            "sequences, such as win, win, lose, win and so on.",
            2 * wins.at_least(most): "That is the chance that either bot does it. We want just "
            "yours.",
        },
        working=f"There are {' × '.join('2' * deals)} = {2**deals} equally likely sequences. In "
        f"{deals} of them your bot wins exactly {most} deals, and in one it wins all {deals}.",
    )


@vary(deals=[50, 100, 200, 300, 500], wanted=[2, 3, 5])
def deals_needed(deals: int = 100, wanted: int = 2) -> Number:
    reach = 4 * wanted
    return Number(
        name="how-many-deals",
        question=f"With {deals} deals, an interval goes {reach} points to each side. Playing 4 "
        "times as many deals halves that distance. How many deals in all would bring it down to "
        f"{wanted} points?",
        answer=deals * Fraction(reach, wanted) ** 2,
        unit="deals",
        mistakes={
            deals * 4: f"That halves it once, to {reach // 2} points. Halve it again.",
            deals * 8: "It must be halved twice, and each halving multiplies the deals by 4.",
        },
        working=f"From {reach} to {wanted} is two halvings, so you need {deals} × 4 × 4 deals.",
    )


seven_of_ten = odds.binomial(10, 1 / 2).at_least(7)
ONE_IN = {f"About 1 time in {n}": 1 / n for n in (100, 20, 6, 2)}
HOW_MANY = ("None", "One", "Two", "All three")
REMATCHES = {f"About {wins}": wins for wins in (10, 25, 45)}


def ideas_that_win() -> tuple[str, str]:
    def beats_greedy(rank: str) -> bool:
        both = compare(game, {"idea": spends(rank), "greedy": bots.greedy}, 2000, seed=1)
        return both.lead("idea", "greedy").low > 0

    winners = [name for name in ("kings", "queens", "aces") if beats_greedy(name[0].upper())]
    return HOW_MANY[len(winners)], f"Spending {' or '.join(winners)} beats greedy in 2,000 deals"


PREDICTIONS = (
    Prediction(
        name="seven-of-ten",
        question="Two bots are equally good. How often will yours win at least 7 of 10 deals?",
        choices=list(ONE_IN),
        work_out=lambda: (nearest(seven_of_ten, ONE_IN), f"{percent(seven_of_ten)} of the time"),
    ),
    Prediction(
        name="three-ideas",
        question="One bot spends kings early, one queens and one aces. How many will beat greedy?",
        choices=HOW_MANY,
        work_out=ideas_that_win,
    ),
    Prediction(
        name="champion-again",
        question="One of five copies of a bot wins a contest. How many of the next 50 will it win?",
        choices=list(REMATCHES),
        work_out=lambda: (nearest(50 / 5, REMATCHES), "Like every copy, it wins 1 in 5"),
    ),
)


@vary(total=[4, 5, 6, 8])
def greedy_plays(total: int = 7) -> WhichMove:
    to_12 = f"{12 - total}S"
    deal = game.position(f"{to_12} {11 - total}D 2H KC 9C", table=f"{total}H", seed=1)
    return WhichMove(
        name="what-would-greedy-do",
        question="Eleven and a Half. Greedy makes the highest total that is below 12. The total "
        f"is {total} and it holds {deal.hands[0]}. What does it play?",
        answer=bots.greedy(deal.view(0)),
        deal=deal,
        mistakes={
            to_12: "That makes exactly 12, which greedy avoids whenever it can.",
            "KC": "A king adds 0. Greedy wants the total as high as it can safely go.",
        },
        working=f"The nine does not fit, and the {12 - total} makes 12. Of the rest, the "
        f"{11 - total} makes the highest total, 11.",
    )


@vary(deals=[400, 1600], lead=[5, 6, 7])
def read_the_interval(deals: int = 100, lead: int = 3) -> Choice:
    reach = round(80 / deals**0.5)
    low, high = lead - reach, lead + reach
    if low > 0:
        mistakes = {
            EQUAL: "Equal bots have a true lead of 0. Is 0 inside the interval?",
            CANNOT_TELL: "We cannot tell when the interval includes zero. Does this one?",
        }
        working = "The whole interval is above zero, so luck is a poor explanation of the lead."
    else:
        mistakes = {
            BETTER: "It is ahead, but part of the interval is below zero. It might be worse.",
            EQUAL: f"They might be. But the true lead might also be {high - 1} points.",
        }
        working = (
            "The interval includes zero, so luck could explain the lead. That does not show that "
            "the bots are equal, only that you need more deals."
        )
    return Choice(
        name="read-the-interval",
        question=f"After {deals:,} deals your bot leads by {lead} points a deal, with a 95% "
        f"interval from {figure(low)} to {high}. What may you conclude?",
        choices=READINGS,
        answer=BETTER if low > 0 else CANNOT_TELL,
        mistakes=mistakes,
        working=working,
    )


@vary(cups=[6, 7, 9, 10])
def tasting(cups: int = 8) -> Probability:
    guesses, right, ways = odds.binomial(cups, 1 / 2), cups - 1, 2**cups
    p_value = guesses.at_least(right)
    verdict = "below 5%, so guessing is a poor" if p_value < 0.05 else "above 5%, so luck is a fair"
    return Probability(
        name="exam-tasting",
        question=f"Exam question. Ona says that she can tell tap water from bottled water. A coin "
        f"decides what goes into each of {cups} cups, and she names {right} of them correctly. X "
        f"is the number that a person gets right by guessing. Find the p-value, P(X ≥ {right}).",
        answer=p_value,
        mistakes={
            guesses[right]: f"That is P(X = {right}). A better result counts too.",
            guesses[cups]: f"That is P(X = {cups}). Add the ways to make one mistake.",
            Fraction(right, cups): "That is her share of right answers, not its probability.",
        },
        working=f"By guessing, all {ways} sequences of right and wrong are equally likely.\n"
        f"P(X ≥ {right}) = P(X = {right}) + P(X = {cups}) = {cups}/{ways} + 1/{ways}.\n"
        f"That is {verdict} explanation.",
    )


EXERCISES = (
    lucky_run,
    greedy_plays,
    read_the_interval,
    deals_needed,
    WriteBot(
        name="beat-careful",
        question="Python. Write `challenger(view)`, a bot for Eleven and a Half that clearly beats "
        "`bots.careful`. It can look at `view.legal_moves`, `view.total`, `view.hand`, "
        "`view.table` and `view.unseen`. A good start is to copy `mark` and `pusher`.",
        answer=challenger,
        game=game,
        rival=bots.careful,
        mistakes={
            lambda view: view.legal_moves[0]: "That is the beginner. Teach it not to make 12.",
            bots.greedy: "That plays just like greedy. Which cards should it play early?",
        },
        working="Pass when you may, never make 12 by choice, and play early the queens, aces and "
        "twos that could force you to. This is only one way: yours may be better.",
    ),
    tasting,
)
