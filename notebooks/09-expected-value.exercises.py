"""Exercises on expected value and fairness."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

from cardgames import (
    HundredAndOne,
    ObstacleRace,
    bots,
    odds,
    pack,
    read_card,
    read_cards,
    simulate,
)
from cardgames.analysis.distribution import Distribution
from cardgames.analysis.formatting import figure, percent
from cardgames.classroom.exercises import Number, Prediction, WhichMove, WriteFunction, vary

race, game = ObstacleRace(), HundredAndOne()


def expected_value(chances: dict[int, float]) -> float:
    return sum(result * chance for result, chance in chances.items())


WIN, BUST = race.points(119, 120), race.points(119, 121)
COSTS = ", ".join(
    f"{name} {game.penalty(read_card(f'{name} of spades'))}"
    for name in ("nine", "jack", "queen", "king", "ace")
)


@vary(wins=range(2, 8), busts=range(1, 6))
def gamble(wins: int = 5, busts: int = 2) -> Number | None:
    if wins + busts >= 10:
        return None
    results = Distribution({WIN: wins, BUST: busts, 0: 10 - wins - busts})
    win, bust = results[WIN], results[BUST]
    return Number(
        name="gamble-for-120",
        question=f"A risky move earns {WIN} points with chance {win}, costs {-BUST} points "
        f"with chance {bust}, and otherwise scores nothing. What is its expected value?",
        answer=results.mean,
        unit="points",
        mistakes={
            WIN * win: "That leaves out the times when it goes wrong.",
            WIN * win - BUST * bust: "A cost counts as a negative result.",
            Fraction(sum(results), len(results)): "The three results are not equally likely. "
            "Multiply each by its chance.",
            WIN: "That is the best result. The expected value counts all of them.",
        },
        working=f"{win} × {WIN} + {bust} × ({figure(BUST)}) + {results[0]} × 0.",
    )


@vary(size=[32, 36, 52], loss=[1, 2, 3, 5])
def fair_prize(size: int = 32, loss: int = 1) -> Number:
    miss, ace = odds.count(pack(size), 1, lambda card: card.rank == "A").values()
    points = "1 point" if loss == 1 else f"{loss} points"
    return Number(
        name="fair-prize",
        question=f"You are offered a bet on one card from a pack of {size}, which has 4 aces. "
        f"If it is not an ace, you lose {points}. If it is an ace, you win a prize. How big "
        "must the prize be to make the bet fair?",
        answer=loss * miss / ace,
        unit="points",
        mistakes={
            loss / ace: "You do not pay on the times that you win.",
            loss: "You lose far more often than you win, so a win must be worth more.",
            loss * ace / miss: "Divide the other way: the rare result needs the big prize.",
        },
        working=f"Fair means an expected value of 0. You lose {points} with chance {miss}, and "
        f"win the prize with chance {ace}. So the prize must be {loss} × {miss} ÷ {ace}.",
    )


mine, hidden = read_cards("QH JC 7D"), read_cards("8C 8D 10C 10D 10H 10S")
for_three = ObstacleRace(3)


def scores_after(move: str) -> list[int]:
    """Your score in the lesson's position, for each pair of cards that could follow `move`."""
    gone, scores = [card for card in race.pack if card not in mine + hidden], []
    for first, second in combinations(hidden, 2):
        owl = [first, *[card for card in hidden if card not in (first, second)][:2]]
        deal = for_three.position(mine, total=96, gone=gone, others=[owl, None], seed=2)
        deal = deal.after([move, first, second])
        while deal.turn is not None:
            deal = deal.play(bots.greedy(deal.view(deal.turn)))
        scores.append(int(deal.scores[0]))
    return scores


ups, downs = scores_after("QH+3"), scores_after("QH-3")
up, down = Distribution(Counter(ups)), Distribution(Counter(downs))
PAIRS, TOP = len(downs), max(downs)
WAYS = ("Up: take the sure point", "Down", "It makes no difference")
TRIES = {f"About {tries}": tries for tries in (3, 10, 100)}
SEATS = ("Seat 0, which starts", "Seat 1", "Seat 2", "Seat 3, which plays last")


def better_way() -> tuple[str, str]:
    choice = WAYS[2] if up.mean == down.mean else WAYS[down.mean > up.mean]
    return choice, f"Up is worth {figure(up.mean)} points, and down {figure(down.mean)}"


def tries_to_be_ahead() -> tuple[str, str]:
    gains = [if_down - if_up for if_up, if_down in zip(ups, downs, strict=True)]

    def ahead(tries: int) -> Fraction:
        good = odds.binomial(tries, down[TOP])
        return sum(
            (good[n] for n in good if n * max(gains) + (tries - n) * min(gains) > 0), Fraction(0)
        )

    choice = next(choice for choice, tries in TRIES.items() if ahead(tries) >= 0.95)
    return choice, f"{percent(ahead(TRIES[choice]))} after {TRIES[choice]} tries"


def best_seat() -> tuple[str, str]:
    means = simulate(race, bots.greedy, deals=10_000, seed=1).means
    best = max(means, key=float)
    return SEATS[means.index(best)], f"Points a deal: {best}"


PREDICTIONS = (
    Prediction(
        name="queen-up-or-down",
        question="The total is 96. Which way should the queen go, to earn most by the end of the "
        "deal?",
        choices=WAYS,
        work_out=better_way,
    ),
    Prediction(
        name="tries-to-be-ahead",
        question="How many tries does it take until you are ahead with a chance of 95%?",
        choices=[*TRIES, "It never happens"],
        work_out=tries_to_be_ahead,
    ),
    Prediction(
        name="best-seat",
        question="Four greedy bots play Obstacle Race. Which seat earns most?",
        choices=[*SEATS, "None: the game is fair"],
        work_out=best_seat,
    ),
)


@vary(points=[2, 3, 4, 6], good=[4, 7, 9, 10])
def queen_down(points: int = TOP, good: int = downs.count(TOP)) -> Number:
    return Number(
        name="queen-down",
        question=f"With the queen down you score {points} points with chance {good}/{PAIRS}, and "
        "otherwise 0. What is the expected value?",
        answer=Fraction(points * good, PAIRS),
        unit="points",
        mistakes={
            Fraction(points, 2): "The two results are not equally likely.",
            Fraction(points * (PAIRS - good), PAIRS): "That uses the chance of 0. Multiply "
            f"{points} by its own chance.",
        },
        working=f"{good}/{PAIRS} × {points} + {PAIRS - good}/{PAIRS} × 0.",
    )


@vary(two=["7", "8", "9"], four=["7", "8", "9", "10"])
def two_hidden_cards(two: str = "8", four: str = "10") -> Number | None:
    if two == four:
        return None
    cards = read_cards([two + suit for suit in "CD"] + [four + suit for suit in "CDHS"])
    one, both = (odds.total(cards, drawn, lambda card: card.pips) for drawn in (1, 2))
    sums = {total: f"{chance * PAIRS}/{PAIRS}" for total, chance in both.items()}
    return Number(
        name="two-hidden-cards",
        question=f"Two cards are taken at random from {cards}. Their sum is "
        + ", or ".join(f"{total} with chance {share}" for total, share in sums.items())
        + ". What is the expected value of the sum?",
        answer=both.mean,
        mistakes={
            one.mean: "That is for one card.",
            Fraction(sum(both), len(both)): "The three sums are not equally likely.",
        },
        working=" + ".join(f"{share} × {total}" for total, share in sums.items()) + ".",
    )


@vary(behind=[55, 77, 88], queen=["QH", "QD", "QC"])
def best_move(behind: int = 66, queen: str = "QS") -> WhichMove:
    deal, ahead = race.position(f"{queen} KD 9H AC", total=behind + 3, seed=1), behind + 11
    return WhichMove(
        name="best-move-now",
        question=f"Obstacle Race. The total is {behind + 3}, between the obstacles at {behind} and "
        f"{ahead}. You hold {deal.hands[0]}. Which move earns the most points at once?",
        answer=max(deal.legal_moves, key=lambda move: deal.play(move).scores[0]),
        deal=deal,
        mistakes={
            f"{queen}+3": "That lands on nothing. A queen has another choice.",
            "9H": f"That jumps over {ahead}, which costs a point.",
        },
        working=f"The queen going down lands on {behind}, and landing counts in either direction. "
        f"The nine jumps {ahead}, and the other moves earn nothing.",
    )


@vary(size=[2, 3, 4, 6, 7])
def hand_penalty(size: int = game.hand_size) -> Number:
    one_card, hand = (odds.total(game.pack, n, game.penalty).mean for n in (1, size))
    return Number(
        name="five-card-penalty",
        question=f"In 101, cards left in your hand are penalties: {COSTS}. Sixes, sevens, eights "
        "and tens cost their number. The pack has four of each of these ranks. What is the "
        f"expected penalty of a fresh hand of {size} cards?",
        answer=hand,
        unit="points",
        mistakes={
            one_card: f"That is one card. A hand has {size}.",
            one_card * 9 / 8 * size: "The nines cost nothing, but they still count when you take "
            "the average.",
        },
        working=f"The nine ranks add up to {one_card * 9}, so one card costs {one_card * 9}/9 on "
        f"average. Each of your {size} cards is equally likely to be any card of the pack, and "
        f"expected values can be added, even without replacement: {hand}.",
    )


@vary(tickets=[200, 250, 500], price=[2, 3], prize=[50, 150, 200], small=[6, 10])
def raffle(tickets: int = 200, price: int = 2, prize: int = 120, small: int = 8) -> Number | None:
    won, blanks = Fraction(prize + small * 20, tickets), tickets - 1 - small
    if won >= price:
        return None
    return Number(
        name="exam-raffle",
        question=f"Exam question. A raffle sells {tickets} tickets at {price} euros each. One "
        f"ticket wins {prize} euros, {small} tickets win 20 euros each, and the rest win nothing. "
        "X is your gain from one ticket: what it wins, minus its price. Find E(X).",
        answer=won - price,
        unit="euros",
        mistakes={
            won: "That is the expected prize. You also paid for the ticket.",
            price - won: "That is what the raffle gains from you. Check the sign.",
            won - Fraction(price * blanks, tickets): "The winners paid for their tickets too.",
            Fraction(prize + 20, tickets) - price: f"There are {small} small prizes, not one.",
        },
        working=f"P(X = {prize - price}) = 1/{tickets}, P(X = {20 - price}) = {small}/{tickets} "
        f"and P(X = −{price}) = {blanks}/{tickets}.\nE(X) adds up x × P(X = x) for each value x:\n"
        f"E(X) = {prize - price} × 1/{tickets} + {20 - price} × {small}/{tickets} − {price} × "
        f"{blanks}/{tickets}.\nE(X) is below 0, so the raffle is not fair to you.",
    )


EXERCISES = (
    queen_down,
    two_hidden_cards,
    best_move,
    gamble,
    fair_prize,
    hand_penalty,
    WriteFunction(
        name="write-expected-value",
        question="Python. Write `expected_value(chances)`, where `chances` is a dict from each "
        "result to its chance, such as `{-2: 0.6, 4: 0.4}`. `chances.items()` gives the pairs.",
        answer=expected_value,
        cases=[({-2: 0.6, 4: 0.4},), ({3: 0.6, 0: 0.4},), ({5: 1},), ({1: 0.5, 2: 0.25, 8: 0.25},)],
        mistakes={
            lambda chances: sum(chances) / len(chances): "That treats the results as equally "
            "likely. Multiply each by its chance.",
            lambda chances: expected_value(chances) / len(chances): "There is no need to divide: "
            "the chances already add up to 1.",
        },
        working="Multiply each result by its chance, and add them all up.",
    ),
    raffle,
)
