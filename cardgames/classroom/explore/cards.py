"""Explorers of drawing cards: diagrams, the binomial distribution and the long run."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgames import checks
from cardgames.analysis import odds, percent
from cardgames.analysis.result_lines import result_line
from cardgames.cards import Cards, pack
from cardgames.classroom.explore.games import fitting
from cardgames.classroom.explore.widget import Control, Explorer, choice, slider
from cardgames.display import charts
from cardgames.display.charts import inputs
from cardgames.display.charts.chart import Axis, Chart, Frame, Panel, keys
from cardgames.display.marks import SERIES, Bars, Label, Mark
from cardgames.engine import rng
from cardgames.games import GAMES, ElevenAndAHalf
from cardgames.reading import Seed, class_code, read_cards, read_seed, read_student_number

Events = Mapping[str, odds.Question]
EVENTS: Events = {
    "a heart": lambda card: card.suit == "H",
    "a king": lambda card: card.rank == "K",
    "a picture card": lambda card: card.rank in ("J", "Q", "K"),
    "red": lambda card: card.suit in ("H", "D"),
    "a spade": lambda card: card.suit == "S",
    "an ace": lambda card: card.rank == "A",
}
SHADES = {
    "A and B": "and",
    "A or B": "or",
    "A": "first",
    "B": "second",
    "not A": "not first",
    "A but not B": "only first",
    "neither": "neither",
}
PATHS = {"at least one yes": (1, None), "exactly one yes": (1, 1), "no every time": (None, 0)}
HANDS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 3000, 10_000)
SAME_FOR_ALL = "Your class shares these hands. Give your number to get your own, to hand in."


def venn(cards: str | Iterable[str] | None = None, events: Events = EVENTS) -> Explorer:
    """A Venn diagram of any two of the `events`, with a part of it shaded and counted."""
    cards, events = _read(cards, events)

    def chart(first: str, second: str, shade: str) -> Chart:
        title = "Which cards are in which ring?"
        return charts.venn(cards, _pair(events, first, second), title, shade=shade)

    return Explorer(chart, **_two(events), shade=choice("Shade", "and", SHADES))


def two_way_table(cards: str | Iterable[str] | None = None, events: Events = EVENTS) -> Explorer:
    """A two-way table of any two of the `events`, and a chance within one row or column."""
    cards, events = _read(cards, events)

    def chart(first: str, second: str, given: str) -> Chart:
        pair = _pair(events, first, second)
        heading = given.format(*pair) or None
        return charts.two_way_table(cards, pair, "What does a clue change?", given=heading)

    clues = {"nothing": "", "A": "{0}", "not A": "not {0}", "B": "{1}", "not B": "not {1}"}
    return Explorer(chart, **_two(events), given=choice("Given", "{0}", clues))


def tree(cards: str | Iterable[str] | None = None, events: Events = EVENTS) -> Explorer:
    """A tree diagram for two or three cards, put back or not, with some of its paths added up."""
    cards, events = _read(cards, events)

    def chart(event: str, drawn: int, put_back: bool, paths: str) -> Chart:
        low, high = PATHS.get(paths, (drawn, drawn))
        asked, title = {event: events[event]}, f"What can happen with {drawn} cards?"
        return charts.tree(
            cards, asked, title, drawn=drawn, put_back=put_back, at_least=low, at_most=high
        )

    return Explorer(
        chart,
        event=choice("Look for", next(iter(events)), [*events]),
        drawn=choice("Cards drawn", 2, (2, 3)),
        put_back=choice("Put each back", False, {"no": False, "yes": True}),
        paths=choice("Paths with", "yes every time", ["yes every time", *PATHS]),
    )


def combinations(cards: str | Iterable[str] = "AS KH QC JD 10S 9H 8C") -> Explorer:
    """Every hand that can be made from the first few of up to eight `cards`."""
    found = inputs.cards(cards)
    if not 4 <= len(found) <= 8:
        raise ValueError(f"Give 4 to 8 cards, so that every hand fits, not {len(found)}.")

    def chart(size: int, drawn: int) -> Chart:
        title = "How many different hands are there?"
        return charts.combinations(found[:size], drawn, title, holding=found[0])

    return Explorer(
        chart,
        size=choice("Choose from", min(5, len(found)), range(4, len(found) + 1)),
        drawn=choice("Cards in hand", 2, range(1, 5)),
    )


def binomial(
    cards: str | Iterable[str] | None = None, events: Events = EVENTS, *, drawn: int = 5
) -> Explorer:
    """The number of hits among cards that are put back, beside that among cards that are not."""
    cards, events = _read(cards, events)
    most = min(13, len(cards))
    y = Axis("Chance", 0, 1.1, "percent")

    def chart(event: str, drawn: int, hits: int, packs: int) -> Chart:
        pile = Cards(cards * packs)
        size, good = len(pile), sum(odds.which(cards, events[event])) * packs
        found = {
            "Put back (binomial)": odds.count(pile, drawn, events[event], put_back=True),
            "Not put back": odds.count(pile, drawn, events[event]),
        }
        back, kept = (one[hits] for one in found.values())
        last = max(drawn, hits)
        x = Axis("Hits", -0.7, last + 0.7, ticks=range(last + 1))
        tallest = float(max(max(one.values()) for one in found.values()))

        def draw(frame: Frame) -> Iterator[Mark]:
            for series, one in enumerate(found.values()):
                at = np.array([*one], float) + 0.4 * series - 0.2
                yield Bars(at, np.array([*one.values()], float), 0.38, *SERIES[series])
            yield Label(hits, float(max(back, kept)) + 10 * frame.dy, "▼", 15)
            both = f"{percent(back)} and {percent(kept)}"
            yield frame.inside(Label(hits, tallest + 30 * frame.dy, both, bold=True, backed=True))

        rest = drawn - hits
        working = f"{hits} hits cannot come from {drawn} card{'s' * (drawn > 1)}."
        if rest >= 0:
            working = (
                f"The chance of exactly {hits} in {drawn} is {percent(back)} if each card is put "
                f"back: {comb(drawn, hits):,} × ({good}/{size}){_power(hits)} × "
                f"({size - good}/{size}){_power(rest)}. It is {percent(kept)} if not: "
                f"{comb(good, hits):,} × {comb(size - good, rest):,} "
                f"of {comb(size, drawn):,} hands."
            )
        return Chart(
            "Does it matter whether the cards are put back?",
            f"A hit is a card that is {event}: {good} of the {size}. {working}",
            [["Hits", *found]]
            + [[str(k), *(percent(one[k], 2) for one in found.values())] for k in range(drawn + 1)],
            [Panel(x, y, draw)],
            keys(found),
        )

    return Explorer(
        chart,
        event=choice("Look for", next(iter(events)), [*events]),
        drawn=slider("Cards drawn", "drawn", drawn, range(1, most + 1)),
        hits=slider("Exactly", "hits", 1, range(most + 1)),
        packs=slider("Packs", "packs", 1, range(1, 9)),
    )


def long_run(
    question: str | None = None,
    *,
    cards: str | Iterable[str] | None = None,
    drawn: int = 7,
    where: odds.Question | None = None,
    at_least: int | None = None,
    at_most: int | None = None,
    hands: int = 10,
    seed: Seed = 1,
    log: bool = False,
) -> Explorer:
    """A share closing in on its exact chance: of being stuck at 11½, unless `where` is given.

    Then it is that of a hand with `at_least` (or `at_most`) so many cards for which `where` holds.
    """
    cards, seed = pack(52) if cards is None else read_cards(cards), read_seed(seed)
    if where is None:
        if (question, at_least, at_most) != (None, None, None):
            raise TypeError(f"Say which cards to look for, as in where={odds.EXAMPLES['where']}.")
        question, at_most = f"How often are {drawn} cards stuck at 11½?", 0
        where = fitting(ElevenAndAHalf(), 11.5).__contains__
    if len(cards) > 255:
        raise ValueError(f"Up to 255 cards can be shuffled here, not {len(cards)}.")
    counted = odds.count(cards, drawn, where)
    most = drawn if at_most is None else checks.whole("at_most", at_most, 0, drawn)
    at_least = int(at_most is None) if at_least is None else at_least
    least = checks.whole("at_least", at_least, 0, most)
    exact = counted.at_most(most) - counted.at_most(least - 1)
    is_hit = np.array(odds.which(cards, where))
    span = str(least) if least == most else f"{least} to {most}"
    asked = inputs.span_in_words(least or None, None if least and most == drawn else most, 0)
    usual = f"How often do {drawn} cards hold {asked} of the {is_hit.sum()} that we look for?"
    title = inputs.words("question", question or usual)
    rules = f"{span} hits in {drawn} cards, from {len(cards)} with {is_hit.sum()} hits"

    def happened(hands: int, seed: Seed) -> NDArray[np.bool_]:
        found = is_hit[_hands(cards, drawn, seed)[:hands]].sum(axis=1)
        return np.asarray((least <= found) & (found <= most))

    def chart(hands: int, shuffles: int, code: str, student: str) -> Chart:
        number = read_student_number(student)
        first = class_code(code, number) if code.strip() else seed
        is_settled = not shuffles or (code.strip() and number is not None)
        outcomes = happened(hands, first if is_settled else read_seed(f"{first} again {shuffles}"))
        made = charts.long_run(outcomes, title, exact=exact, x="Hands so far", log=log)
        note = f"{made.note} Each hand comes from a new shuffle of {len(cards)} cards."
        is_shared = code.strip() and number is None
        return replace(made, note=f"{note} {SAME_FOR_ALL}" if is_shared else note)

    def line(hands: int, code: str, student: str, **_: Any) -> str:
        if not code.strip() or (number := read_student_number(student)) is None:
            return ""
        own = class_code(code, number)
        hits = int(happened(hands, own).sum())
        return result_line(title, hits, hands, rules=rules, student=number, seed=own, exact=exact)

    return Explorer(
        chart,
        line,
        hands=slider("Hands", "hands", hands, HANDS),
        shuffles=Control("button", "Shuffle again", 0),
        code=Control("text", "Class code, if you have one", ""),
        student=Control("digits", "Your number", ""),
    )


@lru_cache(maxsize=4)
def _hands(cards: Cards, drawn: int, seed: Seed) -> NDArray[np.uint8]:
    """The hand from each of the seed's shuffles, as places in `cards`.

    If a game deals such hands, row n is its `deal(seed, number=n).hands[0]`.
    """
    keys = rng.deal_keys(seed, np.arange(HANDS[-1], dtype=np.intp))
    shuffles = rng.shuffled(keys, np.arange(len(cards), dtype=np.uint8))
    games = (game for kind in GAMES if (game := kind()).pack == cards)
    dealt = (game.deal(order=cards).hands[0] for game in games)
    hand = next((hand for hand in dealt if len(hand) == drawn), None)
    return shuffles[:, [*map(cards.index, hand)] if hand else [*range(drawn)]]


def _read(cards: str | Iterable[str] | None, events: Events) -> tuple[Cards, Events]:
    found, answers = inputs.events(pack(52) if cards is None else cards, events, 20)
    return found, dict(zip(answers, events.values(), strict=True))


def _two(events: Events) -> dict[str, Control]:
    if len(events) < 2:
        raise ValueError(f"events must name two questions or more: {inputs.EVENTS_EXAMPLE}.")
    a, b, *_ = names = [*events]
    first, second = choice("A: the card is", a, names), choice("B: the card is", b, names)
    return {"first": first, "second": second}


def _pair(events: Events, first: str, second: str) -> Events:
    # A joiner, which has no width, keeps an event apart from itself when it is chosen twice.
    joiner = "\N{ZERO WIDTH JOINER}" if first == second else ""
    return {first: events[first], second + joiner: events[second]}


def _power(n: int) -> str:
    return str(n).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
