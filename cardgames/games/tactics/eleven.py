"""How to play Eleven and a Half well."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

import numpy as np

from cardgames.cards import Card, Move
from cardgames.engine import NO_CARDS, Batch, Bits, Bools, Ints, Moves, Tactics, View, cases, words
from cardgames.engine.tactics import (
    FITTING,
    CardKind,
    Forecast,
    HandEvent,
    Heuristic,
    Maxim,
    Question,
)
from cardgames.games.narrators.eleven import ElevenNarrator
from cardgames.games.tables import TOTALS, of_suit
from cardgames.language import Text

if TYPE_CHECKING:
    from cardgames.games.eleven import ElevenAndAHalf, Trumps  # noqa: F401

TRICK_COST = Text("Trick is worth")
YOU_TAKE = Text("You take")
MAKING_TWELVE = Text("Cards that make 12")
STAYING_UNDER = Text("Cards that stay under 12")
MAY_PASS = Text("may pass")
NEXT_FORCED = Text("Next player must make 12")
CHEAPER_TRUMPS = Text(
    "Trumps cost double, and your tricks hold fewer points in the suit that {move} makes trumps "
    "than in that of {other}: {less} against {more}."
)
OTHER_TAKES = Text(
    "{other} would make 12 and give you a trick of {n} point. With {move} you do not take it now.",
    "{other} would make 12 and give you a trick of {n} points. With {move} you do not take it now.",
)
CHEAPER_TRICK = Text(
    "Both make 12, but the trick costs {less} with {move} and {more} with {other}."
)
TAKES_NOW = Text(
    "{move} takes the trick now, for {n} point.", "{move} takes the trick now, for {n} points."
)
KEEPS_ESCAPE = Text("{move} keeps {other} for later: it fits on any total, and never makes 12.")
YOU_PAY = Text("Chance that you take a trick in the next {moves} moves")
OTHERS_PAY = Text("Chance that another player takes a trick in the next {moves} moves")

SMALL: dict[str | None, int] = {"A": 3, "2": 2, "3": 1}  # the higher, the sooner it is spent
MAKE_A_HALF = Text("Play a queen on a whole total.")
SPEND_SMALL = Text("Spend aces, twos and threes early, the smallest first.")
KEEP_KINGS = Text("Keep kings to the last.")
MAKE_IT_HIGH = Text("Make the total as high as you can.")


class ElevenTactics(Tactics["ElevenAndAHalf"]):
    """A situation is the total."""

    coach_deals = 200
    situations = TOTALS

    def moves_ahead(self) -> int:
        return 10 * self.game.players

    def situation(self, state: Trumps, hand: Bits) -> Ints:
        return state.halves

    def greedy(self, total: float, move: Move) -> float:
        """Make the highest total short of 12, and pass in the last round."""
        if move.card is None:
            return 100
        after = self.game.total_after(move.card, total)
        return after if after < 12 else -1

    def careful(self, total: float, move: Move) -> float:
        """Like greedy, but save kings to the last. With three or more, make halves and lead low."""
        if move.card is None:
            return 100
        after = self.game.total_after(move.card, total)
        if after == total:
            return -2  # a king always fits, so it can save a trick
        if self.game.players == 2 or after >= 12:
            return self.greedy(total, move)
        if after % 1 and not total % 1:
            return 20 + after  # from a half, only a queen can make 12
        return 12 - abs(after - 2.1) if total == 0 else after  # the best lead is a two

    def obvious(self, total: float, move: Move) -> float:
        """Pass in the last round, and avoid 12."""
        return 2 if move.card is None else self.game.total_after(move.card, total) < 12

    def standard_maxims(self) -> dict[str, Maxim]:
        maxims = {
            "half": Maxim(MAKE_A_HALF, lambda total, move: move.rank == "Q" and total % 1 == 0),
            "small": Maxim(SPEND_SMALL, lambda _, move: SMALL.get(move.rank, 0)),
            "kings": Maxim(KEEP_KINGS, lambda _, move: move.rank != "K"),
            "high": Maxim(MAKE_IT_HIGH, self.greedy),
        }
        if self.game.players == 2:  # against one opponent, making a half loses points
            del maxims["half"]
        return maxims

    def style_against(self, other: Heuristic) -> Heuristic:
        return "careful" if other == "greedy" and self.game.players > 2 else self.best_style

    def ruled_out(self, before: Trumps, move: Moves, after: Trumps) -> tuple[Bits, Bools]:
        """E3: before the last round, only a player with no card that fits plays none."""
        stuck = ~move.plays_card & (before.turns_left == 0)
        stuck &= ~before.naming if self.game.jokers_name else True
        fitting = self.game.tables.fitting[before.halves]
        return cases((stuck, fitting), otherwise=NO_CARDS), np.zeros_like(stuck)

    def questions(self, view: View, move: Move, after: Batch) -> Iterator[Question]:
        state, narrator = after.state, self._narrator
        cost = narrator.trick_cost(view.state, move)
        yield TRICK_COST, cost
        if not state.pile[0]:
            yield YOU_TAKE, cost
        elif not (state.over[0] or narrator.is_naming(state)):
            yield words.NEXT_STUCK, HandEvent(after, none=FITTING)
            total, total_after = TOTALS[state.halves[0]], self.game.total_after
            twelve = CardKind(MAKING_TWELVE, lambda m: m.card and total_after(m.card, total) == 12)
            under = CardKind(STAYING_UNDER, lambda m: m.card and not twelve.test(m))
            forced = HandEvent(after, some=twelve, none=under)
            yield NEXT_FORCED, MAY_PASS if state.turns_left[0] else forced

    def are_alike(self, view: View, move: Move, other: Move) -> bool:
        game, takes = self.game, any(self._makes_twelve(view, m) for m in (move, other))
        if view.state.turns_left[0] and game.trumps != "last" and not takes:
            return True  # E8, E10: it is the seat's last move, and only tricks cost
        is_trumps = game.trumps and view.named in (move.suit, other.suit)
        has_trumps = is_trumps or game.trumps == "last"
        if not move.card or not other.card or has_trumps:
            return False
        return self._value_and_penalty(move.card) == self._value_and_penalty(other.card)

    def drawback(self, view: View, move: Move, other: Move) -> Text | None:
        if self._makes_twelve(view, move) and not self._makes_twelve(view, other):
            return TAKES_NOW(n=self._narrator.trick_cost(view.state, move))
        return None

    def advantages(self, view: View, move: Move, other: Move) -> Iterator[Text | Forecast]:
        game, state, takes = self.game, view.state, self._makes_twelve(view, move)
        cost, other_cost = (self._narrator.trick_cost(state, m) for m in (move, other))
        if self._makes_twelve(view, other):
            if not takes:
                yield OTHER_TAKES(n=other_cost)
            elif cost < other_cost:
                yield CHEAPER_TRICK(less=cost, more=other_cost)
        elif move.named or state.turns_left[0]:
            if game.trumps == "last" and not takes and (move.named or state.turns_left[0] == 1):
                less, more = (self._taken_in_trumps(view, m) for m in (move, other))
                if less < more and all(m.suit or m.named for m in (move, other)):
                    yield CHEAPER_TRUMPS(less=less, more=more)
        elif move.card and other.card:
            yield from self.maxim_for(view, move, other)
            if self._is_escape(other.card) and not self._is_escape(move.card):
                yield KEEPS_ESCAPE
            for rounds in (1, 2, 4):
                yield self._tricks_within(rounds * game.players)

    def _tricks_within(self, moves: int) -> Forecast:
        """Who takes a trick within so many `moves`."""
        return Forecast(
            lambda deals: deals.moves_made > moves,
            good={OTHERS_PAY(moves=moves): lambda _, points: points[:, 1:].any(axis=1)},
            bad={YOU_PAY(moves=moves): lambda _, points: points[:, 0] > 0},
        )

    def _makes_twelve(self, view: View, move: Move) -> bool:
        return bool(move.card and self.game.total_after(move.card, view.total) == 12)

    @property
    def _narrator(self) -> ElevenNarrator:
        return cast(ElevenNarrator, self.game.narrator)

    def _taken_in_trumps(self, view: View, move: Move) -> int:
        """E14: what the seat's tricks hold of the suit that `move` makes trumps."""
        suit = self.game.tables.suit[[self.game.numbering.of_move[move]]]
        return int(of_suit(view.state.taken_by_suit, suit)[0, view.seat])

    def _totals_for(self, card: Card) -> dict[float, float]:
        """Each total that `card` fits on, and what it makes of it."""
        fits = (total for total in TOTALS if not self.game.refusal(card, total))
        return {total: self.game.total_after(card, total) for total in fits}

    def _value_and_penalty(self, card: Card) -> tuple[object, ...]:
        return self._totals_for(card), self.game.penalty(card)

    def _is_escape(self, card: Card) -> bool:
        totals = self._totals_for(card)
        return len(totals) == len(TOTALS) and 12 not in totals.values()
