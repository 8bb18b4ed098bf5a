"""How to play the 101 family well."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from cardgames.cards import SUITS, Card, Move
from cardgames.engine import NO_CARDS, Batch, Bits, Bools, Ints, Layout, Moves, Tactics, View, cases
from cardgames.engine.tactics import FITTING, Forecast, HandEvent, Maxim, Question
from cardgames.games.tables import Effect
from cardgames.language import Text

if TYPE_CHECKING:
    from cardgames.games.relatives import Pentagon  # noqa: F401
    from cardgames.games.shedding import Pile, Shedding

NEXT_ANSWERS = Text("Next player can answer")
DRAWS_EXPECTED = Text("Draws to expect")
MISSES_TURN = Text("misses a turn")
YOU_GO_ON = Text("Your cards that fit next")
SHEDS = Text("Points shed")
NAMES_LONGER = Text(
    "You hold more cards of the suit that {move} names than of the suit that {other} names: {more} "
    "against {fewer}."
)
NO_COVER = Text(
    "{other} must be covered, and none of your other cards would fit on it, so you would have to "
    "draw. {move} avoids that."
)
SAVES_WILD = Text("{move} keeps {wild}, which goes on anything, for a turn when nothing else fits.")
KEEPS_TURN = Text(
    "After {move} you play again, and {n} of your cards fits. After {other} you must wait.",
    "After {move} you play again, and {n} of your cards fit. After {other} you must wait.",
)
MAKES_DRAW = Text(
    "The next player draws more cards after {move} than after {other}: {more} against {fewer}."
)
SKIPS = Text(
    "{move} makes the next player, who has {n} card, miss a turn. {other} does not.",
    "{move} makes the next player, who has {n} cards, miss a turn. {other} does not.",
)
SHEDS_MORE = Text(
    "{move} takes more penalty points out of your hand than {other}: {more} against {fewer}."
)
SUITS_YOU = Text("More of your other cards fit on {move} than on {other}: {more} against {fewer}.")
CALLS = Text(
    "Calling bridge ends the deal while your hand costs {n} point. If you pass, it could grow.",
    "Calling bridge ends the deal while your hand costs {n} points. If you pass, it could grow.",
)
PLAYS_ON = Text(
    "Calling bridge would cost you the {n} point in your hand. If you pass, you can still shed it.",
    "Calling bridge would cost you the {n} points in your hand. If you pass, you can shed some.",
)

YOU_CAN_PLAY = Text("Chance that you can play a card on your next turn")
OTHERS_DRAW = Text("Chance that the others hold more cards than now at your next turn")

KEEP_QUEENS = Text("Keep queens until nothing else fits.")
PLAY_AGAIN = Text("Play sixes and eights first, and have another turn.")
SHED_COSTLY = Text("Play the card that costs the most points.")
NAME_LONGEST = Text("With a queen, name your longest suit.")

FEW_POINTS = 3  # a smaller difference in penalties matters less than a card that fits

S = TypeVar("S", bound="Shedding[Any]")


class SheddingTactics(Tactics[S]):
    """A situation is the list of the hand's longest suits, not counting wild cards."""

    situations = tuple([suit for p, suit in enumerate(SUITS) if n >> p & 1] for n in range(16))

    def moves_ahead(self) -> int:
        return 32

    def situation(self, state: Pile, hand: Bits) -> Ints:
        lengths = [np.bitwise_count(hand & suit) for suit in self._plain_suits]
        most = np.maximum.reduce(lengths)
        chosen = sum((length == most).view(np.uint8) << p for p, length in enumerate(lengths))
        return np.asarray(chosen, dtype=np.intp)

    @cached_property
    def _plain_suits(self) -> list[Bits]:
        numbering = self.game.numbering
        plain = numbering.first_bits & ~self.game.cards_where(self.game.is_wild)
        return [plain & numbering.cards_where(lambda c: c.suit == s) for s in SUITS]  # noqa: B023

    def greedy(self, longest: list[str], move: Move) -> float:
        """Play the costliest card that fits, wild cards last, naming your longest suit."""
        if move.card is None:
            return 0
        if self.game.is_wild(move.card):
            return -10_000 + self.game.penalty(move.card) + 0.5 * (move.named in longest)
        return self.game.penalty(move.card)

    def careful(self, longest: list[str], move: Move) -> float:
        """Like greedy, but first play the cards that let you play again.

        Against a single opponent, hold back a little the cards that make them draw.
        """
        effect = self.game.effect(move.card) if move.card else Effect()
        liking = self.greedy(longest, move) + 8 * bool(effect.again or effect.cover)
        return liking - 2 * effect.draws if self.game.players == 2 else liking

    def ruled_out(self, before: Pile, move: Moves, after: Pile) -> tuple[Bits, Bools]:
        """H2, H3: only a player with no card that fits plays none."""
        fitting = cases((move.plays_card, NO_CARDS), otherwise=self.game.fitting(before))
        return fitting, after.turn != before.turn

    def questions(self, view: View, move: Move, after: Batch) -> Iterator[Question]:
        """The questions are about the next player, and about you if you play again."""
        game, state, card = self.game, after.state, cast(Card, move.card)
        neighbour = game.seat_after(np.full_like(state.turn, view.seat), state)
        penalty = int(after.cards.hand_size(neighbour)[0]) - view.hand_sizes[neighbour[0]]
        yield SHEDS, int(game.penalty(card))
        if not state.over[0] and state.turn[0] == neighbour[0]:
            from_unseen = penalty <= view.stock_size
            yield NEXT_ANSWERS, HandEvent(after, some=FITTING, from_unseen=from_unseen)
            yield DRAWS_EXPECTED, penalty + self._draws_until_a_fit(after)
            return
        if not state.over[0] and game.effect(card).skips:
            yield NEXT_ANSWERS, MISSES_TURN
        if penalty or game.effect(card).skips:
            yield DRAWS_EXPECTED, penalty
        if not state.over[0] and state.turn[0] == view.seat:
            fitting = after.cards.hand(state.turn)[0] & game.fitting(state)[0]
            yield YOU_GO_ON, int(np.bitwise_count(fitting & game.numbering.first_bits))

    def _draws_until_a_fit(self, deals: Batch) -> Ints:
        """H3: how many cards the player on turn draws in this turn."""
        game, seat = self.game, deals.state.turn[0]
        draws = np.zeros(len(deals), dtype=np.intp)
        while len(deals):
            stuck = game.legal(deals.state, deals.cards) == game.action("draw")
            deals = deals.take(
                (stuck & (deals.state.turn == seat) & ~deals.state.over).nonzero()[0]
            )
            draws[deals.ids] += 1
            deals.play("draw")
            if game.draw == "one":
                break
        return draws

    def advantages(self, view: View, move: Move, other: Move) -> Iterator[Text | Forecast]:
        if not (move.card and other.card):
            return
        game, card = self.game, move.card
        effect, other_effect = game.effect(card), game.effect(other.card)
        follows, other_follows = (self._follow_ups(view, m) for m in (move, other))
        again, other_again = map(self._plays_again, (effect, other_effect))
        sheds, other_sheds = (int(game.penalty(c)) for c in (card, other.card))
        yield from self.maxim_for(view, move, other)
        if game.is_wild(other.card) and not game.is_wild(card):
            yield SAVES_WILD(wild=other.card)
        if move.named and other.named:
            suits = [held.suit for held in view.hand if not game.is_wild(held)]
            if (more := suits.count(move.named)) > (fewer := suits.count(other.named)):
                yield NAMES_LONGER(more=more, fewer=fewer)
        if other_effect.cover and not other_follows and (follows or not effect.cover):
            yield NO_COVER
        if again and follows and not other_again:
            yield KEEPS_TURN(n=follows)
        if other_effect.draws < effect.draws <= view.stock_size + len(view.table):
            yield MAKES_DRAW(more=effect.draws, fewer=other_effect.draws)
        if sheds > other_sheds + FEW_POINTS:
            yield SHEDS_MORE(more=sheds, fewer=other_sheds)
        if follows > other_follows:
            yield SUITS_YOU(more=follows, fewer=other_follows)
        if effect.skips and not (other_effect.skips or other_again or again or effect.reverses):
            state = view.state
            yield SKIPS(n=view.hand_sizes[game.seat_after(state.turn, state).item()])
        if 0 < sheds - other_sheds <= FEW_POINTS:
            yield SHEDS_MORE(more=sheds, fewer=other_sheds)
        yield self._next_turn(view)

    def _next_turn(self, view: View) -> Forecast:
        """How things stand when the turn comes back to the seat."""
        held = sum(view.hand_sizes) - len(view.hand)

        def others_hold(deals: Batch) -> Ints:
            return np.asarray(np.delete(deals.cards.hands.sizes(), view.seat, axis=1).sum(axis=1))

        def can_play(deals: Batch, _: object) -> Any:
            is_back = (deals.state.turn == view.seat) & deals.cards.hands.held.all(axis=1)
            return is_back & deals.can_make(FITTING.test)

        good = {YOU_CAN_PLAY: can_play, OTHERS_DRAW: lambda deals, _: others_hold(deals) > held}
        return Forecast(lambda deals: deals.state.turn == view.seat, good, bad={})

    def _plays_again(self, effect: Effect) -> bool:
        return bool(effect.again or effect.cover or (effect.skips and self.game.players == 2))

    def _follow_ups(self, view: View, move: Move) -> int:
        """How many of the seat's other cards fit on `move`."""
        game, top = self.game, cast(Card, move.card)
        any_will_do, rest = game.effect(top).cover == "any", Counter(view.hand) - Counter([top])
        return sum(any_will_do or not game.refusal(c, top, move.named) for c in rest.elements())

    def standard_maxims(self) -> dict[str, Maxim]:
        """The maxims of 101. Its relatives have other cards, and no maxims."""
        penalty = self.game.penalty
        return {
            "queens": Maxim(KEEP_QUEENS, lambda _, move: move.rank != "Q"),
            "again": Maxim(PLAY_AGAIN, lambda _, move: move.rank in ("6", "8")),
            "costly": Maxim(SHED_COSTLY, lambda _, move: penalty(move.card) if move.card else 0),
            "suit": Maxim(NAME_LONGEST, lambda longest, move: move.named in (*longest, None)),
        }


class PentagonTactics(SheddingTactics["Pentagon"]):
    """For Pentagon."""

    standard_maxims = Tactics.standard_maxims
    coach_deals = 30  # since a deal has several times as many choices as one of 101

    def careful(self, longest: list[str], move: Move) -> float:
        """As in 101, but against a single opponent play sevens first.

        With more players and cards that match by rank, play a queen before any card but an ace or
        a ten. With four or more, name a suit other than your longest.
        """
        game, liking = self.game, super().careful(longest, move)
        if game.players == 2:
            return liking + 20 * (move.rank == "7")
        if game.matches_by_rank and move.card and game.is_wild(move.card):
            return 5 + 0.5 * ((move.named in longest) == (game.players < 4))
        return liking


class BridgeTactics(SheddingTactics[S]):
    """For Bridge 125."""

    standard_maxims = Tactics.standard_maxims

    def ruled_out(self, before: Any, move: Moves, after: Any) -> tuple[Bits, Bools]:
        fitting, moved_on = super().ruled_out(before, move, after)
        return cases((before.choosing, NO_CARDS), otherwise=fitting), moved_on

    def questions(self, view: View, move: Move, after: Batch) -> Iterator[Question]:
        if after.state.choosing[0]:  # B3: the odds are those of playing on
            after.play("pass")
        return super().questions(view, move, after)

    def advantages(self, view: View, move: Move, other: Move) -> Iterator[Text | Forecast]:
        if move.card:
            yield from super().advantages(view, move, other)
            return
        numbering, (views, index) = self.game.numbering, view.source
        own = np.array([index], dtype=np.intp)
        alone = Layout(numbering, self.game.players, numbering.pack[None], views.random_bits[:1])
        alone.hands.put(views.seat[own], views.hand.take(own))
        cost = int(Batch(self.game, view.state, alone).scores()[0, view.seat])
        if move == "bridge":
            yield CALLS(n=cost)
        elif cost:
            yield PLAYS_ON(n=cost)
