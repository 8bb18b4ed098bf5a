"""How to play Obstacle Race and Fifty-One well."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from cardgames.cards import Move
from cardgames.engine import Batch, Bits, Ints, Tactics, View, words
from cardgames.engine.tactics import CardKind, Forecast, HandEvent, Maxim, Question
from cardgames.engine.words import signed
from cardgames.language import Text

if TYPE_CHECKING:
    from cardgames.games.counting import Count, Counting, FiftyOne  # noqa: F401
    from cardgames.games.obstacle import ObstacleRace  # noqa: F401

NEW_TOTAL = Text("New total")
NEXT_LOSES = Text("Next player must reach {finish}")
OTHER_LOSES = Text("{other} would make {instead} and lose the deal. {move} makes only {total}.")
MORE_LOSE = Text(
    "{move} makes {total}, which is harder for the next player than {instead} after {other}. Cards "
    "that you cannot see and that would lose: {more} against {fewer}."
)
KEEPS_LOWER = Text(
    "{move} keeps {card} for when the total is high. It can count {low}, while {spent} counts at "
    "least {high}."
)
LANDING = Text("Cards that land")
SAFE = Text("Safe cards")
NEXT_CAN_LAND = Text("Next player can land")
NEXT_MUST_JUMP = Text("Next player must jump")
SCORES_MORE = Text(
    "{move} makes {total} and scores {more}. {other} would make {instead} and score {less}."
)
SCORES_LESS = Text("For now, {move} scores {less} and {other} would score {more}.")
NEXT_GAINS = Text("Chance that the next player gains points")
NEXT_PAYS = Text("Chance that the next player loses points")
YOU_GAIN = Text("Chance that you gain points on your next turn")
YOU_LOSE = Text("Chance that you lose points on your next turn")
OTHERS_GAIN = Text("Chance that another player gains points before your next turn")
OTHERS_LOSE = Text("Chance that another player loses points before your next turn")

STOP_CLOSE = Text("Stop 1 or 2 short of the next obstacle or the finish.")
SPEND_LONG = Text("Spend sevens to tens first.")
KEEP_QUEENS = Text("Keep queens to the last.")

C = TypeVar("C", bound="Counting[Any]")


class CountingTactics(Tactics[C]):
    """A situation is the total."""

    @property
    def situations(self) -> range:  # type: ignore[override]
        return self.game.totals_in_play

    def situation(self, state: Count, hand: Bits) -> Ints:
        lowest: int = self.game.totals_in_play.start
        return state.total - lowest

    def are_alike(self, view: View, move: Move, other: Move) -> bool:
        game = self.game
        if not (move.card and other.card):
            return False
        steps = ((game.amount(m), game.amounts(card)) for m in (move, other) if (card := m.card))
        return len(set(steps)) == 1


class ObstacleTactics(CountingTactics["ObstacleRace"]):
    """For Obstacle Race."""

    def greedy(self, total: int, move: Move) -> float:
        """Score the most points now."""
        return self.game.points(total, total + self.game.amount(move))

    def careful(self, total: int, move: Move) -> float:
        """Like greedy, but among equals spend long steps, and keep queens longest of all."""
        has_choice = move.amount is not None
        return self.greedy(total, move) + (-1 if has_choice else self.game.amount(move)) / 100

    def obvious(self, total: int, move: Move) -> float:
        return self.greedy(total, move)

    def standard_maxims(self) -> dict[str, Maxim]:
        amount, goals = self.game.amount, (*self.game.obstacles, self.game.finish)

        def stops_close(total: int, move: Move) -> bool:
            return any(0 < goal - total - amount(move) <= 2 for goal in goals)

        return {
            "long": Maxim(SPEND_LONG, lambda _, move: amount(move) >= 7),
            "close": Maxim(STOP_CLOSE, stops_close),
            "queens": Maxim(KEEP_QUEENS, lambda _, move: move.rank != "Q"),
        }

    def questions(self, view: View, move: Move, after: Batch) -> Iterator[Question]:
        game, total = self.game, after.state.total[0].item()
        yield words.SCORES_NOW, int(game.points(view.total, total))
        if not after.state.over[0]:
            goals = *game.obstacles, game.finish

            def is_safe(answer: Move) -> bool:
                end = total + game.amount(answer)
                return end <= game.finish and not game.jumped(total, end)

            landing = CardKind(LANDING, lambda answer: total + game.amount(answer) in goals)
            yield NEXT_CAN_LAND, HandEvent(after, some=landing)
            yield NEXT_MUST_JUMP, HandEvent(after, none=CardKind(SAFE, is_safe))

    def drawback(self, view: View, move: Move, other: Move) -> Text | None:
        less, more = (self.greedy(view.total, m) for m in (move, other))
        is_costly = less < more or less == more < 0
        return SCORES_LESS(less=signed(less), more=signed(more)) if is_costly else None

    def advantages(self, view: View, move: Move, other: Move) -> Iterator[Text | Forecast]:
        total, instead = (view.total + self.game.amount(m) for m in (move, other))
        more, less = (self.greedy(view.total, m) for m in (move, other))
        if more > less:
            yield SCORES_MORE(total=total, instead=instead, more=signed(more), less=signed(less))
        else:
            if max(total, instead) < self.game.finish and view.hand[1:]:
                yield from self.maxim_for(view, move, other)
            yield Forecast(
                lambda deals: deals.moves_made > self.game.players,
                good={
                    YOU_GAIN: lambda _, points: points[:, 0] > 0,
                    NEXT_PAYS: lambda _, points: points[:, 1] < 0,
                    OTHERS_LOSE: lambda _, points: (points[:, 1:] < 0).any(axis=1),
                },
                bad={
                    YOU_LOSE: lambda _, points: points[:, 0] < 0,
                    NEXT_GAINS: lambda _, points: points[:, 1] > 0,
                    OTHERS_GAIN: lambda _, points: (points[:, 1:] > 0).any(axis=1),
                },
            )


class FiftyOneTactics(CountingTactics["FiftyOne"]):
    """For Fifty-One."""

    def greedy(self, total: int, move: Move) -> float:
        """Make the highest total short of the finish."""
        after = total + self.game.amount(move)
        return after if after < self.game.finish else -10_000

    def careful(self, total: int, move: Move) -> float:
        """Stay under the finish, spend the cards that must add a lot, and keep the others."""
        if move.card is None or total + self.game.amount(move) >= self.game.finish:
            return -10_000
        return min(self.game.amounts(move.card)) + self.game.amount(move) / 100

    def assumption(self, usual: Text) -> Text:
        return usual  # a draw shows nothing here

    def questions(self, view: View, move: Move, after: Batch) -> Iterator[Question]:
        game, total = self.game, after.state.total[0].item()
        yield NEW_TOTAL, total
        if total >= game.finish:
            yield words.SCORES_NOW, int(after.state.points[0, view.seat]) - view.scores[view.seat]
        elif not after.state.over[0]:
            if after.cards.has_stock()[0]:
                after.play("draw")
            safe = CardKind(SAFE, lambda answer: total + game.amount(answer) < game.finish)
            yield NEXT_LOSES(finish=game.finish), HandEvent(after, none=safe)

    def are_alike(self, view: View, move: Move, other: Move) -> bool:
        both_lose = view.total + min(map(self.game.amount, (move, other))) >= self.game.finish
        return both_lose or super().are_alike(view, move, other)

    def advantages(self, view: View, move: Move, other: Move) -> Iterator[Text]:
        game, unseen = self.game, view.unseen
        total, instead = (view.total + game.amount(m) for m in (move, other))
        if total >= game.finish or not (move.card and other.card):
            return
        if instead >= game.finish:
            yield OTHER_LOSES(total=total, instead=instead)
        least = {card: min(game.amounts(card)) for card in game.pack}
        more, fewer = (sum(t + least[c] >= game.finish for c in unseen) for t in (total, instead))
        if more > fewer:
            yield MORE_LOSE(total=total, instead=instead, more=more, fewer=fewer)
        low, high = least[other.card], least[move.card]
        if low < high:
            yield KEEPS_LOWER(card=other.card, spent=move.card, low=signed(low), high=signed(high))
