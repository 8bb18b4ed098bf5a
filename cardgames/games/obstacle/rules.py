"""Obstacle Race: options, card rules, turn order and scoring."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cardgames import checks
from cardgames.cards import Card
from cardgames.engine import bits, tabulate
from cardgames.engine.game import Cites
from cardgames.engine.packs import Packs
from cardgames.engine.position import Position
from cardgames.engine.rows import Bits, Bools, Ints, Points, cells
from cardgames.games.counting import Count, Counting
from cardgames.games.obstacle import words


@dataclass(frozen=True, repr=False)
class Rules(Counting[Count]):
    """The rules O1-O6."""

    players: int = 4
    obstacles: Sequence[int] = (11, 55, 66, 77, 88, 99)
    backward_jumps: bool = True
    penalties_count: bool = True
    target: int = 10

    title = words.TITLE
    seat_range = range(3, 7)
    finish = 120
    highest_wins = True
    cites = Cites(turn="O2", choice="O2", end="O5", match="O6")
    card_rules = ("value", "jumped", "points")
    state_type = Count

    def __post_init__(self) -> None:
        super().__post_init__()
        self._keep(_checked_obstacles, "obstacles", Rules.finish - 1)
        self._keep(checks.one_of, "backward_jumps", (True, False))
        self._keep(checks.one_of, "penalties_count", (True, False))

    @property
    def hand_size(self) -> int:
        """O1: the pack is dealt out equally."""
        return len(self.pack) // self.players

    # The cards

    def value(self, card: Card) -> int | tuple[int, ...]:
        """O2: what `card` adds to the total, or the amounts that its player chooses from."""
        if card.rank == "Q":
            return +3, -3
        return card.pips or {"A": 1, "J": 2, "K": 4}[card.rank]

    def jumped(self, before: int, after: int) -> list[int]:
        """O4: the obstacles that count as jumped when the total goes from `before` to `after`."""
        if after < before and not self.backward_jumps:
            return []
        low, high = sorted((before, after))
        return [obstacle for obstacle in self.obstacles if low < obstacle < high]

    def points(self, before: int, after: int) -> int:
        """O3-O5: what moving the total from `before` to `after` scores."""
        bonus = (after in self.obstacles) + 3 * (after == self.finish)
        penalty = len(self.jumped(before, after)) + 3 * (after > self.finish)
        return bonus - penalty if self.penalties_count else bonus

    @cached_property
    def points_table(self) -> Points:
        """`points` for every total and move."""
        return self.by_step(lambda *step: tabulate.points(self.points, *step))

    @cached_property
    def landings_table(self) -> Points:
        """O3: whether each move on each total lands on an obstacle."""
        return self.by_step(lambda _, after: after in self.obstacles)

    @cached_property
    def jumps_table(self) -> Points:
        """O4: how many obstacles each move on each total jumps."""
        return self.by_step(lambda before, after: len(self.jumped(before, after)))

    def by_step(self, rule: Callable[[int, int], int]) -> Points:
        """A table of `rule(before, after)`, to be read at `step_at`."""
        amounts, of_move = np.unique(self.adds, return_inverse=True)
        found = [[rule(t, t + add) for add in amounts.tolist()] for t in self.totals_in_play]
        table = np.zeros((len(found), bits.WIDTH), dtype=np.int32)
        table[:, : len(of_move)] = np.array(found)[:, of_move]
        return table.ravel()

    def step_at(self, total: Ints, move: Ints) -> Ints:
        """Where a `by_step` table has `move` on `total`."""
        return (total - self.totals_in_play.start) * bits.WIDTH + move

    # The turn order

    def open(self, state: Count, cards: Packs) -> None:
        """O1: the cards left over start the total."""
        for _ in range(len(self.numbering.pack) % self.players):
            self.turn_up(state, cards)

    def legal(self, state: Count, cards: Packs) -> Bits:
        """O2: any card."""
        return cards.hand(state.turn)

    def step(self, state: Count, cards: Packs, move: Ints) -> None:
        """O2-O6: one move."""
        seat = state.turn
        cards.play(seat, move)
        own = cells(state.points, seat)
        points = state.points.ravel()[own] + self.points_table[self.step_at(state.total, move)]
        state.points.ravel()[own] = points  # O3-O5
        state.total += self.adds[move]  # O2
        state.turn = self.seat_at[seat + 1]
        state.over = (state.total >= self.finish) | (
            state.totals.ravel()[own] + points >= self.target
        )
        state.over |= cards.hand(state.turn) == 0  # only in a typed position or a changed game

    def arrange(self, state: Count, cards: Packs, typed: Position) -> None:
        """There is no stock: the cards in no hand were played earlier, unseen."""
        super().arrange(state, cards, typed)
        cards.top += cards.stock_size()

    # Scoring

    def winners(self, state: Count, cards: Packs, scores: Points) -> Bools:
        """C7, O5: whoever made exactly 120."""
        played_last = self.seat_at[1 : self.players + 1] == state.turn[:, None]
        return np.asarray(played_last & (state.total == self.finish)[:, None])

    def carried(self, totals: Points) -> Points:
        """O6: a total below zero becomes zero."""
        return np.maximum(totals, 0)


def _checked_obstacles(name: str, obstacles: object, highest: int) -> tuple[int, ...]:
    places = checks.listed(name, obstacles, "[11, 55, 66]")
    checked = sorted(checks.whole("Each obstacle", place, 1, highest) for place in places)
    if len(set(checked)) < len(checked):
        raise ValueError(f"Obstacles must all differ, but {checked} has one twice.")
    return tuple(checked)
