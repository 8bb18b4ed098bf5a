"""Diagrams in which every card is drawn. Places are pixels of a phone's screen, from top left."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil, comb, hypot, prod

import numpy as np

from cardgames import checks
from cardgames.analysis import percent
from cardgames.analysis.odds import Question
from cardgames.cards import Card
from cardgames.display import faces
from cardgames.display.charts import inputs
from cardgames.display.charts.chart import Axis, Chart, Panel, sentences
from cardgames.display.charts.inputs import span_in_words
from cardgames.display.marks import Label, Line, Mark, Point, Shape, rectangle, text_width, wrapped

WIDTH = 330
ACROSS, DOWN = 25, 21  # the room that a card takes
ORDINALS = ("1st", "2nd", "3rd")
MOST_HANDS = 70
# A card's answers to some questions. They name a fork of a tree, or a region of a Venn diagram.
Answers = tuple[bool, ...]
BOTH, FIRST, SECOND, NEITHER = REGIONS = list(itertools.product([True, False], repeat=2))
SHADES = {
    "and": ("{a} and {b}", [BOTH]),
    "or": ("{a} or {b}", [BOTH, FIRST, SECOND]),
    "first": ("{a}", [BOTH, FIRST]),
    "second": ("{b}", [BOTH, SECOND]),
    "not first": ("not {a}", [SECOND, NEITHER]),
    "only first": ("{a} but not {b}", [FIRST]),
    "neither": ("neither {a} nor {b}", [NEITHER]),
}
RINGS = [(116, 152), (WIDTH - 116, 152)]  # the middles
RADII = (110, 124)


def venn(
    cards: str | Iterable[str],
    events: Mapping[str, Question],
    title: str,
    *,
    shade: str | None = None,
) -> Chart:
    """Each card inside or outside the rings of two `events`. The part to `shade` is counted."""
    (a, b), regions = _sorted_out(cards, events)
    counts = {region: len(some) for region, some in regions.items()}
    size, below = sum(counts.values()), RINGS[0][1] + RADII[1] + 6
    both, in_a, in_b = counts[BOTH], counts[BOTH] + counts[FIRST], counts[BOTH] + counts[SECOND]
    note = f"{both} of the {size} cards {'is' if both == 1 else 'are'} in both rings."
    lit: Sequence[Answers] = []
    if shade is not None:
        shade = checks.one_of("shade", shade, SHADES)
        words, lit = SHADES[shade]
        hits = sum(counts[region] for region in lit)
        overlap = f"{in_a} + {in_b} − {both}"
        note = sentences(
            f"Shaded: every card that is {words.format(a=a, b=b)}.",
            f"There are {overlap} = {hits}: no card counts twice." if shade == "or" else "",
            f"For one card drawn at random, the chance is {_out_of(hits, size)}.",
        )
    height = int(below + _grid_height(13, counts[NEITHER]) + 4)

    def draw() -> Iterator[Mark]:
        circle = np.multiply(faces.arc(0, 0, 1, steps=180), RADII)
        left, right = (circle + middle for middle in RINGS)
        lens = [(x, y) for x, y in (*np.roll(left, 90, 0), *right) if _region(x, y, 1) == BOTH]
        yield _region_shape(rectangle(0, 0, WIDTH, height), NEITHER in lit)
        for region, outline in ((FIRST, left), (SECOND, right), (BOTH, lens)):
            yield _region_shape([(x, y) for x, y in outline], region in lit, edge="")
        yield Line(left[:, 0], left[:, 1], "series 0")
        yield Line(right[:, 0], right[:, 1], "series 1")
        first, second = f"{a}: {in_a}", f"{b}: {in_b}"
        size = min(12.5, 12.5 * (WIDTH - 24) / text_width(first + second, 12.5, bold=True))
        yield Label(8, 14, first, size, align="left", bold=True)
        yield Label(WIDTH - 8, 14, second, size, align="right", bold=True)
        for region in (FIRST, BOTH, SECOND):
            yield from _cards(regions[region], _places(region, counts[region]))
        yield from _cards(regions[NEITHER], _grid(3, below, 13))

    return _diagram(title, note, _counted(a, b, regions), height, [*draw()])


def two_way_table(
    cards: str | Iterable[str],
    events: Mapping[str, Question],
    title: str,
    *,
    given: str | None = None,
) -> Chart:
    """The cards in rows by the first of two `events`, and in columns by the second, with totals.

    `given` is the heading of a row or a column, within which the other event's chance is found.
    """
    (a, b), regions = _sorted_out(cards, events)
    numbers = _counted(a, b, regions)
    lines = {
        a: (b, BOTH, FIRST),
        f"not {a}": (b, SECOND, NEITHER),
        b: (a, BOTH, SECOND),
        f"not {b}": (a, FIRST, NEITHER),
    }
    size = sum(map(len, regions.values()))
    lit: Sequence[Answers] = []
    note = f"The chance that a card is {a} and {b} is {_out_of(len(regions[BOTH]), size)}."
    if given is not None:
        if given not in lines:
            raise ValueError(f"given must be {checks.either(map(repr, lines))}, not {given!r}.")
        other, *lit = lines[given]
        hits, misses = (len(regions[region]) for region in lit)
        overall = sum(len(regions[region]) for region in lines[other][1:])
        note = f"No card is {given}, so there is no chance to work out."
        if hits + misses:
            note = (
                f"Given that the card is {given}, only the shaded cards count. The chance that it "
                f"is {other} is then {_out_of(hits, hits + misses)}. Among all the cards it is "
                f"{_out_of(overall, size)}."
            )
    xs, ys = [0, 72, 178, 284, WIDTH], [0, 46 if len(b) > 9 else 32]
    for row in (REGIONS[:2], REGIONS[2:]):
        ys.append(ys[-1] + 28 + max(_grid_height(4, len(regions[one]) or 1) for one in row))
    ys.append(ys[-1] + 26)

    def draw() -> Iterator[Mark]:
        for row, column in itertools.product(range(4), repeat=2):
            region, inner = (row == 1, column == 1), row in (1, 2) and column in (1, 2)
            left, top, right, bottom = xs[column], ys[row], xs[column + 1], ys[row + 1]
            yield _region_shape(rectangle(left, top, right, bottom), inner and region in lit)
            words = wrapped(numbers[row][column], right - left - 4, 11.5, bold=True)
            y = top + 13 if inner else (top + bottom) / 2
            yield Label((left + right) / 2, y, words, 11.5, bold=True)
            if inner:
                yield from _cards(regions[region], _grid(left + 3, top + 24, 4))

    return _diagram(title, note, numbers, ys[-1], [*draw()])


def tree(
    cards: str | Iterable[str],
    events: Mapping[str, Question],
    title: str,
    *,
    drawn: int | None = None,
    put_back: bool = False,
    at_least: int | None = None,
    at_most: int | None = None,
) -> Chart:
    """Each way that one event can go for `drawn` cards in turn, or two events for one card.

    The paths with `at_least` or `at_most` so many yeses stand out, and are added up.
    """
    pack, answers = inputs.events(cards, events)
    (name, hits), size = next(iter(answers.items())), len(pack)
    if len(answers) == 2:
        if (drawn, at_least, at_most, put_back) != (None, None, None, False):
            raise TypeError("Two events are asked of one card. To draw more, give one event.")
        headings = [f"Is it\n{event}?" for event in answers]
        pairs = [*zip(*answers.values(), strict=True)]
        forks = _forks(lambda path: sum(pair[: len(path)] == path for pair in pairs), 2)
        goal = f"the card is {[*answers][1]}"
        wanted: list[Answers] = [(True, True), (False, True)]
        assumption = f"One of {size} cards is drawn at random."
    else:
        most = len(ORDINALS) if put_back else min(len(ORDINALS), size)
        drawn = checks.whole("drawn", 2 if drawn is None else drawn, 1, most)
        headings = [f"{nth} card:\n{name}?" for nth in ORDINALS[:drawn]]
        gone = 0 if put_back else 1  # A card that is not put back leaves one fewer of its kind.
        forks = _forks(lambda path: hits.count(path[-1]) - gone * path[:-1].count(path[-1]), drawn)
        low = 0 if at_least is None else checks.whole("at_least", at_least, 0, drawn)
        high = drawn if at_most is None else checks.whole("at_most", at_most, low, drawn)
        span = span_in_words(at_least, at_most, 0)
        goal = f"the answer is yes for {span} of the cards"
        wanted = [path for path in forks if span and low <= sum(path) <= high]
        assumption = f"Each card is drawn at random, and {'' if put_back else 'not '}put back."

    depth = len(headings)
    steps = {
        leaf: [forks[leaf[: n + 1]] for n in range(depth)] for leaf in forks if len(leaf) == depth
    }
    # Every path has the same number below the line, so that they can be added as they stand.
    whole = size if len(answers) == 2 else prod(of for _, of in next(iter(steps.values())))
    ways = {leaf: int(whole * prod(Fraction(*step) for step in steps[leaf])) for leaf in steps}
    picked = [leaf for leaf in ways if leaf in wanted]
    added = f"({' + '.join(str(ways[leaf]) for leaf in picked)})/{whole} = " if picked[1:] else ""
    chance = _out_of(sum(ways[leaf] for leaf in picked), whole)
    shown = [card for card, hit in zip(pack, hits, strict=True) if hit]
    places = _grid(3, 20, 13)[: min(len(shown), 39)]
    top, step = 76 + _grid_height(13, len(places)), (WIDTH - 110) / depth
    leaf_height = 36 if depth == 3 else 44  # Eight leaves must fit a phone's screen.

    def place(path: Answers) -> tuple[float, float]:
        row = sum(2 ** (depth - n) for n, yes in enumerate(path, 1) if not yes)
        return 4 + len(path) * step, top + leaf_height * (row + 2 ** (depth - len(path)) / 2)

    def draw() -> Iterator[Mark]:
        yield Label(4, 9, f"{name}: {len(shown)} of {size} cards", 12.5, align="left", bold=True)
        yield from _cards(shown, places)
        for level, heading in enumerate(headings):
            words = wrapped(heading, step - 4, 11.5)
            yield Label((level + 0.72) * step, top - 26, words, 11.5, "soft ink")
        for path, (count, of) in forks.items():
            (x0, y0), (x, y) = place(path[:-1]), place(path)
            lit = any(leaf[: len(path)] == path for leaf in picked)
            x0 += 14 * bool(path[1:])
            yield Line([x0, x - 14], [y0, y], "series 0" if lit else "muted", 3.5 if lit else 2.4)
            yield _region_shape(rectangle(x - 14, y - 10, x + 14, y + 10), lit)
            yield Label(x, y, "yes" if path[-1] else "no", 11.5)
            beside = (y0 + y) / 2 + (-1 if path[-1] else 1) * (9 + abs(y - y0) * 14 / step)
            yield Label((x0 + x - 14) / 2 - abs(y - y0) / 10, beside, f"{count}/{of}", 11)
        for leaf, count in ways.items():
            words = f"{count}/{whole}\n{percent(count / whole)}"
            colour = "ink" if leaf in picked else "soft ink"
            yield Label(WIDTH, place(leaf)[1], words, 11, colour, "right")

    note = sentences(
        assumption,
        "Multiply along a path to get its chance.",
        f"The chance that {goal} is {added}{chance}." if picked else "",
    )
    numbers = [["Path", "Multiply", "Chance"]] + [
        [
            ", ".join("yes" if yes else "no" for yes in leaf),
            " × ".join(f"{count}/{of}" for count, of in steps[leaf]),
            _out_of(ways[leaf], whole),
        ]
        for leaf in ways
    ]
    return _diagram(title, note, numbers, top + leaf_height * 2**depth, [*draw()])


def combinations(
    cards: str | Iterable[str], drawn: int, title: str, *, holding: str | None = None
) -> Chart:
    """Every hand of `drawn` of a few `cards`. Those `holding` certain cards are shaded."""
    pack = inputs.cards(cards)
    size, held = len(pack), set(inputs.cards(holding)) if holding else set()
    drawn = checks.whole("drawn", drawn, 1, min(size, 6))
    if comb(size, drawn) > MOST_HANDS:
        raise ValueError(
            f"{drawn} of {size} cards make {comb(size, drawn):,} hands, and {MOST_HANDS} fit the "
            "picture. Take fewer cards."
        )
    hands = list(itertools.combinations(pack, drawn))
    lit = [bool(held) and held <= set(hand) for hand in hands]
    wide, high = drawn * ACROSS + 6, DOWN + 8
    columns, tile = WIDTH // (wide + 4), rectangle(0, 0, wide, high)

    def draw() -> Iterator[Mark]:
        for index, hand in enumerate(hands):
            left, top = index % columns * (wide + 4), index // columns * (high + 5)
            yield Shape(tile, "series 0" if lit[index] else "grid", x=left, y=top)
            yield from _cards(hand, _grid(left + 3, top + 4, drawn))

    ordered, orders = (" × ".join(map(str, range(n, n - drawn, -1))) for n in (size, drawn))
    names = " and ".join(card.label for card in pack if card in held)
    note = sentences(
        f"There {'is 1 way' if len(hands) == 1 else f'are {len(hands)} ways'} to choose {drawn} of "
        f"{size} cards.",
        f"The order does not matter, so it is ({ordered}) ÷ ({orders})." if drawn > 1 else "",
        f"The chance of holding {names} is {_out_of(sum(lit), len(hands))}." if names else "",
    )
    numbers = [[str(n), " ".join(card.label for card in hand)] for n, hand in enumerate(hands, 1)]
    height = ceil(len(hands) / columns) * (high + 5)
    return _diagram(title, note, [["Hand", "Cards"], *numbers], height, [*draw()])


def _forks(
    count: Callable[[Answers], int], depth: int, path: Answers = ()
) -> dict[Answers, tuple[int, int]]:
    """For each branch that can be reached: how many cards lead along it, and out of how many."""
    forks, branches = {}, [(*path, True), (*path, False)]
    for branch in branches:
        forks[branch] = count(branch), sum(map(count, branches))
        if count(branch) and len(branch) < depth:
            forks |= _forks(count, depth, branch)
    return forks


def _sorted_out(cards: object, events: object) -> tuple[list[str], dict[Answers, list[Card]]]:
    """The names of two events, and the cards in each region."""
    pack, answers = inputs.events(cards, events)
    if len(answers) != 2:
        raise ValueError(f"events must name two questions, such as {inputs.EVENTS_EXAMPLE}.")
    regions: dict[Answers, list[Card]] = {region: [] for region in REGIONS}
    for card, first, second in zip(pack, *answers.values(), strict=True):
        regions[first, second].append(card)
    return list(answers), regions


def _counted(a: str, b: str, regions: Mapping[Answers, Sequence[Card]]) -> list[list[str]]:
    cells = np.array([len(regions[region]) for region in REGIONS]).reshape(2, 2)
    rows = zip([a, f"not {a}", "Total"], [*cells, cells.sum(axis=0)], strict=True)
    return [["", b, f"not {b}", "Total"]] + [
        [name, *map(str, row), str(row.sum())] for name, row in rows
    ]


def _region(x: float, y: float, slack: float = 0) -> Answers:
    """Whether the point is in each ring, or within `slack` of it."""
    wide, high = RADII[0] + slack, RADII[1] + slack
    return tuple(hypot((x - across) / wide, (y - down) / high) <= 1 for across, down in RINGS)


def _places(region: Answers, count: int) -> list[Point]:
    """Up to `count` places that lie wholly in a part of the rings, the nearest to its middle."""
    middle_x, middle_y = {FIRST: 57, BOTH: WIDTH // 2, SECOND: WIDTH - 57}[region], RINGS[0][1]
    corners = rectangle(-12, -9, 12, 9)
    places: list[Point] = [
        (x, y)
        for y in range(middle_y - 6 * DOWN, middle_y + 7 * DOWN, DOWN)
        for x in range(middle_x - 3 * ACROSS, middle_x + 4 * ACROSS, ACROSS)
        if all(_region(x + dx, y + dy) == region for dx, dy in corners)
    ]
    nearest = sorted(places, key=lambda at: hypot(at[0] - middle_x, at[1] - middle_y))[:count]
    return [place for place in places if place in nearest]


def _out_of(count: int, whole: int) -> str:
    """A chance as it was counted, and as a percentage."""
    return f"{count}/{whole} = {percent(count / whole)}"


def _diagram(
    title: str, note: str, numbers: list[list[str]], height: int, drawn: list[Mark]
) -> Chart:
    panel = Panel(Axis("", -2, WIDTH + 2), Axis("", height + 2, -2), lambda _: drawn)
    return Chart(inputs.words("title", title), note, numbers, [panel], diagram=True)


def _region_shape(outline: Sequence[Point], lit: bool, edge: str = "soft ink") -> Shape:
    return Shape(outline, "tint" if lit else "paper", edge=edge)


def _grid(left: float, top: float, columns: int) -> list[Point]:
    """The middles of as many cards as a diagram can hold, in rows of so many `columns`."""
    cells = (divmod(n, columns) for n in range(inputs.MOST_CARDS))
    return [(left + (column + 0.5) * ACROSS, top + (row + 0.5) * DOWN) for row, column in cells]


def _grid_height(columns: int, count: int) -> int:
    """The height of `count` cards in a `_grid`."""
    return ceil(count / columns) * DOWN


def _cards(shown: Sequence[Card], places: Sequence[Point]) -> Iterator[Mark]:
    """A small card at each place. If the places are too few, the last says how many more."""
    labels = [(card.label if card.suit else "JK", faces.ink(card.suit)) for card in shown]
    if len(shown) > len(places):
        labels[len(places) - 1 :] = [(f"+{len(shown) - len(places) + 1}", faces.BLACK)]
    for (label, colour), (x, y) in zip(labels, places, strict=False):
        yield Shape(rectangle(-11.8, -9, 11.8, 9), faces.PAPER, edge=faces.EDGE, x=x, y=y)
        yield Label(x, y, label, 9.5 if label[2:] else 12, colour)
