"""Obstacle Race: rules of thumb, the odds worth knowing, and the coach's reasons."""

from collections.abc import Iterator

from cardgames.cards import Move
from cardgames.engine.batch import Batch
from cardgames.engine.game import Question
from cardgames.engine.view import View
from cardgames.games.counting import Count
from cardgames.games.obstacle import words
from cardgames.games.obstacle.rules import Rules
from cardgames.language import Text


class Tactics(Rules):
    """How to play well. The higher a liking, the sooner a bot makes that move."""

    def greedy(self, total: int, move: Move) -> float:
        """Score the most points now."""
        return self.points(total, total + self.amount(move))

    def careful(self, total: int, move: Move) -> float:
        """Like greedy, but among equals spend long steps, and keep queens longest of all."""
        has_choice = move.amount is not None
        return self.greedy(total, move) + (-1 if has_choice else self.amount(move)) / 100

    def questions(self, before: Count, move: Move, after: Batch) -> Iterator[Question]:
        total = after.state.total[0].item()
        yield words.SCORES_NOW, int(self.points(before.total.item(), total))
        if not after.state.over[0]:
            held, where = after.legal(), self.numbering.where
            lands = where(lambda answer: total + self.amount(answer) in self.obstacles)
            jumps = where(lambda answer: self.jumped(total, total + self.amount(answer)))
            yield words.NEXT_CAN_LAND, held & lands != 0
            yield words.NEXT_MUST_JUMP, held & ~jumps == 0

    def merit(self, view: View, move: Move) -> Text:
        total = view.total + self.amount(move)
        points = {other: int(self.greedy(view.total, other)) for other in view.legal_moves}
        worst = min(points, key=points.__getitem__)
        if points[move] > 0:
            return words.SCORES(move=move, total=total, n=points[move])
        if points[worst] < points[move]:
            return words.AVOIDS(move=move, total=total, other=worst)
        if total >= self.finish:
            return words.ENDS(move=move, total=total)
        shortest = min(view.legal_moves, key=lambda other: abs(self.amount(other)))
        if abs(self.amount(shortest)) < 5 < self.amount(move) and shortest.card != move.card:
            return words.KEEPS(move=move, total=total, kept=shortest.card)
        goal = min(place for place in (*self.obstacles, self.finish) if place > total)
        return words.MAKES(move=move, total=total, distance=goal - total, goal=goal)
