"""Pictures of cards, moves, deals, matches and games, on a piece of felt."""

from collections.abc import Container, Iterable, Iterator, Sequence
from math import ceil
from typing import Any

from cardgames.cards import SUIT_SIGNS, Card, Move
from cardgames.display import faces, marks
from cardgames.display.faces import BLACK, GOLD, PAPER, arc, ink
from cardgames.display.marks import Label, Mark, Picture, Point, Shape, sheet, text_width
from cardgames.engine import Deal, Game, InForce, Match, Meter, View
from cardgames.language import SEAT, number

FELT, SHADE, CHALK, BACK = "#17603f", "#0f442c", "#ffffff", "#8f1d2c"
WIDTH, MARGIN, LINE = 420, 10, 22
CARD, CARD_HEIGHT, GAP = 56, 78, 5
SEATS_A_ROW, SEAT_HEIGHT = 4, 78


def move_picture(move: Move) -> Picture:
    """A move: its card, and beside it whatever is chosen or done."""
    words = move.label.removeprefix(move.card.label) if move.card else move.label
    left = MARGIN + (CARD + GAP if move.card else 0)
    height = (CARD_HEIGHT if move.card else LINE) + 2 * MARGIN
    card = _card(MARGIN, MARGIN, CARD, move.card) if move.card else ()
    beside = Label(left, height / 2, words, 20, CHALK, "left")
    return _felt(left + text_width(words, 20) + MARGIN, height, [*card, beside])


def cards_picture(cards: Sequence[Card]) -> Picture | None:
    """Cards in rows, and a pack with a row for each suit. It is None if there are no cards."""
    if not cards:
        return None
    first_suit = next((i for i, card in enumerate(cards) if card.suit != cards[0].suit), 0)
    across = first_suit if len(cards) > 13 and 8 <= first_suit <= 13 else min(len(cards), 13)
    # Long rows overlap, so that a phone need not shrink them.
    step, drop = CARD + GAP if across <= 7 else 29, CARD_HEIGHT + GAP
    drawn: list[Mark] = []
    for index, card in enumerate(cards):
        drawn += _card(MARGIN + index % across * step, MARGIN + index // across * drop, CARD, card)
    height = ceil(len(cards) / across) * drop - GAP + 2 * MARGIN
    return _felt((across - 1) * step + CARD + 2 * MARGIN, height, drawn)


def table_picture(
    public: Deal | View, own: View | None = None, names: Sequence[str] = (), caption: str = ""
) -> Picture:
    """The `public` facts, over the hand of `own` if given. What it cannot play is dimmed."""
    players, scene = public.game.players, public.scene
    names = names or [str(SEAT(number=seat)) for seat in range(players)]
    far = [(own.seat + i) % players for i in range(1, players)] if own else list(range(players))
    drawn: list[Mark] = []
    for index, seat in enumerate(far):
        row, column = divmod(index, SEATS_A_ROW)
        x = WIDTH * (column + 0.5) / min(SEATS_A_ROW, len(far) - row * SEATS_A_ROW)
        y, count = MARGIN + row * SEAT_HEIGHT, public.hand_sizes[seat]
        drawn += _fan(x, y, [None] * min(count, 10), 26, 7)
        drawn += _plate(x, y + 52, f"{names[seat][:10]} ({count})", seat == public.turn)
    top: float = MARGIN + ceil(len(far) / SEATS_A_ROW) * SEAT_HEIGHT + GAP
    drawn += _middle(top, public)
    top += CARD_HEIGHT + LINE + GAP
    if isinstance(scene.focus, Meter) and scene.focus.marks:
        drawn += _track(top + 20, scene.focus)
        top += 54
    for note in (marks.wrapped(str(note), WIDTH - 2 * MARGIN, 14) for note in scene.notes):
        drawn.append(Label(WIDTH / 2, top + marks.text_height(note, 14) / 2, note, 14, GOLD))
        top += marks.text_height(note, 14) + GAP
    if own:
        unfit = set(own.hand) - {move.card for move in own.legal_moves} if own.legal_moves else ()
        step = min(CARD + GAP, (WIDTH - 2 * MARGIN - CARD) / max(len(own.hand), 1))
        drawn += _fan(WIDTH / 2, top + GAP, own.hand, CARD, step, unfit)
        top += CARD_HEIGHT + LINE + 3 * GAP
        drawn += _plate(WIDTH / 2, top - LINE / 2 - 2, names[own.seat], own.seat == own.turn)
    drawn.append(Label(WIDTH / 2, top + LINE / 2, caption, 12, CHALK))
    return _felt(WIDTH, top + bool(caption) * LINE + GAP, drawn)


def match_picture(match: Match) -> Picture:
    """The score sheet, with the last twelve deals."""
    deals = [[f"Deal {k}", *map(number, deal.scores)] for k, deal in enumerate(match.finished, 1)]
    seats = [str(SEAT(number=seat)) for seat in range(match.game.players)]
    rows = [["", *seats], *deals[-12:], ["Total", *map(number, match.totals)]]
    title = " ".join(map(str, match.told)) or f"{match.game.title}: deal {len(deals) + 1} in play"
    width = max(70 * len(rows[0]), text_width(title, 14))
    drawn: list[Mark] = [Label(MARGIN, MARGIN + LINE / 3, title, 14, CHALK, "left")]
    for y, row in enumerate(rows, 1):
        colour = GOLD if row is rows[-1] else CHALK
        for x, cell in enumerate(row):
            centre = MARGIN + (x + 0.5) * width / len(row)
            drawn.append(Label(centre, MARGIN + (y + 0.5) * LINE, cell, 14, colour))
    return _felt(width + 2 * MARGIN, (len(rows) + 1) * LINE + 2 * MARGIN, drawn)


def game_picture(game: Game[Any]) -> Picture:
    """The game's title and house rules, with a few of its cards."""
    left, top = 2 * MARGIN + CARD + 3 * 16, CARD_HEIGHT + 2 * MARGIN
    size = f"{game.players} players, {len(game.pack)} cards"
    texts = [
        Label(left, top / 2 - 12, str(game.title), 20, GOLD, "left"),
        Label(left, top / 2 + 14, size, 14, CHALK, "left"),
    ]
    for index, option in enumerate(game.house_rules):
        value = getattr(game, option.name)
        line = f"{option.label}: {option.values.get(value, value)}"
        texts.append(Label(MARGIN, top + (index + 0.3) * LINE, line, 14, CHALK, "left"))
    width = max(text.x + text_width(text.words, text.size) for text in texts) + MARGIN
    cards = _fan(left / 2, MARGIN, game.pack[-4:], CARD, 16)
    return _felt(width, top + len(game.house_rules) * LINE, [*cards, *texts])


def _felt(width: float, height: float, drawn: Iterable[Mark]) -> Picture:
    return sheet(width, height, [_box(0, 0, width, height, FELT, 0), *drawn])


def _box(x: float, y: float, width: float, height: float, colour: str, radius: float = 5) -> Shape:
    """A box with round corners, from its top left corner."""
    radius = min(radius, width / 2)
    right, bottom = width - radius, height - radius
    corners = [(right, bottom), (radius, bottom), (radius, radius), (right, radius)]
    outline: list[Point] = []
    for quarter, corner in enumerate(corners):
        outline += arc(*corner, radius, quarter / 4, 1 / 4, steps=4)
    return Shape(outline, colour, x=x, y=y)


def _card(x: float, y: float, width: float, card: Card | None, dim: bool = False) -> Iterator[Mark]:
    """A card from its top left corner, or its back if it is None."""
    scale = width / faces.WIDTH
    height, corner, rim = faces.HEIGHT * scale, faces.CORNER * scale, 7 * scale
    blank = _box(x, y, width, height, PAPER, corner)
    yield blank._replace(edge=faces.EDGE)
    if card is None:
        yield _box(x + rim, y + rim, width - 2 * rim, height - 2 * rim, BACK, corner / 2)
    for sign, across, down, size, colour in faces.face(card) if card else ():
        across, down, size = x + across * scale, y + down * scale, size * scale
        if outline := faces.OUTLINES.get(sign):
            yield Shape(outline, colour, x=across, y=down, size=size)
        else:  # "10" is smaller, to fit the corner.
            letters = Label(across, down, sign, abs(size) * (0.7 if sign[1:] else 0.95))
            yield letters._replace(colour=colour, bold=True, angle=180 * (size < 0))
    if dim:
        yield blank._replace(colour="#000000", opacity=0.3)


def _fan(
    centre: float,
    y: float,
    cards: Sequence[Card | None],
    width: float,
    step: float,
    dimmed: Container[Card | None] = (),
) -> Iterator[Mark]:
    left = centre - (width + step * (len(cards) - 1)) / 2
    for index, card in enumerate(cards):
        yield from _card(left + index * step, y, width, card, card in dimmed)


def _plate(x: float, y: float, words: str, lit: bool) -> Iterator[Mark]:
    width = text_width(words, 14) + MARGIN
    yield _box(x - width / 2, y - LINE / 2, width, LINE, GOLD if lit else SHADE)
    yield Label(x, y, words, 14, BLACK if lit else CHALK)


def _middle(y: float, public: Deal | View) -> Iterator[Mark]:
    """The stock, the pile, and the total or the suit in force."""
    left, centre, right = WIDTH / 2 - 140, WIDTH / 2, WIDTH / 2 + 140
    middle, below, scene = y + CARD_HEIGHT / 2, y + CARD_HEIGHT + LINE / 2, public.scene
    if scene.has_stock:
        yield _box(left - CARD / 2, y, CARD, CARD_HEIGHT, SHADE)
        yield from _fan(left, y, [None] * min(public.stock_size, 3), CARD, 2)
        yield Label(left, below, f"Stock: {public.stock_size}", 14, CHALK)
    yield _box(centre - CARD / 2, y, CARD, CARD_HEIGHT, SHADE)
    yield from _fan(centre, y, public.table[-6:], CARD, 18)
    yield Label(centre, below, f"On the table: {len(public.table)}", 14, CHALK)
    match scene.focus:
        case Meter(total, limit):
            filled, radius = min(max(total / limit, 0), 1), CARD_HEIGHT / 2
            outer, inner = (arc(right, middle, r, -1 / 4, filled, 48) for r in (radius, radius - 8))
            yield Shape(arc(right, middle, radius, steps=48), SHADE)
            yield Shape(outer + inner[::-1], GOLD)
            yield Label(right, middle, number(total), 22, CHALK)
            yield Label(right, below, f"Total {number(total)} of {limit}", 14, CHALK)
        case InForce(suit, rank):
            yield _box(right - 32, y + 7, 64, 64, PAPER)
            yield Shape(faces.OUTLINES[suit], ink(suit), x=right, y=middle, size=42)
            words = f"To follow: {SUIT_SIGNS[suit]}" + f" or {rank}" * bool(rank)
            yield Label(right, below, words, 14, CHALK)


def _track(y: float, meter: Meter) -> Iterator[Mark]:
    def at(value: float) -> float:
        return 30 + (WIDTH - 60) * min(max(value / meter.limit, 0), 1)

    yield _box(at(0), y, WIDTH - 60, 10, SHADE)
    yield _box(at(0), y, at(meter.total) - at(0), 10, GOLD)
    for mark in (*meter.marks, meter.limit):
        yield _box(at(mark) - 2, y - 5, 4, 20, CHALK)
        yield Label(at(mark), y + 24, str(mark), 12, CHALK)
    yield Shape([(-6, -16), (6, -16), (0, -4)], GOLD, x=at(meter.total), y=y)
