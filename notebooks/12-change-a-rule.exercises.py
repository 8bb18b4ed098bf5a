"""Exercises on games with a changed rule."""

from fractions import Fraction

from cardgames import (
    Card,
    Cards,
    Effect,
    ElevenAndAHalf,
    HundredAndOne,
    ObstacleRace,
    Results,
    bots,
    odds,
    simulate,
)
from cardgames.analysis.explorer_data import one_seat_a_deal
from cardgames.classroom.exercises import (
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


class SmallJack(ElevenAndAHalf):
    """The notebook's first new game."""

    def value(self, card: Card) -> float:
        return 5 if card.rank == "J" else super().value(card)


class NastyNine(HundredAndOne):
    """The notebook's second new game."""

    def effect(self, card: Card) -> Effect:
        return Effect(draws=2) if card.rank == "9" else super().effect(card)


def penalty(card: Card) -> int:
    if card.suit == "H":
        return 0
    return eleven.penalty(card)


def chance_to_fit(game: ElevenAndAHalf, total: int) -> Fraction:
    """The chance that one card from the pack fits on `total`."""
    return odds.count(game.pack, 1, lambda card: not game.refusal(card, total))[1]


eleven = ElevenAndAHalf()


@vary(total=range(3, 8))
def small_jack_fits(total: int = 6) -> Probability:
    new, old = chance_to_fit(SmallJack(), total), chance_to_fit(eleven, total)
    return Probability(
        name="small-jack-fits",
        question=f"Eleven and a Half, but a jack adds 5. The total is {total}. What is the chance "
        "that one card, taken at random from a whole pack of 52, fits?",
        answer=new,
        mistakes={
            old: "One rank is missing. Have you counted the jack, and the card that makes 12?",
            new - Fraction(2, 13): "Two ranks are missing. Kings and queens fit as before.",
        },
        working=f"There is room for {12 - total} more: ace to {12 - total}, jack, queen and king. "
        f"That is {new * 13} of the 13 ranks.",
    )


DIRECTIONS = {"It goes down": 0.95, "It stays about the same": 1, "It goes up": 1.05}
LENGTHS = {"It gets shorter": 0.8, "A little longer": 1.2, "About twice as long": 2}
Variant = ElevenAndAHalf | HundredAndOne | ObstacleRace


def played(game: Variant) -> Results:
    return simulate(game, bots.greedy, deals=10_000, seed=1)


def change(before: float, after: float, choices: dict[str, float]) -> tuple[str, str]:
    """The choice that is nearest to after ÷ before, and both in words."""
    words = f"From {before:.2g} to {after:.2g}, in 10,000 deals of greedy bots"
    return nearest(after / before, choices), words


def score_change(old: Variant, new: Variant) -> tuple[str, str]:
    before, after = (one_seat_a_deal(played(game).scores).mean() for game in (old, new))
    return change(before, after, DIRECTIONS)


def length_change(old: Variant, new: Variant) -> tuple[str, str]:
    return change(played(old).moves.mean(), played(new).moves.mean(), LENGTHS)


PREDICTIONS = (
    Prediction(
        name="small-jack-penalty",
        question="If a jack adds 5 and not 11, what happens to a player's mean penalty?",
        choices=list(DIRECTIONS),
        work_out=lambda: score_change(eleven, SmallJack()),
    ),
    Prediction(
        name="nine-length",
        question="If each nine makes the next player draw two cards, what happens to the length "
        "of a deal?",
        choices=list(LENGTHS),
        work_out=lambda: length_change(HundredAndOne(), NastyNine()),
    ),
    Prediction(
        name="obstacle-every-ten",
        question="With an obstacle every ten, what happens to a player's mean score?",
        choices=list(DIRECTIONS),
        work_out=lambda: score_change(ObstacleRace(), ObstacleRace(obstacles=range(10, 120, 10))),
    ),
)


@vary(total=[5, 6, 7], hand=hands(eleven.pack, 5))
def may_play(total: int = 7, hand: Cards | str = "JS 6H 5C QD 9S") -> WhichCards:
    deal = SmallJack().position(hand, total=total, seed=1)
    fit = playable(deal)
    return WhichCards(
        name="small-jack-may-play",
        question=f"Eleven and a Half, but a jack adds 5. The total is {total} and you hold "
        f"{deal.hands[0]}. Which cards may you play?",
        answer=fit,
        deal=deal,
        mistakes={
            Cards(card for card in fit if card.rank != "J"): "That is the answer in the old game. "
            "What does the jack make now?",
            Cards(card for card in fit if total + deal.game.value(card) < 12): "Making exactly 12 "
            "is still allowed.",
        },
        working=f"There is room for {12 - total} more. The jack now fits, and so does every other "
        f"card that adds {12 - total} or less.",
    )


@vary(start=[56, 57, 59], last=[63, 64, 66])
def wall_score(start: int = 58, last: int = 65) -> Number | None:
    card = {7: "a seven", 8: "an eight", 9: "a nine", 10: "a ten"}.get(last - start)
    if card is None:
        return None
    wall = ObstacleRace(obstacles=range(60, last + 1))
    jumped = len(wall.jumped(start, last))
    return Number(
        name="wall-score",
        question=f"Obstacle Race with a wall: the obstacles are 60 to {last}, one on every number. "
        f"The total is {start} and you play {card}. What do you score?",
        answer=wall.points(start, last),
        unit="points",
        mistakes={
            1: f"You do land on {last}. But what did you jump on the way?",
            0: "Each obstacle that you jump costs a point of its own.",
            -jumped: "That is for the jumps. Where do you land?",
            -jumped - 1: f"You land on {last}, which gains a point. You do not jump it.",
        },
        working=f"You jump {jumped} obstacles, 60 to {last - 1}, and land on {last}: 1 − {jumped}.",
    )


EXERCISES = (
    may_play,
    small_jack_fits,
    wall_score,
    WriteFunction(
        name="write-free-hearts",
        question="Python. Write `penalty(card)` for an Eleven and a Half in which hearts cost "
        "nothing. Every other card costs what it always did, which is `eleven.penalty(card)`.",
        answer=penalty,
        cases=[(card,) for card in eleven.pack],
        mistakes={
            eleven.penalty: 'That is the old rule. A heart has `card.suit == "H"`.',
            lambda card: 0 if card.suit == "H" else None: "Hearts are right, but the other cards "
            "get no answer. Add a second `return` for them.",
            lambda card: 0: "Now every card is free. Only hearts should be.",
        },
        working="Answer for hearts first, then pass all other cards to the old rule. To "
        "play it, put it in a class, with `self` before `card` and `super()` for `eleven`.",
    ),
)
