"""Explorers of the games. Each simulation is cached, so that a slider only has to read it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import ceil, floor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardgames import checks
from cardgames.analysis import Bot, bots, estimate, figure, name_of, odds, percent, simulate
from cardgames.analysis.explorer_data import one_seat_a_deal
from cardgames.cards import JOKER, MOST_JOKERS, Card, Cards, Move, pack
from cardgames.classroom.explore.widget import Control, Explorer, choice, slider
from cardgames.display import charts
from cardgames.display.charts.bar_charts import Bins, bar_axis, histogram_panel
from cardgames.display.charts.chart import Axis, Chart, Frame, Key, Panel, keys, round_up, sentences
from cardgames.display.charts.estimates import ends, game_in_words, precision
from cardgames.display.marks import Bars, Label, Mark, Whiskers
from cardgames.engine import Game, Points, rules
from cardgames.games import ElevenAndAHalf, HundredAndOne, ObstacleRace
from cardgames.games.shedding import Shedding
from cardgames.games.tables import TOTALS
from cardgames.language import SUIT_NAMES
from cardgames.reading import Seed, read_seed

G = TypeVar("G", bound=Game[Any])
DEALS = (100, 150, 200, 300, 500, 700, 1000, 1500, 2000, 3000, 5000)
HANDS, JOKERS = range(1, 16), range(MOST_JOKERS + 1)
# These two act on a match's totals, so single deals cannot show them.
MATCH_RULES = ("queen_bonus", "reset_at_limit")
MEASURES = {
    "Moves in a deal": "The mean number of moves",
    "One player's penalty": "The mean penalty",
}


def seats(game: Game[Any] | None = None, *, deals: int = 1000, seed: Seed = 1) -> Explorer:
    """How much better each seat does than the table's mean, in Obstacle Race or any `game`."""
    start, seed = _game_or(ObstacleRace(), game, Game), read_seed(seed)

    def chart(deals: int, players: int, bot: Bot) -> Chart:
        game = replace(start, players=players)
        scores = _played(game, bot, seed)[1]
        gains = (scores - scores.mean(axis=1, keepdims=True)) * (1 if game.highest_wins else -1)
        found = {str(seat): estimate.mean(gains[:deals, seat]) for seat in range(players)}
        # The axis holds the widest intervals that the slider can give, so that it stays still.
        widest = (estimate.mean(gains[:n, seat]) for n in DEALS[:4] for seat in range(players))
        reach = round_up(1.2 * max(max(-e.low, e.high, 0.01) for e in [*widest, *found.values()]))
        y = Axis("Advantage, in points a deal", -reach, reach)
        clear = [seat for seat, gain in found.items() if not gain.low <= 0 <= gain.high]
        finding = "Every interval includes zero, so these deals show no advantage."
        if clear:
            which = f"seat{'s' * (len(clear) > 1)} {', '.join(clear)}"
            finding = f"The seat seems to matter: the interval does not include zero for {which}."
        title, x = f"{game.title}: does your seat matter?", f"Seat ({players - 1} is the dealer)"
        note = (
            f"{finding} Above zero is better than the average seat. Every seat has the "
            f"{name_of(bot)} bot. {precision(found.values(), 'deals')}"
        )
        return _on_still_axes(charts.bars(found, title, x=x, y=y.label), note, y=y)

    return Explorer(chart, deals=slider("Deals", "deals", deals, DEALS), **_who_plays(start))


def stuck(
    game: ElevenAndAHalf | None = None, *, total: float | str = 11.5, hand: int | None = None
) -> Explorer:
    """The exact chance that no card fits, by total, size of hand, jokers and packs."""
    start = _game_or(ElevenAndAHalf(), game)
    one_pack = [card for card in dict.fromkeys(start.pack) if card != JOKER]
    totals = {figure(total): total for total in TOTALS}
    if (total := totals.get(str(total), total)) not in TOTALS:
        raise ValueError(f"total must be {checks.either(totals)}, not {total!r}.")

    def chart(total: float, hand: int, jokers: int, packs: int) -> Chart:
        cards = Cards(one_pack * packs + [JOKER] * jokers)
        by_total = [_no_fit(cards, fitting(start, one), hand) for one in TOTALS]
        by_hand = [_no_fit(cards, fitting(start, total), size) for size in HANDS]
        fits = sum(card in fitting(start, total) for card in cards)
        total_axis = Axis("Total on the table", -0.6, TOTALS[-1] + 1, "whole")
        hand_axis = Axis("Cards in hand", 0, HANDS[-1] + 1, "whole")
        y = "Chance of being stuck"
        return Chart(
            "How often does no card fit?",
            f"{fits} of the {len(cards)} cards fit on {figure(total)}, so a hand of {hand} is "
            f"stuck {percent(by_hand[hand - 1])} of the time. "
            "This is exact for a freshly dealt hand.",
            [["", "Stuck"]]
            + [[f"Hand of {hand} at {t}", percent(by_total[n])] for n, t in enumerate(totals)]
            + [[f"Hand of {n} at {figure(total)}", percent(by_hand[n - 1])] for n in HANDS],
            [
                _picked_panel(TOTALS, by_total, total, total_axis, y),
                _picked_panel(HANDS, by_hand, hand, hand_axis, y),
            ],
        )

    return Explorer(
        chart,
        total=replace(choice("Total", total, totals), kind="slider"),
        hand=_hand(start.hand_size if hand is None else hand),
        jokers=slider("Jokers", "jokers", start.jokers, JOKERS),
        packs=slider("Packs", "packs", start.pack.count(one_pack[0]), (1, 2)),
    )


def penalties(game: ElevenAndAHalf | None = None, *, seed: Seed = 1) -> Explorer:
    """A player's penalties in a deal with jokers and trumps, beside those without."""
    start, seed = _game_or(ElevenAndAHalf(jokers=2), game), read_seed(seed)

    def costs(jokers: int, trumps: Any) -> Points:
        changed = replace(start, jokers=jokers, trumps=trumps)
        return one_seat_a_deal(_played(changed, bots.careful, seed, 2500)[1])

    # The bins hold the cheapest and the costliest game, so that no control moves the axes.
    plain, costliest = costs(0, None), costs(MOST_JOKERS, "last")
    # Only a house rule with a negative penalty lets the trumps change the lowest score.
    can_gain = min(map(start.penalty, replace(start, jokers=1).pack)) < 0
    every = product(JOKERS, (None, "first", "last") if can_gain else [start.trumps])
    lowest = min(0, *(costs(jokers, trumps).min() for jokers, trumps in every))
    width = ceil(round_up(max(int(costliest.max() - lowest), 1) / 24))
    bins = Bins.ranges(floor(lowest / width) * width, width, 16)
    y = bar_axis("Share of deals", [bins.tally(plain).max() / plain.size], True)

    def chart(jokers: int, trumps: Any) -> Chart:
        samples = {"No jokers, no trumps": plain, "Your rules": costs(jokers, trumps)}
        panel, numbers = histogram_panel(samples, bins, "One player's penalty points", y=y)
        before, after = map(estimate.mean, samples.values())
        note = (
            f"The mean penalty is {before.brief} without them and {after.brief} with your rules, "
            f"among {start.players} careful bots. The last bar stands for {bins.names[-1]}. "
            + precision([before], "deals")
        )
        return Chart("What do jokers and trumps cost?", note, numbers, [panel], keys(samples))

    return Explorer(
        chart,
        jokers=slider("Jokers", "jokers", start.jokers, JOKERS),
        trumps=_house_rule(start, "trumps"),
    )


def track(game: ObstacleRace | None = None, *, seed: Seed = 1) -> Explorer:
    """How often the total lands on each number of the track, card by card."""
    start, seed = _game_or(ObstacleRace(), game), read_seed(seed)

    def chart(cards: int, players: int, bot: Bot) -> Chart:
        totals, visits = _visits(replace(start, players=players), bot, seed)
        places = np.array(totals)
        scoring = np.isin(places, [*start.obstacles, start.finish])
        x = Axis("Total", totals.start - 1, totals.stop, "whole")
        shares = [estimate.share(int(deals), DEALS[-1]) for deals in visits[cards]]
        values, lows, highs = ends(shares)

        def draw(frame: Frame) -> Iterator[Mark]:
            yield Bars(places[~scoring], values[~scoring], 1, "muted")
            yield Bars(places[scoring], values[scoring], 1)
            yield Whiskers(places, lows, highs, "soft ink", 0.7, cap=0)
            named = np.flatnonzero(scoring & (values > 0))
            yield from frame.labels((totals[n], highs[n], str(totals[n])) for n in named)

        best = int(values.argmax())
        return Chart(
            "Where does the total land?",
            f"Up to card {cards}, the total that most deals land on is "
            f"{figure(totals[best])}: {shares[best].brief} of deals. All {players} seats have the "
            f"{name_of(bot)} bot. {precision(shares, 'deals')}",
            [["Total", "Deals"]]
            + [[figure(n), e.brief] for n, e in zip(totals, shares, strict=True) if e.value],
            [Panel(x, Axis("Share of deals that land there", 0, 1.1, "percent"), draw)],
            [Key("An obstacle, or the finish")],
        )

    played = slider("Cards played", "cards", len(start.pack), range(1, len(start.pack) + 1))
    return Explorer(chart, cards=played, **_who_plays(start))


def obstacles(game: ObstacleRace | None = None, *, deals: int = 1000, seed: Seed = 1) -> Explorer:
    """How many times in a deal each obstacle is landed on, and jumped."""
    start, seed = _game_or(ObstacleRace(), game), read_seed(seed)
    if not start.obstacles:
        raise ValueError("This race has no obstacles. Give it some, as in obstacles=[11, 55].")

    def chart(deals: int, players: int, bot: Bot) -> Chart:
        counts = _landings_and_jumps(replace(start, players=players), bot, seed)
        kinds = dict(zip(["Landings", "Jumps"], counts[:, :, :deals], strict=True))
        names = [*map(str, start.obstacles)]
        series = {kind: dict(zip(names, rows, strict=True)) for kind, rows in kinds.items()}
        landings, jumps = (estimate.mean(rows.sum(axis=0)) for rows in kinds.values())
        y = bar_axis("Times in a deal", [max(1.25, 1.15 * counts.mean(axis=2).max())], False)
        title = "Which obstacles are landed on, and which are jumped?"
        note = (
            f"A deal has {landings.brief} landings and {jumps.brief} jumps on average. All "
            f"{players} seats have the {name_of(bot)} bot. {precision([landings], 'deals')}"
        )
        return _on_still_axes(charts.bars(series, title, x="Obstacle"), note, y=y)

    return Explorer(chart, deals=slider("Deals", "deals", deals, DEALS), **_who_plays(start))


def answering(game: Shedding[Any] | None = None, *, hand: int = 5) -> Explorer:
    """The exact chance of holding an answer to the top card, by size of hand."""
    start = _game_or(HundredAndOne(), game, Shedding)

    def chart(hand: int, top: Move) -> Chart:
        fits, misses = _answers(start, top)
        chances = [1 - _no_fit(Cards(fits + misses), frozenset(fits), size) for size in HANDS]
        x = Axis("Cards in hand", 0.3, HANDS[-1] + 0.7, "whole")
        return Chart(
            "How often can a hand answer the top card?",
            f"{len(fits)} of the other {len(fits + misses)} cards may go on {_top_in_words(top)}, "
            f"so a hand of {hand} can answer {percent(chances[hand - 1])} of the time. "
            "This is exact for a hand dealt at random from those cards.",
            [[x.label, "Can answer"], *zip(map(str, HANDS), map(percent, chances), strict=True)],
            [_picked_panel(HANDS, chances, hand, x, "Chance of an answer")],
        )

    return Explorer(chart, hand=_hand(hand), top=_top(start))


def draws(game: Shedding[Any] | None = None, *, hand: int = 5) -> Explorer:
    """The exact chance of each number of draws until a card fits, for a hand with no answer."""
    start = _game_or(HundredAndOne(), game, Shedding)

    def chart(hand: int, top: Move) -> Chart:
        fits, misses = _answers(start, top)
        if not fits:
            raise ValueError(f"No card may go on {top!r}. Choose another top card.")
        if hand > len(misses):
            raise ValueError(f"Only {len(misses)} cards miss on {top!r}. Choose a smaller hand.")
        waits = odds.wait(Cards(fits + misses[hand:]), set(fits).__contains__)
        x = Axis("Cards drawn, up to the one that fits", 0.3, HANDS[-1] + 0.7, "whole")
        # The largest hand has the tallest bar, so the slider never moves the axis.
        tallest = len(fits) / len(fits + misses[HANDS[-1] :])
        y = bar_axis("Chance", [tallest], True)
        made = charts.distribution(waits, "How many draws until a card fits?", x="Draws")
        note = (
            f"Nothing in your hand of {hand} may go on {_top_in_words(top)}. Of the "
            f"{len(fits + misses) - hand} unseen cards, {len(fits)} fit. "
            f"The mean is {figure(waits.mean)} draws, and "
            f"the chance of 5 or more is {percent(waits.at_least(5))}. "
            "This is exact if every unseen card is as likely to come next, and the stock lasts."
        )
        return _on_still_axes(made, note, x=x, y=y)

    return Explorer(chart, hand=_hand(hand), top=_top(start))


def house_rules(
    first: Shedding[Any] | None = None,
    second: Shedding[Any] | None = None,
    *,
    deals: int = 1000,
    seed: Seed = 1,
) -> Explorer:
    """The length of a deal and a player's penalty under two sets of rules, on the same shuffles."""
    first, seed = _game_or(HundredAndOne(), first, Shedding), read_seed(seed)
    if second is None:
        # The first house rule, the other way. A game that has none stands beside 101.
        changes = ({o.name: v} for o in first.house_rules for v in o.values)
        others = (replace(first, **change) for change in changes)
        second = next((other for other in others if other != first), None)
    second = _game_or(HundredAndOne(), second, Shedding)
    games: dict[str, Any] = {"Rules A": first, "Rules B": second}
    menus = {}
    for side, game in games.items():
        names = [o.name for o in game.house_rules if o.name not in MATCH_RULES]
        own = {name: _house_rule(game, name) for name in names}
        for name, menu in (own | {"players": _who_plays(game)["players"]}).items():
            menus[f"{side}: {name}"] = replace(menu, group=f"{side}: {game.title}")

    def chart(deals: int, **chosen: Any) -> Chart:
        lengths, costs, told = {}, {}, []
        for side, game in games.items():
            options = {k.split(": ")[1]: v for k, v in chosen.items() if k.startswith(side)}
            changed = replace(game, **options)
            told.append(f"{side} are {game_in_words(changed)}.")
            moves, scores = _played(changed, bots.careful, seed)
            lengths[side], costs[side] = moves, one_seat_a_deal(scores)
        panels, numbers = [], [["", *games]]
        for label, samples in zip(MEASURES, (lengths, costs), strict=True):
            # Bins and axis come from all the deals, so that the slider moves neither.
            bins = Bins.fitting(np.concatenate([*samples.values()]), 18, cut=0.98)
            tallest = max(bins.tally(one).max() / one.size for one in samples.values())
            y = bar_axis("Share of deals", [tallest + 0.06], True)
            shown = {side: one[:deals] for side, one in samples.items()}
            panel, (_, *rows) = histogram_panel(shown, bins, label, y=y)
            a, b = map(estimate.mean, shown.values())
            panels.append(panel)
            told.append(f"{MEASURES[label]} is {a.brief} under A, and {b.brief} under B.")
            numbers += [[f"{label}: {name}", *cells] for name, *cells in rows]
        last = "The last bars also count everything higher. Every seat has the careful bot."
        note = sentences(*told, last, precision([a], "deals"))
        return Chart("How do house rules change a deal?", note, numbers, panels, keys(games))

    return Explorer(chart, **menus, deals=slider("Deals", "deals", deals, DEALS))


@lru_cache(maxsize=8 * len(TOTALS))
def fitting(game: ElevenAndAHalf, total: float) -> frozenset[Card]:
    """The cards, a joker included, that may be played on `total`."""
    return frozenset(c for c in pack(52, jokers=1) if not rules.refusal(game.refusal, c, total))


@lru_cache(maxsize=2048)
def _no_fit(cards: Cards, fits: frozenset[Card], hand: int) -> Fraction:
    """The chance that a hand of so many of the `cards` holds none that `fits`."""
    return odds.count(cards, hand, fits.__contains__)[0]


@lru_cache(maxsize=32)
def _played(game: Game[Any], bot: Bot, seed: Seed, deals: int = DEALS[-1]) -> tuple[Points, Points]:
    """The length of each deal in moves, and its scores."""
    results = simulate(game, bot, deals, seed)
    return results.moves, results.scores


@lru_cache(maxsize=32)
def _visits(game: ObstacleRace, bot: Bot, seed: Seed) -> tuple[range, NDArray[np.intp]]:
    """The totals reached, and `[n, i]`: how many deals made the ith within their first n cards."""
    trace = simulate(game, bot, DEALS[-1], seed).trace()
    card = np.arange(len(trace)) - trace.deal.searchsorted(trace.deal) + 1
    totals = range(min(int(trace.total.min()), 0), max(int(trace.total.max()), game.finish) + 1)
    never = len(game.pack) + 1
    first = np.full((DEALS[-1], len(totals)), never)
    np.minimum.at(first, (trace.deal, trace.total - totals.start), card)
    counts = [np.bincount(column, minlength=never + 1)[:never] for column in first.T]
    return totals, np.cumsum(counts, axis=1).T


@lru_cache(maxsize=32)
def _landings_and_jumps(game: ObstacleRace, bot: Bot, seed: Seed) -> NDArray[np.uint8]:
    """`[0, obstacle, deal]` counts the landings on an obstacle, and `[1, ...]` the jumps."""
    trace = simulate(game, bot, DEALS[-1], seed).trace()
    # A total and its step as one number, so that the rule is asked once about each.
    steps, which = np.unique(trace.before + 1j * trace.total, return_inverse=True)
    jumped = [game.jumped(int(step.real), int(step.imag)) for step in steps]
    counts = np.zeros((2, len(game.obstacles), DEALS[-1]), dtype=np.uint8)
    for place, obstacle in enumerate(game.obstacles):
        jumps = np.array([obstacle in some for some in jumped])[which]
        for kind, happened in enumerate([trace.total == obstacle, jumps]):
            counts[kind, place] = np.bincount(trace.deal[happened], minlength=DEALS[-1])
    return counts


@lru_cache(maxsize=32)
def _answers(game: Shedding[Any], top: Move) -> tuple[Cards, Cards]:
    """The rest of the pack, as the cards that may go on `top` and those that may not."""
    rest = list(game.pack)
    del rest[game.pack.index(top.card)]
    fits = {card for card in rest if not rules.refusal(game.refusal, card, top.card, top.named)}
    return Cards(c for c in rest if c in fits), Cards(c for c in rest if c not in fits)


def _on_still_axes(chart: Chart, note: str, **axes: Any) -> Chart:
    """`chart` with another note, on an `x` or `y` axis that does not move with the slider."""
    return replace(chart, note=note, panels=[chart.panels[0]._replace(**axes)])


def _picked_panel(
    at: Sequence[float], chances: Sequence[Fraction], picked: float, x: Axis, y: str
) -> Panel:
    """A grey bar for each chance, and the one at `picked` in colour with its number."""
    place, heights, width = at.index(picked), [*map(float, chances)], 0.8 * (at[1] - at[0])

    def draw(frame: Frame) -> Iterator[Mark]:
        yield Bars(at, heights, width, "muted")
        yield Bars([at[place]], [heights[place]], width)
        # The number is wider than its bar, so it stands above the bars beside it too.
        clear = max(h for a, h in zip(at, heights, strict=True) if abs(a - picked) < 32 * frame.dx)
        words = Label(picked, clear + 11 * frame.dy, percent(chances[place]), 14, bold=True)
        yield frame.inside(words)

    return Panel(x, Axis(y, 0, 1.1, "percent"), draw)


def _who_plays(game: Game[Any]) -> dict[str, Control]:
    """Lists of the numbers of players, and of the bots that play thousands of deals in a moment."""
    quick = {name_of(bot): bot for bot in (bots.random, bots.greedy, bots.careful)}
    players = choice("Players", game.players, game.seat_range)
    return {"players": players, "bot": choice("Bots", bots.careful, quick)}


def _house_rule(game: Game[Any], name: str) -> Control:
    """The usual values of one of the game's house rules, and the one that `game` has."""
    option = next(option for option in game.house_rules if option.name == name)
    start = getattr(game, name)
    words = {value: str(text) for value, text in option.values.items()}
    words.setdefault(start, str(start))
    return choice(str(option.label), start, {text: value for value, text in words.items()})


def _game_or(usual: G, game: object, kind: Any = None) -> G:
    """`game` if it is of the same `kind` as the `usual` one, which stands in for None."""
    given = usual if game is None else game
    return checks.instance("game", given, kind or type(usual), repr(usual))


def _hand(hand: object) -> Control:
    return slider("Cards in hand", "hand", hand, HANDS)


def _top(game: Shedding[Any]) -> Control:
    """A list of every way in which a heart can lie on the pile. A wild card has named a suit."""
    hearts = (game.choices(card) for card in game.pack if card.suit == "H")
    tops = [move for ways in hearts for move in ways if move.named or len(ways) == 1]
    plain = next((top for top in tops if top == "9H"), tops[0])
    return choice("Top card", plain, {_top_in_words(top): top for top in tops})


def _top_in_words(top: Move) -> str:
    return f"{top.card!r} naming {SUIT_NAMES[top.named]}" if top.named else top.label
