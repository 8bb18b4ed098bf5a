"""Exercises on counting and the long run."""

from fractions import Fraction
from math import comb, perm

from cardgames import Cards, ElevenAndAHalf, bots, odds, read_cards, simulate
from cardgames.analysis.estimate import share
from cardgames.analysis.formatting import figure, percent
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

game = ElevenAndAHalf()
PACK = len(game.pack)


def fitting(total: float) -> Cards:
    """The cards of the pack that fit on `total`."""
    return Cards(card for card in game.pack if not game.refusal(card, total))


def is_stuck(hand: Cards, total: float) -> bool:
    return all(total + game.value(card) > 12 for card in hand)


exact = odds.count(game.pack, game.hand_size, fitting(11.5).__contains__)[0]
CLAIMS = ("Neither of them", "Only the first", "Only the second", "Both of them")


@vary(total=range(7, 11), hand=hands(game.pack, 7))
def fits_in_hand(total: int = 10, hand: Cards | str = "2S 3D 7H JD QH KC AS") -> WhichCards:
    deal = game.position(hand, total=total, seed=1)
    fit = playable(deal)
    return WhichCards(
        name="fits-at-10",
        question=f"Eleven and a Half. The total is {total} and you hold {deal.hands[0]}. "
        "Which cards may you play?",
        answer=fit,
        deal=deal,
        mistakes={
            Cards(card for card in fit if total + game.value(card) < 12): "Making exactly 12 is "
            "allowed. You take the cards, but the card fits.",
            Cards(card for card in fit if card.rank not in ("K", "Q")): "Look again at the picture "
            "cards: kings and queens add very little.",
        },
        working=f"There is room for {12 - total} more. A king adds 0, a queen ½, an ace 1 and a "
        "jack 11. A card that makes exactly 12 still fits.",
    )


@vary(total=range(2, 11))
def fits_in_pack(total: int = 9) -> Count:
    fit = len(fitting(total))
    return Count(
        name="pack-fits-at-9",
        question=f"Eleven and a Half. The total is {total}. How many of the cards in a whole pack "
        "fit, out of how many?",
        answer=(fit, PACK),
        mistakes={
            (len(fitting(total + 0.5)), PACK): "Does a card that makes exactly 12 fit?",
            (fit // 4, PACK): "You have counted ranks. Each rank comes in four suits.",
            (PACK - fit, PACK): "Those are the cards that do not fit.",
        },
        working=f"There is room for {12 - total} more, so kings, queens, aces and the numbers up "
        f"to {12 - total} fit. That is {fit // 4} ranks in 4 suits.",
    )


@vary(total=range(6, 12), size=[2, 3, 4])
def stuck_hand(total: int = 11, size: int = 3) -> Probability:
    misfits = PACK - len(fitting(total))
    words = {2: "two", 3: "three", 4: "four"}[size]
    ways, stuck = (" × ".join(str(n - gone) for gone in range(size)) for n in (PACK, misfits))
    return Probability(
        name="stuck-at-11",
        question=f"Eleven and a Half. You are dealt just {words} cards from a whole pack. What is "
        f"the chance that none of them fits on a total of {total}?",
        answer=odds.count(game.pack, size, fitting(total).__contains__)[0],
        mistakes={
            Fraction(misfits, PACK) ** size: "That would be right if each card went back into the "
            "pack. The first stays in your hand, so what is left for the second?",
            Fraction(misfits, PACK): "That is the chance for one card. Every card must miss.",
            odds.count(game.pack, size, fitting(total + 0.5).__contains__)[0]: "That is for a "
            f"total of {figure(total + 0.5)}. A card that makes exactly 12 fits as well.",
        },
        working=f"On {total}, {PACK - misfits} of the {PACK} cards fit, so {misfits} do not. There "
        f"are {ways} ways to deal {words} cards in order, and {stuck} of them have no card that "
        "fits. Divide the second number by the first.",
    )


TENTHS = {"About 1 time in 10": 0.1} | {f"About {n} times in 10": n / 10 for n in (3, 6, 9)}
CHANGES = ("Less often", "About as often", "More often")


def stuck_in_a_game() -> tuple[str, str]:
    moves = simulate(game, bots.greedy, deals=1000, seed=1).trace()
    turns = moves[(moves.before == 11.5) & (moves.move != "pass")]
    stuck = 1 - turns.played.mean()
    choice = nearest(stuck, dict(zip(CHANGES, (exact - 0.1, exact, exact + 0.1), strict=True)))
    return choice, f"{percent(stuck, 0)} of {len(turns):,} turns, in 1,000 deals of greedy bots"


PREDICTIONS = (
    Prediction(
        name="stuck-hand",
        question="The total is 11½, and you have a fresh hand. How often will you be stuck?",
        choices=list(TENTHS),
        work_out=lambda: (nearest(exact, TENTHS), f"{percent(exact)} of fresh hands"),
    ),
    Prediction(
        name="stuck-in-a-game",
        question="Compared with a fresh hand, how often are you stuck at 11½ in a real game?",
        choices=CHANGES,
        work_out=stuck_in_a_game,
    ),
)


@vary(total=[3.5, 5.5, 7.5, 8.5, 9.5])
def one_card(total: float = 11.5) -> Probability:
    fits, room = len(fitting(total)), figure(12 - total)
    if total == 11.5:
        too_many, too_few = "an ace", "Two ranks fit. What do a king and a queen add?"
    else:
        too_many = f"a card that adds {figure(12.5 - total)}"
        too_few = "One more rank fits. What do a king and a queen add?"
    return Probability(
        name="one-card-fits",
        question="Eleven and a Half. You take one card from a whole pack. What is the probability "
        f"that it fits on a total of {figure(total)}?",
        answer=Fraction(fits, PACK),
        mistakes={
            Fraction(len(fitting(total - 0.5)), PACK): "That is for a total of "
            f"{figure(total - 0.5)}. Does {too_many} still fit?",
            Fraction(fits - 4, PACK): too_few,
            Fraction(PACK - fits, PACK): "That is the probability that it does not fit.",
        },
        working=f"There is room for only {room} more. A king adds 0 and a queen ½. In all, "
        f"{fits // 4} ranks fit, which is {fits} of {PACK} cards.",
    )


@vary(total=[6.5, 7.5, 8.5, 9.5, 10.5])
def three_cards(total: float = 11.5) -> Probability:
    too_big = PACK - len(fitting(total))
    return Probability(
        name="three-cards-stuck",
        question="Eleven and a Half. You are dealt three cards from a whole pack. What is the "
        f"probability that none of them fits on a total of {figure(total)}?",
        answer=odds.count(game.pack, 3, fitting(total).__contains__)[0],
        mistakes={
            Fraction(too_big, PACK) ** 3: "Each card dealt leaves one fewer to choose from.",
            Fraction(too_big - 2, PACK - 2): "That is the third card alone. All three must miss.",
        },
        working=f"Divide {too_big} × {too_big - 1} × {too_big - 2} stuck hands by all the {PACK} × "
        f"{PACK - 1} × {PACK - 2} hands.",
    )


@vary(first=[1, 7, 11, 20], second=[640, 850, 870, 1100])
def who_miscounted(first: int = 6, second: int = 600) -> Choice:
    few, many = share(first, 30), share(second, 3000)
    suspects = [not found.low <= exact <= found.high for found in (few, many)]
    answer = CLAIMS[suspects[0] + 2 * suspects[1]]
    hints = dict.fromkeys(CLAIMS, "For each student, ask how far luck alone could take the share.")
    if few.value == many.value:
        hints = {
            CLAIMS[0]: "They have the same share, but luck can do far less in 3,000 deals.",
            CLAIMS[1]: "Which can be further from the exact chance: 30 deals, or 3,000?",
            CLAIMS[3]: "Think back to the runs of 30 deals. How far apart were they, by luck "
            "alone?",
        }
    hands_found = "1 stuck hand" if first == 1 else f"{first} stuck hands"
    return Choice(
        name="who-miscounted",
        question=f"Eleven and a Half. A fresh hand is stuck at 11½ with chance {percent(exact)}. "
        f"One student finds {hands_found} in 30 deals. A second finds {second:,} in 3,000. Who "
        "has probably made a mistake?",
        choices=CLAIMS,
        answer=answer,
        mistakes={claim: hint for claim, hint in hints.items() if claim != answer},
        working=" ".join(
            f"The {who} found {percent(found.value, 0)}. That 95% interval runs from "
            f"{percent(found.low)} to {percent(found.high)}, and "
            f"{'misses' if is_suspect else 'holds'} the exact chance."
            for who, found, is_suspect in zip(
                ("first", "second"), (few, many), suspects, strict=True
            )
        ),
    )


@vary(digits=[5, 6, 7, 8, 9], length=[3, 4])
def lock_code(digits: int = 6, length: int = 3) -> Probability:
    codes, different = digits**length, perm(digits, length)
    return Probability(
        name="exam-lock-code",
        question=f"Exam question. A bicycle lock has {length} wheels. Each wheel shows a digit "
        f"from 1 to {digits}, and every code is equally likely. A is the event that all {length} "
        "digits are different. Find P(A).",
        answer=Fraction(different, codes),
        mistakes={
            1 - Fraction(different, codes): "That is P(not A): some digit is repeated.",
            Fraction(comb(digits, length), codes): "The same digits in another order make another "
            "code. Count the choices for each wheel in turn.",
            Fraction(digits - length + 1, digits): "That is the last wheel alone. Every wheel must "
            "differ from those before it.",
            Fraction(1, codes): "That is one code. How many codes belong to A?",
        },
        working=f"There are {' × '.join([str(digits)] * length)} = {codes} equally likely codes. "
        "For a code in A, each wheel has one choice fewer than the wheel before, so "
        f"n(A) = {' × '.join(str(digits - used) for used in range(length))} = {different}.\n"
        f"P(A) = n(A) / n(all) = {different}/{codes}.",
    )


EXERCISES = (
    one_card,
    three_cards,
    fits_in_hand,
    fits_in_pack,
    stuck_hand,
    who_miscounted,
    WriteFunction(
        name="write-is-stuck",
        question="Python. Write `is_stuck(hand, total)` for Eleven and a Half. It returns True if "
        "no card of the hand fits on that total, and False if one does. `game.value(card)` is "
        "what a card adds.",
        answer=is_stuck,
        cases=[
            (read_cards(hand), total)
            for hand in ("5S 9D JC", "5S 9D KC", "QH 7C", "3D AS", "2H", "JD 10S")
            for total in (0, 7, 10, 11, 11.5)
        ],
        mistakes={
            lambda hand, total: all(total + game.value(card) >= 12 for card in hand): "A card "
            "that makes exactly 12 fits.",
            lambda hand, total: any(game.refusal(card, total) for card in hand): "One card that "
            "is too big does not make a hand stuck. All of them must be too big.",
            lambda hand, total: not is_stuck(hand, total): "True and False are the wrong way "
            "round: True means that nothing fits.",
            lambda hand, total: bool(game.refusal(hand[0], total)): "Your function decides after "
            "the first card. Is a `return` inside the loop too early?",
        },
        working="A hand is stuck when all of its cards would take the total above 12. A loop that "
        "returns False at the first card that fits, and True at the end, is just as good.",
    ),
    lock_code,
)
