"""Exercises on combinations and the binomial distribution."""

from fractions import Fraction
from math import comb, factorial, perm

from cardgames import Card, HundredAndOne, odds, pack
from cardgames.analysis.formatting import percent
from cardgames.classroom.exercises import (
    Choice,
    Number,
    Prediction,
    Probability,
    WriteFunction,
    nearest,
    vary,
)

game = HundredAndOne()
PACK, HAND = len(game.pack), game.hand_size
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"


def is_heart(card: Card) -> bool:
    """Whether `card` is a heart."""
    return card.suit == "H"


def product(first: int, count: int) -> str:
    """So many whole numbers from `first` down, written as a product."""
    return " × ".join(str(first - gone) for gone in range(count))


def binomial(tries: int, hits: int, chance: float) -> float:
    one_path = chance**hits * (1 - chance) ** (tries - hits)
    return comb(tries, hits) * one_path


KINDS = {
    "hearts": is_heart,
    "aces": lambda card: card.rank == "A",
    "red cards": lambda card: card.suit in ("D", "H"),
    "picture cards": lambda card: card.rank in ("J", "Q", "K"),
}


def in_a_hand(name: str, size: int, drawn: int, kind: str, hits: int) -> Probability:
    """The exercise on exactly so many `hits` among cards that are not put back."""
    good = sum(map(KINDS[kind], pack(size)))
    others, rest, hands = size - good, drawn - hits, comb(size, drawn)
    good_ways, other_ways = comb(good, hits), comb(others, rest)
    counted = odds.count(pack(size), drawn, KINDS[kind])
    return Probability(
        name=name,
        question=f"A pack of {size} cards has {good} {kind}. You are dealt {drawn} cards. What is "
        f"the probability of exactly {hits} {kind}?",
        answer=counted[hits],
        mistakes={
            Fraction(good_ways, hands): f"That chooses only the {kind}. Choose the rest of the "
            "hand too.",
            Fraction(good_ways + other_ways, hands): f"You need the {kind} and the rest of the "
            "hand, so multiply the two counts.",
            Fraction(good_ways * other_ways, perm(size, drawn)): "The top of your fraction counts "
            "hands, but the bottom counts deals in order. Count hands in both.",
            odds.binomial(drawn, Fraction(good, size))[hits]: "That is with replacement. These "
            "cards stay in your hand.",
            counted.at_least(hits): f"That is {hits} or more. The question says exactly {hits}.",
        },
        working=f"C({good}, {hits}) × C({others}, {rest}) = {good_ways:,} × {other_ways:,} hands "
        f"have exactly {hits} {kind}. Divide by all C({size}, {drawn}) = {hands:,} hands.",
    )


def in_tries(name: str, question: str, tries: int, hits: int, chance: Fraction) -> Probability:
    """The exercise on exactly so many `hits` in independent `tries`."""
    counted, paths, misses = odds.binomial(tries, chance), comb(tries, hits), tries - hits
    return Probability(
        name=name,
        question=question,
        answer=counted[hits],
        mistakes={
            counted[hits] / paths: "That is one path of the tree. How many such paths are there?",
            chance**hits: "The other tries must miss, and the hits can come in different places.",
            Fraction(hits, tries): "That is the share of the tries, not its probability.",
            counted.at_least(hits): f"That is {hits} or more. The question says exactly {hits}.",
        },
        working=f"There are C({tries}, {hits}) = {paths} paths. Each has probability "
        f"({chance}){RAISED[hits]} × ({1 - chance}){RAISED[misses]}. Multiply that by {paths}.",
    )


@vary(size=range(7, 13), drawn=[2, 3, 4])
def count_the_hands(size: int = 8, drawn: int = 3) -> Number:
    return Number(
        name="count-the-hands",
        question=f"You hold {size} different cards, and must give {drawn} of them to Owl. The "
        "order does not matter. In how many ways can you choose them?",
        answer=comb(size, drawn),
        mistakes={
            size * drawn: "Choose one card at a time, and multiply the numbers of choices.",
            size**drawn: "That lets you choose the same card again.",
            perm(size, drawn): "That counts every order. How many orders does one choice have?",
        }
        | (
            {perm(size, drawn) // drawn: f"{drawn} cards have more than {drawn} orders."}
            if drawn > 2
            else {}
        ),
        working=f"C({size}, {drawn}) is ({product(size, drawn)}) ÷ ({product(drawn, drawn)}).",
    )


@vary(size=[32, 36, 52], drawn=[4, 5], kind=KINDS.keys(), hits=[2, 3])
def exactly_so_many(
    size: int = 32, drawn: int = 4, kind: str = "aces", hits: int = 2
) -> Probability:
    return in_a_hand("exactly-so-many", size, drawn, kind, hits)


@vary(players=[3, 4, 5], deals=[4, 5, 6], wins=[2, 3])
def wins_in_a_match(players: int = 3, deals: int = 5, wins: int = 2) -> Probability:
    chance = Fraction(1, players)
    question = (
        f"Suppose that you win each deal with probability {chance}, and the deals are independent. "
        f"You play {deals} deals. What is the probability that you win exactly {wins} of them?"
    )
    return in_tries("wins-in-a-match", question, deals, wins, chance)


HANDS = {"About 200": 200, "About 4,000": 4e3, "About 400,000": 4e5, "About 45 million": 45e6}
GAPS = ("They come closer together", "They move further apart", "Nothing changes")
hearts = odds.count(game.pack, 1, is_heart)[1]


def with_more_packs() -> tuple[str, str]:
    """What eight packs do to the gap between drawing with and without replacement."""
    put_back = odds.binomial(HAND, hearts)[2]
    one, eight = (odds.count(pack(PACK, packs=n), HAND, is_heart)[2] for n in (1, 8))
    before, after = abs(one - put_back), abs(eight - put_back)
    return GAPS[[after < before, after > before, after == before].index(True)], (
        f"Without replacement it goes from {percent(one)} to {percent(eight)}. With replacement "
        f"it stays at {percent(put_back)}."
    )


PREDICTIONS = (
    Prediction(
        name="how-many-hands",
        question=f"How many different hands of {HAND} cards can be dealt from {PACK} cards?",
        choices=list(HANDS),
        work_out=lambda: (nearest(comb(PACK, HAND), HANDS), f"{comb(PACK, HAND):,} hands"),
    ),
    Prediction(
        name="more-packs",
        question="You have found two probabilities of two hearts in five cards: with replacement, "
        "and without. What happens to them if we shuffle eight packs together?",
        choices=GAPS,
        work_out=with_more_packs,
    ),
)

ONE_HAND, UNTIL, NEW_DEALS, SHARED_PACK = COUNTS = (
    "The number of kings in one hand of seven cards",
    "The number of cards that you turn over until the first king",
    "The number of your next ten hands that have a king, with a new shuffle each time",
    "The number of players who get a king, in one deal to four players",
)


SIZES = {4: "four", 6: "six", 7: "seven", 8: "eight"}


@vary(size=SIZES.keys())
def two_of(size: int = 4) -> Number:
    cards = " ".join(f"{rank}♠" for rank in ("A", "K", "Q", "J", "10", "9", "8", "7")[:size])
    return Number(
        name="two-of-four",
        question=f"A pack has only {SIZES[size]} cards: {cards}. How many different hands of two "
        "cards can you make?",
        answer=comb(size, 2),
        mistakes={
            perm(size, 2): "Ace and king is the same hand as king and ace.",
            size**2: "A hand cannot have the same card twice, and the order does not matter.",
            size * 2: "Make a list. Start with all the hands that have the ace.",
            size // 2: "The hands may share cards: ace and king is one, and ace and queen another.",
        },
        working=f"{size - 1} hands have the ace, and {size - 2} more have the king. Go on in the "
        f"same way, and add: {' + '.join(map(str, range(size - 1, 0, -1)))}.",
    )


@vary(size=[4, 6, 7, 8])
def orders_of(size: int = HAND) -> Number:
    return Number(
        name="orders-of-five",
        question=f"You hold {size} different cards. In how many orders can you put them in a row?",
        answer=factorial(size),
        mistakes={
            size: "Those are the choices for the first place only.",
            sum(range(size + 1)): "Each first card goes with each second card, so multiply.",
            size * size: "Fill the places one at a time. How many cards are left for each?",
            size**size: "A card that has a place cannot be used again.",
        },
        working=f"Each place has one choice fewer than the place before: {product(size, size)}.",
    )


@vary(drawn=[4, 6, 7], hits=[2, 3])
def hearts_in_a_hand(drawn: int = HAND, hits: int = 2) -> Probability:
    return in_a_hand("exactly-two-hearts", PACK, drawn, "hearts", hits)


@vary(tries=[4, 6, 7], hits=[2, 3])
def hearts_put_back(tries: int = HAND, hits: int = 2) -> Probability:
    question = (
        f"You take a card {tries} times, and put it back and shuffle each time. Each card is a "
        f"heart with probability {hearts}. What is the probability of exactly {hits} hearts?"
    )
    return in_tries("two-hearts-put-back", question, tries, hits, hearts)


@vary(seeds=[5, 6, 7, 8], misses=[2, 3], chance=[Fraction(3, 5), Fraction(3, 4), Fraction(7, 10)])
def seeds_that_grow(
    seeds: int = 6, misses: int = 2, chance: Fraction = Fraction(4, 5)
) -> Probability:
    hits, counted = seeds - misses, odds.binomial(seeds, chance)
    p, q = f"{float(chance):g}", f"{float(1 - chance):g}"
    return Probability(
        name="exam-seeds",
        question=f"Exam question. Tom plants {seeds} seeds. Each grows with probability {p}, "
        f"independently of the others. X is the number that grow. Find P(X = {hits}).",
        answer=counted[hits],
        mistakes={
            counted[hits] / comb(seeds, hits): "That is one order of the seeds. In how many ways "
            "can you choose those that grow?",
            chance**hits: "The other seeds must fail, and they can be any of the seeds.",
            counted.at_least(hits): f"That is P(X ≥ {hits}). The question says exactly {hits}.",
            counted[misses]: "The probabilities of growing and of failing have changed places.",
        },
        working=f"X is binomial, with n = {seeds} and p = {p}.\n"
        "P(X = k) = C(n, k) × pᵏ × (1 − p)ⁿ⁻ᵏ, so\n"
        f"P(X = {hits}) = {comb(seeds, hits)} × {p}{RAISED[hits]} × {q}{RAISED[misses]}.",
    )


EXERCISES = (
    two_of,
    orders_of,
    hearts_in_a_hand,
    hearts_put_back,
    count_the_hands,
    exactly_so_many,
    wins_in_a_match,
    Choice(
        name="which-is-binomial",
        question="You play with one pack. Which of these numbers has a binomial distribution?",
        choices=COUNTS,
        answer=NEW_DEALS,
        mistakes={
            ONE_HAND: "The cards of a hand are not put back, so the tries are dependent.",
            UNTIL: "A binomial distribution needs a fixed number of tries.",
            SHARED_PACK: "If Owl has all the kings, can Wolf have one? The tries are dependent.",
        },
        working="There are ten tries. The shuffles make them independent, and each has the same "
        "probability of a king.",
    ),
    WriteFunction(
        name="write-binomial",
        question="Python. Write `binomial(tries, hits, chance)`: the probability of exactly `hits` "
        "hits in `tries` independent tries, if each is a hit with probability `chance`. "
        "`comb(n, k)` gives C(n, k), and `p ** 3` gives p × p × p.",
        answer=binomial,
        cases=[(3, 1, 0.25), (5, 2, 0.25), (4, 4, 0.5), (6, 0, 0.1), (10, 7, 0.6)],
        mistakes={
            lambda tries, hits, chance: binomial(tries, hits, chance) / comb(tries, hits): "That "
            "is one path. Multiply by the number of paths.",
            lambda tries, hits, chance: comb(tries, hits) * chance**hits: "The other tries must "
            "miss. Multiply by the probability of that too.",
            lambda tries, hits, chance: binomial(tries, hits, 1 - chance): "The hits and the "
            "misses are the wrong way round.",
        },
        working="Multiply the number of paths by the probability of one path.",
    ),
    seeds_that_grow,
)
