"""The rules of Obstacle Race."""

from collections.abc import Sequence
from functools import cached_property, partial

from cardgames import checks
from cardgames.cards import Card
from cardgames.engine import NO_CARDS, Bools, Layout, Moves, Points, rules
from cardgames.games.counting import Count, Counting
from cardgames.games.narrators.counting import ObstacleNarrator
from cardgames.games.tables import by_step
from cardgames.games.tactics.counting import ObstacleTactics
from cardgames.language import Text


class ObstacleRace(Counting[Count]):
    """Race a shared total to 120, landing on the obstacles and not jumping them (O1-O6)."""

    players: int = 4
    obstacles: Sequence[int] = (11, 55, 66, 77, 88, 99)  # O3
    backward_jumps: bool = True  # O4
    penalties_count: bool = True  # O6
    target: int = 10  # O6

    built_in = True
    title = Text("Obstacle Race")
    seat_range = range(3, 7)  # O1
    finish = 120  # O5
    highest_wins = True  # O6
    card_rules = ("value", "jumped", "points")
    narrator_type, tactics_type = ObstacleNarrator, ObstacleTactics

    def checked_options(self) -> dict[str, object]:
        given = checks.listed("obstacles", self.obstacles, "[11, 55, 66]")
        highest = max(self.finish, 120) - 1
        obstacles = sorted(checks.whole("Each obstacle", place, 1, highest) for place in given)
        if len(set(obstacles)) < len(obstacles):
            raise ValueError(f"Obstacles must all differ, but {obstacles} has one twice.")
        return super().checked_options() | {"obstacles": tuple(obstacles)}

    @property
    def hand_size(self) -> int:
        """O1: the pack is dealt out equally."""
        return len(self.pack) // self.players

    @property
    def turned_up(self) -> int:
        """O1: the cards left over start the total."""
        return len(self.pack) % self.players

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
    def points_table(self) -> rules.Grid:
        """`points`, asked once about every total and move."""
        return by_step(self, partial(rules.points, self.points))

    # The turn order. It plays many deals at once, so `|` stands for `or`.

    def step(self, state: Count, cards: Layout, move: Moves) -> None:
        """O2-O6: one move, which may be any card."""
        seat = state.turn
        cards.play(seat, move)
        state.score(seat, self.points_table[state.total, move])  # O3-O5
        state.total += self.adds[move]  # O2
        state.turn = self.left_of(seat)

        at_the_finish = state.total >= self.finish  # O5
        wins_match = self.would_end_match(state.match_total(seat))  # O6
        runs_out = cards.hand(state.turn) == NO_CARDS  # only in a typed position or a changed game
        state.over = at_the_finish | wins_match | runs_out

    def would_end_match(self, totals: Points) -> Bools:
        """O6: whether each of these match totals would end the match, if the deal stopped now."""
        if not self.has_own_match_rules:
            return totals >= self.target
        return rules.for_each(lambda t: self.ends_match(self.new_total(t)), totals).astype(bool)

    @cached_property
    def has_own_match_rules(self) -> bool:
        """Whether a student has changed `new_total` or `ends_match`."""
        return any(rules.overrides(self, name) for name in rules.MATCH_RULES)

    # Scoring. Points are scored as they are made, in `step`.

    def winners(self, state: Count, cards: Layout, scores: Points) -> Bools:
        """C7, O5: whoever made exactly 120."""
        played_last = self.right_of(state.turn)
        return self.only_seat(played_last, when=state.total == self.finish)

    def new_total(self, total: int) -> int:
        """O6: a total below zero becomes zero."""
        return max(total, 0)
