"""The games' plain functions as look-up tables. Every answer is checked on its way in."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from cardgames import checks
from cardgames.cards import SUITS, Card, Move
from cardgames.engine import rules
from cardgames.engine.arrays import Bits, Bools, Ints, Points, constant
from cardgames.engine.rules import Grid, RuleError

if TYPE_CHECKING:
    from cardgames.games.counting import Counting
    from cardgames.games.eleven import ElevenAndAHalf
    from cardgames.games.shedding import Shedding


TWELVE = 24  # in halves
TOTALS = tuple(halves / 2 if halves % 2 else halves // 2 for halves in range(TWELVE))
NO_SUIT = len(SUITS)
NO_TOP = constant(-1)  # in place of the top card, before the first is played


@dataclass(frozen=True, kw_only=True)
class Effect:
    """What a card does. `Effect()` is a plain card.

    The next player `draws` cards, and `skips` their turn. Or the same player goes `again`, or must
    `cover` the card with one that will "match" or with "any". If the card `reverses` play, that
    comes first. The commentary cites `rule`.
    """

    draws: Annotated[int, range(37)] = 0
    skips: bool = False
    again: bool = False
    cover: Literal[None, "match", "any"] = None
    reverses: bool = False
    rule: str | None = None

    def __new__(cls, **given: object) -> Self:
        names = [field.name for field in fields(cls)]
        for name in given.keys() - names:
            meant = [known for known in names if known[:3] == name[:3]] or names[:-1]
            raise RuleError(f"An Effect has no {name}=. Write {checks.either(meant)}=.")
        return super().__new__(cls)

    def __post_init__(self) -> None:
        vars(self).update(checks.annotated(self))
        if self.skips and (self.again or self.cover):
            raise RuleError("A card either skips the next player or keeps the turn, not both.")


def of_suit(by_suit: NDArray[np.int16], suit: Ints) -> Points:
    """Each deal's sums for its `suit`, out of sums for all four suits. NO_SUIT gives 0."""
    sums = by_suit[np.arange(len(suit)), ..., suit % NO_SUIT].astype(np.int32)
    return np.asarray((sums.T * (suit != NO_SUIT)).T)


class ElevenTables:
    """The tables of Eleven and a Half, indexed by the move and by the total in halves."""

    def __init__(self, game: "ElevenAndAHalf") -> None:
        numbering = game.numbering
        self.namings = sum(game.action(f">{suit}") for suit in SUITS)
        suits = [move.suit or move.named for move in numbering.moves]
        self.suit = np.array([SUITS.index(s) if s else NO_SUIT for s in suits], dtype=np.intp)
        self.penalty = numbering.by_card(partial(rules.points, game.penalty))
        is_of_suit = self.suit[:, None] == np.arange(NO_SUIT)
        self.penalty_by_suit = (self.penalty[:, None] * is_of_suit).astype(np.int16)

        def after(card: Card, total: float) -> int:
            """The halves after `card`, or -1 if it is refused."""
            rules.whole(game.value, card, low=0, high=999, per_unit=2)
            if rules.refusal(game.refusal, card, total):
                return -1
            return rules.whole(game.total_after, card, total, low=0, high=12, per_unit=2)

        made = np.array([numbering.by_card(partial(after, total=total)) for total in TOTALS])
        self.fitting = np.bitwise_or.reduce(numbering.all_bits * (made >= 0), axis=1)
        same = np.arange(TWELVE)[:, None]
        self.halves_after = Grid(range(TWELVE), np.where(numbering.plays_card, made, same), np.intp)
        for card, number in numbering.of_card.items():
            if game.trumps == "first" and made[0, number] in (-1, TWELVE):
                raise RuleError(
                    f"{card!r} could not start a trick if it were turned up for trumps (E13). "
                    'Give it a value under 12, or play with trumps="last".'
                )


def by_step(game: "Counting[Any]", rule: Callable[[int, int], int]) -> Grid:
    """`rule(before, after)` for every total and move of an adding game."""
    amounts, of_move = np.unique(game.adds, return_inverse=True)
    found = [[rule(t, t + add) for add in amounts.tolist()] for t in game.totals_in_play]
    return Grid(game.totals_in_play, np.array(found)[:, of_move], np.int32)


class SheddingTables:
    """The tables of the 101 family, indexed by the move. That includes any named suit."""

    def __init__(self, game: "Shedding[Any]") -> None:
        self._game, numbering = game, game.numbering
        effects = {card: self._effect(card) for card in numbering.of_card}

        def marked(test: Callable[[Effect], object]) -> Bools:
            return numbering.by_card(lambda card: bool(test(effects[card])), np.bool_)

        self.skips = marked(lambda effect: effect.skips)
        self.again = marked(lambda effect: effect.again)
        self.reverses = marked(lambda effect: effect.reverses)
        self.must_cover = marked(lambda effect: effect.cover)
        self.any_card_covers = marked(lambda effect: effect.cover == "any")
        self.has_reversals, self.has_free_covers = self.reverses.any(), self.any_card_covers.any()
        self.draws = numbering.by_card(lambda card: effects[card].draws, np.uint8)
        self.fitting = np.array([*map(self._fitting, numbering.moves)])  # NO_TOP picks the last row

    def bonus(self, last_move: Ints, totals: Points, when: Bools) -> Points:
        """The game's `bonus` for the seats that `when` marks, and 0 for the others."""
        moves, found, (rows, seats) = self._game.numbering.moves, totals * 0, when.nonzero()

        def bonus(pair: int) -> int:
            return rules.points(self._game.bonus, moves[pair % 256].card, pair // 256)

        pairs = totals[rows, seats] * np.int64(256) + last_move[rows]
        found[rows, seats] = rules.for_each(bonus, pairs)
        return found

    def _effect(self, card: Card) -> Effect:
        effect = rules.answer(self._game.effect, card)
        if not isinstance(effect, Effect):
            wanted = "an Effect, such as Effect(draws=2), or Effect() for a plain card"
            rules.reject(self._game.effect, (card,), effect, wanted)
        return effect

    def _fitting(self, top: Move) -> Bits:
        numbering, refusal = self._game.numbering, partial(rules.refusal, self._game.refusal)
        if not top.card:
            return numbering.any_card
        allowed = {card for card in numbering.of_card if not refusal(card, top.card, top.named)}
        if allowed <= {top.card}:
            raise RuleError(
                f"refusal() lets no other card go on {top.card!r}, so a deal could never end. "
                "Allow at least one.",
                self._game.refusal,
            )
        return numbering.cards_where(allowed.__contains__)
