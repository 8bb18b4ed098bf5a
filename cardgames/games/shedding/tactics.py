"""The 101 family: rules of thumb, the odds worth knowing, and the coach's reasons."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from cardgames.cards import SUITS, Move
from cardgames.engine import bits
from cardgames.engine.batch import Batch
from cardgames.engine.game import Question
from cardgames.engine.rows import Bits, Ints
from cardgames.engine.view import View
from cardgames.games.shedding import words
from cardgames.games.shedding.rules import P, Rules
from cardgames.games.shedding.tables import Effect
from cardgames.language import SUIT_NAMES, Text


class Tactics(Rules[P]):
    """How to play well. The higher a liking, the sooner a bot makes that move.

    `longest` is the suit, or the suits, of which the hand has most, wild cards aside.
    """

    moves_ahead = 32

    def greedy(self, longest: list[str], move: Move) -> float:
        """Play the costliest card that fits, wild cards last, naming your longest suit."""
        if move.card is None:
            return 0
        if self.is_wild(move.card):
            return -10_000 + self.penalty(move.card) + 0.5 * (move.named in longest)
        return self.penalty(move.card)

    def careful(self, longest: list[str], move: Move) -> float:
        """Like greedy, but first play the cards that let you play again.

        Against a single opponent, hold back a little the cards that make them draw.
        """
        effect = self.effect(move.card) if move.card else Effect()
        liking = self.greedy(longest, move) + 8 * bool(effect.again or effect.cover)
        return liking - 2 * effect.draws if self.players == 2 else liking

    @property
    def situations(self) -> list[list[str]]:
        places = range(len(SUITS))
        return [[SUITS[p] for p in places if chosen >> p & 1] for chosen in range(2 ** len(SUITS))]

    def situation(self, state: P, hand: Bits) -> Ints:
        lengths = [bits.count(hand & suit) for suit in self._plain_suits]
        most = np.maximum.reduce(lengths)
        chosen = sum((length == most).view(np.uint8) << p for p, length in enumerate(lengths))
        return np.asarray(chosen, dtype=np.intp)

    @cached_property
    def _plain_suits(self) -> list[np.uint64]:
        plain = [card for card in self.numbering.of_card if not self.is_wild(card)]
        return [self.numbering.only(*(c for c in plain if c.suit == suit)) for suit in SUITS]

    def questions(self, before: P, move: Move, after: Batch) -> Iterator[Question]:
        t, seat = self.tables, after.state.turn[0]
        yield words.SHEDS, int(t.penalty[self.numbering.of_move[move]])
        if after.state.over[0] or seat == before.turn[0]:
            return
        yield words.NEXT_ANSWERS, after.legal() & self.numbering.plays != 0
        draws = np.zeros(len(after), dtype=np.intp)
        while len(after):
            drawing = (after.legal() == t.DRAW) & (after.state.turn == seat) & ~after.state.over
            after = after.take(drawing.nonzero()[0])
            if len(after):
                draws[after.ids] += 1
                after.play(np.full(len(after), t.draw, dtype=np.intp))
            if self.draw == "one":
                break
        yield words.DRAWS_EXPECTED, draws

    def merit(self, view: View, move: Move) -> Text:
        card = move.card
        assert card, "a move without a card is forced in this game"
        effect, points = self.effect(card), int(self.penalty(card))
        wild = [other for other in view.hand if self.is_wild(other) and other != card]
        held = sum(other.suit == move.named and other != card for other in view.hand)
        if move.named and held:
            return words.NAMES_OWN(card=card, suit=SUIT_NAMES[move.named], n=held)
        if 0 < effect.draws <= view.stock_size + len(view.table):
            return words.MAKES_DRAW(card=card, n=effect.draws)
        if effect.again or effect.cover or (effect.skips and self.players == 2):
            return words.KEEPS_TURN(card=card, n=points)
        if wild and not self.is_wild(card):
            return words.SAVES_WILD(card=card, n=points, wild=wild[0])
        fitting = sum(not self.refusal(other, card, move.named) for other in view.unseen)
        return words.SHEDS_AND_LEAVES(card=move, n=points, fitting=fitting, unseen=len(view.unseen))
