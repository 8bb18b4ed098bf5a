"""Bridge 125: how it differs from 101."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cardgames.cards import RANKS, Card, Move
from cardgames.engine import bits
from cardgames.engine.deal import Deal, Step
from cardgames.engine.game import Cites
from cardgames.engine.packs import Packs
from cardgames.engine.position import Position
from cardgames.engine.rows import Bits, Ints, Points
from cardgames.engine.scene import Option, ScoreLine
from cardgames.engine.view import View
from cardgames.games.shedding import Effect, Pile, Shedding
from cardgames.language import Text

TITLE = Text("Bridge 125")
MAY_BRIDGE = Text("That is four of a rank in a row: {seat} may call bridge or pass.", rule="B3")
BRIDGES = Text("{seat} calls bridge, and the deal ends.", rule="B3")
PLAYS_ON = Text("{seat} lets the deal go on.", rule="B3")
MUST_CHOOSE = Text("After the fourth card of a rank, its player calls bridge or passes.", rule="B3")
NO_BRIDGE = Text("Only the fourth card of a rank in a row lets its player call bridge.", rule="B3")
ONLY_JACKS = Text("Nothing but jacks", rule="B4")
RENEWALS = Text("The stock was renewed {n} time", "The stock was renewed {n} times", rule="B5")
BRIDGE_MERIT = Text("Calling bridge ends the deal, and every hand scores as it stands.")
PASS_MERIT = Text("Playing on gives you the chance to shed more cards.")
BRIDGE_RULE = Text(
    "Play exactly the fourth card of one rank in a row, sixes excepted, and if you still hold "
    "cards you may call bridge. The card's draws are dealt, and the deal ends with no winner.",
    rule="B3",
)
JACKS_RULE = Text("In a hand of nothing but jacks, each costs {points}.", rule="B4")
RENEWALS_RULE = Text(
    "Multiply all the scores of a deal by one plus the number of times the stock was renewed.",
    rule="B5",
)
LONE_JACK = 20


class Run(Pile):
    """B3: the run of one rank on top of the pile, and the choice that it may offer."""

    def __init__(self, dealer: Ints, totals: Points) -> None:
        super().__init__(dealer, totals)
        self.run = np.zeros(len(dealer), dtype=np.int16)
        self.choosing = np.zeros(len(dealer), dtype=np.bool_)
        self.next_turn = dealer.copy()


@dataclass(frozen=True, repr=False)
class Bridge125(Shedding[Run]):
    """101 with wild jacks, in which four of a rank can end the deal (B1-B6)."""

    players: int = 3
    target: int = 125

    title = TITLE
    seat_range = range(2, 5)
    draw = "one"
    cites = Cites(turn="H2", choice="B1", end="H12", match="B6")
    penalty_rule = bonus_rule = "B4"
    actions = ("draw", "pass", "bridge")
    state_type = Run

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

    def scores(self, state: Run, cards: Packs) -> Points:
        """B4, B5: lone jacks cost more, and every renewed stock counts the scores once more."""
        hands = cards.hands
        only_jacks = (hands.held != 0) & (hands.held & ~self._jacks == 0)
        lone = LONE_JACK * hands.sizes().astype(np.int32)
        once = np.where(only_jacks, lone, super().scores(state, cards))
        return np.asarray(once * (1 + state.renewals[:, None]), dtype=np.int32)

    def carried(self, totals: Points) -> Points:
        """B6: a total of exactly the target becomes 0."""
        return np.where(totals == self.target, 0, totals)

    # B3: the bridge

    def legal(self, state: Run, cards: Packs) -> Bits:
        return np.where(state.choosing, self._choice, super().legal(state, cards))

    def step(self, state: Run, cards: Packs, move: Ints) -> None:
        seat, rank, played = state.turn, self._rank[move], move < self.tables.draw
        state.run = np.where(played, state.run * (rank == self._rank[state.top]) + 1, state.run)
        super().step(state, cards, move)
        state.over |= move == self.numbering.of_move["bridge"]
        turn = np.where(state.choosing, state.next_turn, state.turn)
        state.choosing = played & (state.run == 4) & (rank != RANKS.index("6")) & ~state.over
        state.turn, state.next_turn = np.where(state.choosing, seat, turn), turn

    def lacked(self, before: Run, move: Ints, after: Run) -> tuple[Bits, Bits]:
        lacked, still = np.where(before.choosing, bits.NONE, super().lacked(before, move, after))
        return lacked, still

    def arrange(self, state: Run, cards: Packs, typed: Position) -> None:
        super().arrange(state, cards, typed)
        ranks = [card.rank for card in reversed(typed.gone + typed.cards)]
        state.run[0] = next((n for n, rank in enumerate(ranks) if rank != ranks[0]), len(ranks))

    @cached_property
    def _rank(self) -> Ints:
        ranks = self.numbering.by_card(lambda card: RANKS.index(card.rank))
        return np.pad(ranks, (0, bits.WIDTH), constant_values=-1)  # the empty table has no rank

    @cached_property
    def _jacks(self) -> np.uint64:
        return self.numbering.where(lambda move: move.card and move.card.rank == "J")

    @cached_property
    def _choice(self) -> np.uint64:
        return self.numbering.only("bridge", "pass")

    # In words

    @property
    def house_rules(self) -> tuple[Option, ...]:
        return ()

    def playing_lines(self) -> Iterator[Text]:
        yield from (*super().playing_lines(), BRIDGE_RULE)

    def scoring_lines(self) -> Iterator[Text]:
        yield from (*super().scoring_lines(), JACKS_RULE(points=LONE_JACK), RENEWALS_RULE)

    def tell(self, step: Step) -> Iterator[Text]:
        if step.before.choosing[0]:
            yield (BRIDGES if step.move == "bridge" else PLAYS_ON)(seat=step.seat)
        else:
            yield from super().tell(step)
        if step.after.choosing[0]:
            yield MAY_BRIDGE(seat=step.seat)

    def objection(self, state: Run, move: Move, legal: tuple[Move, ...]) -> Text | None:
        if state.choosing[0]:
            return MUST_CHOOSE
        return NO_BRIDGE if move == "bridge" else super().objection(state, move, legal)

    def score_lines(self, deal: Deal, seat: int) -> Iterator[ScoreLine]:
        hand, lines = deal.hands[seat], list(super().score_lines(deal, seat))
        if {card.rank for card in hand} == {"J"}:
            lines = [ScoreLine(ONLY_JACKS, hand, LONE_JACK * len(hand))]
        yield from lines
        if more := deal.scores[seat] - sum(line.points for line in lines):
            renewals = sum(step.last_step.renewed for step in deal.steps if step.last_step)
            yield ScoreLine(RENEWALS(n=renewals), (), more)

    def merit(self, view: View, move: Move) -> Text:
        if move.card:
            return super().merit(view, move)
        return BRIDGE_MERIT if move == "bridge" else PASS_MERIT
