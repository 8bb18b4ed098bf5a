"""The rules of 101: first what it shares with its relatives, and then its own cards."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from cardgames import checks
from cardgames.cards import SUITS, Card, Move, pack
from cardgames.engine import NO_CARDS, Game, Layout, Moves, State, cases, per_deal, rules
from cardgames.engine.arrays import Bits, Bools, Ints, Points, in_any_deal
from cardgames.games.narrators.shedding import NO_MATCH, NOT_NAMED, SheddingNarrator
from cardgames.games.tables import NO_TOP, SheddingTables
from cardgames.games.tables import Effect as Effect
from cardgames.games.tactics.shedding import SheddingTactics
from cardgames.language import SUIT_NAMES, Text


class Pile(State):
    """What everyone at the table knows."""

    top = per_deal(NO_TOP)  # the move that laid the top card, so its named suit too
    covering = per_deal(False)
    is_reversed = per_deal(False)
    renewals = per_deal(0)


P = TypeVar("P", bound=Pile)


class Shedding(Game[P]):
    """Match the top card until one hand is empty (H1-H16)."""

    players: int = 4
    draw = "until"  # H3
    target = 101  # H15

    built_in = True
    seat_range = range(2, 7)  # H1
    pack = pack(36)  # H1
    hand_size = 5  # H1
    dealer_by_lot = True  # H15
    most_renewals = 20  # H16
    actions: ClassVar[tuple[str, ...]] = ("draw", "pass")
    card_rules = ("effect", "refusal", "is_wild", "penalty", "bonus")
    state_type = Pile
    narrator_type: ClassVar[type[SheddingNarrator[Any]]] = SheddingNarrator
    tactics_type: ClassVar[type[SheddingTactics[Any]]] = SheddingTactics

    def checked_options(self) -> dict[str, object]:
        draw = checks.one_of("draw", self.draw, ("until", "one"))
        # Only a renewal can end a deal under H16, so 0 ends it at the first one, as 1 does.
        renewals = max(1, checks.whole("most_renewals", self.most_renewals, 0, 10**9))
        return super().checked_options() | {"draw": draw, "most_renewals": renewals}

    # The cards

    def is_wild(self, card: Card) -> bool:
        """H6: whether `card` goes on anything and names a suit."""
        return card.rank == "Q"

    def choices(self, card: Card, is_last: bool = False) -> Sequence[Move]:
        """H6: a wild card names a suit, unless it is the last in the hand."""
        if rules.truth(self.is_wild, card) and not is_last:
            return [Move(f"{card}>{suit}") for suit in SUITS]
        return [Move(card)]

    def refusal(self, card: Card, top: Card, named: str | None) -> Text | str | None:
        """H2, H6: why `card` may not go on `top`, or None if it may."""
        if self.is_wild(card) or card.suit == (named or top.suit):
            return None
        if named:
            return NOT_NAMED(card=card, suit=SUIT_NAMES[named]).under(self.narrator.cites.choice)
        if card.rank == top.rank:
            return None
        return NO_MATCH(card=card, top=top).under(self.narrator.cites.turn)

    @abstractmethod
    def effect(self, card: Card) -> Effect:
        """What playing `card` does."""

    @abstractmethod
    def penalty(self, card: Card) -> int:
        """What `card` costs if it is left in a hand."""

    def bonus(self, card: Card, total: int) -> int:
        """What a player with the match `total` scores for going out on `card`."""
        return 0

    @cached_property
    def tables(self) -> SheddingTables:
        """The functions above, asked once about every card."""
        return SheddingTables(self)

    # The turn order. It plays many deals at once, so `cases` stands for `if`, `&` for `and`,
    # `|` for `or` and `~` for `not`.

    def start(self, state: P, cards: Layout) -> None:
        """H1: the dealer moves first."""
        state.turn = state.dealer.copy()

    def opening_cards(self, cards: Layout) -> Bits:
        """H1: the dealer must open with the last card dealt."""
        return cards.last_dealt()

    def fitting(self, state: P) -> Bits:
        """H2, H6, H10: the cards that may go on the top card."""
        matching: Bits = self.tables.fitting[state.top]
        if self.tables.has_free_covers:
            any_will_do = state.covering & self.tables.any_card_covers[state.top]
            return cases((any_will_do, self.numbering.any_card), otherwise=matching)
        return matching

    def legal(self, state: P, cards: Layout) -> Bits:
        """H1-H4: the cards that fit, or else the move that is forced."""
        fitting = cards.hand(state.turn, among=self.fitting(state))  # H2
        if in_any_deal(is_opening := state.top == NO_TOP):  # H1
            opening = cards.hand(state.turn, among=self.opening_cards(cards))
            fitting = cases((is_opening, opening), otherwise=fitting)
        return cases(
            (fitting != NO_CARDS, fitting),  # H2
            (cards.can_draw_or_renew(), self.action("draw")),  # H3, H4
            otherwise=self.action("pass"),  # H4
        )

    def step(self, state: P, cards: Layout, move: Moves) -> None:
        """H3-H12, H16: one move."""
        seat, effect = state.turn, self.tables
        played, drew = move.plays_card, move == "draw"
        hand = cards.play(seat, move)
        state.top = cases((played, move), otherwise=state.top)
        if effect.has_reversals:
            state.is_reversed = state.is_reversed != effect.reverses[move]
        next_seat = self.seat_after(seat, state)

        needs_cover = effect.must_cover[move]  # H10
        still_needs_cover = state.covering & drew  # H11
        state.covering = needs_cover | still_needs_cover

        penalty_cards = effect.draws[move]  # H7, H8: for the next player
        own_cards = drew.view(penalty_cards.dtype)  # H3: 1 for a player who draws, or else 0
        drawer = cases((played, next_seat), otherwise=seat)
        renewed = cards.draw_and_renew(drawer, penalty_cards + own_cards, keep=state.top)  # H4

        goes_on_after_draw = drew  # H3
        if self.draw == "one":
            can_play = cards.hand(seat, among=self.fitting(state)) != NO_CARDS
            goes_on_after_draw = drew & can_play
        plays_again = effect.again[move]  # H9
        state.turn = cases(
            (goes_on_after_draw | plays_again | state.covering, seat),
            (effect.skips[move], self.seat_after(next_seat, state)),  # H5, H8
            otherwise=next_seat,
        )

        played_last_card = played & (hand == NO_CARDS)  # H12
        state.over = played_last_card & ~state.covering  # H11
        if in_any_deal(renewed):
            state.renewals += renewed
            state.over |= state.renewals >= self.most_renewals  # H16

    def seat_after(self, seat: Ints, state: P) -> Ints:
        """C1: the seat to the left, or to the right once a card has reversed play."""
        if self.tables.has_reversals:
            return cases((state.is_reversed, self.right_of(seat)), otherwise=self.left_of(seat))
        return self.left_of(seat)

    # Scoring

    def went_out(self, state: P, cards: Layout) -> Bools:
        """H11, H12: which seat has no cards, and none to cover."""
        out: Bools = (cards.hands.held == NO_CARDS) & ~state.covering[:, None]
        return out

    def final_points(self, state: P, cards: Layout) -> dict[str, Points]:
        """H13, H14: the cards left in each hand, and any bonus for going out."""
        return {
            "hand": cards.hand_sums(self.penalty),
            "bonus": self.tables.bonus(state.top, state.totals, when=self.went_out(state, cards)),
        }

    def winners(self, state: P, cards: Layout, scores: Points) -> Bools:
        """C7: the player who went out."""
        return self.went_out(state, cards)

    def ends_match(self, total: int) -> bool:
        """H15: whoever is above the target loses."""
        return total > self.target

    def next_dealer(self, dealer: Ints, winners: Bools) -> Ints:
        """H15: the winner deals, or the same player again if nobody won."""
        somebody_won, winner = winners.any(axis=1), winners.argmax(axis=1)
        return cases((somebody_won, winner), otherwise=dealer)


class HundredAndOne(Shedding[Pile]):
    """Match suit or rank until your hand is empty, and stay at or under 101 (H1-H16)."""

    players: int = 4
    draw: Literal["until", "one"] = "until"  # H3
    seven_draws: Annotated[int, range(5)] = 1  # H8
    king_draws: Annotated[int, range(9)] = 4  # H7
    king_skips: bool = False  # H7
    six: Literal["match", "any"] = "match"  # H10
    cover_eight: bool = False  # H9
    queen_bonus: Literal["at_zero", "always"] = "at_zero"  # H14
    reset_at_limit: bool = False  # H15
    target: int = 101  # H15

    built_in = True
    title = Text("101")

    def effect(self, card: Card) -> Effect:
        """H5, H7-H10: what playing `card` does."""
        if card.rank == "A":
            return Effect(skips=True, rule="H5")
        if card == "KS":
            return Effect(draws=self.king_draws, skips=self.king_skips, rule="H7")
        if card.rank == "7":
            return Effect(draws=self.seven_draws, skips=True, rule="H8")
        if card.rank == "8":
            return Effect(again=True, cover="match" if self.cover_eight else None, rule="H9")
        if card.rank == "6":
            return Effect(cover=self.six, rule="H10")
        return Effect()

    def penalty(self, card: Card) -> int:
        """H13: what `card` costs if it is left in a hand."""
        return {"A": 11, "K": 4, "Q": 3, "J": 2, "9": 0}.get(card.rank, card.pips or 0)

    def bonus(self, card: Card, total: int) -> int:
        """H14: what a player with the match `total` scores for going out on `card`."""
        return -20 if card.rank == "Q" and (total == 0 or self.queen_bonus == "always") else 0

    def new_total(self, total: int) -> int:
        """H15: a total of exactly the target may become 0."""
        return 0 if self.reset_at_limit and total == self.target else total
