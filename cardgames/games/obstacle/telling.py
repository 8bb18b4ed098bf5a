"""Obstacle Race as people see it: commentary, the track and the score."""

from collections.abc import Iterator
from typing import Any

from numpy.typing import NDArray

from cardgames.cards import Cards
from cardgames.engine import words as common
from cardgames.engine.deal import Deal, Step
from cardgames.engine.rows import Ints
from cardgames.engine.scene import Meter, Option, Scene, ScoreLine
from cardgames.games.counting import Count
from cardgames.games.obstacle import words
from cardgames.games.obstacle.rules import Rules
from cardgames.language import Text, verbatim

GERMAN_OBSTACLES = (55, 66, 77, 88, 99, 111)


class Telling(Rules):
    """The rules, put into words."""

    @property
    def house_rules(self) -> tuple[Option, ...]:
        tracks = (Rules.obstacles, GERMAN_OBSTACLES, self.obstacles)
        return (
            Option("obstacles", words.OBSTACLES, {track: verbatim(track) for track in tracks}),
            Option.yes_or_no("backward_jumps", words.BACKWARD_JUMPS),
            Option.yes_or_no("penalties_count", words.PENALTIES_COUNT),
        )

    def counts(self, before: Count, move: Ints, after: Count) -> dict[str, NDArray[Any]]:
        at = self.step_at(before.total, move)
        return super().counts(before, move, after) | {
            "points": self.points_table[at],
            "landings": self.landings_table[at],
            "jumps": self.jumps_table[at],
        }

    def scene(self, state: Count) -> Scene:
        return Scene(Meter(state.total.item(), self.finish, tuple(self.obstacles)), has_stock=False)

    def tell_start(self, state: Count, table: Cards) -> Iterator[Text]:
        if table:
            yield words.LEFT_OVER(cards=table, total=state.total.item())

    def tell(self, step: Step) -> Iterator[Text]:
        seat, before, after = step.seat, step.before.total.item(), step.after.total.item()
        yield common.PLAYS_TO(seat=seat, card=step.move, total=after).under("O2")
        if jumped := self.jumped(before, after):
            yield words.JUMPS(obstacles=jumped, n=len(jumped))
        if after in self.obstacles:
            yield words.LANDS
        if after >= self.finish:
            yield words.FINISHES if after == self.finish else words.OVERSHOOTS
        if points := int(self.points(before, after)):
            yield (words.GAINS if points > 0 else words.LOSES)(seat=seat, n=abs(points))
        if (step.after.totals + step.after.points)[0, seat.number] >= self.target:
            yield words.REACHES_TARGET(seat=seat, target=self.target)
        elif step.after.over[0] and after < self.finish:
            yield common.RUNS_OUT

    def score_lines(self, deal: Deal, seat: int) -> Iterator[ScoreLine]:
        for point in deal.steps:
            if (step := point.last_step) and step.seat.number == seat and step.move.card:
                before, after = step.before.total.item(), step.after.total.item()
                if points := int(self.points(before, after)):
                    label = words.FROM_TO(before=before, after=after)
                    yield ScoreLine(label, Cards([step.move.card]), points)
