"""The rules of Pentagon and Bridge 125, as far as they differ from those in shedding.py."""

from typing import Literal

from cardgames.cards import RANKS, Card
from cardgames.engine import Bits, Layout, Moves, Points, cases, per_deal
from cardgames.games.narrators.shedding import WRONG_SUIT, BridgeNarrator, PentagonNarrator
from cardgames.games.shedding import Effect, Pile, Shedding
from cardgames.games.tactics.shedding import BridgeTactics, PentagonTactics
from cardgames.language import Text


class Pentagon(Shedding[Pile]):
    """101 in which a card must follow suit (P1-P5)."""

    players: int = 2
    draw: Literal["until", "one"] = "until"  # H3
    target: int = 100  # P4
    by_rank: Literal[None, False, True] = None  # P2

    built_in = True
    title = Text("Pentagon")
    narrator_type, tactics_type = PentagonNarrator, PentagonTactics

    def opening_cards(self, cards: Layout) -> Bits:
        """P1: the dealer opens with any card."""
        return self.numbering.any_card

    @property
    def matches_by_rank(self) -> bool:
        """P2: whether any card matches by rank. Unless told, it does with three or more."""
        return self.players > 2 if self.by_rank is None else self.by_rank

    def refusal(self, card: Card, top: Card, named: str | None) -> Text | str | None:
        """P2: a card must follow suit, but a six may go on a six."""
        if named or self.is_wild(card) or self.matches_by_rank:
            return super().refusal(card, top, named)
        if card.suit == top.suit or card.rank == top.rank == "6":
            return None
        return WRONG_SUIT(card=card, top=top)

    def effect(self, card: Card) -> Effect:
        """P3: what playing `card` does."""
        draws = {"6": 2, "7": 1}.get(card.rank, 0)
        return Effect(draws=draws, skips=card.rank in ("6", "7", "A", "Q"), rule="P3")

    def penalty(self, card: Card) -> int:
        """P4: what `card` costs if it is left in a hand."""
        return {"Q": 20, "A": 11, "10": 10, "K": 4, "J": 2}.get(card.rank, 0)

    def ends_match(self, total: int) -> bool:
        """P4: the target itself ends the match."""
        return total >= self.target


class Run(Pile):
    """B3: the run of one rank on top of the pile, and the choice that it may offer."""

    rank = per_deal(0)
    run = per_deal(0)
    choosing = per_deal(False)
    next_turn = per_deal(0)  # once the choice is made


class Bridge125(Shedding[Run]):
    """101 with wild jacks, in which four of a rank can end the deal (B1-B6)."""

    players: int = 3
    target: int = 125  # B6

    built_in = True
    title = Text("Bridge 125")
    seat_range = range(2, 5)
    draw = "one"
    lone_jack = 20  # B4
    actions = ("draw", "pass", "bridge")
    state_type, narrator_type, tactics_type = Run, BridgeNarrator, BridgeTactics

    def is_wild(self, card: Card) -> bool:
        """B1: jacks go on anything and name a suit."""
        return card.rank == "J"

    def effect(self, card: Card) -> Effect:
        """B2: what playing `card` does."""
        if card.rank == "6":
            return Effect(cover="match", rule="B2")
        draws = {"7": 1, "8": 2}.get(card.rank, 0)
        return Effect(draws=draws, skips=card.rank in ("8", "A"), rule="B2")

    def penalty(self, card: Card) -> int:
        """B4: what `card` costs if it is left in a hand."""
        return 15 if card.rank == "A" else 10 if card.rank in ("10", "J", "Q", "K") else 0

    def bonus(self, card: Card, total: int) -> int:
        """B4: going out on a jack scores −20."""
        return -20 if card.rank == "J" else 0

    def rank_number(self, card: Card) -> int:
        """B3: a number for each rank that can make a bridge, and 0 for the others."""
        return 0 if card.rank in ("6", "JK") else 1 + RANKS.index(card.rank)

    def legal(self, state: Run, cards: Layout) -> Bits:
        """B3: after the fourth card of a rank, its player calls bridge or passes."""
        choice = self.action("bridge") | self.action("pass")
        return cases((state.choosing, choice), otherwise=super().legal(state, cards))

    def step(self, state: Run, cards: Layout, move: Moves) -> None:
        """B3: count the cards of one rank. The player of the fourth keeps the turn, to choose."""
        seat, played = state.turn, move.plays_card
        rank = cases((played, move.ask(self.rank_number)), otherwise=state.rank)
        state.run = cases((rank == state.rank, state.run + played), otherwise=1)
        state.rank = rank
        super().step(state, cards, move)
        state.over |= move == "bridge"
        state.next_turn = cases((state.choosing, state.next_turn), otherwise=state.turn)
        is_fourth_card = played & (state.run == 4) & (rank != 0)
        state.choosing = is_fourth_card & ~state.over
        state.turn = cases((state.choosing, seat), otherwise=state.next_turn)

    def final_points(self, state: Run, cards: Layout) -> dict[str, Points]:
        """B4, B5: a hand of only jacks costs more, and each renewal adds the scores again."""
        parts = super().final_points(state, cards)
        jacks = cards.hand_sums(self._is_jack)
        only_jacks = jacks == cards.hands.sizes()
        parts["jacks"] = cases((only_jacks, self.lone_jack * jacks - parts["hand"]), otherwise=0)
        parts["renewals"] = sum(parts.values()) * state.renewals[:, None]
        return parts

    def new_total(self, total: int) -> int:
        """B6: a total of exactly the target becomes 0."""
        return 0 if total == self.target else total

    def _is_jack(self, card: Card) -> bool:
        return card.rank == "J"
