"""Eleven and a Half: options, card rules, turn order and scoring."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, final

import numpy as np
from numpy.typing import NDArray

from cardgames import checks
from cardgames.cards import JOKER, MOST_JOKERS, SUITS, Card, Cards, pack
from cardgames.engine import bits, tabulate
from cardgames.engine.batch import State
from cardgames.engine.bits import Tally
from cardgames.engine.game import Cites, Game
from cardgames.engine.packs import Packs
from cardgames.engine.position import Position
from cardgames.engine.rows import Bits, Ints, Points, cells
from cardgames.games.eleven import words
from cardgames.games.eleven.tables import FULL, LIMIT, NO_SUIT, Tables
from cardgames.language import Text

NAMINGS = tuple(f">{suit}" for suit in SUITS)


class Tricks(State):
    """The public side of a deal. Penalties are tallied by suit, since trumps may come last."""

    def __init__(self, dealer: Ints, totals: Points) -> None:
        super().__init__(dealer, totals)
        self.halves = np.zeros_like(dealer)  # the total, counted in halves
        self.pile = np.zeros(len(dealer), dtype=np.int8)  # cards on the table
        self.trick = np.zeros(len(dealer), dtype=np.int64)  # what they cost
        self.taken = np.zeros(totals.shape, dtype=np.int64)  # what each seat's tricks cost
        self.stuck = np.zeros(len(dealer), dtype=np.int8)  # players in a row who have drawn
        self.turns_left = np.zeros(len(dealer), dtype=np.int8)  # of the last round, once it is on
        self.trumps = np.full_like(dealer, NO_SUIT)  # under E14, the suit of the last card so far
        self.last_player = dealer.copy()
        self.naming = np.zeros(len(dealer), dtype=np.bool_)


@dataclass(frozen=True, repr=False)
class Rules(Game[Tricks]):
    """The rules E1-E14."""

    players: int = 3
    jokers: int = 0
    trumps: Literal["first", "last"] | None = None
    joker_names_trumps: bool = False
    ace_penalty: int = 1
    target: int = 123

    title = words.TITLE
    seat_range = range(2, 11)
    hand_size = 7
    cites = Cites(turn="E3", choice="E2", end="E7", match="E11")
    card_rules = ("value", "total_after", "refusal", "penalty")
    actions = ("draw", "take", "pass", *NAMINGS)
    state_type = Tricks

    def __post_init__(self) -> None:
        super().__post_init__()
        self._keep(checks.whole, "jokers", 0, MOST_JOKERS)
        self._keep(checks.one_of, "trumps", (None, "first", "last"))
        self._keep(checks.one_of, "joker_names_trumps", (False, True))
        self._keep(checks.one_of, "ace_penalty", (1, 20))

    @property
    def pack(self) -> Cards:
        """E1: one pack for up to five players, and two for more."""
        return pack(52, self.jokers, packs=1 if self.players <= 5 else 2)

    # The cards

    def value(self, card: Card) -> float:
        """E2: what `card` adds to the total. A joker adds nothing: see `total_after`."""
        return card.pips or {"A": 1, "J": 11, "Q": 0.5, "K": 0, "JK": 0}[card.rank]

    def total_after(self, card: Card, total: float) -> float:
        """E2, E12: the total once `card` is played on `total`."""
        return 11.5 if card == JOKER else total + self.value(card)

    def refusal(self, card: Card, total: float) -> Text | str | None:
        """E3: why `card` may not be played on `total`, or None if it may."""
        after = self.total_after(card, total)
        return words.TOO_HIGH(card=card, total=total, after=after) if after > LIMIT else None

    def penalty(self, card: Card) -> int:
        """E10, E12: what `card` costs in a trick, before trumps."""
        return card.pips or {"A": self.ace_penalty, "JK": 25}.get(card.rank, 20)

    @cached_property
    def tables(self) -> Tables:
        """The four functions above, asked once about every card."""
        return Tables(self)

    # The turn order

    def open(self, state: Tricks, cards: Packs) -> None:
        """E13: the turned-up card shows trumps and starts the first trick."""
        if self.trumps == "first":
            card = cards.turn_up()
            self._add(state, card)
            state.trumps = self.tables.suit[card]

    def legal(self, state: Tricks, cards: Packs) -> Bits:
        """E3, E5-E8, E14: the cards that fit, or else the move that is forced."""
        t = self.tables
        fits = cards.hand(state.turn) & t.fits[state.halves]  # E3
        forced = np.where(cards.stock_size(), t.DRAW, t.PASS)  # E5, E7
        forced = np.where(state.stuck == self.players, t.TAKE, forced)  # E6
        legal: Bits = np.where(fits, fits, forced)
        legal = np.where(state.turns_left, fits | t.PASS, legal)  # E8
        return np.where(state.naming, t.NAME, legal) if self._jokers_name else legal  # E14

    def step(self, state: Tricks, cards: Packs, move: Ints) -> None:
        """E4-E9: one move."""
        t, seat = self.tables, state.turn
        hand = cards.play(seat, move)
        self._add(state, move)

        draws = move == t.draw
        cards.draw(seat, draws.nonzero()[0])  # E5
        state.stuck = (state.stuck + 1) * draws  # E6

        twelve = state.halves == FULL
        self._take(state, (twelve | (move == t.take)).nonzero()[0])  # E4, E6
        state.turn = np.where(twelve, seat, self.seat_at[seat + 1])

        in_last_round = state.turns_left > 0
        ending = in_last_round | (hand == 0) & ~draws | (move == t.passes)  # E7
        turns_left = np.where(in_last_round, state.turns_left - 1, ending * t.last_round)  # E8
        state.turns_left, state.over = turns_left, ending & (twelve | (turns_left == 0))  # E8, E9
        if self.trumps == "last":
            self._follow_trumps(state, seat, move)

    def _add(self, state: Tricks, move: Ints) -> None:
        """E2: put the move's card, if it has one, on the table."""
        t = self.tables
        state.halves = t.after[state.halves * bits.WIDTH + move]
        state.trick += t.cost[move]
        state.pile += move < t.draw

    def _take(self, state: Tricks, rows: Ints) -> None:
        """E4, E6: the player on turn takes the trick."""
        if len(rows):
            state.taken.ravel()[cells(state.taken, state.turn[rows], rows)] += state.trick[rows]
            state.trick[rows] = state.halves[rows] = state.pile[rows] = 0

    def _follow_trumps(self, state: Tricks, seat: Ints, move: Ints) -> None:
        """E14: the last card shows trumps, or a last joker's player names them."""
        played = move < self.tables.draw
        state.trumps = np.where(played | state.naming, self.tables.suit[move], state.trumps)
        state.last_player = np.where(played, seat, state.last_player)
        if self._jokers_name:
            stopped = state.over | state.naming
            state.naming = stopped & (state.trumps == NO_SUIT)
            state.over = stopped & ~state.naming
            state.turn = np.where(state.naming, state.last_player, state.turn)

    @property
    def _jokers_name(self) -> bool:
        return self.trumps == "last" and self.joker_names_trumps and self.jokers > 0

    def lacked(self, before: Tricks, move: Ints, after: Tricks) -> tuple[Bits, Bits]:
        """E3: before the last round, only a player with no card that fits plays none."""
        forced = (move >= self.tables.draw) & (before.turns_left == 0) & ~before.naming
        fits = self.tables.fits[before.halves]
        return np.where(forced, fits, bits.NONE), np.zeros_like(fits)

    # Scoring

    def known_trumps(self, state: Tricks) -> Ints:
        """E13, E14: the trump suit's place in SUITS, or NO_SUIT while there is none."""
        return (
            np.where(state.over, state.trumps, NO_SUIT) if self.trumps == "last" else state.trumps
        )

    def scores_so_far(self, state: Tricks) -> Points:
        """E10, E13, E14: the penalties in each seat's tricks."""
        return self.penalties(state.taken, self.known_trumps(state)[:, None])

    @final
    def penalties(self, tallies: NDArray[np.int64], trumps: Ints) -> Points:
        """What tallied cards cost, with those of the suit `trumps` counted twice."""
        by_suit = Tally.columns(tallies)
        doubled = (by_suit[suit] * (trumps == suit) for suit in range(NO_SUIT) if self.trumps)
        return np.asarray(sum(by_suit) + sum(doubled), dtype=np.int32)

    # Typed positions

    def arrange(self, state: Tricks, cards: Packs, typed: Position) -> None:
        """Add up the cards on the table, and find trumps."""
        for card in typed.cards:
            reason = tabulate.refusal(self.refusal, card, self.tables.total(state.halves.item()))
            if reason:
                raise ValueError(f"These cards cannot all be on the table: {reason}")
            self._add(state, self.numbering.numbers([card]))
            if state.halves[0] == FULL:
                raise ValueError(
                    f"{card!r} makes 12, which takes the trick (E4). List only the cards on the "
                    "table now, and those of earlier tricks in gone=."
                )
        if typed.total is not None:
            halves = tabulate.steps(typed.total, 0, LIMIT, per_unit=2)
            if halves is None or halves == FULL:
                raise ValueError(f"total must be 0 to 11.5, in halves, not {typed.total!r}.")
            if typed.table and halves != state.halves[0]:
                made = self.tables.total(state.halves.item())
                raise ValueError(f"The cards on the table make {made}, not {typed.total}.")
            state.halves[0] = halves
        played = self.numbering.numbers(typed.gone + typed.cards)
        if typed.named and self.trumps != "first":
            raise ValueError('named= gives trumps, which are known early only with trumps="first".')
        if typed.named:
            state.trumps[0] = SUITS.index(typed.named)
        elif self.trumps and len(played):
            state.trumps[0] = self.tables.suit[played[0 if self.trumps == "first" else -1]]
        elif self.trumps == "first":
            raise ValueError(
                "Say what trumps are, as in named='H', or put their card on the table."
            )
