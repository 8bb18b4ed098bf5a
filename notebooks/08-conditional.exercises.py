"""Exercises on conditional probability."""

from collections.abc import Callable
from fractions import Fraction
from math import comb

from cardgames import Card, Cards, ElevenAndAHalf, bots, odds, outlook, read_cards
from cardgames.analysis.formatting import percent
from cardgames.classroom.exercises import (
    Prediction,
    Probability,
    WhichCards,
    WriteFunction,
    hands,
    nearest,
    vary,
)

Test = Callable[[Card], bool]
game = ElevenAndAHalf()


class Named:
    """A test of a card that prints as its name, so that a hint can quote the failing call."""

    def __init__(self, name: str, test: Test) -> None:
        self.name, self.test = name, test

    def __call__(self, card: Card) -> bool:
        return self.test(card)

    def __repr__(self) -> str:
        return self.name


def fits_on(total: float) -> Test:
    """The test of whether a card fits on `total`."""
    return lambda card: not game.refusal(card, total)


def chance_given(cards: Cards, question: Test, clue: Test) -> float:
    left = [card for card in cards if clue(card)]
    return sum(question(card) for card in left) / len(left)


is_queen = Named("is_queen", lambda card: card.rank == "Q")
is_red = Named("is_red", lambda card: card.suit in ("D", "H"))
is_heart = Named("is_heart", lambda card: card.suit == "H")


def is_king(card: Card) -> bool:
    """Whether `card` is a king."""
    return card.rank == "K"


def is_picture(card: Card) -> bool:
    """Whether `card` is a jack, a queen or a king."""
    return card.rank in ("J", "Q", "K")


def none_in_hand(test: Test, cards: Cards = game.pack) -> Fraction:
    """The chance that a hand dealt from `cards` has no card that passes `test`."""
    return odds.count(cards, game.hand_size, test)[0]


def one_card(question: Test, clue: Test) -> Fraction:
    """The chance of `question` for one card of the pack, given `clue`."""
    return odds.count([card for card in game.pack if clue(card)], 1, question)[1]


misfits = Cards(card for card in game.pack if game.refusal(card, 11))
# At the lesson's table you can see your own cards and the pile.
unseen = Cards(card for card in game.pack if card not in read_cards("KS QH 5S 8H 9C 10D 4C 7D KD"))
good, could_be = sum(map(fits_on(11), unseen)), len(unseen) - game.hand_size


@vary(total=range(6, 11), cards=hands(game.pack, 7))
def ruled_out(total: int = 10, cards: Cards | str = "2C 3D JH QS KD AH 7S") -> WhichCards:
    suspects = read_cards(cards)
    fit = Cards(filter(fits_on(total), suspects))
    return WhichCards(
        name="what-a-draw-rules-out",
        question=f"Eleven and a Half. The total is {total}, and a player has to draw. Which of "
        f"these cards can you be sure that they did not hold? {suspects}",
        answer=fit,
        mistakes={
            Cards(filter(fits_on(total + 0.5), suspects)): "A card that makes exactly 12 fits "
            "too, and a player who has one must play.",
            Cards(card for card in suspects if card not in fit): "They might hold those, because "
            "they are too big. Which cards fit?",
        },
        working=f"A player who can play must. So they held nothing that fits on {total}: no card "
        f"that adds {12 - total} or less.",
    )


@vary(total=range(3, 11))
def queen_given_fits(total: int = 10) -> Probability:
    world, too_small = (Cards(filter(fits_on(t), game.pack)) for t in (total, total + 0.5))
    return Probability(
        name="queen-given-fits",
        question="Eleven and a Half. One card is picked from a pack of 52. You are told that it "
        f"fits on a total of {total}. What is the chance that it is a queen?",
        answer=odds.count(world, 1, is_queen)[1],
        mistakes={
            1: "That is the other way round: the chance that it fits, given that it is a queen.",
            odds.count(game.pack, 1, is_queen)[1]: "That ignores the clue. Leave out the cards "
            "that do not fit, and count again.",
            odds.count(too_small, 1, is_queen)[1]: "A card that makes exactly 12 fits too.",
        },
        working=f"The clue leaves the {len(world)} cards that add {12 - total} or less, and 4 of "
        "those are queens.",
    )


@vary(stuck=[10, 20, 30, 40], sighs=[70, 80, 90], bluffs=[10, 20, 30])
def bluffer(stuck: int = 10, sighs: int = 90, bluffs: int = 20) -> Probability:
    honest, bluffing = stuck * sighs // 100, (100 - stuck) * bluffs // 100
    return Probability(
        name="the-bluffer",
        question=f"An opponent is stuck on {stuck}% of their turns. When stuck, they look "
        f"sad {sighs}% of the time. When not, they still look sad {bluffs}% of the time, to trick "
        "you. Now they look sad. What is the chance that they are stuck?",
        answer=Fraction(honest, honest + bluffing),
        mistakes={
            Fraction(sighs, 100): "That is the other way round: sad, given that they are "
            "stuck. Imagine 100 turns, and count all the sad ones.",
            Fraction(stuck, 100): "That is the base rate. The sad face is a clue, so use it.",
            Fraction(honest, 100): "That is stuck and sad, out of all turns. Count out of "
            "the sad turns.",
            Fraction(*sorted([honest, bluffing])): "Divide by all the sad turns, stuck or not.",
            Fraction(sighs, sighs + bluffs): "That forgets the base rate: they are not often "
            "stuck. Imagine 100 turns.",
        },
        working=f"Imagine 100 turns. They are stuck on {stuck}, and look sad on {honest} of "
        f"those. They also look sad on {bluffing} of the other {100 - stuck}. So they are stuck on "
        f"{honest} of the {honest + bluffing} sad turns.",
    )


SHARES = {"About 25%": 0.25, "About 55%": 0.55, "About 80%": 0.8, "100%": 1}
CHANGES = ("It goes up", "It goes down", "It stays the same: those are not Owl's cards")
KINDS = {"Probably a picture card": 1, "Probably not a picture card": 0, "Equally likely": 0.5}


def share_of_hands(chance: Fraction) -> tuple[str, str]:
    """The choice that is nearest to `chance`, and the truth in words."""
    return nearest(chance, SHARES), f"{percent(chance)} of such hands"


def wolfs_choice() -> tuple[str, str]:
    """What happens to the chance that Owl is stuck again, when Wolf is known to be careful."""
    start = game.position(
        "7D KS QH 5S 8H 9C 10D", "4C", 1, others=["2C 3H 5D 6S 8S 9H JC", "KD 2H 4S 6H 7C 9D 10S"]
    )
    view = start.after("7D draw KD").view(0)
    _, stuck, _ = outlook(view, 1, deals=20_000, opponents=bots.careful).moves["KS"].values()
    before, after = Fraction(could_be - good, could_be), float(stuck)
    choice = CHANGES[[after > before, after < before, after == before].index(True)]
    return choice, f"From {percent(before, 0)} to about {percent(after, 0)}"


picture_given_fits = one_card(is_picture, fits_on(7))

PREDICTIONS = (
    Prediction(
        name="no-king-given-stuck",
        question="Owl is stuck on 11. What is the chance that Owl has no king?",
        choices=list(SHARES),
        work_out=lambda: share_of_hands(none_in_hand(is_king, misfits)),
    ),
    Prediction(
        name="stuck-given-no-king",
        question="Wolf has no king. What is the chance that Wolf is stuck on 11?",
        choices=list(SHARES),
        work_out=lambda: share_of_hands(none_in_hand(fits_on(11)) / none_in_hand(is_king)),
    ),
    Prediction(
        name="picture-or-not",
        question="Wolf takes one card from a whole pack, and it fits on 7. Is it a picture card?",
        choices=list(KINDS),
        work_out=lambda: (
            nearest(round(picture_given_fits), KINDS),
            f"{percent(picture_given_fits)} of the cards that fit are picture cards",
        ),
    ),
    Prediction(
        name="stuck-given-wolfs-choice",
        question="Wolf is the medium bot, and it played a king on 11. What does this clue do to "
        "the chance that Owl is stuck again?",
        choices=CHANGES,
        work_out=wolfs_choice,
    ),
)


@vary(total=range(5, 11))
def king_given_fits(total: int = 11) -> Probability:
    possible = sum(map(fits_on(total), game.pack))
    return Probability(
        name="king-given-fits",
        question=f"Eleven and a Half. One card is taken from a whole pack, and it fits on {total}. "
        "What is the probability that it is a king?",
        answer=one_card(is_king, fits_on(total)),
        mistakes={
            odds.count(game.pack, 1, is_king)[1]: "That was before the clue. How many cards are "
            "still possible?",
            one_card(fits_on(total), is_king): "Every king fits, but other cards fit too.",
        },
        working=f"Only the {possible} cards that add {12 - total} or less are still possible. "
        "Count the kings among them.",
    )


def in_1000_hands(test: Test, size: int) -> int:
    """How many of 1,000 hands of `size` cards have no card that passes `test`."""
    return round(1000 * odds.count(game.pack, size, test)[0])


def thousand_hands(size: int) -> str:
    """The words for 1,000 hands, with their `size` unless it is the usual one."""
    return "1,000 hands" + f" of {size} cards" * (size != game.hand_size)


@vary(total=[9, 10, 11], size=[4, 5, 6])
def is_wolf_stuck(total: int = 11, size: int = game.hand_size) -> Probability | None:
    no_king, stuck = in_1000_hands(is_king, size), in_1000_hands(fits_on(total), size)
    if 2 * stuck > no_king:
        return None
    return Probability(
        name="is-wolf-stuck",
        question=f"Eleven and a Half. Out of {thousand_hands(size)}, {no_king} have no king, and "
        f"{stuck} of those are stuck on {total}. Wolf has no king. Use these numbers to find "
        "the probability that Wolf is stuck.",
        answer=Fraction(stuck, no_king),
        mistakes={
            1: "That is the other way round: no king, given stuck.",
            Fraction(stuck, 1000): "That is out of all the hands. Which could be Wolf's?",
            Fraction(stuck, no_king - stuck): "Divide by all the hands with no king, stuck or not.",
        },
        working=f"The clue leaves {no_king} hands, and {stuck} of them are stuck.",
    )


@vary(total=[3, 4, 5, 6, 8, 9])
def picture_given(total: int = 7) -> Probability:
    fits = fits_on(total)
    answer, share_that_fits = one_card(is_picture, fits), odds.count(game.pack, 1, fits)[1]
    return Probability(
        name="picture-given-fits",
        question=f"Eleven and a Half. One card is taken from a whole pack, and it fits on {total}. "
        "What is the probability that it is a picture card (a jack, a queen or a king)?",
        answer=answer,
        mistakes={
            one_card(fits, is_picture): "That is the other way round: it fits, given that it is a "
            "picture card.",
            odds.count(game.pack, 1, is_picture)[1]: "That was before the clue.",
            share_that_fits: "That is both paths together. What share of it comes from the "
            "picture cards?",
            answer * share_that_fits: "That is one path. Divide it by the two paths together.",
        },
        working=f"Kings and queens fit, and so do the cards from ace to {12 - total}. Divide the "
        "picture cards that fit by all the cards that fit.",
    )


@vary(hidden=[39, 41, 43], fitting=[6, 7, 8, 10])
def stuck_again(hidden: int = len(unseen), fitting: int = good) -> Probability:
    others = hidden - game.hand_size
    return Probability(
        name="stuck-again",
        question="Eleven and a Half. Owl was stuck on 11 with seven cards, and drew one more. You "
        f"cannot see {hidden} cards, Owl's among them, and {fitting} of those fit on 11. You "
        "play a king, so the total stays at 11. With no other clue, what is the probability that "
        "Owl is stuck again?",
        answer=Fraction(others - fitting, others),
        mistakes={
            Fraction(comb(hidden - fitting, 8), comb(hidden, 8)): "That is for eight random "
            "cards. What do you know about seven of them?",
            Fraction(hidden - fitting, hidden): "Nearly. Seven of the unseen cards were in "
            "Owl's hand already, so the new card is not one of those.",
            Fraction(fitting, others): "That is the probability that the new card fits.",
            1: "Owl has one new card. It might fit.",
        },
        working=f"Only the new card can fit. It is one of the other {others} unseen cards, and "
        f"{others - fitting} of those are too big.",
    )


@vary(size=[4, 5, 6, 8, 9])
def stuck_given_no_queen(size: int = game.hand_size) -> Probability:
    stuck, no_queen = in_1000_hands(fits_on(11.5), size), in_1000_hands(is_queen, size)
    return Probability(
        name="stuck-given-no-queen",
        question="Eleven and a Half. The total is 11½, so only kings and queens fit. Out of "
        f"{thousand_hands(size)}, {stuck} are stuck and {no_queen} have no queen. Wolf has no "
        "queen. Use these numbers to find the chance that Wolf is stuck.",
        answer=Fraction(stuck, no_queen),
        mistakes={
            1: "That is the other way round: no queen, given stuck. There could still be a king.",
            Fraction(stuck, 1000): "That is out of all hands. Which hands could this be?",
            Fraction(stuck * no_queen, 1000**2): 'Multiplying is for "and". For "given", leave '
            "out the hands with a queen and count again.",
        },
        working=f"The clue leaves the {no_queen} hands with no queen. A stuck hand never has a "
        f"queen, so all {stuck} of the stuck hands are among them.",
    )


@vary(share=[20, 25, 30, 40], old=[6, 8, 10], new=[1, 2, 3])
def faulty_lamp(share: int = 30, old: int = 5, new: int = 2) -> Probability:
    from_old, from_new = Fraction(share * old, 100**2), Fraction((100 - share) * new, 100**2)
    faulty = from_old + from_new
    both, other, total = (f"{float(chance):g}" for chance in (from_old, from_new, faulty))
    return Probability(
        name="exam-faulty-lamp",
        question=f"Exam question. An old machine makes {share}% of a factory's lamps, and a new "
        f"one makes the rest. {old}% of the old machine's lamps are faulty, and so are {new}% of "
        "the new one's. A lamp is picked at random. A is the event that the old machine made it, "
        "and B that it is faulty. Find P(A | B).",
        answer=from_old / faulty,
        mistakes={
            Fraction(old, 100): "That is P(B | A), the other way round.",
            Fraction(share, 100): "That is P(A), before you knew that the lamp is faulty.",
            from_old: "That is P(A ∩ B). Divide it by P(B).",
            faulty: "That is P(B). What share of it comes from the old machine?",
            Fraction(old, old + new): "The machines do not make equally many lamps.",
        },
        working=f"P(A ∩ B) = P(A) × P(B | A) = {share / 100:g} × {old / 100:g} = {both}.\n"
        f"P((not A) ∩ B) = {(100 - share) / 100:g} × {new / 100:g} = {other}.\n"
        f"P(B) = {both} + {other} = {total}.\n"
        f"P(A | B) = P(A ∩ B) / P(B) = {both} / {total}.",
    )


EXERCISES = (
    ruled_out,
    king_given_fits,
    is_wolf_stuck,
    picture_given,
    queen_given_fits,
    stuck_given_no_queen,
    bluffer,
    WriteFunction(
        name="write-chance-given",
        question="Python. Write `chance_given(cards, question, clue)`: the chance that "
        "`question(card)` is true for a card picked from `cards`, given that `clue(card)` is true.",
        answer=chance_given,
        cases=[
            (cards, question, clue)
            for cards in (read_cards("QH QS 7H 8D 9D 2C"), game.pack)
            for question, clue in ((is_queen, is_red), (is_heart, is_red), (is_red, is_queen))
        ],
        mistakes={
            lambda cards, question, clue: chance_given(cards, clue, question): "That is the other "
            "way round. The clue chooses the cards, and the question is asked about those.",
            lambda cards, question, clue: (
                sum(question(card) and clue(card) for card in cards) / len(cards)
            ): "That is the chance of both. Divide by the cards that agree with the clue.",
        },
        working="Leave out the cards that disagree with the clue, then count among the rest.",
    ),
    faulty_lamp,
    stuck_again,
)
