"""Explorers of the long run, and of what a seat is worth."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import ipywidgets

from cardgames import checks
from cardgames.analysis import estimate, odds, studies
from cardgames.analysis.lineup import Bot, name_of
from cardgames.analysis.result_lines import result_line
from cardgames.cards import pack
from cardgames.display.charts import amounts, inputs, trials
from cardgames.display.charts.chart import Axis, Chart, round_up
from cardgames.display.explore import controls
from cardgames.display.explore.widget import Explorer
from cardgames.engine import chance
from cardgames.engine.game import Game, checked_game
from cardgames.games import ElevenAndAHalf, ObstacleRace
from cardgames.reading import read_cards

HANDS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 3000, studies.HANDS)
SAME_FOR_ALL = (
    " Everyone with this class code has these same hands. Give your number to get your own, "
    "and a line to hand in."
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
    seed: chance.Seed = 1,
) -> Explorer:
    """A share closing in on its exact chance: of being stuck at 11½, unless `where` is given.

    Then it is that of a hand with `at_least` (or `at_most`) so many cards for which `where` holds.
    """
    cards, seed = pack(52) if cards is None else read_cards(cards), chance.read_seed(seed)
    if where is None:
        if (question, at_least, at_most) != (None, None, None):
            raise TypeError(f"Say which cards to look for, as in where={odds.EXAMPLES['where']}.")
        question, at_most = f"How often are {drawn} cards stuck at 11½?", 0
        where = studies.fitting(ElevenAndAHalf(), 11.5).__contains__
    counted = odds.count(cards, drawn, where)
    most = drawn if at_most is None else checks.whole("at_most", at_most, 0, drawn)
    least = (
        int(at_most is None) if at_least is None else checks.whole("at_least", at_least, 0, most)
    )
    exact = counted.at_most(most) - counted.at_most(least - 1)
    size, hits = len(cards), sum(bool(where(card)) for card in cards)
    span = str(least) if least == most else f"{least} to {most}"
    title = inputs.words("question", question or f"How often do {drawn} cards hold {span} hits?")
    rules = f"{span} hits in {drawn} cards, from {size} with {hits} hits"

    def chart(hands: int, shuffles: int, code: str, student: int) -> Chart:
        own = chance.class_code(code, student or None) if code.strip() else seed
        own = chance.read_seed(f"{own} again {shuffles}") if shuffles else own
        found = studies.hits_in_hands(hits, size, drawn, own)[:hands]
        happened = (least <= found) & (found <= most)
        made = trials.long_run(happened, title, exact=exact, x="Hands so far", up_to=HANDS[-1])
        line = result_line(
            title, int(happened.sum()), hands, rules=rules, student=student, seed=own
        )
        return replace(
            made,
            note=f"{made.note} Each hand comes from a new shuffle of {size} cards."
            + SAME_FOR_ALL * bool(code.strip() and not student),
            hand_in=line if code.strip() and student else "",
        )

    return Explorer(
        chart,
        hands=controls.count("Hands", "hands", hands, HANDS),
        shuffles=controls.Presses("Shuffle again"),
        code=ipywidgets.Text(description="Class code", placeholder="if your teacher gave one"),
        student=ipywidgets.BoundedIntText(0, min=0, max=9999, description="Your number"),
    )


def seats(game: Game[Any] | None = None, *, deals: int = 1000, seed: chance.Seed = 1) -> Explorer:
    """How much better each seat does than the table's mean, in Obstacle Race or any `game`."""
    start, seed = ObstacleRace() if game is None else checked_game(game), chance.read_seed(seed)

    def chart(deals: int, players: int, bot: Bot) -> Chart:
        game = replace(start, players=players)  # type: ignore[type-var]
        gains = studies.advantages(game, studies.played(game, bot, seed)[1])
        found = {str(seat): estimate.mean(gains[:deals, seat]) for seat in range(players)}
        # The axis holds the widest intervals that the slider can give, so that it stays still.
        widest = (
            estimate.mean(gains[:n, seat]) for n in controls.DEALS[:4] for seat in range(players)
        )
        reach = round_up(1.2 * max(max(-e.low, e.high, 0.01) for e in [*widest, *found.values()]))
        y = Axis("Advantage, in points a deal", -reach, reach)
        clear = [seat for seat, gain in found.items() if not gain.low <= 0 <= gain.high]
        finding = (
            f"The interval misses zero for seat{'s' * (len(clear) > 1)} {', '.join(clear)}."
            if clear
            else "Every interval takes in zero, so these deals show no advantage."
        )
        x = f"Seat (seat {players - 1} deals)"
        return Chart(
            f"{game.title}: does your seat matter?",
            f"{finding} Above zero is better than the table's mean. Every seat has the "
            f"{name_of(bot)} bot. {amounts.precision(found.values(), 'deals')}",
            amounts.bar_numbers({"": found}, "Seat", y),
            [amounts.bar_panel({"": found}, x, y)],
        )

    return Explorer(
        chart,
        deals=controls.count("Deals", "deals", deals),
        players=controls.players(start),
        bot=controls.bots(),
    )
