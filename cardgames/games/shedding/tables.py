"""The 101 family's card rules as look-up tables."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from cardgames import checks
from cardgames.cards import Card
from cardgames.engine import bits, tabulate
from cardgames.engine.rows import Ints, Points

if TYPE_CHECKING:
    from cardgames.games.shedding.rules import Rules

NO_CARD = bits.WIDTH
COVERING = NO_CARD + 1


@dataclass(frozen=True, kw_only=True)
class Effect:
    """What a card does. `Effect()` is a plain card.

    The next player `draws` cards, and `skips` their turn. Or the same player goes `again`, or must
    `cover` the card with one that will "match" or with "any". The commentary cites `rule`.
    """

    draws: int = 0
    skips: bool = False
    again: bool = False
    cover: Literal["match", "any"] | None = None
    rule: str | None = None

    def __post_init__(self) -> None:
        checks.whole("draws", self.draws, 0, 36)
        checks.one_of("skips", self.skips, (False, True))
        checks.one_of("again", self.again, (False, True))
        object.__setattr__(
            self, "cover", checks.one_of("cover", self.cover, (None, "match", "any"))
        )
        if self.skips and (self.again or self.cover):
            raise ValueError("A card either skips the next player or keeps the turn, not both.")


class Tables:
    """Tables by move. Names in capitals are sets of moves."""

    def __init__(self, game: Rules[Any]) -> None:
        self._game = game
        numbering = game.numbering
        self.draw = numbering.of_move["draw"]
        self.DRAW, self.PASS = numbering.only("draw"), numbering.only("pass")
        self.LAST_CARD = numbering.where(lambda move: not move.named)
        self.EARLIER_CARD = numbering.where(
            lambda m: m.named or not (m.card and game.is_wild(m.card))
        )
        self.penalty = numbering.by_card(lambda c: tabulate.points(game.penalty, c))

        effects = {card: self._effect(card) for card in numbering.of_card}
        self.must_cover = numbering.by_card(lambda card: bool(effects[card].cover), np.bool_)
        self.draws = numbering.by_card(lambda card: effects[card].draws)
        self.draws[self.draw] = 1
        # How many seats to the left the turn goes.
        self.places = numbering.by_card(
            lambda card: (
                0 if effects[card].again or effects[card].cover else 1 + effects[card].skips
            )
        )
        self.places[self.draw + 1 :] = 1

        fits = np.full((2, COVERING), numbering.plays, dtype=np.uint64)
        for number, top in enumerate(numbering.moves):
            if top.card:
                fits[:, number] = self._fitting(top.card, top.named)
                if effects[top.card].cover == "any":
                    fits[1, number] = numbering.plays
        self.fits = fits.ravel()

    def bonuses(self, last_move: Ints, total: Points) -> Points:
        """`bonus` for each last move and match total, asked once for each pair that occurs."""
        pairs, which = np.unique(
            total.astype(np.intp) * bits.WIDTH + last_move, return_inverse=True
        )
        game = self._game
        found = [
            tabulate.points(game.bonus, game.numbering.moves[move].card, points)
            for points, move in (divmod(pair, bits.WIDTH) for pair in pairs.tolist())
        ]
        return np.array(found, dtype=np.int32)[which]

    def _effect(self, card: Card) -> Effect:
        effect = tabulate.answer(self._game.effect, card)
        if not isinstance(effect, Effect):
            wanted = "an Effect, such as Effect(draws=2), or Effect() for a plain card"
            tabulate.reject(self._game.effect, (card,), effect, wanted)
        return effect

    def _fitting(self, top: Card, named: str | None) -> np.uint64:
        game = self._game
        cards = game.numbering.of_card
        allowed = {card for card in cards if not tabulate.refusal(game.refusal, card, top, named)}
        if allowed <= {top}:
            raise tabulate.RuleError(
                f"refusal() lets no other card go on {top!r}, so a deal could never end. "
                "Allow at least one."
            )
        return game.numbering.where(lambda move: move.card in allowed)
