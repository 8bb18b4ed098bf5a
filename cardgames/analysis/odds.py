"""Exact chances for cards drawn at random, found by counting."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import comb, lcm
from reprlib import repr as brief

import numpy as np

from cardgames import checks
from cardgames.analysis.distribution import Distribution, Value, exactly
from cardgames.analysis.formatting import percent
from cardgames.cards import Card, Cards
from cardgames.reading import read_cards

__all__ = ["Distribution", "binomial", "count", "total", "wait"]

MOST_CARDS = MOST_TRIES = 500
MOST_STEPS = 3_000_000  # About a second of counting.
LARGEST_VALUE = 10**12
MOST_TOTALS = 20_000

Question = Callable[[Card], object]
EXAMPLES = {"where": 'lambda card: card.rank == "A"', "value": "lambda card: card.pips or 0"}


def count(
    cards: str | Iterable[str], drawn: int, where: Question, *, put_back: bool = False
) -> Distribution:
    """How many of `drawn` cards are hits, that is, cards for which `where` is true."""
    cards = _read(cards)
    size, hits = len(cards), sum(which(cards, where))
    most = MOST_TRIES if put_back and size else size
    drawn = checks.whole(f"drawn, from {_cards(size)},", drawn, 0, most)
    ways: dict[Value, Value] = {
        k: _ways(hits, size - hits, k, drawn - k, put_back) for k in range(drawn + 1)
    }
    question = f"How many hits among {_cards(drawn)}?"
    return Distribution(ways, question, "Hits", _assumption(cards, hits, put_back))


def binomial(tries: int, chance: float | Fraction) -> Distribution:
    """How many of so many independent `tries` are hits, if each has the same `chance`."""
    tries = checks.whole("tries", tries, 0, MOST_TRIES)
    hits, size = exactly("chance", chance).as_integer_ratio()
    if not 0 <= hits <= size:
        raise ValueError(f"chance must be from 0 to 1, such as 1/4, not {float(chance):g}.")
    return Distribution(
        {k: _ways(hits, size - hits, k, tries - k, True) for k in range(tries + 1)},
        f"How many hits in {tries} {'try' if tries == 1 else 'tries'}?",
        "Hits",
        f"Each try has a chance of {percent(hits / size)}, whatever the others gave.",
    )


def _ways(hits: int, misses: int, k: int, rest: int, put_back: bool) -> int:
    """The equally likely ways to draw `k` of the `hits` and `rest` of the `misses`."""
    if put_back:
        return int(comb(k + rest, k) * hits**k * misses**rest)
    return comb(hits, k) * comb(misses, rest)


def total(cards: str | Iterable[str], drawn: int, value: Question) -> Distribution:
    """What `drawn` cards add up to, when `value` says what each card adds."""
    cards = _read(cards)
    drawn = checks.whole(f"drawn, from {_cards(len(cards))},", drawn, 0, len(cards))
    values = [
        exactly(f"What `value` returns for {card.label}", amount)
        for card, amount in zip(cards, _ask("value", value, cards), strict=True)
    ]
    if any(not -LARGEST_VALUE <= amount <= LARGEST_VALUE for amount in values):
        raise ValueError(
            f"`value` must return numbers from {-LARGEST_VALUE:,} to {LARGEST_VALUE:,}."
        )
    # Whole numbers add far faster than fractions.
    scale = lcm(*(amount.denominator for amount in values))
    sums = _sums(Counter(int(amount * scale) for amount in values), drawn)
    ways: dict[Value, Value] = {Fraction(scaled, scale): n for scaled, n in sums.items()}
    return Distribution(ways, f"What is the total of {_cards(drawn)}?", "Total", _drawing(cards))


def wait(cards: str | Iterable[str], where: Question, nth: int = 1) -> Distribution:
    """How many cards are drawn, up to and including the `nth` for which `where` is true."""
    cards = _read(cards)
    nth = checks.whole("nth", nth, 1, MOST_CARDS)
    size, hits = len(cards), sum(which(cards, where))
    if hits < nth:
        raise ValueError(
            f"`where` is true for {hits} of these {_cards(size)}, so hit number {nth} never comes. "
            + (f"nth can be at most {hits}." if hits else "Use cards with at least one hit.")
        )
    # The nth hit is card k when nth - 1 hits lie before it and all the others after it.
    return Distribution(
        {k: comb(k - 1, nth - 1) * comb(size - k, hits - nth) for k in range(1, size + 1)},
        f"How many cards until {'the first hit' if nth == 1 else f'hit number {nth}'}?",
        "Cards drawn",
        _assumption(cards, hits),
    )


def which(cards: Cards, where: Question) -> list[bool]:
    """For each card, whether `where` is true of it."""
    answers = _ask("where", where, cards)
    for card, answer in zip(cards, answers, strict=True):
        # Counting whatever is truthy would make every card a hit of `card.rank == "A" or "K"`.
        if isinstance(answer, np.ndarray) or answer not in (True, False, None):
            raise TypeError(
                f"`where` must return True or False, but for {card.label} it returned "
                f'{brief(answer)}. For "ace or king", write card.rank in ("A", "K").'
            )
    return [*map(bool, answers)]


def _sums(copies_of: Counter[int], drawn: int) -> dict[int, int]:
    """The number of hands of `drawn` cards with each sum, counted one value at a time."""
    ways = {(0, 0): 1}  # (cards taken, their sum): the number of ways
    left, steps = copies_of.total(), 0
    for amount, copies in sorted(copies_of.items()):
        left -= copies
        steps += len(ways) * (min(copies, drawn) + 1)
        if steps > MOST_STEPS or len(ways) > MOST_TOTALS * (drawn + 1):
            break
        choices = [comb(copies, k) for k in range(copies + 1)]
        grown: dict[tuple[int, int], int] = defaultdict(int)
        for (taken, so_far), n in ways.items():
            for k in range(max(drawn - taken - left, 0), min(copies, drawn - taken) + 1):
                grown[taken + k, so_far + k * amount] += n * choices[k]
        ways = grown
    else:
        if len(ways) <= MOST_TOTALS:
            return {so_far: n for (_, so_far), n in ways.items()}
    raise ValueError(
        "These cards have too many different totals to count. "
        "Draw fewer cards, or round their values to whole numbers or halves."
    )


def _read(cards: str | Iterable[str]) -> Cards:
    found = read_cards(cards)
    if len(found) > MOST_CARDS:
        raise ValueError(f"Odds are counted for up to {MOST_CARDS} cards, not {len(found):,}.")
    return found


def _ask(name: str, question: Question, cards: Cards) -> list[object]:
    """What the function passed as `name` says of each card."""
    example = f"{name}={EXAMPLES[name]}"
    if not callable(question):
        raise TypeError(
            f"{name} must be a function of one card, such as {example}, not {brief(question)}."
        )
    answers = []
    for card in cards:
        try:
            answers.append(question(card))
        except Exception as error:
            raise ValueError(
                f"`{name}` failed on {card.label} with {type(error).__name__}: {error}. "
                f"It must take any one of the cards, as {example} does."
            ) from error
    if answers and all(answer is None for answer in answers):
        raise TypeError(f"`{name}` returned None for every card. Is a `return` missing?")
    return answers


def _cards(n: int) -> str:
    return f"{n} card{'s' * (n != 1)}"


def _drawing(cards: Cards, put_back: bool = False) -> str:
    after = "and each put back" if put_back else "and not put back"
    return f"Drawn at random from {_cards(len(cards))}, {after}."


def _assumption(cards: Cards, hits: int, put_back: bool = False) -> str:
    return f"{_drawing(cards, put_back)} {hits} of them {'is a hit' if hits == 1 else 'are hits'}."
