"""Card faces, each described once as a list of motifs, for pictures and for the table."""

from collections.abc import Sequence
from functools import cache
from math import cos, sin, tau
from typing import NamedTuple

from cardgames.cards import Card
from cardgames.display.marks import Point

WIDTH, HEIGHT, CORNER = 100, 140, 8
PAPER, EDGE, BLACK, RED = "#fffefa", "#9aa09c", "#1b1f2a", "#c4162a"
GOLD, BLUE, SKIN, CREAM = "#e9b53b", "#27508f", "#f7d9b8", "#fcf3dc"


class Motif(NamedTuple):
    """One of the OUTLINES, or else letters, centred on x, y. A negative `size` turns it over."""

    sign: str
    x: float
    y: float
    size: float
    colour: str


def arc(
    x: float, y: float, radius: float, start: float = 0, turns: float = 1, steps: int = 24
) -> list[Point]:
    """Points on a circle around x, y. `start` and `turns` are shares of the whole circle."""
    angles = (tau * (start + turns * step / steps) for step in range(steps + 1))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def _mirrored(right_half: list[Point]) -> list[Point]:
    return right_half + [(-x, y) for x, y in reversed(right_half)]


_STEM = [(0.05, 0.18), (0.08, 0.36), (0.18, 0.5)]
# Suits and the dot are one unit high. The figures' parts are in the card's own units.
OUTLINES: dict[str, list[Point]] = {
    "H": _mirrored([*arc(0.235, -0.22, 0.25, 0.55, 0.56), (0.2, 0.22), (0, 0.5)]),
    "D": _mirrored([(0, -0.52), (0.18, -0.24), (0.4, 0), (0.18, 0.24), (0, 0.52)]),
    "S": _mirrored([(0, -0.52), (0.17, -0.3), *arc(0.23, 0.11, 0.215, -0.13, 0.53), *_STEM]),
    "C": _mirrored([*arc(0, -0.27, 0.23, -0.25, 0.41), *arc(0.26, 0.1, 0.23, -0.34, 0.77), *_STEM]),
    "dot": arc(0, 0, 0.5),
    "panel": _mirrored([(25, -56), (25, 56)]),
    "robe": _mirrored([(8, -21), (20, -16), (25, -9), (25, 0)]),
    "sash": _mirrored([(0, -21), (10, -21), (14, -18), (3, -4), (3, 0)]),
    "collar": _mirrored([(8, -21), (0, -10)]),
    "crown": _mirrored([(0, -53), (4, -45), (13, -52), (10, -38)]),
    "tiara": _mirrored([(0, -52), (3, -45), (7, -49), (8, -44), (13, -46), (9, -39)]),
    "cap": [(-13, -36), (-14, -43), (-6, -48), (8, -47), (16, -41), (12, -37)],
    "feather": [(2, -44), (8, -52), (21, -54), (15, -47)],
    "beard": _mirrored([(0, -26), (5, -27), (10, -31), (9, -22), (0, -13)]),
    "long hair": _mirrored([(8, -42), (13, -36), (14, -27), (18, -18), (6, -17)]),
    "short hair": _mirrored([(11, -40), (13, -31), (14, -24), (6, -23)]),
    "smile": arc(0, 0, 0.5, 0, 0.5),
    "fool's cap": _mirrored([(0, -42), (7, -20), (18, -29), (30, -16), (19, -17), (14, -3)]),
    "ruff": _mirrored([(14, 16), (27, 29), (14, 28), (14, 40), (5, 32), (0, 43)]),
}

# The heights of the pips in each side column, and in the middle one.
_PIPS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    2: ((), (34, 106)),
    3: ((), (34, 70, 106)),
    4: ((34, 106), ()),
    5: ((34, 106), (70,)),
    6: ((34, 70, 106), ()),
    7: ((34, 70, 106), (52,)),
    8: ((34, 70, 106), (52, 88)),
    9: ((30, 57, 83, 110), (70,)),
    10: ((30, 57, 83, 110), (43, 97)),
}
_X, _Y = WIDTH / 2, HEIGHT / 2


def ink(suit: str | None) -> str:
    """The colour in which a suit is printed."""
    return RED if suit in ("D", "H") else BLACK


@cache
def face(card: Card) -> tuple[Motif, ...]:
    """What is printed on `card`, from the back to the front."""
    if card.suit is None:
        letters = [Motif(c, 12, 13 + 15 * i, 16, BLUE) for i, c in enumerate("JOKER")]
        return (*_both_ways(letters), *_fool())
    colour = ink(card.suit)
    index = [Motif(card.rank, 14, 17, 26, colour), Motif(card.suit, 13, 39, 15, colour)]
    if card.pips:
        sides, middle = _PIPS[card.pips]
        spots = [(x, y) for y in sides for x in (_X - 15, _X + 15)] + [(_X, y) for y in middle]
        size = 18 if card.pips > 6 else 22
        body = [Motif(card.suit, x, y, -size if y > _Y else size, colour) for x, y in spots]
    elif card.rank == "A":
        body = [Motif(card.suit, _X, _Y, 48, colour)]
    else:
        body = [_part("panel", CREAM), *_both_ways(_figure(card.rank, card.suit))]
    return (*body, *_both_ways(index))


def _both_ways(marks: Sequence[Motif]) -> list[Motif]:
    turned = [m._replace(x=WIDTH - m.x, y=HEIGHT - m.y, size=-m.size) for m in marks]
    return [*marks, *turned]


def _part(outline: str, colour: str) -> Motif:
    return Motif(outline, _X, _Y, 1, colour)


def _head(y: float, size: float) -> list[Motif]:
    eyes = [Motif("dot", _X + side * size / 5, y - size / 20, size / 9, BLACK) for side in (-1, 1)]
    return [Motif("dot", _X, y, size, SKIN), *eyes, Motif("smile", _X, y + size / 6, size / 4, RED)]


def _figure(rank: str, suit: str) -> list[Motif]:
    """The upper half of a king, queen or jack."""
    robe, trim = (RED, BLUE) if ink(suit) == RED else (BLUE, RED)
    hair, *worn = {
        "K": [_part("short hair", EDGE), _part("beard", EDGE), _part("crown", GOLD)],
        "Q": [_part("long hair", "#7a4420"), _part("tiara", GOLD)],
        "J": [_part("short hair", GOLD), _part("cap", robe), _part("feather", trim)],
    }[rank]
    badges = [Motif(suit, _X + side * 16, _Y - 7, 9, PAPER) for side in (-1, 1)]
    clothes = [_part("robe", robe), _part("sash", GOLD), _part("collar", trim), *badges]
    return [hair, *clothes, *_head(_Y - 31, 20), *worn]


def _fool() -> list[Motif]:
    bells = [Motif("dot", _X + x, _Y + y, 7, GOLD) for x, y in ((-28, -14), (0, -42), (28, -14))]
    return [_part("ruff", BLUE), *_head(_Y + 7, 30), _part("fool's cap", RED), *bells]
