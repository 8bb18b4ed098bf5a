"""The rules of Eleven and a Half."""

from functools import cached_property
from typing import Annotated, Literal

import numpy as np

from cardgames.cards import JOKER, MOST_JOKERS, Card, Cards, pack
from cardgames.engine import NO_CARDS, Game, Layout, Moves, State, cases, per_deal
from cardgames.engine.arrays import Bits, Bools, Ints, Points, add_to_seat, in_any_deal
from cardgames.games.narrators.eleven import TOO_HIGH, ElevenNarrator
from cardgames.games.tables import NO_SUIT, TWELVE, ElevenTables, of_suit
from cardgames.games.tactics.eleven import ElevenTactics
from cardgames.language import Text


class Tricks(State):
    """What everyone at the table knows."""

    halves = per_deal(0)  # the total, counted in halves
    pile = per_deal(0)  # how many cards are on the table
    trick = per_deal(0)  # what they cost
    draws_in_a_row = per_deal(0)
    turns_left = per_deal(0)  # of the last round, once it is on


class Trumps(Tricks):
    """E13, E14: costs are also added up suit by suit, since trumps may be known only later."""

    trumps = per_deal(NO_SUIT)  # under E14, the suit of the last card so far
    last_player = per_deal(0)
    naming = per_deal(False)  # whether play has stopped for a joker's player to name trumps
    trick_by_suit = per_deal(np.zeros(4, dtype=np.int16))

    def __init__(self, dealer: Ints, totals: Points) -> None:
        super().__init__(dealer, totals)
        self.taken_by_suit = np.zeros((*totals.shape, 4), dtype=np.int16)  # for each seat


class ElevenAndAHalf(Game[Trumps]):
    """Add cards to a total of at most 12, and leave the tricks to others (E1-E14)."""

    players: int = 3
    jokers: Annotated[int, range(MOST_JOKERS + 1)] = 0  # E12
    trumps: Literal[None, "first", "last"] = None  # E13, E14
    joker_names_trumps: bool = False  # E14
    ace_penalty: Literal[1, 20] = 1  # E10
    target: int = 123  # E11

    built_in = True
    title = Text("Eleven and a Half")
    seat_range = range(2, 11)  # E1
    hand_size = 7  # E1
    actions = ("draw", "take", "pass", ">C", ">D", ">H", ">S")
    card_rules = ("value", "total_after", "refusal", "penalty")
    narrator_type, tactics_type = ElevenNarrator, ElevenTactics

    # The cards

    @property
    def pack(self) -> Cards:
        """E1: one pack for up to five players, and two for more."""
        return pack(52, self.jokers, packs=1 if self.players <= 5 else 2)

    def value(self, card: Card) -> float:
        """E2: what `card` adds to the total. A joker adds nothing: see `total_after`."""
        return card.pips or {"A": 1, "J": 11, "Q": 0.5, "K": 0, "JK": 0}[card.rank]

    def total_after(self, card: Card, total: float) -> float:
        """E2, E12: the total once `card` is played on `total`."""
        return 11.5 if card == JOKER else total + self.value(card)

    def refusal(self, card: Card, total: float) -> Text | str | None:
        """E3: why `card` may not be played on `total`, or None if it may."""
        after = self.total_after(card, total)
        return TOO_HIGH(card=card, total=total, after=after) if after > 12 else None

    def penalty(self, card: Card) -> int:
        """E10, E12: what `card` costs in a trick, before trumps."""
        return card.pips or {"A": self.ace_penalty, "JK": 25}.get(card.rank, 20)

    @cached_property
    def tables(self) -> ElevenTables:
        """The four functions above, asked once about every card."""
        return ElevenTables(self)

    # The turn order. It plays many deals at once, so `cases` stands for `if`, `&` for `and`,
    # `|` for `or` and `~` for `not`.

    def legal(self, state: Trumps, cards: Layout) -> Bits:
        """E3, E5-E8, E14: the cards that fit, or else the move that is forced."""
        fitting = cards.hand(state.turn, among=self.tables.fitting[state.halves])  # E3
        in_last_round = state.turns_left > 0
        everyone_has_drawn = state.draws_in_a_row == self.players
        moves = cases(
            (in_last_round, fitting | self.action("pass")),  # E8
            (fitting != NO_CARDS, fitting),  # E3
            (everyone_has_drawn, self.action("take")),  # E6
            (cards.has_stock(), self.action("draw")),  # E5
            otherwise=self.action("pass"),  # E7
        )
        if self.jokers_name:
            return cases((state.naming, self.tables.namings), otherwise=moves)  # E14
        return moves

    def step(self, state: Trumps, cards: Layout, move: Moves) -> None:
        """E2, E4-E9: one move."""
        seat = state.turn
        hand = cards.play(seat, move)
        self.add_to_trick(state, move)  # E2

        draws = move == "draw"
        cards.draw(seat, when=draws)  # E5
        state.draws_in_a_row = cases((draws, state.draws_in_a_row + 1), otherwise=0)  # E6

        makes_twelve = state.halves == TWELVE
        takes_trick = makes_twelve | (move == "take")  # E4, E6
        self.take_trick(state, seat, when=takes_trick)
        state.turn = cases((makes_twelve, seat), otherwise=self.left_of(seat))  # E4-E6

        went_out = hand == NO_CARDS  # E7
        cannot_draw = move == "pass"  # E7
        self.count_last_round(state, went_out | cannot_draw, makes_twelve)
        if self.trumps == "last":
            self.show_trumps(state, seat, move)

    def add_to_trick(self, state: Trumps, move: Moves) -> None:
        """E2, E12: put the move's card, if it has one, on the table."""
        state.halves = self.tables.halves_after[state.halves, move]
        state.pile += move.plays_card
        state.trick += self.tables.penalty[move]
        if self.trumps:
            state.trick_by_suit += self.tables.penalty_by_suit.take(move.plain, 0)

    def take_trick(self, state: Trumps, seat: Ints, when: Bools) -> None:
        """E4, E6, E10: `seat` pays for the cards on the table, and the total starts again."""
        state.score(seat, state.trick, when=when)
        if self.trumps:
            add_to_seat(state.taken_by_suit, seat, state.trick_by_suit, when=when)
            state.reset("halves", "pile", "trick", "trick_by_suit", when=when)
        else:
            state.reset("halves", "pile", "trick", when=when)

    def count_last_round(self, state: Trumps, begins: Bools, makes_twelve: Bools) -> None:
        """E7-E9: once the last round `begins`, count its turns and end the deal."""
        had_begun = state.turns_left > 0
        in_last_round = had_begun | begins
        if in_any_deal(in_last_round):
            state.turns_left = cases(
                (had_begun, state.turns_left - 1),
                (begins, self.players - 1),  # E8: each other player gets one turn
                otherwise=0,
            )
            no_turns_left = state.turns_left == 0  # E8
            state.over = in_last_round & (no_turns_left | makes_twelve)  # E9

    # Trumps

    @property
    def state_type(self) -> type[Tricks]:  # type: ignore[override]
        return Trumps if self.trumps else Tricks

    @cached_property
    def jokers_name(self) -> bool:
        """E14: whether a last joker's player names trumps."""
        return self.trumps == "last" and self.joker_names_trumps and self.jokers > 0

    def start(self, state: Trumps, cards: Layout) -> None:
        """E13: a turned-up card shows trumps and starts the first trick."""
        if self.trumps == "first":
            card = cards.turn_up()
            self.add_to_trick(state, card)
            state.trumps = self.tables.suit[card]

    def show_trumps(self, state: Trumps, seat: Ints, move: Moves) -> None:
        """E14: the last card shows trumps, or a last joker's player names them."""
        shows_trumps = move.plays_card | state.naming
        state.trumps = cases((shows_trumps, self.tables.suit[move]), otherwise=state.trumps)
        if self.jokers_name:
            state.last_player = cases((move.plays_card, seat), otherwise=state.last_player)
            play_has_stopped = state.over | state.naming
            last_was_joker = state.trumps == NO_SUIT
            state.naming = play_has_stopped & last_was_joker
            state.over = play_has_stopped & ~last_was_joker
            state.turn = cases((state.naming, state.last_player), otherwise=state.turn)

    def known_trumps(self, state: Trumps) -> Ints:
        """E13, E14: the trump suit's place in SUITS, or NO_SUIT while there is none."""
        if not self.trumps:
            return np.full_like(state.turn, NO_SUIT)
        is_known = state.over | (self.trumps == "first")
        return cases((is_known, state.trumps), otherwise=NO_SUIT)

    # Scoring. Tricks are scored as they are taken, in `step`.

    def scores_so_far(self, state: Trumps) -> Points:
        """E10, E13, E14: each seat's tricks, in which known trumps count a second time."""
        if not self.trumps:
            return state.points
        return state.points + of_suit(state.taken_by_suit, self.known_trumps(state))

    def final_points(self, state: Trumps, cards: Layout) -> dict[str, Points]:
        return {"trumps": self.scores_so_far(state) - state.points} if self.trumps else {}
