"""Fifty-One, whole: rules, words and tactics."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cardgames.cards import Card, Cards, Move
from cardgames.engine import sheet
from cardgames.engine import words as common
from cardgames.engine.batch import Batch
from cardgames.engine.deal import Deal, Step
from cardgames.engine.game import Cites, Question
from cardgames.engine.packs import Packs
from cardgames.engine.position import Position
from cardgames.engine.rows import Bits, Bools, Ints, Points
from cardgames.engine.scene import Meter, Option, Scene, ScoreLine
from cardgames.engine.view import View
from cardgames.games.counting import Count, Counting
from cardgames.language import Text

TITLE = Text("Fifty-One")
DRAW_FIRST = Text("A turn begins with drawing a card.", rule="F2")
NOW_PLAY = Text("There is nothing more to draw in this turn. Play a card.", rule="F2")
LOSES = Text("{seat} has reached 51 and loses the deal.", rule="F3")
REACHED = Text("Reaching 51", rule="F3")
NEW_TOTAL = Text("New total")
NEXT_LOSES = Text("Next player must reach 51")
LEAVES = Text(
    "{move} makes {total}, where {safe} of the {unseen} cards that you cannot see are safe."
)
KEEPS = Text("{move} makes {total} and keeps {kept} for when the total is high.")
AIM = Text("Add cards to a shared total, and do not be the one who takes it to {finish}.")
STARTS = Text("Turn up its top card to start the total.")
ADDS = Text(
    "In turn, draw a card while the stock lasts, then play any card and say the new total. "
    "Cards add: {values}."
)
LOSING = Text("Take the total to {finish} or more and you lose the deal: one penalty point.")


class DrawThenPlay(Count):
    """The public side of a deal."""

    def __init__(self, dealer: Ints, totals: Points) -> None:
        super().__init__(dealer, totals)
        self.has_drawn = np.zeros(len(dealer), dtype=np.bool_)


@dataclass(frozen=True, repr=False)
class FiftyOne(Counting[DrawThenPlay]):
    """Add cards to a total, and do not be the one who reaches 51 (F1-F3)."""

    players: int = 3
    target: int = 3

    title = TITLE
    seat_range = range(2, 5)
    hand_size = 5
    finish = 51
    cites = Cites(turn="F2", choice="F2", end="F3", match="F3")
    card_rules = ("value",)
    actions = ("draw",)
    state_type = DrawThenPlay

    def value(self, card: Card) -> int | tuple[int, ...]:
        """F2: what `card` adds to the total, or the amounts that its player chooses from."""
        if card.rank == "7":
            return +1, +7
        return {"A": 1, "J": 2, "Q": 3, "K": 4, "8": 8, "9": 0, "10": -1}[card.rank]

    # The turn order

    def open(self, state: DrawThenPlay, cards: Packs) -> None:
        """F1: the top card of the stock starts the total."""
        self.turn_up(state, cards)

    def legal(self, state: DrawThenPlay, cards: Packs) -> Bits:
        """F2: a draw while the stock lasts, and then any card."""
        must_draw = ~state.has_drawn & (cards.stock_size() > 0)
        return np.where(must_draw, self._draw, cards.hand(state.turn))

    def step(self, state: DrawThenPlay, cards: Packs, move: Ints) -> None:
        """F2, F3: one move."""
        seat = state.turn
        cards.play(seat, move)
        state.has_drawn = move == self.numbering.of_move["draw"]
        cards.draw(seat, state.has_drawn.nonzero()[0])
        state.total += self.adds[move]
        state.turn = self.seat_at[seat + ~state.has_drawn]
        state.over = state.total >= self.finish
        lost = state.over.nonzero()[0]
        state.points[lost, seat[lost]] = 1
        if not cards.stock_size().all():  # hands run out only in a typed position or a changed game
            state.over |= self.legal(state, cards) == 0

    def winners(self, state: DrawThenPlay, cards: Packs, scores: Points) -> Bools:
        """C7: everyone but the loser."""
        return np.equal(scores, 0)

    def arrange(self, state: DrawThenPlay, cards: Packs, typed: Position) -> None:
        """The typed hand includes this turn's draw."""
        super().arrange(state, cards, typed)
        state.has_drawn[0] = True

    @cached_property
    def _draw(self) -> np.uint64:
        return self.numbering.only("draw")

    # In words

    @property
    def house_rules(self) -> tuple[Option, ...]:
        return ()

    def rule_sheet(self) -> tuple[Text, ...]:
        start = sheet.STOCK, STARTS, sheet.TURNED_UP, sheet.LEFT_LEADS
        adds = ADDS(values=sheet.price_list(self.numbering.of_card, self.amounts))
        match = sheet.DEAL_PASSES, sheet.ENDS_AT(n=self.target), sheet.LOWEST_WINS
        return (
            AIM(finish=self.finish),
            sheet.paragraph("F1", *sheet.dealing(self), *start),
            sheet.paragraph("F2", adds, sheet.BELOW_ZERO if self.lowest else None),
            sheet.paragraph("F3", LOSING(finish=self.finish), *match),
        )

    def scene(self, state: DrawThenPlay) -> Scene:
        return Scene(Meter(state.total.item(), self.finish))

    def tell_start(self, state: DrawThenPlay, table: Cards) -> Iterator[Text]:
        yield common.TURNS_UP(card=table[0], total=state.total.item()).under("F1")

    def tell(self, step: Step) -> Iterator[Text]:
        total = step.after.total.item()
        sentence = common.PLAYS_TO if step.move.card else common.DRAWS
        yield sentence(seat=step.seat, card=step.move, total=total).under("F2")
        if step.after.over[0]:
            yield LOSES(seat=step.seat) if total >= self.finish else common.RUNS_OUT

    def objection(self, state: DrawThenPlay, move: Move, legal: tuple[Move, ...]) -> Text | None:
        return DRAW_FIRST if "draw" in legal else NOW_PLAY

    def score_lines(self, deal: Deal, seat: int) -> Iterator[ScoreLine]:
        if deal.scores[seat]:
            yield ScoreLine(REACHED, deal.table[-1:], deal.scores[seat])

    # Tactics

    def greedy(self, total: int, move: Move) -> float:
        """Make the highest total short of 51."""
        after = total + self.amount(move)
        return after if after < self.finish else -10_000

    def careful(self, total: int, move: Move) -> float:
        """Stay under 51, spend the cards that must add a lot, and keep those that need not."""
        if move.card is None or total + self.amount(move) >= self.finish:
            return -10_000
        return min(self.amounts(move.card)) + self.amount(move) / 100

    def questions(self, before: DrawThenPlay, move: Move, after: Batch) -> Iterator[Question]:
        total = after.state.total[0].item()
        yield NEW_TOTAL, total
        if not after.state.over[0]:
            if after.legal()[0] == self._draw:
                after.play(np.full(len(after), self.numbering.of_move["draw"], dtype=np.intp))
            safe = self.numbering.where(lambda answer: total + self.amount(answer) < self.finish)
            yield NEXT_LOSES, after.legal() & safe == 0

    def merit(self, view: View, move: Move) -> Text:
        total = view.total + self.amount(move)
        least = {card: min(self.amounts(card)) for card in self.pack}
        kept = min(view.hand, key=least.__getitem__)
        safe = sum(total + least[card] < self.finish for card in view.unseen)
        if move.card and least[kept] < least[move.card] and safe == len(view.unseen):
            return KEEPS(move=move, total=total, kept=kept)
        return LEAVES(move=move, total=total, safe=safe, unseen=len(view.unseen))
