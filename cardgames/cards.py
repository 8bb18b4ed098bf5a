"""Cards, moves and packs."""

import re
from typing import Any, NoReturn, Self

from cardgames import checks
from cardgames.displayable import Displayable

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("C", "D", "H", "S")
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
ACTIONS = ("draw", "take", "pass", "bridge")
MOST_JOKERS = 8

_CARD = rf"JK|(?:{'|'.join(RANKS)})[CDHS]"
_MOVE = rf"({_CARD})(?:([+-]\d+)|>([CDHS]))?|>([CDHS])|{'|'.join(ACTIONS)}"


class _Coded(str, Displayable):
    """A value that equals its code, so that `card == "QH"` and `"draw" in moves` work."""

    code: str
    label: str

    @classmethod
    def _make(cls, code: str, **fields: object) -> Self:
        made = str.__new__(cls, code)
        vars(made).update(code=str(code), **fields)
        return made

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A {type(self).__name__} cannot be changed.")

    def __repr__(self) -> str:
        return self.label


class Card(_Coded):
    """One card: `.code` "10H", `.rank` "10", `.suit` "H". A joker has rank "JK" and no suit."""

    rank: str
    suit: str | None

    def __new__(cls, code: str) -> Self:
        """The card with exactly this code. `read_card` takes any spelling."""
        if not (isinstance(code, str) and re.fullmatch(_CARD, code)):
            raise ValueError(f"{code!r} is no card code. Write the rank, then the suit: 'QH'.")
        if code == "JK":
            return cls._make(code, rank="JK", suit=None, label="Joker")
        rank, suit = code[:-1], code[-1]
        return cls._make(code, rank=rank, suit=suit, label=rank + SUIT_SIGNS[suit])

    @property
    def pips(self) -> int | None:
        """The number on a two to ten, or None."""
        return int(self.rank) if self.rank.isdigit() else None


class Move(_Coded):
    """One move: its `.code`, and the `.card`, `.amount` (QH-3) or `.named` suit (QH>S) in it.

    `.rank`, `.suit` and `.pips` are those of its card, and None for a move such as "draw".
    """

    card: Card | None
    rank: str | None
    suit: str | None
    pips: int | None
    amount: int | None
    named: str | None

    def __new__(cls, code: str) -> Self:
        """The move with exactly this code. `read_move` takes any spelling."""
        parts = re.fullmatch(_MOVE, code) if isinstance(code, str) else None
        if not parts:
            raise ValueError(f"{code!r} is no move code. Try 'QH', 'QH-3', 'QH>S' or 'draw'.")
        card, amount, named = parts[1] and Card(parts[1]), parts[2], parts[3] or parts[4]
        label = card.label if isinstance(card, Card) else ""
        label += (amount or "").replace("-", "−") + (f"→{SUIT_SIGNS[named]}" if named else "")
        fields = {name: getattr(card, name, None) for name in ("rank", "suit", "pips")}
        fields |= {"card": card, "amount": amount and int(amount), "named": named}
        return cls._make(code, **fields, label=label or str(code))


class Cards(tuple[Card, ...], Displayable):
    """A tuple of cards that shows itself as a picture."""

    __slots__ = ()
    order_matters = False  # when an exercise compares two answers

    def __repr__(self) -> str:
        return " ".join(card.label for card in self) or "(no cards)"

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Cards(found) if isinstance(index, slice) else found


JOKER = Card("JK")


def pack(size: int = 52, jokers: int = 0, packs: int = 1) -> Cards:
    """C3: `packs` packs of 52, 36 or 32 cards in suit order, then `jokers` jokers."""
    ranks = RANKS[-checks.one_of("The size of a pack", size, (52, 36, 32)) // len(SUITS) :]
    one = [Card(rank + suit) for suit in SUITS for rank in ranks]
    packs = checks.whole("packs", packs, 1, 8)
    return Cards(one * packs + [JOKER] * checks.whole("jokers", jokers, 0, MOST_JOKERS))
